package match

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestDrawingLinesAreSplitOffHoweverTheyAreWritten(t *testing.T) {
	lines := []string{"@draw cell 1 2\n", "@draw path 1 2 3 4\r\n", "text\n", "\n", "@\n", "@dra\n", "see @draw cell\n", "@home\n"}
	rapid.Check(t, func(t *rapid.T) {
		var stream, wantDrawing, wantText string
		for _, line := range rapid.SliceOf(rapid.SampledFrom(lines)).Draw(t, "lines") {
			stream += line
			if strings.HasPrefix(line, "@draw") {
				wantDrawing += strings.TrimSpace(line) + "\n"
			} else {
				wantText += line
			}
		}
		unfinished := rapid.SampledFrom([]string{"", "@dr", "no end"}).Draw(t, "unfinished")
		var r recorder
		for piece := range slices.Chunk([]byte(stream+unfinished), rapid.IntRange(1, 40).Draw(t, "size")) {
			_, _ = r.Write(piece)
		}
		r.endTurn()
		if drawing, text := SplitDrawing(r.log()[0]); string(drawing) != wantDrawing || string(text) != wantText+unfinished {
			t.Fatalf("got the drawing %q and the text %q", drawing, text)
		}
	})
}

func TestDrawingHasLimitsOfItsOwnAndLosesOnlyWholeLines(t *testing.T) {
	line := "@draw heatmap" + strings.Repeat(" 0.25", 595) + "\n"
	var r recorder
	for turn := range 200 {
		if turn == 0 {
			_, _ = r.Write([]byte("@draw" + strings.Repeat("x", 1<<20) + "\n" + strings.Repeat(line, 20)))
		}
		_, _ = r.Write([]byte(strings.Repeat(line, 4) + "thinking\n"))
		r.endTurn()
	}
	for limit, log := range map[int]Log{DrawingBytes: r.log(), RatedDrawingBytes: r.log().LimitDrawing(RatedDrawingBytes)} {
		kept := 0
		for turn, written := range log {
			drawing, text := SplitDrawing(written)
			whole, wasCut := bytes.CutSuffix(drawing, []byte(DrawingCut))
			count := bytes.Count(whole, []byte(line))
			if string(text) != "thinking\n" || len(whole) != count*len(line) || len(whole) > TurnDrawingBytes || wasCut != (count != 4) {
				t.Fatalf("turn %d has %d whole lines in %d bytes, the mark %v, and the text %.40q", turn, count, len(whole), wasCut, text)
			}
			kept += len(whole)
		}
		if kept > limit || kept < limit-4*len(line) {
			t.Errorf("%d bytes of drawing were kept, and the limit is %d", kept, limit)
		}
	}
}
