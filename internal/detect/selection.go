package detect

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/internal/toolchain"
)

// Selection is which files are the bot, and which are not. It is stored as JSON beside the files:
// add fields, and rename none.
type Selection struct {
	toolchain.Recipe
	// Include is what the contestant asked to have put back.
	Include []string `json:"include,omitempty"`
	// LeftOut lists up to maxListed paths that the bot does not get. One that ends in a slash is a
	// whole folder. LeftOutFiles counts all the files.
	LeftOut      []string `json:"left_out,omitempty"`
	LeftOutFiles int      `json:"left_out_files,omitempty"`
	// LooksLike names the language that the entry point is plainly in, if it is built as another.
	LooksLike string `json:"looks_like,omitempty"`
}

// Plan returns how to build the selected files for a role. It guesses nothing about them.
func (s Selection) Plan(languages *toolchain.Languages, g *game.Game, role string, stored source.Files) (*toolchain.Plan, error) {
	plan, err := languages.Plan(s.Recipe, stored)
	if err != nil {
		return nil, err
	}
	plan.Advice = s.languageAdvice(languages.All())
	wrapper, err := wrap(g, role, plan.Language, plan.Entry, plan.Files[plan.Entry])
	if err != nil {
		return nil, err
	}
	if wrapper != nil {
		plan.Wrapper = &toolchain.Wrapper{Explain: wrapper.Explain}
		for _, attempt := range wrapper.Attempts {
			plan.Wrapper.Attempts = append(plan.Wrapper.Attempts, toolchain.Attempt{Path: attempt.Path, Source: attempt.Source, Check: checkOf(attempt.Probe)})
		}
	}
	return plan, nil
}

// languageAdvice is the zero Text unless the entry point looks like another language.
func (s Selection) languageAdvice(languages []*toolchain.Language) locale.Text {
	i := slices.IndexFunc(languages, func(language *toolchain.Language) bool { return language.Name == s.LooksLike })
	if i < 0 {
		return locale.Text{}
	}
	likely := languages[i]
	if likely.IsSource(s.Entry) || s.Entry == source.PasteName {
		return locale.Sprintf("the code looks like %s, so choose that language", likely.Title)
	}
	return locale.Sprintf("%s looks like %s, so rename it to %s", s.Entry, likely.Title, likely.NameFor(s.Entry))
}

// SameBuild reports whether two selections from the same files give the same program.
func (s Selection) SameBuild(other Selection) bool {
	// As JSON, an empty list equals one that was never set. Strings cannot fail to be marshalled.
	ours, _ := json.Marshal(s.Recipe)
	theirs, _ := json.Marshal(other.Recipe)
	return bytes.Equal(ours, theirs)
}

// LeftOutNote names the first few paths that were left out. It is the zero Text if none was.
func (s Selection) LeftOutNote() locale.Text {
	const shown = 12
	if len(s.LeftOut) == 0 {
		return locale.Text{}
	}
	list := strings.Join(s.LeftOut[:min(len(s.LeftOut), shown)], ", ")
	if len(s.LeftOut) > shown {
		list += ", …"
	}
	return locale.Sprintf("left out, as not part of the bot: %s", list)
}

func wrap(g *game.Game, role, language, entry string, text []byte) (*game.Wrapper, error) {
	if g == nil || g.Wrap == nil {
		return nil, nil //nolint:nilnil // as Game.Wrap reports an ordinary program
	}
	return g.Wrap(game.Unwrapped{Role: role, Language: language, Path: entry, Source: text})
}
