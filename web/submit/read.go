package submit

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"mime/multipart"
	"net/http"

	"github.com/botarena/botarena/internal/limit"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/web/ui"
)

const (
	// maxTypedBytes bounds all fields together. It is above a source file's limit, so that a long paste is refused but kept.
	maxTypedBytes = 4 << 20
	// maxBodyBytes is how far the form is read. Files past their own limit are dropped, to reach the fields after them.
	maxBodyBytes = 2 * source.MaxArchiveBytes
	maxParts     = 2 * source.MaxFiles
	// maxPartHeaderBytes bounds the name of a field or a file.
	maxPartHeaderBytes = 4096
)

// receiveBody reads the body into the job, and does not look at it.
func receiveBody(w http.ResponseWriter, r *http.Request, job *limit.Job) error {
	body := http.MaxBytesReader(w, r.Body, maxBodyBytes)
	kept := io.Reader(body)
	if ui.User(r.Context()) == nil {
		kept = io.LimitReader(body, maxTypedBytes) // enough to show a visitor what they typed
	}
	err := job.Receive(kept)
	_, _ = io.Copy(io.Discard, body) // A browser shows no answer until it has sent everything.
	if errors.Is(err, limit.ErrUnreadable) {
		return ui.Unreadable(err)
	}
	return err
}

// parseBody adds the fields that the job received to r.Form, as far as they can be read, and returns the files.
func parseBody(r *http.Request, job *limit.Job) (source.Files, error) {
	r.Body = io.NopCloser(job.Body())
	if err := ui.ParseForm(job, r, maxTypedBytes); err != nil {
		return nil, err
	}
	reader, err := r.MultipartReader()
	if err != nil {
		return nil, nil //nolint:nilerr // a URL-encoded form, which is parsed already
	}
	u := upload{files: source.Files{}}
	u.contents.Grow(int(min(job.Body().Size(), source.MaxArchiveBytes+1)) + bytes.MinRead)
	err = u.readParts(r, reader)
	if r.Form.Get("origin") != uploaded {
		return nil, err
	}
	return u.files, cmp.Or(u.refusal, err)
}

// upload gathers a form's files.
type upload struct {
	files source.Files
	// contents holds the files one after another. It is made once, since growing it would double the memory.
	contents bytes.Buffer
	refusal  error
}

func (u *upload) readParts(r *http.Request, reader *multipart.Reader) error {
	typedRoom := int64(maxTypedBytes)
	for range maxParts {
		part, err := reader.NextPart()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return ui.Unreadable(err)
		}
		if len(part.Header.Get("Content-Disposition")) > maxPartHeaderBytes {
			return problem.New(problem.Invalid, "the name of a file is too long; shorten it")
		}
		if part.FileName() != "" {
			if err := u.add(part); err != nil {
				return ui.Unreadable(err)
			}
			continue
		}
		value, err := io.ReadAll(http.MaxBytesReader(nil, part, typedRoom))
		if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
			return problem.New(problem.TooLarge, "the pasted source is too large: the limit for a source file is %s", ui.Bytes(source.MaxFileBytes))
		} else if err != nil {
			return ui.Unreadable(err)
		}
		// Source may be in any encoding.
		if part.FormName() != "source" && !ui.IsText(string(value)) {
			return ui.NotText(part.FormName())
		}
		typedRoom -= int64(len(value))
		r.Form.Add(part.FormName(), string(value))
	}
	return problem.New(problem.TooLarge, "there are too many files, and the limit is %d files: leave out or merge some", source.MaxFiles)
}

func (u *upload) add(part *multipart.Part) error {
	if u.refusal != nil {
		return nil //nolint:nilerr // the rest of the form is still read, so that what was typed is kept
	}
	start := u.contents.Len()
	_, err := u.contents.ReadFrom(io.LimitReader(part, int64(source.MaxArchiveBytes+1-start)))
	end := u.contents.Len()
	_, repeated := u.files[part.FileName()]
	switch {
	case end > source.MaxArchiveBytes:
		u.refusal = problem.New(problem.TooLarge, "the upload is too large: the limit is %s", ui.Bytes(source.MaxArchiveBytes))
	case repeated:
		u.refusal = problem.New(problem.Invalid, "two files are named %.200q; upload their folders as a zip", part.FileName())
	default:
		u.files[part.FileName()] = u.contents.Bytes()[start:end:end]
	}
	return err
}
