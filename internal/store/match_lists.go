package store

import (
	"context"
	"math"
	"strconv"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/identity"
)

type conditions []string

func (c *conditions) add(applies bool, condition string) {
	if applies {
		*c = append(*c, condition)
	}
}

func (c *conditions) String() string { return strings.Join(*c, ` AND `) }

// excludedEntries are the versions whose matches a run's table leaves out.
const excludedEntries = `ARRAY(SELECT submission_id FROM entries WHERE run_id = @run AND excluded)`

// Matches lists played matches, newest first. Run is the one that the filter names, which the reader must be allowed to see.
// Otherwise the matches of reruns that were never published are left out, and so are other people's comparisons.
func (q Queries) Matches(ctx context.Context, reader *identity.User, f contest.MatchFilter, run contest.Run) ([]Match, error) {
	if f.Before == 0 {
		f.Before = math.MaxInt64
	}
	args := pgx.NamedArgs{
		"contest": f.ContestID, "run": run.ID, "base": run.BaseID, "sealed": run.SealedAt, "comparison": f.ComparisonID,
		"user": f.RequestedBy, "kind": contest.Storable(string(f.Kind)), "submission": f.SubmissionID, "outcomes": contest.Outcomes,
		"outcome": f.Outcome, "opponent_bot": f.OpponentBotID, "opponent": f.OpponentSubmissionID,
		"before": f.Before, "limit": f.Limit, "reader": identity.Owners(reader), "organised": []int64{}, "insider": insiderOf(ctx),
	}
	if reader != nil {
		args["organised"] = reader.OrganiserOf
	}
	// A list of a whole contest or run stops at a freeze for everyone, since it may be on an organiser's projector.
	// So does a list of what a table counts, which would otherwise disagree with the table.
	args["involved"] = involved(nil)
	if !f.Counted && (f.SubmissionID != 0 || f.ComparisonID != 0 || f.RequestedBy != 0) {
		args["involved"] = involved(reader)
	}
	where := matchConditions(f, run, identity.IsAdmin(reader))
	where.add(true, unfrozen("m", "@involved"))
	const newest = ` ORDER BY id DESC LIMIT @limit`
	switch {
	case f.SubmissionID != 0:
		where.add(run.ID != 0, `s.run_id + 0 IN (@run, @base)`)
		if f == (contest.MatchFilter{SubmissionID: f.SubmissionID, Before: f.Before, Limit: f.Limit}) {
			q = q.lookups() // any other filter may read far
		}
		// With its limit in the text, even a plan that is made once knows to stop early.
		return list[Match](ctx, q, matchColumns+` FROM match_seats s JOIN matches m ON m.id = s.match_id
			WHERE `+seatConditions(f)+` AND `+where.String()+` ORDER BY s.match_id DESC LIMIT `+strconv.Itoa(f.Limit), args)
	case run.ID != 0:
		// One index scan for each of the two runs stops early, where a scan of both would have to sort them whole.
		in := func(id string) string {
			return `(` + selectMatches + `WHERE m.run_id = ` + id + ` AND m.id < @before AND ` + where.String() + newest + `)`
		}
		return list[Match](ctx, q, in("@run")+` UNION ALL `+in("@base")+newest, args)
	case f.ContestID == 0 && f.ComparisonID == 0 && f.RequestedBy == 0:
		// One index scan for each listed contest, so that a busy private one is never read past.
		return list[Match](ctx, q, selectMatches+`WHERE m.id IN (SELECT latest.id FROM contests c CROSS JOIN LATERAL (
				SELECT m.id FROM matches m WHERE m.contest_id = c.id AND m.id < @before AND `+where.String()+newest+`
			) latest WHERE `+listed("c.id", "@insider")+` ORDER BY latest.id DESC LIMIT @limit)`+newest, args)
	}
	return list[Match](ctx, q, selectMatches+`WHERE m.id < @before AND `+where.String()+newest, args)
}

func matchConditions(f contest.MatchFilter, run contest.Run, admin bool) conditions {
	var where conditions
	where.add(run.SealedAt == nil, `m.status = 'done'`)
	where.add(run.SealedAt != nil, `m.status <> 'cancelled' AND (m.status = 'done' OR m.voided_at > @sealed)`)
	where.add(f.Counted, `NOT m.seats && `+excludedEntries)
	where.add(f.ContestID != 0, `m.contest_id = @contest`)
	where.add(f.ComparisonID != 0, `m.comparison_id = @comparison`)
	where.add(f.RequestedBy != 0, `m.requested_by = @user`)
	where.add(f.Kind != "", `m.kind = @kind`)
	if run.ID != 0 {
		return where
	}
	ladderOnly := f.SubmissionID == 0 && f.ComparisonID == 0 && f.RequestedBy == 0
	where.add(ladderOnly, `m.kind = 'ladder'`)
	where.add(!ladderOnly, readable("m.contest_id", "@insider"))
	where.add(!ladderOnly, `(m.run_id IS NULL OR m.run_id NOT IN (SELECT id FROM runs WHERE state IN ('rerun', 'dropped')))`)
	where.add(!ladderOnly && !admin, `(m.comparison_id IS NULL OR m.contest_id = ANY(@organised)
		OR m.comparison_id IN (SELECT id FROM comparisons WHERE owner_id = ANY(@reader)))`)
	return where
}

func seatConditions(f contest.MatchFilter) string {
	// A version that has several seats of a match is listed once, for the first.
	where := conditions{`s.submission_id = @submission`, `s.rank IS NOT NULL`, `s.match_id < @before`, `s.submission_id <> ALL(s.opponents[:s.seat])`}
	where.add(f.Outcome != "", `(@outcomes::text[])[1 + (SELECT min(earned) FROM unnest(s.half_points) earned)] = @outcome`)
	where.add(f.OpponentBotID != 0, `s.opponents && ARRAY(SELECT id FROM submissions WHERE bot_id = @opponent_bot)`)
	where.add(f.OpponentSubmissionID != 0, `@opponent = ANY(s.opponents)`)
	where.add(f.FaultsOnly, `s.faulted`)
	return where.String()
}

// pairings tallies, by opponent, what the seats of a submission earned in the matches that a run's table counts.
// "+ 0" keeps the planner on the index of seats, so the cost follows this submission's matches alone.
func pairings(submission string) string {
	return `SELECT opponent_id, count(*) FILTER (WHERE earned = 2) AS wins,
		count(*) FILTER (WHERE earned = 1) AS draws, count(*) FILTER (WHERE earned = 0) AS losses
	FROM (
		SELECT unnest(opponents) AS opponent_id, unnest(half_points) AS earned FROM match_seats
		WHERE submission_id = ` + submission + ` AND rank IS NOT NULL AND run_id + 0 IN (@run, @base)
			AND (voided_at IS NULL OR voided_at > @sealed) AND NOT opponents && ` + excludedEntries + `
			AND (@frozen::timestamptz IS NULL OR (SELECT finished_at FROM matches WHERE id = match_id) <= @frozen)
	) seats WHERE opponent_id <> ` + submission + ` GROUP BY 1`
}

func pairingArgs(run contest.Run) pgx.NamedArgs {
	return pgx.NamedArgs{"run": run.ID, "base": run.BaseID, "sealed": run.SealedAt, "frozen": run.FrozenAt}
}

// Pairings tallies a run's matches between some submissions and some opponents. Pairs that never met are left out.
func (q Queries) Pairings(ctx context.Context, run contest.Run, own, opponents []int64) ([]contest.Pairing, error) {
	args := pairingArgs(run)
	args["own"], args["opponents"] = own, opponents
	return list[contest.Pairing](ctx, q, `SELECT own_id, opponent_id, wins, draws, losses
		FROM unnest(@own::bigint[]) own_id, LATERAL (`+pairings("own_id")+`) p WHERE opponent_id = ANY(@opponents)`, args)
}

// Records lists a submission's results in a run by opponent, those it met most often first.
func (q Queries) Records(ctx context.Context, run contest.Run, submissionID int64, limit int) ([]contest.Record, error) {
	args := pairingArgs(run)
	args["own"], args["limit"] = submissionID, limit
	return listPlannedOnce[contest.Record](ctx, q, `WITH records AS (
			SELECT (SELECT bot_id FROM submissions WHERE id = opponent_id) AS bot_id,
				sum(wins::integer) AS wins, sum(draws::integer) AS draws, sum(losses::integer) AS losses
			FROM (`+pairings("@own")+`) p GROUP BY 1 ORDER BY sum((wins + draws + losses)::integer) DESC, 1 LIMIT @limit
		) SELECT r.bot_id, r.wins, r.draws, r.losses, b.name AS bot, u.name AS owner
		FROM records r JOIN bots b ON b.id = r.bot_id JOIN users u ON u.id = b.owner_id
		ORDER BY wins + draws + losses DESC, r.bot_id`, args)
}
