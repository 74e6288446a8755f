package pattern

import (
	"encoding/binary"
	"regexp/syntax"
	"slices"
	"sync"
	"sync/atomic"
	"unicode"
	"unicode/utf8"
)

// maxStates bounds an automaton's memory. The built-in patterns need a few hundred at most. Past
// it, states are worked out anew at each step, which is slower but still linear.
const maxStates = 2000

// context is all that ^, $, \A and \b can tell about the character before a place.
type context uint8

const (
	atStart context = iota
	afterNewline
	afterWord
	afterOther
)

const endOfText = -1

// contextRunes has a character of each context.
var contextRunes = [...]rune{atStart: endOfText, afterNewline: '\n', afterWord: 'a', afterOther: ' '}

func contextAfter(c rune) context {
	switch {
	case c == '\n':
		return afterNewline
	case syntax.IsWordChar(c):
		return afterWord
	}
	return afterOther
}

// alphabet divides the characters into ranges, numbered from 0, within which a program treats all alike.
type alphabet struct {
	// firsts has the first character of each range, and then endOfText.
	firsts []rune
	ascii  [utf8.RuneSelf]uint8
}

func alphabetOf(program *syntax.Prog) *alphabet {
	firsts := []rune{0, '\n', '\n' + 1, '0', '9' + 1, 'A', 'Z' + 1, '_', '_' + 1, 'a', 'z' + 1, utf8.RuneSelf}
	for _, instruction := range program.Inst {
		if len(instruction.Rune) == 1 { // one character, perhaps in either case
			c := instruction.Rune[0]
			firsts = append(firsts, c, c+1)
			for other := unicode.SimpleFold(c); other != c; other = unicode.SimpleFold(other) {
				firsts = append(firsts, other, other+1)
			}
		}
		for i := 0; i+1 < len(instruction.Rune); i += 2 {
			firsts = append(firsts, instruction.Rune[i], instruction.Rune[i+1]+1)
		}
	}
	slices.Sort(firsts)
	a := &alphabet{firsts: append(slices.Compact(firsts), endOfText)}
	for c := range a.ascii {
		a.ascii[c] = uint8(a.rangeOf(rune(c)))
	}
	return a
}

func (a *alphabet) rangeOf(c rune) int {
	index, isFirst := slices.BinarySearch(a.firsts[:a.end()], c)
	if isFirst {
		return index
	}
	return index - 1
}

// end is the number that stands for the end of the text.
func (a *alphabet) end() int { return len(a.firsts) - 1 }

func (a *alphabet) decode(text []byte) (letter, size int) {
	c, size := utf8.DecodeRune(text)
	return a.rangeOf(c), size
}

// automaton is a deterministic one whose states are made when a text first leads to them, as in
// RE2. Reading a known transition takes no lock.
type automaton struct {
	*alphabet
	program *syntax.Prog
	// anchored means that a match must begin where the reading does.
	anchored   bool
	starts     [len(contextRunes)]*state
	firstBytes func() *[256]bool

	mutex  sync.Mutex
	states map[string]*state
}

type state struct {
	// threads are the instructions to go on from, the preferred one first.
	threads []uint32
	context context
	// matched means that a match ended just before the character that led here.
	matched bool
	// next is nil in a state that was made past maxStates.
	next []atomic.Pointer[state]
}

func newAutomaton(program *syntax.Prog, alphabet *alphabet, anchored bool) *automaton {
	a := &automaton{alphabet: alphabet, program: program, anchored: anchored, states: map[string]*state{}}
	for c := range a.starts {
		a.starts[c] = a.intern(&state{threads: []uint32{uint32(program.Start)}, context: context(c)})
	}
	a.firstBytes = sync.OnceValue(a.findFirstBytes)
	return a
}

func (a *automaton) findFirstBytes() *[256]bool {
	var first [256]bool
	for b := range first {
		first[b] = b >= utf8.RuneSelf || slices.ContainsFunc(a.starts[:], func(s *state) bool {
			return len(a.step(s, int(a.ascii[b])).threads) > 0
		})
	}
	return &first
}

func (a *automaton) matches(text []byte) bool {
	s := a.starts[atStart]
	for at := 0; at < len(text); {
		var letter, size int
		if b := text[at]; b < utf8.RuneSelf {
			letter, size = int(a.ascii[b]), 1
		} else {
			letter, size = a.decode(text[at:])
		}
		s = a.step(s, letter)
		if s.matched {
			return true
		}
		at += size
	}
	return a.step(s, a.end()).matched
}

// matchAt returns the end of the preferred match, or -1, and how far it had to read.
func (a *automaton) matchAt(text []byte, at, limit int) (end, read int) {
	s := a.starts[atStart]
	if at > 0 {
		s = a.starts[contextAfter(rune(text[at-1]))]
	}
	end = -1
	for at <= limit && len(s.threads) > 0 {
		letter, size := a.end(), 1
		if at < len(text) && text[at] < utf8.RuneSelf {
			letter = int(a.ascii[text[at]])
		} else if at < len(text) {
			letter, size = a.decode(text[at:])
		}
		s = a.step(s, letter)
		if s.matched {
			end = at
		}
		at += size
	}
	return end, at
}

func (a *automaton) step(from *state, letter int) *state {
	if from.next != nil {
		if to := from.next[letter].Load(); to != nil {
			return to
		}
	}
	return a.learn(from, letter)
}

func (a *automaton) learn(from *state, letter int) *state {
	to := a.intern(a.advance(from, a.firsts[letter]))
	if from.next != nil && to.next != nil {
		from.next[letter].Store(to)
	}
	return to
}

// advance runs each thread up to and over one character. A match ends the threads that it is preferred to.
func (a *automaton) advance(from *state, c rune) *state {
	to := &state{context: contextAfter(c)}
	holds := syntax.EmptyOpContext(contextRunes[from.context], c)
	visited := make([]bool, len(a.program.Inst))
	var run func(pc uint32)
	run = func(pc uint32) {
		if visited[pc] || to.matched {
			return
		}
		visited[pc] = true
		switch instruction := &a.program.Inst[pc]; instruction.Op {
		case syntax.InstMatch:
			to.matched = true
		case syntax.InstAlt, syntax.InstAltMatch:
			run(instruction.Out)
			run(instruction.Arg)
		case syntax.InstCapture, syntax.InstNop:
			run(instruction.Out)
		case syntax.InstEmptyWidth:
			if syntax.EmptyOp(instruction.Arg)&^holds == 0 {
				run(instruction.Out)
			}
		case syntax.InstRune, syntax.InstRune1, syntax.InstRuneAny, syntax.InstRuneAnyNotNL:
			if c != endOfText && instruction.MatchRune(c) {
				to.threads = append(to.threads, instruction.Out)
			}
		case syntax.InstFail:
		}
	}
	for _, pc := range from.threads {
		run(pc)
	}
	if !a.anchored { // then only whether there is a match matters, and not which
		to.threads = append(to.threads, uint32(a.program.Start))
		slices.Sort(to.threads)
		to.threads = slices.Compact(to.threads)
	}
	return to
}

// intern returns the known state that equals s, or else s.
func (a *automaton) intern(s *state) *state {
	key := []byte{byte(s.context), 0}
	if s.matched {
		key[1] = 1
	}
	for _, pc := range s.threads {
		key = binary.AppendUvarint(key, uint64(pc))
	}
	a.mutex.Lock()
	defer a.mutex.Unlock()
	if known := a.states[string(key)]; known != nil {
		return known
	}
	if len(a.states) < maxStates {
		s.next = make([]atomic.Pointer[state], len(a.firsts))
		a.states[string(key)] = s
	}
	return s
}
