package store

import (
	"context"

	"github.com/botarena/botarena/internal/contest"
)

// WorkshopPlay is a match that a user played with a revision of a bot's working copy.
type WorkshopPlay struct {
	MatchID, BotID, UserID, Revision int64
	Seat                             int
}

const selectPlays = `SELECT p.match_id, p.bot_id, p.user_id, p.revision, p.seat FROM workshop_plays p `

// PlaySetup returns how a user last wanted a bot to be played, or the zero setup.
func (q Queries) PlaySetup(ctx context.Context, botID, userID int64) (contest.PlaySetup, error) {
	return firstOrZero(column[contest.PlaySetup](ctx, q, `SELECT setup FROM workshop_setups WHERE bot_id = $1 AND user_id = $2`, botID, userID))
}

// SetPlaySetup stores it.
func (q Queries) SetPlaySetup(ctx context.Context, botID, userID int64, setup contest.PlaySetup) error {
	return q.exec(ctx, `INSERT INTO workshop_setups VALUES ($1, $2, $3) ON CONFLICT (bot_id, user_id) DO UPDATE SET setup = $3`, botID, userID, setup)
}

// AddPlay records a play.
func (q Queries) AddPlay(ctx context.Context, p WorkshopPlay) error {
	return q.exec(ctx, `INSERT INTO workshop_plays VALUES ($1, $2, $3, $4, $5)`, p.MatchID, p.BotID, p.UserID, p.Revision, p.Seat)
}

// PlayOfMatch returns the zero play for a match that was not asked for in the workshop.
func (q Queries) PlayOfMatch(ctx context.Context, matchID int64) (WorkshopPlay, error) {
	return firstOrZero(list[WorkshopPlay](ctx, q, selectPlays+`WHERE p.match_id = $1`, matchID))
}

// Plays lists a user's latest plays of a bot, newest first.
func (q Queries) Plays(ctx context.Context, botID, userID int64, limit int) ([]WorkshopPlay, error) {
	return list[WorkshopPlay](ctx, q, selectPlays+`WHERE p.bot_id = $1 AND p.user_id = $2 ORDER BY p.match_id DESC LIMIT $3`, botID, userID, limit)
}

// UnplayedPlays lists the matches that a user awaits in the workshop of a bot.
func (q Queries) UnplayedPlays(ctx context.Context, botID, userID int64) ([]Match, error) {
	return list[Match](ctx, q, selectMatches+`JOIN workshop_plays p ON p.match_id = m.id
		WHERE p.bot_id = $1 AND p.user_id = $2 AND m.status = 'pending'`, botID, userID)
}

// TrimPlays deletes the matches of all but a user's latest plays, with all that belongs to them.
// One in which the referee failed stays, for the organiser.
func (q Queries) TrimPlays(ctx context.Context, userID int64, keep int) error {
	return q.exec(ctx, `WITH old AS (
			SELECT id FROM matches m WHERE id = ANY(ARRAY(SELECT match_id FROM workshop_plays WHERE user_id = $1 ORDER BY match_id DESC OFFSET $2))
				AND status NOT IN `+unplayedStatuses+` AND NOT EXISTS (SELECT FROM referee_failures WHERE match_id = m.id)
		), seats AS (DELETE FROM match_seats WHERE match_id IN (TABLE old)),
		replays AS (DELETE FROM replays WHERE match_id IN (TABLE old)),
		logs AS (DELETE FROM match_logs WHERE match_id IN (TABLE old))
		DELETE FROM matches WHERE id IN (TABLE old)`, userID, keep)
}

// workshopDrafts is the drafts s of the owner $1 that the workshop made, and that have not been cleared away.
const workshopDrafts = ` FROM submissions s JOIN bots b ON b.id = s.bot_id
	WHERE b.owner_id = $1 AND s.workshop_key IS NOT NULL AND s.source_hash IS NOT NULL`

// draftIsIdle holds for a draft s that no match or comparison waits for.
const draftIsIdle = ` NOT EXISTS (SELECT FROM matches WHERE status IN ` + unplayedStatuses + ` AND s.id = ANY(seats))
	AND NOT EXISTS (SELECT FROM comparisons WHERE NOT done AND s.id IN (new_id, old_id))`

// WorkshopDraft finds an owner's draft that has a key and has not failed, or returns 0.
func (q Queries) WorkshopDraft(ctx context.Context, ownerID int64, key string) (int64, error) {
	return firstOrZero(column[int64](ctx, q, `SELECT s.id`+workshopDrafts+` AND s.workshop_key = $2 AND s.status <> 'failed'
		ORDER BY s.id DESC LIMIT 1`, ownerID, key))
}

// MarkWorkshopDraft gives a draft its key.
func (q Queries) MarkWorkshopDraft(ctx context.Context, id int64, key string) error {
	return q.exec(ctx, `UPDATE submissions SET workshop_key = $2 WHERE id = $1`, id, key)
}

// IdleQueuedDrafts lists those among some submissions that are the owner's drafts from the workshop,
// are not being built yet, and that nothing waits for.
func (q Queries) IdleQueuedDrafts(ctx context.Context, ownerID int64, ids []int64) ([]int64, error) {
	return column[int64](ctx, q, `SELECT s.id`+workshopDrafts+` AND s.id = ANY($2) AND s.status = 'queued' AND`+draftIsIdle, ownerID, ids)
}

// ClearWorkshopDrafts takes source and program from an owner's idle drafts of the workshop, but for the newest few
// and the one that is spared. It deletes those that were cleared earlier and that nothing names any more. Hold the owner's lock.
func (tx *Tx) ClearWorkshopDrafts(ctx context.Context, ownerID int64, keep int, spared int64) error {
	err := tx.exec(ctx, `WITH unused AS (
			SELECT s.id FROM submissions s JOIN bots b ON b.id = s.bot_id WHERE b.owner_id = $1 AND s.workshop_key IS NOT NULL AND s.source_hash IS NULL
				AND NOT EXISTS (SELECT FROM match_seats WHERE submission_id = s.id)
				AND NOT EXISTS (SELECT FROM comparisons WHERE s.id IN (new_id, old_id))
		), steps AS (DELETE FROM submission_steps WHERE submission_id IN (TABLE unused))
		DELETE FROM submissions WHERE id IN (TABLE unused)`, ownerID)
	if err != nil {
		return err
	}
	ids, err := column[int64](ctx, tx.Queries, `SELECT id FROM (SELECT s.id, s.status`+workshopDrafts+` ORDER BY s.id DESC OFFSET $2) s
		WHERE s.id <> $3 AND s.status NOT IN `+pendingStatuses+` AND`+draftIsIdle, ownerID, keep, spared)
	if err != nil || len(ids) == 0 {
		return err
	}
	return tx.clearDrafts(ctx, ids)
}
