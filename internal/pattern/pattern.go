// Package pattern searches whole source files with Go's regular expressions, at a few nanoseconds
// a byte. Package regexp takes up to a hundred times longer on patterns that start with no fixed
// text, and telling a paste's language tries dozens of those. It knows no programming language.
package pattern

import (
	"fmt"
	"regexp"
	"regexp/syntax"
	"slices"
	"sync"
	"unicode/utf8"
)

// Pattern is a regular expression in multi-line mode, compiled when it is first used. It is safe
// for concurrent use. The zero Pattern matches nothing, and so does one that fails Check.
type Pattern struct {
	text    string
	compile func() (*compiled, error)
}

type compiled struct {
	anywhere, anchored *automaton
	// groups parses a match that is given with one character on either side of it.
	groups func() *regexp.Regexp
}

// New returns the pattern for an expression in the syntax of package regexp. As programs are
// written in every alphabet, a class for names, such as \w or [A-Za-z_], takes in all that is not ASCII.
func New(text string) Pattern {
	if text == "" {
		return Pattern{}
	}
	return Pattern{text, sync.OnceValues(func() (*compiled, error) { return compile(text) })}
}

func compile(text string) (*compiled, error) {
	parsed, err := syntax.Parse(text, syntax.Perl&^syntax.OneLine)
	if err != nil {
		return nil, err
	}
	widenNames(parsed)
	program, err := syntax.Compile(parsed.Simplify())
	if err != nil {
		return nil, fmt.Errorf("compile %s: %w", text, err)
	}
	alphabet := alphabetOf(program)
	return &compiled{
		anywhere: newAutomaton(program, alphabet, false),
		anchored: newAutomaton(program, alphabet, true),
		groups: sync.OnceValue(func() *regexp.Regexp {
			return regexp.MustCompile(`\A(?s:.)(?:` + withoutTextAnchors(parsed).String() + `)(?s:.)\z`)
		}),
	}, nil
}

// widenNames adds the characters beyond ASCII to each class that has ASCII's letters and the underscore.
func widenNames(expression *syntax.Regexp) {
	ranges := expression.Rune
	has := func(low, high rune) bool {
		for i := 0; i+1 < len(ranges); i += 2 {
			if ranges[i] <= low && high <= ranges[i+1] {
				return true
			}
		}
		return false
	}
	if expression.Op == syntax.OpCharClass && has('A', 'Z') && has('a', 'z') && has('_', '_') && ranges[len(ranges)-1] < utf8.RuneSelf {
		expression.Rune = append(slices.Clip(ranges), utf8.RuneSelf, utf8.MaxRune)
	}
	for _, part := range expression.Sub {
		widenNames(part)
	}
}

// withoutTextAnchors turns \A and \z into ^ and $, which the padding around a match can satisfy.
func withoutTextAnchors(expression *syntax.Regexp) *syntax.Regexp {
	switch expression.Op {
	case syntax.OpBeginText:
		expression.Op = syntax.OpBeginLine
	case syntax.OpEndText:
		expression.Op = syntax.OpEndLine
	default:
		for _, part := range expression.Sub {
			withoutTextAnchors(part)
		}
	}
	return expression
}

// UnmarshalText reads a pattern from a definition.
func (p *Pattern) UnmarshalText(text []byte) error {
	*p = New(string(text))
	return nil
}

// String returns the expression as it was written.
func (p Pattern) String() string { return p.text }

// IsZero reports whether no expression was given.
func (p Pattern) IsZero() bool { return p.text == "" }

// Check says what is wrong with the expression.
func (p Pattern) Check() error {
	if p.IsZero() {
		return nil
	}
	_, err := p.compile()
	return err
}

// usable returns nil for a pattern that matches nothing.
func (p Pattern) usable() *compiled {
	if p.IsZero() {
		return nil
	}
	c, _ := p.compile() // Check reports the error
	return c
}

// Match reports whether the pattern matches anywhere in a text.
func (p Pattern) Match(text []byte) bool {
	c := p.usable()
	return c != nil && c.anywhere.matches(text)
}

// Spans returns the start and end of each match that is not empty, as regexp's FindAllIndex does.
func (p Pattern) Spans(text []byte) (spans [][2]int) {
	if !p.Match(text) {
		return nil
	}
	m := p.In(text)
	for at := 0; at < len(text); at++ {
		if end := m.EndOfMatchAt(at); end > at {
			spans = append(spans, [2]int{at, end})
			at = end - 1
		}
	}
	return spans
}

// Captures returns, for each match, the groups that are not empty.
func (p Pattern) Captures(text []byte) (all [][]string) {
	m := p.In(text)
	for _, span := range p.Spans(text) {
		all = append(all, slices.DeleteFunc(m.Groups(span[0], span[1])[1:], func(group string) bool { return group == "" }))
	}
	return all
}
