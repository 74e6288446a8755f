package sdkbuild_test

import (
	"bytes"
	"errors"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/sdkbuild"
	"github.com/botarena/botarena/internal/sdkgame"
	"github.com/botarena/botarena/internal/sdkgame/sdktest"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/internal/toolchain"
	"github.com/botarena/botarena/internal/toolchain/toolchaintest"
)

const refereeSource = "src/main/java/com/codingame/game/Referee.java"

func build(t *testing.T, files source.Files) (built source.Files, steps string, err error) {
	t.Helper()
	project, err := sdkgame.Read(files)
	if err != nil {
		t.Fatal(err)
	}
	built, err = sdkbuild.Build(t.Context(), toolchaintest.Builder(t), project, func(step locale.Text) { steps += step.EN })
	return built, steps, err
}

func mustBuild(t *testing.T, files source.Files) (built source.Files, steps string) {
	t.Helper()
	built, steps, err := build(t, files)
	if failure, ok := errors.AsType[*toolchain.BuildError](err); ok {
		t.Fatalf("%v\n%s", err, failure.Log)
	}
	if err != nil {
		t.Fatal(err)
	}
	return built, steps
}

func tugWith(name, old, replacement string) source.Files {
	files := sdktest.Files("tug")
	files[name] = bytes.Replace(files[name], []byte(old), []byte(replacement), 1)
	return files
}

func TestABuildHoldsAllThatTheGameNeedsAndNoLog4j(t *testing.T) {
	built, _ := mustBuild(t, sdktest.Files("tug"))
	names := strings.Join(built.Names(), " ")
	for _, want := range []string{sdkgame.SharedJars + "com.google.inject.guice", "gameengine.module-entities-2.15", sdkgame.PixiFile, sdkgame.ViewFolder + "core/Drawer.js"} {
		if !strings.Contains(names, want) {
			t.Errorf("%s is not among %s", want, names)
		}
	}
	if strings.Contains(names, "log4j") || strings.Contains(names, "runner") {
		t.Errorf("log4j or the runner is among %s", names)
	}
}

func TestAVersionThatCannotBeHadIsNamedAndItsJarsAreTaken(t *testing.T) {
	t.Parallel()
	files := tugWith("pom.xml", "2.15", "2.99")
	_, _, err := build(t, files)
	missing, ok := errors.AsType[*sdkbuild.MissingError](err)
	if !ok || !slices.Equal(missing.Names, []string{"com.codingame.gameengine:core:2.99"}) || missing.Other != "2.15" {
		t.Fatalf("got %v", err)
	}
	published, _ := mustBuild(t, sdktest.Files("tug"))
	for name, content := range sdkgame.Under(published, sdkgame.MatchJars) {
		if _, artifact, isSDK := strings.Cut(name, "gameengine."); isSDK {
			files[sdkgame.JarsFolder+strings.Replace(artifact, "2.15", "2.99", 1)] = content
		}
	}
	built, _ := mustBuild(t, files)
	if built[path.Join(sdkgame.MatchJars, "sdk-core-2.99.jar")] == nil || built[sdkgame.PixiFile] == nil {
		t.Errorf("it was built as %v", built.Names())
	}
}

func TestTheEclipseCompilerGetsASecondAttempt(t *testing.T) {
	t.Parallel()
	files := sdktest.Files("tug")
	files["src/main/java/Lengths.java"] = []byte(`import java.util.stream.Stream;

// javac takes these words for objects, as it does not look into the lambda.
class Lengths {
    int sum(Stream<String> words, Stream<Integer> numbers) {
        return Stream.of(words, numbers.map(n -> n.toString()), Stream.of(1).flatMap(n -> Stream.of(new StringBuilder())))
            .flatMap(java.util.function.Function.identity()).mapToInt(word -> word.length()).sum();
    }
}`)
	if _, steps := mustBuild(t, files); !strings.Contains(steps, "Eclipse") {
		t.Errorf("the steps were: %s", steps)
	}
}

func TestTheCompilersErrorsReachTheOrganiser(t *testing.T) {
	t.Parallel()
	_, _, err := build(t, tugWith(refereeSource, "turnsPlayed++", "turnsLost++"))
	failure, ok := errors.AsType[*toolchain.BuildError](err)
	if !ok || !strings.Contains(failure.Log, refereeSource+":") || !strings.Contains(failure.Log, "turnsLost") {
		t.Errorf("got %#v", err)
	}
}
