package main

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"strings"

	"github.com/botarena/botarena/internal/api/client"
	"github.com/botarena/botarena/internal/api/wire"
)

// How long the evening's slow bots think in a turn, in milliseconds of wall time.
const pacmanThinks, yardThinks = 45, 900

// cast is the evening's users, and the sources that their bots are made of.
type cast struct {
	regularUsers, crowdUsers, newcomerUsers []*client.Client
	// flooder queues many slow builds, and hasty two quick ones behind them.
	flooder, hasty *client.Client

	greedy, think, heavyHeader, yardStarter string
}

// entry is a submission to a contest.
type entry struct {
	contest string
	wire.SubmissionRequest
}

func (b *bench) castEvening(ctx context.Context, s *site) (c cast, err error) {
	const regulars, others = 2, 2
	users := make([]*client.Client, others+regulars+b.rounds+b.crowd)
	for i := range users {
		users[i], err = s.register(ctx, fmt.Sprint("student ", i))
		if err != nil {
			return c, err
		}
	}
	c.flooder, c.hasty, users = users[0], users[1], users[others:]
	c.regularUsers, c.newcomerUsers, c.crowdUsers = users[:regulars], users[regulars:regulars+b.rounds], users[regulars+b.rounds:]

	for name, text := range map[string]*string{"greedy.cpp": &c.greedy, "think.h": &c.think, "slow_build.h": &c.heavyHeader} {
		content, err := bots.ReadFile("bots/" + name)
		if err != nil {
			return c, err
		}
		*text = string(content)
	}
	starter, err := client.Get[wire.Starter](ctx, s.admin, "/games/yard/starters/cpp")
	if err != nil {
		return c, err
	}
	const opening = "const int P_TICKET[5][3]) {"
	if strings.Count(starter.Source, opening) != 2 {
		return c, errors.New("the two functions of Scotland Yard's starter were not found")
	}
	c.yardStarter = strings.ReplaceAll(starter.Source, opening, fmt.Sprintf("%s think(%d);", opening, yardThinks))
	return c, nil
}

func (s *site) register(ctx context.Context, name string) (*client.Client, error) {
	visitor := client.New(s.url, "")
	if err := visitor.Register(ctx, name, password); err != nil {
		return nil, err
	}
	token, err := visitor.CreateToken(ctx, name, password, "")
	return client.New(s.url, token), err
}

// newEntry ends the source with a comment of its own, so that it is really built.
func newEntry(contest, division, source string) entry {
	return entry{contest, wire.SubmissionRequest{Bot: "bot", Division: division, Source: source + "// " + rand.Text() + "\n"}}
}

func (c cast) fastPacman() entry { return newEntry("pacman", crowdLeague, c.greedy) }

func (c cast) slowBuild() entry { return newEntry("pacman", crowdLeague, c.heavyHeader+c.greedy) }

func (c cast) slowPacman(league string) entry {
	thinkFirst := fmt.Sprintf("#include <cstdio>\n#define fflush(stream) (think(%d), fflush(stream))\n", pacmanThinks)
	return newEntry("pacman", league, c.think+thinkFirst+c.greedy)
}

// slowBot is for Pac-Man for every second of the crowd. The others play Scotland Yard's two roles in turn.
func (c cast) slowBot(number int) entry {
	switch number % 4 {
	case 0:
		return newEntry("yard", "police", c.think+c.yardStarter)
	case 2:
		return newEntry("yard", "mrx", c.think+c.yardStarter)
	default:
		return c.slowPacman(crowdLeague)
	}
}
