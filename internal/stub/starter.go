package stub

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
)

// Starter writes a bot that reads what the stub describes and prints its default answer. The name is one to save it under.
func (s *Stub) Starter(language string) (name string, source []byte, err error) {
	l, err := loadLanguage(language)
	if err != nil {
		return "", nil, fmt.Errorf("load the starter's language %s: %w", language, err)
	}
	g := &generator{
		stub: s, language: l, namer: newNamer(l),
		names: map[*variable]string{}, listed: map[string]bool{},
		escape: replacer(l.Escapes), escapeComment: replacer(l.CommentEscapes),
	}
	body := g.commands(s.commands)
	text := g.fill("program", programData{Statement: g.comments(s.statement), Body: body, Variables: g.variables})
	if g.err != nil {
		return "", nil, fmt.Errorf("write a starter in %s: %w", language, g.err)
	}
	return l.File, []byte(text + "\n"), nil
}

// What the snippets are given. The README in languages/ describes each field.
type (
	programData struct {
		Statement, Body string
		Variables       []variableData
	}
	variableData struct {
		Name, Type, Length, Value string
		Kind                      kind
	}
	loopData struct {
		Counter, Count, Body string
		Indexes              bool
	}
	writeData struct {
		Text   string
		Pieces []variableData
	}
)

type generator struct {
	stub     *Stub
	language *language
	namer    *namer
	names    map[*variable]string
	// variables has each name once, and listed says which it has.
	variables             []variableData
	listed                map[string]bool
	escape, escapeComment *strings.Replacer
	// err is the first failure of a snippet.
	err error
}

func (g *generator) has(snippet string) bool { return g.language.Snippets[snippet] != "" }

func (g *generator) fill(snippet string, data any) string {
	var text strings.Builder
	g.err = cmp.Or(g.err, g.language.templates.ExecuteTemplate(&text, snippet, data))
	return strings.TrimRight(text.String(), "\n")
}

func (g *generator) comments(lines []string) string {
	var comments []string
	for _, line := range lines {
		comments = append(comments, g.fill("comment", g.escapeComment.Replace(line)))
	}
	return strings.Join(comments, "\n")
}

func (g *generator) commands(commands []command) string {
	var parts []string
	for i, c := range commands {
		if i > 0 && beginsParagraph(commands[i-1], c) {
			parts = append(parts, "")
		}
		parts = append(parts, g.command(c))
	}
	return strings.Join(parts, "\n")
}

func beginsParagraph(previous, next command) bool {
	_, afterRead := previous.(*read)
	switch next.(type) {
	case *write, *gameLoop:
		return true
	default:
		return !afterRead
	}
}

func (g *generator) command(c command) string {
	switch c := c.(type) {
	case *read:
		return g.read(c.variables)
	case *loop:
		return g.loop(c.count, false, func(string) string { return g.command(c.body) })
	case *loopLine:
		return g.loopLine(c)
	case *write:
		return g.write(c)
	case *gameLoop:
		g.namer.open()
		defer g.namer.close()
		return g.fill("game_loop", loopData{Body: g.commands(c.body)})
	}
	panic(fmt.Sprintf("unknown command %T", c))
}

func (g *generator) read(variables []*variable) string {
	switch {
	case variables[0].kind == kindString:
		return g.declare(variables, func(int) string { return g.fill("line", nil) })
	case len(variables) == 1 && g.has("only_field"):
		return g.declare(variables, func(int) string { return g.fill("only_field", nil) })
	}
	return g.fill("split", nil) + "\n" + g.declare(variables, func(i int) string { return g.fill("field", strconv.Itoa(i)) })
}

func (g *generator) loopLine(c *loopLine) string {
	return g.fill("split", nil) + "\n" + g.loop(c.count, true, func(counter string) string {
		return g.declare(c.variables, func(offset int) string {
			index := counter
			if len(c.variables) > 1 {
				index = g.index(len(c.variables), counter, offset)
			}
			return g.fill("field", index)
		})
	})
}

// index is the place of a group's field in a loopline.
func (g *generator) index(size int, counter string, offset int) string {
	if g.has("index") {
		return g.fill("index", map[string]any{"Size": size, "Counter": counter, "Offset": offset})
	}
	return strings.TrimSuffix(fmt.Sprintf("%d * %s + %d", size, counter, offset), " + 0")
}

func (g *generator) loop(count operand, indexes bool, body func(counter string) string) string {
	g.namer.open()
	defer g.namer.close()
	counter := g.namer.counter()
	g.list(variableData{Name: counter, Type: g.language.Types[kindInt], Kind: kindInt})
	return g.fill("loop", loopData{Counter: counter, Count: g.number(count), Indexes: indexes, Body: body(g.reference(counter))})
}

// declare gives each variable the value that is parsed from its text.
func (g *generator) declare(variables []*variable, textOf func(i int) string) string {
	var lines, names []string
	for i, v := range variables {
		g.names[v] = g.namer.declare(v.name, v.kind)
		data := variableData{
			Name: g.names[v], Kind: v.kind, Type: g.language.Types[v.kind],
			Length: g.number(v.length), Value: g.fill("parse."+string(v.kind), textOf(i)),
		}
		g.list(data)
		line := g.fill("declare", data)
		if description := g.stub.descriptions[v.name]; description != "" {
			line += g.beforeComment() + g.comments([]string{description})
		}
		lines, names = append(lines, line), append(names, data.Name)
	}
	if g.has("after_read") {
		lines = append(lines, g.fill("after_read", names))
	}
	return strings.Join(lines, "\n")
}

func (g *generator) beforeComment() string { return cmp.Or(g.language.Snippets["before_comment"], " ") }

func (g *generator) list(data variableData) {
	if !g.listed[data.Name] {
		g.listed[data.Name] = true
		g.variables = append(g.variables, data)
	}
}

func (g *generator) reference(name string) string {
	if g.has("reference") {
		return g.fill("reference", name)
	}
	return name
}

func (g *generator) number(o operand) string {
	if o.variable == nil {
		return o.literal
	}
	return g.reference(g.names[o.variable])
}

func (g *generator) write(c *write) string {
	var lines []string
	if len(c.comment) > 0 {
		lines = append(lines, g.comments(c.comment))
	}
	for _, pieces := range c.lines {
		var data writeData
		var values []string
		for _, piece := range pieces {
			shown := variableData{Kind: kindString, Value: g.language.Quote + g.escape.Replace(piece.literal) + g.language.Quote}
			if v := piece.variable; v != nil {
				shown = variableData{Name: g.names[v], Kind: v.kind, Value: g.fill("show."+string(v.kind), g.reference(g.names[v]))}
			}
			data.Pieces, values = append(data.Pieces, shown), append(values, shown.Value)
		}
		data.Text = strings.Join(values, g.language.Concatenate)
		lines = append(lines, g.fill("write", data))
	}
	return strings.Join(lines, "\n")
}
