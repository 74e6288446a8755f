package web_test

import (
	"context"
	"encoding/json"
	"fmt"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/botarena/botarena/web/browsertest"
)

// Scripts that look into CodeMirror. It draws only the lines in view, so the bots of these tests are short.
const (
	editorRoot = `document.getElementById("codemirror")?.shadowRoot`
	editorText = `[...` + editorRoot + `.querySelectorAll(".cm-line")].map((line) => line.textContent).join("\n")`
)

// workbench is an open workshop with CodeMirror.
type workbench struct {
	*browsertest.Browser
	t *testing.T
}

func openedWorkshop(t *testing.T, b *browsertest.Browser) workbench {
	t.Helper()
	b.WaitFor("#workshop")
	if !browsertest.Eval[bool](b, `Boolean(JSON.parse(document.getElementById("workshop").dataset.settings).editor)`) {
		t.Fatal("the editor is not bundled: run `make editor` first, as `make test` does")
	}
	b.WaitUntil(editorRoot + `?.querySelector(".cm-content")`)
	return workbench{b, t}
}

func quoted(text string) string {
	encoded, _ := json.Marshal(text) // A string always encodes.
	return string(encoded)
}

func (w workbench) control(key string) {
	w.t.Helper()
	w.Do("pressing Ctrl and "+key, chromedp.KeyEvent(key, chromedp.KeyModifiers(chromedp.ModifierCtrl)))
}

func (w workbench) call(what string, call func(context.Context) error) {
	w.t.Helper()
	w.Do(what, chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error { return call(ctx) }))
}

// newLine presses Enter. Press would send its character too, even though the editor has handled the key.
func (w workbench) newLine() {
	w.t.Helper()
	w.call("pressing Enter", func(ctx context.Context) error {
		_, err := chromedp.Call(ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "rawKeyDown", Key: "Enter", Code: "Enter", WindowsVirtualKeyCode: 13})
		return err
	})
}

// insert puts in text as a paste or an input method does, with no key of its own.
func (w workbench) insert(text string) {
	w.t.Helper()
	w.call("inserting text", func(ctx context.Context) error {
		_, err := chromedp.Call(ctx, input.InsertText, input.InsertTextParams{Text: text})
		return err
	})
}

func (w workbench) focusEditor() {
	w.t.Helper()
	w.WaitUntil(`(` + editorRoot + `.querySelector(".cm-content").focus(), document.activeElement.id === "codemirror")`)
}

// paste replaces the open file.
func (w workbench) paste(text string) {
	w.t.Helper()
	w.focusEditor()
	w.control("a")
	w.WaitUntil(`(clipboardData => (clipboardData.setData("text/plain", ` + quoted(text) + `),
		` + editorRoot + `.activeElement.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true, cancelable: true})), true))(new DataTransfer())`)
	w.shows(text)
}

// typeAt types at kb.Home or kb.End of the open file.
func (w workbench) typeAt(end, keys string) {
	w.t.Helper()
	w.focusEditor()
	w.control(end)
	w.Press(keys)
}

func (w workbench) shows(text string) {
	w.t.Helper()
	// A wait that fails prints the page's text, which leaves out the editor's.
	w.WaitUntil(`(shown => shown === ` + quoted(text) + ` || void (document.getElementById("announcement").textContent = "in the editor: " + JSON.stringify(shown)))(` + editorText + `)`)
}

func (w workbench) inEditor(selector, text string) {
	w.t.Helper()
	w.WaitUntil(`[...` + editorRoot + `.querySelectorAll(` + quoted(selector) + `)].some((e) => e.textContent.includes(` + quoted(text) + `))`)
}

func (w workbench) saving(state string) {
	w.t.Helper()
	w.WaitFor(fmt.Sprintf("#saving[data-state=%s]", state))
}

func (w workbench) shownMatch() int64 {
	w.t.Helper()
	return browsertest.Eval[int64](w.Browser, `Number(document.getElementById("report").dataset.match ?? 0)`)
}

// awaitMatchAfter waits until a newer match is over and, if it was played, on the screen.
func (w workbench) awaitMatchAfter(before int64) int64 {
	w.t.Helper()
	w.WaitUntil(fmt.Sprintf(`(({match, over, played}) => match > %d && over !== undefined &&
		(played === undefined || document.getElementById("replay").dataset.match === match))(document.getElementById("report").dataset)`, before))
	return w.shownMatch()
}

// play presses Ctrl+Enter, and returns the id of the match once it is shown.
func (w workbench) play() int64 {
	w.t.Helper()
	before := w.shownMatch()
	w.control(kb.Enter)
	return w.awaitMatchAfter(before)
}

// tabTo presses Tab until an element has the focus.
func (w workbench) tabTo(selector string) {
	w.t.Helper()
	const most = 150
	for range most {
		if browsertest.Eval[bool](w.Browser, `document.activeElement.matches(`+quoted(selector)+`)`) {
			return
		}
		if browsertest.Eval[bool](w.Browser, `document.activeElement.id === "codemirror"`) {
			w.Press(kb.F6) // Tab would indent
		} else {
			w.Press(kb.Tab)
		}
	}
	w.t.Fatalf("Tab does not reach %s", selector)
}

func (w workbench) reload() workbench {
	w.t.Helper()
	w.WaitUntil("window.left = true")
	w.Do("reloading", chromedp.Reload())
	w.WaitUntil("!window.left")
	return openedWorkshop(w.t, w.Browser)
}
