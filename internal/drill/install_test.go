//go:build linux && install

package drill

import (
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"syscall"
	"testing"
)

// newcomer is a user with an empty home folder and nothing in their environment.
type newcomer struct {
	home       string
	credential *syscall.Credential
}

// newcomers are whoever runs the test and, if that is root, an ordinary user too.
func newcomers(t *testing.T) map[string]newcomer {
	users := map[string]newcomer{"this user": {home: openFolder(t)}}
	if os.Geteuid() == 0 {
		const id = 65534 // nobody: PostgreSQL needs a user that the system knows
		ordinary := newcomer{openFolder(t), &syscall.Credential{Uid: id, Gid: id}}
		check(t, os.Chown(ordinary.home, id, id))
		users["an ordinary user"] = ordinary
	}
	return users
}

// openFolder is a temporary folder that any user can reach.
func openFolder(t *testing.T) string {
	dir := t.TempDir()
	check(t, os.Chmod(filepath.Dir(dir), 0o711))
	return dir
}

func (n newcomer) command(args ...string) *exec.Cmd {
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir = n.home
	cmd.Env = []string{"HOME=" + n.home, "PATH=/usr/local/bin:/usr/bin:/bin", "BOTARENA_ADMIN_PASSWORD=" + adminPassword}
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: n.credential}
	return cmd
}

// useServer does what a first evening holds, and stops the server as a person does.
func (n newcomer) useServer(t *testing.T, binary string, server *process) (exitCode int) {
	visitor := server.site(t)
	_, page := visitor.request(t, "/", nil)
	assets := assetPaths.FindAllStringSubmatch(page, -1)
	if len(assets) == 0 {
		t.Errorf("the home page has no style sheet or script:\n%s", page)
	}
	for _, asset := range assets {
		if status, content := visitor.request(t, asset[1], nil); status != http.StatusOK || content == "" {
			t.Errorf("%s: %d", asset[1], status)
		}
	}
	checkHasTheEditor(t, visitor)
	alice := visitor.register(t, "alice")
	for _, e := range []entry{starter(t, "pacman", "wood2", "python"), starter(t, "yard", "mrx", "cpp")} {
		alice.call(t, alice.awaitRank(t, alice.submit(t, e)), nil)
	}
	n.hostOwnGame(t, binary, visitor)
	return server.pressCtrlC(t)
}

// hostOwnGame writes a game, installs it and ranks a bot in it, with only what the binary holds.
func (n newcomer) hostOwnGame(t *testing.T, binary string, visitor site) {
	login := n.command(binary, "login", visitor.url, "--name", "admin")
	login.Stdin = strings.NewReader(adminPassword + "\n")
	succeed(t, login)
	succeed(t, n.command(binary, "game", "init", "mygame", "--lang", "python"))
	succeed(t, n.command(binary, "game", "install", "mygame"))
	visitor.logIn(t, "admin", adminPassword).call(t, "/contests", map[string]string{"slug": "mine", "game": "mygame"})
	succeed(t, n.command(binary, "init", "mygame", "--lang", "c", "mine.c"))
	said := succeed(t, n.command(binary, "submit", "mine.c", "--contest", "mine"))
	if !regexp.MustCompile(`mine version 1: rank \d`).MatchString(said) {
		t.Errorf("submit printed:\n%s", said)
	}
}

// serveAndPlay uses a released binary.
func (n newcomer) serveAndPlay(t *testing.T, binary string) {
	if code := n.useServer(t, binary, start(t, n.command(binary, "serve", "--addr", "127.0.0.1:0"))); code != 0 {
		t.Errorf("after Ctrl-C it ended with %d", code)
	}
	n.playLocally(t, binary)
}

var assetPaths = regexp.MustCompile(`(?:href|src)="(/[^"]+\.(?:css|js|svg)[^"]*)"`)

func (n newcomer) playLocally(t *testing.T, binary string) {
	check(t, os.WriteFile(filepath.Join(n.home, "bot.py"), []byte(starter(t, "pacman", "", "python").Source), 0o644))
	for _, game := range [][]string{{"pacman", "bot.py", "house:wood2"}, {"yard", "house:random", "house:heuristic"}} {
		line := succeed(t, n.command(append([]string{binary, "play", "--json"}, game...)...))
		if strings.Count(line, `"status":"ok"`) != 2 {
			t.Errorf("play %v printed %s", game, line)
		}
	}
}

// installCSharp gets a toolchain from conda-forge with only the system's own programs, among which is no conda client.
func (n newcomer) installCSharp(t *testing.T, binary string) {
	for _, args := range [][]string{{"install", "csharp"}, {"init", "pacman", "--lang", "csharp", "bot.cs"}} {
		succeed(t, n.withOwnToolchains(binary, args...))
	}
	line := succeed(t, n.withOwnToolchains(binary, "play", "--json", "pacman", "bot.cs", "house:wood2"))
	if strings.Count(line, `"status":"ok"`) != 2 {
		t.Errorf("play printed %s", line)
	}
}

func (n newcomer) withOwnToolchains(binary string, args ...string) *exec.Cmd {
	cmd := n.command(append([]string{binary}, args...)...)
	cmd.Env = append(cmd.Env, "PATH=/usr/bin:/bin", "BOTARENA_TOOLCHAINS="+filepath.Join(n.home, "toolchains"))
	return cmd
}

// What is installed is the last commit, not the working tree.
func TestInstall(t *testing.T) {
	clone, release := t.TempDir(), openFolder(t)
	succeed(t, exec.Command("git", "clone", "file://"+must(filepath.Abs(checkout))(t), clone))

	t.Run("from a clone", func(t *testing.T) {
		user := newcomer{home: t.TempDir()}
		run := user.command("make", "-C", clone, "run", "ARGS=--addr 127.0.0.1:0")
		// Go's own caches are kept, to spare minutes of compiling.
		goEnv := strings.Split(succeed(t, exec.Command("go", "env", "GOROOT", "GOCACHE", "GOMODCACHE")), "\n")
		run.Env = append(run.Env, "PATH="+goEnv[0]+"/bin:/usr/bin:/bin", "GOCACHE="+goEnv[1], "GOMODCACHE="+goEnv[2])
		binary := filepath.Join(clone, "bin/botarena")
		user.useServer(t, binary, start(t, run)) // make itself ends by the signal
		user.playLocally(t, binary)
		if changes := succeed(t, exec.Command("git", "-C", clone, "status", "--porcelain")); changes != "" {
			t.Errorf("the clone has changed:\n%s", changes)
		}
	})

	succeed(t, exec.Command("make", "-C", clone, "dist", "VERSION=v0", "PLATFORMS=linux/"+runtime.GOARCH))
	succeed(t, exec.Command("tar", "-C", release, "--strip-components=1", "-xf", filepath.Join(clone, "dist/botarena-v0-linux-"+runtime.GOARCH+".tar.gz")))
	// The package is only unpacked. TestVM installs it, with its service, on a machine of its own.
	packages, unpacked := must(filepath.Glob(filepath.Join(clone, "dist/*.deb")))(t), t.TempDir()
	if len(packages) != 1 {
		t.Fatalf("the Debian packages are %v", packages)
	}
	succeed(t, exec.Command("dpkg-deb", "--extract", packages[0], unpacked))
	check(t, os.RemoveAll(clone))

	for name, user := range newcomers(t) {
		t.Run("from an archive, as "+name, func(t *testing.T) { user.serveAndPlay(t, filepath.Join(release, "botarena")) })
	}
	t.Run("C# without a conda client", func(t *testing.T) {
		newcomer{home: openFolder(t)}.installCSharp(t, filepath.Join(release, "botarena"))
	})
	t.Run("from the Debian package", func(t *testing.T) {
		newcomer{home: t.TempDir()}.serveAndPlay(t, filepath.Join(unpacked, "usr/bin/botarena"))
	})
}
