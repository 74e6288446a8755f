package bots

import (
	"archive/zip"
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"path"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/web/parts"
	"github.com/botarena/botarena/web/ui"
)

// maxShownLines bounds a page of source or of changes. The download has the rest.
const maxShownLines = 20_000

func sourcePath(submissionID int64, file string) string {
	return parts.Query(parts.SubmissionPath(submissionID)+"/source", "file", file)
}

// listing is one file of a version's source.
type listing struct {
	contest.Submission
	files source.Files
	name  string
	// lines is nil for a file that is not text.
	lines [][]token
}

func (p pages) listing(r *http.Request) (l listing, c contest.Contest, err error) {
	if l.Submission, c, err = p.version(r); err != nil {
		return l, c, err
	}
	if l.files, err = p.contests.Source(r.Context(), ui.User(r.Context()), l.ID); err != nil {
		return l, c, err
	}
	l.name = cmp.Or(r.Form.Get("file"), l.Entry)
	if _, found := l.files[l.name]; !found {
		err = problem.New(problem.NotFound, "this version has no file %.200q", "このバージョンに %.200q というファイルはありません", l.name)
	}
	return l, c, err
}

func (p pages) source(w http.ResponseWriter, r *http.Request) error {
	l, c, err := p.listing(r)
	if err != nil {
		return err
	}
	if text, ok := textOf(l.name, l.files[l.name]); ok {
		l.lines = highlight(l.name, l.Language, text)
	}
	return ui.Render(w, r, sourcePage(c, l))
}

// textOf returns a file as the compiler read it, so that its lines have the numbers in the build log.
func textOf(name string, content []byte) (string, bool) {
	text, _ := source.CleanFile(name, content)
	return strings.ToValidUTF8(string(text), "\uFFFD"), source.IsText(content)
}

// download gives the original bytes: of the one file that was asked for or that there is, or of all as a zip.
func (p pages) download(w http.ResponseWriter, r *http.Request) error {
	l, _, err := p.listing(r)
	if err != nil {
		return err
	}
	if len(l.files) == 1 || r.Form.Get("file") != "" {
		name := path.Base(l.name)
		if language, err := p.contests.Languages.Find(l.Language); err == nil && name == source.PasteName && len(language.Extensions) > 0 {
			name += language.Extensions[0]
		}
		return ui.Download(w, r, name, "application/octet-stream", l.files[l.name])
	}
	var archive bytes.Buffer
	zipper := zip.NewWriter(&archive)
	for _, name := range l.files.Names() {
		file, err := zipper.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: l.AcceptedAt})
		if err != nil {
			return err
		}
		if _, err := file.Write(l.files[name]); err != nil {
			return err
		}
	}
	if err := zipper.Close(); err != nil {
		return err
	}
	return ui.Download(w, r, fmt.Sprintf("%s-v%d.zip", l.Bot, l.Version), "application/zip", archive.Bytes())
}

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
			return problem.New(problem.NotFound, "this bot has no two versions whose source you may read", "このボットには、ソースコードを読めるバージョンが 2 つありません")
		}
		r.Form.Set("old", parts.ID(visible[1].ID))
		r.Form.Set("new", parts.ID(visible[0].ID))
	}
	var sides [2]source.Files
	for i, field := range []string{"old", "new"} {
		if b.indexOf(ui.FormID(r, field)) < 0 {
			return noSuchVersion()
		}
		if sides[i], err = p.contests.Source(ctx, ui.User(ctx), ui.FormID(r, field)); err != nil {
			return err
		}
	}
	changes, err := compareFiles(sides[0], sides[1])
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
}

// changedLine has the number 0 on a side where it does not exist.
type changedLine struct {
	before, after int
	text          string
}

func compareFiles(before, after source.Files) ([]change, error) {
	// A lone file is the same file, whether it was pasted or uploaded under any name.
	if len(before) == 1 && len(after) == 1 {
		before = source.Files{after.Names()[0]: before[before.Names()[0]]}
	}
	both := maps.Clone(before)
	maps.Copy(both, after)
	var changes []change
	shown := 0
	for _, name := range both.Names() {
		if bytes.Equal(before[name], after[name]) {
			continue
		}
		c, err := compareFile(name, before[name], after[name])
		if err != nil {
			return nil, err
		}
		if shown += c.added + c.removed; shown > maxShownLines {
			c.hunks = nil
		}
		changes = append(changes, c)
	}
	return changes, nil
}

func compareFile(name string, before, after []byte) (change, error) {
	c := change{name: name}
	oldText, wasText := textOf(name, before)
	newText, isText := textOf(name, after)
	if !wasText || !isText {
		return c, nil
	}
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
