package store

import (
	"context"
	"time"

	"github.com/botarena/botarena/internal/locale"
)

var aBot = locale.New("bot", "ボット")

// Bot is a named entry of one user, in one role.
type Bot struct {
	ID          int64
	ContestID   int64
	ContestSlug string
	OwnerID     int64
	Owner       string
	Role        string
	Name        string
	Division    string
	// ActiveID is the submission that plays, or 0 before the first one and after a withdrawal.
	ActiveID int64
	// Disqualification is the organiser's reason, or empty.
	Disqualification string
	CreatedAt        time.Time
}

const selectBots = `SELECT b.id, b.contest_id, c.slug AS contest_slug, b.owner_id, u.name AS owner, b.role, b.name,
	b.division, coalesce(b.active_id, 0) AS active_id, b.disqualification, b.created_at
	FROM bots b JOIN users u ON u.id = b.owner_id JOIN contests c ON c.id = b.contest_id `

// BotByID finds a bot.
func (q Queries) BotByID(ctx context.Context, id int64) (Bot, error) {
	return one[Bot](ctx, q, aBot, selectBots+`WHERE b.id = $1`, id)
}

// BotByName finds one of a user's bots by the key of its name.
func (q Queries) BotByName(ctx context.Context, contestID, ownerID int64, role, nameKey string) (Bot, error) {
	return one[Bot](ctx, q, aBot, selectBots+`WHERE b.contest_id = $1 AND b.owner_id = $2 AND b.role = $3 AND b.name_key = $4`,
		contestID, ownerID, role, nameKey)
}

// BotsOf lists a user's bots.
func (q Queries) BotsOf(ctx context.Context, ownerID int64) ([]Bot, error) {
	return list[Bot](ctx, q, selectBots+`WHERE b.owner_id = $1 ORDER BY b.contest_id, b.id`, ownerID)
}

// DisqualifiedBots lists the bots that an organiser has taken out of a contest.
func (q Queries) DisqualifiedBots(ctx context.Context, contestID int64) ([]Bot, error) {
	return list[Bot](ctx, q, selectBots+`WHERE b.contest_id = $1 AND b.disqualification <> '' ORDER BY b.id`, contestID)
}

// CountOtherBots counts the bots of the same owner, contest and role that play or are about to.
func (q Queries) CountOtherBots(ctx context.Context, bot Bot) (int, error) {
	return value[int](ctx, q, `SELECT count(*) FROM bots b
		WHERE owner_id = $1 AND contest_id = $2 AND role = $3 AND id <> $4 AND (active_id IS NOT NULL
			OR EXISTS (SELECT FROM submissions s WHERE s.bot_id = b.id AND s.version > 0 AND s.status IN `+pendingStatuses+`))`,
		bot.OwnerID, bot.ContestID, bot.Role, bot.ID)
}

// CreateBot adds a bot that has no submission yet.
func (q Queries) CreateBot(ctx context.Context, bot Bot, nameKey string) (Bot, error) {
	id, err := value[int64](ctx, q, `INSERT INTO bots (contest_id, owner_id, role, name, name_key, division)
		VALUES ($1, $2, $3, $4, $5, $6) RETURNING id`, bot.ContestID, bot.OwnerID, bot.Role, bot.Name, nameKey, bot.Division)
	if err != nil {
		return Bot{}, err
	}
	return q.BotByID(ctx, id)
}

// LockOwner makes changes to one user's bots and submissions happen one after another.
func (tx *Tx) LockOwner(ctx context.Context, ownerID int64) error {
	return tx.exec(ctx, `SELECT FROM users WHERE id = $1 FOR NO KEY UPDATE`, ownerID)
}

// Activate records that a submission plays from the given time on; 0 withdraws the bot.
// The latest activation wins, so an older submission never replaces a newer one.
func (tx *Tx) Activate(ctx context.Context, botID, submissionID int64, from time.Time) error {
	err := tx.exec(ctx, `INSERT INTO activations (bot_id, submission_id, effective_at) VALUES ($1, nullif($2::bigint, 0), $3)`,
		botID, submissionID, from)
	if err != nil {
		return err
	}
	return tx.exec(ctx, `UPDATE bots SET active_id = (SELECT submission_id FROM activations WHERE bot_id = $1
		ORDER BY effective_at DESC, id DESC LIMIT 1) WHERE id = $1`, botID)
}

// MoveBot records that a bot has reached a division by the given time. Bots never go down.
func (tx *Tx) MoveBot(ctx context.Context, botID int64, division string, from time.Time) error {
	err := tx.exec(ctx, `INSERT INTO division_moves (bot_id, division, effective_at) VALUES ($1, $2, $3)`, botID, division, from)
	if err != nil {
		return err
	}
	return tx.exec(ctx, `UPDATE bots SET division = $2 WHERE id = $1`, botID, division)
}

// SetDisqualification stores the reason, or reinstates the bot when it is empty.
func (q Queries) SetDisqualification(ctx context.Context, botID int64, reason string) error {
	return q.exec(ctx, `UPDATE bots SET disqualification = $2 WHERE id = $1`, botID, reason)
}

// Now is the database's clock, which all processes share.
func (q Queries) Now(ctx context.Context) (time.Time, error) {
	return value[time.Time](ctx, q, `SELECT clock_timestamp()`)
}
