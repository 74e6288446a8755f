package settings

import (
	"context"
	"fmt"
	"log/slog"
	"slices"
	"time"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/lifecycle"
	"github.com/botarena/botarena/internal/detect"
	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/queue"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/internal/store"
	"github.com/botarena/botarena/internal/topic"
)

// Prepare runs at every start. The first time, it creates a contest for each of the named games.
// It then gives all contests the leagues and house bots that this release of their game has.
// A contest whose game is missing or faulty is reported in the log, and does not stop the others.
func (s *Service) Prepare(ctx context.Context, firstGames ...string) (err error) {
	defer problem.Doing(&err, "prepare the contests")
	if err := s.db.InTx(ctx, func(tx *store.Tx) error { return s.recordGames(ctx, tx, firstGames) }); err != nil {
		return err
	}
	stored, err := s.db.Contests(ctx)
	if err != nil {
		return err
	}
	for _, c := range stored {
		err := s.db.InTx(ctx, func(tx *store.Tx) error { return s.prepare(ctx, tx, c.ID) })
		if problem.From(err) != nil {
			slog.Error("a contest cannot be played", "contest", c.Slug, "cause", err)
		} else if err != nil {
			return fmt.Errorf("contest %s: %w", c.Slug, err)
		}
	}
	return nil
}

func (s *Service) recordGames(ctx context.Context, tx *store.Tx, firstGames []string) error {
	if err := tx.LockOwner(ctx, identity.HouseID); err != nil {
		return err
	}
	for _, g := range s.catalog.BuiltIn() {
		if _, err := tx.PutGameVersion(ctx, g.Description); err != nil {
			return err
		}
	}
	if len(firstGames) == 0 {
		return nil
	}
	first, err := tx.ClaimFirstStart(ctx)
	if err != nil || !first {
		return err
	}
	for _, name := range firstGames {
		g, err := s.catalog.BuiltIn().Find(name)
		if err != nil {
			return err
		}
		if _, err := s.create(ctx, tx, name, g, 0, contest.DefaultSettings(g)); err != nil {
			return err
		}
	}
	return nil
}

func (s *Service) prepare(ctx context.Context, tx *store.Tx, id int64) error {
	if err := tx.LockContest(ctx, id); err != nil {
		return err
	}
	c, err := s.catalog.ContestIn(ctx, tx.Queries, id)
	if err != nil || c.ArchivedAt != nil {
		return err
	}
	if err := c.CheckGamePresent(); err != nil {
		return err
	}
	if err := s.renameLanguages(ctx, tx, c); err != nil {
		return err
	}
	return s.addRunsAndHouseBots(ctx, tx, c)
}

// renameLanguages mends a list that the first release stored as it was written, which barred C++ by naming it so.
func (s *Service) renameLanguages(ctx context.Context, tx *store.Tx, c contest.Contest) error {
	names := slices.Clone(c.Languages)
	for i, name := range names {
		if language, err := s.languages.Find(name); err == nil {
			names[i] = language.Name
		}
	}
	if slices.Equal(names, c.Languages) {
		return nil
	}
	settings, err := tx.AllSettings(ctx, c.ID)
	if err != nil {
		return err
	}
	settings.Languages = names
	return tx.UpdateContest(ctx, c.ID, settings)
}

// addRunsAndHouseBots adds those that a contest lacks.
func (s *Service) addRunsAndHouseBots(ctx context.Context, tx *store.Tx, c contest.Contest) error {
	for _, league := range c.Game.Leagues() {
		_, err := tx.CurrentRun(ctx, c.ID, league)
		if problem.Is(err, problem.NotFound) {
			ladder := contest.Run{ContestID: c.ID, GameVersionID: c.GameVersionID, League: league, State: contest.RunCurrent, Format: contest.Ladder}
			_, err = tx.CreateRun(ctx, store.Run{Run: ladder})
		}
		if err != nil {
			return err
		}
	}
	for _, division := range c.Game.Divisions {
		for i, name := range division.HouseBots {
			priority := queue.Normal
			if i == 0 {
				priority = queue.Soon // every trial waits for the anchor
			}
			if err := s.addHouseBot(ctx, tx, c, division, name, priority); err != nil {
				return fmt.Errorf("house bot %s: %w", name, err)
			}
		}
	}
	return tx.Notify(ctx, topic.Contest.Of(c.ID))
}

func (s *Service) addHouseBot(ctx context.Context, tx *store.Tx, c contest.Contest, division game.Division, name string, priority queue.Priority) error {
	house, err := c.Game.HouseBot(name, division.Role)
	if err != nil {
		return err
	}
	files, entry, err := c.Game.HouseFiles(house)
	if err != nil {
		return err
	}
	wanted := contest.Bot{ContestID: c.ID, OwnerID: identity.HouseID, Role: division.Role, Name: name, Division: division.Name}
	bot, err := lifecycle.FindOrCreateBot(ctx, tx, wanted, lifecycle.HouseKey(division.Name, name))
	if err != nil {
		return err
	}
	versions, err := tx.Versions(ctx, bot.ID)
	if err != nil {
		return err
	}
	unchanged := len(versions) > 0 && versions[0].Status != contest.Failed && versions[0].SourceHash == source.Files(files).Hash()
	// After the deadline, the house keeps the versions that the contestants played against.
	withdrawn := len(versions) > 0 && versions[0].Status.Passed() && bot.ActiveID == 0 // by a version of the game that lacked it
	if unchanged && !withdrawn || bot.ActiveID != 0 && c.Closed(time.Now()) {
		return nil
	}
	found, err := detect.Bot(s.languages, detect.Request{Game: c.Game, Role: division.Role, Files: files, Entry: entry})
	if err != nil {
		return err
	}
	// The hash of all its files, not only of those that it needs, shows whether a release changed it.
	found.Files = files
	code, err := lifecycle.NewCode(found)
	if err != nil {
		return err
	}
	now, err := tx.Now(ctx)
	if err != nil {
		return err
	}
	sent := contest.Summary{BotID: bot.ID, Division: division.Name, AcceptedAt: now}
	submission, err := tx.CreateSubmission(ctx, store.Submission{Summary: sent, Published: true}, false)
	if err != nil {
		return err
	}
	if err := tx.AddActivation(ctx, bot.ID, submission.ID, now); err != nil {
		return err
	}
	return lifecycle.QueueBuild(ctx, tx, s.jobs, submission, code, priority)
}
