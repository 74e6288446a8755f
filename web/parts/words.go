package parts

import (
	"context"
	"math"
	"strconv"
	"strings"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/match"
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
		return ui.T(ctx, "few games", "対戦数が少ない")
	}
	return ui.T(ctx, "provisional", "暫定")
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
		return ui.T(ctx, "draft", "お試し版")
	}
	return "v" + strconv.Itoa(version)
}

var statusWords = map[contest.SubmissionStatus]locale.Text{
	contest.Queued:   locale.New("Queued", "待機中"),
	contest.Fetching: locale.New("Fetching", "取得中"),
	contest.Building: locale.New("Building", "ビルド中"),
	contest.Built:    locale.New("Built", "ビルド済み"),
	contest.OnTrial:  locale.New("Trial", "試験対戦"),
	contest.Playing:  locale.New("Playing", "対戦中"),
	contest.Ranked:   locale.New("Ranked", "順位あり"),
	contest.Failed:   locale.New("Failed", "失敗"),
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
	contest.LadderMatch:  locale.New("Ladder", "ランク戦"),
	contest.RerunMatch:   locale.New("Rerun", "再実行"),
	contest.TrialMatch:   locale.New("Trial", "試験対戦"),
	contest.TryMatch:     locale.New("Try-out", "お試し対戦"),
	contest.CompareMatch: locale.New("Comparison", "比較"),
	contest.HumanMatch:   locale.New("Against a person", "人との対戦"),
}

// KindWord says why a match was played.
func KindWord(ctx context.Context, kind contest.MatchKind) string { return ui.In(ctx, kindWords[kind]) }

var faultWords = map[match.Status]locale.Text{
	match.Invalid: locale.New("illegal answer", "不正な出力"),
	match.Timeout: locale.New("timeout", "時間切れ"),
	match.Memory:  locale.New("out of memory", "メモリ超過"),
	match.Crash:   locale.New("crash", "異常終了"),
}

// Outcome says how a seat of a played match did.
func Outcome(ctx context.Context, m contest.Match, seat int) (ui.Tone, string) {
	rank := m.Players[seat].Rank
	switch {
	case len(m.Players) > 2 && rank == 1:
		return ui.Good, ui.T(ctx, "Place %d", "%d 位", rank)
	case len(m.Players) > 2:
		return ui.Plain, ui.T(ctx, "Place %d", "%d 位", rank)
	case rank == m.Players[1-seat].Rank:
		return ui.Plain, ui.T(ctx, "Draw", "引き分け")
	case rank == 1:
		return ui.Good, ui.T(ctx, "Win", "勝ち")
	}
	return ui.Bad, ui.T(ctx, "Loss", "負け")
}

// Versus names all who sit in a match.
func Versus(ctx context.Context, m contest.Match) string {
	names := make([]string, len(m.Seated))
	for i, seat := range m.Seated {
		names[i] = seat.Name()
	}
	return strings.Join(names, ui.T(ctx, " vs ", " 対 "))
}

// RankRange is the ranks between which a row probably belongs.
func RankRange(row contest.Row) string {
	if row.BestRank == row.WorstRank {
		return strconv.Itoa(row.BestRank)
	}
	return strconv.Itoa(row.BestRank) + "–" + strconv.Itoa(row.WorstRank)
}

// PeopleCanPlay reports whether a person can take a seat against a contest's bots.
func PeopleCanPlay(c contest.Contest) bool { return c.Game.Human && !c.GameMissing }
