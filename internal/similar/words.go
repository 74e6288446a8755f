package similar

import (
	"slices"
	"strings"
	"sync"

	"github.com/alecthomas/chroma/v3"
	"github.com/alecthomas/chroma/v3/lexers"
	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/botarena/botarena/internal/toolchain"
)

// dialect is what the tokens of one language need beyond its strings and comments.
type dialect struct {
	// freeForm means that a line break never ends a statement.
	freeForm bool
	// indented means that indentation, and not braces, shows where a function ends.
	indented bool
	// anyCase means that upper and lower case are the same.
	anyCase bool
	// inNames holds the characters that a name may have besides letters and digits.
	inNames string

	// lexer tells keywords from names, and is nil for a language that chroma does not know. It is asked about single
	// words, as it is too slow for whole files, and what it makes of a word there depends on the layout.
	lexer chroma.Lexer
	kinds *lru.Cache[string, kind]
}

var freeFormLanguages = []string{"c", "cpp", "csharp", "d", "dart", "java", "objectivec", "pascal", "perl", "php", "rust", "clojure", "ocaml"}

// dialects maps a language's name to its dialect.
var dialects sync.Map

func dialectOf(language *toolchain.Language) *dialect {
	if known, ok := dialects.Load(language.Name); ok {
		return known.(*dialect)
	}
	d := &dialect{
		freeForm: slices.Contains(freeFormLanguages, language.Name),
		indented: slices.Contains([]string{"python", "ruby", "lua", "vbnet", "fsharp"}, language.Name),
		anyCase:  language.Name == "pascal" || language.Name == "vbnet",
		inNames:  "_$",
		lexer:    lexers.Get(language.Name),
	}
	switch language.Name {
	case "clojure":
		d.inNames = "_-?!"
	case "haskell", "ocaml", "fsharp":
		d.inNames = "_'"
	}
	if d.lexer == nil {
		d.lexer = lexers.Match("file" + language.Extensions[0])
	}
	d.kinds, _ = lru.New[string, kind](rememberedWords) // only a size below 1 is refused
	dialects.Store(language.Name, d)
	return d
}

// modifiers can be added, dropped or swapped without changing what a program does.
var modifiers = []string{"const", "constexpr", "static", "inline", "final", "public", "private", "protected", "let", "var", "val", "mut", "pub"}

const (
	longestKeyword  = 12
	rememberedWords = 20_000
)

func (d *dialect) kindOf(word string) kind {
	// A keyword is a plain word, with at most its first letter in upper case.
	if d.lexer == nil || len(word) > longestKeyword || strings.ContainsFunc(word[1:], func(r rune) bool { return r < 'a' || r > 'z' }) {
		return name
	}
	found, known := d.kinds.Get(word)
	if !known {
		found = d.classify(word)
		d.kinds.Add(strings.Clone(word), found) // or the word would keep its whole file in memory
	}
	return found
}

func (d *dialect) classify(word string) kind {
	tokens, err := d.lexer.Tokenise(nil, word+" ")
	if err != nil {
		return name
	}
	for first := range tokens {
		switch {
		case first.Value == "":
			continue
		case strings.TrimSpace(first.Value) != word:
			return name
		case first.Type == chroma.KeywordType || word == "auto":
			return typeName
		case first.Type.InCategory(chroma.Keyword) && slices.Contains(modifiers, word):
			return ignored
		case first.Type.InCategory(chroma.Keyword) || first.Type == chroma.OperatorWord:
			return keyword
		}
		break
	}
	return name
}
