package toolchain

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/sandbox"
)

const (
	probeTimeout = time.Minute
	// A version manager can switch toolchains without touching any file that a probe named.
	probeKeptFor = time.Hour
	systemPath   = "/usr/local/bin:/usr/bin:/bin"
)

// Installed is a language that this machine can build and run.
type Installed struct {
	Name    string `json:"name"`
	Title   string `json:"title"`
	Version string `json:"version"`
	Flags   string `json:"flags"`
}

// tools is what a language's probe found. Version is empty if the toolchain is missing.
type tools struct {
	Version   string
	Variables map[string]string
	// Mounts are the folders outside /usr that the toolchain needs.
	Mounts []string
	Probed time.Time
	// Stamp changes when a file that the probe named does.
	Stamp string
}

// Installed trusts no other process's probe, so its first call takes about a second of CPU time. Given names, it looks only for those.
func (b *Builder) Installed(names ...string) []Installed {
	found := make([]*tools, len(b.languages.all))
	var group sync.WaitGroup
	for i, language := range b.languages.all {
		if len(names) == 0 || slices.Contains(names, language.Name) {
			group.Go(func() { found[i] = b.probeOnce(language) })
		}
	}
	group.Wait()
	var installed []Installed
	for i, language := range b.languages.all {
		if found[i] != nil && found[i].Version != "" {
			installed = append(installed, Installed{language.Name, language.Title, found[i].Version, language.Flags})
		}
	}
	return installed
}

func (b *Builder) probeOnce(language *Language) *tools {
	probe, _ := b.ownProbes.LoadOrStore(language, sync.OnceValue(func() *tools { return b.probe(language) }))
	return probe.(func() *tools)()
}

// toolsOf probes only if neither this process nor a recent one has.
func (b *Builder) toolsOf(language *Language) *tools {
	if known, ok := b.tools.Load(language); ok {
		return known.(*tools)
	}
	var kept tools
	content, _ := os.ReadFile(filepath.Join(b.cache.path(probeEntry(language)), "tools.json"))
	if json.Unmarshal(content, &kept) != nil || time.Since(kept.Probed) > probeKeptFor || kept.Stamp != kept.stamp() {
		return b.probe(language)
	}
	b.tools.Store(language, &kept)
	return &kept
}

func (b *Builder) requireTools(language *Language) (*tools, error) {
	found := b.toolsOf(language)
	if found.Version == "" {
		return nil, problem.New(problem.Unavailable, "%s is not installed on this machine: docs/languages.md names its package", language.Title)
	}
	return found, nil
}

func probeEntry(language *Language) string {
	return "probe-" + digest(language.digest, os.Getenv("PATH"))
}

func (b *Builder) probe(language *Language) *tools {
	ctx, cancel := context.WithTimeout(context.Background(), probeTimeout)
	defer cancel()
	command := exec.CommandContext(ctx, "/bin/sh", "-ec", language.Probe)
	// In a contestant's folder, a version manager would obey the files that it finds there.
	command.Dir, command.WaitDelay = "/", time.Second
	command.Env = language.probeEnvironment()
	output, err := command.Output()
	if err != nil {
		return &tools{}
	}
	found := &tools{Variables: map[string]string{}, Probed: time.Now()}
	for line := range strings.Lines(string(output)) {
		switch name, value, ok := strings.Cut(strings.TrimSpace(line), "="); {
		case !ok:
		case name == "version":
			found.Version = value
		case name != "mount":
			found.Variables[name] = value
		case filepath.IsAbs(value) && !strings.HasPrefix(value+"/", "/usr/"):
			found.Mounts = append(found.Mounts, value)
		}
	}
	found.Stamp = found.stamp()
	if found.Version != "" {
		b.tools.Store(language, found)
		// Failing to keep it costs the next process a probe, and no more.
		_ = b.cache.put(probeEntry(language), func(dir string) error { return writeJSON(filepath.Join(dir, "tools.json"), found) })
	}
	return found
}

func (t *tools) stamp() string {
	stamps := map[string]string{}
	for _, value := range t.Variables {
		if info, err := os.Stat(value); err == nil && filepath.IsAbs(value) {
			stamps[value] = fmt.Sprint(info.Size(), info.ModTime().UnixNano())
		}
	}
	return digest(t.Version, fmt.Sprint(t.Variables, stamps))
}

// program is the start of anything that runs with these tools.
func (t *tools) program() sandbox.Program {
	p := sandbox.Program{Env: []string{"PATH=" + systemPath, "HOME=/tmp", "LANG=C.UTF-8", "ONLINE_JUDGE=true"}}
	for _, folder := range t.Mounts {
		p.Mounts = append(p.Mounts, sandbox.Mount{Host: folder, Inside: folder})
	}
	return p
}

func writeJSON(file string, value any) error {
	content, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return os.WriteFile(file, content, 0o600)
}
