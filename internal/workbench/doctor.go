package workbench

import (
	"errors"
	"slices"
	"strings"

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

// Examine checks the sandbox, the cache and every language.
func Examine(folders Folders) []Finding {
	findings := []Finding{{"sandbox", Healthy, "bots run isolated"}}
	box, err := sandbox.New()
	if err != nil {
		findings[0].Status, findings[0].Detail = Failed, err.Error()
		box = sandbox.Unsafe() // nothing is run in it: looking for compilers needs no isolation
	}
	languages, builder, err := folders.open(box)
	if err != nil {
		return append(findings, Finding{"toolchains", Failed, err.Error()})
	}
	installed := builder.Installed()
	for _, language := range languages.All() {
		if i := slices.IndexFunc(installed, func(found toolchain.Installed) bool { return found.Name == language.Name }); i >= 0 {
			findings = append(findings, Finding{language.Name, Healthy, installed[i].Version})
			continue
		}
		finding := Finding{language.Name, Missing, language.Title + " is not installed"}
		if language.Name == houseLanguage {
			finding.Status, finding.Detail = Failed, finding.Detail+", and the house bots need it"
		}
		if language.Packages != "" {
			finding.Detail += ": run `sudo apt-get install " + language.Packages + "`"
		}
		findings = append(findings, finding)
	}
	return findings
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
