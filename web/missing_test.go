package web_test

import (
	"cmp"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/server/servertest"
)

// tryEveryRoute asks for each route about a contest as some users. Places gives the value that follows each folder in an
// address, such as "bots". The forms hold enough to reach the services, whose refusals may not be the server's fault.
func tryEveryRoute(t *testing.T, s *servertest.Server, places map[string]any, users ...*identity.User) {
	fields := []string{"reason", "a reason", "body", "news", "public", "yes", "bot", "new", "source", "print(input())", "language", "python",
		"division", fmt.Sprint(places["leaderboard"]), "seat1", fmt.Sprint(places["submissions"]), "seat2", fmt.Sprint(places["submissions"]),
		"league", "", "format", "finals", "budget", "20", "number", "0", "line", "1 0"}
	for _, route := range routesOf(t, s) {
		method, pattern, _ := strings.Cut(route, " ")
		segments := strings.Split(pattern, "/")
		for i, segment := range segments {
			if parameter.MatchString(segment) {
				segments[i] = fmt.Sprint(cmp.Or(places[segments[i-1]], 1))
			}
		}
		for _, user := range users {
			c, path := newClient(t, s, user), strings.Join(segments, "/")
			var got answer
			if method == http.MethodGet {
				got = c.get(path)
			} else if parameter.MatchString(pattern) && !strings.HasPrefix(pattern, "/admin/users") {
				got = c.post(path, fields...)
			}
			if got.status >= http.StatusInternalServerError {
				t.Errorf("%s as %s: status %d", got.request, user.Name, got.status)
			}
		}
	}
}

// gameMissing restarts the server as a release without Scotland Yard.
func (s *cup) gameMissing(t *testing.T) {
	played := must(s.Contests.Matches.List(t.Context(), nil, contest.MatchFilter{SubmissionID: s.mrX.ID, Kind: contest.LadderMatch, Limit: 1}))(t)[0]
	open := must(s.Contests.Matches.StartGame(t.Context(), s.entrant, s.mrX.BotID))(t)
	s.Restart(game.Catalog{must(servertest.Games().Find("pacman"))(t)})

	const notice = "no longer has the game yard"
	bot, match := fmt.Sprint("/bots/", s.mrX.BotID), fmt.Sprint("/matches/", played.ID)
	owner := newClient(t, s.Server, s.entrant)
	owner.get("/contests/yard/leaderboard/mrx").is(200).says(notice, botName).omits("Submit a bot", "Try it")
	owner.get("/contests/yard/rules").is(200).says(notice, "32 MiB")
	owner.get(match).is(200).says(notice, botName, fmt.Sprint(*played.Seed))
	owner.get(match + "/frames").is(409).says(notice)
	owner.upload("/contests/yard/submit", "source", "typed").is(409).says(notice).holds("source", "typed")
	owner.get("/play").is(200).says("Abandon").omits("Resume")
	for name, user := range map[string]*identity.User{"a visitor": nil, "the owner": s.entrant, "an admin": s.Admin} {
		newClient(t, s.Server, user).crawl(name, func(answer) {}, "/", bot, match)
	}
	tryEveryRoute(t, s.Server, map[string]any{
		"contests": "yard", "leaderboard": "mrx", "runs": played.RunID, "bots": s.mrX.BotID, "submissions": s.mrX.ID, "matches": played.ID, "play": open,
	}, s.entrant, s.Admin)
}

// divisionDropped restarts the server as a release whose Pac-Man lacks the league that has the final.
func (s *tournament) divisionDropped(t *testing.T) {
	played := must(s.Contests.Matches.List(t.Context(), nil, contest.MatchFilter{SubmissionID: s.bob.ID, Kind: contest.RerunMatch, Limit: 1}))(t)[0]
	s.Restart(smallPacman(1))

	bot, match := fmt.Sprint("/bots/", s.bob.BotID), fmt.Sprint("/matches/", played.ID)
	bob := must(s.Accounts.User(t.Context(), s.Admin, "bob"))(t)
	owner := newClient(t, s.Server, bob)
	owner.get("/users/bob").is(200).says("its division is gone")
	owner.get(match).is(200).says("no longer has the league wood1", "bob")
	for name, user := range map[string]*identity.User{"a visitor": nil, "the owner": bob, "an admin": s.Admin} {
		newClient(t, s.Server, user).crawl(name, func(answer) {}, "/", bot, match)
	}
	newClient(t, s.Server, s.Admin).get(s.finalRerun).is(200).says("Published")
	tryEveryRoute(t, s.Server, map[string]any{
		"contests": "pacman", "leaderboard": "wood1", "runs": played.RunID, "bots": s.bob.BotID, "submissions": s.bob.ID, "matches": played.ID,
		"reruns": idIn(t, s.finalRerun),
	}, bob, s.Admin)
}
