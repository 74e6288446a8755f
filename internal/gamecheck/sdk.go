package gamecheck

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/botarena/botarena/internal/detect"
	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/match"
	"github.com/botarena/botarena/internal/referee"
	"github.com/botarena/botarena/internal/sdkbuild"
	"github.com/botarena/botarena/internal/sdkgame"
	"github.com/botarena/botarena/internal/source"
)

// PrepareSDK builds a project of CodinGame's SDK and finds each level a boss that works. It returns the files
// to keep, whose game Run can check, or nil after a Failed finding. Its error is a *sdkbuild.MissingError,
// which has been reported too, if the organiser could supply what is missing, and otherwise the platform's.
func PrepareSDK(ctx context.Context, tools Tools, project *sdkgame.Project, choices sdkgame.Choices, report func(Finding)) (files source.Files, err error) {
	c := &checker{Tools: tools, report: report, warned: map[string]bool{}}
	c.host = referee.NewHost(tools.Box, tools.Languages, tools.Builder)
	defer func() { err = errors.Join(err, c.host.Close()) }()

	files, err = c.prepareSDK(ctx, project, choices)
	if missing, ok := errors.AsType[*sdkbuild.MissingError](err); ok {
		report(Finding{Level: Failed, Text: missing.Text(), Detail: missing.Log})
		return nil, missing
	}
	if err != nil && !errors.Is(err, errUnfit) {
		err = c.failFor(err, locale.New("The game cannot be built"))
	}
	if errors.Is(err, errUnfit) {
		return nil, nil
	}
	return files, err
}

func (c *checker) prepareSDK(ctx context.Context, project *sdkgame.Project, choices sdkgame.Choices) (source.Files, error) {
	for _, licence := range project.Licences() {
		level := Warning
		if licence.Open {
			level = Passed
		}
		c.report(Finding{Level: level, Text: licence.Text})
	}
	files, err := sdkbuild.Build(ctx, c.Builder, project, func(step locale.Text) { c.report(Finding{Level: Passed, Text: step}) })
	if err != nil {
		return nil, err
	}
	if err := choices.Store(files); err != nil {
		return nil, err
	}
	g, _, err := sdkgame.Load(files, c.Languages)
	if err != nil {
		return nil, err
	}
	c.game, err = c.host.Attach(ctx, g)
	if err != nil {
		return nil, err
	}
	choices.Bosses = map[int]string{}
	for _, league := range g.Leagues() {
		level, _ := strconv.Atoi(league) // An SDK game's leagues are its levels.
		choices.Bosses[level], err = c.chooseBoss(ctx, level, project.Bosses(level, c.Languages))
		if err != nil {
			return nil, err
		}
	}
	if err := choices.Store(files); err != nil {
		return nil, err
	}
	g, omissions, err := sdkgame.Load(files, c.Languages)
	if err != nil {
		return nil, err
	}
	for _, omission := range omissions {
		c.report(Finding{Level: Warning, Text: omission})
	}
	choices.Limits, err = c.observeLimits(ctx, g)
	if err != nil {
		return nil, err
	}
	return files, choices.Store(files)
}

// limitWatch notes the limits of a seat's first answers.
type limitWatch struct {
	match.Seat
	limits []time.Duration
}

var errSeenEnough = errors.New("the limits have been seen")

func (w *limitWatch) Ask(ctx context.Context, request game.Request) (match.Reply, error) {
	// Some games allow more for a second answer too.
	const enough = 4
	if !request.InputOnly {
		w.limits = append(w.limits, request.Limit)
	}
	if len(w.limits) == enough {
		return match.Reply{}, errSeenEnough
	}
	return w.Seat.Ask(ctx, request)
}

// observeLimits returns the limits that the referee sets in the top league, for a contest's pages to show.
func (c *checker) observeLimits(ctx context.Context, g *game.Game) (game.Limits, error) {
	limits, top := g.Limits, g.Divisions[len(g.Divisions)-1]
	if len(top.HouseBots) == 0 {
		return limits, nil
	}
	house, err := g.HouseBot(top.HouseBots[0], top.Role)
	if err != nil {
		return limits, err
	}
	files, entry, err := g.HouseFiles(house)
	if err != nil {
		return limits, err
	}
	program, err := c.build(ctx, detect.Request{Game: g, Files: files, Entry: entry})
	if err != nil {
		return limits, err
	}
	watch := &limitWatch{}
	t := trial{setup: game.Setup{Seed: 1}, bots: slices.Repeat([]*bot{{program: program}}, g.SeatCounts[0])}
	t.misbehave = func(seat match.Seat) match.Seat {
		*watch = limitWatch{Seat: seat}
		return watch
	}
	if _, _, err := c.play(ctx, t); err != nil && !errors.Is(err, errSeenEnough) {
		return limits, err
	}
	if len(watch.limits) > 1 {
		limits.FirstAnswer, limits.Answer = watch.limits[0], watch.limits[len(watch.limits)-1]
	}
	return limits, nil
}

// chooseBoss returns the path of the first candidate that works, or "".
func (c *checker) chooseBoss(ctx context.Context, level int, candidates []sdkgame.Boss) (string, error) {
	kind := fmt.Sprint("boss of level ", level)
	for _, boss := range candidates {
		flaw, detail, err := c.tryBoss(ctx, level, boss)
		if err != nil {
			return "", err
		}
		if !flaw.IsZero() {
			c.warn(kind+boss.Path, detail, "%s cannot be the boss of league %d: %s", boss.Path, level, flaw)
			continue
		}
		if reads := boss.Language.Syntax.Input; !reads.IsZero() && !reads.Match(boss.Source) {
			c.warn(kind, "", "The boss of league %d is %s, which seems to read no input and so to be a placeholder. You can upload a better one.", level, boss.Path)
		} else {
			c.pass("The boss of league %d is %s.", level, boss.Path)
		}
		return boss.Path, nil
	}
	c.warn(kind, "", "League %d has no boss that works, so the stub's bot takes its place. You can upload a better one.", level)
	return "", nil
}

// tryBoss returns what is wrong with a boss, or the zero Text if it gets through a match against itself.
func (c *checker) tryBoss(ctx context.Context, level int, boss sdkgame.Boss) (flaw locale.Text, detail string, err error) {
	switch {
	case boss.Blank():
		return locale.New("it has been blanked out"), "", nil
	case boss.Language == nil:
		return locale.New("botarena has no language for it"), "", nil
	}
	program, err := c.build(ctx, detect.Request{Game: c.game, Files: source.Files{boss.File: boss.Source}, Entry: boss.File})
	if reason, detail, isGames := blame(err); isGames {
		return reason, detail, nil
	}
	if err != nil {
		return locale.Text{}, "", err
	}
	seats := c.game.SeatCounts[0]
	// One fault may be bad luck.
	for _, seed := range []int64{1, 2} {
		t := trial{setup: game.Setup{Seed: seed, Seats: seats, League: strconv.Itoa(level)}}
		t.bots = slices.Repeat([]*bot{{title: locale.Verbatim(boss.Path), program: program}}, seats)
		replay, logs, err := c.play(ctx, t)
		if err != nil {
			return locale.Text{}, "", c.failFor(err, locale.Sprintf("In a match of %d seats with %s", seats, t.flags()))
		}
		seat := slices.IndexFunc(replay.Players, func(player match.Player) bool { return player.Fault != nil })
		if seat < 0 {
			return locale.Text{}, "", nil
		}
		flaw, detail = replay.Players[seat].Fault.Text(), lastStderr(logs[seat])
	}
	return flaw, detail, nil
}
