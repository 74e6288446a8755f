package folders_test

import (
	"testing"

	"github.com/botarena/botarena/internal/game/folders"
	"github.com/botarena/botarena/internal/problem"
)

func TestAnUnknownNameListsTheKnownOnes(t *testing.T) {
	_, gameErr := folders.Files("../templates")
	_, templateErr := folders.Template("common", "mine")
	for _, err := range []error{gameErr, templateErr} {
		if refusal := problem.From(err); refusal == nil || len(refusal.Choices) < 3 {
			t.Errorf("got %v, want a problem with choices", err)
		}
	}
}
