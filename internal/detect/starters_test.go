package detect_test

import (
	"testing"

	"github.com/botarena/botarena/internal/detect"
	"github.com/botarena/botarena/internal/game/games"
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
