package detect

import (
	"cmp"
	"slices"
	"strings"

	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/internal/toolchain"
)

// catalogue is the languages that a file could be in.
type catalogue struct {
	all []*toolchain.Language
	// sources maps an extension to the first language that has it, and headers holds those of headers.
	sources map[string]*toolchain.Language
	headers set
}

func newCatalogue(defined []*toolchain.Language) *catalogue {
	l := &catalogue{all: defined, sources: map[string]*toolchain.Language{}, headers: set{}}
	for _, language := range slices.Backward(l.all) {
		for _, extension := range language.Extensions {
			l.sources[extension] = language
		}
		for _, extension := range language.Headers {
			l.headers[extension] = true
		}
	}
	return l
}

func (l *catalogue) names() (names []string) {
	for _, language := range l.all {
		names = append(names, language.Name)
	}
	return names
}

// byExtension returns nil for a name that tells nothing.
func (l *catalogue) byExtension(name string) *toolchain.Language {
	return l.sources[toolchain.ExtensionOf(name)]
}

// isCode reports whether a file is, by its name, source or a header in any language.
func (l *catalogue) isCode(name string) bool {
	return l.byExtension(name) != nil || l.headers[toolchain.ExtensionOf(name)]
}

// dialectBase returns the language that one is so like that people mix up their extensions, or nil.
// They then have headers in common, as C and C++ do.
func (l *catalogue) dialectBase(language *toolchain.Language) *toolchain.Language {
	for _, other := range l.all {
		if language.Extends == other.Name && len(language.Headers) > 0 {
			return other
		}
	}
	return nil
}

// detect goes by the extension, and by the text where that is missing or says too little.
func (l *catalogue) detect(name string, content []byte) (*toolchain.Language, error) {
	language := l.byExtension(name)
	if language == nil {
		language = byText(name, content, l.all)
	} else if base := l.dialectBase(language); base != nil {
		language = cmp.Or(byText(name, content, []*toolchain.Language{language, base}), language)
	}
	if language == nil {
		return nil, withChoices(problem.New(problem.Invalid, "cannot tell which language %q is in: choose one of %s",
			name, strings.Join(l.names(), ", ")), l.names())
	}
	return language, nil
}

// byText returns whichever of some languages has the most signs in a text, the first of them in a
// tie, or nil if none has any.
func byText(name string, content []byte, languages []*toolchain.Language) *toolchain.Language {
	return mostVoted(0, languages, sampleOf(name, content))
}

// likelier returns the language that a file is plainly in, or nil if that may be the one that it is built as.
// It takes a lead of two votes, because related languages share most of their signs.
func (l *catalogue) likelier(u *unit) *toolchain.Language {
	if len(u.language.Syntax.Signs) == 0 {
		return nil
	}
	text := sampleOf(u.name, u.text)
	own := votesOver(0, u.language, text)
	if own > 0 && u.language.Optional { // Bash and Perl have few signs of their own, and many of PHP's
		return nil
	}
	likely := mostVoted(own+1, l.all, text)
	if likely != nil && l.dialectBase(likely) == u.language { // C builds as C++
		return nil
	}
	return likely
}

// sampleOf is as much of a file as it takes to tell its language.
func sampleOf(name string, content []byte) []byte {
	const enough = 32 << 10
	text, _ := source.CleanFile(name, content)
	if len(text) > 2*enough {
		text = slices.Concat(text[:enough], text[len(text)-enough:])
	}
	return source.PlainSpaces(text, nil)
}

// mostVoted returns nil unless a language has more votes than toBeat.
func mostVoted(toBeat int, languages []*toolchain.Language, text []byte) (best *toolchain.Language) {
	for _, language := range languages {
		if votes := votesOver(toBeat, language, text); votes > toBeat {
			best, toBeat = language, votes
		}
	}
	return best
}

// votesOver counts a language's signs in a text. It gives up once they cannot be more than toBeat.
func votesOver(toBeat int, language *toolchain.Language, text []byte) int {
	possible := len(language.Syntax.Signs)
	required := language.Syntax.Required
	if possible <= toBeat || !required.IsZero() && !required.Match(text) {
		return 0
	}
	code := split(text, &language.Syntax).bare
	for _, sign := range language.Syntax.Signs {
		if !sign.Match(code) {
			possible--
		}
		if possible <= toBeat {
			return 0
		}
	}
	return possible
}
