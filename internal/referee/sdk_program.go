package referee

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/sdkgame"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/internal/toolchain"
	"github.com/botarena/botarena/sandbox"
)

//go:embed Launcher.java
var launcherSource []byte

const (
	launcherDir = "/launcher"
	gameDir     = "/game"
)

// jvmFlags suit classes that live for one match: the optimising compiler would never earn its time.
var jvmFlags = []string{
	"-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData", "-Xlog:disable", "-XX:+DisplayVMOutputToStderr", "-Xss16m",
	// Classes get no limit of their own, which would fail a match: a JVM that holds on to them is replaced for its size.
	"-Xms32m", "-Xmx256m", "-XX:SoftRefLRUPolicyMSPerMB=0",
	"-Dfile.encoding=UTF-8", "-Duser.language=en", "-Djava.awt.headless=true", "-Dgame.mode=multi",
	// log4j is left out, as the versions that the SDK names can be made to run a bot's text.
	"-Dorg.apache.commons.logging.Log=org.apache.commons.logging.impl.NoOpLog",
	// Guice 4 cannot start without the first. The others save it work that only pays in a long-lived program.
	"--add-opens=java.base/java.lang=ALL-UNNAMED", "-Dguice_include_stack_traces=OFF", "-Dguice_bytecode_gen_option=DISABLED",
}

// sdkBuild runs a game of CodinGame's SDK, which was compiled when it was installed, under our launcher.
func (h *Host) sdkBuild(g *game.Game) (build, error) {
	files, err := g.AuthorsFiles()
	if err != nil {
		return build{}, err
	}
	if !sdkgame.IsBuilt(files) {
		return build{}, errors.New("its project has not been compiled")
	}
	key := "sdk game " + g.Referee.FolderHash
	return build{
		key:     key,
		program: func(ctx context.Context) (sandbox.Program, error) { return h.sdkProgram(ctx, key, files) },
		dialect: newSDKDialect,
	}, nil
}

func (h *Host) sdkProgram(ctx context.Context, key string, files source.Files) (sandbox.Program, error) {
	java, err := h.builder.Tool("java")
	if err != nil {
		return sandbox.Program{}, err
	}
	launcher, err := h.launcher(ctx, java)
	if err != nil {
		return sandbox.Program{}, err
	}
	folder, err := h.builder.Keep(ctx, key, func(string) (source.Files, error) { return files, nil })
	if err != nil {
		return sandbox.Program{}, fmt.Errorf("unpack the game: %w", err)
	}
	// The resources are on the system's class path, since some games look for them there.
	classPath := []string{launcherDir, path.Join(gameDir, sdkgame.ResourcesFolder), path.Join(gameDir, sdkgame.SharedJars, "*")}
	p := java.Program
	p.Args = append([]string{java.Variables["JAVA"]}, jvmFlags...)
	p.Args = append(p.Args, "-cp", strings.Join(classPath, ":"), "Launcher", path.Join(gameDir, sdkgame.MatchJars))
	p.Mounts = append(p.Mounts, sandbox.Mount{Host: launcher, Inside: launcherDir}, sandbox.Mount{Host: folder, Inside: gameDir})
	p.Dir, p.FixedProc, p.OutOfMemory = gameDir, true, "java.lang.OutOfMemoryError"
	return p, nil
}

// launcher returns the folder of its classes. Each machine compiles them, so that they match this botarena.
func (h *Host) launcher(ctx context.Context, java toolchain.Tool) (string, error) {
	folder, err := h.builder.Keep(ctx, "sdk launcher "+java.Version+string(launcherSource), func(string) (source.Files, error) {
		p := java.Program
		p.Args = []string{
			java.Variables["JAVA"], "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData", "-Xmx256m",
			"-m", "jdk.compiler/com.sun.tools.javac.Main", "-XDstringConcat=inline", "-d", toolchain.ToolOutput, "Launcher.java",
		}
		return h.builder.RunTool(ctx, p, source.Files{"Launcher.java": launcherSource}, sandbox.Limits{})
	})
	// This is no fault of the game's, so it must not pass for a build of its referee that failed.
	if failure, ok := errors.AsType[*toolchain.BuildError](err); ok {
		return "", fmt.Errorf("compile the launcher of SDK games with %s: %s", java.Version, failure.Log)
	}
	return folder, err
}
