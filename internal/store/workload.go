package store

import (
	"context"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/identity"
)

// The queries here feed estimates of time. They span all contests, which share the workers, so only sums of what
// they return may be shown.

// withRecent names the latest submissions, from which the times of the next ones are guessed.
const withRecent = `WITH recent AS (SELECT b.contest_id, s.language, s.build_millis, s.match_millis
	FROM submissions s JOIN bots b ON b.id = s.bot_id ORDER BY s.id DESC LIMIT 500) `

// ExpectedSubmission is one that has yet to pass or fail. A time is 0 where there is nothing to go by.
type ExpectedSubmission struct {
	ID, OwnerID int64
	Status      contest.SubmissionStatus
	Draft       bool
	Language    string
	// BuildMillis is that of its bot's last build, or else the usual one of its language.
	BuildMillis int
	// MatchMillis is that of its bot's last version.
	MatchMillis int
}

// ExpectedSubmissions lists the contestants' pending submissions, oldest first, but for those whose trial waits for an organiser.
func (q Queries) ExpectedSubmissions(ctx context.Context) ([]ExpectedSubmission, error) {
	return list[ExpectedSubmission](ctx, q, withRecent+`SELECT s.id, b.owner_id, s.status, s.version = 0 AS draft, s.language,
		coalesce((SELECT build_millis FROM submissions WHERE bot_id = b.id AND build_millis > 0 ORDER BY id DESC LIMIT 1),
			(SELECT percentile_disc(0.5) WITHIN GROUP (ORDER BY build_millis) FROM recent WHERE language = s.language AND build_millis > 0),
			0) AS build_millis,
		coalesce((SELECT match_millis FROM submissions WHERE bot_id = b.id AND match_millis > 0 ORDER BY id DESC LIMIT 1), 0) AS match_millis
		FROM submissions s JOIN bots b ON b.id = s.bot_id JOIN contests c ON c.id = b.contest_id JOIN game_versions v ON v.id = c.game_version_id
		WHERE s.status IN `+pendingStatuses+` AND b.owner_id <> $1 AND (v.paused_at IS NULL OR s.version = 0)
			AND NOT EXISTS (SELECT FROM matches WHERE subject_id = s.id AND status = 'parked')
		ORDER BY s.id`, identity.HouseID)
}

// ExpectedDeal is the pending matches of one job.
type ExpectedDeal struct {
	JobID, FirstMatchID, SubjectID int64
	Kind                           contest.MatchKind
	Matches                        int
	// Millis is how long one of its matches is expected to take, going by its bots' earlier matches or versions.
	Millis int
	// SlowMillis is the mean MatchMillis of the contest's recent slow bots, or 0.
	SlowMillis int
}

// ExpectedDeals lists the deals that wait for, or hold, a match slot. A bot counts as slow from some MatchMillis on.
func (q Queries) ExpectedDeals(ctx context.Context, slowMillis int64) ([]ExpectedDeal, error) {
	return list[ExpectedDeal](ctx, q, withRecent+`SELECT job_id, first_match_id, subject_id, kind, matches,
		(SELECT coalesce(sum((SELECT match_millis FROM submissions earlier WHERE earlier.bot_id = s.bot_id AND earlier.id <= s.id
				AND match_millis > 0 ORDER BY id DESC LIMIT 1)), 0)
			FROM unnest(seats) seat JOIN submissions s ON s.id = seat) AS millis,
		(SELECT coalesce(avg(match_millis), 0)::integer FROM recent WHERE contest_id = deals.contest_id AND match_millis >= $1) AS slow_millis
		FROM (SELECT job_id, min(id) AS first_match_id, coalesce(min(subject_id), 0) AS subject_id, min(kind) AS kind, count(*) AS matches,
				min(seats) AS seats, min(contest_id) AS contest_id
			FROM matches WHERE status = 'pending' AND kind <> 'human' GROUP BY job_id) deals`, slowMillis)
}

// MillisByRole is the mean MatchMillis of some submissions in each of their roles.
func (q Queries) MillisByRole(ctx context.Context, ids []int64) (map[string]float64, error) {
	return value[map[string]float64](ctx, q, `SELECT coalesce(json_object_agg(role, millis), '{}') FROM (
		SELECT b.role, avg(s.match_millis) AS millis FROM submissions s JOIN bots b ON b.id = s.bot_id WHERE s.id = ANY($1) GROUP BY b.role) roles`, ids)
}

// PlayedMillis sums up some played matches.
type PlayedMillis struct{ Matches, Millis float64 }

// LatestMillis sums up the latest matches of a run.
func (q Queries) LatestMillis(ctx context.Context, runID int64) (PlayedMillis, error) {
	return one[PlayedMillis](ctx, q, aRun, `SELECT count(*)::float8 AS matches, coalesce(sum(millis), 0)::float8 AS millis FROM (
		SELECT millis FROM matches WHERE run_id = $1 AND status = 'done' ORDER BY id DESC LIMIT 500) latest`, runID)
}

// LadderMillis is about how long all ladders' games that are still owed will take together. An opponent's time is
// counted only if it is not itself owed games.
func (q Queries) LadderMillis(ctx context.Context) (float64, error) {
	return value[float64](ctx, q, `WITH players AS (
			SELECT r.id AS run_id, c.seats, s.match_millis AS millis,
				CASE WHEN e.entrant OR b.owner_id = $1 THEN 0 ELSE greatest(0, c.ladder_games - e.games) END AS owed
			FROM runs r JOIN contests c ON c.id = r.contest_id JOIN entries e ON e.run_id = r.id JOIN submissions s ON s.id = e.submission_id
				JOIN bots b ON b.id = s.bot_id AND b.active_id = s.id AND b.division = e.division
			WHERE r.state = 'current' AND r.sealed_at IS NULL AND b.disqualification = ''
		) SELECT coalesce(sum(millis), 0)::float8 FROM (
			SELECT sum(owed::bigint * millis) + sum(owed) * (min(seats) - 1) * avg(CASE owed WHEN 0 THEN millis ELSE 0 END) AS millis
			FROM players GROUP BY run_id) runs`, identity.HouseID)
}
