// Package sdkbuild adds to a project of CodinGame's SDK all that it needs to be played without a network: its
// libraries, from Maven, and its classes, compiled in the sandbox. None of the project's plugins or scripts run.
// It knows no database and no terminal.
package sdkbuild

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/sdkgame"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/internal/toolchain"
)

// MissingError is a build that lacks jars, which the organiser can supply.
type MissingError struct {
	// Names are GROUP:ARTIFACT:VERSION.
	Names []string
	// Other, unless empty, is a version of the SDK from the same series that Maven can get.
	Other sdkgame.Version
	// Log is Maven's.
	Log string
}

// Text says what is missing and what to do.
func (e *MissingError) Text() locale.Text {
	text := locale.Sprintf("Maven could not get %s. Check its mirror and proxy, or supply the jars yourself (--jar).", strings.Join(e.Names, ", "))
	if e.Other == "" {
		return text
	}
	return locale.Sprintf("%s Or choose SDK %s, which Maven can get but the game was not written for (--sdk %[2]s).", text, e.Other)
}

func (e *MissingError) Error() string { return e.Text().EN }

// build is one project being built.
type build struct {
	*sdkgame.Project
	builder *toolchain.Builder
	java    toolchain.Tool
	// done is told of each step that has succeeded.
	done func(locale.Text)
}

// Build returns the project's files with the built ones beside them. Each step is kept in the builder's cache. If the
// project is at fault, the error is a *MissingError, a *toolchain.BuildError or a Problem.
func Build(ctx context.Context, builder *toolchain.Builder, project *sdkgame.Project, done func(locale.Text)) (source.Files, error) {
	java, err := builder.Tool("java")
	if err != nil {
		return nil, err
	}
	b := &build{Project: project, builder: builder, java: java, done: done}
	jars, lacking, err := b.libraries(ctx)
	if err != nil {
		return nil, err
	}
	done(locale.Sprintf("SDK %s and the libraries are here: %d jars.", b.SDK, len(jars)))
	classes, err := b.compile(ctx, jars)
	if failure, ok := errors.AsType[*toolchain.BuildError](err); ok && lacking != nil {
		lacking.Log += "\n" + failure.Log
		return nil, lacking
	}
	if err != nil {
		return nil, err
	}
	files := maps.Clone(project.Files)
	files[sdkgame.GameJar] = classes
	return files, b.addJars(ctx, files, jars)
}

const (
	sdkClasses    = "com/codingame/gameengine/"
	runnerClasses = sdkClasses + "runner/"
)

// addJars sorts the jars by how long their classes may live, and takes the viewer's files out of the SDK's.
func (b *build) addJars(ctx context.Context, files, jars source.Files) error {
	views := source.Files{}
	for _, name := range jars.Names() {
		jar, err := openJar(name, jars[name])
		if err != nil {
			return err
		}
		view, err := jar.extract("view/")
		if err != nil {
			return err
		}
		switch {
		case jar.has(runnerClasses) && !jar.has(sdkClasses+"core/"):
			// Of the runner only PIXI is wanted.
			maps.DeleteFunc(view, func(name string, _ []byte) bool { return !strings.HasPrefix(name, "lib/pixi") })
		case jar.has(sdkClasses) || len(view) > 0:
			files[sdkgame.MatchJars+"sdk-"+name] = jars[name]
		default:
			files[sdkgame.SharedJars+name] = jars[name]
		}
		maps.Copy(views, view)
	}
	for name, content := range views {
		if path.Ext(name) == ".js" && !strings.HasPrefix(name, "lib/") || strings.HasPrefix(name, "assets/") {
			files[sdkgame.ViewFolder+name] = content
		}
	}
	pixi, err := b.pixi(ctx, views)
	if _, isMissing := errors.AsType[*MissingError](err); isMissing {
		return nil // The game can be played without its picture, and loading it says so.
	}
	if pixi != nil {
		files[sdkgame.PixiFile] = pixi
	}
	return err
}

var pixiWanted = regexp.MustCompile(`PIXI['"]?: *['"]PIXI(\d)`)

// runnersWithPixi names a release of the runner for each version of PIXI, for an SDK whose own runner lacks it.
var runnersWithPixi = map[string]sdkgame.Version{"4": "3.15.6", "5": "4.0.2", "6": "4.2.1"}

// pixi returns the version of PIXI that the SDK's drawer asks for, or nil.
func (b *build) pixi(ctx context.Context, views source.Files) ([]byte, error) {
	major := "4"
	if found := pixiWanted.FindSubmatch(views["core/Drawer.js"]); found != nil {
		major = string(found[1])
	}
	name := "lib/pixi" + major + ".js"
	if views[name] != nil || runnersWithPixi[major] == "" {
		return views[name], nil
	}
	runner := sdkgame.Dependency{Group: sdkgame.SDKGroup, Artifact: "runner", Version: runnersWithPixi[major]}
	jars, err := b.fetchFiles(ctx, []sdkgame.Dependency{runner}, []exclusion{{"*", "*"}})
	if err != nil || len(jars) != 1 {
		return nil, err
	}
	jar, err := openJar(runner.String(), jars[jars.Names()[0]])
	if err != nil {
		return nil, err
	}
	view, err := jar.extract("view/")
	return view[name], err
}

// jar is a library's archive, which may be a stranger's.
type jar struct {
	name    string
	entries []*zip.File
}

func openJar(name string, content []byte) (jar, error) {
	archive, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	if err != nil {
		return jar{}, problem.New(problem.Invalid, "%s is not a whole jar: %v", name, err)
	}
	return jar{name, archive.File}, nil
}

func (j jar) has(prefix string) bool {
	return slices.ContainsFunc(j.entries, func(entry *zip.File) bool { return strings.HasPrefix(entry.Name, prefix) })
}

// extract returns the files in one of its folders.
func (j jar) extract(folder string) (source.Files, error) {
	files := source.Files{}
	room := uint64(source.MaxArchiveBytes)
	for _, entry := range j.entries {
		name, inside := strings.CutPrefix(entry.Name, folder)
		if !inside || source.CheckData(name, nil) != nil {
			continue // which leaves out folders too
		}
		if entry.UncompressedSize64 > room {
			return nil, problem.New(problem.TooLarge, "%s unpacks to more than %d MiB", j.name, source.MaxArchiveBytes>>20)
		}
		room -= entry.UncompressedSize64
		reader, err := entry.Open()
		if err == nil {
			files[name], err = io.ReadAll(reader)
			err = errors.Join(err, reader.Close())
		}
		if err != nil {
			return nil, problem.New(problem.Invalid, "%s is not a whole jar: %v", j.name, err)
		}
	}
	return files, nil
}

func packJar(files source.Files) ([]byte, error) {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, name := range files.Names() {
		entry, err := archive.Create(name)
		if err == nil {
			_, err = entry.Write(files[name])
		}
		if err != nil {
			return nil, fmt.Errorf("pack the class %s: %w", name, err)
		}
	}
	err := archive.Close()
	return packed.Bytes(), err
}
