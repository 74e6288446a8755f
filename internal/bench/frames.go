package main

import (
	"context"
	"fmt"
	"path/filepath"
	"strconv"

	"github.com/chromedp/chromedp"
)

// leastFrameRate allows one frame a second to be late, since a browser never paints more than the screen's 60.
const leastFrameRate = 59

// countFrames opens theatre mode at the first turn, and gives the frames a second from then until the ending, or for 15 s.
// The first second, in which the board is laid out, is left out.
const countFrames = `(async () => {
	dispatchEvent(new KeyboardEvent("keydown", { key: "Home" }));
	document.querySelector(".player-theatre").click();
	await new Promise((resolve) => setTimeout(resolve, 1000));
	const clock = document.querySelector(".theatre-clock");
	const firstTurn = clock.textContent;
	const began = await new Promise(requestAnimationFrame);
	let [frames, now] = [0, began];
	for (; now - began < 15000 && !document.querySelector(".theatre-card"); frames++) now = await new Promise(requestAnimationFrame);
	if (now - began < 5000 || clock.textContent === firstTurn) throw new Error("the replay did not play for 5 s");
	return (1000 * frames) / (now - began);
})()`

// measureFrames plays matches between house bots in theatre mode, on a projector's screen.
func measureFrames(ctx context.Context, b *bench) (rows []row, err error) {
	tab, stop := openTab(ctx)
	defer stop()
	for _, each := range []struct {
		what string
		play []string
	}{
		{"Pac-Man in theatre mode at 1920 by 1080", []string{"pacman", "house:silver", "house:silver"}},
		{"  with four players", []string{"pacman", "house:silver", "house:silver", "house:silver", "house:silver"}},
		{"Scotland Yard", []string{"yard", "house:heuristic", "house:random"}},
	} {
		rates := make([]float64, b.rounds)
		for round := range rates {
			rates[round], err = b.frameRate(tab, each.play, firstSeed+round)
			if err != nil {
				return rows, fmt.Errorf("watch %v: %w", each.play, err)
			}
		}
		rate := median(rates)
		rows = append(rows, row{
			what: each.what, measured: fmt.Sprintf("%.1f frames/s", rate), target: fmt.Sprint("≥ ", leastFrameRate), missed: rate < leastFrameRate,
		})
	}
	return rows, nil
}

func (b *bench) frameRate(tab context.Context, play []string, seed int) (float64, error) {
	page := filepath.Join(b.dir, "watched.html")
	if _, err := output(b.command(tab, append([]string{"play", "--seed", strconv.Itoa(seed), "--replay", page}, play...)...)); err != nil {
		return 0, err
	}
	if err := chromedp.Do(tab, chromedp.EmulateViewport(1920, 1080), chromedp.Navigate("file://"+page)); err != nil {
		return 0, err
	}
	rate, err := chromedp.Run(tab, chromedp.Evaluate[float64](countFrames, chromedp.EvalAwaitPromise))
	if err != nil {
		return 0, err
	}
	// The replay would go on playing beside the next match.
	return rate, chromedp.Do(tab, chromedp.Navigate("about:blank"))
}
