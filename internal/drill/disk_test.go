//go:build linux

package drill

import (
	"crypto/rand"
	"encoding/hex"
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

// onSmallDisk makes a command see dir as a filesystem of its own, which ends with the command.
func onSmallDisk(t *testing.T, cmd *exec.Cmd, dir string, megabytes int) *exec.Cmd {
	t.Helper()
	cmd.Path = must(exec.LookPath("bwrap"))(t)
	cmd.Args = append([]string{"bwrap", "--die-with-parent", "--dev-bind", "/", "/", "--size", strconv.Itoa(megabytes << 20), "--tmpfs", dir}, cmd.Args...)
	return cmd
}

// fillDisk takes all the room on the small disk of a process, including any that is freed meanwhile.
func (p *process) fillDisk(t *testing.T, dir string) (free func()) {
	t.Helper()
	path := fmt.Sprintf("/proc/%d/root%s/filler", descendants(p.cmd.Process.Pid)[0], dir)
	var disk syscall.Statfs_t
	filler := must(os.Create(path))(t)
	defer filler.Close()
	free = func() { check(t, os.Remove(path)) }
	check(t, syscall.Statfs(path, &disk))
	if disk.Blocks*uint64(disk.Bsize) > 1<<30 {
		free()
		t.Fatalf("%s is not on the small disk", path)
	}
	for block := make([]byte, 64<<10); ; {
		_, err := filler.Write(block)
		if errors.Is(err, syscall.ENOSPC) {
			return free
		}
		check(t, err)
	}
}

// bulky makes a bot's source unique, and too large to fit in a page that the database already has.
func bulky(e entry) entry {
	noise := make([]byte, 30<<10)
	rand.Read(noise)
	e.Source += "# " + hex.EncodeToString(noise) + "\n"
	return e
}

func TestFullDiskIsNamedAndOutlived(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	server := start(t, onSmallDisk(t, botarena(t, "serve", "--addr", "127.0.0.1:0", "--data", data, "--workers", "0"), data, 128))
	alice := server.site(t).register(t, "alice")
	bot := starter(t, "pacman", "wood2", "python")
	accepted := []int64{alice.submit(t, bulky(bot))}

	free := server.fillDisk(t, data)
	status, answer := alice.request(t, "/api/v1"+bot.path(), bulky(bot))
	if status != http.StatusServiceUnavailable || !strings.Contains(answer, "disk is full") {
		t.Errorf("on a full disk, a submission gets %d %s", status, answer)
	}
	server.awaitOutput(t, "disk is full|No space left on device")

	free()
	alice.awaitHealth(t)
	for _, id := range append(accepted, alice.submit(t, bulky(bot))) {
		if o := decode[outcome](t, alice.call(t, fmt.Sprint("/submissions/", id), nil)); o.Status != "queued" {
			t.Errorf("submission %d is %+v", id, o)
		}
	}
}
