package sandbox

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"time"

	"golang.org/x/sys/unix"
)

const (
	buildMeterInterval = 10 * time.Millisecond
	// Walking the writable mounts costs more than reading /proc, so it is done less often.
	buildDiskInterval = 250 * time.Millisecond
	buildFiles        = 50_000
	// longestWait is the most waiting that one reading can prove. A longer gap may be the host's.
	longestWait = 100 * time.Millisecond
	// A build that stays within its limits for starvedAfter, and starvedFactor times Wall, is on a host that is no use.
	starvedAfter  = time.Minute
	starvedFactor = 10
)

// Run runs a build to its end, with nothing on stdin. It may start other processes, and none
// outlives it. An error is the platform's fault; the program's own failure is in the Result.
func (s *Sandbox) Run(ctx context.Context, p Program, l Limits) (Result, error) {
	return s.run(ctx, p, l, s.cgroups)
}

func (s *Sandbox) run(ctx context.Context, p Program, l Limits, cgroups *cgroupParent) (Result, error) {
	r := &running{cell: cell{box: s, kind: build, program: p, limits: l.withDefaults(p)}, output: -1}
	err := r.start(cgroups)
	if err == nil {
		err = r.watch(ctx)
	}
	if err == nil {
		err = r.finish()
	}
	if errors.Is(err, errSetup) {
		err = errors.Join(err, r.kill(), r.drain())
		err = fmt.Errorf("%w: %s", err, bytes.TrimSpace(r.result.Output))
	}
	return r.result, errors.Join(err, r.close())
}

// running is a build under way.
type running struct {
	cell
	// output is -1 once it has been read to its end.
	output int
	result Result
	// waited is for how long none of its processes wanted a core or the disk.
	waited time.Duration
}

func (r *running) start(cgroups *cgroupParent) error {
	var theirs descriptors
	defer theirs.close()
	stdin, err := holding(&theirs, nil)
	if err != nil {
		return err
	}
	var stdout int
	r.output, stdout, err = stream(&r.files, &theirs)
	if err != nil {
		return err
	}
	if err := r.open([3]int{stdin, stdout, stdout}); err != nil || r.first == nil {
		return err
	}
	r.cgroup = cgroups.enclose(r.first.pid, r.limits)
	r.cgroup.wait()
	r.release()
	return nil
}

// watch collects output until the build ends or passes a limit.
func (r *running) watch(ctx context.Context) error {
	began := time.Now()
	metered, walked := began, began
	for r.result.Exceeded == "" && !r.child.ended() {
		if err := ctx.Err(); err != nil {
			return err
		}
		if wall := time.Since(began); wall > starvedAfter+starvedFactor*r.limits.Wall {
			return fmt.Errorf("the host stalled: a build got %v of CPU time in %v", r.result.CPU, wall.Round(time.Second))
		}
		if r.output < 0 {
			select {
			case <-r.child.done:
			case <-time.After(buildMeterInterval):
			}
		} else if _, err := r.collect(buildMeterInterval); err != nil {
			return err
		}
		if time.Since(metered) >= buildMeterInterval {
			r.meter(time.Since(metered))
			metered = time.Now()
		}
		if time.Since(walked) >= buildDiskInterval {
			r.measureMounts()
			walked = time.Now()
		}
	}
	return nil
}

// collect waits for some output, and reports whether there was any.
func (r *running) collect(patience time.Duration) (bool, error) {
	ready, err := uninterrupted(func() (int, error) {
		return unix.Poll([]unix.PollFd{{Fd: int32(r.output), Events: unix.POLLIN}}, int(patience.Milliseconds()))
	})
	if ready <= 0 {
		return false, err
	}
	var buffer [16 << 10]byte
	n, err := read(r.output, buffer[:])
	if n <= 0 {
		r.output = -1
		return false, err
	}
	room := int(r.limits.OutputBytes) - len(r.result.Output)
	r.result.Output = append(r.result.Output, buffer[:min(n, room)]...)
	r.note(n > room, Output)
	return n <= room, nil
}

func (r *running) drain() error {
	for {
		if more, err := r.collect(0); !more {
			return err
		}
	}
}

// note records the first limit that was passed.
func (r *running) note(passed bool, limit Limit) {
	if passed && r.result.Exceeded == "" {
		r.result.Exceeded = limit
	}
}

func (r *running) meter(sinceLast time.Duration) {
	top := r.child.pid
	if r.first != nil {
		top = r.first.pid
		r.note(scratchFiles(top, r.limits) > buildFiles, Files)
	}
	var cpu time.Duration
	var memory int64
	waiting := true
	for _, pid := range family(top) {
		stat := readStat(procPath(pid, "stat"))
		cpu += stat.cpu
		memory += r.memoryOf(pid, stat, r.limits.MemoryBytes-memory)
		waiting = waiting && (stat.state == 'Z' || asleep(pid))
	}
	if waiting {
		r.waited += min(sinceLast, longestWait)
	}
	r.result.CPU = max(r.result.CPU, cpu)
	r.note(memory > r.limits.MemoryBytes, Memory)
	r.note(cpu > r.limits.CPU, CPU)
	r.note(cpu+r.waited > r.limits.Wall, Wall)
}

// measureMounts bounds what is written to the host's disk. What cannot be measured is too much.
func (r *running) measureMounts() {
	var files, size int64
	err := walkWritable(r.program.Mounts, func(_ string, info fs.FileInfo) error {
		files++
		if info.Mode().IsRegular() {
			size += info.Size()
		}
		if files > buildFiles || size > r.limits.ScratchBytes {
			return unix.EDQUOT
		}
		return nil
	})
	r.note(err != nil, Files)
}

func (r *running) finish() error {
	stopped := r.result.Exceeded != ""
	if err := errors.Join(r.kill(), r.drain()); err != nil {
		return err
	}
	r.result.CPU = max(r.result.CPU, r.child.cpu)
	if stopped {
		r.result.ExitCode = signalBase + int(unix.SIGKILL)
		return nil
	}
	exit, err := r.exit()
	if err != nil {
		return err
	}
	r.result.ExitCode = exit.Code
	r.note(exit.Exceeded != "", exit.Exceeded)
	r.note(r.result.CPU > r.limits.CPU, CPU)
	r.measureMounts()
	return nil
}
