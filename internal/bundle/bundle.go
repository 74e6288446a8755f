// Package bundle joins JavaScript modules into one script. It reads only the files that it is given,
// never the disk or the network, and runs none of them.
package bundle

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	esbuild "github.com/evanw/esbuild/pkg/api"
)

// Read returns the file at a clean, relative path.
type Read func(name string) ([]byte, error)

// Bundle is safe to put inside a script element and a style element.
type Bundle struct {
	Script string `json:"script"`
	// Style is the style sheets that the modules import.
	Style string `json:"style"`
}

var loaders = map[string]esbuild.Loader{
	".js": esbuild.LoaderJS, ".mjs": esbuild.LoaderJS, ".ts": esbuild.LoaderTS, ".json": esbuild.LoaderJSON,
	".css": esbuild.LoaderCSS, ".txt": esbuild.LoaderText,
	".png": esbuild.LoaderDataURL, ".jpg": esbuild.LoaderDataURL, ".jpeg": esbuild.LoaderDataURL, ".gif": esbuild.LoaderDataURL,
	".webp": esbuild.LoaderDataURL, ".svg": esbuild.LoaderDataURL, ".woff2": esbuild.LoaderDataURL,
}

// Build bundles the source of a module that lies at the root of the files, as a classic script.
// Unless global is empty, the script sets a variable of that name to the module's exports.
func Build(source, global string, read Read) (Bundle, error) {
	result := esbuild.Build(esbuild.BuildOptions{
		Stdin:      &esbuild.StdinOptions{Contents: source},
		Bundle:     true,
		Format:     esbuild.FormatIIFE,
		GlobalName: global,
		Charset:    esbuild.CharsetUTF8,
		Banner:     map[string]string{"js": `"use strict";`}, // as modules are
		Outfile:    "/bundle.js",                             // only a name: nothing is written
		Plugins:    []esbuild.Plugin{importsFrom(read)},
	})
	if len(result.Errors) > 0 {
		return Bundle{}, describe(result.Errors[0])
	}
	var built Bundle
	for _, file := range result.OutputFiles {
		if path.Ext(file.Path) == ".css" {
			built.Style = string(file.Contents)
		} else {
			built.Script = string(file.Contents)
		}
	}
	return built, nil
}

const namespace = "files"

func describe(message esbuild.Message) error {
	if message.Location == nil || !strings.HasPrefix(message.Location.File, namespace+":") {
		return errors.New(strings.ReplaceAll(message.Text, namespace+":", ""))
	}
	return fmt.Errorf("%s, line %d: %s", strings.TrimPrefix(message.Location.File, namespace+":"), message.Location.Line, message.Text)
}

// importsFrom answers every import, so that esbuild never looks at the disk.
func importsFrom(read Read) esbuild.Plugin {
	resolve := func(args esbuild.OnResolveArgs) (esbuild.OnResolveResult, error) {
		if strings.HasPrefix(args.Path, "data:") || strings.HasPrefix(args.Path, "#") {
			return esbuild.OnResolveResult{Path: args.Path, External: true}, nil
		}
		name := path.Join(path.Dir(args.Importer), args.Path)
		if !fs.ValidPath(name) || strings.Contains(args.Path, "//") {
			return esbuild.OnResolveResult{}, fmt.Errorf("%q is outside the folder, and only its own files can be imported", args.Path)
		}
		return esbuild.OnResolveResult{Namespace: namespace, Path: name}, nil
	}
	load := func(args esbuild.OnLoadArgs) (esbuild.OnLoadResult, error) {
		content, err := read(args.Path)
		if err != nil {
			return esbuild.OnLoadResult{}, fmt.Errorf("cannot import %s: %w", args.Path, err)
		}
		loader, known := loaders[strings.ToLower(path.Ext(args.Path))]
		if !known {
			return esbuild.OnLoadResult{}, fmt.Errorf("cannot import %s: it is not a script, a style sheet, JSON, text, a picture or a font", args.Path)
		}
		return esbuild.OnLoadResult{Contents: new(string(content)), Loader: loader}, nil
	}
	return esbuild.Plugin{Name: namespace, Setup: func(build esbuild.PluginBuild) {
		build.OnResolve(esbuild.OnResolveOptions{Filter: ".*"}, resolve)
		build.OnLoad(esbuild.OnLoadOptions{Filter: ".*", Namespace: namespace}, load)
	}}
}
