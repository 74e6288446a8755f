package cppclass

import (
	"bytes"
	_ "embed"
	"fmt"
	"path"
	"strings"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/pattern"
)

//go:embed driver.hpp
var driver string

const (
	// driverName begins every generated name, so that a line of a log about them is easy to know.
	driverName     = "yard_driver"
	entryNamespace = "yard_entry"
	renamedMain    = "yard_entry_main"
	appearTurn     = "const int APPEAR_TURN[5] = {3, 8, 13, 18, 24};\n"
)

var (
	// These two match the end of what comes before an outermost opening brace.
	opensStd = pattern.New(`(?:\bnamespace\s+std|\btemplate\s*<[^;]*>\s*(?:struct|class)\s+(?:::)?std\s*::[^;]*)\s*\z`)
	// g++ lets only the real main function leave out its return type.
	untypedMain = lazy(`(?:^|;)\s*(main)\s*\([^;]*$`)

	semicolon         = lazy(`^\s*;`)
	definesAppearTurn = pattern.New(`[\w>,]\s*\bAPPEAR_TURN\s*(?:\[[^\]]*\]\s*)?(?:=[^=]|[{(])`)
	// libraryFunction matches the head of a function with a name that people like to overload.
	libraryFunction = pattern.New(`[\w>*&]\s*\b(?:abs|ceil|clamp|copy|count|distance|exp|fill|find|floor|gcd|log|log2|max|min|move|` +
		`pow|reverse|round|shuffle|sort|sqrt|swap|to_string|unique)\s*\([^;]*\z`)
)

// attempts puts the likelier layout first. In a namespace an overload hides the library's function,
// and may even compile: with its own min(int, int), an entry's min(0.5, 0.7) would be 0.
func (s submission) attempts() []game.Attempt {
	blocks, _ := s.blocks()
	from := 0
	for _, block := range blocks {
		if libraryFunction.Match(s.code[from:block[0]]) {
			return []game.Attempt{s.atGlobalScope(), s.inNamespace()}
		}
		from = block[1] + 1
	}
	return []game.Attempt{s.inNamespace(), s.atGlobalScope()}
}

// inNamespace puts the entry where its names hide the library's and its main is an ordinary function.
// The using-directive at global scope lets ::name find the entry's own globals.
func (s submission) inNamespace() game.Attempt {
	const open = "namespace " + entryNamespace + " {"
	before := appearTurn + open + " using namespace std; }\nusing namespace " + entryNamespace + ";\n" + open
	return s.attempt(before, s.edited("}", open), "}", entryNamespace)
}

// atGlobalScope is for an entry that a namespace upsets, such as one that overloads min or abs.
func (s submission) atGlobalScope() game.Attempt {
	before := "using namespace std;\n#define main " + renamedMain + "\n"
	for _, name := range []string{"j0", "j1", "jn", "y0", "y1", "yn"} { // Bessel functions in <cmath>
		before += fmt.Sprintf("#define %s %s_%[1]s\n", name, entryNamespace)
	}
	if !definesAppearTurn.Match(s.code) {
		before = appearTurn + before
	}
	return s.attempt(before, s.edited("", ""), "", "")
}

// attempt lays out one file: headers, driver, the entry under its own name and line numbers, and
// the line that joins them. It lies beside the entry, so that the entry's own includes are found.
func (s submission) attempt(before string, entry []byte, after, scope string) game.Attempt {
	var out bytes.Buffer
	// This must be the first line for a precompiled header to be used.
	fmt.Fprintf(&out, "#include <bits/stdc++.h>\n#line 1 \"<%s>\"\n%s", driverName, driver)
	for _, header := range s.headers { // included here first, they are not included again in the namespace
		fmt.Fprintf(&out, "#if __has_include(%s)\n#include %[1]s\n#endif\n", header)
	}
	fmt.Fprintf(&out, "%s\n#line 1 \"%s\"\n%s\n\n#line 1 \"<%s>\"\n%s\n", before, escape(s.path), entry, driverName, after)
	fmt.Fprintf(&out, "void (*const %s_start)() = %[1]s_for<%[1]s_%s, %s::%s>;\n", driverName, s.class.role, scope, s.class.name)
	return game.Attempt{Path: path.Join(path.Dir(s.path), driverName+".cpp"), Source: out.Bytes()}
}

// edited returns the entry with leave and enter around what it adds to namespace std, and with a
// return type on its main function. Every character keeps its line and column.
func (s submission) edited(leave, enter string) []byte {
	var out bytes.Buffer
	copied, line := 0, 1
	insert := func(at int, code string) {
		passed := s.text[copied:at]
		line += bytes.Count(passed, []byte("\n"))
		column := at - bytes.LastIndexByte(s.text[:at], '\n') - 1
		// The bound keeps a file of one enormous line from growing by its own length at each edit.
		fmt.Fprintf(&out, "%s %s\n#line %d\n%s", passed, code, line, strings.Repeat(" ", min(column, 200)))
		copied = at
	}
	blocks, _ := s.blocks()
	from := 0
	for _, block := range blocks {
		head, end := s.code[from:block[0]], block[1]+1
		if spans := opensStd.Spans(head); spans != nil {
			end += len(semicolon().Find(s.code[end:]))
			insert(from+spans[0][0], leave)
			insert(end, enter)
		} else if at := findUntypedMain(head); at >= 0 {
			insert(from+at, "int")
		}
		from = end
	}
	out.Write(s.text[copied:])
	return out.Bytes()
}

// findUntypedMain returns the offset of the name, or -1.
func findUntypedMain(head []byte) int {
	if !mainFunction.Match(head) {
		return -1
	}
	if span := untypedMain().FindSubmatchIndex(head); span != nil {
		return span[2]
	}
	return -1
}

// escape writes a path as the inside of a C string.
func escape(name string) string {
	var out strings.Builder
	for _, b := range []byte(name) {
		if b < ' ' || b == '"' || b == '\\' {
			fmt.Fprintf(&out, `\%03o`, b)
		} else {
			out.WriteByte(b)
		}
	}
	return out.String()
}
