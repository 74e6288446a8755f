// Package sdkgame reads the repository of a game that was written with CodinGame's SDK, and presents it as an
// installed game; see docs/sdk-games.md. It runs, builds and downloads nothing: package sdkbuild does that.
package sdkgame

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"path"
	"regexp"
	"strings"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/source"
)

// The parts of a repository, and what an organiser or an installation adds to it.
const (
	pomFile         = "pom.xml"
	configFolder    = "config/"
	ResourcesFolder = "src/main/resources/"

	// JarsFolder holds jars that take the place of Maven's, and BossesFolder bots that take that of the game's bosses.
	JarsFolder   = "botarena/jars/"
	BossesFolder = "botarena/bosses/"
	// VersionFile names a version of the SDK to use in the place of the one in pom.xml.
	VersionFile = "botarena/sdk-version"

	builtFolder = "botarena/built/"
	choicesFile = builtFolder + "choices.json"
	// SharedJars are the libraries, which a JVM loads once. MatchJars are the game and the SDK, whose static
	// fields must not outlive a match.
	SharedJars = builtFolder + "shared/"
	MatchJars  = builtFolder + "match/"
	// GameJar holds the game's own classes.
	GameJar = MatchJars + "game.jar"
	// ViewFolder holds the SDK's part of the viewer, and PixiFile the library that it draws with.
	ViewFolder = builtFolder + "view/"
	PixiFile   = builtFolder + "pixi.js"
)

// Project is what a repository says of its game.
type Project struct {
	POM
	// DeclaredSDK is the version in pom.xml, which is not the POM's if the organiser has chosen another.
	DeclaredSDK Version
	// Name and Title are suggestions, as repositories often keep those of the project that they were copied from.
	Name, Title string
	// Levels are the leagues that it declares, lowest first.
	Levels []int
	// Files are the project's own folder.
	Files source.Files
}

// Choices are what an organiser and the check of the game decide. A zero field leaves it to the repository.
type Choices struct {
	Name  string `json:"name,omitempty"`
	Title string `json:"title,omitempty"`
	// Levels are the leagues to offer, lowest first.
	Levels []int `json:"levels,omitempty"`
	// Bosses has the Path of the boss of each level that has been checked. It is empty if none passed.
	Bosses map[int]string `json:"bosses,omitempty"`
	// Limits have the times that the referee was seen to allow.
	Limits game.Limits `json:"limits,omitzero"`
}

// Store writes the choices into a project's files, where Load finds them.
func (c Choices) Store(files source.Files) error {
	content, err := json.Marshal(c)
	if err != nil {
		return fmt.Errorf("store the choices for a game: %w", err)
	}
	files[choicesFile] = content
	return nil
}

func choicesIn(files source.Files) (choices Choices, err error) {
	content, found := files[choicesFile]
	if !found {
		return choices, nil
	}
	if err := json.Unmarshal(content, &choices); err != nil {
		return choices, fmt.Errorf("read the choices for a game: %w", err)
	}
	return choices, nil
}

// Is reports whether the files hold a Maven project that uses the SDK, at any depth.
func Is(files source.Files) bool { return len(nearestPOMs(files)) > 0 }

func nearestPOMs(files source.Files) []string {
	var nearest []string
	for _, name := range files.Names() {
		if path.Base(name) != pomFile || !hasSources(files, name) || !bytes.Contains(text(files, name), []byte(SDKGroup)) {
			continue
		}
		switch {
		case len(nearest) == 0 || depth(name) < depth(nearest[0]):
			nearest = []string{name}
		case depth(name) == depth(nearest[0]):
			nearest = append(nearest, name)
		}
	}
	return nearest
}

// hasSources tells a game's pom.xml from that of a parent, which only lists modules.
func hasSources(files source.Files, pom string) bool {
	sources := strings.TrimSuffix(pom, pomFile) + "src/"
	for name := range files {
		if strings.HasPrefix(name, sources) {
			return true
		}
	}
	return false
}

func depth(name string) int { return strings.Count(name, "/") }

// text returns a file as UTF-8 with plain line ends, however it was saved.
func text(files source.Files, name string) []byte {
	content, _ := source.CleanFile(name, files[name])
	return content
}

// Root returns what hosting needs of the project's own folder. It drops whatever claims to be built already.
func Root(files source.Files) (source.Files, error) {
	poms := nearestPOMs(files)
	if len(poms) == 0 {
		return nil, problem.New(problem.Invalid, "there is no pom.xml here that names CodinGame's SDK")
	}
	if len(poms) > 1 {
		return nil, problem.New(problem.Invalid, "there are several games here (%s and %s): give the folder of one", poms[0], poms[1])
	}
	folder := strings.TrimSuffix(poms[0], pomFile)
	root := source.Files{}
	for _, name := range files.Names() {
		within, inside := strings.CutPrefix(name, folder)
		above, base := path.Split(name)
		switch {
		case inside && isNeeded(within):
			root[within] = files[name]
		case strings.HasPrefix(folder, above) && statesLicence(base) && files[folder+base] == nil:
			root[base] = files[name] // The repository's licence covers a project in a subfolder.
		}
	}
	return root, nil
}

func isNeeded(name string) bool {
	if strings.HasPrefix(name, "src/test/") || strings.Contains(name, "/node_modules") {
		return false
	}
	for _, folder := range []string{"src/", configFolder, JarsFolder, BossesFolder} {
		if strings.HasPrefix(name, folder) {
			return true
		}
	}
	return name == pomFile || name == VersionFile || depth(name) == 0 && statesLicence(name)
}

// Read describes a project whose folder Root has found. It refuses the kinds of game that cannot be hosted.
func Read(files source.Files) (*Project, error) {
	pom, err := parsePOM(text(files, pomFile))
	if err != nil {
		return nil, err
	}
	if pom.SDK.Before("2.0") {
		return nil, problem.New(problem.Invalid,
			"this game uses version %s of CodinGame's SDK, and 1.x has another protocol: only versions from 2.0 on can be hosted", pom.SDK)
	}
	p := &Project{POM: pom, Files: files, Name: NameFrom(pom.Artifact), DeclaredSDK: pom.SDK}
	if other := strings.TrimSpace(string(text(files, VersionFile))); other != "" && Version(other) != p.SDK {
		if err := p.useSDK(Version(other)); err != nil {
			return nil, err
		}
	}
	p.Levels = p.declaredLevels()
	top := p.Levels[len(p.Levels)-1]
	if _, err := p.seats(top); err != nil {
		return nil, err
	}
	settings, err := p.settings(top)
	if err != nil {
		return nil, err
	}
	p.Title = TitleFrom(settings["title"])
	return p, nil
}

var release = regexp.MustCompile(`^[2-9](\.\d{1,3}){1,2}$`)

// CheckVersion refuses what an organiser has given as a version of the SDK, if it cannot be one that works.
func CheckVersion(version string) error {
	if !release.MatchString(version) {
		return problem.New(problem.Invalid, "%.40q is not a version of the SDK from 2.0 on, such as 4.2.1", version)
	}
	return nil
}

func (p *Project) useSDK(version Version) error {
	if err := CheckVersion(string(version)); err != nil {
		return err
	}
	p.SDK = version
	for i, dependency := range p.Dependencies {
		if dependency.Group == SDKGroup {
			p.Dependencies[i].Version = version
		}
	}
	return nil
}

// Substitution warns that the SDK is not the one that the game was written for, or is the zero Text.
func (p *Project) Substitution() locale.Text {
	if p.SDK == p.DeclaredSDK {
		return locale.Text{}
	}
	return locale.Sprintf("The game was written for SDK %s and is built with %s, so its matches and its picture may differ from CodinGame's.", p.DeclaredSDK, p.SDK)
}

// CheckJar refuses a file that an organiser has supplied as a jar, if it is not one.
func CheckJar(name string, content []byte) error {
	if err := source.CheckData(name, content); err != nil {
		return err
	}
	if _, err := zip.NewReader(bytes.NewReader(content), int64(len(content))); err != nil {
		return problem.New(problem.Invalid, "%s is not a whole jar: %v", name, err)
	}
	return nil
}

var notInNames = regexp.MustCompile(`[^a-z0-9]+`)

// NameFrom makes a valid name for a game of a repository's or an artifact's.
func NameFrom(words string) string {
	const longest = 40
	name := strings.Trim(notInNames.ReplaceAllString(strings.ToLower(words), "-"), "-")
	return cmp.Or(name[:min(len(name), longest)], "sdk-game")
}

// TitleFrom makes one short line of a title.
func TitleFrom(words string) string {
	const longest = 100
	isBlank := func(r rune) bool { return r <= ' ' || r >= 0x7f && r < 0xa0 }
	return fmt.Sprintf("%.*s", longest, strings.Join(strings.FieldsFunc(strings.ToValidUTF8(words, ""), isBlank), " "))
}

// Under returns the files in a folder, by their paths within it. The folder's name ends in a slash.
func Under(files source.Files, folder string) source.Files {
	found := source.Files{}
	for name, content := range files {
		if within, inside := strings.CutPrefix(name, folder); inside {
			found[within] = content
		}
	}
	return found
}
