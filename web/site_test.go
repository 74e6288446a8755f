package web_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/submissions"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/server/servertest"
	"github.com/botarena/botarena/internal/source"
)

// What only the owner and admins may ever read.
const (
	secretSource = "SECRET_SOURCE"
	secretLog    = "SECRET_BUILD_LOG"
	secretStderr = "SECRET_STDERR"
)

// Names and texts that would become elements or attributes if they were not escaped.
const (
	ownerName   = `<xss>"' onx=田中?#%`
	botName     = `"><xss onx=1>ぱく`
	hostileText = `</script></textarea></pre><xss onx=1>`
)

// chattyBot plays Pac-Man legally, and puts hostile text in its source, its messages and its stderr.
const chattyBot = `import sys  # ` + secretSource + hostileText + `
width, height = map(int, input().split())
for _ in range(height):
    input()
while sys.stdin.readline():
    pacs = [input().split() for _ in range(int(input()))]
    pellets = [input().split() for _ in range(int(input()))]
    x, y, _ = pellets[0] if pellets else (1, 1, 0)
    print("SECRET_" + "STDERR` + hostileText + `", file=sys.stderr)
    print("|".join(f"MOVE {pac[0]} {x} {y} <xss>" for pac in pacs if pac[1] == "1"), flush=True)
`

const brokenBot = "#include <stdio.h>\n#error " + secretLog + hostileText + "\nint main(void) { puts(\"MOVE\"); }\n"

// site is a running botarena with one contestant's bot in it, in three private versions.
type site struct {
	*servertest.Server
	owner, other        *identity.User
	bot                 int64
	old, active, broken int64
	match               contest.Match
	// seat is the owner's in that match, counted from 1.
	seat int
}

func startSite(t *testing.T) *site {
	s := &site{Server: servertest.Start(t, servertest.Options{})}
	s.owner, s.other = s.User(ownerName), s.User("other")
	s.old = s.Ranked(s.Submit(s.owner, "pacman", "wood2", botName, chattyBot+"# first\n")).ID
	active := s.Ranked(s.Submit(s.owner, "pacman", "wood2", botName, chattyBot))
	s.bot, s.active = active.BotID, active.ID
	request := submissions.Request{Bot: botName, Files: source.Files{"<xss>.c": []byte(brokenBot)}}
	s.broken = s.Outcome(must(s.Send(s.owner, "pacman", request))(t)[0]).ID
	s.Settle()
	s.match = must(s.Contests.Matches.List(t.Context(), nil, contest.MatchFilter{SubmissionID: s.active, Kind: contest.LadderMatch, Limit: 1}))(t)[0]
	s.seat = s.match.SeatOf(s.active) + 1

	s.Configure("pacman", func(settings *contest.AllSettings) {
		settings.Title, settings.Description = "<xss>Cup", "**Welcome** "+hostileText+" [link](javascript:alert(1))"
	})
	check(t, s.Contests.Settings.Announce(t.Context(), s.Admin, s.Contest("pacman"), hostileText+" for *vector<int>*"))
	return s
}

// path fills in the names of the site's things, such as $bot.
func (s *site) path(pattern string) string {
	var pairs []string
	for name, value := range map[string]any{
		"$bot": s.bot, "$old": s.old, "$active": s.active, "$broken": s.broken, "$match": s.match.ID, "$seat": s.seat, "$run": s.match.RunID,
	} {
		pairs = append(pairs, name, fmt.Sprint(value))
	}
	return strings.NewReplacer(pairs...).Replace(pattern)
}

// TestSite runs its parts in order on one server. Those that change the owner's bot come last.
func TestSite(t *testing.T) {
	t.Parallel()
	s := startSite(t)
	t.Run("every link leads to a sound page", s.crawl)
	t.Run("nonsense in an address is refused", s.nonsense)
	t.Run("pages show the data", s.pages)
	t.Run("one rendering refreshes all readers", s.sharedRefresh)
	t.Run("languages", s.languages)
	t.Run("accounts", s.accounts)
	t.Run("the form keeps what it refuses", s.refusals)
	t.Run("uploads and URLs", s.origins)
	t.Run("every route for every reader", s.walk)
	t.Run("the owner manages the bot, and leaves", s.manage)
}
