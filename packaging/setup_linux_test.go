package packaging

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// system is a machine as the setup scripts see it. Its zero value has Debian 12's packages, and lacks bubblewrap and npm.
type system struct {
	processor, kernel, user string
	// bubblewrap and postgreSQL are the versions that apt offers.
	bubblewrap, postgreSQL string
	offersCorepack         bool
	// hasNoLists is true until `apt-get update`.
	hasNoLists bool
	// more defines further commands.
	more string
}

// run runs a script with shell functions in place of the system's commands. Nothing is installed.
func (s system) run(t *testing.T, script string, args ...string) (said string, err error) {
	t.Helper()
	folder := t.TempDir()
	if !s.hasNoLists {
		write(t, filepath.Join(folder, "lists"), "")
	}
	write(t, filepath.Join(folder, "commands"), fmt.Sprintf(`
		uname() { case $1 in -s) echo Linux ;; -m) echo %s ;; -r) echo %s ;; esac; }
		id() { echo %s; }
		sudo() { return 1; }
		apt-get() { echo "apt-get $*"; touch "$FOLDER/lists"; }
		apt-cache() {
			[ -e "$FOLDER/lists" ] || return 0
			case $2 in
				bubblewrap) echo '  Candidate: %s' ;;
				postgresql) echo '  Candidate: %s' ;;
				node-corepack) ! %t || echo '  Candidate: 0.24.0-5' ;;
			esac
		}
		bwrap() { return 127; }
		npm() { return 127; }
		corepack() { return 127; }
		%s`,
		cmp.Or(s.processor, "x86_64"), cmp.Or(s.kernel, "6.1.0-37-cloud-amd64"), cmp.Or(s.user, "0"),
		cmp.Or(s.bubblewrap, "0.8.0-2+deb12u1"), cmp.Or(s.postgreSQL, "15+248"), s.offersCorepack, s.more))
	cmd := exec.Command(filepath.Join("../scripts", script), args...)
	cmd.Env = append(os.Environ(), "FOLDER="+folder, "BASH_ENV="+filepath.Join(folder, "commands"))
	output, err := cmd.CombinedOutput()
	return string(output), err
}

func TestAnUnsupportedSystemIsToldSoBeforeAnythingIsInstalled(t *testing.T) {
	const oldBubblewrap = "needs bubblewrap 0.8 or later, and apt offers 0.6.1"
	for name, c := range map[string]struct {
		system
		want string
	}{
		"Ubuntu 22.04":                    {system{bubblewrap: "0.6.1-1ubuntu0.1"}, oldBubblewrap},
		"Ubuntu 22.04 without lists":      {system{bubblewrap: "0.6.1-1ubuntu0.1", hasNoLists: true}, oldBubblewrap},
		"Ubuntu 22.04 with bubblewrap":    {system{bubblewrap: "0.6.1-1", more: "bwrap() { echo bubblewrap 0.6.1; }"}, oldBubblewrap},
		"Ubuntu 22.04, for a plain user":  {system{bubblewrap: "0.6.1-1", user: "1000"}, oldBubblewrap},
		"a 32-bit Raspberry Pi":           {system{processor: "armv7l"}, "this is armv7l"},
		"WSL 1":                           {system{kernel: "4.4.0-19041-Microsoft"}, "WSL 1"},
		"an old kernel, for a plain user": {system{kernel: "5.4.0-216-generic", user: "1000"}, "Linux 5.14 or later"},
	} {
		said, err := c.run(t, "setup.sh", "run")
		if err == nil || !strings.Contains(said, c.want) || strings.Contains(said, "apt-get install") {
			t.Errorf("%s: ended with %v and said %q; want %q and no installation", name, err, said, c.want)
		}
	}
	said, err := system{postgreSQL: "14+238"}.run(t, "check-system.sh", "g++", "postgresql")
	if err == nil || !strings.Contains(said, "needs postgresql 15 or later, and apt offers 14") {
		t.Errorf("with PostgreSQL 14 it ended with %v and said %q", err, said)
	}
}

func TestSupportedSystemsPass(t *testing.T) {
	for name, s := range map[string]system{
		"Debian 12":               {user: "1000"},
		"Debian 13 on arm64":      {processor: "aarch64", kernel: "6.12.48+deb13-cloud-arm64", user: "1000", bubblewrap: "0.11.0-2", postgreSQL: "17+278"},
		"WSL 2":                   {kernel: "5.15.167.4-microsoft-standard-WSL2", user: "1000"},
		"an old kernel, for root": {kernel: "5.10.0-32-amd64"},
	} {
		if said, err := s.run(t, "check-system.sh", "bubblewrap", "postgresql"); err != nil {
			t.Errorf("%s: %v: %s", name, err, said)
		}
	}
}

func TestSetupTakesTheSmallerWayToNpm(t *testing.T) {
	for _, c := range []struct {
		system
		want string
	}{
		{system{}, " bubblewrap npm\n"},
		{system{offersCorepack: true}, " bubblewrap node-corepack\n"},
		{system{offersCorepack: true, hasNoLists: true}, " bubblewrap node-corepack\n"},
		{system{more: "corepack() { :; }"}, " bubblewrap\n"},
	} {
		said, _ := c.run(t, "setup.sh", "run") // it fails afterwards, as nothing was really installed
		if !strings.Contains(said, "Timeout=300"+c.want) {
			t.Errorf("%+v: it said %q; want it to install%s", c.system, said, c.want)
		}
	}
}

func TestMakeRunWithoutGoInstallsNothing(t *testing.T) {
	folder := t.TempDir()
	write(t, filepath.Join(folder, "go"), "#!/bin/sh\necho \"invalid go version '1.26.0'\" >&2; exit 1\n")
	write(t, filepath.Join(folder, "scripts/setup.sh"), "#!/bin/sh\necho installing\n")
	makefile, err := filepath.Abs("../Makefile")
	check(t, err)
	t.Setenv("PATH", folder+":"+os.Getenv("PATH"))
	said, err := exec.Command("make", "-C", folder, "-f", makefile, "run").CombinedOutput()
	if err == nil || !strings.Contains(string(said), "needs Go 1.26") || strings.Contains(string(said), "installing") {
		t.Errorf("it ended with %v and said %q", err, said)
	}
}

// Git on Windows turns line ends into CRLF by default, which sh cannot read.
func TestACloneOnWindowsKeepsItsLineEnds(t *testing.T) {
	const script = "internal/toolchain/languages/cpp/flags.sh"
	attributes, err := os.ReadFile("../.gitattributes")
	check(t, err)
	origin, clone := t.TempDir(), t.TempDir()
	write(t, filepath.Join(origin, ".gitattributes"), string(attributes))
	write(t, filepath.Join(origin, script), "true\n")
	output(t, "git", "-C", origin, "init")
	output(t, "git", "-C", origin, "add", ".")
	output(t, "git", "-C", origin, "-c", "core.autocrlf=true", "checkout-index", "--all", "--prefix="+clone+"/")
	if got, err := os.ReadFile(filepath.Join(clone, script)); err != nil || string(got) != "true\n" {
		t.Errorf("the script was checked out as %q (%v)", got, err)
	}
}
