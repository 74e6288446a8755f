package parts

import (
	"context"
	"net/http"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/web/ui"
)

// InContest gives a handler the contest that find returns for the {slug} in its path.
func InContest(find func(context.Context, string) (contest.Contest, error), handle func(http.ResponseWriter, *http.Request, contest.Contest) error) ui.Handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		c, err := find(r.Context(), ui.PathText(r, "slug"))
		if err != nil {
			return err
		}
		return handle(w, r, c)
	}
}
