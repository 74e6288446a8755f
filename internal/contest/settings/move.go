package settings

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/lifecycle"
	"github.com/botarena/botarena/internal/contest/ranking"
	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/gamefolder"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/store"
)

// PlanMove says what would change if a contest moved to another version of its game.
func (s *Service) PlanMove(ctx context.Context, actor *identity.User, c contest.Contest, versionID int64) (_ contest.GameMove, err error) {
	defer problem.Doing(&err, "plan to move %s to game version %d", c.Slug, versionID)
	if err := identity.RequireOrganiser(actor, c.ID); err != nil {
		return contest.GameMove{}, err
	}
	next, err := s.otherVersion(ctx, s.db.Queries, c, versionID)
	if err != nil {
		return contest.GameMove{}, err
	}
	obstacle, err := obstacleToMove(ctx, s.db.Queries, c, next)
	return contest.GameMove{Changes: gamefolder.Changes(c.WholeGame, next), Obstacle: obstacle}, err
}

func (s *Service) otherVersion(ctx context.Context, q store.Queries, c contest.Contest, versionID int64) (*game.Game, error) {
	next, err := s.catalog.Version(ctx, q, versionID)
	if err == nil && (next.Name != c.Game.Name || next.BuiltIn() || c.Game.BuiltIn()) {
		err = problem.New(problem.Invalid, "a contest can only move between installed versions of its own game, %s", c.Game.Name)
	}
	return next, err
}

// Move puts a contest on another version of its game. Ratings under different rules cannot be mixed, so each league's
// leaderboard is sealed and a new run begins, with the same bots. Matches that were played keep their version.
func (s *Service) Move(ctx context.Context, actor *identity.User, c contest.Contest, versionID int64) error {
	return s.Change(ctx, actor, c, "contest.move", func(tx *store.Tx) (string, error) {
		detail := fmt.Sprint("to game version ", versionID)
		if err := tx.LockContest(ctx, c.ID); err != nil {
			return "", err
		}
		before, err := s.catalog.ContestIn(ctx, tx.Queries, c.ID)
		if err != nil || before.GameVersionID == versionID {
			return detail, err
		}
		if err := before.CheckNotArchived(); err != nil {
			return "", err
		}
		next, err := s.otherVersion(ctx, tx.Queries, before, versionID)
		if err != nil {
			return "", err
		}
		obstacle, err := obstacleToMove(ctx, tx.Queries, before, next)
		if err != nil {
			return "", err
		}
		if !obstacle.IsZero() {
			return "", &problem.Problem{Kind: problem.Conflict, Message: obstacle}
		}
		if err := leaveVersion(ctx, tx, before, next); err != nil {
			return "", err
		}
		return detail, s.enterVersion(ctx, tx, c.ID, next, versionID)
	})
}

func obstacleToMove(ctx context.Context, q store.Queries, c contest.Contest, next *game.Game) (locale.Text, error) {
	if !slices.Contains(next.SeatCounts, c.Seats) {
		return locale.Sprintf("the contest's matches have %d seats, which that version does not allow", c.Seats), nil
	}
	inUse, err := q.DivisionsInUse(ctx, c.ID, identity.HouseID)
	if err != nil {
		return locale.Text{}, err
	}
	for _, division := range c.Game.Divisions {
		if slices.Contains(inUse, division.Name) && !keeps(next, division) {
			return locale.Sprintf("contestants have bots in the division %s, which that version lacks", division.Name), nil
		}
	}
	runs, err := q.RunsOf(ctx, c.ID)
	for _, run := range runs {
		if run.State == contest.RunUnpublished {
			return locale.New("a rerun is open: publish or discard it first"), nil
		}
		if run.FrozenAt != nil {
			return locale.New("the leaderboard is frozen: unfreeze it first"), nil
		}
		if run.State == contest.RunCurrent && run.Final {
			return locale.New("the contest's final has been published: roll it back first, or open a new contest"), nil
		}
	}
	return locale.Text{}, err
}

// keeps reports whether a version has a division as it was, so that its bots can stay in it.
func keeps(next *game.Game, old game.Division) bool {
	return slices.ContainsFunc(next.Divisions, func(d game.Division) bool { return d.Name == old.Name && d.Role == old.Role && d.League == old.League })
}

// leaveVersion withdraws the house bots that the next version lacks, and seals the leaderboards.
func leaveVersion(ctx context.Context, tx *store.Tx, c contest.Contest, next *game.Game) error {
	// Owners are locked before runs.
	if err := tx.LockOwner(ctx, identity.HouseID); err != nil {
		return err
	}
	for _, league := range c.Game.Leagues() {
		run, err := tx.CurrentRun(ctx, c.ID, league)
		if err != nil {
			return err
		}
		if err := ranking.Retire(ctx, tx, c, run.ID); err != nil {
			return err
		}
	}
	now, err := tx.Now(ctx)
	if err != nil {
		return err
	}
	for _, division := range c.Game.Divisions {
		kept, _ := next.Division(division.Name) // one that is gone keeps no bot
		for _, name := range division.HouseBots {
			if keeps(next, division) && slices.Contains(kept.HouseBots, name) {
				continue
			}
			if err := withdrawHouseBot(ctx, tx, c, division, name, now); err != nil {
				return fmt.Errorf("withdraw house bot %s: %w", name, err)
			}
		}
	}
	return nil
}

func withdrawHouseBot(ctx context.Context, tx *store.Tx, c contest.Contest, division game.Division, name string, now time.Time) error {
	bot, err := tx.BotByName(ctx, c.ID, identity.HouseID, division.Role, lifecycle.HouseKey(division.Name, name))
	if err != nil {
		return err
	}
	return lifecycle.Activate(ctx, tx, c, bot, 0, now)
}

func (s *Service) enterVersion(ctx context.Context, tx *store.Tx, contestID int64, next *game.Game, versionID int64) error {
	settings, err := tx.AllSettings(ctx, contestID)
	if err != nil {
		return err
	}
	// An option keeps its value if the new version has it, and otherwise takes the default.
	maps.DeleteFunc(settings.Options, func(name, value string) bool {
		return !slices.ContainsFunc(next.Options, func(o game.Option) bool { return o.Name == name && slices.Contains(o.Values, value) })
	})
	settings, err = s.check(next, settings)
	if err != nil {
		return err
	}
	if err := tx.UpdateContest(ctx, contestID, settings); err != nil {
		return err
	}
	if err := tx.SetGameVersion(ctx, contestID, versionID); err != nil {
		return err
	}
	if err := tx.CancelOutdatedTrials(ctx, contestID, versionID); err != nil {
		return err
	}
	if err := s.jobs.ForgetCancelledDeals(ctx, tx, contestID); err != nil {
		return err
	}
	c, err := s.catalog.ContestIn(ctx, tx.Queries, contestID)
	if err != nil {
		return err
	}
	if err := s.addRunsAndHouseBots(ctx, tx, c); err != nil {
		return err
	}
	for _, league := range next.Leagues() {
		if err := tx.StaleRuns(ctx, contestID, league, 0); err != nil {
			return err
		}
	}
	return nil
}
