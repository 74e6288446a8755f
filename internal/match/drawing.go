package match

import (
	"bytes"
	"slices"
)

// How much of a bot's debug drawing is kept, apart from its other stderr. Past a limit, whole lines are left out.
const (
	TurnDrawingBytes = 32 << 10
	DrawingBytes     = 2 << 20
	// RatedDrawingBytes is what a server keeps of the matches that it plays by the thousand.
	RatedDrawingBytes = 256 << 10
)

const (
	// drawingPrefix begins a line of stderr that the player draws; see docs/debug-drawing.md.
	drawingPrefix = "@draw"
	// DrawingCut stands for the lines that a turn has lost.
	DrawingCut = drawingPrefix + " […]\n"
)

// drawingFilter takes the drawing lines out of a stream of stderr, however that is cut into writes.
type drawingFilter struct {
	// line is the unfinished line, as long as it may be a drawing line. inText means that it cannot be.
	line   []byte
	inText bool
	// turn holds this turn's lines, and kept counts the bytes of all turns.
	turn []byte
	kept int
	cut  bool
}

// write keeps the drawing lines, and passes all else on.
func (f *drawingFilter) write(stream []byte, text func([]byte)) {
	for len(stream) > 0 {
		// Text is passed on up to the next line that could be a drawing line, since most bots have none.
		separator := []byte{'\n', drawingPrefix[0]}
		if !f.inText {
			separator = separator[:1]
		}
		end := len(stream)
		if found := bytes.Index(stream, separator); found >= 0 {
			end = found + 1
		}
		piece, endsLine := stream[:end], stream[end-1] == '\n'
		stream = stream[end:]
		if f.inText {
			text(piece)
			f.inText = !endsLine
			continue
		}
		if len(f.line) <= TurnDrawingBytes {
			f.line = append(f.line, piece...)
		}
		switch known := min(len(f.line), len(drawingPrefix)); {
		case string(f.line[:known]) != drawingPrefix[:known]:
			text(f.line)
			f.line, f.inText = f.line[:0], true
			if endsLine && (len(stream) == 0 || stream[0] == drawingPrefix[0]) {
				f.inText = false
			}
		case endsLine:
			f.keepLine()
		}
	}
}

func (f *drawingFilter) keepLine() {
	line := append(bytes.TrimRight(f.line, "\r\n"), '\n')
	if len(f.line) > TurnDrawingBytes || len(f.turn)+len(line) > TurnDrawingBytes || f.kept+len(line) > DrawingBytes {
		f.cut = true
	} else {
		f.turn, f.kept = append(f.turn, line...), f.kept+len(line)
	}
	f.line = f.line[:0]
}

// endTurn returns the turn's drawing lines. The end of a turn also ends a line.
func (f *drawingFilter) endTurn(text func([]byte)) []byte {
	if len(f.line) >= len(drawingPrefix) {
		f.keepLine()
	}
	text(f.line)
	lines := f.turn
	if f.cut {
		lines = append(lines, DrawingCut...)
	}
	*f = drawingFilter{line: f.line[:0], kept: f.kept}
	return lines
}

// SplitDrawing divides a turn of a Log into its drawing lines, which come first, and the rest.
func SplitDrawing(turn []byte) (drawing, text []byte) {
	end := 0
	for line := range bytes.Lines(turn) {
		if !bytes.HasPrefix(line, []byte(drawingPrefix)) {
			break
		}
		end += len(line)
	}
	return turn[:end], turn[end:]
}

// LimitDrawing returns the log with the drawing of only as many of its first turns as fit in a number of bytes.
func (l Log) LimitDrawing(room int) Log {
	limited := slices.Clone(l)
	for i, turn := range l {
		drawing, text := SplitDrawing(turn)
		room -= len(drawing)
		if room < 0 && len(drawing) > 0 {
			limited[i] = append([]byte(DrawingCut), text...)
		}
	}
	return limited
}
