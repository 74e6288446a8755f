package workshop

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"maps"
	"slices"
	"time"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/internal/store"
	"github.com/botarena/botarena/internal/toolchain"
)

// Contents are a bot's files, and how they are built.
type Contents struct {
	Files source.Files
	contest.BuildChoices
}

// Copy is a bot's working copy.
type Copy struct {
	Contents
	// Revision counts the saves. While it is 0, the contents are those of the version From, or else a starter.
	Revision int64
	From     int64
	SavedAt  time.Time
}

// Hash identifies a file's content.
func Hash(content []byte) string {
	sum := sha256.Sum256(content)
	return hex.EncodeToString(sum[:])
}

func contentsOf(row store.WorkingCopy) Contents {
	contents := Contents{Files: source.Files{}, BuildChoices: row.Listing.BuildChoices}
	for i, path := range row.Paths {
		contents.Files[path] = row.Contents[i]
	}
	return contents
}

// Revision is that of the working copy, which is quicker to learn than its contents.
func (d *Desk) Revision(ctx context.Context) (int64, error) {
	row, err := d.with.DB.WorkingListing(ctx, d.Bot.ID)
	return row.Revision, err
}

// Open returns the working copy. It stores nothing.
func (d *Desk) Open(ctx context.Context) (_ Copy, err error) {
	defer problem.Doing(&err, "open the working copy of bot %d", d.Bot.ID)
	row, err := d.with.DB.WorkingCopy(ctx, d.Bot.ID)
	if err != nil || row.Revision > 0 {
		return Copy{Contents: contentsOf(row), Revision: row.Revision, SavedAt: row.SavedAt}, err
	}
	versions, err := d.Versions(ctx)
	if err != nil {
		return Copy{}, err
	}
	if len(versions) > 0 {
		contents, err := d.Version(ctx, versions[0].ID)
		return Copy{Contents: contents, From: versions[0].ID}, err
	}
	starters, err := d.Starters(ctx)
	if err != nil || len(starters) == 0 {
		return Copy{Contents: Contents{Files: source.Files{source.PasteName: nil}}}, err
	}
	contents, err := d.Starter(starters[0].Name, d.Bot.Division)
	return Copy{Contents: contents}, err
}

// Versions lists the bot's versions that have a source, newest first.
func (d *Desk) Versions(ctx context.Context) ([]contest.Submission, error) {
	versions, err := d.with.Submissions.Versions(ctx, d.actor, d.Bot.ID)
	return slices.DeleteFunc(versions, func(v contest.Submission) bool { return v.Origin == nil || !v.Origin.HasSource }), err
}

// Version returns the contents of a version or a draft whose source the actor may read.
func (d *Desk) Version(ctx context.Context, id int64) (Contents, error) {
	version, err := d.with.Submissions.Brief(ctx, d.actor, id)
	if err != nil {
		return Contents{}, err
	}
	files, err := d.with.Submissions.Source(ctx, d.actor, id)
	if err != nil {
		return Contents{}, err
	}
	contents, entry := Contents{Files: files}, version.Origin.Entry
	if version.Managed() {
		contents.Include = version.Report.Include
	}
	if len(files) > 1 {
		contents.Entry = entry
	}
	language, err := d.with.Languages.Find(version.Language)
	switch {
	case err != nil || language.IsSource(entry):
	case len(files) == 1 && entry == source.PasteName: // a paste, which gets a name that tells its language
		contents.Files = source.Files{entry + language.Extensions[0]: files[entry]}
	default:
		contents.Language = language.Name
	}
	return contents, nil //nolint:nilerr // a version whose language is gone still opens, and its language is guessed anew
}

// Offered lists the languages that the contest allows and a worker has. While there is no worker, any may come.
func (d *Desk) Offered(ctx context.Context) ([]*toolchain.Language, error) {
	runtimes, err := d.with.Submissions.Runtimes(ctx, d.Contest)
	return slices.DeleteFunc(d.with.Languages.All(), func(language *toolchain.Language) bool {
		running := slices.ContainsFunc(runtimes, func(runtime contest.Runtime) bool { return runtime.Name == language.Name })
		return !d.Contest.Allows(language.Name) || len(runtimes) > 0 && !running
	}), err
}

// Starters lists the offered languages that the game has a starter in.
func (d *Desk) Starters(ctx context.Context) ([]*toolchain.Language, error) {
	offered, err := d.Offered(ctx)
	return slices.DeleteFunc(offered, func(language *toolchain.Language) bool {
		_, err := d.Contest.Game.Starter(language.Name)
		return err != nil
	}), err
}

// Starter returns the game's starter in a language, for the input of a division.
func (d *Desk) Starter(language, division string) (Contents, error) {
	starter, err := d.Contest.Game.WithDivisionFiles(division).Starter(language)
	return Contents{Files: source.Files{source.PasteName + starter.Extension: starter.Source}}, err
}

// InLanguage returns the working copy with its entry point renamed, so that it is built as another language.
func (d *Desk) InLanguage(ctx context.Context, entry, name string) (Contents, error) {
	language, err := d.with.Languages.Find(name)
	if err != nil {
		return Contents{}, err
	}
	opened, err := d.Open(ctx)
	if err != nil {
		return Contents{}, err
	}
	content, found := opened.Files[entry]
	if !found {
		return Contents{}, problem.New(problem.NotFound, "the working copy has no file %.200q", entry)
	}
	delete(opened.Files, entry)
	renamed := language.NameFor(entry)
	if _, taken := opened.Files[renamed]; taken {
		return Contents{}, problem.New(problem.Conflict, "there is already a file %.200q: delete or rename it first", renamed)
	}
	opened.Files[renamed] = content
	opened.Language, opened.Entry = "", ""
	if len(opened.Files) > 1 {
		opened.Entry = renamed
	}
	return opened.Contents, nil
}

// Snapshots lists the earlier states of the working copy, newest first.
func (d *Desk) Snapshots(ctx context.Context) ([]contest.Snapshot, error) {
	return d.with.DB.Snapshots(ctx, d.Bot.ID)
}

// Snapshot returns the contents of one of them.
func (d *Desk) Snapshot(ctx context.Context, id int64) (Contents, error) {
	row, err := d.with.DB.SnapshotContents(ctx, d.Bot.ID, id)
	return contentsOf(row), err
}

// Former is the working copy of a bot that the actor had before they joined their team.
type Former struct {
	Bot     contest.Bot
	SavedAt time.Time
}

// Formers lists those, so that joining a team loses no work.
func (d *Desk) Formers(ctx context.Context) (formers []Former, err error) {
	if d.Bot.OwnerID == d.actor.ID {
		return nil, nil
	}
	bots, err := d.with.DB.LastWorkedOn(ctx, d.Contest.ID, d.actor.ID)
	if err != nil {
		return nil, err
	}
	for _, bot := range bots {
		row, err := d.with.DB.WorkingListing(ctx, bot.ID)
		if err != nil {
			return nil, err
		}
		if row.Revision > 0 {
			formers = append(formers, Former{Bot: bot, SavedAt: row.SavedAt})
		}
	}
	return formers, nil
}

// Former returns the contents of one of them.
func (d *Desk) Former(ctx context.Context, botID int64) (Contents, error) {
	formers, err := d.Formers(ctx)
	if err != nil {
		return Contents{}, err
	}
	if !slices.ContainsFunc(formers, func(former Former) bool { return former.Bot.ID == botID }) {
		return Contents{}, errNotSaved
	}
	row, err := d.with.DB.WorkingCopy(ctx, botID)
	return contentsOf(row), err
}

// Has reports whether the contents have all of some files, unchanged. A version lacks the files that its bot does not need.
func (c Contents) Has(files source.Files) bool {
	shared := maps.Clone(c.Files)
	maps.DeleteFunc(shared, func(path string, _ []byte) bool {
		_, both := files[path]
		return !both
	})
	return maps.EqualFunc(shared, files, slices.Equal)
}
