//go:build linux && vm

package drill

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

const (
	controlGroupTest = "TestControlGroupStopsAnUnwatchedBot"
	guardTests       = "TestGuard|" + controlGroupTest
	// verdictTests are those of package match that need no compiler but gcc.
	verdictTests = "TestVerdicts|TestTimeIsTheBotsOwn|TestPondering|TestBotIsPaused|TestRunaway"
)

// sandboxPayload is a folder with the released binary, sandbox.test and match.test.
func sandboxPayload(t *testing.T, arch string) string {
	t.Helper()
	payload := unpackRelease(t, distribute(t, arch), arch)
	cmd := exec.Command("go", "test", "-c", "-trimpath", "-o", payload+"/", checkout+"/sandbox", checkout+"/internal/match")
	cmd.Env = append(ownEnvironment(), "CGO_ENABLED=0", "GOARCH="+arch)
	succeed(t, cmd)
	return payload
}

// wantPassed checks the output of Go's tests for the named ones, which a skip or a wrong pattern would leave out.
func wantPassed(t *testing.T, said string, names ...string) {
	t.Helper()
	for _, name := range names {
		if !strings.Contains(said, "--- PASS: "+name) {
			t.Errorf("%s did not pass", name)
		}
	}
	t.Logf("%d passed; skipped: %q", strings.Count(said, "--- PASS"), regexp.MustCompile(`--- SKIP.*`).FindAllString(said, -1))
}

func TestVMSandbox(t *testing.T) {
	g := boot(t, sandboxPayload(t, "amd64"))
	// With swap, a control group's limit holds only if it forbids that too.
	g.run(t, "sudo sh -ec 'umask 077; fallocate -l 1G /swap; mkswap /swap; swapon /swap'")
	const service = "sudo systemd-run --wait --pipe --quiet "

	t.Run("as root", func(t *testing.T) {
		wantPassed(t, g.run(t, service+"-p Delegate=yes /mnt/sandbox.test -test.v"), "TestGuard", "TestOtherHosts", controlGroupTest)
	})
	t.Run("as a service's user", func(t *testing.T) {
		const asUser = service + "-p Delegate=yes --uid organiser "
		wantPassed(t, g.run(t, asUser+"/mnt/sandbox.test -test.v -test.run '"+guardTests+"'"), strings.Split(guardTests, "|")...)
		wantPassed(t, g.run(t, asUser+"/mnt/match.test -test.v -test.run '"+verdictTests+"'"), strings.Split(verdictTests, "|")...)
	})
	t.Run("a group that is not delegated is left alone", func(t *testing.T) {
		g.wantSaid(t, service+"--unit plain sh -c '/mnt/sandbox.test -test.v -test.run "+controlGroupTest+"; cat /proc/self/cgroup; echo .'",
			"--- SKIP: "+controlGroupTest, "/plain.service\n")
	})
	t.Run("the advice for Ubuntu gives this program a profile", func(t *testing.T) {
		// Debian's kernel has no such restriction, so its setting and bubblewrap's refusal are imitated.
		said := g.run(t, `install -D /mnt/botarena "Ann's 大会/botarena"
			printf '#!/bin/sh\necho "bwrap: setting up uid map: Permission denied" >&2; exit 1\n' | install -D /dev/stdin refusing/bwrap
			sudo unshare --mount sh -c 'mount -t tmpfs none /proc/sys/kernel; echo 1 >/proc/sys/kernel/apparmor_restrict_unprivileged_userns
				PATH=$PWD/refusing ./Ann*/botarena serve' || true`)
		command := regexp.MustCompile(`echo 'abi.*`).FindString(said)
		if command == "" {
			t.Fatalf("there is no command in:\n%s", said)
		}
		g.run(t, command)
		// Reading a backup from a pipe keeps the program running.
		g.wantSaid(t, `sleep 5 | ./Ann*/botarena restore --check - & sleep 1; cat /proc/$!/attr/current`, "botarena.home.organiser.Ann")
	})
	t.Run("a disk without permissions is named", func(t *testing.T) {
		g.wantSaid(t, `sudo mkfs.vfat -C /windows.img 65536; sudo mount -m -o loop,quiet,umask=0,uid=organiser /windows.img /c
			/mnt/botarena serve --workers 0 --data /c/data || true`, "keeps no Linux permissions")
	})
}

func TestVMArm64(t *testing.T) {
	payload := sandboxPayload(t, "arm64")
	script := `uname -m
		ln -s gcc /usr/bin/cc # as the package's script would have
		# The guard tests first reach their own listeners, so loopback must be up. 0x8914 is SIOCSIFFLAGS.
		python3 -c 'import fcntl, socket, struct; fcntl.ioctl(socket.socket(), 0x8914, struct.pack("16sH22x", b"lo", 1))'
		echo +memory >/sys/fs/cgroup/cgroup.subtree_control
		/mnt/botarena play --json yard /mnt/mrx.c /mnt/police.py
		/mnt/sandbox.test -test.v -test.run '` + guardTests + `'
		/mnt/match.test -test.v -test.run '` + verdictTests + `'`
	for name, content := range map[string]string{
		"script": script, "mrx.c": starter(t, "yard", "", "c").Source, "police.py": starter(t, "yard", "", "python").Source,
	} {
		check(t, os.WriteFile(filepath.Join(payload, name), []byte(content), 0o644))
	}
	qemu := emulate(t, "arm64", payload, "-no-reboot")
	qemu.exitCode(t)
	said := qemu.output(t)
	if !strings.Contains(said, "aarch64") || !strings.Contains(said, "The script ended with 0.") || strings.Count(said, `"status":"ok"`) != 2 {
		t.Fatalf("want aarch64, passed tests and a match without a fault, but the guest said:\n%s", said)
	}
	wantPassed(t, said, strings.Split(guardTests+"|"+verdictTests, "|")...)
}
