package bots

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"
	"time"

	// Version 2 parses all its lexers when the program starts, which costs every command 14 ms.
	"github.com/alecthomas/chroma/v3"
	"github.com/alecthomas/chroma/v3/lexers"
)

// These bound the time and memory that a page spends on colours. What is left over is shown plain.
const (
	highlightBudget  = 500 * time.Millisecond
	maxColouredBytes = 256 << 10
)

// token is a run of text with the class that colours it, or "".
type token struct{ class, text string }

// highlight splits a file into lines of tokens. The language serves for a name that tells nothing.
// It returns at most one line more than a page shows.
func highlight(ctx context.Context, name, language, text string) [][]token {
	ctx, cancel := context.WithTimeout(ctx, highlightBudget)
	defer cancel()
	text = strings.TrimSuffix(firstLines(text, maxShownLines+1), "\n")
	lines := [][]token{nil}
	done := 0
	add := func(class string, length int) {
		for piece := range strings.SplitAfterSeq(text[done:done+length], "\n") {
			visible, ended := strings.CutSuffix(piece, "\n")
			line := &lines[len(lines)-1]
			if last := len(*line) - 1; last >= 0 && (*line)[last].class == class {
				// A longer slice of the text, since joining strings would take quadratic time on a long line.
				(*line)[last].text = text[done-len((*line)[last].text) : done+len(visible)]
			} else if visible != "" {
				*line = append(*line, token{class, visible})
			}
			if ended {
				lines = append(lines, nil)
			}
			done += len(piece)
		}
	}
	coloured := text[:min(len(text), maxColouredBytes)]
	if tokens, err := lexerFor(name, language).Tokenise(&chroma.TokeniseOptions{State: "root"}, coloured); err == nil {
		for next := range tokens {
			// Each token is checked against the text, so that no lexer can change what is shown.
			if !strings.HasPrefix(text[done:], next.Value) || ctx.Err() != nil {
				break
			}
			add(classOf(next.Type), len(next.Value))
		}
	}
	add("", len(text)-done)
	return lines
}

func firstLines(text string, count int) string {
	end := 0
	for line := range strings.Lines(text) {
		if count == 0 {
			break
		}
		end += len(line)
		count--
	}
	return text[:end]
}

var (
	// sharedExtensions are used by several languages, so the bot's own decides.
	sharedExtensions = []string{".h", ".m", ".pl", ".pm", ".fs", ".pp"}
	// lexerNames holds the languages that the highlighter knows by another name.
	lexerNames = map[string]string{"pascal": "objectpascal"}
)

func lexerFor(name, language string) chroma.Lexer {
	var lexer chroma.Lexer
	extension := strings.ToLower(path.Ext(name))
	if extension != "" && !slices.Contains(sharedExtensions, extension) {
		lexer = lexers.Match("file" + extension)
	}
	if lexer == nil {
		lexer = lexers.Get(cmp.Or(lexerNames[language], language))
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
