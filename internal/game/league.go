package game

import (
	"errors"
	"io/fs"
)

// LeagueFolder is where a game's Files may hold a league's own rules.en.md, welcome.en.md and stub.txt.
func LeagueFolder(league string) string { return "leagues/" + league + "/" }

// HasLeagueFiles reports whether the rules and the starters differ by league.
func (g *Game) HasLeagueFiles() bool {
	_, err := fs.Stat(g.Files, LeagueFolder(g.DefaultLeague)+"rules.en.md")
	return err == nil
}

// WithLeagueFiles returns the game with a league's own rules and starters in the place of the usual ones.
func (g *Game) WithLeagueFiles(league string) *Game {
	narrowed := *g
	narrowed.Files = leagueFiles{g.Files, LeagueFolder(league)}
	return &narrowed
}

// WithDivisionFiles is WithLeagueFiles for the league of a division. An unknown division gets the usual files.
func (g *Game) WithDivisionFiles(name string) *Game {
	division, err := g.Division(name)
	if err != nil {
		return g
	}
	return g.WithLeagueFiles(division.League)
}

type leagueFiles struct {
	shared fs.FS
	folder string
}

func (l leagueFiles) Open(name string) (fs.File, error) {
	file, err := l.shared.Open(l.folder + name)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrInvalid) {
		return l.shared.Open(name)
	}
	return file, err
}
