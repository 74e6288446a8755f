package similartest

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
)

// Disguise returns a copy with all disguises at once, each to a degree that is drawn at random: reordered functions,
// padding between statements and around them, comments, new names and a new layout. The copy plays as the original does.
func Disguise(original Bot, random *rand.Rand) string {
	d := disguiser{random: random, python: strings.HasSuffix(original.Name, ".py")}
	text := d.reorder(original.Source)
	text = d.pad(text)
	text = d.rename(text)
	return d.reformat(text)
}

type disguiser struct {
	random *rand.Rand
	python bool
}

var (
	pythonFunction = regexp.MustCompile(`(?m)^def .*\n(?: .*\n)+`)
	cppFunction    = regexp.MustCompile(`(?m)^(\w.*\)) \{\n(?: .*\n)+\}\n`)
	// piece matches a line for the preprocessor, a string, a number, a word or an operator.
	piece = regexp.MustCompile(`(?m)^#include.*|"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\d[\w.]*|\w+|[-+*/<>=!&|:%]+|\S`)
)

// reorder shuffles the functions, with up to five new ones that are never called among them.
func (d disguiser) reorder(text string) string {
	pattern := cppFunction
	if d.python {
		pattern = pythonFunction
	}
	functions := pattern.FindAllString(text, -1)
	for range d.random.IntN(6) {
		functions = append(functions, d.uselessFunction())
	}
	d.random.Shuffle(len(functions), func(i, j int) { functions[i], functions[j] = functions[j], functions[i] })
	if d.python {
		return strings.Join(functions, "\n") + pattern.ReplaceAllString(text, "")
	}
	return pattern.ReplaceAllString(text, "$1;\n") + strings.Join(functions, "\n")
}

func (d disguiser) newName() string {
	syllables := strings.Fields("ka mi to ru ne so pa li gu ve zo ha")
	var name strings.Builder
	for range 2 + d.random.IntN(3) {
		name.WriteString(syllables[d.random.IntN(len(syllables))])
	}
	return fmt.Sprint(name.String(), d.random.IntN(1000))
}

func (d disguiser) expression(depth int) string {
	if depth == 0 {
		return []string{"first", "second", fmt.Sprint(1 + d.random.IntN(99))}[d.random.IntN(3)]
	}
	operator := []string{"+", "-", "*", "^", "&", "|"}[d.random.IntN(6)]
	return fmt.Sprintf("(%s %s %s)", d.expression(d.random.IntN(depth)), operator, d.expression(d.random.IntN(depth)))
}

func (d disguiser) uselessFunction() string {
	opening, statement, closing := "int %s(int first, int second) {\n", "  if (%s > %s) first = %s;\n", "  return first;\n}\n"
	if d.python {
		opening, statement, closing = "def %s(first, second):\n", "    if %s > %s:\n        first = %s\n", "    return first\n"
	}
	var text strings.Builder
	fmt.Fprintf(&text, opening, d.newName())
	for range 2 + d.random.IntN(5) {
		fmt.Fprintf(&text, statement, d.expression(1), d.expression(2), d.expression(3))
	}
	return text.String() + closing
}

// pad puts a statement that does nothing after up to half of the simple ones.
func (d disguiser) pad(text string) string {
	forms := []string{"int @ = #;", "int @ = #; @ += #;", "if (# < 0) { int @ = #; (void)@; }", "for (int @ = #; @ < 0; @++) {}"}
	if d.python {
		forms = []string{"@ = #", "@ = #; @ += #", "if # < 0: print(#)", "for @ in range(#, 0): pass"}
	}
	share := d.random.Float64() / 2
	var padded strings.Builder
	for line := range strings.Lines(text) {
		padded.WriteString(line)
		code := strings.TrimLeft(line, " ")
		indent := line[:len(line)-len(code)]
		simple := indent != "" && strings.HasSuffix(code, ";\n")
		if d.python {
			simple = code != "\n" && !strings.HasSuffix(code, ":\n")
		}
		if simple && d.random.Float64() < share {
			fill := strings.NewReplacer("@", d.newName(), "#", fmt.Sprint(d.random.IntN(100)))
			padded.WriteString(indent + fill.Replace(forms[d.random.IntN(len(forms))]) + "\n")
		}
	}
	return padded.String()
}

// reserved holds the words of the originals that belong to their language or its library.
var reserved = strings.Fields(`False None True __init__ abs add and append array assign auto back begin bool break char cin class
	clear collections choice complex const continue count_if cout def deque dict discard divmod double elif else emplace_back empty
	end endl enumerate false fflush fgets find first float flush for format from fromkeys front get getline heappop heappush heapq
	hypot if ignore imag import in index input insert int is items join key lambda len length list main map max memset min namespace
	not or ostringstream pair pass pop pop_front popleft pow print printf push push_back queue random randrange range rbegin readline
	real remove resize return scanf second sep set short size size_t sizeof sort sorted split std stdin stdout str string struct
	substr sys to_string true tuple using values vector void while write yield`)

var word = regexp.MustCompile(`^[A-Za-z_]\w*$`)

func (d disguiser) rename(text string) string {
	names := map[string]string{}
	return piece.ReplaceAllStringFunc(text, func(old string) string {
		if !word.MatchString(old) || slices.Contains(reserved, old) {
			return old
		}
		if names[old] == "" {
			names[old] = fmt.Sprint(d.newName(), "_", len(names))
		}
		return names[old]
	})
}

// reformat spaces the pieces anew, breaks lines wherever the language allows it, and adds comments.
func (d disguiser) reformat(text string) string {
	var out strings.Builder
	unit := []string{"\t", "  ", "        "}[d.random.IntN(3)]
	comment, breaks := " // ", d.random.Float64()/5
	if d.python {
		comment = " # "
	}
	for line := range strings.Lines(text) {
		out.WriteString(strings.Repeat(unit, (len(line)-len(strings.TrimLeft(line, " ")))/4))
		depth := 0
		for _, next := range piece.FindAllString(line, -1) {
			out.WriteString(next + strings.Repeat(" ", 1+d.random.IntN(2)))
			switch next {
			case "(", "[":
				depth++
			case ")", "]":
				depth--
			}
			if (depth > 0 || !d.python) && d.random.Float64() < breaks {
				out.WriteString("\n" + unit)
			}
		}
		if d.random.IntN(4) == 0 {
			out.WriteString(comment + "it's " + d.newName() + " (while x > 1)")
		}
		out.WriteString("\n")
	}
	return out.String()
}
