// Package detect guesses which of a submission's files are the bot: the entry point, its language,
// the code that it needs and its data. The guess is a Selection, which is stored, so that nothing
// is guessed twice. Guessing runs nothing: a probe is run by the builder. The package knows no
// particular game and no database.
package detect

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/internal/toolchain"
)

// Request is a submission as it was handed in.
type Request struct {
	// Game is nil for a program that is not a bot, such as a referee.
	Game  *game.Game
	Role  string
	Files source.Files
	// Language is detected when it is empty.
	Language string
	// Entry is the entry point, or a folder to look for it in. Empty means anywhere.
	Entry string
	// Include names files, folders or patterns such as "nets/*.png" that must not be left out.
	Include []string
	// Load, unless nil, gets a file that source.IsUnread, once the bot turns out to need it.
	Load func(name string) ([]byte, error)
}

// Result is the bot that was found.
type Result struct {
	Selection
	// Files are those worth storing, unchanged and within the limits of a submission: the
	// selection's and, while there is room, what the other candidates need.
	Files source.Files
	// Candidates are the files that could be the entry point, the chosen one first.
	Candidates []string
	// Notes say what was normalised, and what the bot asks for and cannot have.
	Notes []locale.Text
}

// Bot chooses the language, the entry point and the files to build. Every error is a Problem, or comes from Load.
func Bot(languages *toolchain.Languages, request Request) (*Result, error) {
	s, err := newSearch(languages, request)
	if err != nil {
		return nil, err
	}
	if request.Load != nil {
		s.files, s.loader = maps.Clone(request.Files), request.Load
	}
	result, err := s.findBot()
	if s.loadErr != nil {
		return nil, s.loadErr
	}
	return result, err
}

func (s *search) findBot() (*Result, error) {
	included, err := s.included(s.Include)
	if err != nil {
		return nil, err
	}
	entry, candidates, err := s.entryPoint()
	if err != nil {
		return nil, err
	}
	s.renewBudget()
	g := s.gather(entry, true, included...)
	result, err := s.assemble(g, included)
	if err != nil {
		return nil, err
	}
	if _, err := wrap(s.Game, s.Role, entry.language.Name, entry.name, entry.text); err != nil {
		return nil, err
	}
	if likely := s.languages.likelier(entry); likely != nil {
		result.LooksLike = likely.Name
		result.Notes = append(result.Notes, result.languageAdvice(s.languages.all))
	}
	s.loader = nil // other candidates are not worth a download
	if s.isNamed && len(g.units) < len(s.names) {
		s.chosen = nil
		candidates, _ = s.candidates()
	}
	s.addAlternatives(result, candidates)
	return result, nil
}

// Plan finds the bot and plans its build, for a caller that stores nothing.
func Plan(languages *toolchain.Languages, request Request) (*toolchain.Plan, error) {
	result, err := Bot(languages, request)
	if err != nil {
		return nil, err
	}
	return result.Plan(languages, request.Game, request.Role, result.Files)
}

// Rank says from its path alone how likely a file is to be part of a game's bot, for source.Wanted.
func Rank(languages *toolchain.Languages, g *game.Game) func(name string) int {
	known := newCatalogue(languages.All())
	gameWords := slices.DeleteFunc(append(humps(g.Title.EN), humps(g.Name)...), func(word string) bool { return len(word) < 3 })
	var manifests []string
	for _, language := range known.all {
		manifests = append(manifests, language.Needs.Manifests...)
	}
	return func(name string) int {
		switch {
		case !known.isCode(name) && !isReadme(name) && !slices.Contains(manifests, path.Base(name)):
			return 0
		case hasWord(name, foreignWords):
			return 1
		case hasWord(name, gameWords):
			return 4
		case hasWord(name, entryStems):
			return 3
		}
		return 2
	}
}

// entryPoint returns the file that was named or, with the other candidates, the likeliest one.
func (s *search) entryPoint() (*unit, []*candidate, error) {
	name, err := s.locate(s.Entry)
	if err != nil {
		return nil, nil, err
	}
	if name == "" {
		return s.choose()
	}
	s.isNamed = true
	s.load(name)
	entry, err := s.named(name)
	return entry, nil, err
}

// assemble adds the data files to the code that was gathered, and writes down the result.
func (s *search) assemble(g *gathering, included []string) (*Result, error) {
	files, err := g.code()
	if err != nil {
		return nil, err
	}
	entry := g.entry
	result := &Result{Files: files, Candidates: []string{entry.name}}
	result.Recipe = toolchain.Recipe{Language: entry.language.Name, Entry: entry.name, Code: files.Names()}
	for _, u := range g.units {
		if _, kept := files[u.name]; !kept {
			continue
		}
		result.Notes = append(result.Notes, u.notes...)
		if u != entry && entry.language.IsSource(u.name) {
			result.Sources = append(result.Sources, u.name)
		}
		if u.encoding != "" {
			if result.Encodings == nil {
				result.Encodings = map[string]string{}
			}
			result.Encodings[u.name] = u.encoding
		}
	}
	if err := s.addData(result, g, included); err != nil {
		return nil, err
	}
	result.Forwards = g.forwards(files)
	if len(files) > 1 {
		result.Aliases = g.aliases(result)
	}
	result.Include = s.Include
	result.LeftOut, result.LeftOutFiles = s.leftOut(files)
	return result, nil
}

// addAlternatives keeps, while there is room, what it takes to choose another entry point later.
func (s *search) addAlternatives(result *Result, candidates []*candidate) {
	add := func(files source.Files) {
		maps.Copy(files, result.Files)
		if files.Check() == nil {
			result.Files = files
		}
	}
	// With its READMEs, the same entry point is chosen again from what is kept.
	for _, readme := range s.readmesOf(result.Entry) {
		add(source.Files{readme: s.files[readme]})
	}
	s.renewBudget()
	for _, c := range candidates {
		if c.entry.name == result.Entry {
			continue
		}
		result.Candidates = append(result.Candidates, c.entry.name)
		g := s.gather(c.entry, true)
		files, err := g.code()
		if err != nil {
			continue
		}
		for _, name := range g.namedData() {
			if source.CheckData(name, s.files[name]) == nil {
				files[name] = s.files[name]
			}
		}
		add(files)
	}
}

// locate returns the file that the contestant means, or "" after narrowing the search to a folder.
func (s *search) locate(entry string) (string, error) {
	wanted := cleanPath(entry)
	if _, ok := s.files[wanted]; ok {
		return wanted, nil
	}
	if wanted != "" {
		s.folder = wanted + "/"
	}
	inside := slices.DeleteFunc(slices.Clone(s.withPrefix(s.folder)), func(name string) bool { return source.IsSkippedFolder(s.files[name]) })
	if len(inside) > 1 || wanted == "" && len(inside) == 0 {
		return "", nil
	}
	s.folder = ""
	if len(inside) == 0 { // an archive may have put a folder around it
		inside = slices.DeleteFunc(slices.Clone(s.byBase[lowerBase(wanted)]), func(name string) bool {
			return !strings.HasSuffix("/"+strings.ToLower(name), "/"+strings.ToLower(wanted))
		})
	}
	if len(inside) == 1 {
		return inside[0], nil
	}
	candidates, _ := s.candidates()
	choices := entriesOf(candidates)
	if len(choices) == 0 {
		choices = s.names[:min(len(s.names), maxCandidates)]
	}
	return "", withChoices(problem.New(problem.Invalid, "the entry point %.200q is not among the files: choose one of %s",
		entry, strings.Join(choices, ", ")), choices)
}

// cleanPath writes a path that a person typed as package source writes the names of files.
func cleanPath(typed string) string {
	return path.Clean("/" + asPath(typed))[1:]
}

func withChoices(refusal *problem.Problem, choices []string) error {
	refusal.Choices = choices
	return refusal
}
