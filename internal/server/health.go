package server

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"time"

	"github.com/botarena/botarena/internal/contest/health"
)

// health is 200 while the database answers, since restarting this process would cure none of the troubles that it
// then lists. A monitor that wants to hear of them asks with ?strict.
func (p *Process) health(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(r.Context(), 5*time.Second)
	defer cancel()
	w.Header().Set("Cache-Control", "no-store")
	if err := p.config.DB.Pool.Ping(ctx); err != nil {
		http.Error(w, "the database does not answer", http.StatusServiceUnavailable)
		return
	}
	var troubles []health.Trouble
	var err error
	if p.servesSite {
		troubles, err = p.Contests.Health.Troubles(ctx, nil)
	}
	if err != nil {
		slog.Warn("could not check the site's health", "error", err)
		http.Error(w, "the database does not answer", http.StatusServiceUnavailable)
		return
	}
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	verdict := "ok"
	if len(troubles) > 0 && r.URL.Query().Has("strict") {
		verdict = "in trouble"
		w.WriteHeader(http.StatusServiceUnavailable)
	}
	_, _ = fmt.Fprintln(w, verdict)
	for _, trouble := range troubles {
		_, _ = fmt.Fprintf(w, "%s: %s\n", trouble.Kind, trouble.Summary)
	}
}
