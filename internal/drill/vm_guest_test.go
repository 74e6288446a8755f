//go:build linux && vm

package drill

import (
	"crypto/ed25519"
	"crypto/rand"
	"encoding/pem"
	"flag"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"
)

var holdGuest = flag.Duration("vm.hold", 0, "keep a failed test's guest up for this long, and say how to log in")

// emulate starts QEMU on a throw-away copy of Debian's disk. The guest finds the files of payload in /mnt.
func emulate(t *testing.T, arch, payload string, args ...string) *process {
	t.Helper()
	image := strings.TrimSpace(succeed(t, exec.Command(checkout+"/scripts/vm-image.sh", arch)))
	second := filepath.Join(t.TempDir(), "disk")
	succeed(t, exec.Command("chmod", "-R", "a+rX", payload))
	succeed(t, exec.Command("mke2fs", "-q", "-t", "ext4", "-d", payload, second, "512M"))

	// These spare QEMU from flushing its page tables at every system call, and from translating every program anew.
	const quicker = "mitigations=off norandmaps nokaslr init_on_alloc=0 cryptomgr.notests "
	const kernelOptions = "root=/dev/nvme0n1 rw quiet panic=-1 systemd.show_status=1 " + quicker
	machine := map[string][]string{
		"amd64": {"qemu-system-x86_64", "-machine", "q35", "-cpu", "Nehalem", "-append", kernelOptions + "console=ttyS0"},
		"arm64": {"qemu-system-aarch64", "-machine", "virt", "-cpu", "neoverse-n1", "-append", kernelOptions + "console=ttyAMA0 init=/init"},
	}[arch]
	cmd := exec.Command(machine[0], append(machine[1:],
		// The guest's clock counts instructions, so that time limits hold however slow or busy this machine is.
		"-accel", "tcg", "-icount", "shift=0",
		"-nodefaults", "-display", "none", "-serial", "stdio", "-m", "2G", "-snapshot", "-kernel", image+"/kernel",
		"-drive", "if=none,id=first,format=raw,file="+image+"/disk", "-drive", "if=none,id=second,format=raw,file="+second,
		"-device", "nvme,serial=first,drive=first", "-device", "nvme,serial=second,drive=second",
		"-device", "virtio-rng-pci")...)
	cmd.Args = append(cmd.Args, args...)
	return start(t, cmd)
}

// guest is a Debian server, as someone with SSH and sudo meets it.
type guest struct {
	qemu                     *process
	sshAddress, httpsAddress string
	key                      ssh.Signer
	client                   *ssh.Client
}

// boot starts a server whose network reaches nothing, and is reached only through two loopback ports.
func boot(t *testing.T, payload string) *guest {
	t.Helper()
	_, key, err := ed25519.GenerateKey(rand.Reader)
	check(t, err)
	g := &guest{sshAddress: unusedAddress(t), httpsAddress: unusedAddress(t), key: must(ssh.NewSignerFromKey(key))(t)}
	check(t, os.WriteFile(filepath.Join(payload, "authorized_keys"), ssh.MarshalAuthorizedKey(g.key.PublicKey()), 0o644))
	keyFile := filepath.Join(t.TempDir(), "key")
	check(t, os.WriteFile(keyFile, pem.EncodeToMemory(must(ssh.MarshalPrivateKey(key, ""))(t)), 0o600))

	g.qemu = emulate(t, "amd64", payload, "-device", "virtio-net-pci,netdev=net,romfile=",
		"-netdev", fmt.Sprintf("user,id=net,restrict=on,hostfwd=tcp:%s-:22,hostfwd=tcp:%s-:443", g.sshAddress, g.httpsAddress))
	t.Logf("to log in: ssh -i %s ssh://organiser@%s", keyFile, g.sshAddress)
	g.connect(t)
	t.Cleanup(func() {
		if t.Failed() {
			log, _ := g.try("sudo journalctl -u botarena -n 40") // the guest may be what failed
			t.Logf("botarena's log ends:\n%s", log)
			time.Sleep(*holdGuest)
		}
	})
	return g
}

func unusedAddress(t *testing.T) string {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))(t)
	defer listener.Close()
	return listener.Addr().String()
}

// connect waits until the guest has booted.
func (g *guest) connect(t *testing.T) {
	t.Helper()
	awaitSeeing(t, "the guest's SSH", func() (string, bool) {
		if !g.qemu.running() {
			t.Fatal("QEMU has ended")
		}
		err := g.dial()
		return fmt.Sprint(err), err == nil
	})
	g.run(t, "systemctl is-system-running --wait || { systemctl --failed; false; }")
}

func (g *guest) dial() error {
	connection, err := net.Dial("tcp", g.sshAddress)
	if err != nil {
		return err
	}
	// QEMU accepts a connection even while the guest has no network.
	hangUp := time.AfterFunc(30*time.Second, func() { connection.Close() })
	defer hangUp.Stop()
	session, channels, requests, err := ssh.NewClientConn(connection, g.sshAddress,
		&ssh.ClientConfig{User: "organiser", Auth: []ssh.AuthMethod{ssh.PublicKeys(g.key)}, HostKeyCallback: ssh.InsecureIgnoreHostKey()})
	if err != nil {
		return err
	}
	g.client = ssh.NewClient(session, channels, requests)
	return nil
}

// try runs a script that stops at its first failure, and returns all that it printed.
func (g *guest) try(script string) (string, error) {
	session, err := g.client.NewSession()
	if err != nil {
		return "", err
	}
	defer session.Close()
	giveUp := time.AfterFunc(*patience, func() { session.Close() })
	defer giveUp.Stop()
	said, err := session.CombinedOutput("set -eo pipefail; exec 2>&1\n" + script)
	return strings.TrimSpace(strings.ReplaceAll(string(said), "\r\n", "\n")), err // apt runs dpkg in a terminal
}

func (g *guest) run(t *testing.T, script string) string {
	t.Helper()
	said, err := g.try(script)
	if err != nil {
		t.Fatalf("%s\n%v:\n%s", script, err, said)
	}
	return said
}

// wantSaid runs a script, and checks that it prints each of the texts.
func (g *guest) wantSaid(t *testing.T, script string, texts ...string) {
	t.Helper()
	wantTexts(t, g.run(t, script), texts...)
}

func wantTexts(t *testing.T, said string, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if !strings.Contains(said, text) {
			t.Errorf("want %q in:\n%s", text, said)
		}
	}
}

// reboot runs a command that restarts the machine, and waits until it is back.
func (g *guest) reboot(t *testing.T, command string) {
	t.Helper()
	const bootID = "cat /proc/sys/kernel/random/boot_id"
	before := g.run(t, bootID)
	g.run(t, "sudo systemd-run --on-active=1 --timer-property=AccuracySec=1ms "+command)
	// The guest may not close the connection, but resets it when it is next spoken to.
	await(t, "the guest to go down", func() bool {
		_, _, err := g.client.SendRequest("keepalive@openssh.com", true, nil)
		return err != nil
	})
	g.connect(t)
	if g.run(t, bootID) == before {
		t.Fatal("the guest did not reboot")
	}
}
