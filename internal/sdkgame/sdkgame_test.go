package sdkgame_test

import (
	"bytes"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/gamefolder"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/sdkgame"
	"github.com/botarena/botarena/internal/sdkgame/sdktest"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/internal/toolchain/toolchaintest"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// tugWith replaces a text in one file, or the whole file if the old text is empty.
func tugWith(name, old, replacement string) source.Files {
	files := sdktest.Files("tug")
	if old == "" {
		files[name] = nil
	}
	files[name] = bytes.Replace(files[name], []byte(old), []byte(replacement), 1)
	return files
}

func load(t *testing.T, files source.Files) *game.Game {
	t.Helper()
	g, err := gamefolder.Load(files, toolchaintest.Languages(t))
	check(t, err)
	return g
}

func read(t *testing.T, g *game.Game, name string) string {
	t.Helper()
	content, err := fs.ReadFile(g.Files, name)
	check(t, err)
	return string(content)
}

func TestRefusals(t *testing.T) {
	several := source.Files{}
	for name, content := range sdktest.Files("tug") {
		several["a/"+name], several["b/"+name] = content, content
	}
	for says, files := range map[string]source.Files{
		"version 1.20 of CodinGame's SDK": tugWith("pom.xml", "2.15", "1.20"),
		"solo or optimisation game":       tugWith("config/config.ini", "title", "type=Opti\ntitle"),
		"only multiplayer games":          tugWith("config/config.ini", "", "min_players=1\nmax_players=1"),
		"min_players and max_players":     tugWith("config/config.ini", "", "title=x"),
		"pom.xml cannot be read":          tugWith("pom.xml", "</dependencies>", ""),
		"core:${other}":                   tugWith("pom.xml", "${gamengine.version}", "${other}"),
		"not a whole GROUP":               tugWith("pom.xml", "2.15", "2.15&lt;/version&gt;"),
		"not a version of the SDK":        tugWith(sdkgame.VersionFile, "", "1.1"),
		"no number of players in common":  tugWith("config/level1/config.ini", "", "min_players=3\nmax_players=4"),
		"a/pom.xml and b/pom.xml":         several,
	} {
		_, err := gamefolder.Load(files, toolchaintest.Languages(t))
		if problem.From(err) == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("got %v, want a refusal with %q", err, says)
		}
	}
}

func TestLeaguesHaveTheirOwnStatementsStartersAndBosses(t *testing.T) {
	g := load(t, sdktest.Files("tug"))
	if got := fmt.Sprint(g.Title, g.SeatCounts, g.Leagues(), g.DefaultLeague); got != "Tug of War [2] [1 2]2" {
		t.Errorf("it is described as %s", got)
	}
	if first, top := g.Divisions[0], g.Divisions[1]; first.Boss != "boss1" || top.Boss != "" || !slices.Equal(top.HouseBots, []string{"boss2"}) {
		t.Errorf("its divisions are %+v", g.Divisions)
	}
	for league, strength := range map[string]string{"1": "`3`", "2": "`6`"} {
		rules := read(t, g.WithLeagueFiles(league), "rules.en.md")
		if strings.Count(rules, "Your strength is") != 1 || !strings.Contains(rules, strength) || strings.Contains(rules, "script") {
			t.Errorf("league %s has the rules\n%s", league, rules)
		}
		starter, err := g.WithLeagueFiles(league).Starter("rust")
		check(t, err)
		if !bytes.Contains(starter.Source, []byte("PULL "+league)) {
			t.Errorf("league %s has the starter\n%s", league, starter.Source)
		}
	}
	_, picture, _ := strings.Cut(read(t, g.WithLeagueFiles("2"), "welcome.en.md"), "![A rope](")
	if svg := read(t, g, strings.TrimSuffix(picture, ")\n")); !strings.HasPrefix(svg, "<svg") {
		t.Errorf("the welcome page's picture is %q", svg)
	}
}

func TestWhichBossIsTaken(t *testing.T) {
	for name, c := range map[string]struct {
		files source.Files
		boss  string
		has   string
	}{
		"the level's own":                {sdktest.Files("tug"), "boss1", "    input()"},
		"the stub's for a blank one":     {sdktest.Files("tug"), "boss2", "PULL 2"},
		"the organiser's for a level":    {tugWith(sdkgame.BossesFolder+"boss2.py", "", "print('mine')"), "boss2", "mine"},
		"the organiser's for all levels": {tugWith(sdkgame.BossesFolder+"boss.py", "", "print('mine')"), "boss1", "mine"},
		"not another level's":            {tugWith(sdkgame.BossesFolder+"boss2.py", "", "print('mine')"), "boss1", "    input()"},
	} {
		g := load(t, c.files)
		boss, err := g.HouseBot(c.boss, "player")
		check(t, err)
		if got := read(t, g, boss.Paths[0]); !strings.Contains(got, c.has) {
			t.Errorf("%s: it is\n%s", name, got)
		}
	}
}

func TestTemplates(t *testing.T) {
	const template = "<!-- LEAGUES level1 level3 -->\nall\n<!-- BEGIN level1 -->\none\n  <!-- BEGIN level3 -->\ninner\n<!-- END -->\n<!-- END -->\n<!-- END -->\nend"
	files := tugWith("config/statement_en.html.tpl", "", strings.ReplaceAll(template, "\n", "\r\n"))
	files["config/level3/statement_en.html"] = []byte("stale")
	g := load(t, files)
	for league, want := range map[string]string{"1": "all one end\n", "2": "all end\n", "3": "all inner end\n"} {
		if got := read(t, g.WithLeagueFiles(league), "rules.en.md"); got != want {
			t.Errorf("league %s has %q, want %q", league, got, want)
		}
	}
}

func TestAProjectIsFoundHoweverItWasSaved(t *testing.T) {
	files := source.Files{"repo/LICENSE": []byte("Apache License\nVersion 2.0"), "repo/pom.xml": []byte("<project>com.codingame.gameengine</project>")}
	for name, content := range sdktest.Files("tug") {
		files["repo/game/"+name] = content
	}
	for _, name := range []string{"repo/game/pom.xml", "repo/game/config/config.ini"} {
		var err error
		files[name], err = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(files[name])
		check(t, err)
	}
	files["repo/game/"+sdkgame.GameJar] = []byte("not built by us")
	files["repo/game/target/classes/Old.class"] = []byte("left over")
	root, err := gamefolder.Root(files)
	check(t, err)
	project, err := sdkgame.Read(root)
	check(t, err)
	if sdkgame.IsBuilt(root) || len(root) != len(sdktest.Files("tug"))+1 || project.SDK != "2.15" || project.Title != "Tug of War" {
		t.Errorf("found SDK %s and %q in %v", project.SDK, project.Title, root.Names())
	}
	if licence := project.Licences()[0].Text.EN; !strings.Contains(licence, "Apache 2.0") {
		t.Error(licence)
	}
}

func TestLicences(t *testing.T) {
	for says, files := range map[string]source.Files{
		"has no licence, so":           tugWith("README.md", "", "Submit a bot."),
		"licence is MIT":               tugWith("license.txt", "", "Permission is hereby\ngranted, free of charge"),
		"licence is GNU GPL":           tugWith("COPYING", "", "GNU GENERAL PUBLIC LICENSE\nVersion 3"),
		"terms of its own in LICENCE":  tugWith("LICENCE", "", "Ask me first."),
		"its README.md names WTFPL":    tugWith("README.md", "", "# Tug\n## License\nWTFPL"),
		"SDK 4.5.0 is under the MIT":   tugWith("pom.xml", "2.15", "4.5.0"),
		"SDK 4.6.0 is under Creative":  tugWith("pom.xml", "2.15", "4.6.0"),
		"SDK 4.10.1 is under Creative": tugWith(sdkgame.VersionFile, "", "4.10.1\n"),
	} {
		project, err := sdkgame.Read(files)
		check(t, err)
		if got := fmt.Sprint(project.Licences()); !strings.Contains(got, says) {
			t.Errorf("got %s, want %q", got, says)
		}
	}
}
