package player_test

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/botarena/botarena/internal/player"
)

func TestABroadcastKeepsTheGamesOwnPace(t *testing.T) {
	t.Parallel()
	played := record(t, 2, "", `{"frame_ms":100}`, `{}`, `{"frame_ms":1000}`, `{"frame_ms":1}`, `{}`)
	broadcast := must(player.NewBroadcast(played.game, played.replay))(t)
	for _, each := range []struct {
		from, speed float64
		millis      int
		want        float64
	}{
		{0, 1, 50, 0.5}, {0, 1, 600, 1.5}, {0, 2, 300, 1.5}, {1.5, 1, 510, 2.5}, {1, 1, -100, 1}, {0, 1, 9000, 4}, {1e9, 1, 0, 4},
	} {
		if got := broadcast.Advance(each.from, each.speed, time.Duration(each.millis)*time.Millisecond); got != each.want {
			t.Errorf("%+v comes to %v", each, got)
		}
	}
}

func TestAPartOfABroadcastTellsNothingOfTheRest(t *testing.T) {
	t.Parallel()
	played := record(t, 2, "", `{"text":"first"}`, `{"text":"second"}`, `{"text":"last"}`)
	broadcast := must(player.NewBroadcast(played.game, played.replay))(t)
	for _, each := range []struct {
		from, through int
		want          string
	}{
		{0, 0, `pictures first "rank":0`},
		{1, 1, `second "rank":0`},
		{2, 1, `"rank":0`},
		{2, 2, `last "rank":1 "score": highest`},
		{99, 2, `"rank":1 "score": highest`},
	} {
		sent := string(must(json.Marshal(broadcast.Part(each.from, each.through)))(t))
		for word := range strings.FieldsSeq(`pictures first second last "rank":0 "rank":1 "score": highest input`) {
			if strings.Contains(sent, word) != strings.Contains(each.want, word) {
				t.Errorf("frames %d to %d are wrong about %s: %s", each.from, each.through, word, sent)
			}
		}
	}
}
