package sdkgame

import (
	"regexp"
	"strings"

	"github.com/botarena/botarena/internal/locale"
)

var (
	licenceFile = regexp.MustCompile(`(?i)^(un)?licen[cs]e|^copying`)
	readmeFile  = regexp.MustCompile(`(?i)^readme`)
	// licenceMention is where a README begins to speak of its licence.
	licenceMention = regexp.MustCompile(`(?i)licen[cs]e|WTFPL`)
)

// knownLicences go from the particular to the general, since a licence's text may name another.
var knownLicences = []struct{ name, sign string }{
	{"GNU AGPL", `gnu affero general public license version|\bagpl`},
	{"GNU LGPL", `gnu lesser general public license version|\blgpl`},
	{"GNU GPL", `gnu general public license|\bgpl`},
	{"Apache 2.0", `apache license|apache[- ]2`},
	{"MPL", `mozilla public license`},
	{"Creative Commons NonCommercial", `attribution-noncommercial|cc[- ]by-nc`},
	{"Creative Commons", `creative commons`},
	{"MIT", `\bmit\b|permission is hereby granted, free of charge`},
	{"BSD", `\bbsd\b|redistribution and use in source and binary forms`},
	{"WTFPL", `wtfpl|do what the f\S+ you want`},
	{"Unlicense", `\bunlicense\b|free and unencumbered software`},
}

// A licence gives its name within titleBytes, and a README's section on licences ends within sectionBytes.
const titleBytes, sectionBytes = 1000, 4000

func statesLicence(name string) bool {
	return licenceFile.MatchString(name) || readmeFile.MatchString(name)
}

// licencesNamed goes by the head of a text, the likeliest first.
func licencesNamed(content []byte, headBytes int) []string {
	words := strings.ToLower(strings.Join(strings.Fields(string(content[:min(len(content), headBytes)])), " "))
	var names []string
	for _, known := range knownLicences {
		if regexp.MustCompile(known.sign).MatchString(words) {
			names = append(names, known.name)
		}
	}
	return names
}

// Licence is what was found of the terms of the game or of its SDK.
type Licence struct {
	Text locale.Text
	// Open means that it is a well-known licence that lets anyone host the game.
	Open bool
}

// Licences returns the game's and the SDK's, for the organiser to weigh before hosting them.
func (p *Project) Licences() []Licence {
	sdk := Licence{Text: locale.Sprintf("CodinGame's SDK %s is under the MIT licence.", p.SDK), Open: true}
	if Version("4.5.0").Before(p.SDK) || p.SDK.numbers() == nil {
		sdk = Licence{Text: locale.Sprintf("CodinGame's SDK %s is under Creative Commons Attribution-NonCommercial 4.0, which forbids commercial use.", p.SDK)}
	}
	return []Licence{p.gamesLicence(), sdk}
}

func (p *Project) gamesLicence() Licence {
	found := locale.New("The game has no licence, so its authors have given no permission to host it or to show its art.")
	if p.Licence != "" {
		found = locale.Sprintf("The game's licence is %s, according to its %s.", p.Licence, pomFile)
	}
	for _, name := range p.Files.Names() {
		if depth(name) > 0 || !statesLicence(name) {
			continue
		}
		content := text(p.Files, name)
		if licenceFile.MatchString(name) {
			named := licencesNamed(content, titleBytes)
			if len(named) == 0 {
				return Licence{Text: locale.Sprintf("The game has terms of its own in %s: read them.", name)}
			}
			isOpen := !strings.HasPrefix(named[0], "Creative Commons")
			return Licence{Text: locale.Sprintf("The game's licence is %s, according to its %s.", named[0], name), Open: isOpen}
		}
		if at := licenceMention.FindIndex(content); at != nil {
			const before = 20 // as in "the MIT licence"
			if named := licencesNamed(content[max(0, at[0]-before):], sectionBytes); len(named) > 0 {
				found = locale.Sprintf("The game has no licence file, but its %s names %s: read what it says.", name, strings.Join(named, ", "))
			}
		}
	}
	return Licence{Text: found}
}
