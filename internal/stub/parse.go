package stub

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/source"
)

const (
	maxBytes   = 64 << 10
	maxNesting = 8
)

var (
	namePattern        = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9_]*$`)
	declarationPattern = regexp.MustCompile(`^([^:]*):([A-Za-z]+)(?:\((.*)\))?$`)
)

// Parse reads a stub in any common encoding. Its error is a problem that names the line.
func Parse(text []byte) (*Stub, error) {
	if len(text) > maxBytes {
		return nil, problem.New(problem.TooLarge, "stub.txt is larger than %d KiB", maxBytes>>10)
	}
	text, _ = source.CleanFile("stub.txt", text)
	p := &parser{
		scanner: newScanner(string(text)),
		stub:    &Stub{descriptions: map[string]string{}},
		visible: map[string]*variable{},
		inALoop: map[string]bool{},
	}
	if err := p.file(); err != nil {
		return nil, err
	}
	if len(p.stub.commands) == 0 {
		return nil, problem.New(problem.Invalid, "stub.txt has no command; it needs at least a read or a write")
	}
	return p.stub, nil
}

type parser struct {
	*scanner
	stub *Stub
	// visible holds the latest variable of each name that was read outside a loop, and inALoop the other names.
	visible map[string]*variable
	inALoop map[string]bool
	// uncommented are the writes that the next OUTPUT block describes.
	uncommented []*write
}

func (p *parser) refuse(english string, args ...any) error {
	return problem.New(problem.Invalid, "stub.txt, line %d: %s", p.lineNumber, locale.Sprintf(english, args...))
}

func (p *parser) file() error {
	commands := &p.stub.commands
	for keyword := p.word(); keyword != ""; keyword = p.word() {
		switch {
		case keyword == "STATEMENT", keyword == "INPUT", keyword == "OUTPUT", keyword == "HELP":
			p.commentBlock(keyword)
		case strings.HasPrefix(keyword, "CODE-START-"):
			end := strings.Replace(keyword, "START", "END", 1)
			if !p.skipPast(end) {
				return p.refuse("%s has no %s after it", keyword, end)
			}
		case keyword == "gameloop":
			if commands != &p.stub.commands {
				return p.refuse("there is already a gameloop, which repeats the rest of the file")
			}
			turns := &gameLoop{}
			*commands = append(*commands, turns)
			commands = &turns.body
		default:
			next, err := p.command(keyword, 0)
			if err != nil {
				return err
			}
			*commands = append(*commands, next)
		}
	}
	if commands != &p.stub.commands && len(*commands) == 0 {
		return p.refuse("gameloop has no command to repeat")
	}
	return nil
}

func (p *parser) commentBlock(keyword string) {
	lines := p.paragraph()
	switch keyword {
	case "STATEMENT":
		p.stub.statement = append(p.stub.statement, lines...)
	case "INPUT":
		for _, line := range lines {
			name, description, _ := strings.Cut(line, ":")
			p.stub.descriptions[strings.TrimSpace(name)] = strings.TrimSpace(description)
		}
	case "OUTPUT":
		for _, earlier := range p.uncommented {
			if earlier.comment == nil {
				earlier.comment = lines
			}
		}
		p.uncommented = nil
	}
}

// command parses what follows a keyword, inside depth loops.
func (p *parser) command(keyword string, depth int) (command, error) {
	switch keyword {
	case "read":
		variables, err := p.declarations(depth > 0)
		return &read{variables}, err
	case "loop":
		return p.loop(depth)
	case "loopline":
		return p.loopLine()
	case "write":
		return p.write()
	}
	if depth > 0 {
		return nil, p.refuse("a loop repeats one read, loop, loopline or write, but %q follows it", keyword)
	}
	return nil, p.refuse("%q is not a command; expected read, loop, loopline, write, gameloop, STATEMENT, INPUT or OUTPUT", keyword)
}

func (p *parser) loop(depth int) (command, error) {
	if depth == maxNesting {
		return nil, p.refuse("loops are nested more than %d deep", maxNesting)
	}
	count, err := p.number(p.word())
	if err != nil {
		return nil, err
	}
	keyword := p.word()
	if keyword == "" {
		return nil, p.refuse("the loop has no command to repeat")
	}
	body, err := p.command(keyword, depth+1)
	return &loop{count, body}, err
}

func (p *parser) loopLine() (command, error) {
	count, err := p.number(p.word())
	if err != nil {
		return nil, err
	}
	variables, err := p.declarations(true)
	if err != nil {
		return nil, err
	}
	if variables[0].kind == kindString {
		return nil, p.refuse("a string is a whole line, so loopline cannot read one; use word(LENGTH)")
	}
	return &loopLine{count, variables}, nil
}

func (p *parser) declarations(inALoop bool) ([]*variable, error) {
	if p.rest == "" {
		p.advance()
	}
	fields := strings.Fields(p.restOfLine())
	if len(fields) == 0 {
		return nil, p.refuse("expected variables, such as count:int")
	}
	var variables []*variable
	for _, field := range fields {
		declared, err := p.declaration(field)
		if err != nil {
			return nil, err
		}
		if declared.kind == kindString && len(fields) > 1 {
			return nil, p.refuse("%s is a string, which is a whole line, so it must be alone; use word(LENGTH) for one word", declared.name)
		}
		if inALoop {
			p.inALoop[declared.name] = true
		} else {
			p.visible[declared.name] = declared
		}
		variables = append(variables, declared)
	}
	return variables, nil
}

func (p *parser) declaration(field string) (*variable, error) {
	found := declarationPattern.FindStringSubmatch(field)
	if found == nil {
		return nil, p.refuse("%q is not a variable; write NAME:TYPE without spaces, such as count:int or name:word(20)", field)
	}
	declared, length := &variable{name: found[1], kind: kind(found[2])}, found[3]
	if !namePattern.MatchString(declared.name) {
		return nil, p.refuse("%q is not a name; use letters and digits, beginning with a letter", declared.name)
	}
	var err error
	switch declared.kind {
	case kindInt, kindLong, kindFloat, kindBool:
		if length != "" {
			err = p.refuse("%s takes no length", declared.kind)
		}
	case kindWord, kindString:
		if length == "" {
			return nil, p.refuse("%s needs a maximum length, such as %[1]s(20)", field)
		}
		declared.length, err = p.number(length)
	default:
		err = p.refuse("%q is not a type; expected int, long, float, bool, word(LENGTH) or string(LENGTH)", declared.kind)
	}
	return declared, err
}

// number parses a count or a length.
func (p *parser) number(text string) (operand, error) {
	if text == "" || !unicode.IsLetter(rune(text[0])) {
		value, err := strconv.ParseUint(text, 10, 30)
		if err != nil {
			return operand{}, p.refuse("expected a whole number or a variable, but found %q", text)
		}
		// Printed afresh, because a leading zero means octal in many languages.
		return operand{literal: strconv.FormatUint(value, 10)}, nil
	}
	found, err := p.lookUp(text)
	if err == nil && found.kind != kindInt && found.kind != kindLong {
		err = p.refuse("%s is a %s, but a count or a length must be an int or a long", text, found.kind)
	}
	return operand{variable: found}, err
}

func (p *parser) lookUp(name string) (*variable, error) {
	if found := p.visible[name]; found != nil {
		return found, nil
	}
	if p.inALoop[name] {
		return nil, p.refuse("%s is read inside a loop, so it has no value here", name)
	}
	return nil, p.refuse("no variable %q has been read before this line", name)
}
