package workshop

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/botarena/botarena/internal/contest/lifecycle"
	"github.com/botarena/botarena/internal/contest/submissions"
	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/store"
)

// KeptDrafts is how many of an owner's drafts from the workshop keep their source and program.
const KeptDrafts = 10

// Draft turns a bot's saved working copy into a draft, which may still be building. For a bot that has never been
// edited here it returns the newest version. Old drafts are cleared away, but none that a match or a comparison awaits.
func (s *Service) Draft(ctx context.Context, actor *identity.User, botID int64) (_ int64, err error) {
	defer problem.Doing(&err, "make a draft of bot %d", botID)
	d, err := s.DeskOf(ctx, actor, botID)
	if err != nil {
		return 0, err
	}
	if err := s.plays.Take(d.client(ctx)); err != nil {
		return 0, err
	}
	row, err := s.with.DB.WorkingCopy(ctx, botID)
	if err != nil {
		return 0, err
	}
	if row.Revision == 0 {
		return d.newestVersion(ctx)
	}
	division, err := d.division("")
	if err != nil {
		return 0, err
	}
	return d.draft(ctx, row, division)
}

func (d *Desk) newestVersion(ctx context.Context) (int64, error) {
	versions, err := d.Versions(ctx)
	if err != nil {
		return 0, err
	}
	if len(versions) == 0 {
		return 0, errNotSaved
	}
	return versions[0].ID, nil
}

var errNotSaved = problem.New(problem.Conflict, "this bot has no working copy yet; save one first")

// draft returns the draft that was built from a working copy for a division, and makes it if there is none.
func (d *Desk) draft(ctx context.Context, row store.WorkingCopy, division game.Division) (int64, error) {
	listed, err := json.Marshal(row.Listing)
	if err != nil {
		return 0, err
	}
	key := Hash(fmt.Appendf(listed, " %d %d %s", d.Bot.ID, d.Contest.GameVersionID, division.Name))
	id, err := d.with.DB.WorkshopDraft(ctx, d.Bot.OwnerID, key)
	if id != 0 || err != nil {
		return id, err
	}
	arrival, err := d.with.Submissions.Arrive(ctx, d.actor, d.Contest, time.Now())
	if err != nil {
		return 0, err
	}
	defer arrival.Close(ctx)
	request := d.request(row, division.Name)
	request.Draft = true
	ids, err := d.with.Submissions.Submit(ctx, d.actor, arrival, request)
	if problem.Is(err, problem.TooLarge) { // the quota may be too small even for the kept drafts
		if err := d.clearDrafts(ctx, 0, 0); err != nil {
			return 0, err
		}
		ids, err = d.with.Submissions.Submit(ctx, d.actor, arrival, request)
	}
	if err != nil {
		return 0, err
	}
	// A reader who leaves now must not turn it into a draft that counts as a submission.
	if err := d.with.DB.MarkWorkshopDraft(context.WithoutCancel(ctx), ids[0], key); err != nil {
		return 0, err
	}
	return ids[0], d.clearDrafts(ctx, KeptDrafts, ids[0])
}

func (d *Desk) request(row store.WorkingCopy, divisions ...string) submissions.Request {
	contents := contentsOf(row)
	return submissions.Request{
		Bot: d.Bot.Name, Divisions: divisions, Files: contents.Files, Language: contents.Language, Entry: contents.Entry, Include: contents.Include,
	}
}

func (d *Desk) clearDrafts(ctx context.Context, keep int, spared int64) error {
	return d.with.DB.InTx(ctx, func(tx *store.Tx) error {
		if err := tx.LockOwner(ctx, d.Bot.OwnerID); err != nil {
			return err
		}
		return tx.ClearWorkshopDrafts(ctx, d.Bot.OwnerID, keep, spared)
	})
}

// abandon ends those of some drafts that wait to be built for no match, so that quick edits do not pile up before a slow compiler.
func (d *Desk) abandon(ctx context.Context, ids []int64) error {
	return d.with.DB.InTx(ctx, func(tx *store.Tx) error {
		if err := tx.LockOwner(ctx, d.Bot.OwnerID); err != nil {
			return err
		}
		idle, err := tx.IdleQueuedDrafts(ctx, d.Bot.OwnerID, ids)
		if err != nil {
			return err
		}
		drafts, err := tx.SubmissionsByID(ctx, idle)
		if err != nil {
			return err
		}
		for _, draft := range drafts {
			if err := lifecycle.Fail(ctx, tx, d.Contest, draft, locale.New("a newer edit was played in its place")); err != nil {
				return err
			}
		}
		return nil
	})
}

// Entry is how a working copy enters the contest.
type Entry struct {
	// Revision is the one that its owner is looking at, so that nobody submits what they have not seen.
	Revision  int64
	Divisions []string
	Public    bool
}

// Submit makes the working copy the bot's new version, and returns its id for each division.
func (d *Desk) Submit(ctx context.Context, arrival *submissions.Arrival, entry Entry) ([]int64, error) {
	row, err := d.saved(ctx)
	if err != nil {
		return nil, err
	}
	if row.Revision != entry.Revision {
		return nil, ErrStale
	}
	request := d.request(row, entry.Divisions...)
	request.Public = entry.Public
	return d.with.Submissions.Submit(ctx, d.actor, arrival, request)
}

func (d *Desk) saved(ctx context.Context) (store.WorkingCopy, error) {
	row, err := d.with.DB.WorkingCopy(ctx, d.Bot.ID)
	switch {
	case err != nil:
		return row, fmt.Errorf("read the working copy of bot %d: %w", d.Bot.ID, err)
	case row.Revision == 0:
		return row, errNotSaved
	}
	return row, nil
}
