package match

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/game/pacman"
	"github.com/botarena/botarena/internal/game/yard"
	"github.com/botarena/botarena/internal/problem"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// golden reads a file that a release wrote. It must never be changed, as such files are in people's databases.
func golden(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name))
	check(t, err)
	return data
}

func mustDecode(t *testing.T, data []byte) *Replay {
	t.Helper()
	replay, err := Decode(data)
	check(t, err)
	return replay
}

func TestGoldenReplays(t *testing.T) {
	for _, g := range []*game.Game{pacman.Game(), yard.Game()} {
		text, stored := golden(t, g.Name+".v1.json"), golden(t, g.Name+".v1.bin")
		replay := mustDecode(t, stored)
		check(t, replay.Walk(g, nil))
		if !reflect.DeepEqual(replay, mustDecode(t, text)) {
			t.Errorf("%s: the two forms differ", g.Name)
		}
		if written, err := json.Marshal(replay); err != nil || !bytes.Equal(written, bytes.TrimSpace(text)) {
			t.Errorf("%s: the JSON form has changed (%v): %s", g.Name, err, written)
		}
		// A newer compressor may pack the same body differently.
		if written, err := replay.Encode(); err != nil || !bytes.Equal(unpack(written).rest, unpack(stored).rest) {
			t.Errorf("%s: the compact form has changed (%v)", g.Name, err)
		}
	}
}

// wanderer sends its pacs to random cells, faults on one turn in faultEvery, and notes its input.
type wanderer struct {
	random     *rand.Rand
	faultEvery int
	heard      []byte
}

func (w *wanderer) Ask(_ context.Context, request game.Request) (Reply, error) {
	w.heard = append(w.heard, request.Input...)
	reply := Reply{Time: time.Duration(w.random.Int64N(int64(50 * ms)))}
	if w.random.IntN(w.faultEvery) == 0 {
		if w.random.IntN(2) == 0 {
			reply.Line = "JUMP \xff\x00<\"\u2028"
		} else {
			reply.Fault = tooSlow(reply.Time, ms, 0)
		}
		return reply, nil
	}
	var commands []string
	for line := range strings.Lines(string(request.Input)) {
		if pac := strings.Fields(line); len(pac) == 7 && pac[1] == "1" && pac[4] != "DEAD" {
			commands = append(commands, fmt.Sprintf("MOVE %s %d %d", pac[0], w.random.IntN(28), w.random.IntN(10)))
		}
	}
	reply.Line = strings.Join(commands, "|")
	return reply, nil
}

func wander(t *testing.T, setup game.Setup, faultEvery int) (*Replay, []*wanderer) {
	t.Helper()
	var seats []Seat
	var wanderers []*wanderer
	for seat := range setup.Seats {
		w := &wanderer{random: rand.New(rand.NewPCG(uint64(setup.Seed), uint64(seat))), faultEvery: faultEvery}
		seats, wanderers = append(seats, w), append(wanderers, w)
	}
	replay, err := Play(t.Context(), pacman.Game(), setup, seats)
	check(t, err)
	return replay, wanderers
}

func TestReplayReproducesItsMatch(t *testing.T) {
	g, seen := pacman.Game(), map[Status]bool{}
	for seed := range 48 {
		setup := game.Setup{Seed: int64(seed-24) << 57, League: g.Leagues()[seed%len(g.Leagues())], Seats: g.SeatCounts[seed/40]}
		played, wanderers := wander(t, setup, 200)
		stored, err := played.Encode()
		check(t, err)
		text, err := json.Marshal(played)
		check(t, err)
		for seat := range played.Players {
			played.Players[seat].SlowestTurn = 0 // it is stored with the match's result, and not in its replay
		}
		for _, form := range [][]byte{stored, text} {
			replay := mustDecode(t, form)
			if !reflect.DeepEqual(replay, played) {
				t.Fatalf("%+v: stored and read again, it is another replay", setup)
			}
			inputs := make([][]byte, setup.Seats)
			check(t, replay.Walk(g, func(_ game.State, step Round) {
				for _, request := range step.Requests {
					inputs[request.Seat] = append(inputs[request.Seat], request.Input...)
				}
			}))
			for seat, w := range wanderers {
				seen[replay.Players[seat].Status] = true
				if !bytes.Equal(inputs[seat], w.heard) {
					t.Fatalf("%+v: seat %d is given other input than it had", setup, seat)
				}
			}
		}
	}
	if !seen[OK] || !seen[Invalid] || !seen[Timeout] {
		t.Errorf("the matches ended only in %v", seen)
	}
}

// Random moves and times compress worse than a real bot's, and wanderers make long games.
func TestStoredReplayIsSmall(t *testing.T) {
	const games = 20
	total := 0
	for seed := range int64(games) {
		replay, _ := wander(t, game.Setup{Seed: seed, Seats: 2}, 1<<30)
		stored, err := replay.Encode()
		check(t, err)
		total += len(stored)
	}
	t.Logf("%d bytes on average", total/games)
	if total/games > 4000 {
		t.Error("want at most 4 kB")
	}
}

func TestReplaySavedByAnEditor(t *testing.T) {
	text := golden(t, "pacman.v1.json")
	var indented bytes.Buffer
	check(t, json.Indent(&indented, text, "", "\t"))
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(text)
	check(t, err)
	for name, data := range map[string][]byte{
		"a byte order mark": append([]byte("\ufeff"), text...),
		"UTF-16":            utf16,
		"CR LF":             bytes.ReplaceAll(indented.Bytes(), []byte("\n"), []byte("\r\n")),
	} {
		if !reflect.DeepEqual(mustDecode(t, data), mustDecode(t, text)) {
			t.Errorf("with %s it is another replay", name)
		}
	}
}

func open(data []byte) error {
	replay, err := Decode(data)
	if err != nil {
		return err
	}
	return replay.Walk(pacman.Game(), nil)
}

func TestBadReplaysAreRefused(t *testing.T) {
	text := golden(t, "pacman.v1.json")
	edited := func(edit func(*Replay)) []byte {
		replay := mustDecode(t, text)
		edit(replay)
		data, err := json.Marshal(replay)
		check(t, err)
		return data
	}
	for name, c := range map[string]struct {
		data []byte
		says string
	}{
		"empty":          {nil, "not a botarena replay"},
		"a picture":      {[]byte("\x89PNG\r\n"), "not a botarena replay"},
		"other JSON":     {[]byte(`{"seed":"3"}`), "not a botarena replay"},
		"cut short":      {text[:len(text)/2], "damaged"},
		"too large":      {make([]byte, MaxReplayBytes+1), "at most 64 MiB"},
		"a bomb":         {pack(replayMagic, Format, make([]byte, maxBodyBytes+1)), "damaged"},
		"endless lists":  {[]byte(`{"format":1,"replies":[[` + strings.Repeat("{},", maxJSONValues) + `{}]]}`), "more values"},
		"newer, compact": {pack(replayMagic, Format+1, nil), "upgrade"},
		"newer":          {edited(func(r *Replay) { r.Format = Format + 1 }), "upgrade"},
		"no recording":   {edited(func(r *Replay) { r.Format = RecordedFormat }), "recording"},
		"newer rules":    {edited(func(r *Replay) { r.Setup.Version = 99 }), "upgrade"},
		"another game":   {golden(t, "yard.v1.json"), `"yard"`},
		"no such league": {edited(func(r *Replay) { r.Setup.League = "tin" }), `"tin"`},
		"a seat less":    {edited(func(r *Replay) { r.Players = r.Players[:1] }), "1 players"},
		"no such status": {edited(func(r *Replay) { r.Players[0].Status = "won" }), `"won"`},
		"negative time":  {edited(func(r *Replay) { r.Replies[0][0].Time = -ms }), "out of range"},
		"a better score": {edited(func(r *Replay) { r.Players[0].Score++ }), "does not follow from the rules"},
		"another seed":   {edited(func(r *Replay) { r.Setup.Seed++ }), "does not follow from the rules"},
		"a reply less":   {edited(func(r *Replay) { r.Replies[0] = r.Replies[0][1:] }), "does not follow from the rules"},
		"a reply more":   {edited(func(r *Replay) { r.Replies[0] = append(r.Replies[0], Reply{}) }), "does not follow from the rules"},
	} {
		if err := open(c.data); problem.From(err) == nil || !strings.Contains(err.Error(), c.says) {
			t.Errorf("%s: got %v, want a problem that says %q", name, err, c.says)
		}
	}
}

func TestDamageToAStoredReplayIsNoticed(t *testing.T) {
	stored := golden(t, "pacman.v1.bin")
	want := mustDecode(t, stored)
	for i := range stored {
		if _, err := Decode(stored[:i]); problem.From(err) == nil {
			t.Errorf("the first %d bytes gave %v", i, err)
		}
		flipped := bytes.Clone(stored)
		flipped[i] ^= 1 << (i % 8)
		if got, err := Decode(flipped); problem.From(err) == nil && !reflect.DeepEqual(got, want) {
			t.Errorf("a flipped bit in byte %d gave another replay, and %v", i, err)
		}
	}
}

func FuzzReplay(f *testing.F) {
	f.Add(golden(f, "pacman.v1.json"))
	f.Add(unpack(golden(f, "pacman.v1.bin")).rest)
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, form := range [][]byte{data, pack(replayMagic, Format, data)} {
			if err := open(form); err != nil && problem.From(err) == nil {
				t.Errorf("a person cannot read %v", err)
			}
		}
	})
}
