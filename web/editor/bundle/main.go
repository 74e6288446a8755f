// Bundle joins the workshop's editor and its npm packages into web/assets/static/editor, for the next build to embed.
// scripts/editor.sh runs it at the top of the repository, once npm has installed the packages.
package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	esbuild "github.com/evanw/esbuild/pkg/api"
)

const (
	sourceFolder = "web/editor"
	targetFolder = "web/assets/static/editor"
)

func main() {
	if err := bundle(); err != nil {
		fmt.Fprintln(os.Stderr, "bundle the editor:", err)
		os.Exit(1)
	}
}

func bundle() error {
	result := esbuild.Build(esbuild.BuildOptions{
		EntryPoints: []string{filepath.Join(sourceFolder, "editor.js")},
		Outdir:      targetFolder,
		Bundle:      true,
		Splitting:   true, // a page fetches only the languages of its files
		ChunkNames:  "part-[hash]",
		Format:      esbuild.FormatESModule,
		Target:      esbuild.ES2022,
		Banner:      map[string]string{"js": "// Holds parts of CodeMirror: see licences.txt beside this file."},

		MinifyWhitespace: true, MinifyIdentifiers: true, MinifySyntax: true,
	})
	if len(result.Errors) > 0 {
		return errors.New(strings.Join(esbuild.FormatMessages(result.Errors, esbuild.FormatMessagesOptions{Kind: esbuild.ErrorMessage}), ""))
	}
	notices, err := licences()
	if err != nil {
		return err
	}
	if err := errors.Join(os.RemoveAll(targetFolder), os.MkdirAll(targetFolder, 0o755)); err != nil {
		return err
	}
	for _, file := range result.OutputFiles {
		if err := os.WriteFile(file.Path, file.Contents, 0o644); err != nil {
			return err
		}
	}
	return os.WriteFile(filepath.Join(targetFolder, "licences.txt"), notices, 0o644)
}

// licences gathers the notices that the packages' licences ask every copy to carry.
func licences() ([]byte, error) {
	content, err := os.ReadFile(filepath.Join(sourceFolder, "package-lock.json"))
	if err != nil {
		return nil, err
	}
	var lock struct {
		Packages map[string]struct{ Version string }
	}
	if err := json.Unmarshal(content, &lock); err != nil {
		return nil, fmt.Errorf("read the lock file: %w", err)
	}
	delete(lock.Packages, "") // the editor itself
	var notices bytes.Buffer
	for _, folder := range slices.Sorted(maps.Keys(lock.Packages)) {
		licence, err := os.ReadFile(filepath.Join(sourceFolder, folder, "LICENSE"))
		if err != nil {
			return nil, fmt.Errorf("read a package's licence: %w", err)
		}
		fmt.Fprintf(&notices, "%s %s\n\n%s\n\n", strings.TrimPrefix(folder, "node_modules/"), lock.Packages[folder].Version, licence)
	}
	return notices.Bytes(), nil
}
