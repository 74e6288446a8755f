package cppclass

import (
	"bytes"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"sync"

	"github.com/botarena/botarena/internal/pattern"
)

// lazy compiles an expression on first use, to keep the program's start quick. It is for single
// lines: package pattern is much quicker on a whole file.
func lazy(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

var (
	// notCode matches comments, literals and the opening of a raw string. It also consumes numbers
	// and names, so that neither 1'000 nor a name ending in R is taken for the start of a literal.
	notCode = pattern.New(`//(?:\\\r?\n|[^\n])*|/\*(?s:.*?)(?:\*/|\z)|(?:u8|[uUL])?R"[^\s()\\]{0,16}\(|` +
		`"(?:(?s:\\.)|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\d(?:'?\w)*|\w+`)
	directive = pattern.New(`^[ \t]*#(?:\\\r?\n|[^\n])*`)
	// systemInclude also matches the library's headers in quotes, which is how some people write them.
	systemInclude = lazy(`^\s*#\s*include\s*(<[^<>\n]+>|"(?:[a-z_]+|(?:bits/[\w+]+|sys/\w+|` +
		`assert|ctype|float|limits|math|stdint|stdio|stdlib|string|time|unistd)\.h)")`)
	localInclude = lazy(`^\s*#\s*include\s*"`)
	conditional  = lazy(`^\s*#\s*(if|endif)`)
)

// file is C++ source, scanned just enough to look for names and braces in it.
type file struct {
	text []byte
	// code is text with its comments, literals and directives turned to spaces, so offsets agree.
	code     []byte
	literals []string
	// headers are the system headers that it includes, with their brackets or quotes.
	headers          []string
	hasLocalIncludes bool
	// conditionals are the outermost stretches from #if to #endif.
	conditionals [][2]int
}

func scan(source []byte) *file {
	f := &file{text: bytes.TrimPrefix(source, []byte("\ufeff"))}
	f.code = bytes.Clone(f.text)
	f.blankCommentsAndLiterals()
	f.blankDirectives()
	return f
}

func (f *file) blankCommentsAndLiterals() {
	tokens := notCode.In(f.text)
	for from := 0; from < len(f.text); from++ {
		to := tokens.EndOfMatchAt(from)
		if to < 0 {
			continue
		}
		token := string(f.text[from:to])
		switch {
		case token[0] == '/' || token[0] == '\'':
			blank(f.code[from:to])
		case token[0] == '"':
			f.literals = append(f.literals, token[1:len(token)-1])
			blank(f.code[from:to])
		case strings.HasSuffix(token, "("):
			_, delimiter, _ := strings.Cut(strings.TrimSuffix(token, "("), `"`)
			content, rest, _ := bytes.Cut(f.text[to:], []byte(")"+delimiter+`"`))
			f.literals = append(f.literals, string(content))
			to = len(f.text) - len(rest)
			blank(f.code[from:to])
		}
		from = to - 1
	}
}

func (f *file) blankDirectives() {
	depth, opened := 0, 0
	for _, span := range directive.Spans(f.code) {
		line := f.code[span[0]:span[1]]
		// A comment before the directive is blank in code, and a quoted name is whole only in text.
		written := f.text[span[0]+bytes.IndexByte(line, '#') : span[1]]
		if header := systemInclude().FindSubmatch(written); header != nil {
			f.headers = append(f.headers, string(header[1]))
		} else if localInclude().Match(written) {
			f.hasLocalIncludes = true
		}
		switch word := conditional().FindSubmatch(line); {
		case word == nil:
		case string(word[1]) == "if":
			depth++
			if depth == 1 {
				opened = span[0]
			}
		default:
			depth--
			if depth == 0 {
				f.conditionals = append(f.conditionals, [2]int{opened, span[1]})
			}
		}
		blank(line)
	}
}

func blank(text []byte) {
	for i, b := range text {
		if b != '\n' {
			text[i] = ' '
		}
	}
}

// find returns the offset of a name's first use in code, or -1.
func (f *file) find(name string) int {
	for from := 0; ; {
		offset := bytes.Index(f.code[from:], []byte(name))
		if offset < 0 {
			return -1
		}
		start := from + offset
		from = start + len(name)
		if !f.isWordAt(start-1) && !f.isWordAt(from) {
			return start
		}
	}
}

func (f *file) isWordAt(offset int) bool {
	return 0 <= offset && offset < len(f.code) && syntax.IsWordChar(rune(f.code[offset]))
}

// uses reports whether the code has any of the names.
func (f *file) uses(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return f.find(name) >= 0 })
}

func (f *file) lineOf(offset int) int { return 1 + bytes.Count(f.text[:offset], []byte("\n")) }

// blocks returns the outermost pairs of braces, and the offset of a brace without a partner, or -1.
func (f *file) blocks() (pairs [][2]int, unmatched int) {
	depth, opened := 0, 0
	for at, b := range f.code {
		switch b {
		case '{':
			depth++
			if depth == 1 {
				opened = at
			}
		case '}':
			depth--
			if depth == 0 {
				pairs = append(pairs, [2]int{opened, at})
			} else if depth < 0 {
				return pairs, at
			}
		}
	}
	if depth > 0 {
		return pairs, opened
	}
	return pairs, -1
}
