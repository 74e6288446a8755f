package terminal

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"runtime"
	"strings"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// Style is an ANSI graphic rendition.
type Style string

// The styles. None carries meaning that the words do not.
const (
	Plain  Style = ""
	Bold   Style = "1"
	Red    Style = "31"
	Green  Style = "32"
	Yellow Style = "33"
)

// Console puts results on standard output, and everything else on standard error.
// All that it prints goes through Text, except with Raw. It serves one goroutine at a time.
type Console struct {
	in, out, err *os.File
	lines        *bufio.Scanner
	colour       bool
	bar          *progressbar.ProgressBar
	failure      error
}

// Standard returns the console of this process.
func Standard() *Console {
	return &Console{
		in: os.Stdin, out: os.Stdout, err: os.Stderr, lines: bufio.NewScanner(os.Stdin),
		colour: capable(os.Stdout) && os.Getenv("NO_COLOR") == "",
	}
}

// capable reports whether a file is a terminal that obeys escapes. Windows' old console does not.
func capable(file *os.File) bool {
	oldConsole := runtime.GOOS == "windows" && os.Getenv("WT_SESSION") == "" && os.Getenv("TERM") == ""
	return term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb" && !oldConsole
}

// Printf writes a line of the result.
func (c *Console) Printf(format string, args ...any) { c.Styledf(Plain, format, args...) }

// Styledf is Printf in a style, where colour is wanted.
func (c *Console) Styledf(style Style, format string, args ...any) {
	line := Text(fmt.Sprintf(format, args...))
	if c.colour && style != Plain {
		line = "\x1b[" + string(style) + "m" + line + "\x1b[0m"
	}
	c.Raw([]byte(line + "\n"))
}

// JSON writes a result as one line of JSON.
func (c *Console) JSON(value any) error {
	line, err := json.Marshal(value)
	if err != nil {
		c.failure = err
		return err
	}
	// Marshal leaves DEL alone, whose escape in Text is not JSON's; its other escapes are.
	c.Printf("%s", strings.ReplaceAll(string(line), "\x7f", `\u007f`))
	return c.failure
}

// JSONLines writes each item as a line of JSON.
func JSONLines[T any](c *Console, items []T) error {
	for _, item := range items {
		if err := c.JSON(item); err != nil {
			return err
		}
	}
	return nil
}

// Raw writes bytes of the result exactly.
func (c *Console) Raw(data []byte) {
	c.hideBar()
	if _, err := c.out.Write(data); err != nil && c.failure == nil {
		c.failure = err
	}
}

// Err returns the first failure to write a result.
func (c *Console) Err() error { return c.failure }

// Notef writes a line about the work in hand.
func (c *Console) Notef(format string, args ...any) { c.Promptf(format+"\n", args...) }

// Promptf is Notef without the line end.
func (c *Console) Promptf(format string, args ...any) {
	c.hideBar()
	fmt.Fprint(c.err, Text(fmt.Sprintf(format, args...)))
}

// StartWaiting says what is taking time, if a person is watching. The result takes the words away.
func (c *Console) StartWaiting(words string) (stop func()) {
	if !capable(c.err) {
		return func() {}
	}
	fmt.Fprint(c.err, words)
	return func() { fmt.Fprint(c.err, "\r"+strings.Repeat(" ", len(words))+"\r") }
}

// StartProgress shows a bar for a number of games, if a person is watching. The result takes it away.
func (c *Console) StartProgress(games int) (stop func()) {
	if games > 1 && capable(c.err) {
		c.bar = progressbar.NewOptions(games,
			progressbar.OptionSetWriter(c.err), progressbar.OptionSetWidth(20),
			progressbar.OptionShowCount(), progressbar.OptionClearOnFinish(), progressbar.OptionSetRenderBlankState(true))
	}
	return func() {
		c.hideBar()
		c.bar = nil
	}
}

// Advance counts one game on the bar.
func (c *Console) Advance() {
	if c.bar != nil {
		_ = c.bar.Add(1) // a bar that cannot be drawn is no reason to stop
	}
}

// Describe sets the words beside the bar.
func (c *Console) Describe(format string, args ...any) {
	if c.bar != nil {
		c.bar.Describe(Line(fmt.Sprintf(format, args...)))
	}
}

func (c *Console) hideBar() {
	if c.bar != nil {
		_ = c.bar.Clear()
	}
}
