package detect_test

import (
	"fmt"
	"io/fs"
	"strings"
	"testing"

	"github.com/botarena/botarena/internal/detect"
	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/game/pacman"
	"github.com/botarena/botarena/internal/game/yard"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/internal/toolchain/toolchaintest"
)

// repeatedTo joins some of a game's files, again and again, into a text of a size.
func repeatedTo(b *testing.B, size int, g *game.Game, names ...string) []byte {
	var text []byte
	for i := 0; len(text) < size; i++ {
		content, err := fs.ReadFile(g.Files, names[i%len(names)])
		if err != nil {
			b.Fatal(err)
		}
		text = append(text, content...)
	}
	return text[:size]
}

// BenchmarkPaste is what the site does with a paste before it accepts it.
func BenchmarkPaste(b *testing.B) {
	for _, size := range []int{35_000, 1_000_000} {
		for _, c := range []struct {
			name, language string
			game           *game.Game
			text           []byte
		}{
			{"cpp", "cpp", pacman.Game(), repeatedTo(b, size, pacman.Game(), "starters/cpp.cpp", "house/belief.h", "house/planner.h", "house/combat.h")},
			{"cpp-class", "cpp", yard.Game(), repeatedTo(b, size, yard.Game(), "house/mrx_search.cpp", "house/yard.h", "house/tactics.h")},
			{"python", "python", pacman.Game(), repeatedTo(b, size, pacman.Game(), "starters/python.py")},
			{"unclosed-comments", "cpp", yard.Game(), []byte("#include <vector>\nusing namespace std;\nint main() {}\n" + strings.Repeat(`/* R"x( "`+"\n", size/10))},
		} {
			b.Run(fmt.Sprintf("%s/%dkB", c.name, size/1000), func(b *testing.B) {
				request := detect.Request{Game: c.game, Role: c.game.Roles[0].Name, Files: source.Files{source.PasteName: c.text}}
				b.SetBytes(int64(size))
				for b.Loop() {
					found, err := detect.Bot(toolchaintest.Languages(b), request)
					if c.name != "unclosed-comments" && (err != nil || found.Language != c.language) {
						b.Fatalf("got %.100v, %v", found, err)
					}
				}
			})
		}
	}
}
