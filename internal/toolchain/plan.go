package toolchain

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/source"
)

// Request is a submission as it was handed in.
type Request struct {
	Game  *game.Game
	Role  string
	Files source.Files
	// Language is detected when it is empty.
	Language string
	// Entry is the entry point, or a folder to look for it in. Empty means anywhere.
	Entry string
}

func (r Request) wrap(entry *unit) (*game.Wrapper, error) {
	if r.Game.Wrap == nil {
		return nil, nil //nolint:nilnil // as Game.Wrap reports an ordinary program
	}
	return r.Game.Wrap(game.Entry{Role: r.Role, Language: entry.language.Name, Path: entry.name, Source: entry.text})
}

// Plan is what will be built.
type Plan struct {
	Language string
	Entry    string
	// Candidates are the files that could be the entry point, Entry first.
	Candidates []string
	// Notes say what was normalised.
	Notes []locale.Text
	// Files are the ones that the build sees, as clean text.
	Files source.Files

	language *Language
	// sources are the language's other files that may have to be compiled, the likeliest first.
	sources []string
	wrapper *game.Wrapper
}

// Plan chooses the language, the entry point and the files to build. Every error is a Problem.
func (l *Languages) Plan(request Request) (*Plan, error) {
	chosen, err := l.resolve(request)
	if err != nil {
		return nil, err
	}
	entry := chosen.entry
	plan := &Plan{Language: entry.language.Name, Entry: entry.name, Candidates: []string{entry.name}, language: entry.language}
	for _, name := range entriesOf(chosen.candidates) {
		if name != entry.name {
			plan.Candidates = append(plan.Candidates, name)
		}
	}
	plan.Files = chosen.needed
	for _, u := range chosen.units {
		if _, kept := plan.Files[u.name]; !kept {
			continue
		}
		plan.Files[u.name], plan.Notes = u.text, append(plan.Notes, u.notes...)
		if u != entry && entry.language.isSource(u.name) {
			plan.sources = append(plan.sources, u.name)
		}
	}
	maps.Copy(plan.Files, chosen.forwards())
	if plan.wrapper, err = request.wrap(entry); err != nil {
		return nil, err
	}
	return plan, nil
}

// Narrow returns the files worth storing, unchanged and within the limits of a submission: what the
// entry point needs and, while there is room, what the other candidates need.
func (l *Languages) Narrow(request Request) (source.Files, error) {
	chosen, err := l.resolve(request)
	if err != nil {
		return nil, err
	}
	kept := chosen.needed
	add := func(files source.Files) {
		if maps.Copy(files, kept); files.Check() == nil {
			kept = files
		}
	}
	// With its READMEs, the same entry point is chosen again from what is kept.
	for _, readme := range chosen.readmesOf(chosen.entry.name) {
		add(source.Files{readme: request.Files[readme]})
	}
	for _, c := range chosen.candidates {
		if files, err := chosen.gather(c.entry, true).originals(); err == nil {
			add(files)
		}
	}
	return kept, nil
}

// choice is the entry point that was chosen, and those that could have been.
type choice struct {
	*gathering
	needed     source.Files
	candidates []*candidate
}

func (l *Languages) resolve(request Request) (found *choice, err error) {
	s := &search{tree: newTree(request.Files), Request: request, languages: l, spoken: map[string]set{}}
	if request.Language != "" {
		if s.chosen, err = l.Find(request.Language); err != nil {
			return nil, err
		}
	}
	name, err := s.locate(request.Entry)
	if err != nil {
		return nil, err
	}
	var entry *unit
	var candidates []*candidate
	if name == "" {
		entry, candidates, err = s.choose()
	} else {
		entry, err = s.named(name)
	}
	if err != nil {
		return nil, err
	}
	s.steps, s.unread = maxSteps, maxBrowsedBytes
	found = &choice{gathering: s.gather(entry, true), candidates: candidates}
	if found.needed, err = found.originals(); err != nil {
		return nil, err
	}
	if name != "" && len(found.units) < len(s.names) {
		s.chosen = nil
		found.candidates, _ = s.candidates()
	}
	s.steps = maxSteps
	return found, nil
}

// locate returns the file that the contestant means, or "" after narrowing the search to a folder.
func (s *search) locate(entry string) (string, error) {
	wanted := path.Clean("/" + strings.ReplaceAll(entry, `\`, "/"))[1:]
	if _, ok := s.files[wanted]; ok {
		return wanted, nil
	}
	if wanted != "" {
		s.folder = wanted + "/"
	}
	inside := slices.DeleteFunc(slices.Clone(s.names), func(name string) bool { return !strings.HasPrefix(name, s.folder) })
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
		"エントリーポイント %.200q が見つかりません。%s から選んでください", entry, strings.Join(choices, ", ")), choices)
}
