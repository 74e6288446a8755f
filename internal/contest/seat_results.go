package contest

import (
	"encoding/json"
	"strconv"
	"strings"
)

// SeatResults are a match's results by seat.
type SeatResults []SeatResult

// ScanBytes reads their stored JSON, which is nil before the match has been played. With encoding/json alone,
// that is a fifth of what a list of matches costs.
func (results *SeatResults) ScanBytes(stored []byte) error {
	*results = readFaultless(string(stored))
	if *results != nil || stored == nil {
		return nil
	}
	return json.Unmarshal(stored, results)
}

// readFaultless reads results that hold only numbers and the status "ok", as PostgreSQL spells them. For any other text it returns nil.
func readFaultless(text string) (results SeatResults) {
	text, opens := strings.CutPrefix(text, "[{")
	text, closes := strings.CutSuffix(text, "}]")
	if !opens || !closes {
		return nil
	}
	for seat := range strings.SplitSeq(text, "}, {") {
		var result SeatResult
		for field := range strings.SplitSeq(seat, ", ") {
			if !result.setPlain(field) {
				return nil
			}
		}
		results = append(results, result)
	}
	return results
}

// setPlain takes a field such as `"rank": 1`, and reports whether it knew it.
func (r *SeatResult) setPlain(field string) bool {
	if field == `"status": "ok"` {
		r.Status = "ok"
		return true
	}
	name, digits, _ := strings.Cut(field, ": ")
	number, err := strconv.Atoi(digits)
	switch name {
	case `"score"`:
		r.Score = number
	case `"rank"`:
		r.Rank = number
	case `"mean_us"`:
		r.MeanMicros = int64(number)
	case `"max_us"`:
		r.MaxMicros = int64(number)
	case `"max_turn"`:
		r.MaxTurn = number
	default:
		return false
	}
	return err == nil
}
