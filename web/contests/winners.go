package contests

import (
	"slices"
	"time"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/web/cache"
)

// result is the podium of one leaderboard.
type result struct {
	cache.Board
	podium contest.Podium
}

// results are the podiums that a finished contest leads with: those of its highest finals or, once it has closed
// without any, of its ladders. A frozen ladder has none, since it is not the last word.
func (s showcase) results() []result {
	finished := slices.DeleteFunc(slices.Clone(s.boards), func(board cache.Board) bool { return !board.Run.Final })
	if len(finished) == 0 && s.Closed(time.Now()) {
		finished = s.boards
	}
	var results []result
	for _, board := range (showcase{boards: finished}).topBoards() {
		if podium := contest.PodiumOf(contest.PlacingsOf(board.Rows)); len(podium.Places) > 0 && board.Run.FrozenAt == nil {
			results = append(results, result{board, podium})
		}
	}
	return results
}

// frozenRun is one of the contest's runs that is frozen, or the zero Run.
func (s showcase) frozenRun() contest.Run {
	for _, board := range s.boards {
		if board.Run.FrozenAt != nil {
			return board.Run
		}
	}
	return contest.Run{}
}
