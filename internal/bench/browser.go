package main

import (
	"context"
	"os"
	"slices"

	"github.com/chromedp/chromedp"
)

// openTab gives a tab in a new Chromium that paints with the processor alone. It starts with its first action.
func openTab(ctx context.Context) (tab context.Context, stop func()) {
	options := append(slices.Clone(chromedp.DefaultExecAllocatorOptions[:]),
		chromedp.DisableGPU, chromedp.Flag("no-proxy-server", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	browser, stopBrowser := chromedp.NewExecAllocator(ctx, options...)
	tab, closeTab := chromedp.NewContext(browser)
	return tab, func() {
		closeTab()
		stopBrowser()
	}
}
