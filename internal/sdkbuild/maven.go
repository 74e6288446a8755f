package sdkbuild

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/sdkgame"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/internal/toolchain"
)

const (
	mavenTimeout = 15 * time.Minute
	copyGoal     = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies"
	mostLogBytes = 8 << 10
)

// exclusion is a group and an artifact, either of which may be "*".
type exclusion struct{ group, artifact string }

// ourPOM names dependencies and nothing else, so that Maven sees none of a project's plugins and repositories.
func ourPOM(dependencies []sdkgame.Dependency, excluded []exclusion) []byte {
	var exclusions []byte
	for _, each := range excluded {
		exclusions = fmt.Appendf(exclusions, "<exclusion><groupId>%s</groupId><artifactId>%s</artifactId></exclusion>", each.group, each.artifact)
	}
	pom := []byte("<project><modelVersion>4.0.0</modelVersion><groupId>botarena</groupId><artifactId>game</artifactId><version>1</version><dependencies>\n")
	for _, d := range dependencies {
		pom = fmt.Appendf(pom, "<dependency><groupId>%s</groupId><artifactId>%s</artifactId><version>%s</version><exclusions>%s</exclusions></dependency>\n",
			d.Group, d.Artifact, d.Version, exclusions)
	}
	return append(pom, "</dependencies></project>\n"...)
}

// fetch returns a folder of the cache with the jars of some libraries and of all that they depend on.
func (b *build) fetch(ctx context.Context, dependencies []sdkgame.Dependency, excluded []exclusion) (string, error) {
	pom := ourPOM(dependencies, excluded)
	return b.builder.Keep(ctx, "maven "+string(pom), func(scratch string) (source.Files, error) {
		if len(dependencies) == 0 {
			return source.Files{}, nil
		}
		jars := filepath.Join(scratch, "jars")
		if err := errors.Join(os.WriteFile(filepath.Join(scratch, "pom.xml"), pom, 0o600), os.Mkdir(jars, 0o700)); err != nil {
			return nil, fmt.Errorf("lay out Maven's folder: %w", err)
		}
		if err := runMaven(ctx, scratch, jars); err != nil {
			return nil, err
		}
		return toolchain.ReadFolder(jars)
	})
}

func (b *build) fetchFiles(ctx context.Context, dependencies []sdkgame.Dependency, excluded []exclusion) (source.Files, error) {
	folder, err := b.fetch(ctx, dependencies, excluded)
	if err != nil {
		return nil, err
	}
	return toolchain.ReadFolder(folder)
}

// runMaven runs the machine's own client as this user, so that its settings.xml, with any mirror and proxy, applies.
func runMaven(ctx context.Context, folder, jars string) error {
	bounded, cancel := context.WithTimeout(ctx, mavenTimeout)
	defer cancel()
	// Without --update-snapshots, Maven remembers for a day that it did not find something.
	command := exec.CommandContext(bounded, "mvn", "--batch-mode", "--quiet", "--update-snapshots", copyGoal,
		"-DincludeScope=runtime", "-DincludeTypes=jar", "-Dmdep.prependGroupId=true", "-DoutputDirectory="+jars)
	command.Dir, command.WaitDelay = folder, time.Second
	// It lives too briefly to gain from the optimising compiler, and the base folder keeps it from looking for .mvn further up.
	command.Env = append(os.Environ(), "MAVEN_OPTS=-XX:TieredStopAtLevel=1 "+os.Getenv("MAVEN_OPTS"), "MAVEN_BASEDIR="+folder)
	output, err := command.CombinedOutput()
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return ctx.Err()
	case errors.Is(err, exec.ErrNotFound):
		return problem.New(problem.Unavailable, "a game of CodinGame's SDK gets its libraries with Maven, and there is no mvn here: install the package maven")
	case bounded.Err() != nil:
		return problem.New(problem.Unavailable, "Maven did not finish in %.0f minutes: check its mirror and proxy", mavenTimeout.Minutes())
	}
	log := mavensErrors(string(output))
	if names := unresolved(log); len(names) > 0 {
		return &MissingError{Names: names, Log: log}
	}
	return &toolchain.BuildError{Reason: locale.New("Maven failed: check its mirror and proxy"), Log: log}
}

var (
	terminalCodes = regexp.MustCompile(`\x1b\[[\d;]*m`)
	coordinates   = regexp.MustCompile(`([\w.-]+):([\w.-]+):(?:jar|pom):(?:[\w-]+:)?([\w.+-]*\w)`)
	// blamed matches the ways in which Maven's versions name what they could not get.
	blamed = regexp.MustCompile(`(?:could not be resolved:|descriptor for|Could not (?:find|transfer) artifact|Failure to find|dependencies at) ((?:\S+(?: \(absent\))?, )*\S+)`)
)

// mavensErrors drops the advice on Maven's own flags that follows them.
func mavensErrors(output string) string {
	output, _, _ = strings.Cut(terminalCodes.ReplaceAllString(output, ""), " -> [Help 1]")
	return strings.ToValidUTF8(strings.TrimSpace(output[max(0, len(output)-mostLogBytes):]), "")
}

func unresolved(log string) []string {
	var names []string
	for _, list := range blamed.FindAllStringSubmatch(log, -1) {
		for _, found := range coordinates.FindAllStringSubmatch(list[1], -1) {
			if name := strings.Join(found[1:], ":"); !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}
