package web

import (
	"context"
	"fmt"
	"net/http"

	"github.com/botarena/botarena/internal/limit"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/web/ui"
)

// The limit on open streams is generous by address, since a whole school may share one.
const streamsEach, streamsTotal = 2000, 5000

// events tells that one of some topics has changed. It is silent about those that the reader may not follow, and ends
// when those may have changed, upon which a browser connects again.
func (s *site) events(w http.ResponseWriter, r *http.Request) {
	topics := r.URL.Query()["topic"]
	if len(topics) == 0 || len(topics) > ui.MaxTopics || len(r.URL.RawQuery) > ui.MaxStreamQueryBytes {
		http.Error(w, fmt.Sprintf("name between 1 and %d topics, in at most %d bytes", ui.MaxTopics, ui.MaxStreamQueryBytes), http.StatusBadRequest)
		return
	}
	client := limit.Address(r.Context())
	if refusal := problem.From(s.streams.Take(client)); refusal != nil {
		http.Error(w, refusal.Message.In(locale.Preferred(r.Header.Get("Accept-Language"))), refusal.Kind.HTTPStatus())
		return
	}
	defer s.streams.Return(client, 1)
	allowed, valid, err := s.allowedTopics(r, topics)
	if err != nil {
		s.Logger.WarnContext(r.Context(), "a stream could not be opened", "error", err)
		http.Error(w, "try again", http.StatusServiceUnavailable)
		return
	}
	clear(r.Header) // up to 64 KiB that a stream has no more use for
	ctx, end := context.WithCancel(r.Context())
	defer end()
	defer context.AfterFunc(valid, end)()
	changes, cancel := s.Contests.Live.Subscribe(allowed...)
	defer cancel()
	ui.Stream(w, r.WithContext(ctx), changes, func() int { return s.Contests.Live.Audience(allowed...) })
}

func (s *site) allowedTopics(r *http.Request, wanted []string) (allowed []string, valid context.Context, err error) {
	if _, err := s.identify(r); err != nil {
		return nil, nil, err
	}
	return s.shared.Topics(r.Context(), wanted)
}
