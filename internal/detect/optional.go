package detect

import (
	"slices"
	"strings"
)

// withoutBystanders drops the programs in optional languages that are more likely a build script, a
// tool or another puzzle. Few workers have those languages, so one must clearly be the bot to be chosen.
func (s *search) withoutBystanders(programs []*candidate) []*candidate {
	if s.chosen != nil {
		return programs
	}
	mostSpoken := -1
	for _, c := range programs {
		if !c.entry.language.Optional {
			mostSpoken = max(mostSpoken, c.keywords)
		}
	}
	// A lone file in a standard language may be the bot with a fault, such as no main function.
	if mostSpoken < 0 && slices.ContainsFunc(s.sourceNames(), s.isStandard) {
		mostSpoken = 0
	}
	return slices.DeleteFunc(programs, func(c *candidate) bool {
		return c.entry.language.Optional && (!c.reads || c.keywords <= 2*mostSpoken)
	})
}

// sourceNames returns the folder's source files. Those in optional languages count only if there are no others.
func (s *search) sourceNames() []string {
	names := slices.DeleteFunc(slices.Clone(s.names), func(name string) bool {
		language := s.languages.byExtension(name)
		// A script that was no candidate reads no input, so it is a tool.
		return language == nil || !strings.HasPrefix(name, s.folder) || language.Optional && language.Syntax.Script && language != s.chosen
	})
	if s.chosen != nil && s.chosen.Optional || !slices.ContainsFunc(names, s.isStandard) {
		return names
	}
	return slices.DeleteFunc(names, func(name string) bool { return !s.isStandard(name) })
}

func (s *search) isStandard(name string) bool { return !s.languages.byExtension(name).Optional }
