// Package grades gives organisers what they mark a class by: each participant's result and source, and the hidden
// reference bots that everyone is measured against.
package grades

import (
	"cmp"
	"context"
	"slices"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/entrants"
	"github.com/botarena/botarena/internal/contest/submissions"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/queue"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/internal/store"
)

// Service is safe for concurrent use.
type Service struct {
	db          *store.Store
	submissions *submissions.Service
	jobs        *queue.Queue
}

// New returns the service.
func New(db *store.Store, versions *submissions.Service, jobs *queue.Queue) *Service {
	return &Service{db: db, submissions: versions, jobs: jobs}
}

// entry is an owner in one role.
type entry struct {
	ownerID int64
	role    string
}

// Grades returns every participant's results, from the leaderboards as they are now. For a final, that is its latest revision.
func (s *Service) Grades(ctx context.Context, actor *identity.User, c contest.Contest) (grades contest.Grades, err error) {
	defer problem.Doing(&err, "read the grades of %s", c.Slug)
	references, err := s.References(ctx, actor, c)
	if err != nil {
		return grades, err
	}
	grades.References = slices.DeleteFunc(references, func(r contest.ReferenceBot) bool { return r.Status != contest.ReferenceReady })
	grades.Runs, err = s.gradedRuns(ctx, c)
	if err != nil {
		return grades, err
	}
	results, err := s.leftOut(ctx, c, grades.Runs)
	if err != nil {
		return grades, err
	}
	if err := s.addPlaces(ctx, c, grades.Runs, results); err != nil {
		return grades, err
	}
	grades.GamesLeft, err = s.addScores(ctx, c, grades.Runs, results)
	if err != nil {
		return grades, err
	}
	participants, err := s.db.Participants(ctx, c.ID)
	for _, participant := range participants {
		line := contest.Grade{Participant: participant}
		for _, role := range c.Game.Roles {
			result := cmp.Or(results[entry{participant.OwnerID, role.Name}], &contest.Result{Status: contest.ResultNoSubmission})
			line.Results = append(line.Results, *result)
		}
		grades.Lines = append(grades.Lines, line)
	}
	return grades, err
}

// gradedRuns returns the runs behind the leaderboards. A final for everyone takes the place of the other leagues'
// ladders, and of their earlier finals.
func (s *Service) gradedRuns(ctx context.Context, c contest.Contest) ([]contest.Run, error) {
	stored, err := s.db.RunsOf(ctx, c.ID)
	if err != nil {
		return nil, err
	}
	var runs []contest.Run
	var forEveryone int64
	for _, run := range stored {
		if run.State != contest.RunCurrent || len(c.DivisionsOf(run.League)) == 0 {
			continue
		}
		runs = append(runs, run.Run)
		if !run.Final {
			continue
		}
		rerun, err := s.rerunOf(ctx, run.Run)
		if err != nil {
			return nil, err
		}
		if rerun.Request.Everyone {
			forEveryone = max(forEveryone, run.PublishedID())
		}
	}
	return slices.DeleteFunc(runs, func(run contest.Run) bool {
		return forEveryone != 0 && (!run.Final || run.PublishedID() < forEveryone)
	}), nil
}

func (s *Service) rerunOf(ctx context.Context, final contest.Run) (contest.Rerun, error) {
	published, err := s.db.RunByID(ctx, final.PublishedID())
	if err != nil {
		return contest.Rerun{}, err
	}
	return s.db.RerunByID(ctx, published.RerunID)
}

// leftOut returns, for each owner who has submitted, the result that they have unless they are in a table.
func (s *Service) leftOut(ctx context.Context, c contest.Contest, runs []contest.Run) (map[entry]*contest.Result, error) {
	causes, err := s.causesOfOmission(ctx, c, runs)
	if err != nil {
		return nil, err
	}
	versions, err := s.db.FinalVersions(ctx, c.ID)
	results := map[entry]*contest.Result{}
	for _, version := range versions {
		status := cmp.Or(contest.ResultStatus(causes[version.BotID]), contest.ResultUnranked)
		results[entry{version.OwnerID, version.Role}] = &contest.Result{Status: status, Version: &version.Summary}
	}
	return results, err
}

// causesOfOmission says by bot why it is in no table: as a final recorded it, or else as things stand.
func (s *Service) causesOfOmission(ctx context.Context, c contest.Contest, runs []contest.Run) (map[int64]contest.OmissionCause, error) {
	now, err := s.db.Now(ctx)
	if err != nil {
		return nil, err
	}
	request := contest.RerunRequest{}
	for _, division := range c.Game.Divisions {
		request.Divisions = append(request.Divisions, division.Name)
	}
	field, err := entrants.Find(ctx, s.db.Queries, c, request, now)
	if err != nil {
		return nil, err
	}
	causes := map[int64]contest.OmissionCause{}
	if !slices.ContainsFunc(runs, func(run contest.Run) bool { return !run.Final }) {
		// All leagues are closed, so a bot that could play and is in no final came after them.
		for _, league := range field.Leagues {
			for _, entrant := range league.Entrants {
				causes[entrant.BotID] = contest.OmittedLate
			}
		}
	}
	omissions := field.Omissions
	for _, run := range slices.Backward(runs) {
		if !run.Final {
			continue
		}
		rerun, err := s.rerunOf(ctx, run)
		if err != nil {
			return nil, err
		}
		recorded, err := s.db.Omissions(ctx, rerun.ID)
		if err != nil {
			return nil, err
		}
		omissions = append(omissions, recorded...)
	}
	for _, omission := range omissions {
		if omission.Cause != contest.OmittedOtherLeague {
			causes[omission.BotID] = omission.Cause
		}
	}
	return causes, nil
}

// place is a bot's line in a run.
type place struct {
	store.GradedRow
	run *contest.Run
}

// addPlaces gives each owner the place of their best bot in each role.
func (s *Service) addPlaces(ctx context.Context, c contest.Contest, runs []contest.Run, results map[entry]*contest.Result) error {
	best := map[entry]place{}
	var ids []int64
	for i := range runs {
		rows, err := s.db.GradedRows(ctx, runs[i])
		if err != nil {
			return err
		}
		for _, row := range rows {
			key, found := entry{row.OwnerID, row.Role}, place{row, &runs[i]}
			if other, taken := best[key]; !taken || found.isBetter(c, other) {
				best[key] = found
				ids = append(ids, row.SubmissionID)
			}
		}
	}
	versions, err := s.db.SubmissionsByID(ctx, ids)
	for key, p := range best {
		result := &contest.Result{Status: contest.ResultUnranked, Version: new(versions[p.SubmissionID].Summary), Run: p.run, Division: p.Division}
		if p.Excluded {
			result.Status = contest.ResultStatus(contest.OmittedDisqualified)
		} else if p.Shown {
			result.Status, result.Standing, result.Of = contest.ResultRanked, p.Standing, p.Ranked
		}
		results[key] = result
	}
	return err
}

// isBetter prefers a ranked bot, then one in a final, then the higher league and the higher rank.
func (p place) isBetter(c contest.Contest, other place) bool {
	switch {
	case p.Shown != other.Shown:
		return p.Shown
	case p.run.Final != other.run.Final:
		return p.run.Final
	case p.Division != other.Division:
		return c.Higher(p.Division, other.Division) == p.Division
	}
	return p.Rank < other.Rank
}

// addScores adds the complete series against reference bots, and counts the games that the others lack.
func (s *Service) addScores(ctx context.Context, c contest.Contest, runs []contest.Run, results map[entry]*contest.Result) (gamesLeft int, err error) {
	type key struct{ runID, submissionID int64 }
	byEntry := map[key]*contest.Result{}
	for _, result := range results {
		if result.Run != nil && result.Status != contest.ResultStatus(contest.OmittedDisqualified) {
			result.Scores = map[int64]contest.ReferenceScore{}
			byEntry[key{result.Run.PublishedID(), result.Version.ID}] = result
		}
	}
	var runIDs []int64
	for _, run := range runs {
		runIDs = append(runIDs, run.PublishedID())
	}
	scores, err := s.db.ReferenceScores(ctx, runIDs)
	for _, score := range scores {
		result := byEntry[key{score.RunID, score.SubmissionID}]
		switch {
		case result == nil:
		case score.Complete():
			result.Scores[score.ReferenceID] = score
		default:
			gamesLeft += (score.Seeds - score.SeedsPlayed) * int(c.MatchesPerDeal())
		}
	}
	return gamesLeft, err
}

// Source returns the files behind a result, or nil if there are none, as for a URL that could not be fetched.
func (s *Service) Source(ctx context.Context, actor *identity.User, result contest.Result) (source.Files, error) {
	if result.Version == nil {
		return nil, nil
	}
	files, err := s.submissions.Source(ctx, actor, result.Version.ID)
	if problem.Is(err, problem.NotFound) {
		return nil, nil
	}
	return files, err
}
