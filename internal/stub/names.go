package stub

import (
	"regexp"
	"strconv"
	"strings"
)

// namer gives variables names that are legal in a language. Two variables share a name only when they have one
// type and neither's block holds the other's: that suits languages that forbid shadowing or declare all at the top.
type namer struct {
	naming   string
	reserved map[string]bool
	// blocks are the open ones, outermost first. Like the other maps, they are keyed by folded names.
	blocks []block
	// types holds the type that each name was given with.
	types map[string]kind
	// numbered holds the last number put after each name.
	numbered map[string]int
}

type block struct {
	own map[string]bool
	// nested holds the names of the blocks that it held.
	nested map[string]bool
}

func newNamer(l *language) *namer {
	n := &namer{naming: l.Naming, reserved: map[string]bool{}, types: map[string]kind{}, numbered: map[string]int{}}
	for word := range strings.FieldsSeq(l.Reserved) {
		n.reserved[fold(word)] = true
	}
	n.open()
	return n
}

// fold makes names equal that are equal in a language which ignores case.
func fold(name string) string { return strings.ToLower(name) }

func (n *namer) open() {
	n.blocks = append(n.blocks, block{own: map[string]bool{}, nested: map[string]bool{}})
}

func (n *namer) close() {
	last := len(n.blocks) - 1
	for _, names := range []map[string]bool{n.blocks[last].own, n.blocks[last].nested} {
		for name := range names {
			n.blocks[last-1].nested[name] = true
		}
	}
	n.blocks = n.blocks[:last]
}

func (n *namer) isFree(name string, k kind) bool {
	name = fold(name)
	for _, open := range n.blocks {
		if open.own[name] {
			return false
		}
	}
	earlier, wasGiven := n.types[name]
	return !n.reserved[name] && !n.blocks[len(n.blocks)-1].nested[name] && (!wasGiven || earlier == k)
}

// declare names a stub's variable in the current block.
func (n *namer) declare(wanted string, k kind) string {
	base := n.styled(wanted)
	if n.reserved[fold(base)] {
		base = n.styled(wanted + "Value")
	}
	name := base
	for !n.isFree(name, k) {
		n.numbered[base] = max(2, n.numbered[base]+1)
		name = base + strconv.Itoa(n.numbered[base])
	}
	n.blocks[len(n.blocks)-1].own[fold(name)] = true
	n.types[fold(name)] = k
	return name
}

// counter names a loop's counter in the current block.
func (n *namer) counter() string {
	for _, letter := range []string{"i", "j", "k"} {
		if n.isFree(letter, kindInt) {
			return n.declare(letter, kindInt)
		}
	}
	return n.declare("i", kindInt)
}

var wordBreaks = []*regexp.Regexp{regexp.MustCompile(`([a-z0-9])([A-Z])`), regexp.MustCompile(`([A-Z])([A-Z][a-z])`)}

// styled writes a camelCase name in the language's style.
func (n *namer) styled(name string) string {
	for _, pattern := range wordBreaks {
		name = pattern.ReplaceAllString(name, "${1}_${2}")
	}
	words := strings.FieldsFunc(name, func(r rune) bool { return r == '_' })
	switch n.naming {
	case "snake":
		return strings.ToLower(strings.Join(words, "_"))
	case "kebab":
		return strings.ToLower(strings.Join(words, "-"))
	}
	words[0] = strings.ToLower(words[0])
	for i, word := range words[1:] {
		words[i+1] = strings.ToUpper(word[:1]) + word[1:]
	}
	return strings.Join(words, "")
}
