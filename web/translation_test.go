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

// Words that bypass Tr would never reach a catalogue.
func TestTemplatesHaveNoBareEnglish(t *testing.T) {
	t.Parallel()
	// The pieces of a template begin and end inside tags.
	markup := regexp.MustCompile(`(?s)<(pre|code)\b.*?(</(pre|code)>|$)|^[^<]*</(pre|code)>|<[^>]*(>|$)|^[^<]*>|^"[^<>]*$|^ [a-z-]+(=".*)?$|&\w+;`)
	checked := 0
	eachSource(t, ".go", func(path string, content []byte) {
		for node := range ast.Preorder(must(parser.ParseFile(token.NewFileSet(), path, content, parser.SkipObjectResolution))(t)) {
			call, ok := node.(*ast.CallExpr)
			if !ok || calleeOf(call) != "templruntime.WriteString" {
				continue
			}
			if html, _ := literal(call.Args[2]); hasEnglish(markup.ReplaceAllString(html, " ")) {
				t.Errorf("%s has bare English in %q", path, html)
			}
			checked++
		}
	})
	if checked < 500 {
		t.Errorf("only %d pieces of markup were found", checked)
	}
}

func TestRulesHaveTheSameSectionsInBothLanguages(t *testing.T) {
	for _, g := range games.All() {
		if _, err := fs.Stat(g.Files, "rules.ja.md"); err != nil {
			continue // its rules are shown in English
		}
		en, ja := string(must(fs.ReadFile(g.Files, "rules.en.md"))(t)), string(must(fs.ReadFile(g.Files, "rules.ja.md"))(t))
		for _, mark := range []string{"\n## ", "\n### ", "](public/", "\n```"} {
			if strings.Count(en, mark) != strings.Count(ja, mark) || !hasJapanese(ja) {
				t.Errorf("the rules of %s have %q %d times in English and %d in Japanese", g.Name, mark, strings.Count(en, mark), strings.Count(ja, mark))
			}
		}
	}
}
