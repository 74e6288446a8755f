package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/heapprofiler"
	"github.com/chromedp/cdproto/memory"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

const (
	// channelSeries makes 2,000 matches of the default series. A match and its pause take about 45 s, so they are a day's.
	channelSeries = 4
	// channelStages is how often the memory is read. The first stage warms the browser up, and the rest are compared with it.
	channelStages = 10
)

// watchMatches skips to the end of each match as soon as it is drawn, and cuts the pause after it. With every tenth it waits
// for the screen to be painted, and has the top ten fetched again, as when a tab comes back into view.
const watchMatches = `(async (count) => {
	const wait = (window.realTimeout ??= window.setTimeout.bind(window));
	window.setTimeout = (action, millis) => wait(action, millis === 7000 ? 0 : millis);
	for (let watched = 0; watched < count; watched++) {
		while (!document.querySelector(".theatre-finale:empty")) await new Promise((resolve) => wait(resolve, 5));
		if (watched %% 10 === 0) {
			document.dispatchEvent(new Event("visibilitychange"));
			await new Promise((resolve) => requestAnimationFrame(() => wait(resolve)));
		}
		dispatchEvent(new KeyboardEvent("keydown", { key: "End" }));
		if (!document.querySelector(".theatre-card")) throw new Error("a match did not end");
	}
	return true;
})(%d)`

// footprint is what a page holds after a collection of its garbage.
type footprint struct {
	heapMegabytes, browserMegabytes float64
	nodes, listeners                int64
}

// measureChannel plays a day's matches on the channel of each built-in game, as fast as they can be drawn.
func measureChannel(ctx context.Context, b *bench) (rows []row, err error) {
	if err := b.found(ctx, "channel"); err != nil {
		return nil, err
	}
	err = b.with(ctx, "channel", b.cores, func(s *site) error {
		if err := s.until(ctx, `SELECT bool_and(status = 'ranked') FROM submissions`); err != nil {
			return err
		}
		each := max(1, channelSeries*b.games/channelStages)
		for _, slug := range []string{"pacman", "yard"} {
			first, last, err := watchChannel(ctx, s.url+"/contests/"+slug+"/channel", each)
			if err != nil {
				return fmt.Errorf("watch the channel of %s: %w", slug, err)
			}
			rows = append(rows,
				row{
					what:     fmt.Sprintf("the channel of %s, script memory after %d and %d matches", slug, each, each*channelStages),
					measured: fmt.Sprintf("%.1f, %.1f MB", first.heapMegabytes, last.heapMegabytes),
					target:   "≤ 2 MB more", missed: last.heapMegabytes > first.heapMegabytes+2,
				},
				row{
					what: "  all of Chromium", measured: fmt.Sprintf("%.0f, %.0f MB", first.browserMegabytes, last.browserMegabytes),
					target: "≤ 25% more", missed: last.browserMegabytes > 1.25*first.browserMegabytes,
				},
				row{what: "  nodes", measured: fmt.Sprint(first.nodes, ", ", last.nodes)},
				row{what: "  listeners", measured: fmt.Sprint(first.listeners, ", ", last.listeners)})
		}
		return nil
	})
	return rows, err
}

func watchChannel(ctx context.Context, address string, matchesPerStage int) (first, last footprint, err error) {
	ctx, cancel := context.WithTimeout(ctx, 30*time.Minute)
	defer cancel()
	tab, stop := openTab(ctx)
	defer stop()
	if err := chromedp.Do(tab, chromedp.EmulateViewport(320, 180), chromedp.Navigate(address)); err != nil {
		return first, last, err
	}
	// With its network tracked, as by developer tools, a page keeps a copy of every answer.
	if _, err := chromedp.Call(tab, network.Disable, cdp.Empty{}); err != nil {
		return first, last, fmt.Errorf("stop tracking the network: %w", err)
	}
	for stage := range channelStages {
		if _, err := chromedp.Run(tab, chromedp.Evaluate[bool](fmt.Sprintf(watchMatches, matchesPerStage), chromedp.EvalAwaitPromise)); err != nil {
			return first, last, err
		}
		last, err = footprintOf(tab)
		if err != nil {
			return first, last, fmt.Errorf("read the memory: %w", err)
		}
		if stage == 0 {
			first = last
		}
		log.Printf("%d matches: %+v", (stage+1)*matchesPerStage, last)
	}
	return first, last, nil
}

func footprintOf(tab context.Context) (footprint, error) {
	// The timer that fades a theatre's buttons holds on to it for 2.5 s.
	time.Sleep(3 * time.Second)
	_, collectErr := chromedp.Call(tab, heapprofiler.CollectGarbage, cdp.Empty{})
	heap, heapErr := chromedp.Call(tab, runtime.GetHeapUsage, cdp.Empty{})
	counters, countErr := chromedp.Call(tab, memory.GetDOMCounters, cdp.Empty{})
	browser := privateMegabytes(fmt.Sprint(chromedp.FromContext(tab).Browser.Process().Pid))
	if browser == 0 {
		return footprint{}, errors.New("no process of Chromium tells its memory")
	}
	return footprint{heap.UsedSize / 1e6, browser, counters.Nodes, counters.JsEventListeners}, errors.Join(collectErr, heapErr, countErr)
}

// privateMegabytes is the memory that a process and all below it hold, apart from files. One that has just ended counts for nothing.
func privateMegabytes(pid string) (total float64) {
	rollup, _ := os.ReadFile("/proc/" + pid + "/smaps_rollup")
	for line := range strings.Lines(string(rollup)) {
		var field string
		var kibibytes float64
		if _, err := fmt.Sscan(line, &field, &kibibytes); err == nil && (field == "Pss_Anon:" || field == "Pss_Shmem:") {
			total += kibibytes * 1024 / 1e6
		}
	}
	statuses, _ := filepath.Glob("/proc/[0-9]*/status") // the pattern is well formed
	for _, name := range statuses {
		status, _ := os.ReadFile(name)
		if strings.Contains(string(status), "\nPPid:\t"+pid+"\n") {
			total += privateMegabytes(filepath.Base(filepath.Dir(name)))
		}
	}
	return total
}
