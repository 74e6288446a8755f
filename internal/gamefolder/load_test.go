package gamefolder_test

import (
	"fmt"
	"io/fs"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/gamefolder"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/internal/toolchain/toolchaintest"
)

const least = `name = "tag"
seats = [2]
referee = "referee.py"
`

func folder(manifest string, more ...string) source.Files {
	files := source.Files{
		"game.toml":      []byte(manifest),
		"referee.py":     []byte("import board\nprint(input())\n"),
		"board.py":       []byte("SIZE = 8\n"),
		"house/lazy.py":  []byte("from moves import WAIT\nwhile True:\n    input()\n    print(WAIT)\n"),
		"house/moves.py": []byte("WAIT = 'wait'\n"),
		"boss/main.cpp":  []byte("#include <cstdio>\nint main() { getchar(); }\n"),
	}
	for pair := range slices.Chunk(more, 2) {
		files[pair[0]] = []byte(pair[1])
	}
	return files
}

func load(t *testing.T, files source.Files) *game.Game {
	t.Helper()
	g, err := gamefolder.Load(files, toolchaintest.Languages(t))
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func read(t *testing.T, g *game.Game, name string) string {
	t.Helper()
	content, err := fs.ReadFile(g.Files, name)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

const whole = `name = "tag"
title = { en = "Tag", ja = "鬼ごっこを楽しむゲーム" }
seats = [4, 2]
referee = "referee.py"
many_matches = true
human = false

[limits]
answer_ms = 20

[[option]]
name = "size"
values = [8, "huge", true]

[[house]]
name = "lazy"
path = 'house\lazy.py'

[[house]]
name = "boss"
path = "./boss/"

[[league]]
name = "wood"
house = ["lazy"]
boss = "boss"

[[league]]
name = "gold"
promotion_only = true
`

func TestManifestBecomesADescription(t *testing.T) {
	g := load(t, folder(whole))
	want := game.Description{
		Name: "tag", Title: locale.Text{EN: "Tag", JA: "鬼ごっこを楽しむゲーム"}, RulesVersion: 1, SeatCounts: []int{4, 2}, DefaultLeague: "gold",
		Roles:   []game.Role{{Name: "player", Title: locale.Text{EN: "Player", JA: "プレイヤー"}}},
		Options: []game.Option{{Name: "size", Title: locale.Verbatim("size"), Values: []string{"8", "huge", "true"}}},
		Limits:  game.Limits{FirstAnswer: time.Second, Answer: 20 * time.Millisecond, Grace: 50 * time.Millisecond, MemoryBytes: 256 << 20},
		Divisions: []game.Division{
			{Name: "wood", Title: locale.Verbatim("wood"), Role: "player", League: "wood", HouseBots: []string{"lazy", "boss"}, Boss: "boss"},
			{Name: "gold", Title: locale.Verbatim("gold"), Role: "player", League: "gold", HouseBots: []string{"lazy", "boss"}, PromotionOnly: true},
		},
		HouseBots: []game.HouseBot{
			{Name: "lazy", Role: "player", Language: "python", Root: "game", Paths: []string{"game/house/lazy.py", "game/house/moves.py"}},
			{Name: "boss", Role: "player", Language: "cpp", Root: "game", Paths: []string{"game/boss/main.cpp"}},
		},
		Referee: game.RefereeProgram{Entry: "referee.py", Language: "python", ManyMatches: true, FolderHash: folder(whole).Hash()},
	}
	if !reflect.DeepEqual(g.Description, want) {
		t.Errorf("got  %+v\nwant %+v", g.Description, want)
	}
	files, entry, err := g.HouseFiles(g.HouseBots[0])
	if names := slices.Sorted(maps.Keys(files)); err != nil || entry != "house/lazy.py" || !slices.Equal(names, []string{"house/lazy.py", "house/moves.py"}) {
		t.Errorf("the house bot is %s among %v: %v", entry, names, err)
	}
}

func TestRolesHaveTheirOwnDivisionsAndHouseBots(t *testing.T) {
	g := load(t, folder(least+`role = [{name = "fox"}, {name = "hound"}]
house = [{name = "lazy", path = "house/lazy.py"}, {name = "boss", path = "boss", role = "hound"}]`))
	if got := fmt.Sprint(g.Divisions[0].HouseBots, g.Divisions[1].HouseBots, g.RoleOf(1).Name); got != "[lazy] [lazy boss]hound" {
		t.Errorf("got %s", got)
	}
}

func TestHowAManifestWasSavedChangesNothing(t *testing.T) {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(whole)
	shiftJIS, _ := japanese.ShiftJIS.NewEncoder().String(whole)
	want := load(t, folder(whole)).Description
	for name, text := range map[string]string{
		"a byte order mark": "\ufeff" + whole, "UTF-16": utf16, "Shift_JIS": shiftJIS, "no last line end": strings.TrimSpace(whole),
		"CR LF": strings.ReplaceAll(whole, "\n", "\r\n"), "CR": strings.ReplaceAll(whole, "\n", "\r"),
	} {
		// As an archive has it: in a folder.
		files := source.Files{"README.md": nil}
		for path, content := range folder(text) {
			files["tag-main/"+path] = content
		}
		got := load(t, files).Description
		got.Referee.FolderHash = want.Referee.FolderHash
		if !reflect.DeepEqual(got, want) {
			t.Errorf("with %s the game is %+v", name, got)
		}
	}
}

func TestMistakesNameTheirLine(t *testing.T) {
	edited := func(old, replacement string) string { return strings.Replace(whole, old, replacement, 1) }
	for says, manifest := range map[string]string{
		`line 1: this is not valid TOML`:                      `name = tag`,
		`game.toml: "name" is missing`:                        ``,
		`game.toml: "referee" is missing`:                     edited(`referee = "referee.py"`, ``),
		`line 1: the name "my game" must be`:                  edited(`"tag"`, `"my game"`),
		`line 2: "title" must be some text`:                   edited(`ja =`, `jp =`),
		`line 3: "seats" must be a list of different numbers`: edited(`[4, 2]`, `2`),
		`from 2 to 8, such as [2] or [2, 3, 4], not [2, 9]`:   edited(`[4, 2]`, `[2, 9]`),
		`line 4: "referee" names "Referee.py", which is not`:  edited(`"referee.py"`, `"Referee.py"`),
		`which is outside the game's folder`:                  edited(`"referee.py"`, `"../referee.py"`),
		`line 5: there is no key "many_match"; the keys here`: edited(`many_matches`, `many_match`),
		`line 6: "human" must be true or false, not "no"`:     edited(`false`, `"no"`),
		`line 9: "answer_ms" must be a whole number from 1`:   edited(`= 20`, `= 0`),
		`line 10: "rules" belongs at the top`:                 edited("= 20\n", "= 20\nrules = 'a.md'"),
		`line 13: "values" must be a list of different`:       edited(`"huge"`, `"8"`),
		`line 19: "path" is missing`:                          edited(`path = "./boss/"`, ``),
		`line 20: the name "lazy" is used twice`:              edited(`name = "boss"`, `name = "lazy"`),
		`line 26: "boss" names "bos", which is not among`:     edited(`boss = "boss"`, `boss = "bos"`),
		`line 30: nobody could enter this league`:             edited(`boss = "boss"`, ``),
		`line 31: the last league can have no boss`:           whole + `boss = "lazy"`,
		`line 4: each house must be a table headed [[house]]`: least + "[house]\nname = 'a'",
		`line 4: a game has two [[role]] tables`:              least + "[[role]]\nname = 'a'",
		`line 4: there is a default league, but no`:           least + "default_league = 'a'",
		`line 4: "rules" must name a text file`:               least + "rules = 'house'",
		`line 4: the viewer cannot be used: bad.js, line 2`:   least + "viewer = 'bad.js'",
		`is outside the folder, and only its own files`:       least + "viewer = 'far.js'",
		`line 4: house/lazy.py and house/moves.py are both`:   least + "starters = 'house'",
	} {
		files := folder(manifest, "bad.js", "\nexport function createViewer( {{", "far.js", `export * from "https://example.com/a.js"`)
		if _, err := gamefolder.Load(files, toolchaintest.Languages(t)); problem.From(err) == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("got %v, want a problem that says %s", err, says)
		}
	}
}

func TestFoldersThatAreNotOneGame(t *testing.T) {
	for says, files := range map[string]source.Files{
		"there is no game.toml here": {"bot.py": nil},
		"rename game.toml.txt":       {"game.toml.txt": nil},
		"several games":              {"a/game.toml": nil, "b/game.toml": nil},
		"32 MiB":                     {"game.toml": nil, "film": make([]byte, gamefolder.MaxBytes+1)},
	} {
		if _, err := gamefolder.Root(files); problem.From(err) == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("got %v, want a problem that says %s", err, says)
		}
	}
}

func TestRulesPublishOnlyWhatTheyLinkTo(t *testing.T) {
	g := load(t, folder(least+`rules = "doc/rules.md"`,
		"doc/rules.md", "![a](<art/盤 1.svg> \"t\") ![b](../map.svg) ![c][c] [d](page.html) ![e](lost.png) grid[y](x)\r\n\r\n[c]: art/map.svg\r\n",
		"doc/art/盤 1.svg", "a", "map.svg", "b", "doc/art/map.svg", "c", "doc/page.html", "d", "doc/secret.png", "e"))
	want := "![a](public/--1.svg \"t\") ![b](public/map.svg) ![c][c] [d](public/page.html.txt) ![e](lost.png) grid[y](x)\n\n[c]: public/2-map.svg\n"
	if got := read(t, g, "rules.ja.md"); got != want {
		t.Errorf("the rules are %q", got)
	}
	public, _ := fs.ReadDir(g.Files, "public")
	if len(public) != 4 || read(t, g, "public/2-map.svg") != "c" {
		t.Errorf("published %v", public)
	}
	if got := fmt.Sprint(gamefolder.Omissions(g)); !strings.Contains(got, `"lost.png"`) || strings.Contains(got, "map.svg") || !strings.Contains(got, "no starter") {
		t.Errorf("the omissions are %s", got)
	}
}

func TestOwnStarterReplacesTheStubs(t *testing.T) {
	g := load(t, folder(least, "stub.txt", "gameloop\nread stones:int\nwrite 1\n", "starters/begin.cc", "// mine\r\n", "starters/README.md", "x"))
	own, ownErr := g.Starter("cpp")
	generated, err := g.Starter("rust")
	if ownErr != nil || err != nil || string(own.Source) != "// mine\n" || generated.Extension != ".rs" || !strings.Contains(string(generated.Source), "stones") {
		t.Errorf("got %q, %v and %+v, %v", own.Source, ownErr, generated, err)
	}
}

func TestViewerIsBundledWithWhatItImports(t *testing.T) {
	g := load(t, folder(least+`viewer = "view/main.js"`, "view/main.js", "import stone from '../stone.svg';\nexport const createViewer = () => stone + '</script>';",
		"stone.svg", "<svg/>", "view/main.css", "b { color: red }", "view/unused.js", "secret"))
	script := read(t, g, game.ViewerScript)
	if !strings.Contains(script, "var gameViewer") || !strings.Contains(script, "data:image/svg+xml") || strings.Contains(script, "secret") || strings.Contains(script, "</script") {
		t.Errorf("the script is %s", script)
	}
	if style := read(t, g, game.ViewerStyle); !g.OwnViewer || !strings.Contains(style, "color: red") {
		t.Errorf("the style is %s", style)
	}
}
