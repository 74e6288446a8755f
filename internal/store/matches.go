package store

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/topic"
)

var aMatch = locale.New("match")

const unplayedStatuses = `('pending', 'parked')`

// Match is one game between submissions on one seed. References that do not apply are 0.
type Match struct {
	contest.MatchSummary
	ComparisonID int64
	// SubjectID is the submission that is on trial, or whose ladder game this is.
	SubjectID   int64
	RequestedBy int64
	JobID       int64
	Seed        int64
	// Seats holds submission ids, and contest.Person for a person.
	Seats  []int64
	Millis int
}

// NewMatch describes a match under a contest's present game version and options.
func NewMatch(c contest.Contest, kind contest.MatchKind, league string, seed int64, seats ...int64) Match {
	summary := contest.MatchSummary{ContestID: c.ID, GameVersionID: c.GameVersionID, Kind: kind, League: league, Options: c.Options}
	return Match{MatchSummary: summary, Seed: seed, Seats: seats}
}

// Setup is what the match's game version needs to deal it.
func (m Match) Setup() game.Setup {
	return game.Setup{Seed: m.Seed, League: m.League, Seats: len(m.Seats), Options: m.Options}
}

const (
	matchColumns = `SELECT m.id, m.contest_id, m.game_version_id, m.kind, m.status, coalesce(m.run_id, 0) AS run_id,
	coalesce(m.comparison_id, 0) AS comparison_id, coalesce(m.subject_id, 0) AS subject_id,
	coalesce(m.requested_by, 0) AS requested_by, m.job_id, m.league, m.seed, m.options,
	m.seats, m.players, m.tags, m.continuation, m.millis, m.created_at, m.finished_at`
	selectMatches = matchColumns + ` FROM matches m `
)

// MatchByID finds a match.
func (q Queries) MatchByID(ctx context.Context, id int64) (Match, error) {
	if identity.ReaderOf(ctx) == nil {
		return one[Match](ctx, q.lookups(), aMatch, selectMatches+`WHERE m.id = $1`, id)
	}
	found, err := list[Match](ctx, q.lookups(), selectMatches+`WHERE m.id = $1 AND `+readable("m.contest_id", "$2")+` AND `+unfrozen("m", "$3"),
		id, insiderOf(ctx), involvedIn(ctx))
	return first(found, err, aMatch)
}

// MatchesByID returns matches in the order of their ids.
func (q Queries) MatchesByID(ctx context.Context, ids []int64) ([]Match, error) {
	return list[Match](ctx, q, selectMatches+`WHERE m.id = ANY($1) ORDER BY m.id`, ids)
}

// UnplayedMatches lists the pending and parked matches, oldest first. The scheduler keeps them few.
func (q Queries) UnplayedMatches(ctx context.Context) ([]Match, error) {
	return list[Match](ctx, q, selectMatches+`WHERE m.status IN `+unplayedStatuses+` AND `+listed("m.contest_id", "$1")+` ORDER BY m.id`,
		insiderOf(ctx))
}

// NextMatchIDs reserves ids in ascending order, so that a job can name its matches before they exist.
func (q Queries) NextMatchIDs(ctx context.Context, count int) ([]int64, error) {
	return column[int64](ctx, q, `SELECT nextval('matches_id_seq') FROM generate_series(1, $1) ORDER BY 1`, count)
}

// CreateMatches adds pending matches under reserved ids, with their seats.
func (tx *Tx) CreateMatches(ctx context.Context, matches []Match) error {
	var batch pgx.Batch
	for _, m := range matches {
		batch.Queue(`WITH created AS (
				INSERT INTO matches (id, contest_id, game_version_id, kind, run_id, comparison_id, subject_id, requested_by, job_id,
					league, seed, seats, options, continuation)
				VALUES ($1, $2, $3, $4, nullif($5::bigint, 0), nullif($6::bigint, 0), nullif($7::bigint, 0), nullif($8::bigint, 0), $9,
					$10, $11, $12, $13, $14) RETURNING id, run_id, seats
			) INSERT INTO match_seats (match_id, run_id, seat, submission_id)
			SELECT id, run_id, i - 1, nullif(seats[i], 0) FROM created, generate_subscripts(seats, 1) i`,
			m.ID, m.ContestID, m.GameVersionID, m.Kind, m.RunID, m.ComparisonID, m.SubjectID, m.RequestedBy, m.JobID,
			m.League, m.Seed, m.Seats, m.Options, m.Continuation)
	}
	return tx.send(ctx, &batch)
}

// Result is all that a played match leaves behind.
type Result struct {
	MatchID int64
	Players []contest.SeatResult
	Tags    []game.Tag
	Millis  int
	// SeatMillis splits Millis between the seats.
	SeatMillis []int
	Replay     []byte
	// Recorded means that the replay holds its frames, and so may be deleted to make room.
	Recorded bool
	Logs     []SeatLog
}

// FinishMatch stores a result, and reports false if the match was already finished or called off.
func (tx *Tx) FinishMatch(ctx context.Context, result Result) (bool, error) {
	faultMask, ranks := 0, make([]int, len(result.Players))
	for seat := range result.Players {
		player := &result.Players[seat]
		player.Fault, ranks[seat] = storable(player.Fault), player.Rank
		if player.Faulted() {
			faultMask |= 1 << seat
		}
	}
	seats, logs := make([]int, len(result.Logs)), make([][]byte, len(result.Logs))
	for i, log := range result.Logs {
		seats[i], logs[i] = log.Seat, log.Data
	}
	return tx.changed(ctx, `WITH finished AS (
			UPDATE matches SET status = 'done', ranks = $2, fault_mask = $3, players = $4, millis = $5, tags = $10, finished_at = now()
			WHERE id = $1 AND status IN `+unplayedStatuses+` RETURNING id, seats, ranks, fault_mask
		), seats AS (
			UPDATE match_seats SET rank = ranks[seat + 1], faulted = fault_mask & (1 << seat) <> 0, opponents = seats[:seat] || seats[seat + 2:],
				half_points = ARRAY(SELECT 1 + sign(other - ranks[seat + 1]) FROM unnest(ranks[:seat] || ranks[seat + 2:]) other)
			FROM finished WHERE match_id = $1
		), logs AS (
			INSERT INTO match_logs SELECT id, seat, data FROM finished, unnest($7::smallint[], $8::bytea[]) AS log (seat, data)
		) INSERT INTO replays (match_id, data, recorded) SELECT id, $6, $9 FROM finished`,
		result.MatchID, ranks, faultMask, result.Players, result.Millis, result.Replay, seats, logs, result.Recorded, result.Tags)
}

// CommitWithoutWaiting lets the transaction return before it is on disk. It suits work that a job would
// do again: a crash that loses the commit also loses the job's completion, which comes later in the log.
func (tx *Tx) CommitWithoutWaiting(ctx context.Context) error {
	return tx.exec(ctx, `SET LOCAL synchronous_commit = off`)
}

// VoidMatch stops a match from counting, and reports false if it already did not.
func (tx *Tx) VoidMatch(ctx context.Context, id int64) (bool, error) {
	voided, err := tx.changed(ctx, `UPDATE matches SET status = CASE status WHEN 'done' THEN 'void' ELSE 'cancelled' END,
		voided_at = CASE status WHEN 'done' THEN clock_timestamp() END WHERE id = $1 AND status NOT IN ('void', 'cancelled')`, id)
	if err != nil || !voided {
		return false, err
	}
	return true, tx.exec(ctx, `UPDATE match_seats SET voided_at = (SELECT voided_at FROM matches WHERE id = $1) WHERE match_id = $1`, id)
}

// CancelMatches calls off those of the matches that have not been played.
func (q Queries) CancelMatches(ctx context.Context, ids []int64) error {
	return q.exec(ctx, `UPDATE matches SET status = 'cancelled' WHERE id = ANY($1) AND status IN `+unplayedStatuses+`
		RETURNING pg_notify($2, $3 || ':' || id)`, ids, channel, topic.Match)
}

// CancelTrial calls off the trial matches that a submission has yet to play.
func (q Queries) CancelTrial(ctx context.Context, submissionID int64) error {
	// A worker that is storing their results has them locked, and waits for the owner's lock.
	return q.exec(ctx, `UPDATE matches SET status = 'cancelled' WHERE id IN (
		SELECT id FROM matches WHERE status IN `+unplayedStatuses+` AND kind = 'trial' AND subject_id = $1 FOR UPDATE SKIP LOCKED)`, submissionID)
}

// CountUnplayedRequests counts the matches of one kind that a user asked for and still awaits.
// The tries of the user's teams count too.
func (q Queries) CountUnplayedRequests(ctx context.Context, userID int64, kind contest.MatchKind) (int, error) {
	return value[int](ctx, q, `SELECT count(*) FROM matches m WHERE kind = $2 AND status = 'pending' AND (requested_by = $1
		OR kind = 'try' AND EXISTS (SELECT FROM participants own JOIN participants mate USING (team_id)
			WHERE own.user_id = $1 AND own.contest_id = m.contest_id AND mate.user_id = m.requested_by))`, userID, kind)
}

// PlannedDeal is the matches of one job that the scheduler has planned, and that are not over.
type PlannedDeal struct {
	JobID     int64
	Kind      contest.MatchKind
	SubjectID int64
	Seats     []int64
	// Millis is how long it is expected to take.
	Millis int
}

// PlannedDeals lists the deals that wait for, or hold, a match slot.
func (q Queries) PlannedDeals(ctx context.Context) ([]PlannedDeal, error) {
	return list[PlannedDeal](ctx, q, `SELECT job_id, min(kind) AS kind, coalesce(min(subject_id), 0) AS subject_id, min(seats) AS seats,
			sum((SELECT sum(match_millis) FROM submissions WHERE id = ANY(seats)))::bigint AS millis
		FROM matches WHERE status = 'pending' AND kind IN ('ladder', 'rerun', 'compare') GROUP BY job_id`)
}
