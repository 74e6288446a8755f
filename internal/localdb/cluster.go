package localdb

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// port only names the socket file.
const port = "5432"

// cluster is PostgreSQL's files, and the programs and the user to run on them.
type cluster struct {
	folder       *folder
	installation Installation
	attributes   *syscall.SysProcAttr
	durable      bool
}

func prepareCluster(ctx context.Context, f *folder, durable bool) (*cluster, error) {
	c := &cluster{folder: f, durable: durable}
	var err error
	_, statErr := os.Lstat(c.path())
	isNew := errors.Is(statErr, os.ErrNotExist)
	if isNew {
		c.installation, err = Newest(ctx)
	} else {
		c.installation, err = c.installationOfFiles(ctx)
	}
	if err != nil {
		return nil, err
	}
	c.attributes, err = entrust(f.path)
	if err != nil {
		return nil, err
	}
	if isNew {
		return c, c.create(ctx)
	}
	// A copy often has a wider mode, which PostgreSQL refuses.
	return c, os.Chmod(c.path(), 0o700)
}

func (c *cluster) path() string { return filepath.Join(c.folder.path, clusterName) }

func (c *cluster) installationOfFiles(ctx context.Context) (Installation, error) {
	text, readErr := os.ReadFile(filepath.Join(c.path(), "PG_VERSION"))
	version, err := strconv.Atoi(strings.TrimSpace(string(text)))
	if readErr != nil {
		err = readErr
	}
	if err != nil {
		return Installation{}, fmt.Errorf("%s is not a whole PostgreSQL cluster; nothing was changed. "+
			"Restore a backup into a new data folder: %w", c.path(), err)
	}
	return matching(ctx, version, c.path())
}

// create makes the cluster under another name first, so that an interrupted start leaves none.
func (c *cluster) create(ctx context.Context) error {
	const draftName = clusterName + ".new"
	draft := filepath.Join(c.folder.path, draftName)
	if err := os.RemoveAll(draft); err != nil {
		return err
	}
	args := []string{"--pgdata", inheritedFolder + "/" + draftName, "--username", role, "--auth", "trust", "--encoding", "UTF8", "--locale", "C"}
	if !c.durable {
		args = append(args, "--no-sync")
	}
	initdb, err := startProcess(c.command("initdb", args...))
	if err != nil {
		return err
	}
	select {
	case <-ctx.Done():
		_ = initdb.shutDown() // an interrupted initdb reports failure
		return ctx.Err()
	case <-initdb.exited:
	}
	if initdb.err != nil {
		return fmt.Errorf("cannot create a database in %s: %w", c.folder.path, initdb.failure())
	}
	if err := os.Rename(draft, c.path()); err != nil {
		return err
	}
	return c.folder.handle.Sync()
}

func (c *cluster) command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(filepath.Join(c.installation.Dir, program), args...) //nolint:noctx // process.shutDown ends it, gently
	cmd.Dir = "/"
	cmd.Env = []string{"PATH=/usr/bin:/bin", "LC_ALL=C", "TZ=UTC"}
	cmd.ExtraFiles = []*os.File{c.folder.handle}
	cmd.SysProcAttr = c.attributes
	return cmd
}

// launch starts PostgreSQL and waits until it is ready, however long its recovery takes.
func (c *cluster) launch(ctx context.Context) (*process, error) {
	args := []string{
		"-D", inheritedFolder + "/" + clusterName, "-k", inheritedFolder, "-p", port, "--listen_addresses=",
		"--jit=off", "--log_min_messages=log", "--log_checkpoints=off", "--log_line_prefix=",
	}
	if !c.durable {
		args = append(args, "--fsync=off", "--full_page_writes=off", "--max_connections=300")
	}
	p, err := startProcess(c.command("postgres", args...))
	if err != nil {
		return nil, err
	}
	for !c.ready(p.pid()) {
		select {
		case <-ctx.Done():
			return nil, errors.Join(ctx.Err(), p.shutDown())
		case <-p.exited:
			return nil, p.failure()
		case <-time.After(5 * time.Millisecond):
		}
	}
	return p, nil
}

// launchPatiently gives the processes of a killed server time to end. Their pid file is never
// removed: it is what keeps two servers off one cluster.
func (c *cluster) launchPatiently(ctx context.Context) (*process, error) {
	deadline := time.Now().Add(leftoverPatience)
	for {
		_, noLeftover := os.Stat(c.pidFile())
		p, err := c.launch(ctx)
		if err == nil || noLeftover != nil || time.Now().After(deadline) || !sleep(ctx, shortestPause) {
			return p, err
		}
	}
}

func (c *cluster) pidFile() string { return filepath.Join(c.path(), "postmaster.pid") }

// ready reads the pid file, as pg_ctl does: the first line is the process, the eighth its state.
func (c *cluster) ready(pid int) bool {
	text, err := os.ReadFile(c.pidFile())
	lines := strings.Split(string(text), "\n")
	return err == nil && len(lines) >= 8 && lines[0] == strconv.Itoa(pid) && strings.TrimSpace(lines[7]) == "ready"
}
