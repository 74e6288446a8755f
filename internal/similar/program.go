// Package similar measures how much two bots have in common: in their source, or in their answers to the same
// inputs. What it finds is evidence for a person, never a verdict. It runs nothing, and knows no database.
package similar

import (
	"slices"

	"github.com/botarena/botarena/internal/detect"
	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/internal/toolchain"
)

// File is one file of source, as clean text.
type File struct {
	Name     string
	Language *toolchain.Language
	Text     []byte
}

// Program is the files of one bot.
type Program []File

// Size is the length of its text in bytes.
func (p Program) Size() (size int) {
	for _, file := range p {
		size += len(file.Text)
	}
	return size
}

// ProgramOf returns the files that a stored recipe builds.
func ProgramOf(languages *toolchain.Languages, recipe toolchain.Recipe, files source.Files) (Program, error) {
	language, err := languages.Find(recipe.Language)
	if err != nil {
		return nil, err
	}
	var program Program
	for _, name := range recipe.Code {
		text, _ := language.Clean(name, files[name], recipe.Encodings[name])
		program = append(program, File{name, language, text})
	}
	return program, nil
}

// FindProgram returns all source among some files. It takes more than a build would, since a folder may hold
// several bots, or one that does not build.
func FindProgram(languages *toolchain.Languages, files source.Files) (Program, error) {
	all := languages.All()
	var program Program
	// Detection knows a file whose name tells nothing, and the language of a header.
	if found, err := detect.Bot(languages, detect.Request{Files: files}); err == nil {
		program, err = ProgramOf(languages, found.Recipe, files)
		if err != nil {
			return nil, err
		}
	}
	taken := map[string]bool{}
	for _, file := range program {
		taken[file.Name] = true
	}
	for _, name := range files.Names() {
		content := files[name]
		owner := slices.IndexFunc(all, func(language *toolchain.Language) bool { return language.Owns(name) })
		if taken[name] || owner < 0 || source.CheckFile(name, content) != nil || !source.IsText(content) {
			continue
		}
		text, _ := all[owner].Clean(name, content, source.EncodingOf(content))
		program = append(program, File{name, all[owner], text})
	}
	if len(program) == 0 {
		return nil, problem.New(problem.Invalid, "it has no source in a language that botarena knows")
	}
	return program, nil
}

// Starters returns the starters that some games have in the languages of some programs.
func Starters(games []*game.Game, programs []Program) ([]Program, error) {
	used := map[*toolchain.Language]bool{}
	for _, file := range slices.Concat(programs...) {
		used[file.Language] = true
	}
	var starters []Program
	for _, g := range games {
		for language := range used {
			starter, err := g.Starter(language.Name)
			if problem.Is(err, problem.NotFound) {
				continue
			}
			if err != nil {
				return nil, err
			}
			starters = append(starters, Program{{"starter" + starter.Extension, language, starter.Source}})
		}
	}
	return starters, nil
}

// hashOf is the same in every process, so that scores are too.
func hashOf(text string) uint64 {
	hash := uint64(len(text))
	for i := range len(text) {
		hash = mix(hash, uint64(text[i]))
	}
	return hash
}

// mix adds a value to a hash.
func mix(hash, value uint64) uint64 {
	hash = (hash ^ value) * 0x9e3779b97f4a7c15
	return hash ^ hash>>29
}
