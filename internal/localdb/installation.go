package localdb

import (
	"cmp"
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
)

const oldestVersion = 15

// Installation is a folder of PostgreSQL's server programs.
type Installation struct {
	Dir     string
	Version int // major
}

// Newest returns the PostgreSQL that a new data folder gets, or says how to install one.
func Newest(ctx context.Context) (Installation, error) {
	if errPlatform != nil {
		return Installation{}, errPlatform
	}
	found := installations(ctx)
	if len(found) == 0 || found[0].Version < oldestVersion {
		return Installation{}, cmp.Or(ctx.Err(), fmt.Errorf("the server of PostgreSQL %d or later is not installed; "+
			"install it (Debian and Ubuntu: sudo apt-get install postgresql), or use --database-url", oldestVersion))
	}
	return found[0], nil
}

// matching returns the PostgreSQL that can open a cluster: only the same major version can.
func matching(ctx context.Context, version int, path string) (Installation, error) {
	for _, found := range installations(ctx) {
		if found.Version == version {
			return found, nil
		}
	}
	return Installation{}, cmp.Or(ctx.Err(), fmt.Errorf("%s was made by PostgreSQL %d, which is not installed; nothing was changed. "+
		"Install that version (Debian and Ubuntu: sudo apt-get install postgresql-%[2]d). To move to another one afterwards, "+
		"run `botarena backup`, then `botarena restore` with a new data folder", path, version))
}

// installations lists what is installed, newest first. Distributions keep the server off the PATH.
func installations(ctx context.Context) []Installation {
	var programs []string
	for _, pattern := range []string{"/usr/lib/postgresql/*/bin/postgres", "/usr/pgsql-*/bin/postgres", "/usr/local/pgsql/bin/postgres"} {
		matches, _ := filepath.Glob(pattern) // only a malformed pattern is an error
		programs = append(programs, matches...)
	}
	if onPath, err := exec.LookPath("postgres"); err == nil {
		programs = append(programs, onPath)
	}

	var found []Installation
	for _, program := range programs {
		if installation, err := inspect(ctx, program); err == nil {
			found = append(found, installation)
		}
	}
	slices.SortStableFunc(found, func(a, b Installation) int { return b.Version - a.Version })
	return found
}

func inspect(ctx context.Context, program string) (Installation, error) {
	program, err := filepath.EvalSymlinks(program)
	if err != nil {
		return Installation{}, err
	}
	output, err := exec.CommandContext(ctx, program, "--version").Output()
	if err != nil {
		return Installation{}, err
	}
	found := Installation{Dir: filepath.Dir(program)}
	_, err = fmt.Sscanf(string(output), "postgres (PostgreSQL) %d", &found.Version)
	return found, err
}
