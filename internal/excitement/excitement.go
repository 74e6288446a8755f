// Package excitement judges how good a match is to watch. It reads only the scores and events that every game's
// frames have, so it knows no particular game, and no database.
package excitement

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/match"
)

// Score is what makes a match worth watching.
type Score struct {
	// Value runs from 0 to 1. It orders the matches of one game, and means nothing across games.
	Value float64
	// LeadChanges counts the times that another seat took the lead alone.
	LeadChanges int
	// Closeness is 1 if the best two ended level, and 0 if one had all the points.
	Closeness float64
	// Suspense is the share of the match that had passed when the lead last changed or was shared.
	Suspense float64
}

// Course is how a match went.
type Course struct {
	// Scores is by frame and then seat. It is nil where the seats' scores cannot be compared.
	Scores         [][]float64
	Frames, Events int
	// Faulted means that a bot crashed, ran out of time or answered illegally.
	Faulted bool
}

// Of judges a replay. For a recorded one g may be nil; for any other it runs the rules again.
func Of(g *game.Game, replay *match.Replay) (Score, error) {
	transcript, err := replay.Transcript(g)
	if err != nil {
		return Score{}, err
	}
	if replay.Recorded() {
		g = &game.Game{Description: replay.Description()}
	}
	course := Course{
		Frames:  len(transcript.Frames),
		Faulted: slices.ContainsFunc(replay.Players, func(p match.Player) bool { return p.Fault != nil }),
	}
	for i, encoded := range transcript.Frames {
		var frame struct {
			Scores []float64
			Events []json.RawMessage
		}
		if err := json.Unmarshal(encoded, &frame); err != nil {
			return Score{}, fmt.Errorf("read the scores of frame %d: %w", i, err)
		}
		course.Events += len(frame.Events)
		// Different roles count different things, such as hiding places and captures.
		if g.Symmetric() && len(frame.Scores) > 1 {
			course.Scores = append(course.Scores, frame.Scores)
		}
	}
	return Judge(course), nil
}

// The weights add up to 1. Events and length decide only between matches whose scores say the same.
const (
	leadWeight     = 0.35
	closeWeight    = 0.3
	suspenseWeight = 0.2
	eventWeight    = 0.1
	lengthWeight   = 0.05
	// faultFactor puts a match that a fault spoilt behind nearly any that was played out.
	faultFactor = 0.02
)

// Judge scores a course.
func Judge(course Course) Score {
	var score Score
	if slices.ContainsFunc(course.Scores, hasLeader) {
		score = followLead(course.Scores)
	}
	score.Value = leadWeight*saturate(score.LeadChanges, 2) + closeWeight*score.Closeness + suspenseWeight*score.Suspense +
		eventWeight*saturate(course.Events, 8) + lengthWeight*saturate(course.Frames, 40)
	if course.Faulted {
		score.Value *= faultFactor
	}
	return score
}

func followLead(scores [][]float64) Score {
	var score Score
	leader, lastOpen := -1, 0
	for i, frame := range scores {
		if !hasLeader(frame) {
			lastOpen = i
			continue
		}
		ahead := slices.Index(frame, slices.Max(frame))
		if leader >= 0 && ahead != leader {
			score.LeadChanges++
			lastOpen = i
		}
		leader = ahead
	}
	score.Suspense = float64(lastOpen) / float64(len(scores))
	best, second := bestTwo(scores[len(scores)-1])
	score.Closeness = 1
	if best != second {
		// Halves cannot overflow, whatever numbers a referee sends.
		score.Closeness = 1 - (best/2-second/2)/max(math.Abs(best/2)+math.Abs(second/2), math.SmallestNonzeroFloat64)
	}
	return score
}

func hasLeader(scores []float64) bool {
	best, second := bestTwo(scores)
	return best != second
}

func bestTwo(scores []float64) (best, second float64) {
	best, second = math.Inf(-1), math.Inf(-1)
	for _, score := range scores {
		best, second = max(best, score), max(second, min(best, score))
	}
	return best, second
}

// saturate rises from 0 towards 1, and is a half when count is half.
func saturate(count, half int) float64 { return float64(count) / float64(count+half) }
