package referee

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/locale"
)

// Protocol is the version of the messages.
const Protocol = 1

func startMessage(setup game.Setup) any {
	if setup.Options == nil {
		setup.Options = map[string]string{}
	}
	return struct {
		Type     string            `json:"type"`
		Protocol int               `json:"protocol"`
		Seed     int64             `json:"seed,string"`
		Seats    int               `json:"seats"`
		League   string            `json:"league"`
		Options  map[string]string `json:"options"`
	}{"start", Protocol, setup.Seed, setup.Seats, setup.League, setup.Options}
}

func answersMessage(asked []game.Request, answers []game.Answer) any {
	type answer struct {
		Seat   int         `json:"seat"`
		Status game.Status `json:"status"`
		Lines  []string    `json:"lines"`
		Millis float64     `json:"time_ms"`
	}
	all := make([]answer, len(answers))
	for i, given := range answers {
		all[i] = answer{Seat: asked[i].Seat, Status: given.Status, Lines: []string{}, Millis: float64(given.Time.Microseconds()) / 1000}
		if !given.Missing && !asked[i].InputOnly {
			all[i].Lines = strings.Split(given.Line, "\n")
		}
	}
	return struct {
		Type    string   `json:"type"`
		Answers []answer `json:"answers"`
	}{"answers", all}
}

// encode returns one line. Bytes of a bot's that are not UTF-8 become U+FFFD, and all that any language
// takes for a line end is escaped, so no bot can split a message.
func encode(message any) ([]byte, error) {
	var line bytes.Buffer
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(message); err != nil {
		return nil, fmt.Errorf("write a message to the referee: %w", err)
	}
	return bytes.ReplaceAll(line.Bytes(), []byte("\u0085"), []byte(`\u0085`)), nil
}

const (
	// maxMessages bounds the lines of one match, however short.
	maxMessages = 200_000
	quotedBytes = 200
)

// jsonDialect speaks botarena's own protocol.
type jsonDialect struct {
	setup game.Setup
	turn  int
	// messages counts the referee's lines, and last is the start of the latest.
	messages int
	last     []byte
}

func newJSONDialect(setup game.Setup) dialect { return &jsonDialect{setup: setup} }

func (d *jsonDialect) start() ([]byte, error) { return encode(startMessage(d.setup)) }

func (d *jsonDialect) answer(asked []game.Request, answers []game.Answer) ([]byte, error) {
	return encode(answersMessage(asked, answers))
}

func (d *jsonDialect) read(line []byte, step *game.Step) (reply []byte, err error) {
	line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\ufeff")))
	if len(line) == 0 {
		return nil, nil
	}
	d.messages++
	d.last = append(d.last[:0], line[:min(len(line), quotedBytes+1)]...)
	if d.messages > maxMessages {
		return nil, fail("it sent more than %d messages in one match", maxMessages)
	}
	return nil, d.message(line, step)
}

func (d *jsonDialect) explain(reason locale.Text) locale.Text {
	if d.messages == 0 {
		return reason
	}
	quoted := string(d.last)
	if len(quoted) > quotedBytes {
		quoted = quoted[:quotedBytes] + "…"
	}
	return locale.Sprintf("%s (its last message was number %d: %s)", reason, d.messages, quoted)
}

func (d *jsonDialect) message(line []byte, step *game.Step) error {
	if !utf8.Valid(line) {
		return fail("it printed a line that is not UTF-8")
	}
	if line[0] != '{' {
		return fail("it printed a line that is not a JSON object: debug text belongs on stderr")
	}
	var head struct {
		Type string `json:"type"`
	}
	if err := decode(line, &head); err != nil {
		return err
	}
	switch head.Type {
	case "frame":
		return d.frame(line, step)
	case "violation":
		return d.violation(line, step)
	case "ask":
		return d.ask(line, step)
	case "end":
		return d.end(line, step)
	default:
		return fail(`a message's "type" must be "frame", "ask", "violation" or "end", not %.40q`, head.Type)
	}
}

// decode says what is wrong in the protocol's words, not Go's.
func decode(line []byte, message any) error {
	err := json.Unmarshal(line, message)
	if mistake, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fail("it printed a line that is not one JSON object: %v at byte %d", mistake, mistake.Offset)
	}
	if mistake, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		field := mistake.Field[strings.LastIndex(mistake.Field, ".")+1:]
		return fail("in %q, %s was expected, and it sent a JSON %s", field, expected(mistake.Type), mistake.Value)
	}
	if err != nil {
		return fail("a message is mistaken: %v", err)
	}
	return nil
}

func expected(kind reflect.Type) locale.Text {
	switch kind.Kind() {
	case reflect.Int:
		return locale.New("a whole number")
	case reflect.Float64:
		return locale.New("a number")
	case reflect.String:
		return locale.New("a string")
	case reflect.Slice:
		return locale.New("a list")
	default:
		return locale.New("an object")
	}
}

func missing(kind, field string) error {
	return fail("a message of type %q lacks %q", kind, field)
}

func (d *jsonDialect) frame(line []byte, step *game.Step) error {
	var fields game.FrameFields
	if err := decode(line, &fields); err != nil {
		return err
	}
	if err := fields.Check(d.setup.Seats); err != nil {
		return fail("a frame is mistaken: %v", err)
	}
	step.Frames = append(step.Frames, bytes.Clone(line))
	return nil
}

func (d *jsonDialect) violation(line []byte, step *game.Step) error {
	var message struct {
		Seat   *int              `json:"seat"`
		Reason *game.AuthorsText `json:"reason"`
	}
	if err := decode(line, &message); err != nil {
		return err
	}
	if message.Seat == nil {
		return missing("violation", "seat")
	}
	if *message.Seat < 0 || *message.Seat >= d.setup.Seats {
		return fail("it reported a violation by seat %d, and the seats are 0 to %d", *message.Seat, d.setup.Seats-1)
	}
	reason := locale.New("the answer breaks the rules")
	if message.Reason != nil && !locale.Text(*message.Reason).IsZero() {
		reason = locale.Text(*message.Reason).Map(shorten)
	}
	step.Violations = append(step.Violations, game.Violation{Seat: *message.Seat, Reason: reason})
	return nil
}

// shorten makes a reason one line of a length that a list of matches can show.
func shorten(reason string) string {
	const longest = 500
	reason = strings.Join(strings.Fields(reason), " ")
	if utf8.RuneCountInString(reason) > longest {
		return fmt.Sprintf("%.*s…", longest, reason)
	}
	return reason
}

type requestMessage struct {
	Seat    *int     `json:"seat"`
	Input   *string  `json:"input"`
	Lines   *int     `json:"lines"`
	Limit   *float64 `json:"limit_ms"`
	Prompt  string   `json:"prompt"`
	Choices []string `json:"choices"`
	Auto    *string  `json:"auto"`
}

func (d *jsonDialect) ask(line []byte, step *game.Step) error {
	var message struct {
		Turn     json.RawMessage  `json:"turn"`
		Requests []requestMessage `json:"requests"`
	}
	if err := decode(line, &message); err != nil {
		return err
	}
	if len(message.Requests) == 0 {
		return fail(`"ask" must have "requests", a list of one or more`)
	}
	for _, sent := range message.Requests {
		request, err := sent.request()
		if err != nil {
			return err
		}
		step.Requests = append(step.Requests, request)
	}
	if turn, given := game.TurnIn(message.Turn); given {
		d.turn = turn
	} else if slices.ContainsFunc(step.Requests, func(request game.Request) bool { return !request.InputOnly }) {
		d.turn++
	}
	for i := range step.Requests {
		step.Requests[i].Turn = d.turn
	}
	return nil
}

func (m requestMessage) request() (game.Request, error) {
	switch {
	case m.Seat == nil:
		return game.Request{}, missing("ask", "seat")
	case m.Input == nil:
		return game.Request{}, missing("ask", "input")
	case m.Limit != nil && (*m.Limit < 0.001 || *m.Limit > float64(game.MaxLimit.Milliseconds())):
		return game.Request{}, fail(`"limit_ms" must be more than 0 and at most %d, not %v`, game.MaxLimit.Milliseconds(), *m.Limit)
	}
	request := game.Request{Seat: *m.Seat, Input: []byte(*m.Input)}
	if m.Lines != nil {
		request.Lines, request.InputOnly = *m.Lines, *m.Lines == 0
	}
	if m.Limit != nil {
		request.Limit = time.Duration(*m.Limit * float64(time.Millisecond))
	}
	if m.Prompt != "" || m.Choices != nil || m.Auto != nil {
		request.Hints = &game.Hints{Prompt: m.Prompt, Choices: m.Choices, Automatic: m.Auto}
	}
	return request, nil
}

// largestScore is where JSON's numbers stop being exact.
const largestScore = 1<<53 - 1

func (d *jsonDialect) end(line []byte, step *game.Step) error {
	// Floats, because many languages write a whole number as 3.0.
	var message struct {
		Scores []*float64 `json:"scores"`
		Ranks  []*float64 `json:"ranks"`
	}
	if err := decode(line, &message); err != nil {
		return err
	}
	scores, ok := wholeNumbers(message.Scores, -largestScore, largestScore)
	if !ok || len(scores) != d.setup.Seats {
		return fail(`"end" must have "scores", a whole number for each of the %d seats`, d.setup.Seats)
	}
	ranks, ok := wholeNumbers(message.Ranks, 1, float64(d.setup.Seats))
	if !ok || message.Ranks != nil && len(ranks) != d.setup.Seats {
		return fail(`"ranks" must have a whole number from 1 to %d for each seat`, d.setup.Seats)
	}
	step.Outcomes = outcomes(scores, ranks)
	return readSummary(line, step)
}

func wholeNumbers(numbers []*float64, least, most float64) (whole []int, ok bool) {
	for _, number := range numbers {
		if number == nil || *number != math.Trunc(*number) || *number < least || *number > most {
			return nil, false
		}
		whole = append(whole, int(*number))
	}
	return whole, true
}

// outcomes ranks a seat one below all that did better: by the referee's ranks, or without any by score.
func outcomes(scores, ranks []int) []game.Outcome {
	all := make([]game.Outcome, len(scores))
	for seat, score := range scores {
		all[seat] = game.Outcome{Score: score, Rank: 1}
		for other := range scores {
			if ranks != nil && ranks[other] < ranks[seat] || ranks == nil && scores[other] > score {
				all[seat].Rank++
			}
		}
	}
	return all
}
