package store

import (
	"context"
	"time"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/locale"
)

var aBot = locale.New("bot")

const selectBots = `SELECT b.id, b.contest_id, c.slug AS contest_slug, b.owner_id, u.name AS owner, u.team_of IS NOT NULL AS owner_is_team, b.role, b.name,
	b.division, b.entered, coalesce(b.active_id, 0) AS active_id, b.disqualification, b.created_at
	FROM bots b JOIN users u ON u.id = b.owner_id JOIN contests c ON c.id = b.contest_id `

// BotByID finds a bot.
func (q Queries) BotByID(ctx context.Context, id int64) (contest.Bot, error) {
	return one[contest.Bot](ctx, q.lookups(), aBot, selectBots+`WHERE b.id = $1 AND `+readable("b.contest_id", "$2"), id, insiderOf(ctx))
}

// BotByName finds one of a user's bots by the key of its name.
func (q Queries) BotByName(ctx context.Context, contestID, ownerID int64, role, nameKey string) (contest.Bot, error) {
	return one[contest.Bot](ctx, q, aBot, selectBots+`WHERE b.contest_id = $1 AND b.owner_id = $2 AND b.role = $3 AND b.name_key = $4`,
		contestID, ownerID, role, nameKey)
}

// BotsOf lists a user's bots.
func (q Queries) BotsOf(ctx context.Context, ownerID int64) ([]contest.Bot, error) {
	return list[contest.Bot](ctx, q, selectBots+`WHERE b.owner_id = $1 AND `+listed("b.contest_id", "$2")+` ORDER BY b.contest_id, b.id`,
		ownerID, insiderOf(ctx))
}

// DisqualifiedBots lists the bots that an organiser has taken out of a contest.
func (q Queries) DisqualifiedBots(ctx context.Context, contestID int64) ([]contest.Bot, error) {
	return list[contest.Bot](ctx, q, selectBots+`WHERE b.contest_id = $1 AND b.disqualification <> '' ORDER BY b.id`, contestID)
}

// CountOtherBots counts the bots of the same owner, contest and role that play or are about to.
func (q Queries) CountOtherBots(ctx context.Context, bot contest.Bot) (int, error) {
	return value[int](ctx, q, `SELECT count(*) FROM bots b
		WHERE owner_id = $1 AND contest_id = $2 AND role = $3 AND id <> $4 AND (
			SELECT a.submission_id FROM activations a LEFT JOIN submissions s ON s.id = a.submission_id
			WHERE a.bot_id = b.id AND (s.id IS NULL OR s.status IN `+passedStatuses+` OR s.status IN `+pendingStatuses+`)
			ORDER BY a.effective_at DESC, a.id DESC LIMIT 1) IS NOT NULL`,
		bot.OwnerID, bot.ContestID, bot.Role, bot.ID)
}

// CreateBot adds a bot that has no submission yet.
func (q Queries) CreateBot(ctx context.Context, bot contest.Bot, nameKey string) (contest.Bot, error) {
	id, err := value[int64](ctx, q, `INSERT INTO bots (contest_id, owner_id, role, name, name_key, division)
		VALUES ($1, $2, $3, $4, $5, $6) RETURNING id`, bot.ContestID, bot.OwnerID, bot.Role, bot.Name, nameKey, bot.Division)
	if err != nil {
		return contest.Bot{}, err
	}
	return q.BotByID(ctx, id)
}

// LockOwner makes changes to one user's bots and submissions happen one after another.
func (tx *Tx) LockOwner(ctx context.Context, ownerID int64) error {
	return tx.exec(ctx, `SELECT FROM users WHERE id = $1 FOR NO KEY UPDATE`, ownerID)
}

// AddActivation records its owner's wish that a bot play with a submission from the given time on; 0 withdraws the bot.
// The latest wish wins, of those whose submission has passed its trial.
func (tx *Tx) AddActivation(ctx context.Context, botID, submissionID int64, from time.Time) error {
	err := tx.exec(ctx, `INSERT INTO activations (bot_id, submission_id, effective_at) VALUES ($1, nullif($2::bigint, 0), $3)`,
		botID, submissionID, from)
	if err != nil {
		return err
	}
	return tx.UpdateActive(ctx, botID)
}

// effectiveActivations is a bot b's activations a that count, and needs more conditions and latestActivation after it.
const (
	effectiveActivations = ` FROM activations a LEFT JOIN submissions wished ON wished.id = a.submission_id
		WHERE a.bot_id = b.id AND (wished.id IS NULL OR wished.status IN ` + passedStatuses + `)`
	latestActivation = ` ORDER BY a.effective_at DESC, a.id DESC LIMIT 1`
)

// UpdateActive works out again which version plays, as when one has passed its trial.
func (tx *Tx) UpdateActive(ctx context.Context, botID int64) error {
	return tx.exec(ctx, `UPDATE bots b SET active_id = (SELECT a.submission_id`+effectiveActivations+latestActivation+`) WHERE id = $1`, botID)
}

// AddDivisionMove records that a bot has reached a division by the given time, and sets the highest that it has reached.
func (tx *Tx) AddDivisionMove(ctx context.Context, botID int64, division string, from time.Time, highest string) error {
	return tx.exec(ctx, `WITH moved AS (INSERT INTO division_moves (bot_id, division, effective_at) VALUES ($1, $2, $3))
		UPDATE bots SET division = $4, entered = true WHERE id = $1`, botID, division, from, highest)
}

// AimBot remembers where a bot that has not entered any division yet was sent.
func (tx *Tx) AimBot(ctx context.Context, botID int64, division string) error {
	return tx.exec(ctx, `UPDATE bots SET division = $2 WHERE id = $1 AND NOT entered`, botID, division)
}

// SetDisqualification stores the reason, or reinstates the bot when it is empty.
func (q Queries) SetDisqualification(ctx context.Context, botID int64, reason string) error {
	return q.exec(ctx, `UPDATE bots SET disqualification = $2 WHERE id = $1`, botID, reason)
}

// AnonymiseBots renames a user's bots and makes their source private. No user can choose a key with a slash.
func (q Queries) AnonymiseBots(ctx context.Context, ownerID int64) error {
	return q.exec(ctx, `WITH renamed AS (UPDATE bots SET name = 'bot-' || id, name_key = 'deleted/' || id WHERE owner_id = $1 RETURNING id)
		UPDATE submissions SET public = false WHERE bot_id IN (SELECT id FROM renamed)`, ownerID)
}
