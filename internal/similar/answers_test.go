package similar_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/botarena/botarena/internal/similar"
)

// player answers 300 inputs. Two in three are forced, and of the rest it leaves a share to the starter.
func player(style uint64, asStarter float64, format string) similar.Answers {
	random := rand.New(rand.NewPCG(style, 0))
	answers := make(similar.Answers, 300)
	for input := range answers {
		move := 0
		if input%3 == 0 && random.Float64() >= asStarter {
			move = 1 + random.IntN(4)
		}
		answers[input] = fmt.Sprintf(format, input, move)
	}
	return answers
}

func TestOnlyTellingAnswersMakeAPair(t *testing.T) {
	const plain = "MOVE 0 %d %d|SPEED 1"
	bots := []similar.Answers{
		player(1, 0, plain), player(1, 0, "speed 1 | MOVE 0  %d %d hello 7"), // a translation, with its own chatter
		player(2, 1, plain), player(3, 1, plain), // two starters
		player(4, 0.95, plain), player(4, 0.95, plain), // the same small change to the starter
		player(5, 0, plain), player(6, 0, plain), player(7, 0, plain)[:30], nil,
	}
	pairs := similar.RankAnswers(bots, []similar.Answers{player(0, 1, plain)}, 0.5)
	if len(pairs) != 1 || pairs[0].A != 0 || pairs[0].B != 1 || pairs[0].Score != 1 || pairs[0].Same != 300 || pairs[0].Telling != 100 {
		t.Errorf("got %+v, want the translation alone", pairs)
	}
	// In a game without starters, forced moves still count for nothing.
	if pairs := similar.RankAnswers([]similar.Answers{bots[0], bots[6], bots[7]}, nil, 0.5); len(pairs) != 0 {
		t.Errorf("got %+v among independent bots", pairs)
	}
}
