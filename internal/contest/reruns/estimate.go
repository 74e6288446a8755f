package reruns

import (
	"context"
	"time"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/slots"
	"github.com/botarena/botarena/internal/store"
)

const (
	// assumedMatchMillis stands in for entrants that have had no match yet.
	assumedMatchMillis = 1000
	// forecastWeight is how many played matches count for as much as the forecast from the entrants' earlier ones.
	forecastWeight = 20
)

// rerunWork is what a rerun has left to play, in milliseconds.
type rerunWork struct{ total, longestMatch float64 }

func (w *rerunWork) add(matches, millisEach float64) {
	w.total, w.longestMatch = w.total+matches*millisEach, max(w.longestMatch, millisEach)
}

// demand is the milliseconds of matches that the workers have before them.
type demand struct {
	// finals are the reruns whose contest's deadline has passed.
	finals, reruns, ladder float64
}

func (d *demand) add(c contest.Contest, millis float64) {
	if c.Closed(time.Now()) {
		d.finals += millis
	} else {
		d.reruns += millis
	}
}

// until is how much is played until the finals, or all reruns, are over. Those of a kind end together, since the
// scheduler serves the one that is least far along.
func (d demand) until(finals bool) float64 {
	if finals {
		return d.finals + min(d.reruns+d.ladder, d.finals*slots.BackgroundShare/(1-slots.BackgroundShare))
	}
	return d.finals + d.reruns + min(d.ladder, d.reruns*(1-contest.RerunShare)/contest.RerunShare)
}

// estimatePlan is how long a rerun would take if it started now.
func (s *Service) estimatePlan(ctx context.Context, c contest.Contest, plan Plan, references []contest.ReferenceBot) (time.Duration, error) {
	var own rerunWork
	for _, league := range plan.Leagues {
		millis, err := s.forecastMatch(ctx, c, league.Entrants)
		if err != nil {
			return 0, err
		}
		own.add(float64(league.Matches+league.ReferenceGames(c, references)), millis)
	}
	return s.estimate(ctx, c, own)
}

// estimateRest is how long a rerun that is playing will still take.
func (s *Service) estimateRest(ctx context.Context, c contest.Contest, rerunID int64) (time.Duration, error) {
	own, err := s.workLeft(ctx, c, rerunID)
	if err != nil {
		return 0, err
	}
	return s.estimate(ctx, c, own)
}

// estimate is how long a contest's rerun takes beside all else. It is 0 without a live worker.
func (s *Service) estimate(ctx context.Context, c contest.Contest, own rerunWork) (_ time.Duration, err error) {
	defer problem.Doing(&err, "estimate a rerun's time")
	workers, err := s.db.LiveWorkers(ctx)
	if err != nil || len(workers) == 0 {
		return 0, err
	}
	all, err := s.demandBeside(identity.WithoutReader(ctx), c.ID)
	if err != nil {
		return 0, err
	}
	all.add(c, own.total)
	seconds := all.until(c.Closed(time.Now())) / 1000 / float64(contest.TotalSlots(workers))
	seconds += own.longestMatch * float64(c.MatchesPerDeal()) / 2 / 1000 // the last deal has one slot only
	const century = 100 * 365 * 24 * 3600                                // a Duration holds under three
	return time.Duration(min(1+seconds, century)) * time.Second, nil
}

// demandBeside leaves out one contest's rerun.
func (s *Service) demandBeside(ctx context.Context, contestID int64) (d demand, err error) {
	d.ladder, err = s.db.LadderMillis(ctx)
	if err != nil {
		return d, err
	}
	others, err := s.db.UnfinishedReruns(ctx)
	if err != nil {
		return d, err
	}
	for _, other := range others {
		if other.ContestID == contestID || other.Status != contest.RerunPlaying {
			continue
		}
		c, err := s.catalog.ContestByID(ctx, other.ContestID)
		if problem.From(err) != nil || c.GameMissing || c.GamePaused {
			continue // it is not being played
		}
		if err != nil {
			return d, err
		}
		left, err := s.workLeft(ctx, c, other.ID)
		if err != nil {
			return d, err
		}
		d.add(c, left.total)
	}
	return d, nil
}

// workLeft goes by a rerun's own matches, the more so the more it has played.
func (s *Service) workLeft(ctx context.Context, c contest.Contest, rerunID int64) (work rerunWork, err error) {
	runs, err := s.db.RunsOfRerun(ctx, rerunID)
	if err != nil {
		return work, err
	}
	referenceSeeds, err := s.db.ReferenceSeedsLeft(ctx, rerunID)
	if err != nil {
		return work, err
	}
	for _, run := range runs {
		entrants, err := s.db.EntrantsOf(ctx, run.ID)
		if err != nil {
			return work, err
		}
		forecast, err := s.forecastMatch(ctx, c, entrants)
		if err != nil {
			return work, err
		}
		played, err := s.db.LatestMillis(ctx, run.ID)
		if err != nil {
			return work, err
		}
		left := float64(matchesOf(c, run)-min(run.Played, matchesOf(c, run))) + float64(referenceSeeds*c.MatchesPerDeal())/float64(len(runs))
		work.add(left, (forecastWeight*forecast+played.Millis)/(forecastWeight+played.Matches))
	}
	return work, nil
}

// forecastMatch is the milliseconds of a match between some entrants, each of which plays as often as another.
// The ladder's mean would be far too low, since it gives slow bots fewer games.
func (s *Service) forecastMatch(ctx context.Context, c contest.Contest, entrants []contest.Entrant) (millis float64, err error) {
	ids := make([]int64, len(entrants))
	for i, entrant := range entrants {
		ids[i] = entrant.SubmissionID
	}
	byRole, err := s.db.MillisByRole(ctx, ids)
	for seat := range c.Seats {
		millis += byRole[c.Game.RoleOf(seat).Name]
	}
	if millis == 0 {
		millis = assumedMatchMillis
	}
	return millis, err
}

// matchesOf is how many matches a rerun's run has in all.
func matchesOf(c contest.Contest, run store.Run) int64 {
	total := run.DealsTotal * c.MatchesPerDeal()
	// Level ties add games to a knockout, and walkovers save some.
	if run.Format == contest.Knockout && (run.Complete || run.Played > total) {
		return run.Played
	}
	return total
}
