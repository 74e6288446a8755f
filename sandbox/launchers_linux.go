package sandbox

import (
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"golang.org/x/sys/unix"
)

const (
	// An idle launcher is two small processes. It holds the host's mounts, so it does not stay for long.
	idleLaunchers    = 32
	launcherPatience = time.Minute
	// noLauncherVariable, when set, gives every bot a bubblewrap of its own.
	noLauncherVariable = "BOTARENA_SANDBOX_NO_LAUNCHER"
)

// launchers keeps a Sandbox's idle launchers. Launchers only save time, so a bot that none can
// start gets a bubblewrap of its own.
type launchers struct {
	mu sync.Mutex
	// idle has the longest idle first.
	idle []*launcher
	// worked is set once a launcher has started. Until then, a failure says that this host allows none, and is kept in unusable.
	worked   bool
	unusable error
	// folder is where the compiled launcher is kept, if anywhere.
	folder string
}

// KeepLauncherIn names a folder for the compiled launcher, which each process would otherwise compile anew.
func (s *Sandbox) KeepLauncherIn(folder string) {
	if s.launchers == nil {
		return
	}
	s.launchers.mu.Lock()
	defer s.launchers.mu.Unlock()
	s.launchers.folder = folder
}

// CheckLauncher says why bots start slowly here, each in a new bubblewrap, or returns nil.
func (s *Sandbox) CheckLauncher() error {
	if s.launchers == nil {
		return errors.New(noLauncherVariable + " is set")
	}
	process, err := s.Start(Program{Args: []string{"/bin/true"}, FixedProc: true}, Limits{})
	if err != nil {
		return err
	}
	return errors.Join(process.unlaunched, process.Close())
}

// take returns an idle launcher for a view, or starts one.
func (p *launchers) take(s *Sandbox, view sharedView) (*launcher, error) {
	p.mu.Lock()
	found, unusable, folder := p.remove(func(l *launcher) bool { return l.view == view.key }), p.unusable, p.folder
	p.mu.Unlock()
	if found != nil || unusable != nil {
		return found, unusable
	}
	code, err := s.compiledLauncher(folder)
	if err == nil {
		found, err = s.startLauncher(view, code)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.worked = p.worked || err == nil
	if !p.worked {
		p.unusable = err
	}
	return found, err
}

// remove takes out the chosen launcher that was used last, so that those beyond the need retire. It may return nil.
func (p *launchers) remove(chosen func(*launcher) bool) *launcher {
	for i, l := range slices.Backward(p.idle) {
		if chosen(l) {
			p.idle = slices.Delete(p.idle, i, i+1)
			l.retirement.Stop()
			return l
		}
	}
	return nil
}

// giveBack takes a launcher whose bot has ended.
func (p *launchers) giveBack(l *launcher) error {
	if l.broken {
		return l.end()
	}
	p.mu.Lock()
	l.retirement = time.AfterFunc(launcherPatience, func() { _ = p.retire(l) }) // there is nobody to tell
	p.idle = append(p.idle, l)
	oldest, crowded := p.idle[0], len(p.idle) > idleLaunchers
	p.mu.Unlock()
	if crowded {
		return p.retire(oldest)
	}
	return nil
}

// retire ends a launcher, unless it has just been taken.
func (p *launchers) retire(old *launcher) error {
	p.mu.Lock()
	found := p.remove(func(l *launcher) bool { return l == old })
	p.mu.Unlock()
	if found == nil {
		return nil
	}
	return found.end()
}

// launch has a launcher set the sandbox up. After an error the cell is as it was.
func (c *cell) launch(stdio [3]int) error {
	view, own, err := c.splitView()
	if err != nil {
		return err
	}
	request, err := c.launchRequest(own)
	if err != nil {
		return err
	}
	var theirs descriptors
	defer theirs.close()
	theirGate, gate, err := pipe(&theirs, &c.files)
	if err != nil {
		return err
	}
	l, err := c.box.launchers.take(c.box, view)
	if err != nil {
		return err
	}
	pid, sandbox, err := l.launch(request, stdio, theirGate)
	if err != nil {
		return errors.Join(err, l.end())
	}
	first, err := openHandle(pid, &c.files)
	if err == nil {
		err = setLimits(pid, c.launchedLimits())
	}
	if err != nil {
		closeErr := l.close()
		<-sandbox.done
		return errors.Join(fmt.Errorf("confine a launched bot: %w", err), closeErr, l.socket.Close())
	}
	c.launcher, c.child, c.first, c.gate = l, sandbox, first, gate
	return nil
}

func (c *cell) launchedLimits() map[int]int64 {
	limits := c.resourceLimits()
	if c.user == 0 {
		limits[unix.RLIMIT_NPROC]++ // for the launcher, which is then the same user
	}
	return limits
}
