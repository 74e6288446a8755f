package gamecheck

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/match"
)

// The bots here are not programs: a referee hears the same of them as of real ones, and none has to be waited for.

// saying gives the same line to every request.
type saying string

func (s saying) Ask(_ context.Context, request game.Request) (match.Reply, error) {
	return match.Reply{Line: strings.Join(slices.Repeat([]string{string(s)}, request.LineCount()), "\n")}, nil
}

// faulty plays well for some answers, and then faults.
type faulty struct {
	match.Seat
	answers int
	status  match.Status
}

func (f *faulty) Ask(ctx context.Context, request game.Request) (match.Reply, error) {
	if request.InputOnly {
		return f.Seat.Ask(ctx, request)
	}
	if f.answers == 0 {
		return match.Reply{Fault: &match.Fault{Status: f.status, Turn: request.Turn}}, nil
	}
	f.answers--
	return f.Seat.Ask(ctx, request)
}

// garbling changes a bot's answers, so that they pass a referee's first look and reach its rules.
type garbling struct {
	match.Seat
	change func(string) string
}

func (g garbling) Ask(ctx context.Context, request game.Request) (match.Reply, error) {
	reply, err := g.Seat.Ask(ctx, request)
	reply.Line = g.change(reply.Line)
	return reply, err
}

// tryFaultyBots fails a game whose referee cannot bear what many a contestant's first bot will do.
func (c *checker) tryFaultyBots(ctx context.Context) error {
	faults := []struct {
		who     locale.Text
		answers int
		status  match.Status
	}{
		{locale.New("a bot that never answers"), 0, match.Timeout},
		{locale.New("a bot that crashes after two answers"), 2, match.Crash},
	}
	for _, seats := range c.game.SeatCounts {
		for _, fault := range faults {
			for _, culprit := range []int{0, seats - 1, everySeat} {
				t := c.newTrial(game.Setup{Seed: 1, Seats: seats})
				if slices.Contains(t.bots, nil) && (fault.answers > 0 || culprit != everySeat) {
					continue // Empty lines would be played too, which is babbling.
				}
				t.culprit = culprit
				t.misbehave = func(seat match.Seat) match.Seat { return &faulty{seat, fault.answers, fault.status} }
				replay, _, err := c.play(ctx, t)
				if reason, detail, isGames := blame(err); isGames && c.isSDK() {
					c.warn("faulty", detail, "With %s, %s. Such matches will rate nobody.", fault.who, reason)
					return nil
				}
				if err != nil {
					return c.failFor(err, locale.Sprintf(`With %s (a "status" of %q, and no "lines")`, fault.who, fault.status))
				}
				c.checkLoses(t, replay, fault.who)
			}
		}
	}
	c.pass("The referee copes with bots that are silent or crash.")
	return nil
}

// checkLoses warns if the culprit faulted and is first all the same, while another seat played on.
func (c *checker) checkLoses(t trial, replay *match.Replay, who locale.Text) {
	if t.culprit == everySeat {
		return
	}
	culprit := replay.Players[t.culprit]
	switch {
	case culprit.Fault == nil || culprit.Rank > 1 || !slices.ContainsFunc(replay.Players, func(p match.Player) bool { return p.Fault == nil }):
	case c.isSDK():
		c.warn("fault wins", "", "By this game's scores a faulting bot can win or share first place: %s, in seat %d with %s.", who, t.culprit, t.flags())
	default:
		c.warn("fault wins", "", `A faulting bot wins or shares first place: %s, in seat %d with %s. Give a seat that is out the lowest score, or send "ranks".`,
			who, t.culprit, t.flags())
	}
}

// babbles are lines that referees often fail to expect. Python, for one, calls "²" a digit and cannot convert it.
var babbles = []string{
	"", "hello there", "-1", "0", "99 99", "-1 -1", "a b", "z9", "1.5", "²", "99999999999999999999999", "1 2 3 4 5 6 7 8 9",
	`"}]\ %s%n {0}`, "\xff\x00\u2028😀", strings.Repeat("9", match.MaxLineBytes-1),
}

func babblers() []func(match.Seat) match.Seat {
	var all []func(match.Seat) match.Seat
	for _, line := range babbles {
		all = append(all, func(match.Seat) match.Seat { return saying(line) })
	}
	number, lastWord := regexp.MustCompile(`\d+`), regexp.MustCompile(`(?m) +\S+$`)
	for _, change := range []func(string) string{
		func(line string) string { return number.ReplaceAllString(line, "99999") },
		func(line string) string { return number.ReplaceAllString(line, "-99999") },
		func(line string) string { return number.ReplaceAllString(line, "x") },
		func(line string) string { return lastWord.ReplaceAllString(line, "") },
	} {
		all = append(all, func(seat match.Seat) match.Seat { return garbling{seat, change} })
	}
	return all
}

func (c *checker) tryBabblingBots(ctx context.Context) error {
	for _, babbler := range babblers() {
		for role := range c.game.Roles {
			t := c.newTrial(game.Setup{Seed: 1})
			heard := &witness{}
			t.culprit = role
			t.misbehave = func(seat match.Seat) match.Seat {
				heard.Seat = babbler(seat)
				return heard
			}
			replay, _, err := c.play(ctx, t)
			if reason, detail, isGames := blame(err); isGames {
				c.warn("babble", detail, "A bot's text can bring the referee down, so a bot that is losing could void its match. After the answer %.40q, %s",
					heard.line, reason)
				return nil
			}
			if err != nil {
				return err
			}
			c.checkLoses(t, replay, locale.Sprintf("a bot that answers %.40q", heard.line))
		}
	}
	c.pass("The referee copes with bots that answer nonsense.")
	return nil
}

// witness keeps a seat's last answer, since a match that fails leaves no replay.
type witness struct {
	match.Seat
	line string
}

func (w *witness) Ask(ctx context.Context, request game.Request) (match.Reply, error) {
	reply, err := w.Seat.Ask(ctx, request)
	if !request.InputOnly {
		w.line = reply.Line
	}
	return reply, err
}
