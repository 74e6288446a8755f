package main

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/botarena/botarena/internal/localdb"
)

//go:embed generate.sql
var generateSQL string

const (
	// generatedIDs is where the ids of generated bots and matches begin.
	generatedIDs = 1_000_000
	// generatedRun is the condition that finds the run of the generated matches.
	generatedRun = `league = '` + rerunLeague + `' AND state = 'current'`
)

// The games that a ladder owes each version: fewer than every generated one has, or more than any will get.
const (
	settledLadder = 2
	endlessLadder = 10_000
)

// size is how large a generated contest is.
type size struct{ bots, matches int }

var (
	smallContest = size{500, 100_000}
	largeContest = size{5000, 1_000_000}
	hugeContest  = size{50_000, 10_000_000}
)

// withFewLanguages is for a load. A new server prepares each of its compilers once, and all of them would keep a core busy for minutes.
func (b *bench) withFewLanguages() *bench {
	few := *b
	few.languages = "c,cpp,python"
	return &few
}

// generated returns the name of a data folder with a contest of some size, which all measurements share.
func (b *bench) generated(ctx context.Context, z size, ladderGames int) (name string, err error) {
	name = fmt.Sprint("contest", z.bots)
	finished := filepath.Join(b.dir, name+".generated")
	if _, err := os.Stat(finished); err != nil {
		log.Printf("generating %d bots and %d matches", z.bots, z.matches)
		if err := b.generateFolder(ctx, name, z); err != nil {
			return "", fmt.Errorf("generate %d matches: %w", z.matches, err)
		}
		if err := os.WriteFile(finished, nil, 0o600); err != nil {
			return "", err
		}
	}
	return name, b.withDatabase(ctx, name, func(db *pgxpool.Pool) error {
		_, err := db.Exec(ctx, `UPDATE contests SET ladder_games = $1 WHERE slug = 'pacman'`, ladderGames)
		return err
	})
}

func (b *bench) generateFolder(ctx context.Context, name string, z size) error {
	if err := os.RemoveAll(filepath.Join(b.dir, name)); err != nil { // what an interrupted run left
		return err
	}
	if err := b.found(ctx, name); err != nil {
		return err
	}
	if err := b.with(ctx, name, b.cores, func(s *site) error { return b.enterModel(ctx, s) }); err != nil {
		return err
	}
	if err := b.withDatabase(ctx, name, func(db *pgxpool.Pool) error { return fill(ctx, db, z) }); err != nil {
		return err
	}
	// A contest that grew by itself would have its standings.
	return b.with(ctx, name, 0, func(s *site) error {
		return s.until(ctx, `SELECT max(played) >= $1 FROM runs WHERE `+generatedRun, z.matches)
	})
}

// generate fills the contest of a running server.
func (b *bench) generate(ctx context.Context, s *site, z size) error {
	if err := b.enterModel(ctx, s); err != nil {
		return err
	}
	return fill(ctx, s.db, z)
}

// enterModel submits the program that every generated bot has.
func (b *bench) enterModel(ctx context.Context, s *site) error {
	if _, err := b.paste(ctx, s, rerunLeague, "model", ""); err != nil {
		return err
	}
	return s.settle(ctx)
}

func fill(ctx context.Context, db *pgxpool.Pool, z size) error {
	sql := strings.NewReplacer("@bots", strconv.Itoa(z.bots), "@matches", strconv.Itoa(z.matches)).Replace(generateSQL)
	// Autovacuum would have done the last two steps in a contest that grew by itself.
	for _, step := range []string{sql, "VACUUM ANALYZE", "CHECKPOINT"} {
		if _, err := db.Exec(ctx, step); err != nil {
			return err
		}
	}
	return nil
}

// withDatabase runs work on a data folder's PostgreSQL, with no server beside it.
func (b *bench) withDatabase(ctx context.Context, name string, work func(*pgxpool.Pool) error) (err error) {
	server, err := localdb.Share(ctx, filepath.Join(b.dir, name))
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, server.Stop()) }()
	db, err := pgxpool.New(ctx, server.URL())
	if err != nil {
		return err
	}
	defer db.Close()
	return work(db)
}
