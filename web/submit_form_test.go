package web_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/matches"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/server/servertest"
	"github.com/botarena/botarena/internal/store"
	"github.com/botarena/botarena/web/browsertest"
)

// author is a contestant with one ranked bot, at the submit form.
type author struct {
	*browsertest.Browser
	t         *testing.T
	server    *servertest.Server
	user      *identity.User
	ranked    contest.Submission
	noScripts bool
}

func TestSubmitFormInChromium(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t, servertest.Options{})
	a := &author{t: t, server: s, user: s.User("ada"), Browser: browsertest.New(t)}
	a.ranked = s.Ranked(s.Submit(a.user, "pacman", "bronze", "ada", chattyBot))
	a.SetLook(browsertest.Look{Width: 1280, Still: true})
	a.Open(s.URL + "/login")
	a.Fill("[name=name]", "ada")
	a.Fill("[name=password]", servertest.Password)
	a.Follow("main .primary")

	a.tryByKey("[name=seed]")
	a.tryByKey("[name=source]", chromedp.KeyModifiers(chromedp.ModifierCtrl))
	a.editAndTryAgain()
	a.submitPoliceOnly()
	a.Do("turning scripts off", chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		_, err := chromedp.Call(ctx, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
		return err
	}))
	a.noScripts = true
	a.tryByKey("[name=seed]")
}

// shownMatch returns the match whose page is open, once it is played.
func (a *author) shownMatch() store.Match {
	a.t.Helper()
	if !strings.HasPrefix(a.Path(), "/matches/") {
		a.t.Fatalf("the form led to %s, and not to a match", a.Path())
	}
	if !a.noScripts {
		a.WaitFor(".player-turn") // the page loads itself again when the match ends
	}
	path, _, _ := strings.Cut(a.Path(), "#")
	return a.played(idIn(a.t, path))
}

func (a *author) played(id int64) store.Match {
	awaitPlayed(a.t, a.server, id)
	return must(a.server.Store.MatchByID(a.t.Context(), id))(a.t)
}

func (a *author) tryByKey(field string, modifiers ...chromedp.KeyOption) {
	a.Open(a.server.URL + submitPath)
	a.Fill("[name=source]", chattyBot+"# edited\n")
	a.Fill("[name=seed]", "42")
	a.Do("pressing Enter in "+field, chromedp.Focus(chromedp.CSS(field)), chromedp.KeyEvent(kb.Enter, modifiers...))
	a.WaitUntil(`!location.pathname.endsWith("/submit")`)
	if m := a.shownMatch(); m.Kind != contest.TryMatch || m.Seed != 42 {
		a.t.Errorf("Enter in %s played %+v", field, m)
	}
	if versions := must(a.server.Store.Versions(a.t.Context(), a.ranked.BotID))(a.t); len(versions) != 1 {
		a.t.Errorf("after Enter in %s the bot has %d versions", field, len(versions))
	}
}

// editAndTryAgain starts from matches in another league than the bot's, where it does not have the first seat.
func (a *author) editAndTryAgain() {
	own, rival := a.ranked.ID, a.server.Ranked(a.server.Submit(a.server.User("rival"), "pacman", "bronze", "rival", chattyBot)).ID
	third := a.server.Ranked(a.server.Submit(a.server.User("third"), "pacman", "bronze", "third", chattyBot)).ID
	for _, seats := range [][]int64{{rival, own}, {rival, third, own, rival}} {
		request := matches.TryRequest{Seats: slices.Clone(seats), League: "silver"}
		before := a.played(must(a.server.Contests.Matches.Try(a.t.Context(), a.user, a.server.Contest("pacman"), request))(a.t))
		a.Open(fmt.Sprint(a.server.URL, "/matches/", before.ID))
		a.Follow("#edit")
		bench := openedWorkshop(a.t, a.Browser)
		bench.paste(chattyBot + "# edited\n")
		after, seat := a.played(bench.play()), slices.Index(seats, own)
		draft := must(a.server.Store.SubmissionByID(a.t.Context(), after.Seats[seat]))(a.t)
		seats[seat] = draft.ID
		if draft.BotID != a.ranked.BotID || draft.ID == own || !slices.Equal(after.Seats, seats) || after.Seed != before.Seed || after.League != before.League {
			a.t.Errorf("editing\n%+v\nplayed\n%+v", before, after)
		}
	}
}

func (a *author) submitPoliceOnly() {
	const note = "no code for the Mr. X division"
	starter := a.server.Starter("yard", "cpp")
	common, _, _ := strings.Cut(starter, "class Mr_X")
	_, police, _ := strings.Cut(starter, "class POLICE")
	policeOnly := common + "class POLICE" + police
	a.Open(a.server.URL + "/contests/yard/submit")
	a.Fill("[name=source]", policeOnly)
	a.WaitForText("#findings", note)
	a.Follow(".primary[value=submit]")
	a.WaitForText("body", note)
	var roles []string
	for _, bot := range must(a.server.Store.BotsOf(a.t.Context(), a.user.ID))(a.t) {
		if bot.ContestSlug == "yard" {
			roles = append(roles, bot.Role)
		}
	}
	if !slices.Equal(roles, []string{"police"}) {
		a.t.Errorf("a police class made bots for %v", roles)
	}
}
