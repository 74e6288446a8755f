package workshop

import (
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/botarena/botarena/internal/account"
	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/lifecycle"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/internal/store"
)

const (
	// MaxBytes bounds the files of all of one owner's working copies and snapshots. The oldest snapshots make room.
	MaxBytes = 128 << 20
	// MaxBots bounds the bots that one owner can begin in a contest's workshop.
	MaxBots = 100
	// KeptSnapshots is how many a bot keeps for each reason, so that checkpoints never push out a conflict.
	KeptSnapshots = 10

	checkpointPeriod = 10 * time.Minute
)

// ErrStale refuses what was meant for a revision that is no longer the latest.
var ErrStale = problem.New(problem.Conflict, "the working copy was changed elsewhere in the meantime")

// Edit is a whole new state of a working copy.
type Edit struct {
	// Revision is that of the Copy which was edited, and From is its From.
	Revision, From int64
	// Contents has the files whose bytes are given. Kept has the others' hashes, by path.
	Contents
	Kept map[string]string
	// Reason, unless empty, has the state that is overwritten kept as a snapshot.
	Reason contest.SnapshotReason
}

// Saved is the state that an edit has led to.
type Saved struct {
	Revision int64
	Listing  contest.Listing
	// MadeSnapshot means that Replace kept what it overwrote.
	MadeSnapshot bool
}

// Save stores an edit, or fails with ErrStale. It works after the deadline too.
func (d *Desk) Save(ctx context.Context, edit Edit) (saved Saved, err error) {
	defer problem.Doing(&err, "save the working copy of bot %d", d.Bot.ID)
	err = d.write(ctx, edit, func(tx *store.Tx, botID int64, before store.WorkingCopy, listing contest.Listing) (err error) {
		if before.Revision != edit.Revision && !sameListing(before.Listing, listing) {
			return ErrStale
		}
		saved, err = d.advance(ctx, tx, botID, before, listing, edit.Reason)
		return err
	})
	return saved, err
}

// Replace overwrites the working copy whatever its revision. What it held becomes a snapshot, unless that is
// the revision which the caller wrote itself.
func (d *Desk) Replace(ctx context.Context, contents Contents, ownRevision int64) (saved Saved, err error) {
	defer problem.Doing(&err, "replace the working copy of bot %d", d.Bot.ID)
	err = d.write(ctx, Edit{Contents: contents}, func(tx *store.Tx, botID int64, before store.WorkingCopy, listing contest.Listing) (err error) {
		reason := contest.Replaced
		if before.Revision == ownRevision {
			reason = ""
		}
		saved, err = d.advance(ctx, tx, botID, before, listing, reason)
		return err
	})
	return saved, err
}

// SetAside keeps an edit that could not be merged as a snapshot, and leaves the working copy as it is.
func (d *Desk) SetAside(ctx context.Context, edit Edit) (err error) {
	defer problem.Doing(&err, "set aside an edit of bot %d", d.Bot.ID)
	return d.write(ctx, edit, func(tx *store.Tx, botID int64, _ store.WorkingCopy, listing contest.Listing) error {
		return tx.AddSnapshot(ctx, botID, listing, contest.Conflicting, KeptSnapshots)
	})
}

func sameListing(a, b contest.Listing) bool {
	return maps.Equal(a.Hashes, b.Hashes) && a.Language == b.Language && a.Entry == b.Entry && slices.Equal(a.Include, b.Include)
}

// advance makes a listing the next revision, unless it is the present one.
func (d *Desk) advance(ctx context.Context, tx *store.Tx, botID int64, before store.WorkingCopy, listing contest.Listing,
	reason contest.SnapshotReason,
) (Saved, error) {
	if sameListing(before.Listing, listing) {
		return Saved{Revision: before.Revision, Listing: listing}, nil
	}
	saved := Saved{Listing: listing, MadeSnapshot: before.Revision > 0 && reason != ""}
	recent, err := tx.HasSnapshotWithin(ctx, botID, checkpointPeriod)
	if err != nil {
		return saved, err
	}
	if reason == "" && !recent {
		reason = contest.Checkpoint
	}
	if before.Revision > 0 && reason != "" {
		if err := tx.AddSnapshot(ctx, botID, before.Listing, reason, KeptSnapshots); err != nil {
			return saved, err
		}
	}
	saved.Revision, err = tx.SetWorkingListing(ctx, botID, listing)
	if err != nil {
		return saved, err
	}
	return saved, tx.Notify(ctx, d.Topic())
}

// write stores an edit's files under the owner's lock, lets use refer to them, and then deletes what nothing refers to.
func (d *Desk) write(ctx context.Context, edit Edit, use func(*store.Tx, int64, store.WorkingCopy, contest.Listing) error) error {
	if err := d.saves.Take(d.client(ctx)); err != nil {
		return err
	}
	if err := d.with.Settings.Admit(ctx, d.actor, d.Contest, ""); err != nil {
		return err
	}
	listing, contents, err := d.list(ctx, edit)
	if err != nil {
		return err
	}
	var bot contest.Bot
	err = d.with.DB.InTx(ctx, func(tx *store.Tx) (err error) {
		bot, err = d.lockBot(ctx, tx)
		if err != nil {
			return err
		}
		before, err := tx.WorkingListing(ctx, bot.ID)
		if err != nil {
			return err
		}
		missing, err := storeFiles(ctx, tx, bot.ID, listing, contents)
		switch {
		case err != nil:
			return err
		case missing != "" && before.Revision != edit.Revision:
			return ErrStale
		case missing != "":
			return problem.New(problem.Invalid, "the server no longer has %q: delete that file, or upload it again", missing)
		}
		if err := use(tx, bot.ID, before, listing); err != nil {
			return err
		}
		return makeRoom(ctx, tx, bot)
	})
	if err == nil {
		d.Bot = bot
	}
	return err
}

// list checks an edit, and returns its listing with the contents that may be new, by hash.
func (d *Desk) list(ctx context.Context, edit Edit) (contest.Listing, map[string][]byte, error) {
	listing := contest.Listing{Hashes: map[string]string{}, BuildChoices: edit.BuildChoices}
	contents := map[string][]byte{}
	if edit.Revision == 0 && edit.From != 0 {
		origin, err := d.Version(ctx, edit.From)
		if err != nil {
			return listing, nil, err
		}
		for _, content := range origin.Files {
			contents[Hash(content)] = content
		}
	}
	maps.Copy(listing.Hashes, edit.Kept)
	for path, content := range edit.Files {
		hash := Hash(content)
		listing.Hashes[path], contents[hash] = hash, content
	}
	if err := checkPaths(slices.Sorted(maps.Keys(listing.Hashes))); err != nil {
		return listing, nil, err
	}
	return listing, contents, checkChoices(edit.BuildChoices)
}

// checkPaths refuses a path that an upload would rename or drop, since the editor would then show other files than are built.
func checkPaths(paths []string) error {
	if err := source.CheckTotals(len(paths), 0); err != nil {
		return err
	}
	empty := source.Files{}
	for _, path := range paths {
		empty[path] = nil
	}
	taken, err := source.FromFolderUpload(empty)
	if err != nil {
		return err
	}
	for _, path := range paths {
		if _, ok := taken[path]; !ok {
			return problem.New(problem.Invalid, "a bot cannot have a file named %.200q: rename it", path)
		}
	}
	return nil
}

func checkChoices(choices contest.BuildChoices) error {
	const longest = 1000
	if _, err := contest.CleanText(choices.Entry, locale.New("entry point"), longest); err != nil {
		return err
	}
	all := choices.Language + choices.Entry + strings.Join(choices.Include, "")
	if len(choices.Language) > longest || contest.Storable(all) != all {
		return problem.New(problem.Invalid, "the language, the entry point and the files to put back must be plain text")
	}
	return source.CheckInclude(choices.Include)
}

// lockBot takes the owner's lock, and creates the bot if it is new.
func (d *Desk) lockBot(ctx context.Context, tx *store.Tx) (contest.Bot, error) {
	if err := tx.LockOwner(ctx, d.Bot.OwnerID); err != nil || d.Bot.ID != 0 {
		return d.Bot, err
	}
	bots, err := tx.LastWorkedOn(ctx, d.Contest.ID, d.Bot.OwnerID)
	if err != nil {
		return d.Bot, err
	}
	if len(bots) >= MaxBots {
		return d.Bot, problem.New(problem.TooLarge, "you have %d bots in this contest, which is the workshop's limit; work on one of those", len(bots))
	}
	return lifecycle.FindOrCreateBot(ctx, tx, d.Bot, account.NameKey(d.Bot.Name))
}

// storeFiles stores those of a listing's files that are new. It names one that is neither stored nor given, if there is one.
func storeFiles(ctx context.Context, tx *store.Tx, botID int64, listing contest.Listing, contents map[string][]byte) (missing string, err error) {
	sizes, err := tx.WorkingFileSizes(ctx, botID)
	if err != nil {
		return "", err
	}
	total, fresh := 0, map[string][]byte{}
	for path, hash := range listing.Hashes {
		size, stored := sizes[hash]
		content, given := contents[hash]
		if !stored && !given {
			return path, nil
		}
		if !stored {
			size, fresh[hash] = len(content), content
		}
		total += size
	}
	if err := source.CheckTotals(len(listing.Hashes), total); err != nil {
		return "", err
	}
	for hash, content := range fresh {
		if err := tx.PutWorkingFile(ctx, botID, hash, content); err != nil {
			return "", err
		}
	}
	return "", nil
}

func makeRoom(ctx context.Context, tx *store.Tx, bot contest.Bot) error {
	for changed := bot.ID; changed != 0; {
		if err := tx.DeleteUnlistedFiles(ctx, changed); err != nil {
			return err
		}
		used, err := tx.WorkingBytes(ctx, bot.OwnerID)
		if err != nil || used <= MaxBytes {
			return err
		}
		changed, err = tx.DeleteOldestSnapshot(ctx, bot.OwnerID)
		if err != nil {
			return err
		}
	}
	return problem.New(problem.TooLarge, "your working copies would take more than %d MiB; delete some large files from them", MaxBytes>>20)
}
