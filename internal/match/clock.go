package match

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/botarena/botarena/internal/game"
)

// ErrStalled voids a match in which the host, not a bot, may have been too slow.
var ErrStalled = errors.New("the host stalled, so the match is void")

const (
	// sleepSlack is how far time asleep may take a turn past its limit.
	sleepSlack = 250 * time.Millisecond
	// longestNap is the most sleep that one look can prove. A longer gap may be the host's.
	longestNap = 100 * time.Millisecond
	// stallGap is a gap between looks at a running bot after which no timeout can be trusted.
	stallGap = time.Second
	// A bot that wants a core and gets so little that a turn takes starvedAfter, and starvedFactor
	// times its limit, is on a host that is no use.
	starvedAfter  = time.Minute
	starvedFactor = 10
)

// clock judges one bot's time from readings that it is given.
//
// A bot is charged the CPU time it used since its last answer, less its runtime's. A sleeper uses none, so its turn
// is also measured as wall time less the time it waited for a core or the disk. That is found by
// looking at its threads' states, since the kernel's own count of waiting leaves out threads that
// have ended, a wait that is still going on, and a host that was suspended.
type clock struct {
	limits game.Limits
	// grace is what is left in the bank.
	grace time.Duration
	// startup is what the runtime needs to start, on top of the first answer's limit.
	startup time.Duration
	// settled is the bot's own CPU time in earlier turns.
	settled time.Duration
	answers int
	// requested is the limit that the referee set for this turn, or 0.
	requested time.Duration

	began, looked time.Time
	cpu, runtime  time.Duration
	slept         time.Duration
	longestGap    time.Duration
}

// reading is one look at a bot.
type reading struct {
	at  time.Time
	cpu time.Duration
	// runtime is the part of cpu that was not the bot's thinking.
	runtime time.Duration
	// asleep means that none of its threads wanted to run.
	asleep bool
}

func (c *clock) limit() time.Duration {
	if c.answers == 0 {
		return cmp.Or(c.requested, c.limits.FirstAnswer) + c.startup
	}
	return cmp.Or(c.requested, c.limits.Answer)
}

// used is never negative, although the runtime's share is only known to a tick of the kernel.
func (c *clock) used() time.Duration { return max(0, c.cpu-c.runtime-c.settled) }

// begin starts a turn. A limit of 0 leaves it to the contest's limits.
func (c *clock) begin(now time.Time, limit time.Duration) {
	c.began, c.looked, c.slept, c.requested = now, now, 0, limit
}

// look returns a timeout, or ErrStalled, or neither if the turn may go on.
func (c *clock) look(r reading) (*Fault, error) {
	if r.asleep {
		c.slept += max(0, min(r.at.Sub(c.looked), longestNap)-(r.cpu-c.cpu))
	}
	c.longestGap = max(c.longestGap, r.at.Sub(c.looked))
	c.looked, c.cpu, c.runtime = r.at, r.cpu, r.runtime

	var fault *Fault
	switch limit := c.limit(); {
	case c.used() > limit+c.grace:
		fault = tooSlow(c.used(), limit, c.grace)
	case r.asleep && c.used()+c.slept > limit+max(sleepSlack, c.grace):
		fault = idle(c.used()+c.slept, limit)
	}
	if fault != nil && c.longestGap >= stallGap {
		return nil, fmt.Errorf("%w: a running bot went unwatched for %v", ErrStalled, c.longestGap.Round(time.Millisecond))
	}
	return fault, nil
}

// starved returns ErrStalled if a turn without an answer or a verdict has gone on for too long.
func (c *clock) starved() error {
	if wall := c.looked.Sub(c.began); wall > starvedAfter+starvedFactor*(c.limit()+c.grace) {
		return fmt.Errorf("%w: a bot got %v of CPU time in %v", ErrStalled, c.used(), wall.Round(time.Second))
	}
	return nil
}

// settle ends a turn and returns its charge.
func (c *clock) settle() time.Duration {
	used := c.used()
	c.grace -= min(c.grace, max(0, used-c.limit()))
	c.settled, c.longestGap = c.cpu-c.runtime, 0
	c.answers++
	return used
}
