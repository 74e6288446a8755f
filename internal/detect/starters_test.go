package detect_test

import (
	"testing"

	"github.com/botarena/botarena/internal/detect"
	"github.com/botarena/botarena/internal/game/games"
	"github.com/botarena/botarena/internal/game/pacman"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/internal/toolchain/toolchaintest"
)

// This needs no toolchain, so it covers the optional languages on every machine.
func TestEveryStarterIsRecognised(t *testing.T) {
	for _, g := range games.All() {
		for _, language := range toolchaintest.Languages(t).All() {
			starter, err := g.Starter(language.Name)
			if err != nil {
				t.Fatal(err)
			}
			for how, files := range map[string]source.Files{
				"as a paste":            {source.PasteName: starter.Source},
				"beside a build script": {"src/bot" + starter.Extension: starter.Source, "build.sh": []byte("make\n")},
			} {
				found, err := detect.Bot(toolchaintest.Languages(t), detect.Request{Game: g, Role: g.Roles[0].Name, Files: files})
				if err != nil {
					t.Errorf("%s in %s, %s: %v", g.Name, language.Name, how, err)
				} else if found.Language != language.Name || found.Entry == "build.sh" {
					t.Errorf("%s in %s, %s: taken for %s in %s", g.Name, language.Name, how, found.Entry, found.Language)
				}
			}
		}
	}
}

func TestAStarterUnderAnotherLanguagesNameIsNoticed(t *testing.T) {
	languages := toolchaintest.Languages(t)
	// These share most of their signs, and mostly build as each other.
	related := map[string]string{"c": "cpp", "cpp": "c", "javascript": "typescript", "typescript": "javascript"}
	g := pacman.Game()
	for _, written := range languages.All() {
		starter, err := g.Starter(written.Name)
		if err != nil {
			t.Fatal(err)
		}
		for _, named := range languages.All() {
			if named != written && (named.Optional || written.Optional) {
				continue
			}
			want := written.Name
			if named == written || related[named.Name] == written.Name {
				want = ""
			}
			found := botOf(t, pacmanRequest(source.Files{named.NameFor("main"): starter.Source}))
			if found.LooksLike != want {
				t.Errorf("%s in %s looks like %q, want %q", written.Name, found.Entry, found.LooksLike, want)
			}
		}
	}
}

func TestAdviceOnTheLanguageSaysWhatToChange(t *testing.T) {
	const python = "while True:\n    input()\n    print(1)\n"
	for _, c := range []struct{ name, chosen, want string }{
		{"src/main.cpp", "", "src/main.cpp looks like Python, so rename it to src/main.py"},
		{"main.py", "cpp", "the code looks like Python, so choose that language"},
		{source.PasteName, "cpp", "the code looks like Python, so choose that language"},
		{"main.py", "", ""},
	} {
		request := pacmanRequest(source.Files{c.name: []byte(python)})
		request.Language = c.chosen
		if got := planOf(t, request).Advice.EN; got != c.want {
			t.Errorf("%s as %q: advice %q, want %q", c.name, c.chosen, got, c.want)
		}
	}
}
