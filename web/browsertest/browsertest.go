// Package browsertest drives Chromium for tests. A test fails if its page writes an error to the console,
// which a breach of the content security policy also does. It knows no particular page.
package browsertest

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

const (
	// patience is long, since it only runs out when a test fails or the machine is overloaded.
	patience     = 3 * time.Minute
	pollInterval = 50 * time.Millisecond
)

// Browser is one tab in a Chromium of its own. Each method ends the test when it fails.
type Browser struct {
	t   testing.TB
	ctx context.Context

	mutex     sync.Mutex
	tolerated []string
}

// New starts Chromium with a new profile and a window of 1280 by 900. It answers yes to every dialog.
// It prefers the headless shell, which takes half of the CPU time.
func New(t testing.TB) *Browser {
	t.Helper()
	if shell, err := exec.LookPath("chromium-headless-shell"); err == nil {
		return start(t, chromedp.ExecPath(shell))
	}
	return NewWhole(t)
}

// NewWhole is New with the browser that people use, for a test of how it keeps frames apart.
func NewWhole(t testing.TB) *Browser {
	t.Helper()
	return start(t)
}

func start(t testing.TB, further ...chromedp.ExecAllocatorOption) *Browser {
	t.Helper()
	options := append(slices.Clone(chromedp.DefaultExecAllocatorOptions[:]),
		chromedp.DisableGPU, chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("enable-unsafe-swiftshader", true), // WebGL without a GPU, for the viewers of SDK games
		chromedp.Flag("no-proxy-server", true), chromedp.Flag("accept-lang", "en"), chromedp.Flag("hide-scrollbars", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.WSURLReadTimeout(patience))
	allocator, stop := chromedp.NewExecAllocator(context.WithoutCancel(t.Context()), append(options, further...)...)
	ctx, closeTab := chromedp.NewContext(allocator)
	b := &Browser{t: t, ctx: ctx}
	var watchers sync.WaitGroup
	t.Cleanup(func() {
		closeTab()
		stop()
		watchers.Wait()
	})
	// The browser lives as long as the context of its first action.
	if err := chromedp.Do(ctx, chromedp.EmulateViewport(1280, 900)); err != nil {
		t.Fatal("starting Chromium: ", err)
	}
	messages, dialogs := chromedp.Console(ctx), chromedp.Events(ctx, page.JavascriptDialogOpening)
	watchers.Go(func() {
		for message, err := range messages {
			if err != nil {
				return
			}
			b.heard(message)
		}
	})
	watchers.Go(func() {
		for _, err := range dialogs {
			if err != nil {
				return
			}
			// If this fails, so does the step that waits for the dialog to close.
			_, _ = chromedp.Call(ctx, page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{Accept: true})
		}
	})
	return b
}

func (b *Browser) heard(message chromedp.ConsoleMessage) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	tolerated := slices.ContainsFunc(b.tolerated, func(part string) bool { return strings.Contains(message.Text, part) })
	if !tolerated && (message.Type == chromedp.ConsoleError || message.IsException()) {
		b.t.Errorf("the console says %s (%s:%d)", message, message.URL, message.Line+1)
	}
}

// ExpectStatus lets answers with an HTTP status pass from now on. Chromium logs each refusal as an error.
func (b *Browser) ExpectStatus(status int) {
	b.ExpectErrors(fmt.Sprint("responded with a status of ", status))
}

// ExpectErrors lets errors that hold one of some texts pass from now on.
func (b *Browser) ExpectErrors(parts ...string) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.tolerated = append(b.tolerated, parts...)
}

// Do runs any of chromedp's actions.
func (b *Browser) Do(what string, steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	run(b, what, chromedp.Steps(steps...))
}

func run[T any](b *Browser, what string, action chromedp.Action[T]) T {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	if err != nil {
		b.t.Fatalf("%s: %v", what, err)
	}
	return result
}

// Eval returns the value of a JavaScript expression, or of the promise that it gives.
func Eval[T any](b *Browser, expression string) T {
	b.t.Helper()
	return run(b, expression, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
}

// Open loads a page.
func (b *Browser) Open(url string) {
	b.t.Helper()
	b.Do("opening "+url, chromedp.Navigate(url))
}

// WaitUntil waits for a JavaScript expression to be true, also across a change of page.
func (b *Browser) WaitUntil(expression string) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	for {
		// An error means that the page is being replaced, or is not ready.
		met, err := chromedp.Run(ctx, chromedp.Evaluate[bool](`document.readyState === "complete" && Boolean(`+expression+`)`))
		if err == nil && met {
			return
		}
		select {
		case <-ctx.Done():
			b.t.Fatalf("never true: %s\non the page %s", expression, Eval[string](b, `location.href + "\n" + document.body.innerText`))
		case <-time.After(pollInterval):
		}
	}
}

func quote(text string) string {
	quoted, _ := json.Marshal(text) // A string always encodes.
	return string(quoted)
}

func find(selector string) string { return "document.querySelector(" + quote(selector) + ")" }

// WaitFor waits until some element matches a CSS selector.
func (b *Browser) WaitFor(selector string) {
	b.t.Helper()
	b.WaitUntil(find(selector))
}

// WaitForText waits until the first element that matches holds a text.
func (b *Browser) WaitForText(selector, text string) {
	b.t.Helper()
	b.WaitUntil(find(selector) + "?.textContent.includes(" + quote(text) + ")")
}

// Text returns the text in the first element that matches.
func (b *Browser) Text(selector string) string {
	b.t.Helper()
	b.WaitFor(selector)
	return Eval[string](b, find(selector)+".textContent")
}

// Value returns what a field holds.
func (b *Browser) Value(selector string) string {
	b.t.Helper()
	b.WaitFor(selector)
	return Eval[string](b, find(selector)+".value")
}

// Click waits for an element to be shown and clicks it, in one step, since a live page may replace it at any time.
func (b *Browser) Click(selector string) {
	b.t.Helper()
	b.WaitUntil("(e => e?.checkVisibility() && e.dispatchEvent(new MouseEvent('click', {bubbles: true, cancelable: true})) !== undefined)(" + find(selector) + ")")
}

// Follow clicks a link or a form's button, and waits for the next page.
func (b *Browser) Follow(selector string) {
	b.t.Helper()
	b.WaitUntil("window.left = true")
	b.Click(selector)
	b.WaitUntil("!window.left")
}

// Fill replaces the value of a field or a select, as pasting or choosing would.
func (b *Browser) Fill(selector, value string) {
	b.t.Helper()
	b.WaitFor(selector)
	took := Eval[bool](b, `(e => { e.value = `+quote(value)+`; const took = e.value === `+quote(value)+`;
		for (const type of ["input", "change"]) e.dispatchEvent(new Event(type, {bubbles: true}));
		return took })(`+find(selector)+`)`)
	if !took {
		b.t.Fatalf("%s does not take the value %q", selector, value)
	}
}

// Upload chooses files in a file field.
func (b *Browser) Upload(selector string, paths ...string) {
	b.t.Helper()
	b.Do("uploading", chromedp.SetUploadFiles(chromedp.CSS(selector), paths))
}

// Press types keys; package kb of chromedp names the special ones.
func (b *Browser) Press(keys string) {
	b.t.Helper()
	b.Do("pressing keys", chromedp.KeyEvent(keys))
}

// Path returns the address without its scheme and host.
func (b *Browser) Path() string {
	b.t.Helper()
	return Eval[string](b, "location.pathname + location.search + location.hash")
}

// Look is how a reader's device shows pages.
type Look struct {
	Width int64
	Dark  bool
	// Still asks for reduced motion, so that replays wait to be started.
	Still bool
	// Zone is a name such as "Asia/Tokyo", or empty for the machine's.
	Zone string
}

// SetLook changes the device.
func (b *Browser) SetLook(look Look) {
	b.t.Helper()
	features := []*emulation.MediaFeature{
		{Name: "prefers-color-scheme", Value: map[bool]string{false: "light", true: "dark"}[look.Dark]},
		{Name: "prefers-reduced-motion", Value: map[bool]string{false: "no-preference", true: "reduce"}[look.Still]},
	}
	b.Do("changing the look", chromedp.EmulateViewport(look.Width, 900), chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		if _, err := chromedp.Call(ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features}); err != nil {
			return err
		}
		_, err := chromedp.Call(ctx, emulation.SetTimezoneOverride, emulation.SetTimezoneOverrideParams{TimezoneID: look.Zone})
		return err
	}))
}

// Screenshot saves the whole page as NAME.png in the folder that BOTARENA_SCREENSHOTS names, if it names one.
func (b *Browser) Screenshot(name string) {
	b.t.Helper()
	folder := os.Getenv("BOTARENA_SCREENSHOTS")
	if folder == "" {
		return
	}
	const lossless = 100
	picture := run(b, "taking a screenshot", chromedp.FullScreenshot(lossless))
	if err := os.WriteFile(filepath.Join(folder, name+".png"), picture, 0o600); err != nil {
		b.t.Fatal("saving a screenshot: ", err)
	}
}
