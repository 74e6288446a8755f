package workbench

import (
	"context"
	"errors"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/match"
	"github.com/botarena/botarena/internal/terminal"
	"github.com/botarena/botarena/internal/toolchain"
	"github.com/botarena/botarena/sandbox"
)

// Health is the result of one check.
type Health string

// The results. What is Missing is needed by only some people; what has Failed, by everyone.
const (
	Healthy Health = "ok"
	Missing Health = "missing"
	Failed  Health = "failed"
)

// houseLanguage is that of the house bots.
const houseLanguage = "cpp"

// Finding is a line of the doctor's report.
type Finding struct {
	Check  string `json:"check"`
	Status Health `json:"status"`
	// Detail says what was found, or what is wrong and the command that fixes it.
	Detail string `json:"detail"`
}

// Examine checks the sandbox, the cache and the named languages, or with no names, every language.
// It builds and plays the game's starter in each one that is installed.
func Examine(ctx context.Context, folders Folders, g *game.Game, names []string) []Finding {
	findings := []Finding{{"sandbox", Healthy, "bots run isolated"}}
	box, boxErr := sandbox.New()
	if boxErr != nil {
		findings[0].Status, findings[0].Detail = Failed, boxErr.Error()
		box = sandbox.Unsafe() // nothing is run in it: looking for compilers needs no isolation
	}
	languages, builder, err := folders.open(box)
	if err != nil {
		return append(findings, Finding{"toolchains", Failed, err.Error()})
	}
	if boxErr == nil {
		if err := box.CheckLauncher(); err != nil {
			findings[0].Detail += ", but each takes some milliseconds longer to start, as there is no launcher: " + err.Error()
		}
	}
	chosen := languages.All()
	if len(names) > 0 {
		chosen, err = findAll(languages, names)
	}
	if err != nil {
		return append(findings, Finding{"toolchains", Failed, err.Error()})
	}
	trial := starterTrial{game: g, languages: languages, builder: builder, runner: match.NewRunner(box, match.Cores())}
	found := make([]Finding, len(chosen))
	var group errgroup.Group
	group.SetLimit(match.Cores())
	for i, language := range chosen {
		group.Go(func() error {
			found[i] = examineLanguage(ctx, trial, language, boxErr == nil)
			return nil
		})
	}
	_ = group.Wait() // a failure is a finding
	return append(findings, found...)
}

func examineLanguage(ctx context.Context, trial starterTrial, language *toolchain.Language, canPlay bool) Finding {
	remedy := ""
	if command := language.InstallCommand(); command != "" {
		remedy = ": run `" + command + "`"
	}
	condition := trial.builder.Condition(language)
	switch {
	case condition.Version == "" && language.Name == houseLanguage:
		return Finding{language.Name, Failed, language.Title + " is not installed, and the house bots need it" + remedy}
	case condition.Version == "":
		return Finding{language.Name, Missing, language.Title + " is not installed" + remedy}
	}

	finding := Finding{language.Name, Healthy, condition.Version}
	starter, err := trial.game.Starter(language.Name)
	switch {
	case !canPlay:
		finding.Detail += "; not tried without the sandbox"
	case err != nil:
		finding.Detail += "; not tried, as there is no starter in it"
	default:
		if err := trial.run(ctx, starter); err != nil {
			return Finding{language.Name, Failed, firstLines(condition.Version + ": " + err.Error())}
		}
	}
	if condition.Lacks != "" {
		finding.Detail += "\nit lacks " + condition.Lacks + remedy
	}
	return finding
}

func findAll(languages *toolchain.Languages, names []string) ([]*toolchain.Language, error) {
	var found []*toolchain.Language
	for _, name := range names {
		language, err := languages.Find(name)
		if err != nil {
			return nil, err
		}
		found = append(found, language)
	}
	return found, nil
}

// Report prints findings, and fails if one of them has.
func Report(console *terminal.Console, findings []Finding, asJSON bool) error {
	var failed []string
	for _, f := range findings {
		if f.Status == Failed {
			failed = append(failed, f.Check)
		}
		if asJSON {
			_ = console.JSON(f) // Err has any failure
			continue
		}
		style := map[Health]terminal.Style{Missing: terminal.Yellow, Failed: terminal.Red}[f.Status]
		console.Styledf(style, "%-8s %-11s %s", f.Status, f.Check, strings.ReplaceAll(f.Detail, "\n", "\n"+strings.Repeat(" ", 21)))
	}
	if len(failed) > 0 {
		return errors.New("these checks failed: " + strings.Join(failed, ", "))
	}
	return console.Err()
}
