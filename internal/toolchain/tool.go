package toolchain

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/sandbox"
)

// Where RunTool shows a tool its input, and takes its output from.
const (
	ToolInput  = sourceDir
	ToolOutput = outDir
)

// Tool is a language's toolchain, for building and running what is not a bot.
type Tool struct {
	Version string
	// Variables are those that the language's probe printed.
	Variables map[string]string
	// Program has the mounts and the environment that the toolchain needs, and no arguments.
	Program sandbox.Program
}

// Tool finds a language's toolchain. Its error is a Problem if the language is not installed.
func (b *Builder) Tool(name string) (Tool, error) {
	language, err := b.languages.Find(name)
	if err != nil {
		return Tool{}, err
	}
	found, err := b.requireTools(language)
	if err != nil {
		return Tool{}, err
	}
	tool := Tool{Version: found.Version, Variables: found.Variables, Program: found.program()}
	for _, setting := range language.Env {
		tool.Program.Env = append(tool.Program.Env, os.Expand(setting, func(name string) string { return found.Variables[name] }))
	}
	return tool, nil
}

// RunTool runs a program in the sandbox, in a folder of files, and returns those that it leaves in ToolOutput.
// Its error is a *BuildError if the program fails, and the reason is then the zero Text.
func (b *Builder) RunTool(ctx context.Context, p sandbox.Program, input source.Files, l sandbox.Limits) (source.Files, error) {
	work, err := b.cache.scratch()
	if err != nil {
		return nil, err
	}
	defer discard(work)
	in, out := filepath.Join(work, "src"), filepath.Join(work, "out")
	if err := errors.Join(writeFiles(in, input), writeFiles(out, nil)); err != nil {
		return nil, fmt.Errorf("lay out a build: %w", err)
	}
	p.Dir = ToolInput
	p.Mounts = slices.Concat(p.Mounts, []sandbox.Mount{{Host: in, Inside: ToolInput}, {Host: out, Inside: ToolOutput, Writable: true}})
	run, err := b.box.Run(ctx, p, l)
	if err != nil {
		return nil, err
	}
	if run.ExitCode == 0 && run.Exceeded == "" {
		return readOutput(out)
	}
	if err := b.cache.blameDisk(run.Output); err != nil {
		return nil, err
	}
	log := readable(string(run.Output))
	if run.Exceeded != "" {
		log += fmt.Sprintf("\n[ended at its %s limit]", run.Exceeded)
	}
	return nil, &BuildError{Log: log}
}

// Keep returns the folder that the cache holds under a key, and first has it filled if there is none.
// A sandbox can mount it. Ask again for each batch of work: that keeps it in the cache.
func (b *Builder) Keep(ctx context.Context, key string, fill func(scratch string) (source.Files, error)) (string, error) {
	entry := "kept-" + digest(key)
	err := b.cache.ensure(ctx, entry, func(dir string) error {
		scratch, err := b.cache.scratch()
		if err != nil {
			return err
		}
		defer discard(scratch)
		files, err := fill(scratch)
		if err != nil {
			return err
		}
		return errors.Join(writeFiles(dir, files), flush(dir, files))
	})
	return b.cache.path(entry), err
}

// ReadFolder returns the regular files under a folder.
func ReadFolder(dir string) (source.Files, error) { return readOutput(dir) }
