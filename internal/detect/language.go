package detect

import (
	"cmp"
	"slices"
	"strings"

	"github.com/botarena/botarena/internal/pattern"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/internal/toolchain"
)

// foreign are languages that bots are written in and that have no built-in definition. They are
// known only so that a refusal can name them.
var foreign = []*toolchain.Language{
	{Title: "C#", Extensions: []string{".cs"}, Syntax: toolchain.Syntax{Signs: patterns(`^\s*using System\b`, `\bConsole\.(?:Read|Write)Line\(`, `\bvoid Main\(`)}},
	{Title: "Kotlin", Extensions: []string{".kt", ".kts"}, Syntax: toolchain.Syntax{Signs: patterns(`\bfun main\(`, `^\s*val \w+ = `, "System\\.`in`|readLine\\(\\)!!")}},
	{Title: "Scala", Extensions: []string{".scala"}, Syntax: toolchain.Syntax{Signs: patterns(`\bextends App\b`, `^import scala\.`)}},
	{Title: "Clojure", Extensions: []string{".clj"}},
	{Title: "D", Extensions: []string{".d"}},
	{Title: "Dart", Extensions: []string{".dart"}},
	{Title: "F#", Extensions: []string{".fs", ".fsx"}},
	{Title: "Groovy", Extensions: []string{".groovy"}},
	{Title: "Haskell", Extensions: []string{".hs"}},
	{Title: "Lua", Extensions: []string{".lua"}},
	{Title: "OCaml", Extensions: []string{".ml"}},
	{Title: "Pascal", Extensions: []string{".pas"}},
	{Title: "Perl", Extensions: []string{".pl"}},
	{Title: "Swift", Extensions: []string{".swift"}},
	{Title: "VB.NET", Extensions: []string{".vb"}},
}

func patterns(texts ...string) (all []pattern.Pattern) {
	for _, text := range texts {
		all = append(all, pattern.New(text))
	}
	return all
}

func isForeign(l *toolchain.Language) bool { return l.Name == "" }

// catalogue is the languages that a file could be in.
type catalogue struct {
	// all are the defined ones, and known adds the foreign ones.
	all, known []*toolchain.Language
	// sources maps an extension to the first language that has it, and headers holds those of headers.
	sources map[string]*toolchain.Language
	headers set
}

func newCatalogue(defined []*toolchain.Language) *catalogue {
	l := &catalogue{all: defined, known: slices.Concat(defined, foreign), sources: map[string]*toolchain.Language{}, headers: set{}}
	for _, language := range slices.Backward(l.known) {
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
		language = byText(name, content, l.known)
	} else if base := l.dialectBase(language); base != nil {
		language = cmp.Or(byText(name, content, []*toolchain.Language{language, base}), language)
	}
	if language == nil {
		return nil, withChoices(problem.New(problem.Invalid, "cannot tell which language %q is in: choose one of %s",
			"%q の言語を判別できません。%s から選んでください", name, strings.Join(l.names(), ", ")), l.names())
	}
	if isForeign(language) {
		return nil, l.notOffered(name, language)
	}
	return language, nil
}

func (l *catalogue) notOffered(name string, language *toolchain.Language) error {
	return problem.New(problem.Invalid, "%q is in %s, which is not offered here: use one of %s, or ask the organiser to add it",
		"%q は %s で書かれていますが、この言語には対応していません。%s のいずれかを使うか、主催者に追加を依頼してください",
		name, language.Title, strings.Join(l.names(), ", "))
}

// byText returns whichever of some languages has the most signs in a text, the first of them in a
// tie, or nil if none has any.
func byText(name string, content []byte, languages []*toolchain.Language) (best *toolchain.Language) {
	const enough = 32 << 10
	text, _ := source.CleanFile(name, content)
	if len(text) > 2*enough {
		text = slices.Concat(text[:enough], text[len(text)-enough:])
	}
	text = source.PlainSpaces(text, nil)
	most := 0
	for _, language := range languages {
		if votes := votesOver(most, language, text); votes > most {
			best, most = language, votes
		}
	}
	return best
}

// votesOver counts a language's signs in a text. It gives up once they cannot be more than toBeat.
func votesOver(toBeat int, language *toolchain.Language, text []byte) int {
	possible := len(language.Syntax.Signs)
	if possible <= toBeat {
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
