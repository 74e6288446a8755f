package contests

import (
	"bytes"
	"net/http"
	"time"

	"github.com/botarena/botarena/web/ui"
)

// sdkViewer serves a stranger's script for the player to pass into its sandboxed frame. Its type keeps
// a browser from running it as one of the site's.
func (p pages) sdkViewer(w http.ResponseWriter, r *http.Request) error {
	script, err := p.contests.Catalog.SDKViewer(r.Context(), ui.PathText(r, "hash"))
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "application/octet-stream")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Cache-Control", "private, max-age=86400")
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(script))
	return nil
}
