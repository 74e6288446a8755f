package web_test

import (
	"bytes"
	"context"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/games"
	"github.com/botarena/botarena/internal/contest/workshop"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/server/servertest"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/internal/store"
	"github.com/botarena/botarena/web"
	"github.com/botarena/botarena/web/assets"
	"github.com/botarena/botarena/web/browsertest"
	"github.com/botarena/botarena/web/ui"
)

const workshopPath = "/contests/pacman/workshop"

// pelletBot tells on stderr where it is going.
const pelletBot = `import sys

width, height = map(int, input().split())
rows = [input() for _ in range(height)]
while sys.stdin.readline():
    pacs = [input().split() for _ in range(int(input()))]
    pellets = [input().split() for _ in range(int(input()))]
    x, y, _ = pellets[0] if pellets else (1, 1, 0)
    print("heading for", x, y, file=sys.stderr)
    print("|".join(f"MOVE {pac[0]} {x} {y}" for pac in pacs if pac[1] == "1"))
`

// How a line between browser and server behaves.
const (
	lineWorks = iota
	lineIsDown
	lineLosesAnswers
)

// workshopper is a contestant in Chromium, who reaches the site over a line that can be cut.
type workshopper struct {
	workbench
	server *servertest.Server
	user   *identity.User
	site   string
	line   atomic.Int64
}

func TestWorkshopInChromium(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t, servertest.Options{})
	w := &workshopper{server: s, user: s.User("ada")}
	w.site = w.connect(t)
	b := newBrowser(t, s, w.site, w.user)
	b.SetLook(browsertest.Look{Width: 1440, Still: true})
	s.Settle()
	b.Open(w.site + "/contests/pacman")
	b.Follow("[data-workshop]")
	w.workbench = openedWorkshop(t, b)
	w.Screenshot("workshop-first")

	w.playByKeyboard()
	w.edit()
	w.findErrors()
	w.pasteOverAnotherLanguage()
	w.manageFiles()
	w.lookEveryWay()
	w.loseTheLine()
	w.useASecondTab()
	w.mergeAtRandom()
	w.loseTheSession()
	w.submitByKeyboard()
	w.playOtherGames()
}

// connect returns the site's address by way of the line.
func (w *workshopper) connect(t *testing.T) string {
	proxy := httputil.NewSingleHostReverseProxy(must(url.Parse(w.server.URL))(t))
	proxy.ErrorHandler = func(answer http.ResponseWriter, _ *http.Request, _ error) { answer.WriteHeader(http.StatusBadGateway) }
	line := httptest.NewServer(http.HandlerFunc(func(answer http.ResponseWriter, r *http.Request) {
		state := w.line.Load()
		// A page that cannot read sends nothing, so the line holds until there is a save to lose the answer to.
		awaitsSave := state == lineLosesAnswers && r.Method != http.MethodPost
		if state == lineWorks || awaitsSave || !strings.HasSuffix(r.URL.Path, "/copy") {
			proxy.ServeHTTP(answer, r)
			return
		}
		if w.line.CompareAndSwap(lineLosesAnswers, lineIsDown) {
			proxy.ServeHTTP(httptest.NewRecorder(), r)
		}
		answer.WriteHeader(http.StatusBadGateway)
	}))
	t.Cleanup(line.Close)
	return line.URL
}

func deskOf(t *testing.T, s *servertest.Server, user *identity.User) *workshop.Desk {
	return must(s.Contests.Workshop.Desk(t.Context(), user, s.Contest("pacman"), "", ""))(t)
}

func awaitStored(t *testing.T, s *servertest.Server, user *identity.User, path, text string) {
	t.Helper()
	s.Await(fmt.Sprintf("the server has %s as %q", path, text), func() (any, bool) {
		stored := must(deskOf(t, s, user).Open(t.Context()))(t).Files[path]
		return string(stored), string(stored) == text
	})
}

func (w *workshopper) stored(path, text string) {
	w.t.Helper()
	awaitStored(w.t, w.server, w.user, path, text)
}

func (w *workshopper) match(id int64) store.Match {
	return must(w.server.Store.MatchByID(w.t.Context(), id))(w.t)
}

func (w *workshopper) versions() []contest.Submission {
	return must(deskOf(w.t, w.server, w.user).Versions(w.t.Context()))(w.t)
}

func (w *workshopper) playByKeyboard() {
	w.tabTo("[popovertarget=starters]")
	w.Press(kb.Enter)
	w.tabTo(`[value="starter:python"]`)
	w.Press(kb.Enter)
	w.WaitForText("#tabs", "main.py")
	w.WaitUntil(`document.activeElement.id === "codemirror"`)
	w.paste(pelletBot)
	first := w.match(w.play())
	w.WaitForText("#turns li:last-child pre", "heading for")
	w.WaitUntil(`document.querySelector(".player-stage").offsetHeight > 200 && document.querySelector("#rules h2").checkVisibility()`)

	// The keys of the player work everywhere but in the editor, and the turns follow them.
	w.typeAt(kb.End, "# v"+kb.ArrowLeft+kb.End)
	w.WaitForText(".player-turn", "Turn 0 /")
	w.Press(kb.F6 + kb.ArrowRight)
	w.WaitForText("#turns [aria-current] b", "Turn 1")
	w.tabTo("#turns ol")
	w.Press(kb.ArrowDown + kb.ArrowDown)
	w.WaitForText(".player-turn", "Turn 3 /")

	w.tabTo("#keep-seed")
	w.Press(" ")
	again := w.match(w.play())
	w.WaitForText(".player-turn", "Turn 3 /")
	if first.Kind != contest.TryMatch || again.Seed != first.Seed || again.Seats[1] != first.Seats[1] || again.Seats[0] == first.Seats[0] {
		w.t.Errorf("with the seed kept, an edit of\n%+v\nplayed\n%+v", first, again)
	}

	rival := rowsOf(w.t, w.server, "pacman", "silver", 0)[0].SubmissionID
	for name, value := range map[string]any{"plays_in": "silver", "opponent": rival, "seat": 2, "seed": "-9007199254740993"} {
		w.Fill("#setup [name="+name+"]", fmt.Sprint(value))
	}
	w.play()
	w.workbench = w.reload()
	w.focusEditor()
	if chosen := w.match(w.play()); chosen.Seats[0] != rival || chosen.Seed != -9007199254740993 || chosen.League != "silver" {
		w.t.Errorf("after a reload, the chosen match against %d was %+v", rival, chosen)
	}

	width := func() int { return browsertest.Eval[int](w.Browser, `document.getElementById("code").offsetWidth`) }
	before := width()
	w.tabTo("[data-size=left]")
	w.Press(kb.ArrowLeft)
	narrower := width()
	middle := browsertest.Eval[float64](w.Browser, `document.querySelector("[data-size=left]").getBoundingClientRect().x + 3`)
	w.Do("dragging", chromedp.MouseEvent(input.DispatchMouseEventTypeMousePressed, middle, 400, chromedp.ButtonLeft),
		chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, middle+100, 400, chromedp.ButtonLeft),
		chromedp.MouseEvent(input.DispatchMouseEventTypeMouseReleased, middle+100, 400, chromedp.ButtonLeft))
	if dragged := width() - narrower; narrower >= before || dragged < 98 || dragged > 102 {
		w.t.Errorf("the editor went from %d px to %d by key, and then %d further by a drag of 100", before, narrower, dragged)
	}
	w.Press(kb.Enter)
	if len(w.versions()) > 0 {
		w.t.Error("playing has submitted the bot")
	}
}

func (w *workshopper) edit() {
	w.paste("")
	for _, line := range []string{"if x:", "y = 1"} {
		w.Press(line)
		w.newLine()
	}
	w.Press("# ")
	for _, reading := range []string{"た", "たん", "たんさく"} {
		w.call("composing", func(ctx context.Context) error {
			end := int64(len([]rune(reading)))
			_, err := chromedp.Call(ctx, input.ImeSetComposition, input.ImeSetCompositionParams{Text: reading, SelectionStart: end, SelectionEnd: end})
			return err
		})
	}
	w.insert("探索")
	const typed = "if x:\n    y = 1\n    # 探索"
	w.shows(typed)
	w.stored("main.py", typed)
	w.WaitUntil(`new Set([...` + editorRoot + `.querySelectorAll(".cm-line span")].map((e) => getComputedStyle(e).color)).size >= 3`)

	w.control("f")
	w.Press("y =")
	w.inEditor(".cm-searchMatch", "y")
	w.Press(kb.Escape)
}

func (w *workshopper) findErrors() {
	w.paste(strings.Replace(pelletBot, "rows = [", "rows = [[", 1))
	w.play()
	w.inEditor(".cm-marked-error", "rows = [[")
	w.WaitForText("#build-log[open]", "SyntaxError")
	w.Screenshot("workshop-syntax-error")

	w.paste(strings.Replace(pelletBot, "pellets[0] if", "pellets[999] if", 1))
	w.play()
	w.inEditor(`.cm-marked-error[data-message^="IndexError"]`, "pellets[999]")
	w.WaitForText("#turns [aria-current]", "Traceback")
	w.Screenshot("workshop-crash")
	// The list of errors follows its line through an edit.
	w.typeAt(kb.Home, "\r\r")
	w.tabTo(".marks button")
	w.Press(kb.Enter)
	w.inEditor(".cm-activeLine", "pellets[999]")
}

// pasteOverAnotherLanguage ends where it began, with the bot in main.py.
func (w *workshopper) pasteOverAnotherLanguage() {
	w.Click("[popovertarget=starters]")
	w.Click(`[value="starter:cpp"]`)
	w.WaitForText("#tabs", "main.cpp")
	w.paste(pelletBot)
	failed := w.play()
	w.WaitForText("#verdict", "The C++ build failed: main.cpp looks like Python, so rename it to main.py.")
	w.Screenshot("workshop-other-language")
	w.Click("#other-language button")
	w.awaitMatchAfter(failed)
	w.WaitForText("#turns", "heading for")
	w.stored("main.py", pelletBot)
}

func (w *workshopper) manageFiles() {
	w.Click("[popovertarget=files]")
	w.insert("lib/定石.py")
	w.newLine()
	w.WaitForText("#tabs [aria-current=true]", "lib/定石.py")
	w.Press("DEPTH = 3")
	data := append([]byte("\x89PNG\x00\x00\x01\x02"), bytes.Repeat([]byte{0, 255, 13, 10}, 600_000)...)
	upload := filepath.Join(w.t.TempDir(), "net.bin")
	check(w.t, os.WriteFile(upload, data, 0o600))
	w.Click("[popovertarget=files]")
	w.Screenshot("workshop-files")
	w.Upload("#upload", upload)
	w.WaitUntil(`!document.getElementById("uneditable").hidden`)

	w.Click(`#tabs [value="main.py"]`)
	text := "from lib import 定石\nassert 定石.DEPTH == 3 and len(open('net.bin', 'rb').read()) == 2400008\n" + pelletBot
	w.paste(text)
	if m := w.match(w.play()); m.Players == nil || slices.ContainsFunc(m.Players, contest.SeatResult.Faulted) {
		w.t.Errorf("with its other files, the bot played %+v: %s", m, w.Text("#output"))
	}
	if !bytes.Equal(must(deskOf(w.t, w.server, w.user).Open(w.t.Context()))(w.t).Files["net.bin"], data) {
		w.t.Error("the uploaded file has other bytes after an edit of the code")
	}

	// A file that was deleted comes back from the history.
	w.Click(`#tabs [value="net.bin"]`)
	w.Click("[popovertarget=files]")
	w.Click("#delete-file")
	w.stored("net.bin", "")
	w.Click("[popovertarget=history]")
	w.WaitForText("#states .state", "net.bin")
	w.Screenshot("workshop-history")
	w.Click("#states button")
	w.WaitForText("#tabs", "net.bin")
	w.Click(`#tabs [value="main.py"]`)
	w.shows(text)
}

func (w *workshopper) lookEveryWay() {
	for _, language := range []string{"ja", "en"} {
		w.Follow("a[lang=" + language + "]")
		w.workbench = openedWorkshop(w.t, w.Browser)
		w.awaitMatchAfter(0)
		for _, look := range []browsertest.Look{{Width: 375}, {Width: 375, Dark: true}, {Width: 1440, Dark: true}, {Width: 1440}} {
			look.Still = true
			w.SetLook(look)
			w.WaitUntil(fmt.Sprintf(`document.documentElement.scrollWidth <= %[1]d && document.querySelector(".player-stage").offsetWidth > 250 &&
				[...document.querySelectorAll(".pane, #play, #ask-to-submit")].every((e) => e.offsetHeight > 25 && e.getBoundingClientRect().right <= %[1]d)`, look.Width))
			w.Screenshot(fmt.Sprintf("workshop-%s-%d-dark-%t", language, look.Width, look.Dark))
		}
	}
}

func (w *workshopper) loseTheLine() {
	w.ExpectStatus(http.StatusBadGateway)
	w.paste("one\ntwo\n")
	w.stored("main.py", "one\ntwo\n")
	w.saving("saved")

	// A reload at once, before any save.
	w.typeAt(kb.End, "3")
	w.workbench = w.reload()
	w.shows("one\ntwo\n3")
	w.saving("saved")

	w.line.Store(lineIsDown)
	w.typeAt(kb.End, "4")
	w.WaitForText("#trouble", "kept in this browser")
	w.workbench = w.reload()
	w.shows("one\ntwo\n34")
	w.stored("main.py", "one\ntwo\n3")
	w.line.Store(lineWorks)
	w.stored("main.py", "one\ntwo\n34")
	w.saving("saved")

	// A save that arrived without an answer does not conflict with what is typed after it.
	w.line.Store(lineLosesAnswers)
	w.typeAt(kb.End, "5")
	w.stored("main.py", "one\ntwo\n345")
	w.saving("unsaved")
	w.Press("6")
	w.workbench = w.reload()
	w.line.Store(lineWorks)
	w.stored("main.py", "one\ntwo\n3456")
	w.saving("saved")
	w.WaitUntil(`!Object.keys(localStorage).some((key) => key.includes("unsent"))`)
}

func (w *workshopper) useASecondTab() {
	w.ExpectStatus(http.StatusConflict)
	b := newBrowser(w.t, w.server, w.server.URL, w.user)
	b.SetLook(browsertest.Look{Width: 1280, Still: true})
	b.Open(w.server.URL + workshopPath)
	other := openedWorkshop(w.t, b)
	other.paste("1\n2\n3\n")
	w.shows("1\n2\n3\n")

	// apart has both tabs type while this one hears nothing.
	apart := func(here, there, typedThere string) {
		w.saving("saved")
		w.line.Store(lineIsDown)
		w.typeAt(here, "0")
		w.saving("unsaved")
		other.typeAt(there, "9")
		w.stored("main.py", typedThere)
		w.line.Store(lineWorks)
	}
	apart(kb.Home, kb.End, "1\n2\n3\n9")
	other.shows("01\n2\n3\n9")

	apart(kb.Home, kb.Home, "901\n2\n3\n9")
	w.saving("conflict")
	w.Screenshot("workshop-conflict")
	w.workbench = w.reload()
	w.saving("conflict")
	w.shows("001\n2\n3\n9")
	w.stored("main.py", "901\n2\n3\n9")
	w.Click("#keep-mine")
	other.shows("001\n2\n3\n9")

	apart(kb.End, kb.End, "001\n2\n3\n99")
	w.Click("#take-theirs")
	w.shows("001\n2\n3\n99")
	w.saving("saved")

	var kept []string
	desk := deskOf(w.t, w.server, w.user)
	for _, snapshot := range must(desk.Snapshots(w.t.Context()))(w.t) {
		kept = append(kept, string(must(desk.Snapshot(w.t.Context(), snapshot.ID))(w.t).Files["main.py"]))
	}
	if !slices.Contains(kept, "901\n2\n3\n9") || !slices.Contains(kept, "001\n2\n3\n90") {
		w.t.Errorf("the sides that lost are not both in the history: %q", kept)
	}

	// What is played elsewhere, as by `botarena watch`, is shown here.
	before := w.shownMatch()
	must(desk.Replace(w.t.Context(), workshop.Contents{Files: source.Files{"bot.py": []byte(pelletBot)}}, 0))(w.t)
	id := must(desk.Play(w.t.Context(), must(desk.Setup(w.t.Context()))(w.t)))(w.t)
	if shown := w.awaitMatchAfter(before); shown != id {
		w.t.Errorf("match %d is shown, and not %d", shown, id)
	}
	w.shows(pelletBot)
	other.Open("about:blank")
}

// mergeAtRandom checks that a merge has every line that either side added, none that either removed, and nothing twice.
func (w *workshopper) mergeAtRandom() {
	outcome := browsertest.Eval[string](w.Browser, `import("/static/any/js/workshop/merge.js").then(({ mergeText, changeBetween }) => {
		let state = 1, merges = 0;
		const below = (n) => (state = (state * 48271) % 2147483647) % n;
		const lines = (name, count) => Array.from({ length: count }, (_, i) => name + i + "\n");
		const edit = (base, name) => base.toSpliced(below(base.length + 1), below(3), ...lines(name, below(3)));
		for (let round = 0; round < 3000; round++) {
			const base = lines("base", below(8)), [mine, theirs] = [edit(base, "mine"), edit(base, "theirs")];
			const [before, after] = [base.join(""), mine.join("")];
			const { from, to, insert } = changeBetween(before, after);
			const merged = mergeText(before, after, theirs.join(""));
			const wanted = new Set([...mine, ...theirs].filter((line) => !base.includes(line) || mine.includes(line) && theirs.includes(line)));
			const wrong = merged !== undefined && String((merged.match(/.*\n/g) ?? []).sort()) !== String([...wanted].sort());
			if (wrong || before.slice(0, from) + insert + before.slice(to) !== after) return JSON.stringify({ base, mine, theirs, merged });
			merges += merged !== undefined;
		}
		return merges > 1000 ? "" : "only " + merges + " merged";
	})`)
	if outcome != "" {
		w.t.Errorf("merging went wrong: %s", outcome)
	}
}

func (w *workshopper) logIn(user *identity.User) {
	browsertest.Eval[string](w.Browser, fmt.Sprintf(`document.cookie = "%s=%s; path=/"`, ui.LoginCookie, must(w.server.Accounts.StartLogin(w.t.Context(), user))(w.t)))
}

func (w *workshopper) loseTheSession() {
	w.ExpectStatus(http.StatusUnauthorized)
	browsertest.Eval[bool](w.Browser, `fetch("/logout", {method: "POST"}).then((answer) => answer.ok)`)
	w.typeAt(kb.End, "# 1")
	w.WaitFor(`#trouble a[href="/login"]`)
	w.Screenshot("workshop-logged-out")
	next := w.server.User("next at this computer")
	w.logIn(next)
	w.WaitForText("#trouble", "another account")
	if opened := must(deskOf(w.t, w.server, next).Open(w.t.Context()))(w.t); opened.Revision != 0 {
		w.t.Errorf("the open page saved into the next user's account: %q", opened.Files)
	}
	w.logIn(w.user)
	w.stored("bot.py", pelletBot+"# 1")
}

func (w *workshopper) submitByKeyboard() {
	submit := func() {
		w.tabTo("#ask-to-submit")
		w.Press(kb.Enter)
		w.Screenshot("workshop-submit")
		w.tabTo("#submit")
		w.Press(kb.Enter)
	}
	w.typeAt(kb.End, "2")
	submit()
	w.WaitFor(`#refusal a[href^="/submissions/"]`)
	version := w.versions()[0]
	files := must(w.server.Contests.Submissions.Source(w.t.Context(), w.user, version.ID))(w.t)
	if string(files["bot.py"]) != pelletBot+"# 12" || version.Division != "silver" || version.Public {
		w.t.Errorf("submitted %+v with %q", version.Summary, files)
	}

	w.ExpectStatus(http.StatusForbidden)
	w.server.Configure("pacman", func(settings *contest.AllSettings) { settings.Deadline = new(time.Now()) })
	w.typeAt(kb.End, "3")
	submit()
	w.WaitForText("#refusal", "deadline passed")
	w.stored("bot.py", pelletBot+"# 123")

	for _, page := range []string{fmt.Sprint("/bots/", version.BotID), fmt.Sprint("/submissions/", version.ID)} {
		w.Open(w.site + page)
		w.Follow("[data-workshop]")
		w.workbench = openedWorkshop(w.t, w.Browser)
		w.shows(pelletBot + "# 123")
	}
	w.Click("#offer [name=restore]")
	w.shows(pelletBot + "# 12")
}

// playOtherGames plays the starter of a game whose sides differ, and of an installed one.
func (w *workshopper) playOtherGames() {
	s, ctx := w.server, w.t.Context()
	must(s.Contests.Games.Install(ctx, s.Admin, games.Request{Shipped: "reversi"}))(w.t)
	s.Until("reversi is installed", func() bool { return must(s.Contests.Games.Versions(ctx, s.Admin))(w.t)[0].Status.Ended() })
	admin := newClient(w.t, s, s.Admin)
	admin.header.Set("Authorization", "Bearer "+must(s.Accounts.CreateToken(ctx, s.Admin, "test"))(w.t))
	admin.send(http.MethodPost, "/api/v1/contests", "application/json", strings.NewReader(`{"slug":"club","game":"reversi","ladder_games":2}`)).is(201)
	s.Settle()
	for slug, query := range map[string]string{"yard": "?division=police", "club": ""} {
		w.Open(w.site + "/contests/" + slug + "/workshop" + query)
		w.workbench = openedWorkshop(w.t, w.Browser)
		w.Click("[popovertarget=starters]")
		w.Click(`[value="starter:python"]`)
		w.WaitForText("#tabs", "main.py")
		if m := w.match(w.play()); m.Players == nil || slices.ContainsFunc(m.Players, contest.SeatResult.Faulted) {
			w.t.Errorf("the starter of %s played %+v", slug, m)
		}
		w.WaitFor("#turns li")
		w.Screenshot("workshop-" + slug)
		w.WaitUntil(`document.querySelector(".player-stage").offsetHeight > 200 &&
			document.querySelector(".player-play").getBoundingClientRect().bottom <= document.getElementById("replay").getBoundingClientRect().bottom`)
	}
}

// unbundled is the site's files as a plain `go build` of a fresh clone has them.
type unbundled struct{ fs.FS }

func (u unbundled) Open(name string) (fs.File, error) {
	if strings.HasPrefix(name, "static/editor") {
		return nil, fs.ErrNotExist
	}
	return u.FS.Open(name)
}

func TestWorkshopKeepsATextArea(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t, servertest.Options{Games: []string{"pacman"}})
	user := s.User("ada")
	plain := httptest.NewServer(must(web.New(web.Config{Accounts: s.Accounts, Contests: s.Contests, Static: unbundled{assets.Files}}))(t))
	t.Cleanup(plain.Close)
	w := workbench{newBrowser(t, s, plain.URL, user), t}
	w.SetLook(browsertest.Look{Width: 1280, Still: true})
	files := source.Files{"main.py": []byte("# old\r\n"), "notes.txt": []byte("\x92\xe8\x90\xce\r\n")}
	must(deskOf(t, s, user).Replace(t.Context(), workshop.Contents{Files: files}, 0))(t)
	s.Settle()

	// Without the bundle.
	w.Open(plain.URL + workshopPath)
	w.saving("saved")
	w.Fill("[name=source]", strings.Replace(pelletBot, "pellets[0] if", "pellets[999] if", 1))
	w.play()
	w.Click(".marks button")
	w.WaitUntil(`(area => area.value.slice(area.selectionStart, area.selectionEnd).includes("pellets[999]"))(document.querySelector("textarea.source"))`)
	w.Click(`#tabs [value="notes.txt"]`)
	w.WaitUntil(`document.querySelector("textarea.source").value === "定石\n" && !document.getElementById("codemirror")`)
	w.Screenshot("workshop-unbundled")

	// Without scripts.
	w.call("turning scripts off", func(ctx context.Context) error {
		_, err := chromedp.Call(ctx, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
		return err
	})
	w.Open(s.URL + workshopPath)
	w.Fill("[name=source]", "\n"+pelletBot)
	w.Follow(`#tabs [value="notes.txt"]`)
	awaitStored(t, s, user, "main.py", "\n"+pelletBot)
	w.Follow("#play")
	awaitPlayed(t, s, w.shownMatch())
	w.Follow(`#tabs [value="main.py"]`)
	w.WaitUntil(`document.querySelector("#report[data-played]:not([data-faulted]) a[download]").checkVisibility()`)
	awaitStored(t, s, user, "notes.txt", string(files["notes.txt"]))
	w.Screenshot("workshop-unscripted")

	// Another tab has changed the file.
	w.ExpectStatus(http.StatusConflict)
	must(deskOf(t, s, user).Replace(t.Context(), workshop.Contents{Files: source.Files{"main.py": []byte("theirs")}}, 0))(t)
	w.Fill("[name=source]", pelletBot+"# mine\n")
	w.Follow("#play")
	w.WaitForText("#unsaved", "changed elsewhere")
	awaitStored(t, s, user, "main.py", "theirs")
	w.Follow("#unsaved .primary")
	awaitStored(t, s, user, "main.py", pelletBot+"# mine\n")

	// The session ends, in a contest that does not exist for a visitor.
	w.ExpectStatus(http.StatusNotFound)
	w.Click("#ask-to-submit")
	w.Follow("#submit")
	if !strings.HasPrefix(w.Path(), "/submissions/") {
		t.Errorf("submitting led to %s", w.Path())
	}
	s.Configure("pacman", func(settings *contest.AllSettings) { settings.Visibility = contest.Private })
	w.Open(s.URL + workshopPath)
	s.Exec(`DELETE FROM credentials WHERE user_id = $1`, user.ID)
	w.Fill("[name=source]", pelletBot+"# later\n")
	w.Follow("#play")
	w.WaitFor(`#unsaved a[href="/login"]`)
	(&workshopper{workbench: w, server: s}).logIn(user)
	w.Follow("#unsaved .primary")
	awaitStored(t, s, user, "main.py", pelletBot+"# later\n")
}
