package main

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"path"
	"slices"
	"strconv"
	"strings"
)

const (
	module = "github.com/botarena/botarena/"
	// textParameter is the name by which a function says that it takes a text.
	textParameter = "english"
)

type goFile struct {
	*ast.File
	folder    string
	positions *token.FileSet
}

func parseGo(name string, content []byte) (goFile, error) {
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, name, content, parser.SkipObjectResolution)
	return goFile{File: file, folder: path.Dir(name), positions: positions}, err
}

// function names a function, a closure or a method. Types are not checked, which would take minutes
// on a first run, so a method is known by its name within its package.
type function struct {
	folder, name string
	method       bool
}

// signature says where a function takes its text, and whether arguments for it follow.
type signature struct {
	index     int
	formatted bool
}

func findInGo(files []goFile, into section) error {
	takers := map[function]signature{}
	for _, file := range files {
		file.findTakers(takers)
	}
	var flaws []error
	for _, file := range files {
		for node := range ast.Preorder(file.File) {
			call, isCall := node.(*ast.CallExpr)
			if !isCall {
				continue
			}
			if taker, takes := takers[file.callee(call)]; takes && taker.index < len(call.Args) {
				flaws = append(flaws, file.addText(call, taker, into))
			}
		}
	}
	return errors.Join(flaws...)
}

// findTakers adds the file's functions that take a text.
func (f goFile) findTakers(takers map[function]signature) {
	add := func(name string, method bool, parameters []*ast.Field) {
		var names []string
		formatted := false
		for _, parameter := range parameters {
			for _, name := range parameter.Names {
				names = append(names, name.Name)
			}
			_, formatted = parameter.Type.(*ast.Ellipsis)
		}
		if index := slices.Index(names, textParameter); index >= 0 {
			takers[function{f.folder, name, method}] = signature{index, formatted}
		}
	}
	for node := range ast.Preorder(f.File) {
		switch node := node.(type) {
		case *ast.FuncDecl:
			add(node.Name.Name, node.Recv != nil, node.Type.Params.List)
		case *ast.AssignStmt:
			name, isName := node.Lhs[0].(*ast.Ident)
			if closure, isClosure := node.Rhs[0].(*ast.FuncLit); isName && isClosure {
				add(name.Name, false, closure.Type.Params.List)
			}
		}
	}
}

func (f goFile) callee(call *ast.CallExpr) function {
	switch callee := call.Fun.(type) {
	case *ast.Ident:
		return function{folder: f.folder, name: callee.Name}
	case *ast.SelectorExpr:
		if folder, imported := f.importedAs(callee.X); imported {
			return function{folder: folder, name: callee.Sel.Name}
		}
		return function{folder: f.folder, name: callee.Sel.Name, method: true}
	}
	return function{}
}

func (f goFile) importedAs(expression ast.Expr) (folder string, imported bool) {
	name, isName := expression.(*ast.Ident)
	if !isName {
		return "", false
	}
	for _, spec := range f.Imports {
		importPath := strings.Trim(spec.Path.Value, `"`)
		if spec.Name == nil && path.Base(importPath) == name.Name || spec.Name != nil && spec.Name.Name == name.Name {
			return strings.TrimPrefix(importPath, module), true
		}
	}
	return "", false
}

func (f goFile) addText(call *ast.CallExpr, taker signature, into section) error {
	argument := call.Args[taker.index]
	if name, isName := argument.(*ast.Ident); isName && name.Name == textParameter {
		return nil // a helper hands on its caller's text
	}
	position := f.positions.Position(argument.Pos())
	place := fmt.Sprint(position.Filename, ":", position.Line)
	if template, generated := strings.CutSuffix(position.Filename, "_templ.go"); generated {
		place = template + ".templ"
	}
	key, isLiteral := literal(argument)
	if !isLiteral {
		return fmt.Errorf("%s: a text must be a literal to be translated; use locale.Verbatim for one that is not to be", place)
	}
	into.add(text{key: key, place: place, formatted: taker.formatted, arguments: len(call.Args) - taker.index - 1})
	return nil
}

// literal evaluates a string, or a sum of strings.
func literal(expression ast.Expr) (string, bool) {
	switch e := expression.(type) {
	case *ast.BasicLit:
		value, err := strconv.Unquote(e.Value)
		return value, err == nil
	case *ast.BinaryExpr:
		left, leftOK := literal(e.X)
		right, rightOK := literal(e.Y)
		return left + right, leftOK && rightOK
	}
	return "", false
}
