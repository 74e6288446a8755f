package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/alecthomas/kong"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/game/folders"
	"github.com/botarena/botarena/internal/game/games"
	"github.com/botarena/botarena/internal/terminal"
	"github.com/botarena/botarena/internal/workbench"
)

// jsonFlag is for every command that prints a result.
type jsonFlag struct {
	JSON bool `help:"Print results as JSON, one value a line." name:"json"`
}

// toolchainFlags say where languages are defined and builds are kept.
type toolchainFlags struct {
	LanguageDir string `help:"A folder of language definitions to add or override." env:"BOTARENA_LANGUAGE_DIR" placeholder:"DIR"`
	Cache       string `help:"The folder for builds (default: botarena in the XDG cache folder)." env:"BOTARENA_CACHE" placeholder:"DIR"`
}

func (f toolchainFlags) folders() workbench.Folders {
	return workbench.Folders{LanguageDir: f.LanguageDir, CacheDir: f.Cache}
}

// findGame takes a built-in game's name, a folder, an archive or a GitHub URL.
func (f toolchainFlags) findGame(ctx context.Context, name string) (*game.Game, error) {
	return gameFinder(f).Find(ctx, name)
}

func gameFinder(f toolchainFlags) workbench.GameFinder {
	return workbench.GameFinder{
		BuiltIn: games.All(), LanguageDir: f.LanguageDir,
		GitHubAPI: cmp.Or(os.Getenv("BOTARENA_GITHUB_API_URL"), "https://api.github.com"), GitHubToken: os.Getenv("BOTARENA_GITHUB_TOKEN"),
	}
}

// sdkFlags are for a game of CodinGame's SDK whose libraries Maven cannot all get.
type sdkFlags struct {
	Jar []string `help:"For a game of CodinGame's SDK: a jar that Maven cannot get, or a folder of them. Repeatable." sep:"none" placeholder:"PATH"`
	SDK string   `help:"For such a game: build it with this version of the SDK, in place of its own." name:"sdk" placeholder:"VERSION"`
}

func (f sdkFlags) supplies() workbench.SDKSupplies {
	return workbench.SDKSupplies{Jars: f.Jar, Version: f.SDK}
}

func (f sdkFlags) finder(tools toolchainFlags) workbench.GameFinder {
	finder := gameFinder(tools)
	finder.SDK = f.supplies()
	return finder
}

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

// exactString keeps an argument's bytes. Kong's own mapper would damage a file name that is not UTF-8.
func exactString(ctx *kong.DecodeContext, target reflect.Value) error {
	token, err := ctx.Scan.PopValue("string")
	if err == nil {
		target.SetString(token.String())
	}
	return err
}

// flagsFirst lets flags stand between a command's BOTs. Kong ends a list of arguments at the first flag.
func flagsFirst(model *kong.Application, args []string) []string {
	index := slices.IndexFunc(model.Children, func(command *kong.Node) bool { return command.Name == args[0] })
	if index < 0 || !slices.ContainsFunc(model.Children[index].Positional, (*kong.Value).IsSlice) {
		return args
	}
	takesValue := map[string]bool{}
	for _, flag := range model.Children[index].Flags {
		takesValue["-"+string(flag.Short)] = !flag.IsBool()
		for _, name := range append([]string{flag.Name}, flag.Aliases...) {
			takesValue["--"+name] = !flag.IsBool()
		}
	}
	flags, others := []string{args[0]}, []string{"--"}
	for i := 1; i < len(args); i++ {
		switch arg := args[i]; {
		case arg == "--":
			return slices.Concat(flags, others, args[i+1:])
		case !strings.HasPrefix(arg, "-"):
			others = append(others, arg)
		case !takesValue[arg]:
			flags = append(flags, arg)
		case i+1 == len(args):
			return append(flags, arg) // for kong to say that its value is missing
		default:
			flags = append(flags, arg, args[i+1])
			i++
		}
	}
	return append(flags, others...)
}

func gameNames() string {
	var names []string
	for _, g := range games.All() {
		names = append(names, g.Name)
	}
	return strings.Join(append(names, folders.Names()...), ", ")
}
