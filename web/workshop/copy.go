package workshop

import (
	"bytes"
	"encoding/json"
	"errors"
	"net/http"
	"path"
	"strings"
	"unicode/utf8"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/workshop"
	"github.com/botarena/botarena/internal/limit"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/web/ui"
)

const (
	// maxEditableBytes is above a source file's limit, so that one which has grown too long can still be shortened.
	maxEditableBytes = 2 * source.MaxFileBytes
	// maxBodyBytes fits all of a bot's files, in base64 or with their line ends and quotes escaped.
	maxBodyBytes = 3 * source.MaxSubmissionBytes
)

// editable returns a file as an editor shows it, unless it is binary or too large.
// A file keeps its own bytes, whatever its encoding and line ends, until it is edited.
func editable(name string, content []byte) (text string, ok bool) {
	if len(content) > maxEditableBytes {
		return "", false
	}
	isPlain := func() bool { return utf8.Valid(content) && !bytes.ContainsAny(content, "\x00\r\ufeff") }
	if !isPlain() && source.IsText(content) {
		content, _ = source.CleanFile(name, content)
	}
	if !utf8.Valid(content) || bytes.IndexByte(content, 0) >= 0 {
		return "", false
	}
	return strings.ReplaceAll(string(content), "\r", "\n"), true
}

// file is WorkingFile in workshop.d.ts. In an edit it has one of Hash, Text and Data.
type file struct {
	Path string  `json:"path"`
	Hash string  `json:"hash,omitempty"`
	Text *string `json:"text,omitempty"`
	Data []byte  `json:"data,omitempty"`
	Size int     `json:"size,omitempty"`
}

// workingCopy is ServerCopy in workshop.d.ts.
type workingCopy struct {
	Revision int64 `json:"revision"`
	From     int64 `json:"from,omitempty"`
	// Files is left out for a script that has this revision.
	Files   fileList             `json:"files,omitempty"`
	Choices contest.BuildChoices `json:"choices"`
	// Match is the reader's latest play.
	Match int64 `json:"match"`
}

func describe(opened workshop.Copy) workingCopy {
	described := workingCopy{Revision: opened.Revision, From: opened.From, Choices: opened.BuildChoices}
	for _, name := range opened.Files.Names() {
		content := opened.Files[name]
		f := file{Path: name, Size: len(content)}
		if opened.Revision != 0 || opened.From != 0 { // a starter is stored nowhere, so its text must come back
			f.Hash = workshop.Hash(content)
		}
		if text, ok := editable(name, content); ok {
			f.Text = &text
		}
		described.Files = append(described.Files, f)
	}
	return described
}

func (p pages) readCopy(w http.ResponseWriter, r *http.Request) error {
	ctx := r.Context()
	d, err := p.desk(r)
	if err != nil {
		return err
	}
	var answer workingCopy
	answer.Revision, err = d.Revision(ctx)
	if err != nil {
		return err
	}
	if !r.Form.Has("known") || ui.FormID(r, "known") != answer.Revision {
		opened, err := d.Open(ctx)
		if err != nil {
			return err
		}
		answer = describe(opened)
	}
	answer.Match, err = d.LastMatch(ctx)
	if err != nil {
		return err
	}
	return sendJSON(w, http.StatusOK, answer)
}

// sentEdit is a state that the script wants saved or, if Aside, kept as a snapshot.
type sentEdit struct {
	workingCopy
	Aside bool `json:"aside"`
	// Overwrites, unless empty, is the reason to keep the state that this one replaces.
	Overwrites contest.SnapshotReason `json:"overwrites"`
}

func (sent sentEdit) edit() workshop.Edit {
	edit := workshop.Edit{Revision: sent.Revision, From: sent.From, Kept: map[string]string{}}
	edit.Files, edit.BuildChoices = source.Files{}, sent.Choices
	if sent.Overwrites == contest.Conflicting || sent.Overwrites == contest.Replaced {
		edit.Reason = sent.Overwrites
	}
	for _, f := range sent.Files {
		switch {
		case f.Hash != "":
			edit.Kept[f.Path] = f.Hash
		case f.Text != nil:
			edit.Files[f.Path] = []byte(*f.Text)
		default:
			edit.Files[f.Path] = f.Data
		}
	}
	return edit
}

// readBody reads a whole request into a job, which the caller must close.
func readBody(w http.ResponseWriter, r *http.Request, maxBytes int64) (*limit.Job, error) {
	job, err := ui.BeginJob(r)
	if err != nil {
		return nil, err
	}
	err = job.Receive(http.MaxBytesReader(w, r.Body, maxBytes))
	if errors.Is(err, limit.ErrUnreadable) {
		err = ui.Unreadable(err)
	}
	if err != nil {
		job.Close()
		return nil, err
	}
	return job, nil
}

func (p pages) saveCopy(w http.ResponseWriter, r *http.Request) error {
	ctx := r.Context()
	d, err := p.desk(r)
	if err != nil {
		return err
	}
	job, err := readBody(w, r, maxBodyBytes)
	if err != nil {
		return err
	}
	defer job.Close()
	if err := job.Wait(ctx, job.BodyLane()); err != nil {
		return err
	}
	var sent sentEdit
	if err := json.NewDecoder(job.Body()).Decode(&sent); err != nil {
		if problem.From(err) != nil {
			return err
		}
		return ui.Unreadable(err)
	}
	var saved workshop.Saved
	if sent.Aside {
		err = d.SetAside(ctx, sent.edit())
	} else {
		saved, err = d.Save(ctx, sent.edit())
	}
	if err != nil {
		return err
	}
	if err := sendJSON(job, http.StatusOK, map[string]any{"revision": saved.Revision, "hashes": saved.Listing.Hashes}); err != nil {
		return err
	}
	return job.Send(w)
}

// fileList stops decoding past the limit on files, since each takes far more memory than the three bytes that spell it.
type fileList []file

func (l *fileList) UnmarshalJSON(data []byte) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	if _, err := decoder.Token(); err != nil {
		return err
	}
	for decoder.More() && len(*l) <= source.MaxFiles {
		var f file
		if err := decoder.Decode(&f); err != nil {
			return err
		}
		*l = append(*l, f)
	}
	return source.CheckTotals(len(*l), 0)
}

func (p pages) download(w http.ResponseWriter, r *http.Request) error {
	d, err := p.desk(r)
	if err != nil {
		return err
	}
	opened, err := d.Open(r.Context())
	if err != nil {
		return err
	}
	name := r.Form.Get("file")
	content, found := opened.Files[name]
	if !found {
		return problem.New(problem.NotFound, "the working copy has no file %.200q", name)
	}
	return ui.Download(w, r, path.Base(name), "application/octet-stream", content)
}
