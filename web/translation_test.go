package web_test

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode"

	"github.com/botarena/botarena/internal/game/games"
)

var (
	placeholder = regexp.MustCompile(`%[-+#.\d\[\]*]*[a-zA-Z]|\$\{[^}]*\}`)
	// sameInBoth are the words that Japanese text writes as English does.
	sameInBoth = regexp.MustCompile(`GitHub|botarena|\bbot\b|\barena\b|login|CSV|JSON|English|Elo|River|Mr\. X|URL|CPU|[KMG]iB|UTC`)
	latinWord  = regexp.MustCompile(`[A-Za-z]{3,}`)
)

func hasEnglish(text string) bool {
	return latinWord.MatchString(sameInBoth.ReplaceAllString(placeholder.ReplaceAllString(text, ""), ""))
}

func hasJapanese(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return unicode.In(r, unicode.Hiragana, unicode.Katakana, unicode.Han) })
}

// anything is an argument that suits every verb.
type anything struct{}

func (anything) Format(fmt.State, rune) {}

// flawOf says what is wrong with a text's translation, or "".
func flawOf(en, ja string, arguments int) string {
	if hasEnglish(en) && ja == "" || hasEnglish(ja) && !hasJapanese(ja) || hasJapanese(en) {
		return "it is not translated"
	}
	values := slices.Repeat([]any{anything{}}, arguments)
	if arguments > 0 && strings.Contains(fmt.Sprintf(en, values...)+fmt.Sprintf(ja, values...), "%!") {
		return "its placeholders do not fit its arguments"
	}
	return ""
}

func TestFlawOf(t *testing.T) {
	for _, flawed := range [][2]string{{"rank %d", ""}, {"rank %d", "rank %d"}, {"rank %d", "順位"}, {"rank %d", "%d 位の %s"}, {"%d 位", "rank %d"}} {
		if flawOf(flawed[0], flawed[1], 1) == "" {
			t.Errorf("%q passes", flawed)
		}
	}
	if flaw := flawOf("%s in %d", "%[2]d の %[1]s", 2); flaw != "" {
		t.Error(flaw)
	}
}

// eachSource visits the program's files that have an extension.
func eachSource(t *testing.T, extension string, visit func(path string, content []byte)) {
	for _, root := range []string{".", "../internal", "../cmd"} {
		check(t, filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			if err == nil && entry.IsDir() && slices.Contains([]string{"testdata", "starters", "languages"}, entry.Name()) {
				return filepath.SkipDir
			}
			if strings.HasSuffix(path, extension) && !strings.HasSuffix(path, "_test.go") {
				visit(path, must(os.ReadFile(path))(t))
			}
			return err
		}))
	}
}

func literal(expression ast.Expr) (string, bool) {
	switch e := expression.(type) {
	case *ast.BasicLit:
		text, err := strconv.Unquote(e.Value)
		return text, err == nil
	case *ast.BinaryExpr:
		left, leftOK := literal(e.X)
		right, rightOK := literal(e.Y)
		return left + right, leftOK && rightOK
	}
	return "", false
}

func calleeOf(call *ast.CallExpr) string {
	switch callee := call.Fun.(type) {
	case *ast.Ident:
		return callee.Name
	case *ast.SelectorExpr:
		return fmt.Sprint(callee.X, ".", callee.Sel)
	}
	return ""
}

func TestEveryTextInGoIsTranslated(t *testing.T) {
	t.Parallel()
	englishAt := map[string]int{"T": 1, "ui.T": 1, "problem.New": 1, "locale.New": 0, "locale.Sprintf": 0, "contest.Note": 0, "contest.Warn": 0}
	// The pieces of a template begin and end inside tags.
	markup := regexp.MustCompile(`(?s)<(pre|code)\b.*?(</(pre|code)>|$)|^[^<]*</(pre|code)>|<[^>]*(>|$)|^[^<]*>|^"[^<>]*$|^ [a-z-]+(=".*)?$|&\w+;`)
	checked := 0
	eachSource(t, ".go", func(path string, content []byte) {
		for node := range ast.Preorder(must(parser.ParseFile(token.NewFileSet(), path, content, parser.SkipObjectResolution))(t)) {
			call, ok := node.(*ast.CallExpr)
			if !ok {
				continue
			}
			if calleeOf(call) == "templruntime.WriteString" {
				if html, _ := literal(call.Args[2]); hasEnglish(markup.ReplaceAllString(html, " ")) {
					t.Errorf("%s has bare English in %q", path, html)
				}
			}
			at, pairs := englishAt[calleeOf(call)]
			if !pairs || len(call.Args) < at+2 || call.Ellipsis.IsValid() {
				continue
			}
			en, isEnglish := literal(call.Args[at])
			ja, isJapanese := literal(call.Args[at+1])
			if flaw := flawOf(en, ja, len(call.Args)-at-2); isEnglish && isJapanese && flaw != "" {
				t.Errorf("%s: %q, %q: %s", path, en, ja, flaw)
			}
			checked++
		}
	})
	if checked < 500 {
		t.Errorf("only %d texts were found", checked)
	}
}

func TestEveryTextInScriptsIsTranslated(t *testing.T) {
	t.Parallel()
	const quoted = "(\"[^\"]*\"|`[^`]*`)"
	call := regexp.MustCompile(`\bt\(\s*` + quoted + `\s*(?:,\s*` + quoted + `|\))`)
	checked := 0
	eachSource(t, ".js", func(path string, content []byte) {
		for _, found := range call.FindAllStringSubmatch(string(content), -1) {
			if flaw := flawOf(found[1], found[2], 0); flaw != "" {
				t.Errorf("%s: %s: %s", path, found[0], flaw)
			}
			checked++
		}
	})
	if checked < 50 {
		t.Errorf("only %d texts were found", checked)
	}
}

func TestRulesHaveTheSameSectionsInBothLanguages(t *testing.T) {
	for _, g := range games.All() {
		en, ja := string(must(fs.ReadFile(g.Files, "rules.en.md"))(t)), string(must(fs.ReadFile(g.Files, "rules.ja.md"))(t))
		for _, mark := range []string{"\n## ", "\n### ", "](public/", "\n```"} {
			if strings.Count(en, mark) != strings.Count(ja, mark) || !hasJapanese(ja) {
				t.Errorf("the rules of %s have %q %d times in English and %d in Japanese", g.Name, mark, strings.Count(en, mark), strings.Count(ja, mark))
			}
		}
	}
}
