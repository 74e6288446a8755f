package bots

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/web/parts"
	"github.com/botarena/botarena/web/ui"
)

// What one page compares, counting both versions of each file that differs. Files past that are only named.
const (
	maxComparedBytes = 3 << 20
	maxComparedLines = 100_000
)

// diffable lists the versions whose source the reader may see.
func diffable(versions []contest.Submission) []contest.Submission {
	return slices.DeleteFunc(slices.Clone(versions), func(v contest.Submission) bool { return !readable(v) })
}

func (p pages) diff(w http.ResponseWriter, r *http.Request) error {
	ctx := r.Context()
	b, err := p.profile(r)
	if err != nil {
		return err
	}
	if visible := diffable(b.versions); !r.Form.Has("old") && !r.Form.Has("new") {
		if len(visible) < 2 {
			return problem.New(problem.NotFound, "this bot has no two versions whose source you may read")
		}
		r.Form.Set("old", parts.ID(visible[1].ID))
		r.Form.Set("new", parts.ID(visible[0].ID))
	}
	var sides [2]source.Files
	for i, field := range []string{"old", "new"} {
		if b.indexOf(ui.FormID(r, field)) < 0 {
			return noSuchVersion()
		}
		sides[i], err = p.contests.Submissions.Source(ctx, ui.User(ctx), ui.FormID(r, field))
		if err != nil {
			return err
		}
	}
	changes, err := compareFiles(ctx, sides[0], sides[1])
	if err != nil {
		return err
	}
	return ui.Render(w, r, diffPage(b, ui.Form{Values: r.Form}, changes))
}

// change is how one file differs. It has no hunks when it is not text, or when the page is full.
type change struct {
	name           string
	hunks          [][]changedLine
	added, removed int
	// tooLarge says that the file was not compared, so that its counts are unknown.
	tooLarge bool
}

// changedLine has the number 0 on a side where it does not exist.
type changedLine struct {
	before, after int
	text          string
}

func compareFiles(ctx context.Context, before, after source.Files) ([]change, error) {
	// A lone file is the same file, whether it was pasted or uploaded under any name.
	if len(before) == 1 && len(after) == 1 {
		before = source.Files{after.Names()[0]: before[before.Names()[0]]}
	}
	both := maps.Clone(before)
	maps.Copy(both, after)
	var changes []change
	room := pageRoom{bytes: maxComparedBytes, lines: maxComparedLines, shown: maxShownLines}
	for _, name := range both.Names() {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if bytes.Equal(before[name], after[name]) {
			continue
		}
		c, err := room.compare(name, before[name], after[name])
		if err != nil {
			return nil, fmt.Errorf("compare %q: %w", name, err)
		}
		changes = append(changes, c)
	}
	return changes, nil
}

// pageRoom is what a page may still compare and show.
type pageRoom struct{ bytes, lines, shown int }

// compare checks each size before the step whose cost follows it.
func (room *pageRoom) compare(name string, before, after []byte) (change, error) {
	size := len(before) + len(after)
	if size > room.bytes {
		return change{name: name, tooLarge: true}, nil
	}
	room.bytes -= size
	oldText, wasText := textOf(name, before)
	newText, isText := textOf(name, after)
	if !wasText || !isText {
		return change{name: name}, nil
	}
	lines := strings.Count(oldText, "\n") + strings.Count(newText, "\n")
	if lines > room.lines {
		return change{name: name, tooLarge: true}, nil
	}
	room.lines -= lines
	c, err := compareTexts(name, oldText, newText)
	shown := 0
	for _, hunk := range c.hunks {
		shown += len(hunk)
	}
	if shown > room.shown {
		c.hunks = nil
	} else {
		room.shown -= shown
	}
	return c, err
}

func compareTexts(name, oldText, newText string) (change, error) {
	c := change{name: name}
	diff, err := udiff.ToUnifiedDiff(name, name, oldText, udiff.Lines(oldText, newText), udiff.DefaultContextLines)
	for _, hunk := range diff.Hunks {
		var lines []changedLine
		oldNumber, newNumber := hunk.FromLine, hunk.FromLine+c.added-c.removed
		for _, line := range hunk.Lines {
			changed := changedLine{oldNumber, newNumber, strings.TrimSuffix(line.Content, "\n")}
			switch line.Kind {
			case udiff.Insert:
				changed.before, newNumber, c.added = 0, newNumber+1, c.added+1
			case udiff.Delete:
				changed.after, oldNumber, c.removed = 0, oldNumber+1, c.removed+1
			default:
				oldNumber, newNumber = oldNumber+1, newNumber+1
			}
			lines = append(lines, changed)
		}
		c.hunks = append(c.hunks, lines)
	}
	return c, err
}
