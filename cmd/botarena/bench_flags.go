package main

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/terminal"
	"github.com/botarena/botarena/internal/workbench"
)

// benchFlags are shared by the commands that play games on this machine.
type benchFlags struct {
	Game string `arg:"" help:"The game: ${games}, or a game's folder."`

	League string            `help:"The league whose rules apply, in a game that has leagues." placeholder:"L"`
	Seed   *int64            `help:"The first seed (default: a random one)." placeholder:"N"`
	Option map[string]string `help:"Set one of the game's options, such as double_moves=off." placeholder:"NAME=VALUE"`
	Param  []string          `help:"Give your own BOTs an environment variable, or in tune a range LOW..HIGH. Repeatable." sep:"none" placeholder:"NAME=VALUE"`

	Memory    *byteSize      `help:"Each bot's memory limit (default: the game's)." placeholder:"64MiB"`
	Time      *time.Duration `help:"CPU time for an answer (default: the game's)." placeholder:"50ms"`
	FirstTime *time.Duration `help:"CPU time for start-up and the first answer (default: the game's)." placeholder:"1s"`
	Grace     *time.Duration `help:"CPU time that a bot may overrun by in a whole game (default: the game's)." placeholder:"50ms"`

	Language []string `help:"Override the detected language. Repeat it for your next BOT." aliases:"lang" sep:"none" placeholder:"L"`
	Entry    []string `help:"Override the detected entry point. Repeat it for the next folder." sep:"none" placeholder:"FILE"`
	Include  []string `help:"Put back a file, a folder or a pattern such as 'nets/*.png' that is left out. Repeatable." sep:"none" placeholder:"PATH"`
	toolchainFlags
	sdkFlags

	Jobs            int  `help:"Games at once (default: one for each core)." short:"j" placeholder:"N"`
	UnsafeNoSandbox bool `help:"Run bots as yourself, with no isolation. An exec: BOT needs it."`
	Trace           bool `help:"Print every message to and from a game folder's referee, and its stderr."`
	jsonFlag
}

const mostJobs = 1024

// Validate is called by kong.
func (f *benchFlags) Validate() error {
	switch {
	case f.Jobs < 0 || f.Jobs > mostJobs:
		return fmt.Errorf("--jobs must be from 1 to %d", mostJobs)
	case f.Time != nil && *f.Time <= 0, f.FirstTime != nil && *f.FirstTime <= 0:
		return errors.New("--time and --first-time must be more than 0, such as 50ms")
	case f.Grace != nil && *f.Grace < 0:
		return errors.New("--grace cannot be negative")
	}
	if _, err := workbench.ParseParameters(f.Param); err != nil {
		return fmt.Errorf("--param: %w", err)
	}
	return nil
}

// seatsFlag is for the commands that choose who sits where.
type seatsFlag struct {
	Seats int `help:"The number of seats at a game (default: the first that the game lists)." placeholder:"N"`
}

// withBench prepares to play games with a number of seats, 0 for the game's default, and does the work.
func (f *benchFlags) withBench(ctx context.Context, seats int, work func(*workbench.Bench) error) error {
	g, err := f.finder(f.toolchainFlags).Find(ctx, f.Game)
	if err != nil {
		return err
	}
	parameters, err := workbench.ParseParameters(f.Param)
	if err != nil {
		return err
	}
	limits := g.Limits
	override(&limits.Answer, f.Time)
	override(&limits.FirstAnswer, f.FirstTime)
	override(&limits.Grace, f.Grace)
	override(&limits.MemoryBytes, (*int64)(f.Memory))
	bench, err := workbench.Open(ctx, workbench.Settings{
		Game: g, Setup: game.Setup{League: f.League, Seats: seats, Options: f.Option}, FirstSeed: f.Seed, Limits: limits,
		Jobs: f.Jobs, Languages: f.Language, Entries: f.Entry, Include: f.Include, Parameters: parameters, Folders: f.folders(),
		NoSandbox: f.UnsafeNoSandbox, JSON: f.JSON, Trace: f.Trace,
	}, terminal.Standard())
	if err != nil {
		return err
	}
	return errors.Join(work(bench), bench.Close())
}

func override[T any](value, given *T) {
	if given != nil {
		*value = *given
	}
}

// checkCount refuses a number of games or seeds that is too small to mean anything, or too large to finish.
func checkCount(flag string, count, least int) error {
	const most = 10_000_000
	if count < least || count > most {
		return fmt.Errorf("%s must be from %d to %d", flag, least, most)
	}
	return nil
}

// byteSize is an amount of memory. As on contest sites, 64MB means 64MiB.
type byteSize int64

// UnmarshalText reads a number with its unit.
func (s *byteSize) UnmarshalText(text []byte) error {
	parts := regexp.MustCompile(`^(\d+(?:\.\d+)?) ?(?:([KMG])(?:I?B)?|B?)$`).FindStringSubmatch(strings.ToUpper(string(text)))
	if parts == nil {
		return fmt.Errorf("%q is not a size such as 64MiB or 1GiB", text)
	}
	number, err := strconv.ParseFloat(parts[1], 64)
	number *= map[string]float64{"": 1, "K": 1 << 10, "M": 1 << 20, "G": 1 << 30}[parts[2]]
	if err != nil || number < 1<<20 || number > 1<<40 {
		return fmt.Errorf("%q is not from 1MiB to 1024GiB; give the unit, as in 64MiB", text)
	}
	*s = byteSize(number)
	return nil
}
