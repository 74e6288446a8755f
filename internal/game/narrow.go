package game

import (
	"io/fs"
	"path"
	"slices"
	"strings"
)

// InLeague returns the game with one of its leagues alone, where everyone starts and nobody is promoted.
// Any other name gives the game as it is.
func (g *Game) InLeague(league string) *Game {
	if league == "" || !slices.Contains(g.Leagues(), league) {
		return g
	}
	if g.HasLeagueFiles() {
		g = g.WithLeagueFiles(league)
	}
	narrow := *g
	narrow.Divisions, narrow.DefaultLeague = nil, league
	for _, division := range g.Divisions {
		if division.League == league {
			division.Boss, division.PromotionOnly = "", false
			narrow.Divisions = append(narrow.Divisions, division)
		}
	}
	return &narrow
}

// HouseCopies lists the starters and the rules' downloads that are a house bot's source. A file that several
// house bots only include, such as a reader of the protocol, is not among them.
func (g *Game) HouseCopies() (names []string) {
	includedBy, secret := map[string]int{}, map[string]bool{}
	for _, bot := range g.HouseBots {
		for i, name := range bot.Paths {
			code := g.codeOf(name)
			includedBy[code]++
			secret[code] = secret[code] || i == 0
		}
	}
	for _, pattern := range []string{"starters/*", "public/*"} {
		offered, _ := fs.Glob(g.Files, pattern) // the patterns are well-formed
		for _, name := range offered {
			code := g.codeOf(name)
			if code != "" && (secret[code] || includedBy[code] == 1) {
				names = append(names, name)
			}
		}
	}
	return names
}

// codeOf returns a file without its white space. One that cannot be read is empty, and cannot be served either.
func (g *Game) codeOf(name string) string {
	content, _ := fs.ReadFile(g.Files, name)
	return strings.Join(strings.Fields(string(content)), "")
}

// Without returns the game without some of its files.
func (g *Game) Without(names []string) *Game {
	if len(names) == 0 {
		return g
	}
	narrow := *g
	narrow.Files = filesWithout{g.Files, names}
	return &narrow
}

type filesWithout struct {
	files  fs.FS
	hidden []string
}

func (f filesWithout) Open(name string) (fs.File, error) {
	if slices.Contains(f.hidden, name) {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	file, err := f.files.Open(name)
	holdsHidden := slices.ContainsFunc(f.hidden, func(hidden string) bool { return path.Dir(hidden) == name })
	if folder, isFolder := file.(fs.ReadDirFile); isFolder && holdsHidden {
		return folderWithout{folder, name, f.hidden}, nil
	}
	return file, err
}

type folderWithout struct {
	fs.ReadDirFile
	name   string
	hidden []string
}

func (f folderWithout) ReadDir(count int) ([]fs.DirEntry, error) {
	entries, err := f.ReadDirFile.ReadDir(count)
	return slices.DeleteFunc(entries, func(entry fs.DirEntry) bool { return slices.Contains(f.hidden, path.Join(f.name, entry.Name())) }), err
}
