package main

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// sourceTexts are all texts of the program.
type sourceTexts struct{ texts, scripts section }

// findTexts reads the repository. Templates are read through their generated Go.
func findTexts(root fs.FS) (sourceTexts, error) {
	found := sourceTexts{texts: section{}, scripts: section{}}
	var goFiles []goFile
	var flaws []error
	visit := func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && slices.Contains([]string{"testdata", "starters", "languages"}, entry.Name()):
			return fs.SkipDir // bots and their toolchains
		case name == "web/editor/node_modules" || name == "web/assets/static/editor":
			return fs.SkipDir // CodeMirror, whose texts the workshop's own script gives it
		case strings.HasSuffix(name, "_test.go") || path.Ext(name) != ".go" && !isOurScript(name):
			return nil
		}
		content, err := fs.ReadFile(root, name)
		if err != nil {
			return err
		}
		if path.Ext(name) == ".js" {
			flaws = append(flaws, findInScript(name, string(content), found.scripts))
			return nil
		}
		file, err := parseGo(name, content)
		goFiles = append(goFiles, file)
		return err
	}
	for _, folder := range []string{"cmd", "internal", "web"} {
		if err := fs.WalkDir(root, folder, visit); err != nil {
			return found, fmt.Errorf("read the source: %w", err)
		}
	}
	return found, errors.Join(append(flaws, findInGo(goFiles, found.texts))...)
}

// ourScripts are the site's scripts and the built-in games' viewers. A game folder brings its own translations.
var ourScripts = regexp.MustCompile(`^web/.*\.js$|^internal/game/[^/]+/viewer[^/]*\.js$`)

func isOurScript(name string) bool { return ourScripts.MatchString(name) }

var (
	scriptCall    = regexp.MustCompile(`(?m)(?:^|[^\w.$])t\(\s*("(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')?`)
	scriptComment = regexp.MustCompile(`^\s*(//|/?\*)`)
	scriptVerb    = regexp.MustCompile(`%%|%s`)
)

// findInScript finds the calls t("English", ...). A script's only verb is %s.
func findInScript(name, source string, into section) error {
	var flaws []error
	for _, at := range scriptCall.FindAllStringSubmatchIndex(source, -1) {
		before := source[:at[0]+1]
		if scriptComment.MatchString(before[strings.LastIndex(before, "\n")+1:]) {
			continue
		}
		place := fmt.Sprint(name, ":", 1+strings.Count(before, "\n"))
		if at[2] < 0 {
			flaws = append(flaws, fmt.Errorf(`%s: give t a quoted text, and values after it: t("turn %%s", turn)`, place))
			continue
		}
		inner := strings.NewReplacer(`\\`, `\\`, `\"`, `\"`, `\'`, `'`, `"`, `\"`).Replace(source[at[2]+1 : at[3]-1])
		key, err := strconv.Unquote(`"` + inner + `"`)
		if err != nil {
			flaws = append(flaws, fmt.Errorf("%s: read the text: %w", place, err))
			continue
		}
		verbs := slices.DeleteFunc(scriptVerb.FindAllString(key, -1), func(verb string) bool { return verb == "%%" })
		into.add(text{key: key, place: place, formatted: true, arguments: len(verbs)})
	}
	return errors.Join(flaws...)
}
