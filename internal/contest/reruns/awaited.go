package reruns

import (
	"context"
	"slices"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/entrants"
	"github.com/botarena/botarena/internal/contest/lifecycle"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/store"
)

// obstacles is what can hold work up at this moment.
type obstacles struct {
	workers []contest.Worker
	// parked lists the submissions whose fetch, build or trial waits for an admin.
	parked   []int64
	unplayed []store.Match
}

func (s *Service) findObstacles(ctx context.Context) (found obstacles, err error) {
	found.workers, err = s.db.LiveWorkers(ctx)
	if err != nil {
		return found, err
	}
	found.parked, err = s.jobs.ParkedSubmissions(ctx)
	if err != nil {
		return found, err
	}
	found.unplayed, err = s.db.UnplayedMatches(ctx)
	for _, m := range found.unplayed {
		if m.Kind == contest.TrialMatch && m.Status == contest.MatchParked {
			found.parked = append(found.parked, m.SubjectID)
		}
	}
	return found, err
}

func (s *Service) findAwaited(ctx context.Context, progress *Progress) error {
	if progress.ClosedAt != nil || progress.Status == contest.RerunFinished {
		return nil
	}
	if refusal := problem.From(progress.Contest.CheckGamePresent()); refusal != nil {
		progress.Awaited = []contest.Awaited{{Why: refusal.Message}}
		return nil //nolint:nilerr // the missing game is the answer
	}
	var err error
	switch progress.Status {
	case contest.RerunWaiting:
		var inFlight entrants.InFlight
		inFlight, err = entrants.InFlightBy(ctx, s.db.Queries, progress.Contest, progress.Request, progress.EntrantsAsOf)
		if err != nil {
			return err
		}
		progress.Waiting = inFlight.Count()
		progress.Awaited, err = s.explainInFlight(ctx, progress.Contest, inFlight)
	case contest.RerunBuilding:
		progress.Awaited, err = s.explainRebuilds(ctx, progress.ID)
		progress.Waiting = len(progress.Awaited)
	default:
		progress.Awaited, err = s.explainMatches(ctx, progress.Runs)
		if err == nil {
			err = s.findReferenceGames(ctx, progress)
		}
	}
	return err
}

// findReferenceGames names them among the awaited once nothing else is left, as they are played last.
func (s *Service) findReferenceGames(ctx context.Context, progress *Progress) error {
	seeds, err := s.db.ReferenceSeedsLeft(ctx, progress.ID)
	progress.ReferenceGamesLeft = seeds * progress.Contest.MatchesPerDeal()
	if seeds > 0 && progress.Played == progress.Total {
		progress.Awaited = append(progress.Awaited, contest.Awaited{Why: locale.Sprintf(
			"Games against reference bots that are left: %d. If this does not go down, retry the failed jobs or remove the reference bot",
			progress.ReferenceGamesLeft)})
	}
	return err
}

func (s *Service) explainInFlight(ctx context.Context, c contest.Contest, inFlight entrants.InFlight) ([]contest.Awaited, error) {
	var awaited []contest.Awaited
	for _, extension := range inFlight.Extensions {
		awaited = append(awaited, contest.Awaited{Why: locale.Sprintf("The extension of %s lasts until %s. Wait, or end it on the participants page",
			extension.Owner, extension.Until.UTC().Format(contest.TimeLayout))})
	}
	if inFlight.Arrivals > 0 {
		awaited = append(awaited, contest.Awaited{Why: locale.Sprintf("Requests that arrived in time and are still being read: %d",
			inFlight.Arrivals)})
	}
	found, err := s.findObstacles(ctx)
	if err != nil {
		return nil, err
	}
	for _, submission := range inFlight.Pending {
		why, err := s.explainPending(ctx, c, submission, found)
		if err != nil {
			return nil, err
		}
		awaited = append(awaited, contest.Awaited{Submission: &submission.Summary, Why: why})
	}
	return awaited, nil
}

func (s *Service) explainPending(ctx context.Context, c contest.Contest, submission store.Submission, found obstacles) (locale.Text, error) {
	fetching := submission.URL != "" && submission.SourceHash == ""
	switch {
	case len(found.workers) == 0:
		return locale.New("No worker is running. Start one"), nil
	case slices.Contains(found.parked, submission.ID):
		return locale.New("Its job kept failing. Retry the job, or reject the submission"), nil
	case fetching:
		return locale.Sprintf("%s has not been downloaded yet. Wait, or reject the submission", submission.URL), nil
	case !contest.AnyCanRun(found.workers, submission.Language):
		return locale.Sprintf("No worker has %s. Start one that has, or reject the submission", submission.Language), nil
	case submission.Status != contest.OnTrial:
		return locale.New("It is being built"), nil
	}
	division, _ := c.Game.Division(submission.Division) // the scheduler fails one whose division is gone
	house, err := lifecycle.HouseOpponents(ctx, s.db.Queries, c, division)
	if len(house) > 0 && house[0] == 0 {
		return locale.New("Its trial waits for a house bot to be built"), err
	}
	return locale.New("It is playing its trial"), err
}

func (s *Service) explainRebuilds(ctx context.Context, rerunID int64) ([]contest.Awaited, error) {
	found, err := s.findObstacles(ctx)
	if err != nil {
		return nil, err
	}
	due, err := s.db.RebuildsDue(ctx, rerunID)
	var awaited []contest.Awaited
	for _, submission := range due {
		why := locale.New("It is being built again")
		if !contest.AnyCanRun(found.workers, submission.Language) {
			why = noWorkerForEntrant(submission.Language)
		} else if slices.Contains(found.parked, submission.ID) {
			why = locale.New("Its job kept failing. Retry the job, or disqualify the bot")
		}
		awaited = append(awaited, contest.Awaited{Submission: &submission.Summary, Why: why})
	}
	return awaited, err
}

func noWorkerForEntrant(language string) locale.Text {
	return locale.Sprintf("No worker has %s. Start one that has, or disqualify the bot", language)
}

func (s *Service) explainMatches(ctx context.Context, runs []contest.Run) ([]contest.Awaited, error) {
	found, err := s.findObstacles(ctx)
	if err != nil {
		return nil, err
	}
	if len(found.workers) == 0 {
		return []contest.Awaited{{Why: locale.New("No worker is running. Start one")}}, nil
	}
	var awaited []contest.Awaited
	var unrunnable []int64
	for _, run := range runs {
		entries, err := s.db.Entries(ctx, run.ID)
		if err != nil {
			return nil, err
		}
		var languages []string
		for _, entry := range entries {
			switch {
			case entry.Disqualified || slices.Contains(languages, entry.Language):
			case contest.AnyCanRun(found.workers, entry.Language):
				languages = append(languages, entry.Language)
			default:
				unrunnable = append(unrunnable, entry.SubmissionID)
			}
		}
		awaited = slices.Concat(awaited, found.unpairable(languages), found.parkedIn(run))
	}
	stuck, err := s.db.SubmissionsByID(ctx, unrunnable)
	for _, id := range unrunnable {
		awaited = append(awaited, contest.Awaited{Submission: new(stuck[id].Summary), Why: noWorkerForEntrant(stuck[id].Language)})
	}
	return awaited, err
}

// unpairable names the languages that some worker has each of, and none has both of.
func (o obstacles) unpairable(languages []string) (awaited []contest.Awaited) {
	for i, one := range languages {
		for _, other := range languages[i+1:] {
			if !contest.AnyCanRun(o.workers, one, other) {
				awaited = append(awaited, contest.Awaited{Why: locale.Sprintf("No worker has both %s and %s. Start one that has", one, other)})
			}
		}
	}
	return awaited
}

func (o obstacles) parkedIn(run contest.Run) (awaited []contest.Awaited) {
	for _, m := range o.unplayed {
		if m.RunID == run.ID && m.Status == contest.MatchParked {
			awaited = append(awaited, contest.Awaited{Why: locale.Sprintf("Match %d kept failing. Retry its job, or void the match", m.ID)})
		}
	}
	return awaited
}
