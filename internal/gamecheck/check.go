// Package gamecheck tries out a game's folder before anyone relies on it: it builds everything, plays
// the house bots, repeats a seed, and seats bots that misbehave. It knows no database and no terminal.
package gamecheck

import (
	"context"
	"errors"
	"fmt"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/gamefolder"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/referee"
	"github.com/botarena/botarena/internal/toolchain"
	"github.com/botarena/botarena/sandbox"
)

// Level says how much a finding matters.
type Level string

// The levels. Only Failed keeps a game from being hosted.
const (
	Passed  Level = "ok"
	Warning Level = "warning"
	Failed  Level = "failed"
)

// Finding is one line of a check's report.
type Finding struct {
	Level Level
	Text  locale.Text
	// Detail is a compiler's log or a program's stderr.
	Detail string
}

// Tools are what a check builds and plays with.
type Tools struct {
	Box       *sandbox.Sandbox
	Languages *toolchain.Languages
	Builder   *toolchain.Builder
}

// errUnfit ends a check after a Failed finding.
var errUnfit = errors.New("the game cannot be hosted")

// checker is one check in progress.
type checker struct {
	Tools
	host   *referee.Host
	game   *game.Game
	report func(Finding)

	// bots holds the house bots, and then the starters, that could be built.
	bots []*bot
	// warned holds the kinds of warning that have been given, as each is given once.
	warned map[string]bool
}

// Run checks a game that gamefolder has loaded, and reports each finding as it is made. It stops at the
// first failure. Its error is the platform's, and says nothing of the game.
func Run(ctx context.Context, tools Tools, g *game.Game, report func(Finding)) (fit bool, err error) {
	c := &checker{Tools: tools, game: g, report: report, warned: map[string]bool{}}
	c.host = referee.NewHost(tools.Box, tools.Languages, tools.Builder)
	defer func() { err = errors.Join(err, c.host.Close()) }()

	if !c.isSDK() {
		c.pass("%s describes %s.", gamefolder.ManifestName, g.Title)
		for _, omission := range gamefolder.Omissions(g) {
			report(Finding{Level: Warning, Text: omission})
		}
	}
	stages := []func(context.Context) error{c.buildReferee, c.buildHouseBots, c.buildStarters, c.playAndRepeat, c.tryFaultyBots, c.tryBabblingBots}
	for _, stage := range stages {
		err := stage(ctx)
		if errors.Is(err, errUnfit) {
			return false, nil
		}
		if err != nil {
			return false, fmt.Errorf("check %s: %w", g.Name, err)
		}
	}
	return true, nil
}

// isSDK means that PrepareSDK has reported on the game's parts, and that its organiser is not its author.
func (c *checker) isSDK() bool { return c.game.Referee.SDK != "" }

func (c *checker) pass(english string, args ...any) {
	c.report(Finding{Level: Passed, Text: locale.Sprintf(english, args...)})
}

// warn gives the first warning of a kind.
func (c *checker) warn(kind, detail, english string, args ...any) {
	if !c.warned[kind] {
		c.warned[kind] = true
		c.report(Finding{Level: Warning, Text: locale.Sprintf(english, args...), Detail: detail})
	}
}

func (c *checker) fail(detail, english string, args ...any) error {
	c.report(Finding{Level: Failed, Text: locale.Sprintf(english, args...), Detail: detail})
	return errUnfit
}

// blame takes apart an error that is the game's: a failed referee, a failed build or a missing language.
func blame(err error) (reason locale.Text, detail string, isGames bool) {
	if failure, ok := errors.AsType[*game.RefereeError](err); ok {
		return failure.Text(), failure.Stderr, true
	}
	if failure, ok := errors.AsType[*toolchain.BuildError](err); ok {
		return failure.Reason, failure.Log, true
	}
	if refusal := problem.From(err); refusal != nil {
		return refusal.Message, "", true
	}
	return locale.Text{}, "", false
}

// failFor reports an error of the game's as a failure in a situation, and passes any other on.
func (c *checker) failFor(err error, situation locale.Text) error {
	reason, detail, isGames := blame(err)
	if !isGames {
		return err
	}
	return c.fail(detail, "%s: %s", situation, reason)
}
