package schedule

import (
	"cmp"
	"slices"
	"time"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/queue"
	"github.com/botarena/botarena/internal/store"
)

// rerunCursor is a run of a rerun that has deals left to plan. Who meets in a deal, and on which seed, follows
// from its number, so a count is all that is stored. A knockout's count stays at 0, as its bracket says what is due.
type rerunCursor struct {
	run  store.Run
	next int64
}

func (c *rerunCursor) moved() bool { return c.next != c.run.DealsPlanned }

func (c *rerunCursor) progress() float64 { return float64(c.next) / float64(c.run.DealsTotal) }

// rerunLane puts a rerun before the ladder once its contest's deadline has passed.
func (b *board) rerunLane() queue.Lane {
	if b.Contest.Closed(time.Now()) {
		return queue.SlowLane
	}
	return queue.MatchLane
}

// planRerunDeal plans the next deal of a lane's run that is least far along, or passes over one that can never be played.
func (s *scheduler) planRerunDeal(b *batch, lane queue.Lane, cursors []*rerunCursor) bool {
	slices.SortFunc(cursors, func(x, y *rerunCursor) int { return cmp.Compare(x.progress(), y.progress()) })
	for _, cursor := range cursors {
		on := s.boards[cursor.run.ID]
		if cursor.next == cursor.run.DealsTotal || on.rerunLane() != lane {
			continue
		}
		if on.Knockout != nil {
			planned := b.planKnockoutGame(on, lane)
			if planned {
				return true
			}
			continue
		}
		table, seed := s.rerunTable(on, cursor.next)
		m := store.NewMatch(on.Contest, contest.RerunMatch, on.Run.League, contest.SeedAt(cursor.run.SeedKey, seed))
		added := b.addDeal(on, m, lane, queue.Normal, table)
		if added || b.isHopeless(on, table) {
			cursor.next++
			return true
		}
	}
	return false
}

// isHopeless reports whether a table seats a disqualified bot and no worker has its languages. While one has, the
// deal is played although it does not count, so that the bot can be reinstated.
func (b *batch) isHopeless(on *board, table []int) bool {
	disqualified := slices.ContainsFunc(table, func(number int) bool { return on.players[number].Disqualified })
	return disqualified && b.poolFor(queue.TrialLane, on.languagesOf(table)...) == nil
}

// rerunTable says who meets in a deal, and on which seed of the list. All of an unpublished run's players are its entrants.
func (s *scheduler) rerunTable(on *board, deal int64) (table []int, seed int64) {
	var sides [2][]int
	var contenders []int
	for number, p := range on.players {
		sides[p.Side] = append(sides[p.Side], number)
		if !p.Disqualified {
			contenders = append(contenders, number)
		}
	}
	first, second, seed := roundRobin(sides, deal)
	if on.Run.Format == contest.Finals {
		// There is no pair only if all of one side were disqualified, and then any deal uses up the budget.
		if a, b := s.finalsPair(on, contenders); b >= 0 {
			first, second, seed = a, b, deal
		}
	}
	return on.Ratings.FillTable([]int{first, second}, on.Contest.Seats, contenders, on.mayMeet, s.random), seed
}

// finalsPair favours the contenders for the top, but only once everyone has played.
func (s *scheduler) finalsPair(on *board, contenders []int) (a, b int) {
	if i := slices.IndexFunc(contenders, func(number int) bool { return on.players[number].games == 0 }); i >= 0 {
		return contenders[i], on.Ratings.Opponent(contenders[i], contenders, s.random)
	}
	return on.Ratings.FinalsPair(contenders, s.random)
}

// roundRobin numbers the pairs so that all meet on one seed before any on the next, and so that
// everyone has played about as often at any moment. The second side is empty where seats are alike.
func roundRobin(sides [2][]int, deal int64) (first, second int, seed int64) {
	n, others := int64(len(sides[0])), int64(len(sides[1]))
	if others > 0 {
		pair := deal % (n * others)
		return sides[0][pair%n], sides[1][(pair%n+pair/n)%others], deal / (n * others)
	}
	pairs := n * (n - 1) / 2
	pair := deal % pairs
	return sides[0][pair%n], sides[0][(pair%n+1+pair/n)%n], deal / pairs
}
