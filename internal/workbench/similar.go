package workbench

import (
	"context"
	"fmt"
	"slices"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/game/folders"
	"github.com/botarena/botarena/internal/gamefolder"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/similar"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/internal/terminal"
	"github.com/botarena/botarena/internal/toolchain"
)

// Similarity is a request to compare sources on this machine.
type Similarity struct {
	Paths []string
	// Starters are paths of code that everyone was given. The starters of Games and of the shipped games count too.
	Starters    []string
	Games       game.Catalog
	LanguageDir string
	// Top bounds the pairs that are printed; 0 prints all.
	Top int
	// Parts adds where each pair matches.
	Parts, JSON bool
}

type similarPair struct {
	A     string        `json:"a"`
	B     string        `json:"b"`
	Score float64       `json:"score"`
	Parts []similarPart `json:"parts,omitempty"`
}

// similarPart has two places, each written FILE:FIRST-LAST.
type similarPart struct {
	A string `json:"a"`
	B string `json:"b"`
}

// Print compares the sources, and prints the likeliest copies first.
func (s Similarity) Print(ctx context.Context, console *terminal.Console) error {
	if err := similar.CheckSize(len(s.Paths), 0); err != nil {
		return err
	}
	languages, err := toolchain.LoadLanguages(s.LanguageDir)
	if err != nil {
		return err
	}
	paths, programs, err := s.read(languages, console)
	if err != nil {
		return err
	}
	starters, err := s.starters(languages, programs)
	if err != nil {
		return err
	}
	comparer := similar.NewComparer(starters)
	ranked, err := comparer.Rank(ctx, programs)
	if err != nil {
		return err
	}
	if s.Top > 0 && s.Top < len(ranked) {
		console.Notef("These are the likeliest %d of %d pairs; --top 0 prints all.", s.Top, len(ranked))
		ranked = ranked[:s.Top]
	}
	table := terminal.NewTable(">SCORE", "A", "B")
	for _, pair := range ranked {
		if err := ctx.Err(); err != nil {
			return err
		}
		line := similarPair{A: paths[pair.A], B: paths[pair.B], Score: pair.Score}
		if s.Parts {
			line.Parts = partsOf(comparer, programs[pair.A], programs[pair.B])
		}
		if !s.JSON {
			line.addTo(table)
		} else if err := console.JSON(line); err != nil {
			return err
		}
	}
	if !s.JSON {
		console.Table(table)
		console.Notef("A score is evidence, not a verdict: read the parts that match before you judge (--parts lists them).")
	}
	return console.Err()
}

func (p similarPair) addTo(table *terminal.Table) {
	table.Add(fmt.Sprintf("%.2f", p.Score), p.A, p.B)
	for _, part := range p.Parts {
		table.Add("", "  "+part.A, "  "+part.B)
	}
}

func partsOf(comparer *similar.Comparer, a, b similar.Program) []similarPart {
	place := func(program similar.Program, span similar.Span) string {
		return fmt.Sprintf("%s:%d-%d", program[span.File].Name, span.First, span.Last)
	}
	var parts []similarPart
	for _, part := range comparer.Parts(a, b) {
		parts = append(parts, similarPart{place(a, part.A), place(b, part.B)})
	}
	return parts
}

// read passes over a path without source, and says so: a pattern such as class/* easily takes in a list of marks.
func (s Similarity) read(languages *toolchain.Languages, console *terminal.Console) (paths []string, programs []similar.Program, err error) {
	size := 0
	for _, path := range s.Paths {
		program, err := readProgram(languages, path)
		size += program.Size()
		if err := similar.CheckSize(len(programs), size); err != nil {
			return nil, nil, err
		}
		switch {
		case problem.Is(err, problem.NotFound):
			return nil, nil, err
		case err != nil:
			console.Notef("%s is left out: %s", terminal.Line(path), terminal.Line(err.Error()))
		default:
			paths, programs = append(paths, path), append(programs, program)
		}
	}
	if len(programs) < 2 {
		return nil, nil, fmt.Errorf("it takes two bots to compare, and the PATHs hold %d: each PATH is one bot, as in `botarena similar class/*`", len(programs))
	}
	return paths, programs, nil
}

func readProgram(languages *toolchain.Languages, path string) (similar.Program, error) {
	files, err := source.FromPath(path)
	if err != nil {
		return nil, err
	}
	return similar.FindProgram(languages, files)
}

func (s Similarity) starters(languages *toolchain.Languages, programs []similar.Program) ([]similar.Program, error) {
	games := slices.Clone(s.Games)
	for _, name := range folders.Names() {
		files, err := folders.Files(name)
		if err != nil {
			return nil, err
		}
		shipped, err := gamefolder.Load(files, languages)
		if err != nil {
			return nil, fmt.Errorf("read the starters of %s: %w", name, err)
		}
		games = append(games, shipped)
	}
	starters, err := similar.Starters(games, programs)
	if err != nil {
		return nil, err
	}
	for _, path := range s.Starters {
		starter, err := readProgram(languages, path)
		if err != nil {
			return nil, fmt.Errorf("--starter %s: %w", path, err)
		}
		starters = append(starters, starter)
	}
	return starters, nil
}
