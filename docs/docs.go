// Package docs embeds the part of the manual that the site shows to contestants.
package docs

import "embed"

// Guide holds the contestant's guide, the pages that it leads to, and their pictures.
// A page is NAME.md in English, and NAME.LANGUAGE.md where it has been translated.
//
//go:embed competing.md competing.*.md workshop.md improving.md debug-drawing.md ratings.md sources.md languages.md cli.md limits.md
//go:embed images/workshop.png images/leaderboard.png
var Guide embed.FS
