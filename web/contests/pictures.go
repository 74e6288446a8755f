package contests

import (
	"bytes"
	"net/http"
	"time"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/pictures"
	"github.com/botarena/botarena/web/ui"
)

func (p pages) sitePicture(w http.ResponseWriter, r *http.Request) error {
	return p.picture(w, r, contest.Contest{})
}

func (p pages) picture(w http.ResponseWriter, r *http.Request, c contest.Contest) error {
	data, mediaType, err := p.contests.Pictures.Read(r.Context(), c, ui.PathText(r, "picture"))
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", mediaType)
	w.Header().Set("Content-Security-Policy", pictures.ContentPolicy)
	w.Header().Set("Cache-Control", "private, max-age=604800, immutable") // its name follows from its content
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(data))
	return nil
}
