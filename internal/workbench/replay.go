package workbench

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/match"
	"github.com/botarena/botarena/internal/player"
	"github.com/botarena/botarena/internal/terminal"
)

// Review says what to do with a replay once it is verified. By default its summary is printed.
type Review struct {
	// Seat names a seat by number or role, and asks for the exact input that it received.
	Seat string
	// Output is a file to save the replay in.
	Output string
	JSON   bool
}

// ReadReplay opens a replay saved as JSON or as an offline page.
func ReadReplay(path string) (*match.Replay, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, match.MaxReplayBytes+1))
	if err != nil {
		return nil, err
	}
	decode := match.Decode
	if strings.HasPrefix(http.DetectContentType(content), "text/html") {
		decode = player.ReadHTML
	}
	replay, err := decode(content)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return replay, nil
}

// Show does what the review asks. It first verifies a built-in game's replay by running the rules again.
// The game may be nil for a recorded replay, which is taken as it is.
func (r Review) Show(console *terminal.Console, g *game.Game, replay *match.Replay) error {
	transcript, err := replay.Transcript(g)
	if err != nil {
		return fmt.Errorf("the replay does not verify: %w", err)
	}
	switch {
	case !replay.Recorded():
		console.Notef("Verified: the rules give the recorded result.")
	case g == nil:
		console.Notef("This is a recording. To verify it against the referee, add --game FOLDER.")
		g = &game.Game{Description: replay.Description()}
	}
	switch {
	case r.Seat != "":
		seat, err := findSeat(g, replay, r.Seat)
		if err != nil {
			return err
		}
		console.Raw(transcript.Input(seat))
	case r.JSON:
		if err := console.JSON(resultOf(replay)); err != nil {
			return err
		}
	default:
		printSummary(console, g, replay)
	}
	if r.Output != "" {
		return writeReplay(r.Output, g, replay, nil)
	}
	return console.Err()
}

// Verify gives a recorded replay's answers to the bench's referee, and fails unless the same game follows.
func (b *Bench) Verify(ctx context.Context, replay *match.Replay) error {
	if replay.Game != b.Game.Name {
		return fmt.Errorf("this is a replay of %q, not of %s", replay.Game, b.Game.Name)
	}
	difference, err := replay.Repeat(ctx, b.Game)
	if err != nil {
		return b.withRefereeStderr(err)
	}
	if !difference.IsZero() {
		return fmt.Errorf("the replay does not verify: given the same seed and answers, %s", difference)
	}
	b.console.Notef("Verified: the referee gives the recorded inputs and result.")
	return nil
}

func findSeat(g *game.Game, replay *match.Replay, name string) (int, error) {
	var choices []string
	for seat, seated := range replay.Players {
		if name == strconv.Itoa(seat) || !g.Symmetric() && name == g.RoleOf(seat).Name {
			return seat, nil
		}
		choices = append(choices, fmt.Sprintf("%d for %s", seat, terminal.Line(seatName(g, seat, seated.Name))))
	}
	return 0, fmt.Errorf("there is no seat %q; choose %s", name, strings.Join(choices, ", "))
}

// checkReplayPath refuses, before any game is played, a path that could not take the replay.
func checkReplayPath(path string) error {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return fmt.Errorf("%s is a folder: name a file for the replay, such as out.html or out.json", path)
	}
	if info, err := os.Stat(filepath.Dir(path)); err != nil || !info.IsDir() {
		return fmt.Errorf("cannot save %s: there is no folder %s", path, filepath.Dir(path))
	}
	return nil
}

// writeReplay saves an offline page if the name ends in .html, and JSON otherwise.
func writeReplay(path string, g *game.Game, replay *match.Replay, stderr []match.Log) error {
	var content bytes.Buffer
	var err error
	switch strings.ToLower(filepath.Ext(path)) {
	case ".html", ".htm":
		err = player.WriteHTML(&content, g, replay, stderr, locale.English)
	default:
		encoder := json.NewEncoder(&content)
		encoder.SetEscapeHTML(!replay.Recorded())
		err = encoder.Encode(replay)
	}
	if err != nil {
		return err
	}
	return os.WriteFile(path, content.Bytes(), 0o666)
}
