package similar

import "github.com/botarena/botarena/internal/toolchain"

// KnowsKeywords reports whether a language's "if" is told from a name.
func KnowsKeywords(language *toolchain.Language) bool {
	d := dialectOf(language)
	return d.kindOf("if") == keyword && d.kindOf("station") == name
}
