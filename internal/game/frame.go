package game

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"strconv"

	"github.com/botarena/botarena/internal/locale"
)

// RecordedFrame is a frame of an installed game, as the JSON object that its referee sent. The platform
// reads its turn, scores, events, text and views, and leaves the rest to the viewer.
type RecordedFrame = json.RawMessage

// AuthorsText is a text from a game's author: a string, or an object with "en" and "ja".
type AuthorsText locale.Text

// UnmarshalJSON falls back on the other language for one that is left out.
func (t *AuthorsText) UnmarshalJSON(text []byte) error {
	var plain string
	if json.Unmarshal(text, &plain) == nil {
		*t = AuthorsText(locale.Verbatim(plain))
		return nil
	}
	var translations map[locale.Language]string
	if json.Unmarshal(text, &translations) != nil {
		return fmt.Errorf(`a text must be a string or {"en":…,"ja":…}, not %.60s`, text)
	}
	*t = AuthorsText(locale.Given(translations))
	return nil
}

// NoSeat is the seat of an event that is nobody's.
const NoSeat = -1

// AuthorsEvent is an event as a referee sends it: a string, or an object with at least a text.
type AuthorsEvent Event

// UnmarshalJSON fills in the defaults.
func (e *AuthorsEvent) UnmarshalJSON(text []byte) error {
	form := struct {
		Kind string
		Seat int
		Text AuthorsText
	}{Kind: "event", Seat: NoSeat}
	var target any = &form
	if len(text) > 0 && text[0] == '"' {
		target = &form.Text
	}
	if json.Unmarshal(text, target) != nil {
		return fmt.Errorf(`an event must be a string or {"text":…,"seat":0,"kind":"…"}, not %.60s`, text)
	}
	*e = AuthorsEvent{Kind: form.Kind, Seat: form.Seat, Text: locale.Text(form.Text)}
	return nil
}

// View is the part of a frame that the platform reads, for the spectator or for one seat.
type View struct {
	Text   *AuthorsText    `json:"text"`
	Scores []float64       `json:"scores"`
	Events []AuthorsEvent  `json:"events"`
	Shapes json.RawMessage `json:"shapes"`
}

// FrameFields are the parts of a RecordedFrame that the platform reads.
type FrameFields struct {
	View
	// Views, unless nil, has what each seat may see. A nil entry sees nothing.
	Views []*View `json:"views"`
}

// Check says what is wrong with a frame for a number of seats.
func (f FrameFields) Check(seats int) error {
	if len(f.Views) > seats {
		return fmt.Errorf(`"views" has %d entries, and there are %d seats`, len(f.Views), seats)
	}
	err := f.check(seats)
	for _, view := range f.Views {
		if view != nil {
			err = cmp.Or(err, view.check(seats))
		}
	}
	return err
}

func (v View) check(seats int) error {
	if v.Scores != nil && len(v.Scores) != seats {
		return fmt.Errorf(`"scores" has %d entries, and must have one for each of the %d seats`, len(v.Scores), seats)
	}
	for _, event := range v.Events {
		if event.Seat < NoSeat || event.Seat >= seats {
			return fmt.Errorf("an event is for seat %d, and the seats are 0 to %d", event.Seat, seats-1)
		}
	}
	return nil
}

// FrameReader completes a match's recorded frames, in order, into what the player is given.
type FrameReader struct {
	seats  int
	scores json.RawMessage
}

// NewFrameReader starts with all scores at zero.
func NewFrameReader(seats int) *FrameReader {
	zeros, _ := json.Marshal(make([]int, seats)) // numbers always encode
	return &FrameReader{seats: seats, scores: zeros}
}

type object = map[string]json.RawMessage

// Read returns the frame as a seat may know it, or with every view for the Spectator. The turn is for
// a frame that names none, and a frame without scores keeps the last ones.
func (r *FrameReader) Read(frame RecordedFrame, turn, seat int) (json.RawMessage, error) {
	var known FrameFields
	var fields object
	if err := errors.Join(json.Unmarshal(frame, &known), json.Unmarshal(frame, &fields)); err != nil {
		return nil, err
	}
	if fields == nil {
		return nil, errors.New("a frame is null")
	}
	if err := known.Check(r.seats); err != nil {
		return nil, err
	}
	delete(fields, "type")
	if known.Scores != nil {
		r.scores = fields["scores"]
	}
	fields["scores"] = r.scores
	if _, given := TurnIn(fields["turn"]); !given {
		fields["turn"] = fmt.Append(nil, turn)
	}
	if err := completeEvents(fields, known.Events); err != nil {
		return nil, err
	}
	if known.Views == nil {
		return json.Marshal(fields)
	}
	views, err := completeViews(fields["views"], known.Views)
	if err != nil {
		return nil, err
	}
	if seat != Spectator {
		return json.Marshal(seatsView(fields, views, seat))
	}
	fields["views"], err = json.Marshal(views)
	if err != nil {
		return nil, err
	}
	return json.Marshal(fields)
}

// TurnIn reads a message's "turn". Anything but a count is taken for a field of the author's own.
func TurnIn(value json.RawMessage) (turn int, given bool) {
	number, err := strconv.ParseUint(string(value), 10, 31)
	return int(number), err == nil
}

func isSet(value json.RawMessage) bool { return value != nil && string(value) != "null" }

func completeEvents(fields object, events []AuthorsEvent) (err error) {
	if len(events) > 0 && fields != nil {
		fields["events"], err = json.Marshal(events)
	}
	return err
}

func completeViews(text json.RawMessage, known []*View) ([]object, error) {
	var views []object
	if err := json.Unmarshal(text, &views); err != nil {
		return nil, err
	}
	for seat, view := range known[:min(len(known), len(views))] {
		if view == nil {
			continue
		}
		if err := completeEvents(views[seat], view.Events); err != nil {
			return nil, err
		}
	}
	return views, nil
}

// seatsView names what a seat keeps of the spectator's frame, so that a field we do not know stays hidden.
func seatsView(frame object, views []object, seat int) object {
	seen := object{}
	for _, shared := range []string{"turn", "scores", "canvas"} {
		if value, found := frame[shared]; found {
			seen[shared] = value
		}
	}
	if seat < len(views) {
		maps.DeleteFunc(views[seat], func(_ string, value json.RawMessage) bool { return !isSet(value) })
		maps.Copy(seen, views[seat])
	}
	return seen
}
