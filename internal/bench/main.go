// Command bench measures botarena against its speed targets, and prints a table. `make bench` runs it.
// It exits with 1 if a target is missed. Wall times mean little unless the machine is otherwise idle.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"regexp"
	"runtime"
	"slices"
	"text/tabwriter"
)

// measurements run in this order. Each kind has a file of its own.
var measurements = []measurement{
	{"play", measurePlay},
	{"slots", measureSlots},
	{"referee", measureReferees},
	{"sdk", measureSDK},
	{"replay", measureReplays},
	{"version", measureVersion},
	{"similar", measureSimilar},
	{"server", measureServer},
	{"workshop", measureWorkshop},
	{"frames", measureFrames},
	{"channel", measureChannel},
	{"evening", measureEvening},
	{"heavy", measureHeavy},
	{"scale", measureScale},
	{"live", measureLive},
	{"growth", measureGrowth},
	{"deletion", measureDeletion},
}

// onRequest names the measurements that take so long that they run only when -only picks them.
var onRequest = []string{"growth"}

type measurement struct {
	name string
	run  func(context.Context, *bench) ([]row, error)
}

// row is one line of the table. One without a target is there to explain the others.
type row struct {
	what, measured, target string
	missed                 bool
}

func main() {
	log.SetFlags(0)
	b := &bench{}
	flag.StringVar(&b.botarena, "botarena", "bin/botarena", "the binary to measure")
	flag.IntVar(&b.games, "games", 500, "games in a series")
	flag.IntVar(&b.rounds, "rounds", 3, "times to repeat a series, of which the median counts")
	flag.IntVar(&b.cores, "cores", runtime.NumCPU(), "games at once, for the floor and the product alike")
	flag.IntVar(&b.crowd, "crowd", 30, "users who submit slow bots in the evening")
	flag.BoolVar(&b.keep, "keep", false, "leave the data folders, to profile a server on them")
	flag.StringVar(&b.dir, "data", "", "a folder that -keep left, whose large contests are then not generated again")
	only := flag.String("only", "", "a regular expression that picks measurements by name")
	flag.Parse()
	if err := run(b, *only); err != nil {
		log.Fatal("bench: ", err)
	}
}

func run(b *bench, only string) (err error) {
	chosen, err := regexp.Compile(only)
	if err != nil {
		return fmt.Errorf("-only: %w", err)
	}
	if min(b.games, b.rounds, b.cores, b.crowd) < 1 {
		return errors.New("-games, -rounds, -cores and -crowd must be at least 1")
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	if err := b.open(); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, b.close()) }()

	var rows []row
	var names []string
	for _, m := range measurements {
		names = append(names, m.name)
		if !chosen.MatchString(m.name) || only == "" && slices.Contains(onRequest, m.name) {
			continue
		}
		log.Printf("measuring %s", m.name)
		found, failure := m.run(ctx, b)
		rows = append(rows, found...)
		if failure != nil {
			err = fmt.Errorf("%s: %w", m.name, failure)
			break
		}
	}
	if rows == nil && err == nil {
		return fmt.Errorf("-only %q picks none of %v", only, names)
	}
	return errors.Join(err, report(b, rows))
}

func report(b *bench, rows []row) error {
	fmt.Printf("\n%s/%s, %d of %d cores, %d games a series, median of %d\n\n", runtime.GOOS, runtime.GOARCH, b.cores, runtime.NumCPU(), b.games, b.rounds)
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 3, ' ', 0)
	fmt.Fprintln(table, "WHAT\tMEASURED\tTARGET\t")
	var err error
	for _, r := range rows {
		verdict := ""
		if r.missed {
			verdict, err = "MISSED", errors.New("a target was missed")
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", r.what, r.measured, r.target, verdict)
	}
	return errors.Join(err, table.Flush())
}
