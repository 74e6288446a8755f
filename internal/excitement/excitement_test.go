package excitement_test

import (
	"math"
	"os"
	"testing"

	"github.com/botarena/botarena/internal/excitement"
	"github.com/botarena/botarena/internal/game/games"
	"github.com/botarena/botarena/internal/match"
)

func course(scores ...[]float64) excitement.Course {
	return excitement.Course{Scores: scores, Frames: len(scores)}
}

type at = []float64

func TestMatchesAreOrderedAsASpectatorWould(t *testing.T) {
	seesaw := course(at{0, 0}, at{5, 2}, at{6, 9}, at{14, 10}, at{19, 20})
	spoilt := seesaw
	spoilt.Faulted = true
	bestFirst := []struct {
		name   string
		course excitement.Course
	}{
		{"a seesaw", seesaw},
		{"one late comeback", course(at{0, 0}, at{5, 2}, at{9, 6}, at{14, 10}, at{19, 20})},
		{"a close race with one leader", course(at{0, 0}, at{2, 5}, at{6, 9}, at{10, 14}, at{19, 20})},
		{"a rout", course(at{0, 0}, at{0, 5}, at{1, 9}, at{1, 14}, at{2, 20})},
		{"a seesaw that a fault ended", spoilt},
	}
	for i, worse := range bestFirst[1:] {
		better := bestFirst[i]
		if a, b := excitement.Judge(better.course).Value, excitement.Judge(worse.course).Value; a <= b {
			t.Errorf("%s scores %.3f, and %s %.3f", better.name, a, worse.name, b)
		}
	}
}

func TestLeadChanges(t *testing.T) {
	for name, test := range map[string]struct {
		course excitement.Course
		want   int
	}{
		"drawing level is none": {course(at{1, 0}, at{1, 1}, at{2, 1}), 0},
		"passing by way of it":  {course(at{1, 0}, at{1, 1}, at{1, 2}), 1},
		"four seats":            {course(at{1, 0, 0, 0}, at{1, 0, 2, 0}, at{1, 1, 2, 0}, at{1, 1, 2, 3}), 2},
		"below zero":            {course(at{-1, -2}, at{-3, -2}), 1},
	} {
		if got := excitement.Judge(test.course).LeadChanges; got != test.want {
			t.Errorf("%s: %d lead changes, want %d", name, got, test.want)
		}
	}
}

func TestValueStaysInRange(t *testing.T) {
	for _, odd := range []excitement.Course{{}, course(at{0, 0}), course(at{math.MaxFloat64, -math.MaxFloat64}), course(at{5e-324, 0})} {
		if value := excitement.Judge(odd).Value; !(value >= 0 && value <= 1) {
			t.Errorf("%v scores %v", odd, value)
		}
	}
}

func TestReplaysOfEveryKindAreJudged(t *testing.T) {
	for _, name := range []string{"pacman.v1", "yard.v1", "script.v2"} {
		stored, err := os.ReadFile("../match/testdata/" + name + ".bin")
		if err != nil {
			t.Fatal(err)
		}
		replay, err := match.Decode(stored)
		if err != nil {
			t.Fatal(err)
		}
		g, _ := games.All().Find(replay.Game) // a recorded replay needs none
		score, err := excitement.Of(g, replay)
		if err != nil || score.Value <= 0 || name == "yard.v1" && score.Closeness != 0 {
			t.Errorf("%s: %+v, %v", name, score, err)
		}
	}
}
