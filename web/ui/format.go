package ui

import (
	"context"
	"fmt"
	"hash/fnv"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/botarena/botarena/internal/locale"
)

// Sentence makes a whole sentence of a message, which errors and verdicts write without capital or stop.
func Sentence(ctx context.Context, message locale.Text) string {
	text := In(ctx, message)
	if text == "" {
		return ""
	}
	stop := VisitOf(ctx).Language.FullStop()
	if text == message.EN {
		stop = locale.English.FullStop() // it has no translation
	}
	if stop == locale.English.FullStop() {
		// A first word with other characters in it is a file's or a player's name.
		if word, _, _ := strings.Cut(text, " "); word != "" && !strings.ContainsFunc(word, func(r rune) bool { return r < 'a' || r > 'z' }) {
			text = strings.ToUpper(text[:1]) + text[1:]
		}
	}
	if strings.Contains(text, "\n") || strings.HasSuffix(text, stop) || strings.HasSuffix(text, "?") {
		return text
	}
	return text + stop
}

// Number writes a count with its thousands apart.
func Number[N int | int32 | int64](n N) string {
	if n > -1000 && n < 1000 {
		return strconv.Itoa(int(n))
	}
	return fmt.Sprintf("%s,%03d", Number(n/1000), max(n%1000, -(n%1000)))
}

// Bytes writes a size in the largest binary unit that suits it.
func Bytes(n int64) string {
	size, units := float64(n), []string{"B", "KiB", "MiB", "GiB"}
	for size >= 1024 && len(units) > 1 {
		size, units = size/1024, units[1:]
	}
	return strings.TrimSuffix(fmt.Sprintf("%.1f", size), ".0") + " " + units[0]
}

// Millis writes a short time, such as a bot's for one turn.
func Millis(d time.Duration) string {
	precision := 100 * time.Microsecond
	if d < time.Millisecond {
		precision = 10 * time.Microsecond
	}
	return strconv.FormatFloat(float64(d.Round(precision).Microseconds())/1000, 'f', -1, 64) + " ms"
}

// UserPath is the page of a user.
func UserPath(name string) string { return "/users/" + url.PathEscape(name) }

// SpriteCells returns the little creature that stands for a name, as rows of cells.
func SpriteCells(name string) [7][7]bool {
	cells, _ := creature(name)
	return cells
}

// creature returns a name's cells, and one of six colours.
func creature(name string) (cells [7][7]bool, colour int) {
	hash := fnv.New64a()
	hash.Write([]byte(name))
	bits := hash.Sum64() * 0x9E3779B97F4A7C15 >> 32
	// The left half and the middle column: a fixed face, with the name deciding each '?'.
	for y, row := range [...]string{"????", ".?##", "?#.#", "?###", "?#??", "????", "???."} {
		for x, cell := range row {
			cells[y][x] = cell == '#' || cell == '?' && bits&1 == 1
			cells[y][6-x] = cells[y][x]
			if cell == '?' {
				bits >>= 1
			}
		}
	}
	return cells, int(bits % 6)
}

// sprite draws a name's creature as a path on a 7 by 7 grid.
func sprite(name string) (path string, colour int) {
	cells, colour := creature(name)
	var drawing strings.Builder
	for y, row := range cells {
		// One stroke for each run of cells keeps a long list's page small.
		start := 0
		for x := range len(row) + 1 {
			if x < len(row) && row[x] {
				continue
			}
			if x > start {
				drawing.Write([]byte{'M', byte('0' + start), ' ', byte('0' + y), 'H', byte('0' + x)})
			}
			start = x + 1
		}
	}
	return drawing.String(), colour
}

// Roughly writes a duration no more exactly than an estimate deserves.
func Roughly(ctx context.Context, d time.Duration) string {
	const day = 24 * time.Hour
	count := func(unit time.Duration) string { return Number(int64(d.Round(unit) / unit)) }
	switch {
	case d < 100*time.Second:
		return Tr(ctx, "%s s", count(time.Second))
	case d < 100*time.Minute:
		return Tr(ctx, "%s min", count(time.Minute))
	case d < 2*day:
		return Tr(ctx, "%s hours", count(time.Hour))
	}
	return Tr(ctx, "%s days", count(day))
}
