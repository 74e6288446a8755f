package store

import (
	"context"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/locale"
)

const selectRematches = `SELECT id, bot_id, old_id, new_id, lost_ids, again_ids, created_at FROM rematches `

// Rematch finds one of a bot's rematches.
func (q Queries) Rematch(ctx context.Context, botID, id int64) (contest.Rematch, error) {
	return one[contest.Rematch](ctx, q, locale.New("rematch"), selectRematches+`WHERE bot_id = $1 AND id = $2`, botID, id)
}

// RematchesOf lists a bot's latest rematches, newest first.
func (q Queries) RematchesOf(ctx context.Context, botID int64, limit int) ([]contest.Rematch, error) {
	return list[contest.Rematch](ctx, q, selectRematches+`WHERE bot_id = $1 ORDER BY id DESC LIMIT $2`, botID, limit)
}

// RematchLoad is what an owner's rematches of the last 24 hours come to.
type RematchLoad struct {
	Count int
	// Waiting means that one of their matches is still to be played.
	Waiting bool
}

// RematchLoadOf looks at all of an owner's bots.
func (q Queries) RematchLoadOf(ctx context.Context, ownerID int64) (RematchLoad, error) {
	return one[RematchLoad](ctx, q, locale.New("rematch"), `SELECT count(*) AS count,
			coalesce(bool_or(EXISTS (SELECT FROM matches WHERE id = ANY(r.again_ids) AND status = 'pending')), false) AS waiting
		FROM rematches r JOIN bots b ON b.id = r.bot_id WHERE b.owner_id = $1 AND r.created_at > now() - interval '24 hours'`, ownerID)
}

// CreateRematch adds a rematch and returns its id.
func (q Queries) CreateRematch(ctx context.Context, r contest.Rematch) (int64, error) {
	return value[int64](ctx, q, `INSERT INTO rematches (bot_id, old_id, new_id, lost_ids, again_ids) VALUES ($1, $2, $3, $4, $5) RETURNING id`,
		r.BotID, r.OldID, r.NewID, r.LostIDs, r.AgainIDs)
}
