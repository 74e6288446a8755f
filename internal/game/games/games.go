// Package games lists the games that botarena ships with. Adding a game is one line here.
package games

import (
	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/game/nim"
	"github.com/botarena/botarena/internal/game/pacman"
	"github.com/botarena/botarena/internal/game/yard"
)

// All returns every game.
func All() game.Catalog {
	return game.Catalog{
		pacman.Game(),
		yard.Game(),
		nim.Game(),
	}
}

// Featured names the games for which a server's first start opens a contest.
func Featured() []string { return []string{"pacman", "yard"} }
