package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
	"github.com/rogpeppe/go-internal/testscript"

	"github.com/botarena/botarena/internal/game/folders"
	"github.com/botarena/botarena/internal/server/servertest"
	"github.com/botarena/botarena/internal/store/storetest"
	"github.com/botarena/botarena/internal/toolchain"
)

type withDatabase struct{ *testing.M }

func (m withDatabase) Run() int { return storetest.Main(m.M) }

func TestMain(m *testing.M) { testscript.Main(withDatabase{m}, map[string]func(){"botarena": main}) }

// runScripts shares the user's toolchains and builds with the scripts of a folder, but not their logins.
func runScripts(t *testing.T, dir string, setUp func(*testscript.Env)) {
	cache := servertest.Must(toolchain.DefaultCacheDir())(t)
	testscript.Run(t, testscript.Params{
		Dir: dir, RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("HOME", os.Getenv("HOME"))
			env.Setenv("BOTARENA_CACHE", cache)
			env.Setenv("XDG_CONFIG_HOME", env.WorkDir+"/config")
			setUp(env)
			return nil
		},
	})
}

func TestLocalCommands(t *testing.T) {
	synthetic := servertest.Must(filepath.Abs("testdata/synthetic"))(t)
	tug := servertest.Must(filepath.Abs("../../internal/sdkgame/sdktest/testdata/tug"))(t)
	runScripts(t, "testdata/local", func(env *testscript.Env) {
		env.Setenv("SYNTHETIC", synthetic)
		env.Setenv("TUG", tug)
	})
}

func TestCommandsAgainstAServer(t *testing.T) {
	server := servertest.Start(t, servertest.Options{})
	server.GitHub.Repository("ada/pacbot").Push("main", map[string]string{"src/bot.py": server.Starter("pacman", "python")})
	pushed := map[string]string{"README.md": "A game in a folder of its own."}
	for name, content := range servertest.Must(folders.Files("reversi"))(t) {
		pushed["games/reversi/"+name] = string(content)
	}
	server.GitHub.Repository("ada/games").Push("main", pushed)
	runScripts(t, "testdata/remote", func(env *testscript.Env) {
		env.Setenv("BOTARENA_GITHUB_API_URL", server.GitHub.URL)
		env.Setenv("SERVER", server.URL)
		env.Setenv("DATABASE_URL", server.DatabaseURL)
	})
}

func TestEveryCommandIsExplained(t *testing.T) {
	manual := string(servertest.Must(os.ReadFile("../../docs/cli.md"))(t))
	for _, command := range newParser(t.Context()).Model.Children {
		if _, examples, _ := strings.Cut(command.Detail, "Examples:"); !strings.Contains(examples, "botarena "+command.Name) {
			t.Errorf("`%s --help` has no example", command.Name)
		}
		if !strings.Contains(manual, "`"+command.Name) {
			t.Errorf("docs/cli.md lacks %s", command.Name)
		}
		if command.Group.Key != "organiser" {
			checkFlagsAreDocumented(t, manual, command)
		}
	}
}

func checkFlagsAreDocumented(t *testing.T, manual string, command *kong.Node) {
	for _, flag := range command.Flags {
		if !strings.Contains(manual, "--"+flag.Name) {
			t.Errorf("docs/cli.md lacks %s --%s", command.Name, flag.Name)
		}
	}
}
