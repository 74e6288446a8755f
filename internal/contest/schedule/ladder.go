package schedule

import (
	"cmp"
	"slices"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/queue"
	"github.com/botarena/botarena/internal/store"
)

const (
	// placementGames are a new version's first games. They go before others in the queue, and count
	// for placementPrice of their time against their owner's share.
	placementGames = 20
	placementPrice = 0.25
	// houseGames is enough for a house bot not to be provisional. It gets more as an opponent.
	houseGames = 50
	// A bot that takes slowMillis or more of a match plays in at most half of the slots at once.
	slowMillis = 1000
)

// shares gives users equal time on the workers, by start-time fair queuing: the user who has had
// the least goes next, and time that was not asked for is not saved up.
type shares struct {
	now  float64
	used map[int64]float64
}

func (s *shares) of(owner int64) float64 { return max(s.now, s.used[owner]) }

func (s *shares) charge(owner int64, millis float64) {
	s.now = s.of(owner)
	s.used[owner] = s.now + millis
}

// setTargets decides how many games the ladder owes each player. When all have theirs, the division has settled.
func (b *board) setTargets() {
	boss := b.boss()
	for number := range b.players {
		p := &b.players[number]
		switch {
		case p.Disqualified:
			continue
		case p.Active && p.Entrant && (boss < 0 || p.IsHouse()):
			// A published rerun's order stands, unless its entrants need games for their promotion.
		case p.Active && p.IsHouse():
			p.target = min(houseGames, b.Contest.LadderGames)
		case p.Active:
			p.target = max(b.Contest.LadderGames, b.gamesToContend(number, boss))
		}
		if p.Status == contest.Playing || p.Active {
			p.target = max(p.target, 1) // even one that was replaced at once is rated
		}
		if p.Active {
			b.opponents = append(b.opponents, number)
		}
		if p.games < p.target {
			b.owed = append(b.owed, number)
		}
	}
}

// claim is a player that is owed games.
type claim struct {
	board  *board
	number int
	*player
}

func (s *scheduler) claims() []claim {
	var claims []claim
	for _, b := range s.boards {
		if b.Contest.GamePaused {
			continue
		}
		for _, number := range b.owed {
			if p := &b.players[number]; p.games < p.target {
				claims = append(claims, claim{b, number, p})
			}
		}
	}
	return claims
}

// planLadderDeal serves the user whose turn it is, with that user's bot that has played least.
func (s *scheduler) planLadderDeal(b *batch) bool {
	claims := s.claims()
	for len(claims) > 0 {
		next := slices.MinFunc(claims, func(x, y claim) int {
			return cmp.Or(cmp.Compare(s.shares.of(x.OwnerID), s.shares.of(y.OwnerID)), cmp.Compare(x.games, y.games))
		})
		priority := queue.Normal
		if next.games < placementGames && !next.IsHouse() {
			priority = queue.Soon
		}
		if b.available(next.player) {
			planned := s.planDeal(b, next, priority)
			if planned {
				return true
			}
		}
		claims = slices.DeleteFunc(claims, func(c claim) bool { return c == next || !b.available(c.player) })
	}
	return false
}

func (b *batch) available(p *player) bool {
	hogging := p.MatchMillis >= slowMillis && b.busy[p.SubmissionID] >= max(1, b.slots/2)
	return !hogging && b.poolFor(queue.MatchLane, p.Language) != nil
}

// mayMeet keeps a user's bots apart, since one could play for the other. The house's do meet.
func (b *board) mayMeet(one, other int) bool {
	return b.players[one].IsHouse() || b.players[one].OwnerID != b.players[other].OwnerID
}

// planDeal finds a player opponents, and reports whether it could.
func (s *scheduler) planDeal(b *batch, c claim, priority queue.Priority) bool {
	urgent, lane := priority == queue.Urgent, queue.MatchLane
	if urgent {
		lane = queue.TrialLane
	}
	runnable := map[string]bool{}
	var candidates []int
	for _, number := range c.board.opponents {
		other := &c.board.players[number]
		if _, known := runnable[other.Language]; !known {
			runnable[other.Language] = b.poolFor(lane, c.Language, other.Language) != nil
		}
		// A first rank should come quickly, and so is played for against the house.
		eligible := other.IsHouse() || !urgent
		if eligible && runnable[other.Language] && (urgent || other.MatchMillis < slowMillis || b.available(other)) {
			candidates = append(candidates, number)
		}
	}
	table := c.board.Ratings.FillTable([]int{c.number}, c.board.Contest.Seats, candidates, c.board.mayMeet, s.random)
	if table == nil {
		return false
	}
	m := store.NewMatch(c.board.Contest, contest.LadderMatch, c.board.Run.League, contest.NewSeed())
	m.SubjectID = c.SubmissionID
	added := b.addDeal(c.board, m, lane, priority, table)
	if !added {
		return false
	}
	price := float64(max(c.MatchMillis, 1)) * float64(c.board.Contest.MatchesPerDeal())
	if priority != queue.Normal {
		price *= placementPrice
	}
	s.shares.charge(c.OwnerID, price)
	return true
}
