package detect_test

import (
	"encoding/json"
	"testing"

	"github.com/botarena/botarena/internal/detect"
	"github.com/botarena/botarena/internal/game/pacman"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/internal/toolchain"
	"github.com/botarena/botarena/internal/toolchain/toolchaintest"
)

func pacmanRequest(files source.Files) detect.Request {
	g := pacman.Game()
	return detect.Request{Game: g, Role: g.Roles[0].Name, Files: files}
}

func botOf(t testing.TB, request detect.Request) *detect.Result {
	t.Helper()
	found, err := detect.Bot(toolchaintest.Languages(t), request)
	if err != nil {
		t.Fatal(err)
	}
	return found
}

// planOf plans a build as a worker does: from the stored files, and the selection read back from JSON.
func planOf(t testing.TB, request detect.Request) *toolchain.Plan {
	t.Helper()
	found := botOf(t, request)
	stored, err := json.Marshal(found.Selection)
	if err != nil {
		t.Fatal(err)
	}
	request.Files = found.Files
	return planFrom(t, stored, request)
}

func planFrom(t testing.TB, stored []byte, request detect.Request) *toolchain.Plan {
	t.Helper()
	var selection detect.Selection
	if err := json.Unmarshal(stored, &selection); err != nil {
		t.Fatal(err)
	}
	plan, err := selection.Plan(toolchaintest.Languages(t), request.Game, request.Role, request.Files)
	if err != nil {
		t.Fatal(err)
	}
	return plan
}
