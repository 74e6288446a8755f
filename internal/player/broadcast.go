package player

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/match"
)

const (
	// broadcastFrameMillis is the pace of a game that sets none. The shell's own choice would tell how long the match is.
	broadcastFrameMillis = 600
	// The bounds of a game's own pace, as in js/player/playback.js.
	leastFrameMillis, mostFrameMillis = 20, 5000
)

// Broadcast is a replay that is handed out in parts, so that no part tells what comes after it.
type Broadcast struct {
	data *Data
	// millis[n] is how long the move into frame n takes at normal speed.
	millis     []float64
	keepsScore bool
	// Indivisible means that the game has a viewer of its own, which may need all frames before it draws one.
	Indivisible bool
}

// Part is some frames of a Broadcast. Only the first part has the scene, and only the last the result.
type Part struct {
	Data
	Unfinished  bool `json:"unfinished"`
	FrameMillis int  `json:"frameMillis"`
	// KeepsScore is false for a game that tells its scores only at the end.
	KeepsScore bool `json:"keepsScore"`
}

// NewBroadcast prepares a replay for spectators. Its arguments are Document's.
func NewBroadcast(g *game.Game, r *match.Replay) (*Broadcast, error) {
	data, err := Document(g, r, nil)
	if err != nil {
		return nil, err
	}
	b := &Broadcast{data: data}
	if r.Recorded() {
		// All of the game's pictures are sent, since those that the frames name could give the ending away.
		scene, err := InstalledScene(g, nil)
		if err != nil {
			return nil, err
		}
		data.Scene, b.Indivisible = scene, scene.Viewer != nil
	}
	usualMillis := float64(broadcastFrameMillis)
	for index, encoded := range data.Frames {
		var frame struct {
			Scores []float64 `json:"scores"`
			Millis any       `json:"frame_ms"`
		}
		if err := json.Unmarshal(encoded, &frame); err != nil {
			return nil, fmt.Errorf("read frame %d: %w", index, err)
		}
		millis := usualMillis
		if wanted, _ := frame.Millis.(float64); wanted > 0 {
			millis = max(leastFrameMillis, min(mostFrameMillis, wanted))
		}
		if index == 0 {
			usualMillis = millis
		}
		b.millis = append(b.millis, millis)
		hasScore := slices.ContainsFunc(frame.Scores, func(score float64) bool { return score != 0 })
		b.keepsScore = b.keepsScore || hasScore && index < b.Last()
	}
	return b, nil
}

// Last is the index of the last frame.
func (b *Broadcast) Last() int { return len(b.data.Frames) - 1 }

// Advance returns where a replay stands once it has played on from a position for some time. Positions are in frames.
func (b *Broadcast) Advance(position, speed float64, elapsed time.Duration) float64 {
	left := max(0, elapsed.Seconds()*1000*speed)
	for position < float64(b.Last()) {
		next := math.Floor(position) + 1
		millis := b.millis[int(next)]
		needed := (next - position) * millis
		if left < needed {
			return position + left/millis
		}
		position, left = next, left-needed
	}
	return float64(b.Last())
}

// Part returns the frames from one index through another, which may be none.
func (b *Broadcast) Part(from, through int) Part {
	end := min(through, b.Last()) + 1
	part := Part{Unfinished: through < b.Last(), FrameMillis: broadcastFrameMillis, KeepsScore: b.keepsScore}
	part.Frames = b.data.Frames[max(0, min(from, end)):end]
	if from <= 0 {
		part.Scene = b.data.Scene
	}
	if !part.Unfinished {
		part.Seats, part.Ending = b.data.Seats, b.data.Ending
		return part
	}
	for _, seat := range b.data.Seats {
		part.Seats = append(part.Seats, Contestant{Name: seat.Name, Role: seat.Role})
	}
	return part
}
