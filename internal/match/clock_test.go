package match

import (
	"errors"
	"testing"
	"time"

	"github.com/botarena/botarena/internal/game"
)

const ms = time.Millisecond

// stretch is a time in which the clock looks at a bot at even gaps.
type stretch struct {
	looks    int
	gap, cpu time.Duration
	asleep   bool
}

func thinking(cpu time.Duration) stretch { return stretch{int(cpu / ms), ms, ms, false} }
func sleeping(d time.Duration) stretch   { return stretch{int(d / lookInterval), lookInterval, 0, true} }

func TestClock(t *testing.T) {
	type turn = []stretch
	first := turn{thinking(ms)}
	for name, c := range map[string]struct {
		turns []turn
		want  string
	}{
		"the first answer has its own limit":    {[]turn{{thinking(1050 * ms)}}, "ok"},
		"which holds":                           {[]turn{{thinking(1051 * ms)}}, "timeout"},
		"the limit itself costs no grace":       {[]turn{first, {thinking(50 * ms)}, {thinking(100 * ms)}}, "ok"},
		"grace is spent in parts":               {[]turn{first, {thinking(80 * ms)}, {thinking(70 * ms)}, {thinking(50 * ms)}}, "ok"},
		"and quick turns do not refill it":      {[]turn{first, {thinking(100 * ms)}, first, {thinking(51 * ms)}}, "timeout"},
		"waiting for a core is free":            {[]turn{first, {{4000, 5 * ms, 10 * time.Microsecond, false}}}, "ok"},
		"a nap is forgiven":                     {[]turn{first, {sleeping(300 * ms)}, {sleeping(300 * ms)}}, "ok"},
		"a sleep is not":                        {[]turn{first, {sleeping(305 * ms)}}, "timeout"},
		"naps and thought add up":               {[]turn{first, {sleeping(200 * ms), thinking(40 * ms), sleeping(65 * ms)}}, "timeout"},
		"one long gap proves no sleep":          {[]turn{first, {{1, 900 * ms, 0, true}}}, "ok"},
		"a stall does not void a timely answer": {[]turn{first, {{1, time.Minute, ms, false}}}, "ok"},
		"a stall voids a timeout":               {[]turn{first, {{1, 2 * time.Second, 2 * time.Second, false}}}, "void"},
		"but not a later turn's":                {[]turn{{{1, time.Minute, ms, false}}, {thinking(101 * ms)}}, "timeout"},
		"a host that gives no time is void":     {[]turn{first, {{700, 100 * ms, 0, false}}}, "void"},
	} {
		if got := judge(c.turns); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func judge(turns [][]stretch) string {
	c := clock{limits: game.Limits{FirstAnswer: time.Second, Answer: 50 * ms}, grace: 50 * ms}
	var now reading
	for _, turn := range turns {
		now.at = now.at.Add(time.Hour) // a person's turn
		c.begin(now.at, 0)
		for _, s := range turn {
			for range s.looks {
				now = reading{at: now.at.Add(s.gap), cpu: now.cpu + s.cpu, asleep: s.asleep}
				fault, err := c.look(now)
				if errors.Is(errors.Join(err, c.starved()), ErrStalled) {
					return "void"
				}
				if fault != nil {
					return string(fault.Status)
				}
			}
		}
		c.settle()
	}
	return "ok"
}

func TestClockLeavesOutTheRuntime(t *testing.T) {
	c := clock{limits: game.Limits{FirstAnswer: time.Second, Answer: 50 * ms}, startup: 2 * time.Second}
	var now reading
	for i, turn := range []struct {
		cpu, runtime, charged time.Duration
		timeout               bool
	}{
		{cpu: 3000 * ms, charged: 3000 * ms},
		{cpu: 90 * ms, runtime: 55 * ms, charged: 35 * ms},
		{cpu: 2 * ms, runtime: 4 * ms},
		// Neither the start-up allowance nor the last turn's surplus carries over.
		{cpu: 61 * ms, runtime: 10 * ms, charged: 51 * ms, timeout: true},
	} {
		c.begin(now.at, 0)
		now = reading{at: now.at.Add(ms), cpu: now.cpu + turn.cpu, runtime: now.runtime + turn.runtime}
		fault, err := c.look(now)
		if charged := c.settle(); err != nil || charged != turn.charged || (fault != nil) != turn.timeout {
			t.Errorf("turn %d was charged %v, with %v and %v; want %+v", i+1, charged, fault, err, turn)
		}
	}
}
