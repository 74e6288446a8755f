package sdkbuild

import (
	"context"
	"errors"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/botarena/botarena/internal/sdkgame"
	"github.com/botarena/botarena/internal/source"
)

var (
	// log4j is left out because its old versions run what a bot writes.
	log4j = []exclusion{{"org.apache.logging.log4j", "*"}, {"log4j", "*"}}
	// webServer is what only the SDK's own runner uses.
	webServer = []exclusion{{"io.undertow", "*"}, {"org.javassist", "*"}, {"com.googlecode.owasp-java-html-sanitizer", "*"}}
)

// coreLibraries are what the SDK brings to a game, which a supplied jar does not tell Maven.
func coreLibraries(sdk sdkgame.Version) []sdkgame.Dependency {
	guice := sdkgame.Version("7.0.0")
	if sdk.Before("4.5") {
		guice = "4.2.3"
	}
	return []sdkgame.Dependency{
		{Group: "com.google.inject", Artifact: "guice", Version: guice},
		{Group: "com.google.code.gson", Artifact: "gson", Version: "2.10.1"},
		{Group: "commons-logging", Artifact: "commons-logging", Version: "1.2"},
		{Group: "org.apache.commons", Artifact: "commons-lang3", Version: "3.5"},
		{Group: "commons-io", Artifact: "commons-io", Version: "2.4"},
	}
}

// suppliedJars returns the organiser's, by file name.
func (b *build) suppliedJars() (source.Files, error) {
	jars := source.Files{}
	for name, content := range sdkgame.Under(b.Files, sdkgame.JarsFolder) {
		name = strings.ToLower(path.Base(name))
		if path.Ext(name) != ".jar" || strings.Contains(name, "log4j") {
			continue
		}
		if err := sdkgame.CheckJar(name, content); err != nil {
			return nil, err
		}
		jars[name] = content
	}
	return jars, nil
}

// supplies goes by file names, such as core-4.7.8.jar, with or without the version and the group.
func supplies(jars source.Files, artifact string) bool {
	named := regexp.MustCompile(`(?i)(^|\.)` + regexp.QuoteMeta(artifact) + `(-\d.*|-\w+-snapshot.*| \(\d+\))?\.jar$`)
	return slices.ContainsFunc(jars.Names(), named.MatchString)
}

// wanted lists what to ask Maven for, and what it must leave out of their own dependencies.
func (b *build) wanted(supplied source.Files) ([]sdkgame.Dependency, []exclusion) {
	dependencies, excluded := slices.Clone(b.Dependencies), slices.Concat(log4j, webServer)
	// The runner brings the entity module, which games use without naming it, and PIXI.
	for _, artifact := range []string{"core", "runner"} {
		if !slices.ContainsFunc(dependencies, func(d sdkgame.Dependency) bool { return d.Group == sdkgame.SDKGroup && d.Artifact == artifact }) {
			dependencies = append(dependencies, sdkgame.Dependency{Group: sdkgame.SDKGroup, Artifact: artifact, Version: b.SDK})
		}
	}
	if supplies(supplied, "core") {
		// Of two entries for one library Maven takes the later, which is the game's own.
		dependencies = append(coreLibraries(b.SDK), dependencies...)
		dependencies = slices.DeleteFunc(dependencies, func(d sdkgame.Dependency) bool { return d.Group == sdkgame.SDKGroup && d.Artifact == "runner" })
	}
	var wanted []sdkgame.Dependency
	for _, dependency := range dependencies {
		if dependency.Group == kotlinGroup {
			// The library goes with the compiler, and its jre8 part has been renamed since Kotlin 1.2.
			dependency.Artifact, dependency.Version = strings.Replace(dependency.Artifact, "-jre", "-jdk", 1), kotlinCompiler(b.Kotlin)
		}
		switch {
		case supplies(supplied, dependency.Artifact):
			excluded = append(excluded, exclusion{dependency.Group, dependency.Artifact})
		case !slices.Contains(log4j, exclusion{dependency.Group, "*"}):
			wanted = append(wanted, dependency)
		}
	}
	return wanted, excluded
}

// libraries returns the jars by file name. It goes on without a library that cannot be had, as many are named and
// never used, and returns those as lacking in case the game does not compile.
func (b *build) libraries(ctx context.Context) (jars source.Files, lacking *MissingError, err error) {
	supplied, err := b.suppliedJars()
	if err != nil {
		return nil, nil, err
	}
	wanted, excluded := b.wanted(supplied)
	for {
		jars, err = b.fetchFiles(ctx, wanted, excluded)
		missing, isMissing := errors.AsType[*MissingError](err)
		if !isMissing {
			break
		}
		isNamed := func(d sdkgame.Dependency) bool { return slices.Contains(missing.Names, d.String()) }
		isVital := func(d sdkgame.Dependency) bool { return d.Group == sdkgame.SDKGroup && d.Artifact != "runner" }
		if slices.ContainsFunc(wanted, func(d sdkgame.Dependency) bool { return isNamed(d) && isVital(d) }) {
			return nil, nil, b.explainSDK(ctx, missing, slices.DeleteFunc(wanted, func(d sdkgame.Dependency) bool { return !isVital(d) }))
		}
		if !slices.ContainsFunc(wanted, isNamed) {
			return nil, nil, missing
		}
		wanted = slices.DeleteFunc(wanted, isNamed)
		if lacking != nil {
			missing.Names = append(lacking.Names, missing.Names...)
		}
		lacking = missing
	}
	if err != nil {
		return nil, nil, err
	}
	maps.Copy(jars, supplied)
	return jars, lacking, nil
}

// explainSDK says which parts of the SDK to supply, and whether Maven has them all in another version of the same series.
func (b *build) explainSDK(ctx context.Context, missing *MissingError, parts []sdkgame.Dependency) *MissingError {
	// Maven may stop at the first that it lacks, and without the core it will lack the rest of that version too.
	lacksAll := slices.Contains(missing.Names, sdkgame.SDKGroup+":core:"+string(b.SDK))
	explained := &MissingError{Log: missing.Log}
	for i, part := range parts {
		if lacksAll || slices.Contains(missing.Names, part.String()) {
			explained.Names = append(explained.Names, part.String())
		}
		parts[i].Version = b.SDK.Series()
	}
	if b.SDK.Series() == "" {
		return explained
	}
	jars, _ := b.fetchFiles(ctx, parts, []exclusion{{"*", "*"}}) // If that fails too, there is nothing to suggest.
	var versions []sdkgame.Version
	for _, name := range jars.Names() {
		versions = append(versions, sdkgame.Version(strings.TrimSuffix(name[strings.LastIndex(name, "-")+1:], ".jar")))
	}
	if len(slices.Compact(versions)) == 1 && versions[0] != b.SDK {
		explained.Other = versions[0]
	}
	return explained
}
