package sdkgame

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/botarena/botarena/internal/problem"
)

// SDKGroup is the SDK's group in Maven.
const SDKGroup = "com.codingame.gameengine"

// POM is what is taken from a pom.xml. Its plugins and its repositories are not.
type POM struct {
	Artifact string
	SDK      Version
	// Dependencies are those that the referee may need, the SDK's among them.
	Dependencies []Dependency
	// Java is the release that the sources are written for, such as 8 or 17.
	Java int
	// Kotlin is empty unless the project names a version of it.
	Kotlin Version
	// Licence is the name of the one that it declares, or empty.
	Licence string
}

// Dependency is a library in Maven. Its fields hold nothing that means anything in XML or a path.
type Dependency struct {
	Group    string  `xml:"groupId"`
	Artifact string  `xml:"artifactId"`
	Version  Version `xml:"version"`
}

func (d Dependency) String() string { return d.Group + ":" + d.Artifact + ":" + string(d.Version) }

// Version is a version in Maven.
type Version string

var leadingNumbers = regexp.MustCompile(`^\d+(\.\d+)*`)

// Before compares the leading numbers. A version that has none, such as master-SNAPSHOT, counts as the newest.
func (v Version) Before(other Version) bool {
	numbers := v.numbers()
	return numbers != nil && slices.Compare(numbers, other.numbers()) < 0
}

// Series returns Maven's range of all versions with the same first number, or "".
func (v Version) Series() Version {
	numbers := v.numbers()
	if numbers == nil {
		return ""
	}
	return Version(fmt.Sprintf("[%d,%d)", numbers[0], numbers[0]+1))
}

func (v Version) numbers() []int {
	leading := leadingNumbers.FindString(string(v))
	if leading == "" {
		return nil
	}
	numbers := make([]int, 3)
	for i, part := range strings.SplitN(leading, ".", len(numbers)) {
		numbers[i], _ = strconv.Atoi(part) // a fourth number makes the third count as 0
	}
	return numbers
}

type declared struct {
	Dependency
	Scope string `xml:"scope"`
	Type  string `xml:"type"`
}

type pomDocument struct {
	Artifact   string `xml:"artifactId"`
	Version    string `xml:"version"`
	Properties struct {
		All []struct {
			XMLName xml.Name
			Value   string `xml:",chardata"`
		} `xml:",any"`
	} `xml:"properties"`
	Dependencies []declared `xml:"dependencies>dependency"`
	Managed      []declared `xml:"dependencyManagement>dependencies>dependency"`
	Plugins      []struct {
		Dependency
		Release string `xml:"configuration>release"`
		Source  string `xml:"configuration>source"`
	} `xml:"build>plugins>plugin"`
	Licences []string `xml:"licenses>license>name"`
}

var (
	propertyUse  = regexp.MustCompile(`\$\{[^}]*\}`)
	plainName    = regexp.MustCompile(`^\w[\w.-]{0,199}$`)
	plainVersion = regexp.MustCompile(`^[\w\[(][\w.,+\[\]() -]{0,99}$`)
)

func parsePOM(content []byte) (POM, error) {
	var document pomDocument
	decoder := xml.NewDecoder(bytes.NewReader(content))
	// The text is UTF-8 by now, whatever it declares. Maven knows HTML's entities too.
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	decoder.Entity = xml.HTMLEntity
	if err := decoder.Decode(&document); err != nil {
		return POM{}, problem.New(problem.Invalid, "pom.xml cannot be read: %v", err)
	}
	pom := POM{Artifact: document.expand(document.Artifact), Licence: TitleFrom(strings.Join(document.Licences, ", "))}
	for _, each := range document.Dependencies {
		if slices.Contains([]string{"test", "system"}, document.expand(each.Scope)) || document.expand(each.Type) == "pom" {
			continue
		}
		dependency, err := document.complete(each.Dependency)
		if err != nil {
			return POM{}, err
		}
		if dependency.Group == SDKGroup && (pom.SDK == "" || dependency.Artifact == "core") {
			pom.SDK = dependency.Version
		}
		if dependency.Group == "org.jetbrains.kotlin" {
			pom.Kotlin = dependency.Version
		}
		if !slices.Contains(pom.Dependencies, dependency) {
			pom.Dependencies = append(pom.Dependencies, dependency)
		}
	}
	if pom.SDK == "" {
		return POM{}, problem.New(problem.Invalid, "pom.xml has no dependency in the group %s, so the SDK's version is unknown", SDKGroup)
	}
	pom.Java = document.javaRelease(pom.SDK)
	return pom, nil
}

// expand puts in the values of properties, and leaves those that the file does not define.
func (d *pomDocument) expand(value string) string {
	// Properties may name each other, and so a few could stand for any amount of text.
	const deepest, longest = 5, 200
	for range deepest {
		if len(value) > longest {
			break
		}
		value = propertyUse.ReplaceAllStringFunc(value, d.property)
	}
	return strings.TrimSpace(value)
}

func (d *pomDocument) property(use string) string {
	name := use[len("${") : len(use)-len("}")]
	for _, property := range slices.Backward(d.Properties.All) {
		if property.XMLName.Local == name {
			return strings.TrimSpace(property.Value)
		}
	}
	if name == "project.version" {
		return d.Version
	}
	return use
}

func (d *pomDocument) complete(given Dependency) (Dependency, error) {
	for _, managed := range d.Managed {
		if given.Version == "" && managed.Group == given.Group && managed.Artifact == given.Artifact {
			given.Version = managed.Version
		}
	}
	whole := Dependency{d.expand(given.Group), d.expand(given.Artifact), Version(d.expand(string(given.Version)))}
	if !plainName.MatchString(whole.Group) || !plainName.MatchString(whole.Artifact) || !plainVersion.MatchString(string(whole.Version)) {
		return whole, problem.New(problem.Invalid,
			"pom.xml names the dependency %.200q, which is not a whole GROUP:ARTIFACT:VERSION: write it out there, as a parent's pom.xml is not read", whole.String())
	}
	return whole, nil
}

func (d *pomDocument) javaRelease(sdk Version) int {
	const oldest = 8
	var named []string
	for _, plugin := range d.Plugins {
		if plugin.Artifact == "maven-compiler-plugin" {
			named = append(named, plugin.Release, plugin.Source)
		}
	}
	chosen := 0
	for _, name := range append(named, "${maven.compiler.release}", "${maven.compiler.source}") {
		number, _ := strconv.Atoi(strings.TrimPrefix(d.expand(name), "1.")) // 0 unless it is a number
		chosen = cmp.Or(chosen, number)
	}
	if chosen == 0 && !sdk.Before("4.5") {
		return 17
	}
	return max(chosen, oldest)
}
