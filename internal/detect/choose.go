package detect

import (
	"bytes"
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/pattern"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/internal/toolchain"
)

const (
	maxCandidates = 20
	// With this many of the game's words a file is a bot, however many more a starter's comments have.
	plentyOfKeywords = 5
)

// candidate is a file that could be the entry point, with what speaks for it.
type candidate struct {
	*gathering
	keywords int
	// size discounts the other files, so that a merged file, which is what was played, beats its sources.
	size  int
	reads bool
}

// search is the choice of an entry point within one folder of a request.
type search struct {
	*tree
	Request
	languages *catalogue
	// chosen is the language that the contestant asked for, or nil.
	chosen *toolchain.Language
	folder string
	// spoken caches the game's words that each file uses.
	spoken map[string]set
	// entryPattern is the game's, for an entry that has no main function.
	entryPattern pattern.Pattern
	// isNamed means that the entry point was given, or is the only file.
	isNamed bool
}

func newSearch(languages *toolchain.Languages, request Request) (*search, error) {
	request.Game = cmp.Or(request.Game, &game.Game{})
	s := &search{tree: newTree(request.Files), Request: request, languages: newCatalogue(languages.All()), spoken: map[string]set{}}
	if request.Game.EntryPattern != nil {
		s.entryPattern = pattern.New(request.Game.EntryPattern.String())
	}
	if request.Language == "" {
		return s, nil
	}
	var err error
	s.chosen, err = languages.Find(request.Language)
	return s, err
}

// candidates returns the possible entry points, the likeliest first, and whether that one stands out.
func (s *search) candidates() (ranked []*candidate, decided bool) {
	ranked = s.withoutBystanders(s.programs())
	ranked = prefer(ranked, func(c *candidate) bool { return !s.pathHas(c, foreignWords) })
	ranked = prefer(ranked, func(c *candidate) bool { return c.reads && c.keywords > 0 })
	most := 0
	for _, c := range ranked {
		most = max(most, c.keywords)
	}
	ranked = prefer(ranked, func(c *candidate) bool { return 2*c.keywords > most || c.keywords >= plentyOfKeywords })
	slices.SortStableFunc(ranked, func(a, b *candidate) int { return cmp.Compare(b.size, a.size) })

	best := prefer(ranked, s.fitsRole)
	best = prefer(best, func(c *candidate) bool { return !s.pathHas(c, asideWords) })
	best = prefer(best, func(c *candidate) bool {
		return strings.Contains(strings.Join(humps(c.entry.name), ""), s.Role) && !s.Game.Symmetric()
	})
	best = prefer(best, func(c *candidate) bool { return !slices.ContainsFunc(ranked, c.drives) })
	best = prefer(best, s.readmeNames)
	if len(best) == 0 {
		return nil, false
	}
	// Size is weak evidence, and none at all between programs that are not bots or are much alike.
	level := slices.DeleteFunc(slices.Clone(best), func(c *candidate) bool { return most > 0 && 50*c.size < 49*best[0].size })
	level = prefer(level, func(c *candidate) bool { return slices.Contains(entryStems, strings.ToLower(stemOf(c.entry.name))) })
	first := level[0]
	decided = !slices.ContainsFunc(level[1:], func(c *candidate) bool { return most == 0 || !sameBot(first, c) })
	ranked = slices.Insert(slices.DeleteFunc(ranked, func(c *candidate) bool { return c == first }), 0, first)
	return ranked[:min(len(ranked), maxCandidates)], decided
}

// drives reports whether c only wraps another whole bot, as a local runner or a menu of puzzles
// does. The main block of an imported script is more often a test, and Player is CodinGame's name.
func (c *candidate) drives(other *candidate) bool {
	return c.taken[other.entry.name] && !other.taken[c.entry.name] && other.keywords == c.keywords &&
		!c.entry.language.Syntax.Script && stemOf(c.entry.name) != "Player"
}

// sameBot reports whether two candidates of one size are a bot and its copy or merged form.
func sameBot(a, b *candidate) bool {
	isCopy := bytes.Equal(a.entry.text, b.entry.text) && path.Dir(a.entry.name) != path.Dir(b.entry.name)
	return isCopy || (len(a.units) == 1) != (len(b.units) == 1)
}

// prefer keeps the candidates that pass a test, unless none does.
func prefer(all []*candidate, test func(*candidate) bool) []*candidate {
	if len(all) < 2 {
		return all
	}
	passed := slices.DeleteFunc(slices.Clone(all), func(c *candidate) bool { return !test(c) })
	if len(passed) == 0 {
		return all
	}
	return passed
}

// programs returns every file that can be started.
func (s *search) programs() (found []*candidate) {
	units := s.sources()
	imported := s.modules(units)
	for _, u := range units {
		isClass := s.entryPattern.Match(u.views().bare)
		if s.steps <= 0 && len(found) > 0 || !isClass && !u.hasMain() && (!u.language.Syntax.Script || imported[u.name]) {
			continue
		}
		c := &candidate{gathering: s.gather(u, false), size: len(u.text), reads: isClass || u.language.Syntax.Input.IsZero()}
		spoken := set{}
		for _, part := range c.units {
			for word := range s.keywordsIn(part.name) {
				spoken[word] = true
			}
			c.reads = c.reads || part.reads()
			if part != u {
				c.size += len(part.text) * 3 / 4
			}
		}
		c.keywords = len(spoken)
		found = append(found, c)
	}
	// A script that another one needs by name, without importing it, is no program either.
	return prefer(found, func(c *candidate) bool {
		return !c.entry.language.Syntax.Script || c.entry.hasMain() || !slices.ContainsFunc(found, func(other *candidate) bool {
			return other.taken[c.entry.name] && !c.taken[other.entry.name] && !other.imported[c.entry.name]
		})
	})
}

// modules returns the scripts that another one imports. Scripts that import each other in a cycle
// are modules only if something outside the cycle imports one of them.
func (s *search) modules(units []*unit) set {
	aside := slices.Concat(foreignWords, asideWords)
	reached := map[string]set{}
	reach := func(u *unit) set {
		if reached[u.name] == nil {
			reached[u.name] = set{}
			s.followImports(u, reached[u.name])
		}
		return reached[u.name]
	}
	modules := set{}
	for _, u := range units {
		if !u.language.Syntax.Script || hasWord(strings.TrimPrefix(u.name, s.folder), aside) {
			continue
		}
		for _, link := range s.linksOf(u) {
			if modules[link.target] {
				continue
			}
			target := s.unit(link.target, u.language)
			if !reach(target)[u.name] {
				maps.Copy(modules, reach(target))
			}
		}
	}
	return modules
}

// followImports adds a file to a set, with all that it imports, directly or not.
func (s *search) followImports(u *unit, reached set) {
	reached[u.name] = true
	for _, link := range s.linksOf(u) {
		if !reached[link.target] && s.spend(8) {
			s.followImports(s.unit(link.target, u.language), reached)
		}
	}
}

// sources reads the folder's source files. In a large repository, only those around the files
// that use the game's words are worth it.
func (s *search) sources() (units []*unit) {
	var names []string
	lead, most := "", 0
	for _, name := range s.names {
		if strings.HasPrefix(name, s.folder) && (s.languages.byExtension(name) != nil || toolchain.ExtensionOf(name) == "") {
			names = append(names, name)
			if count := len(s.keywordsIn(name)); count > most {
				lead, most = name, count
			}
		}
	}
	slices.SortStableFunc(names, func(a, b string) int {
		return cmp.Or(cmp.Compare(2*len(s.keywordsIn(b))/(most+1), 2*len(s.keywordsIn(a))/(most+1)), byDistanceFrom(lead)(a, b))
	})
	for _, name := range names {
		if len(units) == 2*source.MaxFiles {
			break
		}
		if language := s.languageOf(name); language != nil {
			if u := s.browse(name, language); u != nil {
				units = append(units, u)
			}
		}
	}
	return units
}

// languageOf returns nil for a file that is not source, or not in the chosen language.
func (s *search) languageOf(name string) *toolchain.Language {
	if s.chosen != nil && s.chosen.IsSource(name) {
		return s.chosen
	}
	language := s.languages.byExtension(name)
	if language == nil && len(s.keywordsIn(name)) > 0 && !isReadme(name) && s.unread > 0 {
		s.unread -= len(s.files[name]) * len(s.languages.all)
		language, _ = s.languages.detect(name, s.files[name])
	}
	if s.chosen != nil && language != s.chosen {
		return nil
	}
	return language
}

func (s *search) fitsRole(c *candidate) bool {
	_, err := wrap(s.Game, s.Role, c.entry.language.Name, c.entry.name, c.entry.text)
	return err == nil
}

// choose returns the entry point and the candidates, or says why there is no choosing.
func (s *search) choose() (*unit, []*candidate, error) {
	ranked, decided := s.candidates()
	spoken := 0
	if len(ranked) > 0 {
		spoken = ranked[0].keywords
	}
	sources := s.sourceNames()
	for _, name := range sources {
		if err := source.CheckFile(name, s.files[name]); err != nil && spoken == 0 {
			return nil, nil, err // this may well be the bot
		}
	}
	switch {
	case decided:
		entry, err := s.named(ranked[0].entry.name)
		return entry, ranked, err
	case len(ranked) > 0:
		sources = entriesOf(ranked)
	case len(sources) == 0:
		return nil, nil, problem.New(problem.Invalid, "there is no source file here in any of %s", strings.Join(s.languages.names(), ", "))
	case len(sources) == 1: // its compiler, or the check of the file, will say what is wrong with it
		entry, err := s.named(sources[0])
		return entry, nil, err
	}
	sources = sources[:min(len(sources), maxCandidates)]
	return nil, nil, withChoices(problem.New(problem.Invalid, "it is not clear which file is the bot's entry point: choose one of %s",
		strings.Join(sources, ", ")), sources)
}

// named reads the file that is to be the entry point.
func (s *search) named(name string) (*unit, error) {
	content := s.files[name]
	if err := source.CheckFile(name, content); err != nil {
		return nil, err
	}
	if !source.IsText(content) {
		return nil, problem.New(problem.Invalid, "%q is not text: submit the source code, not a compiled program or a document", name)
	}
	if text, _ := source.CleanFile(name, content); len(bytes.TrimSpace(text)) == 0 {
		return nil, problem.New(problem.Invalid, "%q is empty", name)
	}
	if s.chosen != nil {
		return s.unit(name, s.chosen), nil
	}
	language, err := s.languages.detect(name, content)
	if err != nil {
		return nil, err
	}
	return s.unit(name, language), nil
}

func entriesOf(candidates []*candidate) (names []string) {
	for _, c := range candidates {
		names = append(names, c.entry.name)
	}
	return names
}
