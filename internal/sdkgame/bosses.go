package sdkgame

import (
	"bytes"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/internal/toolchain"
)

// Boss is a bot that could guard a level.
type Boss struct {
	// Path is where it lies in the project, and File is the name under which it is built.
	Path, File string
	Source     []byte
	// Language is nil if botarena has none for it.
	Language *toolchain.Language
}

// Blank reports whether its author has left only a word, such as "redacted", in the place of a program.
func (b Boss) Blank() bool {
	const fewWords = 3
	return !source.IsText(b.Source) || len(bytes.Fields(b.Source)) <= fewWords && !bytes.ContainsAny(b.Source, `("'`)
}

// Bosses lists a level's candidates, the preferred first: the organiser's, and then the level's own or the shared ones.
func (p *Project) Bosses(level int, languages *toolchain.Languages) []Boss {
	own := p.named(levelFolder(level), "boss")
	if len(own) == 0 {
		own = p.named(configFolder, "boss")
	}
	var bosses []Boss
	for _, name := range slices.Concat(p.named(BossesFolder, fmt.Sprint("boss", level)), p.named(BossesFolder, "boss"), own) {
		extension := strings.ToLower(path.Ext(name))
		if extension == ".py3" {
			extension = ".py"
		}
		boss := Boss{Path: name, File: "Boss" + extension, Source: p.Files[name]}
		for _, language := range languages.All() {
			if boss.Language == nil && slices.Contains(language.Extensions, extension) {
				boss.Language = language
			}
		}
		bosses = append(bosses, boss)
	}
	return bosses
}

// named lists the files of a folder that have a name, in any case and with any extension.
func (p *Project) named(folder, stem string) []string {
	var names []string
	for _, name := range Under(p.Files, folder).Names() {
		if strings.EqualFold(strings.TrimSuffix(name, path.Ext(name)), stem) {
			names = append(names, folder+name)
		}
	}
	return names
}

// Boss returns the candidate that passed its check, or before any check the first that looks like a program.
func (p *Project) Boss(level int, choices Choices, languages *toolchain.Languages) (Boss, bool) {
	passed, checked := choices.Bosses[level]
	for _, boss := range p.Bosses(level, languages) {
		if boss.Language != nil && !boss.Blank() && (!checked || boss.Path == passed) {
			return boss, true
		}
	}
	return Boss{}, false
}
