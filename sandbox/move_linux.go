package sandbox

import "path"

// MoveHere moves a paused process to the caller's core. One that outlives its match would otherwise
// stay on the core of its first Resume, and wait there for another match's bots.
func (p *Process) MoveHere() {
	pid := p.pid()
	if pid == 0 || !p.box.isolates() {
		return
	}
	core := currentCore()
	for _, thread := range threads(pid) {
		_ = pin(int(number([]byte(path.Base(thread)))), core) // If it fails, the thread only runs where it did.
	}
}
