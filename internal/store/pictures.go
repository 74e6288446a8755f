package store

import (
	"context"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/locale"
)

// picturesOf takes a contest's id, or 0 for the site's own pictures.
const picturesOf = ` FROM pictures WHERE coalesce(contest_id, 0) = $1::bigint`

// Pictures lists the pictures of a contest or, with 0, of the site, newest first.
func (q Queries) Pictures(ctx context.Context, contestID int64) ([]contest.Picture, error) {
	return list[contest.Picture](ctx, q, `SELECT name, octet_length(data)::bigint AS bytes, created_at`+picturesOf+` ORDER BY created_at DESC, name`, contestID)
}

// PictureData returns a picture's bytes.
func (q Queries) PictureData(ctx context.Context, contestID int64, name string) ([]byte, error) {
	found, err := column[[]byte](ctx, q, `SELECT data`+picturesOf+` AND name = $2`, contestID, contest.Storable(name))
	return first(found, err, locale.New("picture"))
}

// AddPicture stores a picture, unless it is there.
func (q Queries) AddPicture(ctx context.Context, contestID int64, name string, data []byte) error {
	return q.exec(ctx, `INSERT INTO pictures (contest_id, name, data) VALUES (nullif($1::bigint, 0), $2, $3) ON CONFLICT DO NOTHING`, contestID, name, data)
}

// DeletePicture removes a picture, and reports whether it was there.
func (q Queries) DeletePicture(ctx context.Context, contestID int64, name string) (bool, error) {
	return q.changed(ctx, `DELETE`+picturesOf+` AND name = $2`, contestID, contest.Storable(name))
}

// CopyPictures gives one contest those of another.
func (q Queries) CopyPictures(ctx context.Context, fromID, toID int64) error {
	return q.exec(ctx, `INSERT INTO pictures (contest_id, name, data, created_at) SELECT $2, name, data, created_at`+picturesOf, fromID, toID)
}
