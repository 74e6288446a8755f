package bots

import (
	"path"
	"strings"
	"time"

	// Version 2 parses all its lexers when the program starts, which costs every command 14 ms.
	"github.com/alecthomas/chroma/v3"
	"github.com/alecthomas/chroma/v3/lexers"
)

// highlightBudget bounds the time that a page spends on colours. What is left over is shown plain.
const highlightBudget = 500 * time.Millisecond

// token is a run of text with the class that colours it, or "".
type token struct{ class, text string }

// highlight splits a file into lines of tokens. The language serves for a name that tells nothing.
func highlight(name, language, text string) [][]token {
	lines := [][]token{nil}
	add := func(class, text string) {
		for piece := range strings.SplitAfterSeq(text, "\n") {
			piece, ended := strings.CutSuffix(piece, "\n")
			line := &lines[len(lines)-1]
			if last := len(*line) - 1; last >= 0 && (*line)[last].class == class {
				(*line)[last].text += piece
			} else if piece != "" {
				*line = append(*line, token{class, piece})
			}
			if ended {
				lines = append(lines, nil)
			}
		}
	}
	rest := strings.TrimSuffix(text, "\n")
	if tokens, err := lexerFor(name, language).Tokenise(&chroma.TokeniseOptions{State: "root"}, rest); err == nil {
		deadline := time.Now().Add(highlightBudget)
		for next := range tokens {
			// Each token is checked against the text, so that no lexer can change what is shown.
			if !strings.HasPrefix(rest, next.Value) || time.Now().After(deadline) {
				break
			}
			add(classOf(next.Type), next.Value)
			rest = rest[len(next.Value):]
		}
	}
	add("", rest)
	return lines
}

func lexerFor(name, language string) chroma.Lexer {
	var lexer chroma.Lexer
	if extension := strings.ToLower(path.Ext(name)); extension != "" && extension != ".h" {
		lexer = lexers.Match("file" + extension)
	}
	if lexer == nil {
		lexer = lexers.Get(language)
	}
	if lexer == nil {
		return lexers.Fallback
	}
	return lexer
}

func classOf(kind chroma.TokenType) string {
	switch {
	case kind == chroma.KeywordType || kind == chroma.NameBuiltin || kind == chroma.NameClass:
		return "t"
	case kind.InCategory(chroma.Keyword) || kind == chroma.OperatorWord || kind.InSubCategory(chroma.CommentPreproc):
		return "k"
	case kind.InCategory(chroma.Comment):
		return "c"
	case kind.InSubCategory(chroma.LiteralString):
		return "s"
	case kind.InSubCategory(chroma.LiteralNumber):
		return "n"
	case kind == chroma.NameFunction:
		return "f"
	}
	return ""
}
