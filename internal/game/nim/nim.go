// Package nim is the example of docs/built-in-games.md, and about the least that a game can be: two
// players take one to three stones in turn from a heap, and whoever takes the last one wins.
package nim

import (
	"embed"
	"time"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/locale"
)

//go:embed viewer.js rules.en.md rules.ja.md house starters stub.txt
var files embed.FS

const role = "player"

// Game describes Nim to the platform.
func Game() *game.Game {
	return &game.Game{
		Description: game.Description{
			Name:         "nim",
			Title:        locale.New("Nim"),
			Summary:      locale.New("Take one to three stones; the last stone wins."),
			RulesVersion: 1,
			Roles:        []game.Role{{Name: role, Title: locale.New("Player")}},
			SeatCounts:   []int{2},
			Divisions: []game.Division{
				{Name: "open", Title: locale.New("Open"), Role: role, HouseBots: []string{"random", "perfect"}},
			},
			HouseBots: []game.HouseBot{
				{Name: "random", Role: role, Paths: []string{"house/random.cpp"}},
				{Name: "perfect", Role: role, Paths: []string{"house/perfect.cpp"}},
			},
			Limits:   game.Limits{FirstAnswer: time.Second, Answer: 50 * time.Millisecond, Grace: 50 * time.Millisecond, MemoryBytes: 64 << 20},
			Keywords: []string{"stones"},
		},
		Files: files,
		Start: start,
	}
}
