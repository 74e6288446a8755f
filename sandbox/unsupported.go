//go:build !linux

package sandbox

import (
	"context"
	"errors"
	"io"
	"time"
)

var errNotLinux = errors.New("bots can only be built and run on Linux: use Docker (`make up`), or WSL 2 on Windows")

// Sandbox runs nothing on this system.
type Sandbox struct{}

// Process cannot be started on this system.
type Process struct{}

// New says where to find Linux.
func New() (*Sandbox, error) { return nil, errNotLinux }

// Unsafe returns a Sandbox that refuses every program.
func Unsafe() *Sandbox { return &Sandbox{} }

// OnOneCore calls f.
func OnOneCore(f func()) { f() }

// HoldCore does nothing.
func HoldCore() (release func()) { return func() {} }

// HasHardMemoryLimit is false.
func (*Sandbox) HasHardMemoryLimit() bool { return false }

// Hide has nothing to hide from.
func (*Sandbox) Hide(...string) error { return nil }

// KeepLauncherIn has no launcher to keep.
func (*Sandbox) KeepLauncherIn(string) {}

// CheckLauncher refuses.
func (*Sandbox) CheckLauncher() error { return errNotLinux }

// Run refuses.
func (*Sandbox) Run(context.Context, Program, Limits) (Result, error) { return Result{}, errNotLinux }

// Start refuses.
func (*Sandbox) Start(Program, Limits) (*Process, error) { return nil, errNotLinux }

// Send is never reached.
func (*Process) Send([]byte) {}

// Unread is never reached.
func (*Process) Unread() int { return 0 }

// Receive is never reached.
func (*Process) Receive(time.Duration, io.Writer, io.Writer) (bool, error) { return false, errNotLinux }

// Resume is never reached.
func (*Process) Resume() {}

// MoveHere is never reached.
func (*Process) MoveHere() {}

// Pause is never reached.
func (*Process) Pause() {}

// CPU is never reached.
func (*Process) CPU() time.Duration { return 0 }

// RuntimeCPU is never reached.
func (*Process) RuntimeCPU() time.Duration { return 0 }

// Asleep is never reached.
func (*Process) Asleep() bool { return false }

// Exceeded is never reached.
func (*Process) Exceeded() Limit { return "" }

// MemoryLeft is never reached.
func (*Process) MemoryLeft() int64 { return 0 }

// Exited is never reached.
func (*Process) Exited() (*Exit, error) { return nil, errNotLinux }

// Close is never reached.
func (*Process) Close() error { return nil }
