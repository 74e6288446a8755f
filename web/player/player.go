// Package player keeps the names that the first release exported. The work is done by internal/player.
package player

import (
	"io"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/match"
	"github.com/botarena/botarena/internal/player"
)

type (
	// Data is all that the player in the browser shows.
	Data = player.Data
	// Seat is one player.
	Seat = player.Contestant
	// Exchange is one question to a seat, and what came of it.
	Exchange = player.Exchange
)

// Document prepares a replay for the player. Stderr is by seat, and a nil or missing entry is hidden.
func Document(g *game.Game, r *match.Replay, stderr []match.Log) (*Data, error) {
	return player.Document(g, r, stderr)
}

// NewSeat describes a player whose match is not over yet.
func NewSeat(g *game.Game, seat int, name string) Seat { return player.NewSeat(g, seat, name) }

// WriteHTML writes a replay with its player as one file that needs no network.
func WriteHTML(w io.Writer, g *game.Game, r *match.Replay, stderr []match.Log, language locale.Language) error {
	return player.WriteHTML(w, g, r, stderr, language)
}

// ReadHTML returns the replay in a file that WriteHTML wrote.
func ReadHTML(file []byte) (*match.Replay, error) { return player.ReadHTML(file) }
