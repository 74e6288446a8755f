//go:build ignore

// Stage copies a bot into a module that builds, whatever its own module, packages and files were called.
//
//	stage MODULE package|alone ENTRY OTHER...
//
// The bot's toolchain builds it, so it uses nothing newer than Go 1.18.
package main

import (
	"bytes"
	"fmt"
	"go/build"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

type stager struct {
	module, entry string
	// sources lists the files of each folder, and staged the import path that it was given.
	sources map[string][]string
	staged  map[string]string
}

func main() {
	s := stager{module: os.Args[1], entry: path.Clean(os.Args[3]), sources: map[string][]string{}, staged: map[string]string{}}
	home := path.Dir(s.entry)
	s.sources[home] = []string{s.entry}
	for _, name := range os.Args[4:] {
		folder := path.Dir(name)
		applies, _ := build.Default.MatchFile(folder, path.Base(name))
		if applies && !strings.HasSuffix(name, "_test.go") && (folder != home || os.Args[2] == "package") {
			s.sources[folder] = append(s.sources[folder], name)
		}
	}
	s.stage(home, ".")
}

func check(err error) {
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func (s *stager) stage(folder, to string) {
	s.staged[folder] = path.Join("bot", to)
	for i, name := range s.sources[folder] {
		original, err := filepath.Abs(name)
		check(err)
		// The directive keeps the file's own name and line numbers in messages and panics.
		s.write(path.Join(to, strconv.Itoa(i)+".go"), append([]byte("//line "+original+":1:1\n"), s.rewrite(name, to == ".")...))
	}
	// Whatever else is there may be embedded.
	isCode := map[string]bool{".go": true, ".mod": true, ".s": true, ".c": true, ".h": true}
	check(fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || isCode[path.Ext(name)] {
			return err
		}
		content, err := os.ReadFile(path.Join(folder, name))
		s.write(path.Join(to, name), content)
		return err
	}))
}

func (s *stager) write(name string, content []byte) {
	name = filepath.Join(s.module, name)
	check(os.MkdirAll(filepath.Dir(name), 0o755))
	check(os.WriteFile(name, content, 0o644))
}

func (s *stager) rewrite(name string, isMain bool) []byte {
	text, err := os.ReadFile(name)
	check(err)
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, name, text, parser.ImportsOnly)
	check(err)
	replace := func(from, to token.Pos, with string) {
		before, after := text[:positions.Position(from).Offset], text[positions.Position(to).Offset:]
		text = bytes.Join([][]byte{before, after}, []byte(with))
	}
	for i := len(file.Imports) - 1; i >= 0; i-- { // backwards, so that one replacement does not move the next
		spec := file.Imports[i]
		imported, _ := strconv.Unquote(spec.Path.Value)
		if standard, _ := filepath.Glob(filepath.Join(os.Getenv("GOROOT"), "src", imported, "*.go")); standard != nil && imported[0] != '.' {
			continue
		}
		folder, found := s.find(name, imported)
		if !found {
			check(fmt.Errorf("%s: missing module or package %q: builds have the standard library and the bot's own files only",
				positions.Position(spec.Path.Pos()), imported))
		}
		if s.staged[folder] == "" {
			s.stage(folder, "package"+strconv.Itoa(len(s.staged)))
		}
		replace(spec.Path.Pos(), spec.Path.End(), strconv.Quote(s.staged[folder]))
	}
	if isMain {
		replace(file.Name.Pos(), file.Name.End(), "main")
	}
	if name == s.entry { // which is built whatever its constraints say
		head := text[:positions.Position(file.Package).Offset]
		copy(head, strings.NewReplacer("//go:build", "//go build", "+build", " build").Replace(string(head)))
	}
	return text
}

var moduleLine = regexp.MustCompile(`\bmodule\s+"?([^\s"]+)`)

// find returns the folder that an import means: by go.mod if there is one, or else by the end of its path.
func (s *stager) find(importer, imported string) (folder string, found bool) {
	has := func(folder string) bool { return s.sources[folder] != nil }
	if strings.HasPrefix(imported, ".") {
		folder = path.Join(path.Dir(importer), imported)
		return folder, has(folder)
	}
	for root := importer; root != "."; {
		root = path.Dir(root)
		manifest, _ := os.ReadFile(path.Join(root, "go.mod"))
		if module := moduleLine.FindSubmatch(manifest); module != nil {
			before, rest, inside := strings.Cut(imported+"/", string(module[1])+"/")
			if inside && before == "" && has(path.Join(root, rest)) {
				return path.Join(root, rest), true
			}
		}
	}
	for tail, more := imported, true; more; _, tail, more = strings.Cut(tail, "/") {
		for candidate := range s.sources {
			if strings.HasSuffix("/"+candidate, "/"+tail) && candidate != path.Dir(importer) && (folder == "" || candidate < folder) {
				folder = candidate
			}
		}
		if folder != "" {
			return folder, true
		}
	}
	if !has(".") || path.Dir(importer) == "." {
		return "", false
	}
	top, err := parser.ParseFile(token.NewFileSet(), s.sources["."][0], nil, parser.PackageClauseOnly)
	return ".", err == nil && strings.Contains(strings.ToLower(strings.ReplaceAll(path.Base(imported), "-", "")), top.Name.Name)
}
