package web_test

import (
	"os"
	"strings"
	"testing"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/server/servertest"
	"github.com/botarena/botarena/web/browsertest"
	"github.com/botarena/botarena/web/parts"
)

func TestOnlyItsOwnerSeesABotsDrawingInChromium(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t, servertest.Options{Games: []string{"pacman"}})
	ada, bob := s.User("ada"), s.User("bob")
	chatty := "#define CHATTY\n" + string(must(os.ReadFile("../internal/contest/testdata/pacman.c"))(t))
	drawing := strings.Replace(chatty, "thinking on turn %d", "@draw number 3 3 %d layer=secretplan", 1)
	version := s.Ranked(s.Submit(ada, "pacman", "wood2", "painter", drawing))
	played := must(s.Contests.Matches.List(t.Context(), nil, contest.MatchFilter{SubmissionID: version.ID, Kind: contest.LadderMatch, Limit: 1}))(t)[0]
	path := parts.MatchPath(played.ID)

	b := newBrowser(t, s, s.URL, ada)
	b.SetLook(browsertest.Look{Width: 1280, Still: true})
	b.Open(s.URL + path + "#step=3")
	b.WaitForText(".player-layers", "secretplan")
	b.WaitFor(".player-overlay [data-layer=secretplan] > *")
	b.Screenshot("drawing-on-the-site")

	for _, reader := range []*identity.User{ada, bob, nil} {
		frames := newClient(t, s, reader).get(path + "/frames").is(200).body
		if got, want := strings.Contains(frames, "secretplan"), reader == ada; got != want {
			t.Errorf("is the drawing in the frames of %+v? got %v, want %v", reader, got, want)
		}
	}
}
