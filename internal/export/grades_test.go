package export

import (
	"testing"

	"github.com/botarena/botarena/internal/contest"
)

func TestEveryParticipantGetsAFolderThatAnySystemCanMake(t *testing.T) {
	taken := map[string]bool{}
	for _, names := range [][2]string{
		{"山田 太郎", "山田 太郎"}, {"a:b", "a_b"}, {"A?b", "A_b_"}, {"Con", "_Con"}, {"Conrad", "Conrad"}, {"..x", "_..x"}, {"Jr.", "Jr._"},
	} {
		if got := folderName(contest.Participant{Name: names[0]}, taken); got != names[1] {
			t.Errorf("%q got the folder %q, want %q", names[0], got, names[1])
		}
	}
}
