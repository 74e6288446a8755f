// Package contests has the pages that everyone reads: home, a contest with its rules, leaderboards,
// questions and invitation, and the queue.
package contests

import (
	"context"
	"net/http"
	"time"

	"github.com/go-chi/chi/v5"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/services"
	"github.com/botarena/botarena/web/cache"
	"github.com/botarena/botarena/web/markdown"
	"github.com/botarena/botarena/web/parts"
	"github.com/botarena/botarena/web/ui"
)

// livePace is the least time between two refreshes of standings on a reader's screen.
const livePace = 2 * time.Second

type pages struct {
	contests *services.Services
	cache    *cache.Cache
	// documents are keyed by their Markdown.
	documents *cache.Memo[string, markdown.Document]
	pictures  *cache.Memo[podium, []byte]
	tables    *cache.Memo[tableKey, []string]
	// programmes are the channels', by run, and excitements are by match.
	programmes  *cache.Memo[int64, []byte]
	excitements *cache.Memo[int64, float64]
}

// Routes adds the pages to a router.
func Routes(router chi.Router, contests *services.Services, shared *cache.Cache) {
	p := pages{
		contests: contests, cache: shared, documents: cache.NewMemo[string, markdown.Document](256, 24*time.Hour),
		pictures:    cache.NewMemo[podium, []byte](64, parts.PictureLifetime),
		tables:      cache.NewMemo[tableKey, []string](256, time.Minute),
		programmes:  cache.NewMemo[int64, []byte](64, 15*time.Second),
		excitements: cache.NewMemo[int64, float64](4096, 24*time.Hour),
	}
	ui.Routes{
		"GET /":                                          shared.Share(p.home),
		"GET /viewers/{hash}":                            p.sdkViewer,
		"GET /queue":                                     shared.Share(p.queue),
		"GET /contests/{slug}":                           shared.Share(p.overview),
		"GET /contests/{slug}/rules":                     p.rules,
		"GET /contests/{slug}/public/{file}":             p.publicFile,
		"GET /contests/{slug}/starters/{language}":       p.starter,
		"GET /contests/{slug}/leaderboard":               p.chooseLeaderboard,
		"GET /contests/{slug}/leaderboard/{division}":    shared.Share(p.leaderboard),
		"GET /contests/{slug}/leaderboard/{division}/me": p.findMe,

		"GET /contests/{slug}/leaderboard/{division}/events":      p.standingsFeed,
		"GET /contests/{slug}/leaderboard/{division}/picture.png": ui.ForVisitors(ui.Heavy(p.podiumPicture)),
		"GET /contests/{slug}/channel":                            shared.Share(p.channel),
		"GET /contests/{slug}/channel/programme":                  ui.Heavy(p.programme),

		"GET /contests/{slug}/questions":              p.inContest(p.questions),
		"POST /contests/{slug}/questions":             p.inContest(p.ask),
		"POST /contests/{slug}/questions/{id}/answer": p.inContest(p.answer),
		"POST /contests/{slug}/questions/{id}/delete": p.inContest(p.deleteQuestion),
		"POST /contests/{slug}/news/read":             p.inContest(p.readNews),
		"GET /contests/{slug}/pictures/{picture}":     p.inContest(p.picture),
		"GET /pictures/{picture}":                     p.sitePicture,
		"GET /join/{slug}":                            p.invitation,
		"POST /join/{slug}":                           p.join,
	}.AddTo(router)
}

// inContest gives a handler the contest that its path names.
func (p pages) inContest(handle func(http.ResponseWriter, *http.Request, contest.Contest) error) ui.Handler {
	return parts.InContest(p.contests.Catalog.Contest, handle)
}

func (p pages) contest(r *http.Request) (contest.Contest, error) {
	return p.contests.Catalog.Contest(r.Context(), ui.PathText(r, "slug"))
}

func (p pages) document(ctx context.Context, text string) (markdown.Document, error) {
	return p.documents.Get(ctx, text, func(context.Context) (markdown.Document, error) { return markdown.Render([]byte(text)) })
}
