package yard

import (
	"fmt"
	"strings"
	"testing"
)

func TestTheDealAndTheEndingAreDescribed(t *testing.T) {
	// 1 is a taxi ride from 8, and two underground rides from 79. The other officers are far to the south.
	for nearest, moves := range map[int]int{8: 1, 79: 2} {
		var values []string
		for _, tag := range placed(t, 1, [officerCount]int{nearest, 190, 192, 198, 199}).Tags() {
			values = append(values, tag.Value)
		}
		if got, want := strings.Join(values, " "), fmt.Sprintf("%d 1 %d 190 192 198 199", moves, nearest); got != want {
			t.Errorf("the tags are %s, want %s", got, want)
		}
	}
	words := map[ending]string{captured: "caught at station", escaped: "still free", stranded: "No officer could move"}
	for seed := range int64(30) {
		s := randomGame(t, seed, 0.1, func(*state, string) {})
		if !strings.Contains(s.Ending().EN, words[s.ending]) || words[s.ending] == "" {
			t.Errorf("a game that ended as %s says %q", s.ending, s.Ending().EN)
		}
	}
}
