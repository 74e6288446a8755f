package browsertest

import (
	"bytes"
	"fmt"
	"image/png"
	"time"

	"github.com/chromedp/chromedp"
)

// WaitForColour waits until the screen shows a colour, as #rrggbb, at a point of an element. The point is given
// in fractions of the element's width. Unlike a script, this sees into a sandboxed frame.
func (b *Browser) WaitForColour(selector string, x, y float64, want string) {
	b.t.Helper()
	b.WaitFor(selector)
	var seen string
	for began := time.Now(); time.Since(began) < patience; time.Sleep(pollInterval) {
		point := Eval[[2]float64](b, fmt.Sprintf(`(({left, top, width}) => [left + width * %v, top + width * %v])(%s.getBoundingClientRect())`, x, y, find(selector)))
		screen, err := png.Decode(bytes.NewReader(run(b, "looking at the screen", chromedp.CaptureScreenshot())))
		if err != nil {
			b.t.Fatal("reading a screenshot: ", err)
		}
		red, green, blue, _ := screen.At(int(point[0]), int(point[1])).RGBA()
		seen = fmt.Sprintf("#%02x%02x%02x", red>>8, green>>8, blue>>8)
		if seen == want {
			return
		}
	}
	b.t.Fatalf("%s at (%v, %v) is %s, want %s", selector, x, y, seen, want)
}
