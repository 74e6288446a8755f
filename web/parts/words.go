package parts

import (
	"context"
	"math"
	"strconv"
	"strings"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/match"
	"github.com/botarena/botarena/internal/player"
	"github.com/botarena/botarena/internal/toolchain"
	"github.com/botarena/botarena/web/ui"
)

// Rating writes a rating, or an end of its interval.
func Rating(value float64) string {
	return strings.Replace(strconv.Itoa(int(math.Round(value))), "-", "−", 1)
}

// FewGames is the word for a rating that rests on few games. In a sealed table no more will come.
func FewGames(ctx context.Context, sealed bool) string {
	if sealed {
		return ui.Tr(ctx, "few games")
	}
	return ui.Tr(ctx, "provisional")
}

// MeanPlace writes an average finishing place.
func MeanPlace(row contest.Row) string { return strconv.FormatFloat(row.MeanPlace, 'f', 2, 64) }

// DivisionTitle names a division of a contest.
func DivisionTitle(ctx context.Context, c contest.Contest, name string) string {
	return ui.In(ctx, c.DivisionTitle(name))
}

// LeagueTitle names the league of a match. It is empty in a game without leagues.
func LeagueTitle(ctx context.Context, c contest.Contest, league string) string {
	if league == "" {
		return ""
	}
	for _, division := range c.Game.Divisions {
		if division.League == league {
			return ui.In(ctx, division.Title)
		}
	}
	return league
}

// LanguageTitle names a programming language, even one whose definition has since been removed.
func LanguageTitle(languages *toolchain.Languages, name string) string {
	if language, err := languages.Find(name); err == nil {
		return language.Title
	}
	return name
}

// VersionName is "v3", or the word for a draft.
func VersionName(ctx context.Context, version int) string {
	if version == 0 {
		return ui.Tr(ctx, "draft")
	}
	return "v" + strconv.Itoa(version)
}

var statusWords = map[contest.SubmissionStatus]locale.Text{
	contest.Queued:   locale.New("Queued"),
	contest.Fetching: locale.New("Fetching"),
	contest.Building: locale.New("Building"),
	contest.Built:    locale.New("Built"),
	contest.OnTrial:  locale.New("Trial"),
	contest.Playing:  locale.New("Playing"),
	contest.Ranked:   locale.New("Ranked"),
	contest.Failed:   locale.New("Failed"),
}

// StatusWord says how far a submission has come.
func StatusWord(ctx context.Context, status contest.SubmissionStatus) string {
	return ui.In(ctx, statusWords[status])
}

func statusTone(status contest.SubmissionStatus) ui.Tone {
	switch status {
	case contest.Ranked, contest.Built:
		return ui.Good
	case contest.Failed:
		return ui.Bad
	default:
		return ui.Busy
	}
}

var kindWords = map[contest.MatchKind]locale.Text{
	contest.LadderMatch:  locale.New("Ladder"),
	contest.RerunMatch:   locale.New("Rerun"),
	contest.TrialMatch:   locale.New("Trial"),
	contest.TryMatch:     locale.New("Try-out"),
	contest.CompareMatch: locale.New("Comparison"),
	contest.HumanMatch:   locale.New("Against a person"),
}

// KindWord says why a match was played.
func KindWord(ctx context.Context, kind contest.MatchKind) string { return ui.In(ctx, kindWords[kind]) }

var faultWords = map[match.Status]locale.Text{
	match.Invalid: locale.New("illegal answer"),
	match.Timeout: locale.New("timeout"),
	match.Memory:  locale.New("out of memory"),
	match.Crash:   locale.New("crash"),
}

// Outcome says how a seat of a played match did.
func Outcome(ctx context.Context, m contest.Match, seat int) (ui.Tone, string) {
	rank := m.Players[seat].Rank
	switch {
	case len(m.Players) > 2 && rank == 1:
		return ui.Good, ui.Tr(ctx, "Place %d", rank)
	case len(m.Players) > 2:
		return ui.Plain, ui.Tr(ctx, "Place %d", rank)
	case rank == m.Players[1-seat].Rank:
		return ui.Plain, ui.Tr(ctx, "Draw")
	case rank == 1:
		return ui.Good, ui.Tr(ctx, "Win")
	}
	return ui.Bad, ui.Tr(ctx, "Loss")
}

// Versus names all who sit in a match.
func Versus(ctx context.Context, m contest.Match) string {
	names := make([]string, len(m.Seated))
	for i, seat := range m.Seated {
		names[i] = player.ShortName(seat.Name())
	}
	return strings.Join(names, ui.Tr(ctx, " vs "))
}

// RankRange is the ranks between which a row probably belongs.
func RankRange(row contest.Row) string {
	if row.BestRank == row.WorstRank {
		return strconv.Itoa(row.BestRank)
	}
	return strconv.Itoa(row.BestRank) + "–" + strconv.Itoa(row.WorstRank)
}

// OptionValue words the value of a game's option, if it is a switch.
func OptionValue(value string) locale.Text {
	switch value {
	case "on":
		return locale.New("On")
	case "off":
		return locale.New("Off")
	}
	return locale.Verbatim(value)
}

// PeopleCanPlay reports whether a person can take a seat against a contest's bots.
func PeopleCanPlay(c contest.Contest) bool { return c.Game.Human && c.Playable() }
