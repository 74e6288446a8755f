package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
)

// Nim is the hardest case for a referee's program: its bots and rules cost next to nothing, so nothing hides the overhead.
const (
	nimBot        = "internal/game/nim/house/random.cpp"
	pythonReferee = "internal/game/folders/testdata/nim/referee.py"
)

// measureReferees plays the same games of Nim built in and through referees that are programs.
func measureReferees(ctx context.Context, b *bench) ([]row, error) {
	kinds := []struct {
		what, referee string
		manyMatches   bool
		most          float64
	}{
		{"  a C++ referee that serves many matches", b.bot("nim_referee.cpp"), true, 1.5},
		{"  a C++ referee for each match", b.bot("nim_referee.cpp"), false, 1.5},
		{"  a Python referee that serves many matches", pythonReferee, true, 3},
	}
	games := []string{"nim"}
	for i, kind := range kinds {
		folder := filepath.Join(b.dir, fmt.Sprint("nim", i))
		if err := writeNim(folder, kind.referee, kind.manyMatches); err != nil {
			return nil, err
		}
		games = append(games, folder)
	}
	costs, err := b.playNims(ctx, games)
	if err != nil {
		return nil, err
	}
	builtIn := medianCost(costs[0])
	rows := []row{{what: "Nim built in, a game", measured: builtIn.String()}}
	for i, kind := range kinds {
		c := medianCost(costs[i+1])
		ratio := float64(c.wall) / float64(builtIn.wall)
		rows = append(rows, row{
			what:     kind.what,
			measured: fmt.Sprintf("%.2f× (%.2f× of CPU)", ratio, float64(c.cpu)/float64(builtIn.cpu)),
			target:   fmt.Sprintf("≤ %g×", kind.most),
			missed:   ratio > kind.most,
		})
	}
	return rows, nil
}

func writeNim(folder, referee string, manyMatches bool) error {
	program, err := os.ReadFile(referee)
	if err != nil {
		return fmt.Errorf("read a referee, from the repository's root: %w", err)
	}
	name := filepath.Base(referee)
	manifest := fmt.Sprintf("name = 'nim'\nseats = [2]\nreferee = '%s'\nmany_matches = %t\n[limits]\nanswer_ms = 50\nmemory_mib = 64\n", name, manyMatches)
	return errors.Join(os.MkdirAll(folder, 0o755),
		os.WriteFile(filepath.Join(folder, name), program, 0o644), os.WriteFile(filepath.Join(folder, "game.toml"), []byte(manifest), 0o644))
}

// playNims returns each game's cost in each round. The games take turns, so that a change in the
// machine's speed falls on all, and they must give the same results.
func (b *bench) playNims(ctx context.Context, games []string) ([][]cost, error) {
	series := func(game string, count int) ([]byte, error) {
		return output(b.command(ctx, "play", game, nimBot, nimBot, "--json",
			"--seed", strconv.Itoa(firstSeed), "--games", strconv.Itoa(count), "--jobs", strconv.Itoa(b.cores)))
	}
	for _, game := range games {
		if _, err := series(game, 1); err != nil { // builds everything
			return nil, err
		}
	}
	costs, results := make([][]cost, len(games)), make([][]byte, len(games))
	for range b.rounds {
		for i, game := range games {
			c, err := costOf(b.games, func() (err error) {
				results[i], err = series(game, b.games)
				return err
			})
			if err != nil {
				return nil, err
			}
			if bytes.Contains(results[i], []byte(`"fault"`)) || !bytes.Equal(results[i], results[0]) {
				return nil, fmt.Errorf("%s has faults, or other results than the built-in Nim", game)
			}
			costs[i] = append(costs[i], c)
		}
	}
	return costs, nil
}
