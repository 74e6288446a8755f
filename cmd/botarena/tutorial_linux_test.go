package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/botarena/botarena/internal/game/folders"
	"github.com/botarena/botarena/internal/server/servertest"
	"github.com/botarena/botarena/internal/toolchain"
)

// desk is a folder in which someone types commands.
type desk struct {
	t   *testing.T
	dir string
}

func (d desk) run(command string) string {
	d.t.Helper()
	process := exec.CommandContext(d.t.Context(), "sh", "-c", command)
	process.Dir = d.dir
	cache := servertest.Must(toolchain.DefaultCacheDir())(d.t)
	process.Env = append(os.Environ(), "BOTARENA_CACHE="+cache, "XDG_CONFIG_HOME="+filepath.Join(d.dir, "config"))
	output, err := process.CombinedOutput()
	if err != nil {
		d.t.Fatalf("%s: %v\n%s", command, err, output)
	}
	return string(output)
}

func (d desk) read(name string) string {
	d.t.Helper()
	return string(servertest.Must(os.ReadFile(filepath.Join(d.dir, name)))(d.t))
}

func (d desk) write(name, text string) {
	d.t.Helper()
	servertest.Check(d.t, os.WriteFile(filepath.Join(d.dir, name), []byte(text), 0o600))
}

// patch replaces the lines marked - with those marked +.
func (d desk) patch(name, diff string) {
	d.t.Helper()
	sides := map[byte]string{}
	for line := range strings.Lines(diff) {
		sides[line[0]] += line[1:]
	}
	text := d.read(name)
	if strings.Count(text, sides['-']) != 1 {
		d.t.Fatalf("%s does not have this exactly once:\n%s", name, sides['-'])
	}
	d.write(name, strings.Replace(text, sides['-'], sides['+'], 1))
}

func (d desk) checkWithoutWarnings(folder string) {
	d.t.Helper()
	if findings := d.run("botarena game check --json " + folder); strings.Contains(findings, `"warning"`) || !strings.Contains(findings, `"ok"`) {
		d.t.Errorf("checking %s gave\n%s", folder, findings)
	}
}

// codeBlock captures a Markdown block's language and text.
var codeBlock = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```")

func TestTheContestantsGuide(t *testing.T) {
	t.Parallel()
	d := desk{t, t.TempDir()}
	guide := string(servertest.Must(os.ReadFile("../../docs/competing.md"))(t))
	blocks := map[string][]string{}
	for _, block := range codeBlock.FindAllStringSubmatch(guide, -1) {
		blocks[block[1]] = append(blocks[block[1]], block[2])
	}
	d.write("bot.py", blocks["python"][0])
	d.write("new.py", blocks["python"][0])
	d.patch("new.py", blocks["diff"][0])
	// The later commands need a server.
	if printed, promised := d.run("set -e\n"+blocks["sh"][0]), blocks["text"][0]; !strings.Contains(printed, promised) {
		t.Errorf("the guide promises\n%s\nbut its commands printed\n%s", promised, printed)
	}
}

func TestTheGameTutorial(t *testing.T) {
	t.Parallel()
	d := desk{t, t.TempDir()}
	tutorial := string(servertest.Must(os.ReadFile("../../docs/adding-a-game.md"))(t))
	var printed strings.Builder
	for _, block := range codeBlock.FindAllStringSubmatch(tutorial, -1) {
		heading, rest, _ := strings.Cut(block[2], "\n")
		switch block[1] {
		case "sh":
			for command := range strings.Lines(block[2]) {
				printed.WriteString(d.run(command))
			}
		case "diff":
			d.patch(strings.TrimPrefix(heading, "--- "), rest)
		case "python":
			d.write(strings.TrimPrefix(heading, "# "), block[2])
		default:
			t.Fatalf("the test cannot follow this block:\n%s", block[0])
		}
	}

	if !strings.Contains(d.read("match.html"), `"ring`) {
		t.Error("the replay has no ring round a debt")
	}
	for _, want := range []string{`"type": "ask"`, `(?m)^ +1 .*house:planner`} {
		if !regexp.MustCompile(want).MatchString(printed.String()) {
			t.Errorf("nothing that the commands printed matches %s:\n%s", want, &printed)
		}
	}
}

func TestEveryTemplatePassesGameCheck(t *testing.T) {
	t.Parallel()
	for _, language := range folders.TemplateLanguages() {
		t.Run(language, func(t *testing.T) {
			t.Parallel()
			d := desk{t, t.TempDir()}
			d.run("botarena game init mine --lang " + language)
			d.checkWithoutWarnings("mine")
		})
	}
}

func TestEveryShippedGamePassesGameCheck(t *testing.T) {
	t.Parallel()
	for _, name := range folders.Names() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			d := desk{t, t.TempDir()}
			servertest.Check(t, os.CopyFS(filepath.Join(d.dir, name), os.DirFS("../../internal/game/folders/shipped/"+name)))
			d.checkWithoutWarnings("./" + name)
		})
	}
}
