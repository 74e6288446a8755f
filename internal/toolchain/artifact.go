package toolchain

import (
	"bytes"
	"context"
	"debug/elf"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/sandbox"
)

// An archive is a source.Files pack of manifestFile and, under botFolder, what the build left.
const (
	artifactFormat = 1
	manifestFile   = "manifest.json"
	botFolder      = "bot"
	botDir         = "/bot"
)

// manifest says how to start an artifact. It repeats that part of the definition, so that an
// artifact still runs after the definition has changed.
type manifest struct {
	Format   int    `json:"format"`
	Language string `json:"language"`
	// Arch is set for machine code, which needs no toolchain to run.
	Arch         string   `json:"arch,omitempty"`
	Entry        string   `json:"entry"`
	Run          []string `json:"run"`
	Env          []string `json:"env,omitempty"`
	AllowanceMiB int64    `json:"allowance_mib,omitempty"`
	OutOfMemory  string   `json:"out_of_memory,omitempty"`
	// Dir is the folder under botFolder in which the bot starts. Empty means botFolder itself.
	Dir string `json:"dir,omitempty"`
	// Static is set for machine code that loads no libraries.
	Static bool `json:"static,omitempty"`
}

func pack(plan *Plan, entry string, built source.Files) ([]byte, error) {
	language := plan.language
	m := manifest{
		Format: artifactFormat, Language: language.Name, Entry: entry,
		Run: language.Run, Env: language.Env, AllowanceMiB: language.AllowanceMiB, OutOfMemory: language.OutOfMemory,
	}
	m.Dir = addOwnFolder(built, plan)
	if language.Native {
		m.Arch = runtime.GOARCH
		m.Static = isStatic(built[strings.TrimPrefix(language.Run[0], "${BOT}/")])
	}
	content, err := json.Marshal(m)
	if err != nil {
		return nil, err
	}
	files := source.Files{manifestFile: content}
	for name, content := range built {
		files[botFolder+"/"+name] = content
	}
	return files.Pack()
}

// isStatic reports whether a file is a 64-bit ELF program that names no loader. It reads only the
// headers, by hand, as a bot's build chose these bytes and debug/elf is not meant for such.
func isStatic(program []byte) bool {
	var header elf.Header64
	_, err := binary.Decode(program, binary.LittleEndian, &header)
	if err != nil || !bytes.HasPrefix(program, []byte(elf.ELFMAG)) || header.Phoff > uint64(len(program)) {
		return false
	}
	segments := make([]elf.Prog64, header.Phnum)
	_, err = binary.Decode(program[header.Phoff:], binary.LittleEndian, segments)
	return err == nil && !slices.ContainsFunc(segments, func(s elf.Prog64) bool { return s.Type == uint32(elf.PT_INTERP) })
}

// Program returns how to run an artifact under a memory limit. It calls load for the archive only
// if this machine has not unpacked it yet. Ask again for each match or batch of them: that keeps
// the files in the cache.
func (b *Builder) Program(ctx context.Context, key string, memoryBytes int64, load func(context.Context) ([]byte, error)) (sandbox.Program, error) {
	entry := programEntry(key)
	unpack := func(dir string) error {
		archive, err := load(ctx)
		if err != nil {
			return err
		}
		files, err := source.Unpack(archive)
		if err != nil {
			return fmt.Errorf("artifact %s: %w", key, err)
		}
		return errors.Join(writeFiles(dir, files), flush(dir, files))
	}
	if err := b.cache.ensure(ctx, entry, unpack); err != nil {
		return sandbox.Program{}, err
	}
	var m manifest
	content, err := os.ReadFile(filepath.Join(b.cache.path(entry), manifestFile))
	if err := errors.Join(err, json.Unmarshal(content, &m)); err != nil {
		b.cache.remove(entry)
		return sandbox.Program{}, fmt.Errorf("artifact %s: %w", key, err)
	}
	found, err := b.runtimeOf(m)
	if err != nil {
		return sandbox.Program{}, err
	}
	p, err := m.program(found, filepath.Join(b.cache.path(entry), botFolder), memoryBytes)
	if err != nil {
		return sandbox.Program{}, fmt.Errorf("artifact %s: %w", key, err)
	}
	// These come from today's definition, so that bots that were built at different times are judged alike.
	if language, err := b.languages.Find(m.Language); err == nil {
		p.FixedProc, p.RuntimeThreads = language.FixedProc, language.RuntimeThreads
		p.TimeAllowance = time.Duration(language.AllowanceMS) * time.Millisecond
		p.StartupAllowance = time.Duration(language.StartupMS) * time.Millisecond
	}
	return p, nil
}

func programEntry(key string) string { return "bot-" + digest(key) }

// flush keeps a power cut from leaving an empty program, whose crash would be scored.
func flush(dir string, files source.Files) error {
	for name := range files {
		file, err := os.Open(filepath.Join(dir, name))
		if err != nil {
			return err
		}
		if err := errors.Join(file.Sync(), file.Close()); err != nil {
			return err
		}
	}
	return nil
}

func (b *Builder) runtimeOf(m manifest) (*tools, error) {
	switch {
	case m.Format != artifactFormat:
		return nil, fmt.Errorf("this botarena cannot run an artifact of format %d: upgrade it", m.Format)
	case m.Arch == runtime.GOARCH:
		return &tools{}, nil
	case m.Arch != "":
		return nil, fmt.Errorf("the bot was built for %s and this worker is %s: all workers need one architecture", m.Arch, runtime.GOARCH)
	}
	language, err := b.languages.Find(m.Language)
	if err != nil {
		return nil, fmt.Errorf("this worker has no definition of the language %s", m.Language)
	}
	return b.requireTools(language)
}

func (m manifest) program(found *tools, files string, memoryBytes int64) (sandbox.Program, error) {
	copied, whole, err := planCopy(files)
	if err != nil {
		return sandbox.Program{}, err
	}
	programDir := botDir
	if whole {
		programDir = copyDir
	}
	variable := func(name string) string {
		switch name {
		case "BOT":
			return programDir
		case "ENTRY":
			return m.Entry
		case "MEMORY_MIB":
			return strconv.FormatInt(max(memoryBytes>>20, 1), 10)
		case "MEMORY_HEX":
			return strconv.FormatInt(memoryBytes, 16)
		}
		return found.Variables[name]
	}
	p := found.program()
	p.MemoryAllowance, p.OutOfMemory = m.AllowanceMiB<<20, m.OutOfMemory
	p.Copy, p.Dir, p.Static = copied, programDir, m.Static
	if copied.Path != "" && m.Dir != "" {
		p.Dir = path.Join(copyDir, m.Dir)
	}
	p.Mounts = append(p.Mounts, sandbox.Mount{Host: files, Inside: botDir})
	for _, arg := range m.Run {
		if name, spread := strings.CutSuffix(arg, "[@]}"); spread {
			p.Args = append(p.Args, strings.Fields(os.Expand(name+"}", variable))...)
		} else {
			p.Args = append(p.Args, os.Expand(arg, variable))
		}
	}
	for _, setting := range m.Env {
		p.Env = append(p.Env, os.Expand(setting, variable))
	}
	return p, nil
}
