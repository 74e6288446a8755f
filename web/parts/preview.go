package parts

import (
	"bytes"
	"net/http"
	"time"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/picture"
	"github.com/botarena/botarena/web/ui"
)

// PictureLifetime is how long a link's picture may be kept, here and by proxies.
const PictureLifetime = 5 * time.Minute

// PictureTitle names a contest on a link's picture: by its game, if its own title cannot be written there.
func PictureTitle(c contest.Contest) string {
	if picture.CanWrite(c.Title) {
		return c.Title
	}
	return c.Game.Title.In(locale.English)
}

// Pictured is a bot for a link's picture.
func Pictured(bot, owner string) picture.Entrant {
	return picture.Entrant{Name: bot, Owner: owner, Sprite: ui.SpriteCells(owner + "/" + bot)}
}

// SendPicture answers with a link's picture, which must be one that a visitor may see.
func SendPicture(w http.ResponseWriter, r *http.Request, png []byte) {
	w.Header().Set("Content-Type", "image/png")
	w.Header().Set("Cache-Control", "public, max-age="+ID(int64(PictureLifetime.Seconds())))
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(png))
}
