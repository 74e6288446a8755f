package bots

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/botarena/botarena/internal/contest"
)

// A plot is drawn in a square of plotSize that is stretched to fit. Labels stand outside it, at percentages,
// so that text keeps its size on any screen.
const plotSize = 1000

func percent(part, whole float64) string {
	return strconv.Itoa(int(math.Round(100*part/whole))) + "%"
}

// axis is a vertical scale between two round numbers.
type axis struct{ low, high, step float64 }

func newAxis(low, high float64) axis {
	const wantedSteps = 4
	rough := max(high-low, 0.01) / wantedSteps
	step := math.Pow(10, math.Floor(math.Log10(rough)))
	for _, factor := range []float64{1, 2, 5, 10} {
		if step*factor >= rough {
			step *= factor
			break
		}
	}
	low = math.Floor(low/step) * step
	return axis{low, max(math.Ceil(high/step)*step, low+step), step}
}

func (a axis) ticks() []float64 {
	ticks := make([]float64, int(math.Round((a.high-a.low)/a.step))+1)
	for i := range ticks {
		ticks[i] = a.low + float64(i)*a.step
	}
	return ticks
}

// down is how far from the top a value lies, and up how far from the bottom.
func (a axis) down(value float64) string { return percent(a.high-value, a.high-a.low) }
func (a axis) up(value float64) string   { return percent(value-a.low, a.high-a.low) }

func tickLabel(value float64) string {
	return strings.Replace(strconv.FormatFloat(math.Round(value*1000)/1000+0, 'f', -1, 64), "-", "−", 1)
}

// stretch is the part of a rating history that one version spent in one league.
type stretch struct {
	first      contest.RatingPoint
	from       string
	line, band string
	// labelled is false where the stretch is too narrow for its name.
	labelled bool
}

// plotHistory spaces the points evenly, since ratings move with games and not with time.
func plotHistory(points []contest.RatingPoint) (axis, []stretch) {
	low, high := math.Inf(1), math.Inf(-1)
	for _, point := range points {
		low, high = min(low, point.Low), max(high, point.High)
	}
	scale := newAxis(low, high)
	// Each point has a cell. A stretch runs from the left of its first cell to the right of its last.
	at := func(cells, value float64) string {
		return strconv.Itoa(int(plotSize*cells/float64(len(points)))) + "," + strconv.Itoa(int(plotSize*(scale.high-value)/(scale.high-scale.low)))
	}
	trace := func(start, end int, value func(contest.RatingPoint) float64) []string {
		corners := []string{at(float64(start), value(points[start]))}
		for i := start; i < end; i++ {
			corners = append(corners, at(float64(i)+0.5, value(points[i])))
		}
		return append(corners, at(float64(end), value(points[end-1])))
	}
	var stretches []stretch
	for start, end := 0, 0; start < len(points); start = end {
		for end < len(points) && points[end].Version == points[start].Version && points[end].League == points[start].League {
			end++
		}
		lows := trace(start, end, func(p contest.RatingPoint) float64 { return p.Low })
		slices.Reverse(lows)
		stretches = append(stretches, stretch{
			first: points[start], from: percent(float64(start), float64(len(points))), labelled: 4*(end-start) >= len(points),
			line: strings.Join(trace(start, end, func(p contest.RatingPoint) float64 { return p.Rating }), " "),
			band: strings.Join(append(trace(start, end, func(p contest.RatingPoint) float64 { return p.High }), lows...), " "),
		})
	}
	return scale, stretches
}

// timing is a bot's CPU time per turn in one match.
type timing struct {
	matchID       int64
	mean, slowest time.Duration
}

// timingsOf lists a submission's times in some matches, oldest first, with their mean and their maximum.
func timingsOf(matches []contest.Match, submissionID int64) (timings []timing, overall timing) {
	for _, m := range slices.Backward(matches) {
		result := m.Players[m.SeatOf(submissionID)]
		t := timing{m.ID, time.Duration(result.MeanMicros) * time.Microsecond, time.Duration(result.MaxMicros) * time.Microsecond}
		timings = append(timings, t)
		overall.mean += t.mean / time.Duration(len(matches))
		overall.slowest = max(overall.slowest, t.slowest)
	}
	return timings, overall
}

func millis(d time.Duration) float64 { return d.Seconds() * 1000 }
