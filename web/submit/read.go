package submit

import (
	"cmp"
	"errors"
	"io"
	"mime/multipart"
	"net/http"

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
	// uploadMemory bounds the large uploads that are held at once. None is written to disk.
	uploadMemory = 3 * source.MaxArchiveBytes
)

// read adds a multipart form's fields to r.Form and returns its files. Call release when they are no longer needed.
func (p pages) read(w http.ResponseWriter, r *http.Request) (files source.Files, release func(), refusal error) {
	release = func() {}
	r.Body = http.MaxBytesReader(w, r.Body, maxBodyBytes)
	reader, err := r.MultipartReader()
	if err != nil {
		return nil, release, nil //nolint:nilerr // a URL-encoded form, which is parsed already
	}
	u := upload{files: source.Files{}, room: source.MaxArchiveBytes}
	switch size := min(r.ContentLength, u.room); {
	case ui.User(r.Context()) == nil:
		u.room = 0
	case size >= 0 && size <= maxTypedBytes:
	case p.memory.TryAcquire(source.MaxArchiveBytes):
		release = func() { p.memory.Release(source.MaxArchiveBytes) }
	default:
		u.room, u.refusal = 0, problem.New(problem.Unavailable, "the server is taking other large uploads; send yours again in a minute",
			"ほかの大きなアップロードを処理中です。1 分ほど待ってからもう一度送信してください")
	}
	err = u.readParts(r, reader)
	if r.Form.Get("origin") != uploaded {
		return nil, release, err
	}
	return u.files, release, cmp.Or(u.refusal, err)
}

// upload gathers a form's files.
type upload struct {
	files   source.Files
	room    int64
	refusal error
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
		if part.FileName() != "" {
			if err := u.add(part); err != nil {
				return ui.Unreadable(err)
			}
			continue
		}
		value, err := io.ReadAll(http.MaxBytesReader(nil, part, typedRoom))
		if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
			return problem.New(problem.TooLarge, "the pasted source is too large: the limit for a source file is %s",
				"貼り付けたソースコードが大きすぎます。ソースファイルの上限は %s です", ui.Bytes(source.MaxFileBytes))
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
	return problem.New(problem.TooLarge, "there are too many files, and the limit is %d files: leave out or merge some",
		"ファイルが多すぎます（上限は %d 個）。不要なものを外すか、まとめてください", source.MaxFiles)
}

func (u *upload) add(part *multipart.Part) error {
	content, err := io.ReadAll(io.LimitReader(part, u.room+1))
	_, repeated := u.files[part.FileName()]
	switch {
	case u.refusal != nil:
	case int64(len(content)) > u.room:
		u.room, u.refusal = 0, problem.New(problem.TooLarge, "the upload is too large: the limit is %s",
			"アップロードが大きすぎます（上限は %s）", ui.Bytes(source.MaxArchiveBytes))
	case repeated:
		u.refusal = problem.New(problem.Invalid, "two files are named %.200q; upload their folders as a zip",
			"%.200q という名前のファイルが 2 つあります。フォルダーごと zip にしてアップロードしてください", part.FileName())
	default:
		u.files[part.FileName()], u.room = content, u.room-int64(len(content))
	}
	return err
}
