package gamecheck

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/match"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/shapes"
)

// trial is one match to try.
type trial struct {
	setup game.Setup
	// bots is by seat. A nil one, for a role that has no bot, answers with empty lines.
	bots []*bot
	// misbehave, unless nil, stands between the referee and the seat of the culprit, or every seat.
	misbehave func(match.Seat) match.Seat
	culprit   int
}

const everySeat = -1

// newTrial seats each role's first bot: its league's anchor, or else a starter.
func (c *checker) newTrial(setup game.Setup) trial {
	setup, _ = c.game.Complete(setup) // every value comes from the game's own description
	t := trial{setup: setup, bots: make([]*bot, setup.Seats)}
	for seat := range t.bots {
		role := c.game.RoleOf(seat).Name
		division := c.game.Divisions[slices.IndexFunc(c.game.Divisions, func(d game.Division) bool { return d.League == setup.League && d.Role == role })]
		i := slices.IndexFunc(c.bots, func(b *bot) bool {
			return b.plays(role) && (b.house == "" || len(division.HouseBots) > 0 && b.house == division.HouseBots[0])
		})
		if i >= 0 {
			t.bots[seat] = c.bots[i]
		}
	}
	return t
}

// ordinaryTrials has every number of seats, league, option's value and bot at least once.
func (c *checker) ordinaryTrials() []trial {
	var trials []trial
	add := func(setup game.Setup) *trial {
		setup.Seed = int64(len(trials) + 1)
		trials = append(trials, c.newTrial(setup))
		return &trials[len(trials)-1]
	}
	for _, seats := range c.game.SeatCounts {
		add(game.Setup{Seats: seats})
	}
	for _, league := range c.game.Leagues() {
		if league != c.game.DefaultLeague {
			add(game.Setup{League: league})
		}
	}
	for _, option := range c.game.Options {
		for _, value := range option.Values[1:] {
			add(game.Setup{Options: map[string]string{option.Name: value}})
		}
	}
	for _, each := range c.bots {
		if !slices.ContainsFunc(trials, func(t trial) bool { return slices.Contains(t.bots, each) }) {
			seat := max(0, slices.IndexFunc(c.game.Roles, func(role game.Role) bool { return role.Name == each.role }))
			add(game.Setup{League: c.leagueOf(each)}).bots[seat] = each
		}
	}
	// A server's seeds are far larger than those that an author types.
	add(game.Setup{}).setup.Seed = math.MaxInt64
	return trials
}

// leagueOf returns a league in which a house bot plays, or "" for the default.
func (c *checker) leagueOf(b *bot) string {
	for _, division := range c.game.Divisions {
		if slices.Contains(division.HouseBots, b.house) {
			return division.League
		}
	}
	return ""
}

// flags returns the arguments of `botarena play` that set a trial's rules.
func (t trial) flags() string {
	flags := []string{fmt.Sprintf("--seed=%d", t.setup.Seed)}
	if t.setup.League != "" {
		flags = append(flags, "--league="+t.setup.League)
	}
	for _, name := range slices.Sorted(maps.Keys(t.setup.Options)) {
		flags = append(flags, "--option="+name+"="+t.setup.Options[name])
	}
	return strings.Join(flags, " ")
}

// play tries again if the host stalled, as a worker would.
func (c *checker) play(ctx context.Context, t trial) (*match.Replay, []match.Log, error) {
	const attempts = 3
	for attempt := 1; ; attempt++ {
		replay, logs, err := c.playOnce(ctx, t)
		if attempt == attempts || !errors.Is(err, match.ErrStalled) {
			return replay, logs, err
		}
	}
}

func (c *checker) playOnce(ctx context.Context, t trial) (replay *match.Replay, logs []match.Log, err error) {
	seats, running := make([]match.Seat, len(t.bots)), map[int]*match.Bot{}
	defer func() {
		for _, each := range running {
			err = errors.Join(err, each.Close())
		}
	}()
	for seat, each := range t.bots {
		seats[seat] = saying("")
		if each != nil {
			started, err := match.StartBot(ctx, c.Box, each.program, c.game.Limits)
			if err != nil {
				return nil, nil, fmt.Errorf("start the %s: %w", each.title, err)
			}
			seats[seat], running[seat] = started, started
		}
		if t.misbehave != nil && (t.culprit == seat || t.culprit == everySeat) {
			seats[seat] = t.misbehave(seats[seat])
		}
	}
	replay, err = match.Play(ctx, c.game, t.setup, seats)
	logs = make([]match.Log, len(seats))
	for seat, each := range running {
		logs[seat] = each.Stderr()
	}
	return replay, logs, err
}

func (c *checker) playAndRepeat(ctx context.Context) error {
	trials := c.ordinaryTrials()
	if slices.Contains(trials[0].bots, nil) {
		c.warn("no bots", "", "The game has no house bot or starter to play a real match with, so only matches between bots that misbehave are tried.")
		return nil
	}
	var first *match.Replay
	played := 0
	for _, t := range trials {
		if slices.Contains(t.bots, nil) {
			continue
		}
		replay, logs, err := c.play(ctx, t)
		if err != nil {
			return c.failFor(err, locale.Sprintf("In a match of %d seats with %s", t.setup.Seats, t.flags()))
		}
		if err := c.review(t, replay, logs); err != nil {
			return err
		}
		if first == nil {
			first = replay
		}
		played++
	}
	c.pass("%d matches were played to their end.", played)
	return c.repeat(ctx, first)
}

// repeat comes after other matches, so it also finds a referee that carries something from one to the next.
func (c *checker) repeat(ctx context.Context, replay *match.Replay) error {
	difference, err := replay.Repeat(ctx, c.game)
	if err != nil {
		return c.failFor(err, locale.New("When a match was repeated"))
	}
	if difference.IsZero() {
		c.pass("The same seed and answers give the same match.")
	} else {
		c.warn("repeat", "", "Given the same seed and answers again, %s. Draw all chance from the seed and keep nothing between matches, or bots cannot be compared on equal deals.",
			difference)
	}
	if c.host.Replaced() > 0 {
		c.warn("many matches", "", `The manifest says many_matches, but the referee failed to take another "start", so a new one had to be started.`)
	}
	return nil
}

// review warns of what went wrong in a match that the referee did finish.
func (c *checker) review(t trial, replay *match.Replay, logs []match.Log) error {
	for seat, player := range replay.Players {
		each := t.bots[seat]
		// A stub's answer is a placeholder, and need not be legal.
		if player.Fault == nil || each.house == "" && player.Status == match.Invalid {
			continue
		}
		c.warn(each.title.EN, lastStderr(logs[seat]), "The %s faulted with %s, %s", each.title, t.flags(), player.Fault.Text())
	}
	transcript, err := replay.Transcript(nil)
	if err != nil {
		return err
	}
	for _, exchange := range slices.Concat(transcript.Steps...) {
		if input := exchange.Request.Input; len(input) > 0 && !exchange.Request.InputOnly && !bytes.HasSuffix(input, []byte("\n")) {
			c.warn("line end", "", "The input of turn %d does not end with a newline, so a bot that reads lines waits for ever.",
				exchange.Request.Turn)
		}
	}
	if !slices.ContainsFunc(replay.Recording.Steps, func(step match.RecordedStep) bool { return len(step.Frames) > 0 }) {
		c.warn("frames", "", "The referee sends no frames, so a replay shows only inputs and answers.")
	}
	if mistake := FrameMistake(replay); !mistake.IsZero() {
		c.warn("shapes", "", "With %s, the player cannot draw %s", t.flags(), mistake)
	}
	return nil
}

func lastStderr(log match.Log) string {
	if len(log) == 0 {
		return ""
	}
	return strings.ToValidUTF8(string(log[len(log)-1]), "\uFFFD")
}

// FrameMistake describes the first shape of a recorded replay that the player would skip, or returns the zero Text.
func FrameMistake(replay *match.Replay) locale.Text {
	number := 0
	for _, step := range replay.Recording.Steps {
		for _, frame := range step.Frames {
			number++
			if mistake := problem.From(shapes.Check(frame)); mistake != nil {
				return locale.Sprintf("all of frame %d: %s", number, mistake.Message)
			}
		}
	}
	return locale.Text{}
}
