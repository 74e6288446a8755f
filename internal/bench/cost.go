package main

import (
	"fmt"
	"os"
	"time"
)

// cost is what one game or match took.
type cost struct {
	wall time.Duration
	// cpu is the whole machine's. The kernel takes sandboxes apart on threads of its own, which no process is charged.
	cpu time.Duration
}

func (c cost) String() string {
	return fmt.Sprintf("%s (%s of CPU)", milliseconds(c.wall), milliseconds(c.cpu))
}

// costOf times work that plays a number of games.
func costOf(games int, work func() error) (cost, error) {
	before, err := busyTime()
	if err != nil {
		return cost{}, err
	}
	began := time.Now()
	if err := work(); err != nil {
		return cost{}, err
	}
	wall := time.Since(began)
	after, err := busyTime()
	return cost{wall / time.Duration(games), (after - before) / time.Duration(games)}, err
}

func busyTime() (time.Duration, error) {
	stat, err := os.ReadFile("/proc/stat")
	if err != nil {
		return 0, err
	}
	var user, nice, system, idle, disk, interrupts, softInterrupts int64
	if _, err := fmt.Sscanf(string(stat), "cpu %d %d %d %d %d %d %d", &user, &nice, &system, &idle, &disk, &interrupts, &softInterrupts); err != nil {
		return 0, fmt.Errorf("read /proc/stat: %w", err)
	}
	const tick = 10 * time.Millisecond
	return time.Duration(user+nice+system+interrupts+softInterrupts) * tick, nil
}

func medianCost(costs []cost) cost {
	var walls, cpus []time.Duration
	for _, c := range costs {
		walls, cpus = append(walls, c.wall), append(cpus, c.cpu)
	}
	return cost{median(walls), median(cpus)}
}

// againstFloor returns the rows for a cost whose time may be at most a multiple of the floor's.
func againstFloor(what string, c, floor cost, most float64) []row {
	ratio := float64(c.wall) / float64(floor.wall)
	return []row{
		{what: "the floor, a game", measured: floor.String()},
		{what: what, measured: c.String()},
		{
			what:     "  times the floor",
			measured: fmt.Sprintf("%.2f× (%.2f× of CPU)", ratio, float64(c.cpu)/float64(floor.cpu)),
			target:   fmt.Sprintf("≤ %g×", most),
			missed:   ratio > most,
		},
	}
}
