package bots

import (
	"archive/zip"
	"bytes"
	"cmp"
	"fmt"
	"net/http"
	"path"
	"strings"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/export"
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
	l.Submission, c, err = p.version(r)
	if err != nil {
		return l, c, err
	}
	l.files, err = p.contests.Submissions.Source(r.Context(), ui.User(r.Context()), l.ID)
	if err != nil {
		return l, c, err
	}
	l.name = cmp.Or(r.Form.Get("file"), l.Origin.Entry)
	if _, found := l.files[l.name]; !found {
		err = problem.New(problem.NotFound, "this version has no file %.200q", l.name)
	}
	return l, c, err
}

func (p pages) source(w http.ResponseWriter, r *http.Request) error {
	l, c, err := p.listing(r)
	if err != nil {
		return err
	}
	if text, ok := textOf(l.name, l.files[l.name]); ok {
		l.lines = highlight(r.Context(), l.name, l.Language, text)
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
		name := export.SavedName(p.contests.Languages, l.Language, path.Base(l.name))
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
