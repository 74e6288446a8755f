package admin

import (
	"context"
	"regexp"
	"strings"

	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/web/ui"
)

// The audit log is stored in English, as the API gives it. This file words it for the reader, old entries included.
// What it does not recognise, such as a reason that someone typed, is shown as it stands.

var numberedSubject = regexp.MustCompile(`^(bot|match|rerun|submission|job|user|game version) (\d+)(?: \((.*) in (\S+)\))?$`)

func subjectWords(ctx context.Context, entry identity.AuditEntry) string {
	if entry.Action == "site.update" {
		return ui.Tr(ctx, "site")
	}
	found := numberedSubject.FindStringSubmatch(entry.Subject)
	isName := strings.HasPrefix(entry.Action, "user.") && entry.Action != "user.delete"
	if found == nil || isName {
		return entry.Subject
	}
	switch id := ui.ParseID(found[2]); found[1] {
	case "bot":
		return ui.Tr(ctx, "bot %d (%s in %s)", id, found[3], found[4])
	case "match":
		return ui.Tr(ctx, "match %d", id)
	case "rerun":
		return ui.Tr(ctx, "rerun %d", id)
	case "submission":
		return ui.Tr(ctx, "submission %d", id)
	case "job":
		return ui.Tr(ctx, "job %d", id)
	case "user":
		return ui.Tr(ctx, "user %d", id)
	default:
		return ui.Tr(ctx, "game version %d", id)
	}
}

var number = regexp.MustCompile(`\d+`)

func detailWords(ctx context.Context, entry identity.AuditEntry) string {
	var numbers []int64
	shape := number.ReplaceAllStringFunc(entry.Detail, func(digits string) string {
		numbers = append(numbers, ui.ParseID(digits))
		return "0"
	})
	switch entry.Action + ": " + shape {
	case "rerun.publish: as the final":
		return ui.Tr(ctx, "as the final")
	case "contest.move: to game version 0":
		return ui.Tr(ctx, "to game version %d", numbers[0])
	case "bot.reactivate: version 0", "source.hide: version 0":
		return ui.Tr(ctx, "version %d", numbers[0])
	case "participant.import: 0 created, 0 existing added, 0 updated":
		return ui.Tr(ctx, "%d created, %d existing added, %d updated", numbers[0], numbers[1], numbers[2])
	case "participant.links: 0 links":
		return ui.Tr(ctx, "%d links", numbers[0])
	}
	switch entry.Action {
	case "contest.update", "rerun.start", "site.update":
		return changeWords(ctx, entry.Detail)
	case "participant.extend":
		if name, takenAway := strings.CutSuffix(entry.Detail, ": none"); takenAway {
			return ui.Tr(ctx, "%s: %s", name, locale.New("none"))
		}
	}
	return entry.Detail
}

// auditField is a setting or a part of a rerun's request.
type auditField struct {
	label locale.Text
	// typed means that its value is somebody's own text, and so is never translated.
	typed bool
}

var auditFields = map[string]auditField{
	"title":                     {label: locale.New("Title"), typed: true},
	"description":               {label: locale.New("Description"), typed: true},
	"contact url":               {label: locale.New("Contact link"), typed: true},
	"invite code":               {label: locale.New("Invite code"), typed: true},
	"single league":             {label: locale.New("League"), typed: true},
	"name":                      {label: locale.New("The site's name"), typed: true},
	"divisions":                 {label: locale.New("Divisions"), typed: true},
	"visibility":                {label: locale.New("Who can see it")},
	"registration":              {label: locale.New("Who can make an account")},
	"registration closed":       {label: locale.New("Registration is closed: only organisers add participants")},
	"time for the first answer": {label: locale.New("CPU time, first answer")},
	"time for an answer":        {label: locale.New("CPU time, later answers")},
	"grace":                     {label: locale.New("Grace per match")},
	"memory":                    {label: locale.New("Memory")},
	"languages":                 {label: locale.New("Languages")},
	"options":                   {label: locale.New("Options")},
	"bots per user":             {label: locale.New("Bots per user")},
	"team size":                 {label: locale.New("Team size")},
	"ladder games":              {label: locale.New("Games for a new version")},
	"direct entry":              {label: locale.New("Direct entry to leagues")},
	"hide house source":         {label: locale.New("Hide the house bots' source")},
	"publish after the end":     {label: locale.New("Nobody may publish source before the end")},
	"opens at":                  {label: locale.New("Opens")},
	"deadline":                  {label: locale.New("Deadline")},
	"as of":                     {label: locale.New("Entrants as of")},
	"format":                    {label: locale.New("Format")},
	"seeds per pair":            {label: seedsLabel},
	"double elimination":        {label: locale.New("Double elimination")},
	"seeded from run":           {label: locale.New("Seeded from")},
	"budget":                    {label: budgetLabel},
	"reuse seeds":               {label: locale.New("Those of the last rerun, for the same entrants")},
	"rebuild":                   {label: locale.New("Build every entrant again first")},
	"everyone":                  {label: locale.New("One final for everyone, whatever their league")},
	"house bots":                {label: locale.New("House bots")},
}

var auditValues = map[string]locale.Text{
	"true": locale.New("On"), "false": locale.New("Off"),
	"public": locale.New("Public"), "unlisted": locale.New("Unlisted"), "private": locale.New("Private##a contest"),
	"open": locale.New("Open: anyone"), "invitation": locale.New("By invite code"), "closed": locale.New("Closed: only admins and rosters make accounts"),
	"round_robin": locale.New("Round robin"), "finals": locale.New("Adaptive finals"), "knockout": locale.New("Knockout"),
}

// changeWords words "name: value; name: old → new".
func changeWords(ctx context.Context, detail string) string {
	var lines []string
	for piece := range strings.SplitSeq(detail, "; ") {
		name, values, _ := strings.Cut(piece, ": ")
		field, known := auditFields[name]
		switch before, after, changed := strings.Cut(values, " → "); {
		case !known && len(lines) > 0: // the semicolon was part of a typed value
			lines[len(lines)-1] += "; " + piece
		case !known:
			lines = append(lines, piece)
		case changed:
			lines = append(lines, ui.Tr(ctx, "%s: %s → %s", field.label, field.word(before), field.word(after)))
		default:
			lines = append(lines, ui.Tr(ctx, "%s: %s", field.label, field.word(values)))
		}
	}
	return strings.Join(lines, ui.Tr(ctx, "; "))
}

func (f auditField) word(value string) locale.Text {
	if value == "none" {
		return locale.New("none")
	}
	if word, known := auditValues[value]; known && !f.typed {
		return word
	}
	return locale.Verbatim(value)
}
