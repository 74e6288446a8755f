package store

import (
	"context"
	"encoding/json"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/locale"
)

var aReferenceBot = locale.New("reference bot")

// ReferenceCode is a reference bot with what building and playing it take.
type ReferenceCode struct {
	contest.ReferenceBot
	Source     []byte
	Selection  json.RawMessage
	ProgramKey string
}

const referenceColumns = `id, contest_id, name, role, language, first_seed, seeds, status, failure, build_log`

// ReferenceBots lists a contest's reference bots, oldest first.
func (q Queries) ReferenceBots(ctx context.Context, contestID int64) ([]contest.ReferenceBot, error) {
	return list[contest.ReferenceBot](ctx, q, `SELECT `+referenceColumns+`, played.games, played.faults FROM reference_bots r,
		LATERAL (SELECT coalesce(sum(games), 0) AS games, coalesce(sum(reference_faults), 0) AS faults
			FROM reference_series WHERE reference_id = r.id) played
		WHERE contest_id = $1 ORDER BY id`, contestID)
}

// ReferenceCode finds a reference bot for a worker.
func (q Queries) ReferenceCode(ctx context.Context, id int64) (ReferenceCode, error) {
	return one[ReferenceCode](ctx, q, aReferenceBot, `SELECT `+referenceColumns+`, source, selection, program_key FROM reference_bots WHERE id = $1`, id)
}

// ReferenceProgram returns a reference bot's built program.
func (q Queries) ReferenceProgram(ctx context.Context, id int64) ([]byte, error) {
	found, err := column[[]byte](ctx, q, `SELECT program FROM reference_bots WHERE id = $1`, id)
	return first(found, err, aReferenceBot)
}

// CreateReferenceBot adds one that is yet to be built, and returns its id.
func (q Queries) CreateReferenceBot(ctx context.Context, bot contest.ReferenceBot, nameKey string, source []byte, selection any) (int64, error) {
	return value[int64](ctx, q, `INSERT INTO reference_bots (contest_id, name, name_key, role, language, first_seed, seeds, source, selection)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9) RETURNING id`,
		bot.ContestID, bot.Name, nameKey, bot.Role, bot.Language, bot.FirstSeed, bot.Seeds, source, selection)
}

// FinishReferenceBuild stores a bot's status, failure and log, with its program if it is ready. The first build counts.
func (q Queries) FinishReferenceBuild(ctx context.Context, bot contest.ReferenceBot, programKey string, program []byte) error {
	return q.exec(ctx, `UPDATE reference_bots SET status = $2, failure = $3, build_log = $4, program_key = $5, program = $6
		WHERE id = $1 AND status = 'building'`, bot.ID, bot.Status, storable(bot.Failure), contest.Storable(bot.BuildLog), programKey, program)
}

// CopyReferenceBots gives a contest those of another that are ready. They keep their seeds, so that win rates compare.
func (q Queries) CopyReferenceBots(ctx context.Context, fromID, toID int64) error {
	const columns = `name, name_key, role, language, first_seed, seeds, source, selection, status, program_key, program`
	return q.exec(ctx, `INSERT INTO reference_bots (contest_id, `+columns+`)
		SELECT $2, `+columns+` FROM reference_bots WHERE contest_id = $1 AND status = 'ready' ORDER BY id`, fromID, toID)
}

// DeleteReferenceBot removes one with all its results, and reports whether it was there.
func (q Queries) DeleteReferenceBot(ctx context.Context, contestID, id int64) (bool, error) {
	return q.changed(ctx, `DELETE FROM reference_bots WHERE contest_id = $1 AND id = $2`, contestID, id)
}

// NewSeries is a series of reference games that has yet to be queued.
type NewSeries struct {
	ID        int64
	Languages []string
}

// AddReferenceSeries sets the entrants of a contest's open rerun, and of those behind its leaderboards, against each
// reference bot that they have not met there. Where roles differ, they meet only those of the other role.
func (tx *Tx) AddReferenceSeries(ctx context.Context, contestID int64, symmetric bool) ([]NewSeries, error) {
	return list[NewSeries](ctx, tx.Queries, `WITH added AS (
			INSERT INTO reference_series (run_id, submission_id, reference_id)
			SELECT e.run_id, e.submission_id, r.id FROM entries e`+rowJoins+`
			JOIN reference_bots r ON r.contest_id = $1 AND r.status = 'ready' AND ($2 OR r.role <> b.role)
			WHERE e.entrant AND b.owner_id <> $3
				AND e.run_id IN (SELECT coalesce(base_id, id) FROM runs WHERE contest_id = $1 AND state IN ('current', 'rerun'))
			ON CONFLICT DO NOTHING RETURNING id, submission_id, reference_id
		) SELECT added.id, ARRAY[s.language, r.language] AS languages
		FROM added JOIN submissions s ON s.id = submission_id JOIN reference_bots r ON r.id = reference_id ORDER BY 1`,
		contestID, symmetric, identity.HouseID)
}

const selectScores = `SELECT reference_id, run_id, submission_id, seeds_played, r.seeds, games, wins, draws, losses, faults, reference_faults
	FROM reference_series series JOIN reference_bots r ON r.id = reference_id `

// ReferenceScore finds one series.
func (q Queries) ReferenceScore(ctx context.Context, seriesID int64) (contest.ReferenceScore, error) {
	return one[contest.ReferenceScore](ctx, q, aReferenceBot, selectScores+`WHERE series.id = $1`, seriesID)
}

// ReferenceScores lists the series of some runs.
func (q Queries) ReferenceScores(ctx context.Context, runIDs []int64) ([]contest.ReferenceScore, error) {
	return list[contest.ReferenceScore](ctx, q, selectScores+`WHERE run_id = ANY($1)`, runIDs)
}

// SaveReferenceScore stores a series that has had one more seed, unless another worker has stored that seed.
func (q Queries) SaveReferenceScore(ctx context.Context, seriesID int64, s contest.ReferenceScore) (bool, error) {
	return q.changed(ctx, `UPDATE reference_series SET (seeds_played, games, wins, draws, losses, faults, reference_faults) =
		($2, $3, $4, $5, $6, $7, $8) WHERE id = $1 AND seeds_played = $2 - 1`,
		seriesID, s.SeedsPlayed, s.Games, s.Wins, s.Draws, s.Losses, s.Faults, s.ReferenceFaults)
}

// ReferenceSeedsLeft counts the seeds that a rerun's entrants have yet to play against reference bots, but for those who are disqualified.
func (q Queries) ReferenceSeedsLeft(ctx context.Context, rerunID int64) (int64, error) {
	return value[int64](ctx, q, `SELECT coalesce(sum(r.seeds - e.seeds_played), 0) FROM reference_series e`+rowJoins+`
		JOIN reference_bots r ON r.id = e.reference_id
		WHERE e.run_id IN (SELECT id FROM runs WHERE rerun_id = $1) AND b.disqualification = ''`, rerunID)
}
