package packaging

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t *testing.T, path, content string) {
	t.Helper()
	check(t, os.MkdirAll(filepath.Dir(path), 0o700))
	check(t, os.WriteFile(path, []byte(content), 0o700))
}

func output(t *testing.T, program string, args ...string) string {
	t.Helper()
	said, err := exec.Command(program, args...).CombinedOutput()
	if err != nil {
		t.Fatalf("%s %q: %v\n%s", program, args, err, said)
	}
	return strings.TrimSpace(string(said))
}

// makePackage packages a release whose files only their owner can read, as under a strict umask.
func makePackage(t *testing.T, version string) (path string) {
	t.Helper()
	release := t.TempDir()
	for _, name := range []string{"botarena", "LICENSE", "README.md", "docs/deploying.md"} {
		write(t, filepath.Join(release, name), name)
	}
	check(t, os.CopyFS(filepath.Join(release, "packaging"), os.DirFS(".")))
	return output(t, "../scripts/deb.sh", version, "arm64", release, t.TempDir())
}

func TestAptOrdersVersionsAsTheyWereMade(t *testing.T) {
	previous := "0~"
	for _, version := range []string{"4260c8c-dirty", "v0.1.0", "v1.2.0-rc1", "v1.2.0", "v1.2.0-9-gfffffff", "v1.2.0-10-g0000000", "1.10"} {
		next := output(t, "dpkg-deb", "--field", makePackage(t, version), "Version")
		if err := exec.Command("dpkg", "--compare-versions", previous, "lt", next).Run(); err != nil {
			t.Errorf("%s became %s, which is not after %s: %v", version, next, previous, err)
		}
		previous = next
	}
}

func TestOnlyTheSettingsArePrivate(t *testing.T) {
	contents := output(t, "dpkg-deb", "--contents", makePackage(t, "v1"))
	for _, want := range []string{
		`drwxr-xr-x root/root .* \./`,
		`-rwxr-xr-x root/root .* \./usr/bin/botarena`,
		`-rw------- root/root .* \./etc/botarena/botarena.env`,
		`-rw-r--r-- root/root .* \./usr/lib/systemd/system/botarena.service`,
		`drwxr-xr-x root/root .* \./usr/share/doc/botarena/docs/`,
	} {
		if !regexp.MustCompile(`(?m)^` + want + `$`).MatchString(contents) {
			t.Errorf("the package lacks %s:\n%s", want, contents)
		}
	}
}
