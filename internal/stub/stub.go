// Package stub reads a stub.txt, which describes what a bot reads and a default answer, and writes a starter from it.
// It knows no game and no compiler: all that it knows of a language is in languages/NAME.toml.
package stub

// Stub is a parsed stub.txt.
type Stub struct {
	// statement is the comment at the top of a starter, by line.
	statement []string
	commands  []command
	// descriptions are comments by variable name.
	descriptions map[string]string
}

// kind is a variable's type, as a stub spells it.
type kind string

const (
	kindInt    kind = "int"
	kindLong   kind = "long"
	kindFloat  kind = "float"
	kindBool   kind = "bool"
	kindWord   kind = "word"
	kindString kind = "string"
)

var kinds = []kind{kindInt, kindLong, kindFloat, kindBool, kindWord, kindString}

// variable is one declaration. A name that is declared twice makes two.
type variable struct {
	name string
	kind kind
	// length is the most characters in a word or a string.
	length operand
}

// operand is a variable, or else a literal: a number's digits, or a text to print.
type operand struct {
	variable *variable
	literal  string
}

// command is a *read, *loop, *loopLine, *write or *gameLoop.
type command any

type read struct{ variables []*variable }

type loop struct {
	count operand
	body  command
}

type loopLine struct {
	count     operand
	variables []*variable
}

type write struct {
	// lines holds the pieces of each line, separators included.
	lines   [][]operand
	comment []string
}

type gameLoop struct{ body []command }
