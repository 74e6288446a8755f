package stub

import (
	"regexp"
	"strings"
)

var (
	joinPattern = regexp.MustCompile(`^join\s*\(`)
	// argumentPattern matches an argument of join, with the comma or bracket after it.
	argumentPattern = regexp.MustCompile(`^\s*(?:(sep\s*=\s*)?"([^"]*)"|'([^']*)'|(\w+))\s*([,)])`)
)

func (p *parser) write() (command, error) {
	if p.rest == "" {
		p.advance()
	}
	parsed := &write{}
	p.uncommented = append(p.uncommented, parsed)
	if opening := joinPattern.FindString(p.rest); opening != "" {
		return parsed, p.join(parsed, strings.TrimPrefix(p.restOfLine(), opening))
	}
	if p.rest == "" {
		return nil, p.refuse("write needs a text to print")
	}
	for _, line := range p.paragraph() {
		parsed.lines = append(parsed.lines, []operand{{literal: line}})
	}
	return parsed, nil
}

// join parses what follows "join(".
func (p *parser) join(into *write, rest string) error {
	var arguments []operand
	separator := " "
	for closed := false; !closed; {
		found := argumentPattern.FindStringSubmatch(rest)
		if found == nil {
			return p.refuse(`join takes quoted texts and variables, such as join("MOVE", x, y), but here has %q`, rest)
		}
		isSeparator, text, word := found[1] != "", found[2]+found[3], found[4]
		rest, closed = rest[len(found[0]):], found[5] == ")"
		switch {
		case isSeparator:
			separator = text
		case namePattern.MatchString(word):
			named, err := p.lookUp(word)
			if err != nil {
				return err
			}
			arguments = append(arguments, operand{variable: named})
		default:
			arguments = append(arguments, operand{literal: text + word})
		}
	}
	rest = strings.TrimSpace(rest)
	if comment, isComment := strings.CutPrefix(rest, "//"); isComment {
		into.comment = []string{strings.TrimSpace(comment)}
	} else if rest != "" {
		return p.refuse("only a // comment may follow join(…), but %q does", rest)
	}
	into.lines = [][]operand{separate(arguments, separator)}
	return nil
}

// separate puts a separator between arguments, and makes one text of texts that meet.
func separate(arguments []operand, separator string) []operand {
	var pieces []operand
	var text strings.Builder
	for i, argument := range arguments {
		if i > 0 {
			text.WriteString(separator)
		}
		if argument.variable == nil {
			text.WriteString(argument.literal)
			continue
		}
		if text.Len() > 0 {
			pieces = append(pieces, operand{literal: text.String()})
			text.Reset()
		}
		pieces = append(pieces, argument)
	}
	if text.Len() > 0 || len(pieces) == 0 {
		pieces = append(pieces, operand{literal: text.String()})
	}
	return pieces
}
