package workbench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/botarena/botarena/internal/detect"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/internal/terminal"
	"github.com/botarena/botarena/internal/toolchain"
	"github.com/botarena/botarena/sandbox"
)

const (
	housePrefix = "house:"
	execPrefix  = "exec:"
	humanName   = "human"
)

// argument is one BOT of a command line.
type argument struct {
	// name is without the parameters, and label is all that was written.
	name, label string
	parameters  Parameters
	// files are nil unless it is the contestant's own source.
	files           source.Files
	language, entry string
	include         []string
}

// bot is an argument in one role.
type bot struct {
	name       string
	parameters Parameters
	// Either there is a plan to build, with its key, or the bot is ready.
	found *detect.Result
	plan  *toolchain.Plan
	key   string
	ready sandbox.Program
}

// read loads the BOTs that are paths, and deals out the overrides: languages to all of them in
// order, and entry points to those that are more than one file. A path named again keeps its own.
func (b *Bench) read(names []string) ([]argument, error) {
	languages, entries := b.Languages, b.Entries
	arguments := make([]argument, len(names))
	earlier := map[string]argument{}
	for i, label := range names {
		name, own, err := splitParameters(label)
		if err != nil {
			return nil, err
		}
		arg := earlier[name]
		arg.name, arg.label, arg.parameters = name, label, own
		if !strings.HasPrefix(name, housePrefix) {
			arg.parameters = b.Parameters.with(own)
		}
		if name != humanName && !strings.HasPrefix(name, housePrefix) && !strings.HasPrefix(name, execPrefix) {
			arg.files, err = source.FromPath(name, b.Include...)
			if err != nil {
				return nil, b.withBotHint(err)
			}
			arg.include = source.Include(b.Include).Among(arg.files)
			if len(languages) > 0 {
				arg.language, languages = languages[0], languages[1:]
			}
			if _, single := arg.files[filepath.Base(name)]; len(entries) > 0 && (!single || len(arg.files) > 1) {
				arg.entry, entries = EntryWithin(name, entries[0]), entries[1:]
			}
		}
		arguments[i], earlier[name] = arg, arg
	}
	if len(languages) > 0 {
		return nil, fmt.Errorf("--language %s has no BOT left to apply to: give it once for each of your own, in order", languages[0])
	}
	if len(entries) > 0 {
		return nil, fmt.Errorf("--entry %s has no BOT left to apply to: give it once for each folder or archive, in order", entries[0])
	}
	for _, wanted := range b.Include {
		if !slices.ContainsFunc(arguments, func(arg argument) bool { return slices.Contains(arg.include, wanted) }) {
			return nil, fmt.Errorf("--include %s names no file in any BOT: give a path within a folder or archive", wanted)
		}
	}
	return arguments, nil
}

// EntryWithin accepts an entry point relative to its folder, or as a shell completes it from outside.
func EntryWithin(folder, entry string) string {
	if entry == "" {
		return ""
	}
	if _, err := os.Stat(filepath.Join(folder, entry)); err != nil {
		absoluteFolder, _ := filepath.Abs(folder)
		absoluteEntry, _ := filepath.Abs(entry)
		if relative, err := filepath.Rel(absoluteFolder, absoluteEntry); err == nil && filepath.IsLocal(relative) {
			entry = relative
		}
	}
	return filepath.ToSlash(filepath.Clean(entry))
}

func (b *Bench) withBotHint(err error) error {
	if !problem.Is(err, problem.NotFound) {
		return err
	}
	var house []string
	for _, houseBot := range b.Game.HouseBots {
		if name := housePrefix + houseBot.Name; !slices.Contains(house, name) {
			house = append(house, name)
		}
	}
	if len(house) == 0 {
		return fmt.Errorf("%w\nA BOT is a source file or a folder", err)
	}
	return fmt.Errorf("%w\nA BOT is a source file, a folder, or one of %s", err, strings.Join(house, ", "))
}

// cast prepares an argument to play in a seat, short of building it.
func (b *Bench) cast(arg argument, seat int) (*bot, error) {
	if arg.name == humanName {
		return nil, errors.New("human plays single games only, with `botarena play`")
	}
	if command, ok := strings.CutPrefix(arg.name, execPrefix); ok {
		program, err := b.readyProgram(command)
		if err != nil {
			return nil, err
		}
		return &bot{name: arg.label, parameters: arg.parameters, ready: program}, nil
	}
	request := detect.Request{Game: b.Game, Role: b.Game.RoleOf(seat).Name, Files: arg.files, Language: arg.language, Entry: arg.entry, Include: arg.include}
	if name, ok := strings.CutPrefix(arg.name, housePrefix); ok {
		if name == "boss" && b.Game.Referee.SDK != "" {
			name += b.Setup.League
		}
		houseBot, err := b.Game.HouseBot(name, request.Role)
		if err != nil {
			return nil, err
		}
		request.Files, request.Entry, err = b.Game.HouseFiles(houseBot)
		if err != nil {
			return nil, err
		}
	}
	found, err := detect.Bot(b.languages, request)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", arg.name, err)
	}
	plan, err := found.Plan(b.languages, request.Game, request.Role, found.Files)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", arg.name, err)
	}
	return &bot{name: arg.label, parameters: arg.parameters, found: found, plan: plan, key: b.builder.Key(plan)}, nil
}

// readyProgram splits a command at spaces, except between quotes. No shell is involved.
func (b *Bench) readyProgram(command string) (sandbox.Program, error) {
	if !b.NoSandbox {
		return sandbox.Program{}, errors.New("an exec: bot runs outside the sandbox, so it needs --unsafe-no-sandbox")
	}
	var args []string
	for _, word := range regexp.MustCompile(`"([^"]*)"|'([^']*)'|(\S+)`).FindAllStringSubmatch(command, -1) {
		args = append(args, strings.Join(word[1:], ""))
	}
	if len(args) == 0 {
		return sandbox.Program{}, errors.New(`exec: needs a command, as in "exec:python3 bot.py"`)
	}
	path, err := exec.LookPath(args[0])
	if err != nil {
		return sandbox.Program{}, fmt.Errorf("cannot run %s%s: %w", execPrefix, command, err)
	}
	dir, err := os.Getwd()
	if !filepath.IsAbs(path) {
		path = filepath.Join(dir, path)
	}
	return sandbox.Program{Args: append([]string{path}, args[1:]...), Env: os.Environ(), Dir: dir}, err
}

// build says what was detected in the contestant's own bots, and builds all that need it.
func (b *Bench) build(ctx context.Context, bots []*bot) error {
	said, byKey := map[string]bool{}, map[string]*bot{}
	for _, each := range bots {
		if each.plan == nil {
			continue
		}
		if note := b.describe(each); !strings.HasPrefix(each.name, housePrefix) && !said[note] {
			b.console.Notef("%s", note)
			said[note] = true
		}
		byKey[each.key] = cmp.Or(byKey[each.key], each)
	}
	defer b.console.StartWaiting("Building...")()
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(b.Jobs)
	for _, each := range byKey {
		group.Go(func() error {
			_, err := b.programOf(ctx, each)
			return err
		})
	}
	return group.Wait()
}

// programOf is asked for every game, which keeps a bot's files in the cache through a long league.
func (b *Bench) programOf(ctx context.Context, each *bot) (sandbox.Program, error) {
	if each.plan == nil {
		program := each.ready
		program.Env = each.parameters.addTo(program.Env)
		return program, nil
	}
	program, err := b.builder.Program(ctx, each.key, b.Limits.MemoryBytes, func(ctx context.Context) ([]byte, error) {
		artifact, err := b.builder.Build(ctx, each.plan)
		if err != nil {
			return nil, err
		}
		return artifact.Archive, nil
	})
	if failure, ok := errors.AsType[*toolchain.BuildError](err); ok {
		return program, fmt.Errorf("%s: %s", each.name, strings.TrimSpace(failure.Reason.EN+"\n"+failure.Log))
	}
	if err != nil {
		return program, fmt.Errorf("%s: %w", each.name, err)
	}
	program.Env = each.parameters.addTo(program.Env)
	return program, nil
}

func (b *Bench) describe(each *bot) string {
	plan := each.found
	note := each.name + ": " + plan.Language
	if path, _, _ := splitParameters(each.name); plan.Entry != filepath.Base(path) { // the name has been read once already
		note += ", entry point " + terminal.Line(plan.Entry)
	}
	if others := slices.DeleteFunc(slices.Clone(plan.Candidates), func(path string) bool { return path == plan.Entry }); len(others) > 0 {
		note += terminal.Line(fmt.Sprintf(" (--entry chooses another: %s)", strings.Join(others, ", ")))
	}
	lines := []string{note}
	for _, normalised := range plan.Notes {
		lines = append(lines, terminal.Line(normalised.EN))
	}
	if leftOut := plan.LeftOutNote(); !leftOut.IsZero() {
		lines = append(lines, terminal.Line(leftOut.EN)+" (--include puts one back)")
	}
	return strings.Join(lines, "\n  ")
}
