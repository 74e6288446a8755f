package toolchain

import (
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
)

//go:embed install.sh from_conda.py requirements.txt
var installer embed.FS

const (
	// systemToolchains holds what root has installed, for all users.
	systemToolchains = "/usr/local/lib/botarena"
	// installScript is the file of a definition whose toolchain is not just Debian's packages.
	installScript = "install.sh"
	// lacksVariable is how a probe names libraries that bots expect and that are not installed.
	lacksVariable = "lacks"
)

// toolchainFolders returns where a language's own toolchain may be. This user installs to the first.
func (l *Language) toolchainFolders() []string {
	name := cmp.Or(l.Toolchain, l.Name)
	if root := os.Getenv("BOTARENA_TOOLCHAINS"); root != "" {
		if absolute, err := filepath.Abs(root); err == nil {
			root = absolute
		}
		return []string{filepath.Join(root, name)}
	}
	system := filepath.Join(systemToolchains, name)
	home, err := os.UserHomeDir()
	if err != nil || os.Geteuid() == 0 {
		return []string{system}
	}
	return []string{filepath.Join(home, ".local", "lib", "botarena", name), system}
}

// probeEnvironment gives a probe $TOOLCHAIN, which need not exist.
func (l *Language) probeEnvironment() []string {
	folders := l.toolchainFolders()
	chosen := folders[len(folders)-1]
	if _, err := os.Stat(folders[0]); err == nil {
		chosen = folders[0]
	}
	return append(os.Environ(), "TOOLCHAIN="+chosen)
}

// InstallCommand returns what to run to get the toolchain, or "" if the definition does not say.
func (l *Language) InstallCommand() string {
	switch {
	case l.support[installScript] != nil:
		return "botarena install " + l.Name
	case l.Packages != "":
		return "sudo apt-get install " + l.Packages
	}
	return ""
}

// Condition is what a language's probe finds.
type Condition struct {
	// Version is empty if the toolchain is missing.
	Version string
	// Lacks names the libraries that bots expect and that are not installed.
	Lacks string
}

// Condition probes a language afresh.
func (b *Builder) Condition(language *Language) Condition {
	found := b.probe(language)
	return Condition{Version: found.Version, Lacks: found.Variables[lacksVariable]}
}

// Install fetches a language's toolchain and libraries with the system's package managers, which
// write to log. It runs outside the sandbox, and uses sudo where it needs root.
func (l *Language) Install(ctx context.Context, log io.Writer) error {
	work, err := os.MkdirTemp("", "botarena-install-")
	if err != nil {
		return fmt.Errorf("install %s: %w", l.Title, err)
	}
	defer discard(work)
	definition := filepath.Join(work, "definition")
	err = errors.Join(writeFiles(definition, l.support), os.CopyFS(work, installer))
	if err != nil {
		return fmt.Errorf("install %s: %w", l.Title, err)
	}
	args := append([]string{filepath.Join(work, installScript), definition, l.toolchainFolders()[0]}, strings.Fields(l.Packages)...)
	command := exec.CommandContext(ctx, "/bin/sh", args...)
	command.Stdin, command.Stdout, command.Stderr = os.Stdin, log, log
	// The script removes its half-made folder on this signal.
	command.Cancel = func() error { return command.Process.Signal(syscall.SIGTERM) }
	if err := command.Run(); err != nil {
		return fmt.Errorf("install %s: %w; the cause is above", l.Title, err)
	}
	return nil
}
