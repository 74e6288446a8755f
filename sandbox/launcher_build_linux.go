package sandbox

import (
	"context"
	"crypto/sha256"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"sync"
)

//go:embed launcher/launcher.c
var launcherSource []byte

// A static launcher forks faster, but not every system has a static C library.
const launcherBuild = "build() { cc -O1 -s -o launcher launcher.c $1; }; build -static || build -Wl,-z,now"

var launcherCode struct {
	sync.Mutex
	bytes []byte
}

// compiledLauncher returns the launcher's executable: from memory, from a folder that may be empty, or from the host's C compiler.
func (s *Sandbox) compiledLauncher(folder string) ([]byte, error) {
	launcherCode.Lock()
	defer launcherCode.Unlock()
	if launcherCode.bytes != nil {
		return launcherCode.bytes, nil
	}
	name := fmt.Sprintf("launcher-%.8x", sha256.Sum256(fmt.Appendf(nil, "%s %s %s", runtime.GOARCH, launcherBuild, launcherSource)))
	if folder != "" {
		if code, err := os.ReadFile(filepath.Join(folder, name)); err == nil {
			launcherCode.bytes = code
			return code, nil
		}
	}
	code, err := s.compileLauncher()
	if err != nil {
		return nil, fmt.Errorf("compile the launcher, which needs a C compiler: %w", err)
	}
	if folder != "" {
		_ = writeWhole(folder, name, code) // the next process can compile it again
	}
	launcherCode.bytes = code
	return code, nil
}

func (s *Sandbox) compileLauncher() ([]byte, error) {
	folder, err := os.MkdirTemp("", "botarena-launcher-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	if err := os.WriteFile(filepath.Join(folder, "launcher.c"), launcherSource, 0o600); err != nil {
		return nil, err
	}
	result, err := s.run(context.Background(), Program{
		Args: []string{"/bin/sh", "-c", launcherBuild}, Env: []string{"PATH=/usr/bin:/bin"},
		Dir: "/build", Mounts: []Mount{{Host: folder, Inside: "/build", Writable: true}},
	}, Limits{}, nil)
	if err != nil {
		return nil, err
	}
	if result.ExitCode != 0 {
		return nil, fmt.Errorf("exit code %d: %s", result.ExitCode, result.Output)
	}
	return os.ReadFile(filepath.Join(folder, "launcher"))
}

// writeWhole writes a file of which no reader, and no power cut, leaves a part.
func writeWhole(folder, name string, content []byte) error {
	file, err := os.CreateTemp(folder, name+"-")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	_, err = file.Write(content)
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), filepath.Join(folder, name))
}
