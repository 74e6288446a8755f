package game_test

import (
	"io/fs"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/problem"
)

func TestHiddenHouseBotsAreNeitherStartersNorDownloads(t *testing.T) {
	files := fstest.MapFS{}
	for name, text := range map[string]string{
		"weak.py": "weak()\n", "boss.py": "boss()\n", "brain.py": "think()\n", "protocol.py": "read()\n",
		"starters/python.py": "weak()\r\n", "starters/ruby.rb": "own\n",
		"public/brain.py": "think()\n", "public/protocol.py": "read()\n",
	} {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	g := &game.Game{Files: files}
	g.HouseBots = []game.HouseBot{{Paths: []string{"weak.py", "protocol.py"}}, {Paths: []string{"boss.py", "brain.py", "protocol.py"}}}
	hidden := g.Without(g.HouseCopies())
	if offered, _ := fs.Glob(hidden.Files, "*/*"); !slices.Equal(offered, []string{"public/protocol.py", "starters/ruby.rb"}) {
		t.Errorf("it offers %q", offered)
	}
	if _, err := fs.ReadFile(hidden.Files, "public/brain.py"); err == nil {
		t.Error("the boss's brain can be downloaded")
	}
	for _, seen := range []*game.Game{hidden, hidden.WithLeagueFiles("wood")} {
		if _, err := seen.Starter("python"); !problem.Is(err, problem.NotFound) {
			t.Errorf("asking for the weak house bot as a starter gave %v", err)
		}
	}
	if _, _, err := hidden.HouseFiles(g.HouseBots[1]); err != nil {
		t.Errorf("the boss cannot be built: %v", err)
	}
}
