package sdkbuild

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/sdkgame"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/internal/toolchain"
	"github.com/botarena/botarena/sandbox"
)

const (
	kotlinGroup = "org.jetbrains.kotlin"
	// oldestKotlin is the oldest compiler that runs on Java 17. It still reads the language of Kotlin 1.3.
	oldestKotlin = "1.6.21"
	compilerDir  = "/compiler"
	// recipe is part of a compiled game's key in the cache. Change it with the way that games are compiled.
	recipe = "1"
)

var (
	eclipse       = sdkgame.Dependency{Group: "org.eclipse.jdt", Artifact: "ecj", Version: "3.36.0"}
	compileLimits = sandbox.Limits{CPU: 5 * time.Minute, Wall: 10 * time.Minute, MemoryBytes: 2 << 30}
	// The SDK finds these two classes by name.
	entryClasses = []string{"com/codingame/game/Referee", "com/codingame/game/Player"}
)

func kotlinCompiler(declared sdkgame.Version) sdkgame.Version {
	if declared == "" || declared.Before(oldestKotlin) {
		return oldestKotlin
	}
	return declared
}

var (
	usesRunner = regexp.MustCompile(`com\.codingame\.gameengine\.runner`)
	hasMain    = regexp.MustCompile(`\b(void|fun)\s+main\s*\(`)
)

// sources returns the game's code as UTF-8, less the programs that start a match with the SDK's runner.
func (b *build) sources() (source.Files, error) {
	sources := source.Files{}
	for _, name := range b.Files.Names() {
		isCode := slices.Contains([]string{".java", ".kt"}, path.Ext(name)) && path.Base(name) != "module-info.java"
		if !isCode || !strings.HasPrefix(name, "src/") || strings.HasPrefix(name, sdkgame.ResourcesFolder) {
			continue
		}
		if err := source.CheckData(name, b.Files[name]); err != nil {
			return nil, err
		}
		text, _ := source.CleanFile(name, b.Files[name])
		if isEntry(name) || !usesRunner.Match(text) || !hasMain.Match(text) {
			sources[name] = text
		}
	}
	return sources, nil
}

func isEntry(name string) bool {
	return slices.ContainsFunc(entryClasses, func(class string) bool { return strings.HasSuffix(name, "/"+class+path.Ext(name)) })
}

func withExtension(files source.Files, extension string) []string {
	return slices.DeleteFunc(files.Names(), func(name string) bool { return path.Ext(name) != extension })
}

// compile returns the game's classes as a jar.
func (b *build) compile(ctx context.Context, jars source.Files) ([]byte, error) {
	sources, err := b.sources()
	if err != nil {
		return nil, err
	}
	key := fmt.Sprintln("sdk classes", recipe, b.java.Version, b.Java, b.Kotlin, sources.Hash(), jars.Hash())
	folder, err := b.builder.Keep(ctx, key, func(string) (source.Files, error) {
		c := &compilation{build: b, sources: sources, jars: maps.Clone(jars)}
		classes, err := c.run(ctx)
		if err != nil {
			return nil, err
		}
		packed, err := packJar(classes)
		return source.Files{"game.jar": packed, "compilers": []byte(strings.Join(c.compilers, ", "))}, err
	})
	if err != nil {
		return nil, err
	}
	packed, packedErr := os.ReadFile(filepath.Join(folder, "game.jar"))
	compilers, compilersErr := os.ReadFile(filepath.Join(folder, "compilers"))
	if err := errors.Join(packedErr, compilersErr); err != nil {
		return nil, fmt.Errorf("read the compiled game: %w", err)
	}
	b.done(locale.Sprintf("The referee compiles with %s.", string(compilers)))
	return packed, nil
}

// compilation is the sources of one game on their way to classes.
type compilation struct {
	*build
	sources, jars source.Files
	// compilers names those that succeeded.
	compilers []string
}

func (c *compilation) run(ctx context.Context) (source.Files, error) {
	classes := source.Files{}
	for _, compile := range []func(context.Context) (source.Files, error){c.compileKotlin, c.compileJava} {
		compiled, err := compile(ctx)
		if failure, ok := errors.AsType[*toolchain.BuildError](err); ok && failure.Reason.IsZero() {
			failure.Reason = locale.New("the game's sources do not compile")
		}
		if err != nil {
			return nil, err
		}
		maps.Copy(classes, compiled)
	}
	for _, class := range entryClasses {
		if classes[class+".class"] == nil {
			return nil, &toolchain.BuildError{Reason: locale.Sprintf("the game has no class %s, which the SDK needs", strings.ReplaceAll(class, "/", "."))}
		}
	}
	return classes, nil
}

// runJava runs a compiler. Its folder, unless empty, is shown as compilerDir. The game's jars are
// put after the argument -classpath, which it must have.
func (c *compilation) runJava(ctx context.Context, folder string, args ...string) (source.Files, error) {
	input := maps.Clone(c.sources)
	var classPath []string
	for i, name := range c.jars.Names() {
		// An organiser's name for a jar could hold anything.
		numbered := fmt.Sprintf("lib/%d.jar", i)
		input[numbered], classPath = c.jars[name], append(classPath, numbered)
	}
	p := c.java.Program
	if folder != "" {
		p.Mounts = slices.Concat(p.Mounts, []sandbox.Mount{{Host: folder, Inside: compilerDir}})
	}
	args = slices.Insert(slices.Clone(args), slices.Index(args, "-classpath")+1, strings.Join(classPath, ":"))
	p.Args = slices.Concat([]string{
		c.java.Variables["JAVA"], "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData", "-Xlog:disable", "-Xmx1g", "-Xss64m", "-Dfile.encoding=UTF-8",
	}, args)
	return c.builder.RunTool(ctx, p, input, compileLimits)
}

// compileKotlin comes first, and reads the Java sources for their declarations.
func (c *compilation) compileKotlin(ctx context.Context) (source.Files, error) {
	if len(withExtension(c.sources, ".kt")) == 0 || c.Kotlin == "" {
		return source.Files{}, nil
	}
	version := kotlinCompiler(c.Kotlin)
	folder, err := c.fetch(ctx, []sdkgame.Dependency{{Group: kotlinGroup, Artifact: "kotlin-compiler-embeddable", Version: version}}, nil)
	if err != nil {
		return nil, err
	}
	args := []string{
		"-cp", compilerDir + "/*", "org.jetbrains.kotlin.cli.jvm.K2JVMCompiler",
		"-no-stdlib", "-no-reflect", "-nowarn", "-Xdisable-default-scripting-plugin", "-jvm-target", "1.8", "-d", toolchain.ToolOutput, "-classpath",
	}
	// The library's old functions, such as a max that may be null, are there only for an old API.
	for _, newer := range [][2]string{{"1.4", "1.3"}, {"1.5", "1.4"}, {"1.6", "1.5"}} {
		if c.Kotlin.Before(sdkgame.Version(newer[0])) {
			args = append(args, "-language-version", newer[1], "-api-version", newer[1])
			break
		}
	}
	classes, err := c.runJava(ctx, folder, append(args, c.sources.Names()...)...)
	if err != nil {
		return nil, err
	}
	c.compilers = append(c.compilers, "Kotlin "+string(version))
	c.jars["kotlin classes"], err = packJar(classes)
	return classes, err
}

// compileJava tries three ways, and reports the errors of the first.
func (c *compilation) compileJava(ctx context.Context) (source.Files, error) {
	names := withExtension(c.sources, ".java")
	if len(names) == 0 {
		return source.Files{}, nil
	}
	release := strconv.Itoa(c.Java)
	shared := []string{"-encoding", "UTF-8", "-proc:none", "-nowarn", "-g", "-d", toolchain.ToolOutput, "-classpath"}
	javac := append([]string{"-m", "jdk.compiler/com.sun.tools.javac.Main", "-XDstringConcat=inline", "-Xmaxerrs", "20"}, shared...)
	atRelease := []string{"-source", release, "-target", release}
	attempts := []struct {
		compiler string
		run      func() (source.Files, error)
	}{
		{"javac", func() (source.Files, error) { return c.runJava(ctx, "", slices.Concat(javac, atRelease, names)...) }},
		// Games that were written in Eclipse may rely on its freer inference of types.
		{"the Eclipse compiler", func() (source.Files, error) {
			folder, err := c.fetch(ctx, []sdkgame.Dependency{eclipse}, nil)
			if err != nil {
				return nil, err
			}
			ecj := []string{"-cp", compilerDir + "/*", "org.eclipse.jdt.internal.compiler.batch.Main"}
			return c.runJava(ctx, folder, slices.Concat(ecj, shared, atRelease, names)...)
		}},
		// This leaves out broken files that the referee does not use, and a release that this Java does not know.
		{"javac", func() (source.Files, error) {
			entries := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !isEntry(name) })
			return c.runJava(ctx, "", slices.Concat(javac, []string{"-sourcepath", "src/main/java"}, entries)...)
		}},
	}
	var first error
	for _, attempt := range attempts {
		classes, err := attempt.run()
		if err == nil {
			c.compilers = append(c.compilers, attempt.compiler)
			return classes, nil
		}
		_, isSources := errors.AsType[*toolchain.BuildError](err)
		if _, isMissing := errors.AsType[*MissingError](err); !isSources && !isMissing {
			return nil, err
		}
		if first == nil {
			first = err
		}
	}
	return nil, first
}
