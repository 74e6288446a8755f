// Botarena hosts game-AI contests, and is the contestant's workbench for them.
// This package holds flags and wiring only, a file per command.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"reflect"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/botarena/botarena/internal/rating"
	"github.com/botarena/botarena/internal/terminal"
)

// version is set by the linker in a release.
var version = "dev"

const (
	exitFailure     = 1
	exitUsage       = 2
	exitInterrupted = 130
)

type commands struct {
	Init    initCmd    `cmd:"" group:"local" help:"Write a starter bot."`
	Play    playCmd    `cmd:"" group:"local" help:"Build bots and play them against each other."`
	Compare compareCmd `cmd:"" group:"local" help:"Test whether a new version is better than an old one."`
	League  leagueCmd  `cmd:"" group:"local" help:"Play a round robin and print the rated table."`
	Tune    tuneCmd    `cmd:"" group:"local" help:"Search for the values of a bot's parameters that win most."`
	Replay  replayCmd  `cmd:"" group:"local" help:"Verify a replay, or print the input that one seat received."`
	Similar similarCmd `cmd:"" group:"local" help:"List the bots whose source is most alike."`
	Game    gameCmd    `cmd:"" group:"local" help:"Write, check and install a game of your own."`
	Doctor  doctorCmd  `cmd:"" group:"local" help:"Check the sandbox, the toolchains and the database."`
	Install installCmd `cmd:"" group:"local" help:"Install a language's toolchain and libraries."`

	Login       loginCmd       `cmd:"" group:"remote" help:"Log in to a server."`
	Logout      logoutCmd      `cmd:"" group:"remote" help:"Revoke and forget your token."`
	Submit      submitCmd      `cmd:"" group:"remote" help:"Send a bot, and follow it to its rank."`
	Watch       watchCmd       `cmd:"" group:"remote" help:"Send each save of a file to the workshop, and play it."`
	Status      statusCmd      `cmd:"" group:"remote" help:"List your bots, or show one submission."`
	Leaderboard leaderboardCmd `cmd:"" group:"remote" help:"Print leaderboards."`

	Serve   serveCmd   `cmd:"" group:"organiser" help:"Run the site, with a worker and its own PostgreSQL."`
	Worker  workerCmd  `cmd:"" group:"organiser" help:"Join a server as one more worker."`
	Backup  backupCmd  `cmd:"" group:"organiser" help:"Write the whole database to one file, even while the server runs."`
	Restore restoreCmd `cmd:"" group:"organiser" help:"Load a backup into a new data folder or an empty database."`
	Health  healthCmd  `cmd:"" group:"organiser" help:"Exit with 0 if a server or worker on this machine is healthy."`

	Version kong.VersionFlag `help:"Print the version."`
}

var groups = kong.Groups{
	"local":     "On your own machine:",
	"remote":    "With a contest's server:",
	"organiser": "For organisers:",
}

func main() {
	os.Exit(run(os.Args[1:]))
}

func run(args []string) int {
	// Scripts ask this often, and it needs no parser.
	if slices.Equal(args, []string{"--version"}) {
		fmt.Println(versionLine())
		return 0
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// The first signal asks the command to finish; a second one ends the process.
	context.AfterFunc(ctx, stop)

	parser := newParser(ctx)
	if len(args) == 0 {
		args = []string{"--help"}
	}
	command, err := parser.Parse(flagsFirst(parser.Model, args))
	if err != nil {
		complain(strings.Replace(err.Error(), `"EOL" (<nil>)`, "nothing", 1) + usageHint(err))
		return exitUsage
	}
	switch err := command.Run(); {
	case err == nil:
		return 0
	case ctx.Err() != nil:
		complain("interrupted")
		return exitInterrupted
	default:
		complain(err.Error())
		return exitFailure
	}
}

func newParser(ctx context.Context) *kong.Kong {
	return kong.Must(&commands{},
		kong.Name("botarena"),
		kong.Description("Host game-AI contests, and write bots for them."),
		kong.Vars{"version": versionLine(), "games": gameNames(), "margin": fmt.Sprint(rating.DefaultMargin)},
		kong.KindMapper(reflect.String, kong.MapperFunc(exactString)),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, NoExpandSubcommands: true}),
		kong.WithHyphenPrefixedParameters(true), // --seed -5
		kong.BindFor(ctx),
		groups,
	)
}

func complain(message string) {
	fmt.Fprintln(os.Stderr, "botarena:", terminal.Text(message))
}

// usageHint lists what would have been accepted where a command line went wrong.
func usageHint(err error) string {
	failure, ok := errors.AsType[*kong.ParseError](err)
	if !ok || failure.Context == nil {
		return ""
	}
	node := failure.Context.Selected()
	if node == nil {
		node = failure.Context.Model.Node
	}
	var choices []string
	for _, child := range node.Children {
		if !child.Hidden {
			choices = append(choices, child.Name)
		}
	}
	label := "commands"
	if len(choices) == 0 {
		label = "flags"
		for _, flag := range node.Flags {
			choices = append(choices, "--"+flag.Name)
		}
	}
	hint := fmt.Sprintf("\nSee `%s --help`.", node.FullPath())
	if len(choices) == 0 {
		return hint
	}
	return fmt.Sprintf("\nThe %s are %s.%s", label, strings.Join(choices, ", "), hint)
}

// versionLine falls back on what the Go tool recorded, in a build that is not a release.
func versionLine() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "dev" && strings.HasPrefix(info.Main.Version, "v") {
		return "botarena " + info.Main.Version
	}
	return "botarena " + version
}
