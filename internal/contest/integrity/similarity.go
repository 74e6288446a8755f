// Package integrity shows organisers which bots have much in common, in their source or in their answers.
// Package similar does the measuring. Nothing here changes a result.
package integrity

import (
	"context"
	"fmt"
	"slices"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/catalog"
	"github.com/botarena/botarena/internal/contest/lifecycle"
	"github.com/botarena/botarena/internal/contest/matches"
	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/queue"
	"github.com/botarena/botarena/internal/similar"
	"github.com/botarena/botarena/internal/store"
	"github.com/botarena/botarena/internal/toolchain"
)

const (
	// MaxPairs bounds the pairs of a report.
	MaxPairs = 200
	// leastScore keeps out the pairs that share no more than a few idioms.
	leastScore = 0.05
)

// Service is safe for concurrent use.
type Service struct {
	db        *store.Store
	catalog   *catalog.Catalog
	matches   *matches.Service
	jobs      *queue.Queue
	languages *toolchain.Languages
}

// New returns the service.
func New(db *store.Store, contests *catalog.Catalog, played *matches.Service, jobs *queue.Queue, languages *toolchain.Languages) *Service {
	return &Service{db: db, catalog: contests, matches: played, jobs: jobs, languages: languages}
}

// subject is a bot whose source is compared: a submission, or else one of the game's house bots.
type subject struct {
	contest.Compared
	version store.Submission
	house   game.HouseBot
}

func comparedOf(version store.Submission) contest.Compared {
	return contest.Compared{
		Key: fmt.Sprint(version.ID), SubmissionID: version.ID, BotID: version.BotID,
		Bot: version.Bot, Owner: version.Owner, Role: version.Role, Language: version.Language,
	}
}

// Similarity compares each entrant's source with that of the others, of the house bots and of the game's other contests.
func (s *Service) Similarity(ctx context.Context, actor *identity.User, c contest.Contest) (report contest.SimilarityReport, err error) {
	defer problem.Doing(&err, "compare the sources of %s", c.Slug)
	subjects, err := s.subjects(ctx, actor, c)
	if err != nil {
		return report, err
	}
	programs, comparer, err := s.read(ctx, c, subjects)
	if err != nil {
		return report, err
	}
	ranked, err := comparer.Rank(ctx, programs)
	if err != nil {
		return report, err
	}
	for _, each := range subjects {
		switch {
		case each.Contest != "":
			report.Earlier++
		case each.SubmissionID == 0:
			report.House++
		default:
			report.Entrants++
		}
	}
	for _, pair := range ranked {
		if pair.Score < leastScore || len(report.Pairs) == MaxPairs {
			break
		}
		a, b := subjects[pair.A], subjects[pair.B]
		ownOtherBot := a.version.OwnerID == b.version.OwnerID && b.Contest == ""
		if pair.A < report.Entrants && !ownOtherBot {
			report.Pairs = append(report.Pairs, contest.SimilarPair{A: a.Compared, B: b.Compared, Score: pair.Score})
		}
	}
	return report, nil
}

// subjects lists the entrants first. Of another contest it has only the sources that the actor may read anyway.
func (s *Service) subjects(ctx context.Context, actor *identity.User, c contest.Contest) ([]subject, error) {
	if err := identity.RequireOrganiser(actor, c.ID); err != nil {
		return nil, err
	}
	subjects, err := s.sourcesOf(ctx, actor, c, "")
	if err != nil {
		return nil, err
	}
	if !c.GameMissing {
		for _, house := range c.WholeGame.HouseBots {
			compared := contest.Compared{Key: "house:" + house.Role + "/" + house.Name, Bot: house.Name, Owner: "house", Role: house.Role}
			subjects = append(subjects, subject{Compared: compared, house: house})
		}
	}
	contests, err := s.catalog.Contests(ctx)
	if err != nil {
		return nil, err
	}
	for _, other := range contests {
		if other.ID == c.ID || other.Game.Name != c.Game.Name {
			continue
		}
		more, err := s.sourcesOf(ctx, actor, other, other.Slug)
		if err != nil {
			return nil, err
		}
		subjects = append(subjects, more...)
	}
	return subjects, nil
}

// sourcesOf takes a source that one owner has entered in several roles once, or it would look like common code.
func (s *Service) sourcesOf(ctx context.Context, actor *identity.User, c contest.Contest, label string) (subjects []subject, err error) {
	type ownSource struct {
		ownerID     int64
		hash, entry string
	}
	seen := map[ownSource]bool{}
	versions, err := s.db.FinalVersions(ctx, c.ID)
	for _, version := range versions {
		key := ownSource{version.OwnerID, version.SourceHash, version.Entry}
		readable := version.Public || identity.Organises(actor, c.ID)
		if !readable || version.OwnerID == identity.HouseID || version.SourceHash == "" || seen[key] {
			continue
		}
		seen[key] = true
		found := subject{Compared: comparedOf(version), version: version}
		found.Contest = label
		subjects = append(subjects, found)
	}
	return subjects, err
}

// read returns the subjects' programs, and a comparer that discounts the game's starters.
func (s *Service) read(ctx context.Context, c contest.Contest, subjects []subject) ([]similar.Program, *similar.Comparer, error) {
	programs, size := make([]similar.Program, len(subjects)), 0
	for i, each := range subjects {
		program, err := s.programOf(ctx, c, each)
		// One in a language that this server no longer has stays empty, and matches nothing.
		if err != nil && problem.From(err) == nil {
			return nil, nil, fmt.Errorf("read %s: %w", each.Key, err)
		}
		programs[i], size = program, size+program.Size()
		if err := similar.CheckSize(len(subjects), size); err != nil {
			return nil, nil, err
		}
	}
	starters, err := similar.Starters([]*game.Game{c.Game}, programs)
	return programs, similar.NewComparer(starters), err
}

func (s *Service) programOf(ctx context.Context, c contest.Contest, each subject) (similar.Program, error) {
	if each.SubmissionID == 0 {
		files, _, err := c.WholeGame.HouseFiles(each.house)
		if err != nil {
			return nil, err
		}
		return similar.FindProgram(s.languages, files)
	}
	files, err := lifecycle.Files(ctx, s.db.Queries, each.version)
	if err != nil {
		return nil, err
	}
	selection, err := lifecycle.Selection(ctx, s.db.Queries, each.SubmissionID)
	if err != nil {
		return nil, err
	}
	if selection == nil {
		return similar.FindProgram(s.languages, files)
	}
	return similar.ProgramOf(s.languages, selection.Recipe, files)
}

// Parts returns the parts in which two of a report's bots match, given their keys.
func (s *Service) Parts(ctx context.Context, actor *identity.User, c contest.Contest, keyA, keyB string) (found contest.MatchingParts, err error) {
	defer problem.Doing(&err, "find what two sources of %s share", c.Slug)
	subjects, err := s.subjects(ctx, actor, c)
	if err != nil {
		return found, err
	}
	var pair []subject
	for _, key := range []string{keyA, keyB} {
		i := slices.IndexFunc(subjects, func(each subject) bool { return each.Key == key })
		if i < 0 {
			return found, problem.New(problem.NotFound, "that bot is not in the report, or has a newer version now: open the report again")
		}
		pair = append(pair, subjects[i])
	}
	programs, comparer, err := s.read(ctx, c, pair)
	if err != nil {
		return found, err
	}
	found.A, found.B = pair[0].Compared, pair[1].Compared
	found.Parts, found.More = excerpts(programs[0], programs[1], comparer.Parts(programs[0], programs[1]))
	return found, nil
}
