// Package pacman is the Pac-Man of CodinGame's Spring Challenge 2020: the same seed gives the same
// map, and the same answers the same game. It adds an exhibition mode for four players.
// It owns the rules, house bots, starters, rule pages and viewer, and knows nothing of how bots are run.
package pacman

import (
	"embed"
	"time"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/locale"
)

//go:embed viewer*.js viewer.css rules.en.md rules.ja.md public house starters stub.txt
var files embed.FS

const role = "player"

// Game describes Pac-Man to the platform.
func Game() *game.Game {
	return &game.Game{
		Description: game.Description{
			Name:  "pacman",
			Title: locale.New("Pac-Man"),
			Summary: locale.New(
				"Steer a team of pacs through a maze and eat more pellets than your opponent. Rock, paper, scissors decides who eats whom."),
			RulesVersion:  1,
			Roles:         []game.Role{{Name: role, Title: locale.New("Player")}},
			SeatCounts:    []int{2, 4},
			Divisions:     divisions(),
			DefaultLeague: "silver",
			HouseBots: []game.HouseBot{
				houseBot("wood2"),
				houseBot("wood1", "memory.h", "forage.h"),
				houseBot("bronze", "memory.h", "forage.h"),
				houseBot("silver", "memory.h", "action.h", "planner.h"),
				houseBot("gold", "action.h", "planner.h", "belief.h", "combat.h"),
			},
			Limits: game.Limits{
				FirstAnswer: time.Second,
				Answer:      50 * time.Millisecond,
				Grace:       50 * time.Millisecond,
				MemoryBytes: 768 << 20,
			},
			Keywords: []string{
				"MOVE", "SPEED", "SWITCH", "ROCK", "PAPER", "SCISSORS", "pellet", "pac",
				// Most bots keep the names in CodinGame's template, which a rock-paper-scissors puzzle does not have.
				"pacId", "typeId", "speedTurnsLeft", "abilityCooldown", "visiblePacCount", "visiblePelletCount", "opponentScore",
			},
		},
		Files: files,
		Start: start,
	}
}

// houseBot names a boss's source and the headers that it needs besides the two that all share.
func houseBot(name string, headers ...string) game.HouseBot {
	paths := []string{"house/" + name + ".cpp", "house/maze.h", "house/protocol.h"}
	for _, header := range headers {
		paths = append(paths, "house/"+header)
	}
	return game.HouseBot{Name: name, Role: role, Paths: paths}
}
