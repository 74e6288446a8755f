package web_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/matches"
	"github.com/botarena/botarena/internal/store"
	"github.com/botarena/botarena/web/browsertest"
)

// recorder stands between a browser and the site, and keeps each answer that is not a static file.
type recorder struct {
	mutex   sync.Mutex
	answers []*recorded
}

type recorded struct {
	recorder *recorder
	path     string
	body     bytes.Buffer
}

func (a *recorded) Write(data []byte) (int, error) {
	a.recorder.mutex.Lock()
	defer a.recorder.mutex.Unlock()
	return a.body.Write(data)
}

func (w *recorder) listen(t *testing.T, site string) (address string) {
	proxy := httptest.NewServer(&httputil.ReverseProxy{
		ErrorLog: log.New(io.Discard, "", 0),
		Rewrite: func(r *httputil.ProxyRequest) {
			r.SetURL(must(url.Parse(site))(t))
			r.Out.Header.Del("Accept-Encoding")
		},
		ModifyResponse: func(response *http.Response) error {
			w.mutex.Lock()
			defer w.mutex.Unlock()
			answer := &recorded{recorder: w, path: response.Request.URL.Path}
			if !strings.HasPrefix(answer.path, "/static/") {
				w.answers = append(w.answers, answer)
			}
			response.Body = struct {
				io.Reader
				io.Closer
			}{io.TeeReader(response.Body, answer), response.Body}
			return nil
		},
	})
	t.Cleanup(proxy.Close)
	return proxy.URL
}

// policeView is every field that a position may have. One more fails the test, until it is shown to hold no secret.
type policeView struct {
	Scene           *struct{ Width, Height, Places, Links, Starts, RevealTurns, River, Parks any }
	Seats           []struct{ Name, Rank any }
	Seat, Number    int
	Status, Message string
	YourTurn        bool
	Frames          []struct {
		Turn   int
		Scores []int
		Events []struct {
			Kind       string
			Seat, Text any
		}
		Data struct {
			X                                                      int
			Ending                                                 string
			XTickets, Officers, OfficerTickets, LastTurn, Possible any
			Log                                                    []struct {
				Station        int
				Ticket, Double any
			}
		}
	}
}

// checkHidden reads all that a police player's browser was sent during a game.
func (w *recorder) checkHidden(t *testing.T, m store.Match) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	revealed := func(turn int) bool { return slices.Contains([]int{3, 8, 13, 18, 24}, turn) }
	hidden := 0
	for _, answer := range w.answers {
		body := answer.body.String()
		if strings.Contains(body, fmt.Sprint(m.Seed)) {
			t.Errorf("%s holds the seed, from which the start follows", answer.path)
		}
		if answer.path == "/events" && strings.TrimSpace(strings.NewReplacer("retry: 2000", "", "data: changed", "", ":", "").Replace(body)) != "" {
			t.Errorf("the stream says %q", body)
		}
		// An answer is cut short when its page is left.
		if !strings.HasSuffix(answer.path, "/position") || !json.Valid(answer.body.Bytes()) {
			continue
		}
		var view policeView
		decoder := json.NewDecoder(&answer.body)
		decoder.DisallowUnknownFields()
		check(t, decoder.Decode(&view))
		for _, frame := range view.Frames {
			if frame.Data.Ending != "" {
				continue
			}
			if !revealed(frame.Turn) {
				hidden++
			}
			if (frame.Data.X != 0) != revealed(frame.Turn) {
				t.Errorf("on turn %d the police are told that Mr. X is at %d", frame.Turn, frame.Data.X)
			}
			for i, entry := range frame.Data.Log {
				if entry.Station != 0 && !revealed(i+1) {
					t.Errorf("on turn %d the log tells the station of turn %d", frame.Turn, i+1)
				}
			}
		}
	}
	if hidden < 2 {
		t.Errorf("only %d frames with Mr. X hidden crossed the wire", hidden)
	}
}

// playOut takes the first legal choice until the game is over, and calls during at each question.
func playOut(b *browsertest.Browser, during func(question int)) {
	const asked = `document.querySelector("[data-state=asking] .yard-next")`
	for question := 0; ; question++ {
		b.WaitUntil(asked + ` || document.querySelector("[data-state=over]")`)
		if !browsertest.Eval[bool](b, asked+" !== null") {
			return
		}
		during(question)
		browsertest.Eval[bool](b, `(() => {
			for (let next; (next = document.querySelector(".yard-ask .yard-next")); ) next.click();
			return true })()`)
	}
}

func (s *cup) humanGames(t *testing.T) {
	traffic, person := new(recorder), newClient(t, s.Server, s.entrant)
	site := traffic.listen(t, s.URL)
	b := newBrowser(t, s.Server, site, s.entrant)
	before := s.rows(t, "mrx")
	// The police's opponent is the person's own bot, whose stderr would tell.
	for seat, opponent := range slices.Backward([]int64{s.rows(t, "police")[1].BotID, s.mrX.BotID}) {
		b.Open(site + "/play")
		b.Follow(fmt.Sprintf(`[action="/bots/%d/play"] button`, opponent))
		var id int64
		must(fmt.Sscanf(b.Path(), "/play/%d", &id))(t)
		playOut(b, func(question int) {
			if question == 0 {
				s.checkOtherAddresses(person, id)
			}
			if question == 1 {
				// One step has been animated, which is enough for a test.
				b.SetLook(browsertest.Look{Width: 1280, Still: true})
				shown := b.Text(".yard-tickets") + b.Text(".yard-log")
				b.Open(site + "/play")
				b.Follow("#open-games a.primary")
				b.WaitFor("[data-state=asking] .yard-next")
				if resumed := b.Text(".yard-tickets") + b.Text(".yard-log"); resumed != shown {
					t.Errorf("the game was left at %q and resumes at %q", shown, resumed)
				}
			}
		})
		m := must(s.Store.MatchByID(t.Context(), id))(t)
		if m.Status != contest.MatchDone || m.RunID != 0 || m.Seats[seat] != contest.Person || m.Players[0].Faulted() || m.Players[1].Faulted() {
			t.Fatalf("the game ended as %+v", m)
		}
		b.WaitForText("#situation", map[int]string{1: "Win", 2: "Loss"}[m.Players[seat].Rank])
		if seat == 1 {
			traffic.checkHidden(t, m)
		}
		b.Follow("#afterwards a")
		b.WaitFor(".player .yard")
		if got, want := person.get(fmt.Sprint("/play/", id)).is(303).location, fmt.Sprint("/matches/", id); got != want {
			t.Errorf("a finished game leads to %s, want %s", got, want)
		}
	}
	if after := s.rows(t, "mrx"); !slices.Equal(before, after) {
		t.Errorf("unrated games changed the leaderboard from %+v to %+v", before, after)
	}
}

// checkOtherAddresses tries the other addresses of a match while it is being played.
func (s *cup) checkOtherAddresses(person *client, id int64) {
	t := person.t
	seed := fmt.Sprint(must(s.Store.MatchByID(t.Context(), id))(t).Seed)
	for _, path := range []string{"/matches/%d", "/api/v1/matches/%d"} {
		if got := person.get(fmt.Sprintf(path, id)); strings.Contains(got.body, seed) {
			t.Errorf("%s holds the seed of an open game", got.request)
		}
	}
	for _, path := range []string{"/matches/%d/frames", "/matches/%d/download", "/matches/%d/input/1", "/matches/%d/stderr/1", "/api/v1/matches/%d/replay"} {
		if got := person.get(fmt.Sprintf(path, id)); got.status < 400 || got.status >= 500 {
			t.Errorf("%s of an open game: status %d", got.request, got.status)
		}
	}
}

func (s *cup) openGames(t *testing.T) {
	person := newClient(t, s.Server, s.entrant)
	start := func(row contest.Row) answer { return person.post(fmt.Sprintf("/bots/%d/play", row.BotID)) }
	opponents := slices.Concat(s.rows(t, "police"), s.rows(t, "mrx"))
	var games []string
	for _, opponent := range opponents[:matches.MaxOpenRequests] {
		games = append(games, start(opponent).is(303).location)
	}
	if again := start(opponents[0]).location; again != games[0] {
		t.Errorf("a second click leads to %s, and the first to %s", again, games[0])
	}
	if refused := start(opponents[matches.MaxOpenRequests]).is(429).says("let one end first"); len(refused.where("action", "/play/")) != len(games) {
		t.Error("the refusal does not offer to abandon each open game")
	}

	var view policeView
	s.Await("it is the person's move", func() (any, bool) {
		check(t, json.Unmarshal([]byte(person.get(games[0]+"/position").is(200).body), &view))
		return view.Message, view.YourTurn
	})
	person.post(games[0]+"/moves", "number", fmt.Sprint(view.Number), "line", "999 0").is(422).says("999")
	person.post(games[0]+"/moves", "number", fmt.Sprint(view.Number+1), "line", "1 0").is(409)
	for _, game := range games {
		person.leadsTo(person.post(game + "/abandon")).says("The game is abandoned")
		person.get(game).is(200).says("was abandoned")
	}
}
