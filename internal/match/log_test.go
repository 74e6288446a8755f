package match

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestChattyBotKeepsEveryTurn(t *testing.T) {
	var r recorder
	for turn := range 200 {
		fmt.Fprintf(&r, "turn %d %s end %d", turn, strings.Repeat("あ", 20_000), turn)
		r.endTurn()
	}
	log := r.log()
	if size := len(slices.Concat(log...)); size > LogBytes || size < LogBytes*9/10 {
		t.Errorf("%d bytes are kept, want nearly %d", size, LogBytes)
	}
	for turn, text := range log {
		if !bytes.HasPrefix(text, fmt.Appendf(nil, "turn %d ", turn)) || !bytes.HasSuffix(text, fmt.Appendf(nil, " end %d", turn)) || !utf8.Valid(text) {
			t.Fatalf("turn %d has %q", turn, text)
		}
	}
}

func TestStoredLog(t *testing.T) {
	want := Log{[]byte("first\n"), nil, []byte("\xff\x00")}
	stored := golden(t, "stderr.v1.bin")
	for _, data := range [][]byte{stored, want.Encode()} {
		if got, err := DecodeLog(data); err != nil || !slices.EqualFunc(got, want, bytes.Equal) {
			t.Errorf("got %q, %v", got, err)
		}
	}
	for size := range stored {
		if got, err := DecodeLog(stored[:size]); err == nil {
			t.Errorf("the first %d bytes gave %q", size, got)
		}
	}
}

func TestLinesDoNotDependOnHowTheyArrive(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 1000 {
		pieces := make([]string, 6)
		for range 12 {
			pieces[random.IntN(len(pieces))] += string("a\r\n"[random.IntN(3)])
		}
		var l lines
		var got []string
		for _, piece := range pieces {
			l.unread.WriteString(piece)
			for line, complete, _ := l.next(); complete; line, complete, _ = l.next() {
				got = append(got, line)
			}
		}
		want := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.Join(pieces, "")), "\n")
		want = want[:len(want)-1]
		if !slices.Equal(got, want) {
			t.Fatalf("got %q, want %q", got, want)
		}
	}
}

func TestLongestLine(t *testing.T) {
	for size, want := range map[int]bool{MaxLineBytes - 1: true, MaxLineBytes: false} {
		var l lines
		l.unread.WriteString(strings.Repeat("x", size) + "\n")
		if _, complete, endless := l.next(); complete != want || endless == want {
			t.Errorf("%d bytes: complete %v, endless %v", size, complete, endless)
		}
	}
}
