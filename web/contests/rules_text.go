package contests

import (
	"context"

	"github.com/a-h/templ"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/web/markdown"
	"github.com/botarena/botarena/web/ui"
)

// Rules are a contest's rules and settings, for another page directly below the contest's, where their links work too.
func Rules(ctx context.Context, c contest.Contest) (templ.Component, error) {
	text, err := locale.ReadMarkdown(c.Game.Files, "rules", ui.VisitOf(ctx).Language)
	if err != nil {
		return nil, err
	}
	rules, err := markdown.Render(text)
	return templ.Join(templ.Raw(`<article class="prose">`+rules.HTML+`</article>`), settingsPanel(c)), err
}
