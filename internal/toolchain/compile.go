package toolchain

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/sandbox"
)

const (
	maxArtifactBytes = 64 << 20
	maxOutputBytes   = 1 << 20
	maxLogBytes      = 64 << 10
	maxWrittenBytes  = 256 << 20
	// A build that waits for nothing, as on #include "/dev/stdout", has used less CPU time than this.
	sleeperCPU = 2 * time.Second

	sourceDir = "/botarena/src"
	outDir    = "/botarena/out"
)

// script runs one of a language's scripts, with the folders that warm prepares.
func script(language *Language, found *tools, text, prepared, tmp string, warming bool) sandbox.Program {
	p := found.program()
	p.Args, p.Dir = []string{"/bin/sh", "-ec", text, language.Name}, "/botarena/warm"
	p.Mounts = append(p.Mounts,
		sandbox.Mount{Host: filepath.Join(prepared, "support"), Inside: "/botarena/support"},
		sandbox.Mount{Host: filepath.Join(prepared, "warm"), Inside: "/botarena/warm", Writable: warming},
		sandbox.Mount{Host: tmp, Inside: "/botarena/tmp", Writable: true})
	p.Env = append(p.Env, "TMPDIR=/botarena/tmp", "SUPPORT=/botarena/support", "WARM=/botarena/warm", "FLAGS="+language.Flags)
	for name, value := range found.Variables {
		p.Env = append(p.Env, name+"="+value)
	}
	return p
}

// compile returns an error only for the platform's faults.
func (b *Builder) compile(ctx context.Context, plan *Plan) (result outcome, archive []byte, err error) {
	attempts := []Attempt{{Path: plan.Entry, Source: plan.Files[plan.Entry]}}
	if plan.Wrapper != nil {
		attempts = plan.Wrapper.Attempts
	}
	var first *BuildError
	for i, attempt := range attempts {
		run, built, err := b.attempt(ctx, plan, attempt)
		if err != nil {
			return result, nil, err
		}
		log, advice := readable(string(run.Output)), locale.Text{}
		if plan.Wrapper != nil && plan.Wrapper.Explain != nil {
			log, advice = plan.Wrapper.Explain(log)
		}
		reason := plan.language.verdict(run, built)
		if reason.IsZero() {
			packed, err := pack(plan, attempt.Path, built)
			if err != nil {
				return result, nil, err
			}
			isBot, err := b.passes(ctx, attempt, packed)
			if isBot || i == 0 {
				result, archive = outcome{Log: log, At: time.Now()}, packed
			}
			if isBot || err != nil {
				return result, archive, err
			}
			continue
		}
		if !plan.Advice.IsZero() {
			reason = locale.Sprintf("%s: %s", reason, plan.Advice)
		} else if !advice.IsZero() {
			reason = locale.Sprintf("%s. %s", reason, advice)
		}
		if first == nil {
			first = &BuildError{Reason: reason, Log: log}
		}
		if run.Exceeded != "" {
			break
		}
	}
	if archive != nil { // no other reading builds, so its matches will show what is wrong with it
		return result, archive, nil
	}
	return outcome{Failure: first, At: time.Now()}, nil, nil
}

func (b *Builder) attempt(ctx context.Context, plan *Plan, attempt Attempt) (run sandbox.Result, built source.Files, err error) {
	language := plan.language
	found, err := b.requireTools(language)
	if err != nil {
		return run, nil, err
	}
	prepared, err := b.warm(ctx, language, found)
	if err != nil {
		return run, nil, err
	}
	work, err := b.cache.scratch()
	if err != nil {
		return run, nil, err
	}
	defer discard(work)
	files := maps.Clone(plan.Files)
	files[attempt.Path] = attempt.Source
	src, out, tmp := filepath.Join(work, "src"), filepath.Join(work, "out"), filepath.Join(work, "tmp")
	if err := errors.Join(writeFiles(src, files), writeFiles(out, nil), writeFiles(tmp, nil)); err != nil {
		return run, nil, fmt.Errorf("lay out a build: %w", err)
	}
	p := script(language, found, language.Build, prepared, tmp, false)
	p.Dir, p.Env = sourceDir, append(p.Env, "OUT="+outDir)
	p.Mounts = append(p.Mounts, sandbox.Mount{Host: src, Inside: sourceDir}, sandbox.Mount{Host: out, Inside: outDir, Writable: true})
	for _, name := range append([]string{attempt.Path}, plan.sources...) {
		if strings.ContainsAny(name[:1], "-@+") { // which a compiler would take for an option
			name = "./" + name
		}
		p.Args = append(p.Args, name)
	}
	cpu, wall := time.Duration(language.BuildSeconds)*time.Second, time.Duration(language.BuildWallSeconds)*time.Second
	run, err = b.box.Run(ctx, p, sandbox.Limits{
		CPU: cpu, Wall: wall, MemoryBytes: language.BuildMiB << 20, OutputBytes: maxOutputBytes, ScratchBytes: maxWrittenBytes,
	})
	if err != nil {
		return run, nil, err
	}
	if run.Exceeded == sandbox.Wall && run.CPU > sleeperCPU {
		return run, nil, fmt.Errorf("this host is too busy to build: it gave %s of CPU time in %s", run.CPU, wall)
	}
	if run.ExitCode != 0 || run.Exceeded != "" {
		return run, nil, b.cache.blameDisk(run.Output)
	}
	built, err = readOutput(out)
	return run, built, err
}

// readOutput takes regular files only: a link could name any file of the host.
func readOutput(dir string) (source.Files, error) {
	files, root := source.Files{}, os.DirFS(dir)
	return files, fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			files[name], err = fs.ReadFile(root, name)
		}
		return err
	})
}

// verdict says why a build failed, or returns the zero Text.
func (l *Language) verdict(run sandbox.Result, built source.Files) locale.Text {
	switch {
	case run.Exceeded == sandbox.CPU:
		return locale.Sprintf("the build took more than its limit of %d s of CPU time", l.BuildSeconds)
	case run.Exceeded == sandbox.Wall:
		return locale.Sprintf("the build did not end within its limit of %d s", l.BuildWallSeconds)
	case run.Exceeded == sandbox.Memory:
		return locale.Sprintf("the build needed more than its limit of %d MiB of memory: look for an endless #include, template or constant",
			l.BuildMiB)
	case run.Exceeded == sandbox.Output:
		return locale.New("the build printed more than its limit of 1 MiB: mend the first errors")
	case run.Exceeded == sandbox.Files || built.Size() > maxArtifactBytes:
		return locale.New("the built program is larger than its limit of 64 MiB: fill large arrays when the bot starts, not in their declarations")
	case run.ExitCode != 0:
		return locale.Sprintf("the %s build failed", l.Title)
	case len(built) == 0:
		return locale.Sprintf("the %s build produced no program", l.Title)
	}
	return locale.Text{}
}

// readable makes a compiler's output fit to store and show: valid text, without the sandbox's
// folders or control characters, and not too long.
func readable(output string) string {
	if len(output) > maxLogBytes {
		output = output[:maxLogBytes] + "\n[…]\n"
	}
	return strings.Map(func(c rune) rune {
		if c < ' ' && c != '\n' && c != '\t' || 0x7f <= c && c < 0xa0 {
			return '\ufffd'
		}
		return c
	}, strings.NewReplacer(sourceDir+"/", "", outDir+"/", "").Replace(output))
}
