package store

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/locale"
)

var aMatch = locale.New("match", "対戦")

// MatchKind is why a match is played. Only ladder and rerun matches are rated.
type MatchKind string

// The kinds of match.
const (
	LadderMatch  MatchKind = "ladder"
	RerunMatch   MatchKind = "rerun"
	TrialMatch   MatchKind = "trial"
	TryMatch     MatchKind = "try"
	CompareMatch MatchKind = "compare"
	HumanMatch   MatchKind = "human"
)

// MatchStatus is what has become of a match.
type MatchStatus string

// The statuses of a match. A parked one waits for an admin, because its job kept failing.
const (
	MatchPending   MatchStatus = "pending"
	MatchParked    MatchStatus = "parked"
	MatchDone      MatchStatus = "done"
	MatchVoid      MatchStatus = "void"
	MatchCancelled MatchStatus = "cancelled"
)

const unplayedStatuses = `('pending', 'parked')`

// Unplayed reports whether the match is still to be played.
func (s MatchStatus) Unplayed() bool { return s == MatchPending || s == MatchParked }

// Person stands for a person among a match's seats.
const Person int64 = 0

// Match is one game between submissions on one seed. References that do not apply are 0.
type Match struct {
	ID           int64
	ContestID    int64
	Kind         MatchKind
	Status       MatchStatus
	RunID        int64
	ComparisonID int64
	// SubjectID is the submission that is on trial, tried or being placed.
	SubjectID   int64
	RequestedBy int64
	JobID       int64
	League      string
	Seed        int64
	Options     map[string]string
	// Seats holds submission ids.
	Seats []int64
	// Players holds the results by seat, once the match has been played.
	Players    []SeatResult
	Millis     int
	CreatedAt  time.Time
	FinishedAt *time.Time
}

// Setup is what the rules need to deal the match.
func (m Match) Setup() game.Setup {
	return game.Setup{Seed: m.Seed, League: m.League, Seats: len(m.Seats), Options: m.Options}
}

// SeatResult is how one seat did. Times leave out the first answer, which has its own limit.
type SeatResult struct {
	Score     int    `json:"score"`
	Rank      int    `json:"rank"`
	Status    string `json:"status"`
	FaultTurn int    `json:"fault_turn,omitzero"`
	// Fault is the whole verdict, with its turn.
	Fault      locale.Text `json:"fault,omitzero"`
	MeanMicros int64       `json:"mean_us"`
	MaxMicros  int64       `json:"max_us"`
}

// Faulted reports whether the seat crashed, ran out of time or memory, or answered illegally.
func (r SeatResult) Faulted() bool { return r.Status != "ok" }

const selectMatches = `SELECT m.id, m.contest_id, m.kind, m.status, coalesce(m.run_id, 0) AS run_id,
	coalesce(m.comparison_id, 0) AS comparison_id, coalesce(m.subject_id, 0) AS subject_id,
	coalesce(m.requested_by, 0) AS requested_by, m.job_id, m.league, m.seed, m.options,
	ARRAY[m.first_id, m.second_id] || m.more_ids AS seats, m.players, m.millis, m.created_at, m.finished_at FROM matches m `

// MatchByID finds a match.
func (q Queries) MatchByID(ctx context.Context, id int64) (Match, error) {
	return one[Match](ctx, q, aMatch, selectMatches+`WHERE m.id = $1`, id)
}

// MatchesByID returns matches in the order of their ids.
func (q Queries) MatchesByID(ctx context.Context, ids []int64) ([]Match, error) {
	return list[Match](ctx, q, selectMatches+`WHERE m.id = ANY($1) ORDER BY m.id`, ids)
}

// UnplayedMatches lists the pending and parked matches, oldest first. The scheduler keeps them few.
func (q Queries) UnplayedMatches(ctx context.Context) ([]Match, error) {
	return list[Match](ctx, q, selectMatches+`WHERE m.status IN `+unplayedStatuses+` ORDER BY m.id`)
}

// NextMatchIDs reserves ids in ascending order, so that a job can name its matches before they exist.
func (q Queries) NextMatchIDs(ctx context.Context, count int) ([]int64, error) {
	return column[int64](ctx, q, `SELECT nextval('matches_id_seq') FROM generate_series(1, $1) ORDER BY 1`, count)
}

// CreateMatches adds pending matches under reserved ids.
func (tx *Tx) CreateMatches(ctx context.Context, matches []Match) error {
	var batch pgx.Batch
	for _, m := range matches {
		batch.Queue(`INSERT INTO matches (id, contest_id, kind, run_id, comparison_id, subject_id, requested_by, job_id,
			league, seed, first_id, second_id, more_ids, options) VALUES ($1, $2, $3, nullif($4::bigint, 0), nullif($5::bigint, 0),
			nullif($6::bigint, 0), nullif($7::bigint, 0), $8, $9, $10, $11, $12, nullif($13::bigint[], '{}'), $14)`,
			m.ID, m.ContestID, m.Kind, m.RunID, m.ComparisonID, m.SubjectID, m.RequestedBy, m.JobID,
			m.League, m.Seed, m.Seats[0], m.Seats[1], m.Seats[2:], m.Options)
	}
	return tx.db.SendBatch(ctx, &batch).Close()
}

// Result is all that a played match leaves behind.
type Result struct {
	MatchID int64
	Players []SeatResult
	Millis  int
	Replay  []byte
	Logs    []SeatLog
}

// HalfPoints is what the first seat earned against the second: 2 for a win, 1 for a draw, 0 for a loss.
func HalfPoints(players []SeatResult) int {
	return 1 + max(-1, min(1, players[1].Rank-players[0].Rank))
}

// FinishMatch stores a result, and reports false if the match was already finished or called off.
func (tx *Tx) FinishMatch(ctx context.Context, result Result) (bool, error) {
	faultMask := 0
	for seat := range result.Players {
		player := &result.Players[seat]
		player.Fault = storable(player.Fault)
		if player.Faulted() {
			faultMask |= 1 << seat
		}
	}
	seats, logs := make([]int, len(result.Logs)), make([][]byte, len(result.Logs))
	for i, log := range result.Logs {
		seats[i], logs[i] = log.Seat, log.Data
	}
	return tx.changed(ctx, `WITH finished AS (
			UPDATE matches SET status = 'done', half_points = $2, fault_mask = $3, players = $4, millis = $5, finished_at = now()
			WHERE id = $1 AND status IN `+unplayedStatuses+` RETURNING id
		), logs AS (
			INSERT INTO match_logs SELECT id, seat, data FROM finished, unnest($7::smallint[], $8::bytea[]) AS log (seat, data)
		) INSERT INTO replays SELECT id, $6 FROM finished`,
		result.MatchID, HalfPoints(result.Players), faultMask, result.Players, result.Millis, result.Replay, seats, logs)
}

// CommitWithoutWaiting lets the transaction return before it is on disk. It suits work that a job would
// do again: a crash that loses the commit also loses the job's completion, which comes later in the log.
func (tx *Tx) CommitWithoutWaiting(ctx context.Context) error {
	return tx.exec(ctx, `SET LOCAL synchronous_commit = off`)
}

// VoidMatch stops a match from counting, and reports false if it already did not.
func (q Queries) VoidMatch(ctx context.Context, id int64) (bool, error) {
	return q.changed(ctx, `UPDATE matches SET status = CASE status WHEN 'done' THEN 'void' ELSE 'cancelled' END
		WHERE id = $1 AND status NOT IN ('void', 'cancelled')`, id)
}

// CancelMatches calls off those of the matches that have not been played.
func (q Queries) CancelMatches(ctx context.Context, ids []int64) error {
	return q.exec(ctx, `UPDATE matches SET status = 'cancelled' WHERE id = ANY($1) AND status IN `+unplayedStatuses+`
		RETURNING pg_notify($2, $3 || ':' || id)`, ids, channel, MatchChanged)
}

// CountUnplayedRequests counts the matches of one kind that a user asked for and still awaits.
func (q Queries) CountUnplayedRequests(ctx context.Context, userID int64, kind MatchKind) (int, error) {
	return value[int](ctx, q, `SELECT count(*) FROM matches WHERE requested_by = $1 AND kind = $2 AND status = 'pending'`, userID, kind)
}

// MeanMatchMillis is how long a run's latest matches took, or 0 without any.
func (q Queries) MeanMatchMillis(ctx context.Context, runID int64) (float64, error) {
	return value[float64](ctx, q, `SELECT coalesce(avg(millis), 0)::float8 FROM (
		SELECT millis FROM matches WHERE run_id = $1 AND status = 'done' ORDER BY id DESC LIMIT 500) latest`, runID)
}
