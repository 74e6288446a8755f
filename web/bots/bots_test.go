package bots

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/source"
)

func TestLinkLines(t *testing.T) {
	files := []string{"main", "bot.h", "old bot.h", "src/a#1.py"}
	for log, want := range map[string]string{
		"main: In function ‘main’:\nmain:21:2: error: unknown type name": "main#21",
		"In file included from main:3:\n./bot.h:7:1: error":              "main#3 bot.h#7",
		`  File "src/a#1.py", line 21`:                                   "src/a#1.py#21",
		"error: unexpected closing delimiter\n  --> main:21:10":          "main#21",
		"old bot.h(4,1): error":                                          "old bot.h#4",
		"/usr/include/bot.h:9: note\ndomain:5":                           "",
	} {
		var links []string
		var text strings.Builder
		for _, piece := range linkLines(log, files) {
			text.WriteString(piece.text)
			if piece.file != "" {
				links = append(links, piece.file+"#"+piece.line)
			}
		}
		if got := strings.Join(links, " "); got != want || text.String() != log {
			t.Errorf("%q links to %q and reads %q; want %q", log, got, text.String(), want)
		}
	}
}

func TestHighlightingKeepsEveryLine(t *testing.T) {
	const text = "/* two\n   lines */\n\nint main() { return \"é\\n\" + 12; }\r odd\n\"unclosed\n\tend"
	for _, language := range []string{"cpp", "c", "python", "java", "go", "rust", "javascript", "typescript", "ruby", "php", "unheard-of"} {
		var lines []string
		coloured := false
		for _, line := range highlight(t.Context(), "main", language, text+"\n") {
			var joined strings.Builder
			for _, token := range line {
				joined.WriteString(token.text)
				coloured = coloured || token == struct{ class, text string }{"k", "return"}
			}
			lines = append(lines, joined.String())
		}
		if got := strings.Join(lines, "\n"); got != text || coloured == (language == "unheard-of") {
			t.Errorf("%s gives %q, coloured: %v", language, got, coloured)
		}
	}
}

func TestChangesCarryBothLineNumbers(t *testing.T) {
	var before []string
	for i := 1; i <= 30; i++ {
		before = append(before, fmt.Sprint("line ", i))
	}
	after := slices.Insert(slices.Delete(slices.Clone(before), 24, 25), 2, "new a", "new b")
	changes, err := compareFiles(t.Context(), source.Files{"main": []byte(strings.Join(before, "\r\n"))}, source.Files{"bot.py": []byte(strings.Join(after, "\n"))})
	if err != nil || len(changes) != 1 || len(changes[0].hunks) != 2 || changes[0].added != 2 || changes[0].removed != 1 {
		t.Fatalf("got %+v, %v", changes, err)
	}
	for _, line := range slices.Concat(changes[0].hunks...) {
		if line.before > 0 && before[line.before-1] != line.text || line.after > 0 && after[line.after-1] != line.text {
			t.Errorf("%+v is misnumbered", line)
		}
	}
}

func TestAxesHaveRoundTicksAroundTheirValues(t *testing.T) {
	for bounds, want := range map[[2]float64]string{
		{712, 1482}: "600 800 1000 1200 1400 1600", {0, 0.33}: "0 0.1 0.2 0.3 0.4", {0, 0}: "0 0.005", {-130, 20}: "−150 −100 −50 0 50",
	} {
		var labels []string
		for _, tick := range newAxis(bounds[0], bounds[1]).ticks() {
			labels = append(labels, tickLabel(tick))
		}
		if got := strings.Join(labels, " "); got != want {
			t.Errorf("%v has the ticks %s, want %s", bounds, got, want)
		}
	}
}

func TestHistoryBreaksAtANewVersionOrLeague(t *testing.T) {
	point := func(version int, league string, rating float64) contest.RatingPoint {
		return contest.RatingPoint{Version: version, League: league, Rating: rating, Low: 1000, High: 1400}
	}
	_, stretches := plotHistory([]contest.RatingPoint{point(1, "a", 1000), point(1, "a", 1400), point(1, "b", 1200), point(2, "b", 1200)})
	if len(stretches) != 3 || stretches[0].line != "0,1000 125,1000 375,0 500,0" || stretches[2].from != "75%" {
		t.Errorf("got %+v", stretches)
	}
}
