package toolchain

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/sandbox"
)

// A failure may be mended by installing something, so it is not remembered for long.
const failureKeptFor = 10 * time.Minute

// Builder builds plans and runs artifacts on this machine. It is safe for concurrent use, and
// several processes may share its cache.
type Builder struct {
	box       *sandbox.Sandbox
	languages *Languages
	cache     cache
	// tools maps a *Language that is installed to its *tools.
	tools sync.Map
	// ownProbes holds, by language, the function that gives what Installed found.
	ownProbes sync.Map
}

// Artifact is a built bot.
type Artifact struct {
	Key string
	// Archive is what Program loads, on this or any other machine.
	Archive []byte
	// Log is what the compiler said.
	Log string
}

// BuildError is a build that failed through the source's fault.
type BuildError struct {
	Reason locale.Text
	Log    string
}

func (e *BuildError) Error() string { return e.Reason.EN }

// outcome is how a build ended, as the cache keeps it beside the archive.
type outcome struct {
	Log     string
	Failure *BuildError
	At      time.Time
}

// NewBuilder probes no toolchain until one is needed.
func NewBuilder(box *sandbox.Sandbox, languages *Languages, cacheDir string) (*Builder, error) {
	c, err := openCache(cacheDir)
	if err != nil {
		return nil, err
	}
	box.KeepLauncherIn(c.dir)
	return &Builder{box: box, languages: languages, cache: c}, box.Hide(c.dir)
}

// Key identifies what a plan builds to. It is the same on machines with the same toolchain.
func (b *Builder) Key(plan *Plan) string {
	parts := []string{runtime.GOARCH, plan.Language, plan.language.digest, b.toolsOf(plan.language).Version, plan.Files.Hash(), plan.Entry}
	parts = append(parts, plan.Dir, digest(plan.Data...))
	if plan.Wrapper != nil {
		for _, attempt := range plan.Wrapper.Attempts {
			parts = append(parts, attempt.Path, string(attempt.Source))
		}
	}
	return digest(append(parts, plan.sources...)...)
}

// Build compiles a plan, unless this machine has done so already. Its error is a *BuildError if
// the source is at fault, and a Problem of kind Unavailable if the language is not installed.
func (b *Builder) Build(ctx context.Context, plan *Plan) (Artifact, error) {
	return b.build(ctx, plan, true)
}

// Rebuild is Build without looking for an earlier result.
func (b *Builder) Rebuild(ctx context.Context, plan *Plan) (Artifact, error) {
	return b.build(ctx, plan, false)
}

func (b *Builder) build(ctx context.Context, plan *Plan, reuse bool) (Artifact, error) {
	artifact := Artifact{Key: b.Key(plan)}
	entry := "build-" + artifact.Key
	unlock, err := b.cache.lock(ctx, entry)
	if err != nil {
		return Artifact{}, err
	}
	defer unlock()
	result, archive, found := b.recall(entry)
	if !found || !reuse {
		result, archive, err = b.compile(ctx, plan)
		if err != nil {
			return Artifact{}, err
		}
		err = b.cache.put(entry, func(dir string) error {
			return errors.Join(os.WriteFile(filepath.Join(dir, "archive"), archive, 0o600), writeJSON(filepath.Join(dir, "outcome.json"), result))
		})
		if err != nil {
			return Artifact{}, err
		}
	}
	if result.Failure != nil {
		return Artifact{}, result.Failure
	}
	artifact.Archive, artifact.Log = archive, result.Log
	return artifact, nil
}

// recall treats a damaged entry, as a power cut may leave, as missing.
func (b *Builder) recall(entry string) (result outcome, archive []byte, found bool) {
	content, _ := os.ReadFile(filepath.Join(b.cache.path(entry), "outcome.json"))
	if json.Unmarshal(content, &result) != nil || !b.cache.use(entry) {
		return result, nil, false
	}
	if result.Failure != nil {
		return result, nil, time.Since(result.At) < failureKeptFor
	}
	archive, _ = os.ReadFile(filepath.Join(b.cache.path(entry), "archive"))
	_, err := source.Unpack(archive)
	return result, archive, err == nil
}

// Warm prepares what makes builds quick, such as precompiled headers, for each installed language
// in turn. That takes about a minute once per machine, so call it in the background. A build
// that comes first prepares its own language.
// Given names, it prepares only those languages.
func (b *Builder) Warm(ctx context.Context, names ...string) (err error) {
	for _, language := range b.languages.all {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if len(names) > 0 && !slices.Contains(names, language.Name) {
			continue
		}
		if found := b.toolsOf(language); found.Version != "" {
			_, failure := b.warm(ctx, language, found)
			err = errors.Join(err, failure)
		}
	}
	return err
}

// warm returns the folder that the language's warm script filled. No submission's build can
// write to it.
func (b *Builder) warm(ctx context.Context, language *Language, found *tools) (string, error) {
	entry := "warm-" + language.Name + "-" + digest(language.digest, found.Stamp)
	err := b.cache.ensure(ctx, entry, func(dir string) error {
		if err := errors.Join(writeFiles(filepath.Join(dir, "support"), language.support), writeFiles(filepath.Join(dir, "warm"), nil)); err != nil || language.Warm == "" {
			return err
		}
		tmp, err := b.cache.scratch()
		if err != nil {
			return err
		}
		defer discard(tmp)
		program := script(language, found, language.Warm, dir, tmp, true)
		result, err := b.box.Run(ctx, program, sandbox.Limits{CPU: 10 * time.Minute, Wall: 30 * time.Minute, MemoryBytes: 4 << 30, ScratchBytes: 1 << 30})
		if err == nil && (result.ExitCode != 0 || result.Exceeded != "") {
			err = errors.Join(b.cache.blameDisk(result.Output), fmt.Errorf("exit code %d %s\n%s", result.ExitCode, result.Exceeded, result.Output))
		}
		return errors.Join(err, makeReadable(dir))
	})
	if err != nil {
		return "", fmt.Errorf("prepare the %s toolchain: %w", language.Title, err)
	}
	return b.cache.path(entry), nil
}
