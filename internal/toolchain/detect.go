package toolchain

import (
	"slices"
	"strings"

	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/source"
)

// foreign are languages that bots are written in and that have no built-in definition. They are
// known only so that a refusal can name them.
var foreign = []*Language{
	{Title: "C#", Extensions: []string{".cs"}, Syntax: Syntax{Signs: patterns(`^\s*using System\b`, `\bConsole\.(?:Read|Write)Line\(`, `\bvoid Main\(`)}},
	{Title: "Kotlin", Extensions: []string{".kt", ".kts"}, Syntax: Syntax{Signs: patterns(`\bfun main\(`, `^\s*val \w+ = `, "System\\.`in`|readLine\\(\\)!!")}},
	{Title: "Scala", Extensions: []string{".scala"}, Syntax: Syntax{Signs: patterns(`\bextends App\b`, `^import scala\.`)}},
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

func patterns(texts ...string) (all []Pattern) {
	for _, text := range texts {
		all = append(all, newPattern(text))
	}
	return all
}

func (l *Language) isForeign() bool { return l.Name == "" }

// byExtension returns nil for a name that tells nothing.
func (l *Languages) byExtension(name string) *Language {
	for _, language := range slices.Concat(l.all, foreign) {
		if language.isSource(name) {
			return language
		}
	}
	return nil
}

// isDialectOf reports whether two languages are so alike that people mix up their extensions.
// They then have headers in common, as C and C++ do.
func (l *Language) isDialectOf(other *Language) bool {
	return l.Extends == other.Name && !other.isForeign() && len(l.Headers) > 0
}

// detect goes by the extension, and by the text where that is missing or says too little.
func (l *Languages) detect(name string, content []byte) (*Language, error) {
	language := l.byExtension(name)
	if language == nil || slices.ContainsFunc(l.all, language.isDialectOf) {
		language = l.byText(name, content, language)
	}
	if language == nil {
		return nil, withChoices(problem.New(problem.Invalid, "cannot tell which language %q is in: choose one of %s",
			"%q の言語を判別できません。%s から選んでください", name, strings.Join(l.names(), ", ")), l.names())
	}
	if language.isForeign() {
		return nil, l.notOffered(name, language)
	}
	return language, nil
}

func (l *Languages) notOffered(name string, language *Language) error {
	return problem.New(problem.Invalid, "%q is in %s, which is not offered here: use one of %s, or ask the organiser to add it",
		"%q は %s で書かれていますが、この言語には対応していません。%s のいずれかを使うか、主催者に追加を依頼してください",
		name, language.Title, strings.Join(l.names(), ", "))
}

// byText returns the language with the most signs in a text. If one is presumed, only the
// language that it is a dialect of can outvote it.
func (l *Languages) byText(name string, content []byte, presumed *Language) (best *Language) {
	const enough = 32 << 10
	text, _ := source.CleanFile(name, content)
	if len(text) > 2*enough {
		text = slices.Concat(text[:enough], text[len(text)-enough:])
	}
	languages, most := slices.Concat(l.all, foreign), 0
	if presumed != nil {
		best, most = presumed, -1
		languages = slices.Insert(slices.DeleteFunc(languages, func(other *Language) bool { return !presumed.isDialectOf(other) }), 0, presumed)
	}
	for _, language := range languages {
		code := text
		if !language.isForeign() {
			code = newUnit(name, text, language).views().bare
		}
		votes := 0
		for _, sign := range language.Syntax.Signs {
			if sign.matches(code) {
				votes++
			}
		}
		if votes > most {
			best, most = language, votes
		}
	}
	return best
}
