package match

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/locale"
)

// Person is a Seat taken by a human, in a game of any kind. They have no clock, and an illegal answer
// is refused and asked for again. A Person plays one match, and must be passed to Play as it is.
type Person struct {
	// Choose returns the person's answer, its lines joined by LF.
	Choose func(context.Context, Question) (string, error)
	// Taken, unless nil, is called when the answer that Choose gave has been found legal.
	Taken func(context.Context) error

	table *table
	// step is the one being played, with the bots' replies.
	step Round
	// unread is input that came without a question.
	unread []byte
}

// Question is a request as a person is shown it. It holds only what their seat may know.
type Question struct {
	Request game.Request
	// Prompt describes the position and how to answer, as plain text.
	Prompt string
	// Input and Frames are an installed game's: what a bot would have read since its last answer, and
	// the frames so far as the seat saw them.
	Input  string
	Frames []json.RawMessage
	// Refusal says why the last answer to this question was not taken.
	Refusal locale.Text
}

// Ask implements Seat.
func (p *Person) Ask(ctx context.Context, request game.Request) (Reply, error) {
	p.unread = append(p.unread, request.Input...)
	if request.InputOnly {
		return Reply{}, nil
	}
	guide, err := p.guide()
	if err != nil {
		return Reply{}, err
	}
	question, automatic, err := guide.question(request)
	if err != nil {
		return Reply{}, err
	}
	if automatic != nil {
		return Reply{Line: *automatic}, nil
	}
	p.unread = nil
	for {
		line, err := p.Choose(ctx, question)
		if err != nil {
			return Reply{}, err
		}
		question.Refusal, err = guide.check(ctx, request, line)
		if err != nil {
			return Reply{}, err
		}
		if !question.Refusal.IsZero() {
			continue
		}
		if p.Taken != nil {
			err = p.Taken(ctx)
		}
		return Reply{Line: line}, err
	}
}

// guide stands between a person and one kind of game.
type guide interface {
	// question returns what to ask, or the answer to a request that leaves nothing to decide.
	question(game.Request) (question Question, automatic *string, err error)
	// check says why an answer would be illegal, or returns the zero Text. It changes nothing.
	check(ctx context.Context, request game.Request, line string) (locale.Text, error)
}

func (p *Person) guide() (guide, error) {
	if p.table == nil || !p.table.game.Human {
		return nil, errors.New("a person cannot take a seat in this match")
	}
	builtIn, isBuiltIn := p.table.referee.(game.StateReferee)
	if !isBuiltIn {
		return installedGuide{p}, nil
	}
	state, ok := builtIn.State.(game.Playable)
	if !ok {
		return nil, fmt.Errorf("%s is said to be for people, but its state is not Playable", p.table.game.Name)
	}
	return builtInGuide{state}, nil
}

type builtInGuide struct{ state game.Playable }

func (g builtInGuide) question(request game.Request) (_ Question, _ *string, err error) {
	defer game.CatchPanic(&err)
	if line, ok := g.state.Automatic(request); ok {
		return Question{}, &line, nil
	}
	return Question{Request: request, Prompt: g.state.Prompt(request)}, nil, nil
}

func (g builtInGuide) check(_ context.Context, request game.Request, line string) (_ locale.Text, err error) {
	defer game.CatchPanic(&err)
	return g.state.Check(request, line), nil
}

type installedGuide struct{ *Person }

func (g installedGuide) question(request game.Request) (Question, *string, error) {
	hints := hintsOf(request)
	if hints.Automatic != nil {
		return Question{}, hints.Automatic, nil
	}
	frames, err := g.table.replay.SeenBy(request.Seat)
	if err != nil {
		return Question{}, nil, err
	}
	var position game.View
	if err := json.Unmarshal(frames[len(frames)-1], &position); err != nil {
		return Question{}, nil, fmt.Errorf("read the last frame: %w", err)
	}
	var prompt strings.Builder
	addLine := func(text string) {
		if text != "" {
			prompt.WriteString(strings.TrimSuffix(text, "\n") + "\n")
		}
	}
	if position.Text != nil {
		addLine(position.Text.EN)
	}
	// Without words from the referee, a person needs all that a bot would know.
	if position.Text == nil || hints.Prompt == "" {
		addLine("Your input:\n" + string(g.unread))
	}
	addLine(hints.Prompt)
	if len(hints.Choices) > 0 {
		addLine("Choose from: " + strings.Join(hints.Choices, ", "))
	}
	if count := request.LineCount(); count > 1 {
		addLine(fmt.Sprintf("Answer with %d lines.", count))
	}
	return Question{Request: request, Prompt: prompt.String(), Input: string(g.unread), Frames: frames}, nil, nil
}

func hintsOf(request game.Request) game.Hints {
	if request.Hints == nil {
		return game.Hints{}
	}
	return *request.Hints
}

func (g installedGuide) check(ctx context.Context, request game.Request, line string) (locale.Text, error) {
	choices := hintsOf(request).Choices
	switch {
	case strings.Count(line, "\n")+1 != request.LineCount():
		return locale.Sprintf("the answer must have %d line(s)", request.LineCount()), nil
	case slices.Contains(choices, line):
		return locale.Text{}, nil
	case len(choices) > 0:
		return locale.Sprintf("choose from %s", game.Printable(strings.Join(choices, ", "))), nil
	default:
		return g.rehearse(ctx, request.Seat, line)
	}
}

// rehearse tries an answer on a second referee, which is first led through the match so far. The
// protocol has no way to take a move back, and this needs nothing of a game but that a seed repeats.
func (g installedGuide) rehearse(ctx context.Context, seat int, line string) (_ locale.Text, err error) {
	referee, err := g.table.game.Open(ctx, g.table.replay.Setup)
	if err != nil {
		return locale.Text{}, err
	}
	defer func() { err = errors.Join(err, referee.Close()) }()
	trial := answersTo(g.step.Replies)
	trial[slices.IndexFunc(g.step.Requests, func(r game.Request) bool { return r.Seat == seat })].Line = line

	var step game.Step
	for i, answers := range append(slices.Clone(g.table.history), trial) {
		if len(answers) != len(step.Requests) {
			return locale.Text{}, nil // The game does not repeat, so the real referee must judge.
		}
		step, err = referee.Next(ctx, answers)
		if _, failed := errors.AsType[*game.RefereeError](err); failed && i == len(g.table.history) {
			return locale.New("the referee cannot read that answer"), nil
		}
		if err != nil {
			return locale.Text{}, err
		}
	}
	for _, violation := range step.Violations {
		if violation.Seat == seat {
			return violation.Reason.Map(game.Printable), nil
		}
	}
	return locale.Text{}, nil
}

// SeenBy returns the frames of a recorded replay as one seat saw them. There is at least one.
func (r *Replay) SeenBy(seat int) ([]json.RawMessage, error) {
	var frames []json.RawMessage
	reader := game.NewFrameReader(len(r.Players))
	turn := 0
	// Only a start is added, so that the frames of a match in progress stay the first of its later ones.
	for _, step := range r.Recording.stepsWithAStart() {
		for _, recorded := range step.Frames {
			frame, err := reader.Read(recorded, turn, seat)
			if err != nil {
				return nil, fmt.Errorf("read frame %d for seat %d: %w", len(frames), seat+1, err)
			}
			frames = append(frames, frame)
		}
		for _, request := range step.Requests {
			turn = request.Turn
		}
	}
	return frames, nil
}
