package store

import (
	"context"
	"time"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/identity"
)

// Candidate is a bot as it stood at a rerun's cut-off, with what decides whether it takes part.
type Candidate struct {
	// Entrant has no SubmissionID if no version played then.
	contest.Entrant
	Disqualified, Suspended, Deleted bool
	// JoinedTeam and EmptyTeam mean that its owner is now nobody's entry: a person in a team, or a team of nobody.
	JoinedTeam, EmptyTeam bool
	// Withdrawn, Pending and Submitted are as of the cut-off; EverSubmitted is as of now.
	Withdrawn, Pending, Submitted, EverSubmitted bool
}

// Candidates lists a contest's bots as they stood at a time. Divisions are all of the game's, lowest first.
// The house's bots are taken as they stand now.
func (q Queries) Candidates(ctx context.Context, contestID int64, divisions []string, asOf time.Time) ([]Candidate, error) {
	return list[Candidate](ctx, q, `SELECT coalesce(s.id, 0) AS submission_id, coalesce(move.division, b.division) AS division,
			b.id AS bot_id, b.name AS bot, u.name AS owner, coalesce(s.language, '') AS language, b.owner_id = $4 AS house,
			EXISTS (SELECT FROM submissions sent WHERE sent.bot_id = b.id AND s.id IN (sent.id, sent.same_as)
				AND sent.accepted_at = activation.effective_at AND sent.pinned_at > cut.at) AS pinned_late,
			b.disqualification <> '' AS disqualified, u.suspended, u.deleted, activation.effective_at IS NOT NULL AND s.id IS NULL AS withdrawn,
			EXISTS (SELECT FROM participants WHERE contest_id = $1 AND user_id = u.id AND team_id IS NOT NULL) AS joined_team,
			u.team_of IS NOT NULL AND NOT EXISTS (SELECT FROM participants WHERE team_id = u.id) AS empty_team,
			sent.pending, sent.submitted, sent.ever_submitted
		FROM bots b JOIN users u ON u.id = b.owner_id CROSS JOIN LATERAL (SELECT `+cutOff("$3")+` AS at) cut
		LEFT JOIN LATERAL (SELECT a.submission_id, a.effective_at`+effectiveActivations+`
			AND (a.effective_at <= cut.at OR b.owner_id = $4)`+latestActivation+`) activation ON true
		LEFT JOIN submissions s ON s.id = activation.submission_id
		LEFT JOIN LATERAL (SELECT division FROM division_moves WHERE bot_id = b.id AND (effective_at <= cut.at OR b.owner_id = $4)
			ORDER BY array_position($2, division) DESC NULLS LAST LIMIT 1) move ON true,
		LATERAL (SELECT count(*) FILTER (WHERE accepted_at <= cut.at AND status IN `+pendingStatuses+`) > 0 AS pending,
			count(*) FILTER (WHERE accepted_at <= cut.at) > 0 AS submitted, count(*) > 0 AS ever_submitted
			FROM submissions WHERE bot_id = b.id AND version > 0) sent
		WHERE b.contest_id = $1 ORDER BY s.id, b.id`, contestID, divisions, asOf, identity.HouseID)
}

// AddEntrants enters a rerun's entrants into its run.
func (q Queries) AddEntrants(ctx context.Context, runID int64, entrants []contest.Entrant, rebuild bool) error {
	ids, divisions := make([]int64, len(entrants)), make([]string, len(entrants))
	for i, entrant := range entrants {
		ids[i], divisions[i] = entrant.SubmissionID, entrant.Division
	}
	return q.exec(ctx, `INSERT INTO entries (run_id, submission_id, division, entrant, rebuild_due)
		SELECT $1, id, division, true, $4 FROM unnest($2::bigint[], $3::text[]) AS entrant (id, division)`, runID, ids, divisions, rebuild)
}

// EntrantsOf lists the entrants of a rerun's run, in the order of their submissions.
func (q Queries) EntrantsOf(ctx context.Context, runID int64) ([]contest.Entrant, error) {
	return list[contest.Entrant](ctx, q, `SELECT e.submission_id, e.division, s.bot_id, b.name AS bot, u.name AS owner, s.language,
			coalesce(s.pinned_at > `+cutOff("reruns.entrants_as_of")+`, false) AS pinned_late, b.owner_id = $2 AS house
		FROM entries e`+rowJoins+`JOIN runs r ON r.id = e.run_id JOIN reruns ON reruns.id = r.rerun_id
		WHERE e.run_id = $1 AND e.entrant ORDER BY e.submission_id`, runID, identity.HouseID)
}

// AddOmissions records the bots that a rerun leaves out.
func (q Queries) AddOmissions(ctx context.Context, rerunID int64, omissions []contest.Omission) error {
	var ids []int64
	var divisions, causes []string
	for _, omission := range omissions {
		ids, divisions, causes = append(ids, omission.BotID), append(divisions, omission.Division), append(causes, string(omission.Cause))
	}
	return q.exec(ctx, `INSERT INTO rerun_omissions (rerun_id, bot_id, division, cause)
		SELECT $1, unnest($2::bigint[]), unnest($3::text[]), unnest($4::text[])`, rerunID, ids, divisions, causes)
}

// Omissions lists the bots that a rerun left out.
func (q Queries) Omissions(ctx context.Context, rerunID int64) ([]contest.Omission, error) {
	return list[contest.Omission](ctx, q, `SELECT o.bot_id, b.name AS bot, u.name AS owner, o.division, o.cause
		FROM rerun_omissions o JOIN bots b ON b.id = o.bot_id JOIN users u ON u.id = b.owner_id WHERE rerun_id = $1 ORDER BY o.bot_id`, rerunID)
}
