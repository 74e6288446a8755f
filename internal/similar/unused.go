package similar

import "slices"

// eachStatement yields where each statement begins and ends.
func eachStatement(tokens []token) func(yield func(start, end int) bool) {
	return func(yield func(start, end int) bool) {
		for start := 0; start < len(tokens); {
			end := start + 1
			for end < len(tokens) && !tokens[end].first {
				end++
			}
			if !yield(start, end) {
				return
			}
			start = end
		}
	}
}

// countUses counts each name, and each field under its own hash.
func countUses(tokens []token) map[uint64]int {
	uses := map[uint64]int{}
	for _, t := range tokens {
		if t.kind == name {
			uses[t.text]++
		}
	}
	return uses
}

func hashesOf(words ...string) (hashes []uint64) {
	for _, word := range words {
		hashes = append(hashes, hashOf(word))
	}
	return hashes
}

var (
	assignments   = hashesOf("=", ":=")
	definingWords = hashesOf("def", "function", "fn", "func", "fun", "sub", "local", "async", "export", "void", "unsigned")
	entryPoints   = hashesOf("main", "Main", "__init__")
	parenthesis   = hashOf("(")
)

// withoutUnusedVariables drops each statement that sets a variable which is never mentioned again: the easiest padding.
func withoutUnusedVariables(tokens []token) []token {
	uses := countUses(tokens)
	kept := make([]token, 0, len(tokens))
	for start, end := range eachStatement(tokens) {
		rest := tokens[start:end]
		if rest[0].kind == typeName {
			rest = rest[1:]
		}
		unused := len(rest) > 2 && rest[0].kind == name && uses[rest[0].text] == 1 && slices.Contains(assignments, rest[1].text)
		if !unused {
			kept = append(kept, tokens[start:end]...)
		}
	}
	return kept
}

// function is a definition: its name, and where its tokens begin and end.
type function struct {
	name       uint64
	start, end int
}

// functionsOf finds the statements that begin like `def f(` or `int f(`, and have deeper ones after them.
func functionsOf(tokens []token) []function {
	var all, open []function
	closeDownTo := func(end int) {
		for len(open) > 0 {
			last := open[len(open)-1]
			if end < len(tokens) && tokens[end].depth > tokens[last.start].depth && tokens[end].file == tokens[last.start].file {
				return
			}
			last.end = end
			all, open = append(all, last), open[:len(open)-1]
		}
	}
	for start, end := range eachStatement(tokens) {
		closeDownTo(start)
		heading := tokens[start:end]
		at := slices.IndexFunc(heading, func(t token) bool { return t.text == parenthesis }) - 1
		if at < 1 || heading[at].kind != name || end == len(tokens) || tokens[end].depth <= heading[0].depth {
			continue
		}
		doesSomething := slices.ContainsFunc(heading[:at], func(t token) bool {
			return t.kind == keyword && !slices.Contains(definingWords, t.text) || slices.Contains(assignments, t.text) || t.text == dot
		})
		if !doesSomething && len(open) < deepestFunction && !slices.Contains(entryPoints, heading[at].text) {
			open = append(open, function{name: heading[at].text, start: start})
		}
	}
	closeDownTo(len(tokens))
	return all
}

var dot = hashOf(".")

const (
	// longestCallChain bounds how far unused functions are followed to those that only they call.
	longestCallChain = 4
	// deepestFunction bounds the functions within functions that are looked at.
	deepestFunction = 3
	// shortestBot is in tokens. No less can read a game's input and answer it.
	shortestBot = 40
)

// uncalled marks the tokens of the functions that nothing calls. That is not known of a program that has no entry point
// of its own, as then something that is not in the source calls them.
func uncalled(tokens []token, program Program) (marks []bool, known bool) {
	marks = make([]bool, len(tokens))
	uses, functions := countUses(tokens), functionsOf(tokens)
	if len(tokens) == 0 || !program[0].Language.Syntax.Script && uses[hashOf("main")]+uses[hashOf("Main")] == 0 {
		return nil, false
	}
	left := len(tokens)
	for range longestCallChain {
		for _, f := range functions {
			if marks[f.start] || uses[f.name]+uses[asField(f.name)] > f.ownUses(tokens) {
				continue
			}
			for i := f.start; i < f.end; i++ {
				if !marks[i] {
					marks[i] = true
					uses[tokens[i].text]--
					left--
				}
			}
		}
	}
	return marks, left >= shortestBot
}

// ownUses counts a function's name in its heading and its body.
func (f function) ownUses(tokens []token) (count int) {
	for _, t := range tokens[f.start:f.end] {
		if t.text == f.name {
			count++
		}
	}
	return count
}
