package main

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/botarena/botarena/internal/api/client"
	"github.com/botarena/botarena/internal/api/wire"
)

// editsPerRound makes up for how short each is.
const editsPerRound = 5

// awaitEditor puts the cursor in CodeMirror. It fails for a binary that lacks it.
const awaitEditor = `(async () => {
	for (let tries = 0; tries < 300; tries++) {
		const content = document.getElementById("codemirror")?.shadowRoot?.querySelector(".cm-content");
		if (content) return content.focus(), true;
		await new Promise((resolve) => setTimeout(resolve, 100));
	}
	throw new Error("the page has no CodeMirror: build with make");
})()`

// timeEdit sets timed to a promise of the milliseconds from the next Ctrl+Enter until its replay has been painted.
const timeEdit = `Boolean(window.timed = new Promise((resolve, reject) => {
	let pressed;
	addEventListener("keydown", (event) => (pressed = event.timeStamp), { capture: true });
	new MutationObserver((_, observer) => {
		observer.disconnect();
		const report = document.getElementById("report");
		if ("faulted" in report.dataset) reject(new Error("the match was cut short: " + report.innerText));
		requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - pressed)));
	}).observe(document.getElementById("replay"), { attributeFilter: ["data-match"] });
}))`

// measureWorkshop types a line into the editor in Chromium and presses Ctrl+Enter, so that saving, building, playing a
// whole match and drawing it all count.
func measureWorkshop(ctx context.Context, b *bench) (rows []row, err error) {
	if err := b.found(ctx, "workshop"); err != nil {
		return nil, err
	}
	err = b.with(ctx, "workshop", b.cores, func(s *site) error {
		if err := s.settle(ctx); err != nil {
			return err
		}
		tab, stop := openTab(ctx)
		defer stop()
		if err := s.logIn(tab); err != nil {
			return fmt.Errorf("log in with Chromium: %w", err)
		}
		for _, each := range []struct {
			what, language, file, comment string
			target                        float64
		}{
			{"an edit of a Python bot to its replay on the screen", "python", "main.py", "#", 1},
			{"  of a C++ bot", "cpp", "main.cpp", "//", 2},
		} {
			seconds, err := b.timeEdits(tab, s, each.language, each.file, each.comment)
			if err != nil {
				return fmt.Errorf("edit a bot in %s: %w", each.language, err)
			}
			rows = append(rows, atMost(each.what, median(seconds), each.target, " s"),
				row{what: "    the slowest", measured: fmt.Sprintf("%.2f s", slices.Max(seconds))})
		}
		return nil
	})
	return rows, err
}

func (s *site) logIn(tab context.Context) error {
	if err := chromedp.Do(tab, chromedp.EmulateViewport(1440, 900), chromedp.Navigate(s.url+"/login")); err != nil {
		return err
	}
	_, err := chromedp.Run(tab, chromedp.Evaluate[bool](fmt.Sprintf(
		`fetch("/login", {method: "POST", body: new URLSearchParams({name: "admin", password: %q})}).then((answer) => answer.ok)`, password,
	), chromedp.EvalAwaitPromise))
	return err
}

// timeEdits starts from the game's starter. It leaves out the first edit, which warms the worker.
func (b *bench) timeEdits(tab context.Context, s *site, language, file, comment string) (seconds []float64, err error) {
	tab, cancel := context.WithTimeout(tab, 5*time.Minute)
	defer cancel()
	starter, err := client.Get[wire.Starter](tab, s.admin, "/games/pacman/starters/"+language)
	if err != nil {
		return nil, err
	}
	request := wire.WorkingCopyRequest{WorkshopBotRequest: wire.WorkshopBotRequest{Bot: language}, Files: map[string][]byte{file: []byte(starter.Source)}}
	if _, err := s.admin.ReplaceWorkingCopy(tab, "pacman", request); err != nil {
		return nil, err
	}
	if err := chromedp.Do(tab, chromedp.Navigate(s.url+"/contests/pacman/workshop?division=silver&name="+language)); err != nil {
		return nil, err
	}
	if _, err := chromedp.Run(tab, chromedp.Evaluate[bool](awaitEditor, chromedp.EvalAwaitPromise)); err != nil {
		return nil, err
	}
	for edit := range 1 + editsPerRound*b.rounds {
		if _, err := chromedp.Run(tab, chromedp.Evaluate[bool](timeEdit)); err != nil {
			return nil, err
		}
		typing := chromedp.KeyEvent(fmt.Sprintf("%s edit %d\r", comment, edit))
		if err := chromedp.Do(tab, typing, chromedp.KeyEvent(kb.Enter, chromedp.KeyModifiers(chromedp.ModifierCtrl))); err != nil {
			return nil, err
		}
		millis, err := chromedp.Run(tab, chromedp.Evaluate[float64]("timed", chromedp.EvalAwaitPromise))
		if err != nil {
			return nil, err
		}
		if edit > 0 {
			seconds = append(seconds, millis/1000)
		}
	}
	return seconds, nil
}
