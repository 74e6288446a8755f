package referee

import (
	"errors"
	"log/slog"
	"slices"
	"sync"
	"time"
)

const (
	// idleFor and mostIdle bound the memory of referees that wait for a match.
	idleFor  = time.Minute
	mostIdle = 32
	// matchesServed is the default of Host.MatchesServed.
	matchesServed = 500
)

// pool holds paused referees that take another match. Its zero value is ready.
type pool struct {
	mutex sync.Mutex
	// waiting has the longest idle first.
	waiting []*idler
	closed  bool
	// ending lets close wait for referees that a timer has just taken.
	ending sync.WaitGroup
}

type idler struct {
	process *process
	timer   *time.Timer
}

// take returns the most recently used referee of a build, so that surplus ones expire, or nil.
func (p *pool) take(key string) *process {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	for i, idle := range slices.Backward(p.waiting) {
		if idle.process.key == key {
			p.waiting = slices.Delete(p.waiting, i, i+1)
			idle.timer.Stop()
			return idle.process
		}
	}
	return nil
}

// put keeps a referee, and returns one for the caller to close if there is no room, or nil.
func (p *pool) put(referee *process) (surplus *process) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.closed {
		return referee
	}
	idle := &idler{process: referee}
	idle.timer = time.AfterFunc(idleFor, func() { p.expire(idle) })
	p.waiting = append(p.waiting, idle)
	if len(p.waiting) <= mostIdle {
		return nil
	}
	oldest := p.waiting[0]
	p.waiting = slices.Delete(p.waiting, 0, 1)
	oldest.timer.Stop()
	return oldest.process
}

func (p *pool) memory() []int64 {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	var used []int64
	for _, idle := range p.waiting {
		used = append(used, idle.process.limits.MemoryBytes-idle.process.MemoryLeft())
	}
	return used
}

func (p *pool) expire(idle *idler) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	i := slices.Index(p.waiting, idle)
	if i < 0 {
		return
	}
	p.waiting = slices.Delete(p.waiting, i, i+1)
	p.ending.Go(func() {
		if err := idle.process.Close(); err != nil {
			slog.Warn("end an idle referee", "error", err)
		}
	})
}

func (p *pool) close() (err error) {
	p.mutex.Lock()
	waiting := p.waiting
	p.waiting, p.closed = nil, true
	p.mutex.Unlock()
	for _, idle := range waiting {
		idle.timer.Stop()
		err = errors.Join(err, idle.process.Close())
	}
	p.ending.Wait()
	return err
}
