package similar

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

type kind uint8

const (
	// name is a word that its author may have chosen. Only where it recurs counts, never its spelling.
	name kind = iota + 1
	keyword
	typeName
	number
	quoted
	symbol
	ignored
)

// token is what is left of a piece of source once layout and comments are gone.
type token struct {
	kind kind
	// first means that it begins a statement.
	first bool
	file  int32
	line  int32
	// depth is greater in the body of a function than in its heading.
	depth int32
	// text is a hash of its spelling.
	text uint64
}

// tokensOf returns a program's statements, one after another.
func tokensOf(program Program) []token {
	var tokens []token
	for i, file := range program {
		s := scanner{dialect: dialectOf(file.Language), file: int32(i), line: 1, tokens: tokens, start: len(tokens)}
		text, done := string(file.Text), 0
		for _, literal := range file.Language.Syntax.Literals(file.Text) {
			s.scan(text[done:literal.Start])
			if !literal.IsComment {
				s.add(quoted, `"`)
			}
			s.line += int32(strings.Count(text[literal.Start:literal.End], "\n"))
			s.onNewLine = s.onNewLine || literal.IsComment && text[literal.Start] == '\n'
			done = literal.End
		}
		s.scan(text[done:])
		s.endStatement()
		tokens = s.tokens
	}
	return withoutUnusedVariables(tokens)
}

// scanner splits one file. Braces and semicolons only end statements, as they come and go with a formatter.
type scanner struct {
	*dialect
	file, line int32
	tokens     []token
	// start is where the present statement begins, and opening and previous are its first and last piece.
	start             int
	opening, previous string
	// brackets holds those that are open.
	brackets  []byte
	onNewLine bool
	// indent counts the spaces since the last line break, and depth is that of the statements on this line.
	indent, depth int32
}

var twoCharacterSymbols = strings.Fields(`== != <= >= && || ++ -- += -= *= /= -> :: << := =>`)

// scan takes text that has no string and no comment.
func (s *scanner) scan(text string) {
	for text != "" {
		first, length := utf8.DecodeRuneInString(text)
		switch {
		case first == '\n':
			s.line++
			s.onNewLine, s.indent = true, 0
		case strings.HasPrefix(text, "\\\n"):
			s.line++
			length = 2
		case unicode.IsSpace(first) || unicode.Is(unicode.Cf, first):
			s.indent++
		case unicode.IsDigit(first):
			length = numberLength(text)
			s.add(number, plainNumber(text[:length]))
		case unicode.IsLetter(first) || first == '_' || first == '$':
			length += s.nameLength(text[length:])
			s.addWord(text[:length])
		default:
			if len(text) > 1 && slices.Contains(twoCharacterSymbols, text[:2]) {
				length = 2
			}
			s.addSymbol(text[:length])
		}
		text = text[length:]
	}
}

func (s *scanner) nameLength(text string) int {
	for i, r := range text {
		if !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) && !strings.ContainsRune(s.inNames, r) {
			return i
		}
	}
	return len(text)
}

func numberLength(text string) int {
	for i, r := range text {
		fraction := r == '.' && i+1 < len(text) && unicode.IsDigit(rune(text[i+1]))
		if !fraction && !unicode.In(r, unicode.Letter, unicode.Digit) && r != '_' {
			return i
		}
	}
	return len(text)
}

// plainNumber writes 0x10, 16L and 16.0 alike.
func plainNumber(written string) string {
	if whole, err := strconv.ParseInt(strings.TrimRight(written, "uUlL"), 0, 64); err == nil {
		return strconv.FormatInt(whole, 10)
	}
	if fraction, err := strconv.ParseFloat(strings.TrimRight(written, "fFdD"), 64); err == nil {
		return strconv.FormatFloat(fraction, 'f', -1, 64)
	}
	return written
}

func (s *scanner) addWord(word string) {
	if s.anyCase {
		word = strings.ToLower(word)
	}
	switch found := s.kindOf(word); {
	case s.previous == "." || s.previous == "->" && s.freeForm:
		s.add(name, word)
		s.tokens[len(s.tokens)-1].text = asField(hashOf(word))
	case found == typeName:
		if s.previous != "type name" || s.onNewLine && !s.freeForm {
			s.add(typeName, "type name")
		}
	case found == ignored:
		s.breakLine(word)
	default:
		s.add(found, word)
	}
}

// asField sets a field apart from a variable that is spelt the same, as the two may be renamed differently.
func asField(spelling uint64) uint64 { return spelling + 1 }

func (s *scanner) addSymbol(text string) {
	switch text {
	case "(", "[", "{":
		s.breakLine(text)
		s.brackets = append(s.brackets, text[0])
	case ")", "]", "}":
		s.dropIfLast(",")
		s.brackets = s.brackets[:max(0, len(s.brackets)-1)]
	}
	switch {
	case text == ";" && !s.inParentheses(), text == "{", text == "}", text == ":" && !s.inParentheses():
		s.endStatement()
	case text == "::" && s.previous == "std":
		s.dropIfLast("std")
	default:
		s.add(symbol, text)
	}
}

func (s *scanner) inParentheses() bool {
	return len(s.brackets) > 0 && s.brackets[len(s.brackets)-1] != '{'
}

func (s *scanner) dropIfLast(text string) {
	if s.previous == text && len(s.tokens) > s.start {
		s.tokens, s.previous = s.tokens[:len(s.tokens)-1], ""
	}
}

func (s *scanner) add(k kind, text string) {
	s.breakLine(text)
	first := len(s.tokens) == s.start
	if first {
		s.opening = text
	}
	s.previous = text
	if !s.indented {
		s.depth = int32(len(s.brackets))
	}
	s.tokens = append(s.tokens, token{kind: k, first: first, file: s.file, line: s.line, depth: s.depth, text: hashOf(text)})
}

// breakLine ends the statement if the next piece is on a new line, and does not continue it.
func (s *scanner) breakLine(next string) {
	if !s.onNewLine {
		return
	}
	s.onNewLine = false
	const operators = "+-*/%=<>&|,.?"
	continued := s.inParentheses() || strings.ContainsAny(next[:1], operators+")]") ||
		s.previous != "" && s.previous != "++" && s.previous != "--" && strings.ContainsAny(s.previous[len(s.previous)-1:], operators)
	if s.opening == "#" || isImport(s.opening) && !s.freeForm && !s.inParentheses() || !s.freeForm && !continued {
		s.endStatement()
	}
	if len(s.tokens) == s.start && len(s.brackets) == 0 {
		s.depth = s.indent
	}
}

func isImport(opening string) bool {
	return slices.Contains([]string{"import", "from", "using", "package"}, opening)
}

var includeWord = hashOf("include")

// endStatement drops imports, which everyone has, and a string on its own, which is a comment.
func (s *scanner) endStatement() {
	statement := s.tokens[s.start:]
	includes := s.opening == "#" && len(statement) > 1 && statement[1].text == includeWord
	if includes || isImport(s.opening) || len(statement) == 1 && statement[0].kind == quoted {
		s.tokens = s.tokens[:s.start]
	}
	s.start, s.opening, s.previous = len(s.tokens), "", ""
}
