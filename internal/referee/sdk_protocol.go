package referee

import (
	"cmp"
	"encoding/json"
	"fmt"
	"html"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/locale"
)

// leastFirstLimit is what the SDK gives a bot by default to start and answer.
const leastFirstLimit = time.Second

// sdkDialect speaks the protocol of CodinGame's SDK, with the additions of Launcher.java. Both ways go blocks:
// a header such as [[VIEW] 2], and that many lines.
type sdkDialect struct {
	setup game.Setup
	seats []sdkSeat

	// block is the one being read, and missing counts its lines to come.
	block   string
	lines   []string
	missing int

	// frame is the key frame being read, or nil in another frame, and frames counts those before it.
	frame  *sdkFrame
	frames int
	// frameMillis is how long the viewer shows a frame. The SDK names it only when it changes.
	frameMillis int
	input       []byte
	// reportsTime means that each answer must begin with the time that it took.
	reportsTime bool
	// limit is the referee's for the open request, and startUp what we added to it.
	limit, startUp time.Duration
}

// sdkFrame is a key frame as a replay records it.
type sdkFrame struct {
	Turn   int   `json:"turn"`
	Scores []int `json:"scores"`
	Millis int   `json:"frame_ms"`
	// Canvas, in the first frame, gives the coordinates of what bots draw over the picture.
	Canvas json.RawMessage `json:"canvas,omitempty"`
	// View is for the game's own viewer, and Summary keeps the SDK's marks for colours and names.
	View    string     `json:"view"`
	Summary string     `json:"summary,omitempty"`
	Events  []sdkEvent `json:"events,omitempty"`
}

// sdkEvent is one of the SDK's tooltips, which mark the timeline.
type sdkEvent struct {
	Seat int    `json:"seat"`
	Text string `json:"text"`
}

func newSDKDialect(setup game.Setup) dialect {
	return &sdkDialect{setup: setup, seats: make([]sdkSeat, setup.Seats), frameMillis: 1000}
}

func appendBlock(text []byte, name string, lines ...string) []byte {
	text = fmt.Appendf(text, "[[%s] %d]\n", name, len(lines))
	for _, line := range lines {
		text = append(append(text, line...), '\n')
	}
	return text
}

func (d *sdkDialect) start() ([]byte, error) {
	text := appendBlock(nil, "MATCH", d.setup.League)
	text = appendBlock(text, "INIT", strconv.Itoa(d.setup.Seats), fmt.Sprint("seed=", d.setup.Seed))
	return appendBlock(text, "GET_GAME_INFO"), nil
}

// strayLineEnds are what Java's scanner also takes for line ends. With one, a bot that is losing could void its match.
var strayLineEnds = strings.NewReplacer("\r", " ", "\u0085", " ", "\u2028", " ", "\u2029", " ")

func (d *sdkDialect) answer(asked []game.Request, answers []game.Answer) ([]byte, error) {
	request, given := asked[0], answers[0]
	seat := &d.seats[request.Seat]
	switch {
	case request.InputOnly:
		return d.output(0, nil), nil
	case given.Missing:
		seat.faulted = true
		return appendBlock(appendBlock(nil, "SET_PLAYER_TIMEOUT"), "GET_GAME_INFO"), nil
	}
	seat.answers++
	lines := make([]string, request.LineCount())
	copy(lines, strings.Split(strayLineEnds.Replace(strings.ToValidUTF8(given.Line, "\uFFFD")), "\n"))
	// What the contest's grace has absorbed is not held against the bot.
	return d.output(min(max(0, given.Time-d.startUp), d.limit), lines), nil
}

func (d *sdkDialect) output(took time.Duration, lines []string) []byte {
	if d.reportsTime {
		lines = slices.Insert(lines, 0, strconv.FormatInt(took.Milliseconds(), 10))
	}
	return appendBlock(appendBlock(nil, "SET_PLAYER_OUTPUT", lines...), "GET_GAME_INFO")
}

var blockHeader = regexp.MustCompile(`^\[\[(\w+)\] ?(\d{1,7})\]$`)

// read counts a block's lines and never looks for the next header among them, since they may quote a bot.
func (d *sdkDialect) read(line []byte, step *game.Step) (reply []byte, err error) {
	text := strings.TrimSuffix(string(line), "\n")
	if d.missing > 0 {
		d.lines = append(d.lines, text)
		d.missing--
	} else if header := blockHeader.FindStringSubmatch(text); header != nil {
		d.block, d.lines = header[1], d.lines[:0]
		d.missing, _ = strconv.Atoi(header[2]) // the pattern admits only digits
	} else if d.block == "UINPUT" {
		return nil, nil // The SDK counts a game's parameters there, and not their lines.
	} else {
		return nil, fail("it printed %.100q where a block of the SDK's protocol was due", text)
	}
	if d.missing > 0 {
		return nil, nil
	}
	return d.takeBlock(step)
}

func (d *sdkDialect) takeBlock(step *game.Step) (reply []byte, err error) {
	switch d.block {
	case "SEATS":
		return nil, d.takeSeats()
	case "VIEW":
		d.takeView()
	case "MONITORING":
		d.reportsTime = true
	case "SUMMARY":
		if d.frame != nil {
			d.frame.Summary = html.UnescapeString(strings.Join(d.lines, "\n"))
		}
	case "TOOLTIP":
		d.takeTooltips()
	case "NEXT_PLAYER_INPUT":
		d.input = nil
		for _, line := range d.lines {
			d.input = append(append(d.input, line...), '\n')
		}
	case "NEXT_PLAYER_INFO":
		return d.takeRequest(step)
	case "SCORES":
		return nil, d.takeScores(step)
	case "FAIL":
		return nil, fail("it threw %s", shorten(strings.Join(d.lines, " ")))
	}
	return nil, nil
}

func (d *sdkDialect) malformed() error {
	return fail("its block %s is mistaken: %.200q", d.block, d.lines)
}

func (d *sdkDialect) takeSeats() error {
	if len(d.lines) != len(d.seats) {
		return d.malformed()
	}
	for i, line := range d.lines {
		seat, fields := &d.seats[i], strings.Fields(line)
		if len(fields) != 3 {
			return d.malformed()
		}
		seat.score, _ = strconv.Atoi(fields[0]) // only shown; the result comes with SCORES
		seat.inactive, seat.timedOut = fields[1] == "false", fields[2] == "true"
	}
	return nil
}

func (d *sdkDialect) takeView() {
	if len(d.lines) == 0 || !strings.HasPrefix(d.lines[0], "KEY_FRAME") {
		return
	}
	view := strings.Join(d.lines[1:], "\n")
	if strings.Contains(view, `"duration"`) {
		var pace struct {
			Duration int
			Frame    struct{ Duration int }
		}
		_ = json.Unmarshal([]byte(view), &pace) // The view is the game's own affair, and the pace then stays.
		d.frameMillis = cmp.Or(pace.Duration, pace.Frame.Duration, d.frameMillis)
	}
	d.frame = &sdkFrame{Turn: d.frames, Millis: d.frameMillis, View: view}
	if d.frames == 0 {
		d.frame.Canvas = json.RawMessage(`{"width":1920,"height":1080}`)
	}
}

// takeTooltips reads pairs of a message and a seat, where a message may have several lines.
func (d *sdkDialect) takeTooltips() {
	var message []string
	for _, line := range d.lines {
		seat, err := strconv.Atoi(line)
		if err != nil || len(message) == 0 && len(d.lines)%2 == 0 {
			message = append(message, line)
			continue
		}
		if seat < 0 || seat >= len(d.seats) {
			seat = game.NoSeat
		}
		if text := plainWords(html.UnescapeString(strings.Join(message, " "))); text != "" && d.frame != nil {
			d.frame.Events = append(d.frame.Events, sdkEvent{seat, text})
		}
		message = nil
	}
}

// endFrame records the frame that has just been read, if it is a key frame.
func (d *sdkDialect) endFrame(step *game.Step, isLast bool) error {
	frame := d.frame
	if frame == nil {
		return nil
	}
	d.frame = nil
	d.frames++
	for _, seat := range d.seats {
		frame.Scores = append(frame.Scores, seat.score)
	}
	for i := range d.seats {
		d.seats[i].judge(i, frame, isLast)
	}
	recorded, err := encode(frame)
	if err != nil {
		return err
	}
	step.Frames = append(step.Frames, recorded[:len(recorded)-1])
	return nil
}

func (d *sdkDialect) takeRequest(step *game.Step) (reply []byte, err error) {
	var number, lines, millis int
	_, err = fmt.Sscan(strings.Join(d.lines, " "), &number, &lines, &millis)
	if err != nil || number < 0 || number >= len(d.seats) || millis > int(game.MaxLimit.Milliseconds()) {
		return nil, d.malformed()
	}
	if err := d.endFrame(step, false); err != nil {
		return nil, err
	}
	seat := &d.seats[number]
	// A time bank can run down to nothing, and a limit of 0 would leave it to the contest.
	d.limit, d.startUp = time.Duration(max(1, millis))*time.Millisecond, 0
	seat.firstLimit = cmp.Or(seat.firstLimit, max(d.limit, leastFirstLimit))
	if lines == 0 && len(d.input) == 0 {
		return d.output(0, nil), nil // A turn of animation only concerns no bot.
	}
	// A bot runs only while it is asked, so the first limit goes to its first answer, even if input came before.
	if lines != 0 && seat.answers == 0 {
		d.startUp = max(0, seat.firstLimit-d.limit)
	}
	if lines != 0 {
		seat.verdict = nil // It plays on, whatever was said of it.
	}
	step.Requests = []game.Request{{Seat: number, Turn: d.frames, Input: d.input, Lines: lines, InputOnly: lines == 0, Limit: d.limit + d.startUp}}
	d.input = nil
	return nil, nil
}

func (d *sdkDialect) takeScores(step *game.Step) error {
	if len(d.lines) != len(d.seats) {
		return d.malformed()
	}
	scores := make([]int, len(d.seats))
	for i, line := range d.lines {
		var number int
		if _, err := fmt.Sscan(line, &number, &scores[i]); err != nil || number != i {
			return d.malformed()
		}
		d.seats[i].score = scores[i]
	}
	if err := d.endFrame(step, true); err != nil {
		return err
	}
	// Verdicts come last, so that a wrong guess at one cannot change the match.
	for _, seat := range d.seats {
		if seat.verdict != nil {
			step.Violations = append(step.Violations, *seat.verdict)
		}
	}
	step.Outcomes = outcomes(scores, nil)
	return nil
}

func (d *sdkDialect) explain(reason locale.Text) locale.Text {
	if d.frames == 0 {
		return reason
	}
	return locale.Sprintf("%s (on turn %d)", reason, d.frames)
}
