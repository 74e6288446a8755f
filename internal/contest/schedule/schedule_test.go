package schedule

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/ranking"
	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/queue"
	"github.com/botarena/botarena/internal/rating"
	"github.com/botarena/botarena/internal/store"
)

func numbers(from, count int) (all []int) {
	for i := range count {
		all = append(all, from+i)
	}
	return all
}

func TestARoundRobinHasEveryPairOnceOnEverySeed(t *testing.T) {
	for n := 2; n <= 9; n++ {
		for others := range 6 {
			pairs := n * others
			if others == 0 {
				pairs = n * (n - 1) / 2
			}
			met := map[[3]int]bool{}
			for deal := range 3 * pairs {
				first, second, seed := roundRobin([2][]int{numbers(0, n), numbers(n, others)}, int64(deal))
				if first == second || int(seed) != deal/pairs || others > 0 && (first >= n || second < n) {
					t.Fatalf("%d and %d players: deal %d is %d against %d on seed %d", n, others, deal, first, second, seed)
				}
				met[[3]int{min(first, second), max(first, second), int(seed)}] = true
			}
			if len(met) != 3*pairs {
				t.Errorf("%d and %d players: %d different deals, want %d", n, others, len(met), 3*pairs)
			}
		}
	}
}

func TestStoredKeysKeepTheirSeeds(t *testing.T) {
	// printf 'key\0\0\0\0\0\0\0\1' | sha256sum, its first 64 bits halved.
	if got, want := contest.SeedAt([]byte("key"), 1), int64(0x78694467bf9cd7c0>>1); got != want {
		t.Errorf("got %d, want %d", got, want)
	}
}

// ladder returns a scheduler with one division: two house bots, and the given bots.
func ladder(bots ...store.Entry) (*scheduler, *board) {
	rules := &game.Game{Description: game.Description{Roles: []game.Role{{}}, Divisions: []game.Division{{}}}}
	table := &ranking.Table{Contest: contest.Contest{Game: rules}, Divisions: rules.Divisions, Numbers: map[int64]int{}}
	table.Contest.LadderGames, table.Contest.Seats = 100, 2
	house := store.Entry{OwnerID: identity.HouseID, MatchMillis: 20, Entrant: true}
	for number, entry := range append([]store.Entry{house, house}, bots...) {
		entry.SubmissionID, entry.Active, entry.Language = int64(number+1), true, "c"
		table.Numbers[entry.SubmissionID] = number
		table.Players = append(table.Players, ranking.Player{Entry: entry})
	}
	table.Ratings = rating.Fit(rating.Field{Players: len(table.Players)})
	b := newBoard(table)
	b.setTargets()
	return &scheduler{boards: map[int64]*board{0: b}, shares: shares{used: map[int64]float64{}}, random: rand.New(rand.NewPCG(1, 2))}, b
}

func emptyQueue(slots int) *batch {
	worker := contest.Worker{Pool: "c", Slots: slots, Languages: []contest.Runtime{{Name: "c"}}}
	return &batch{pools: []*pool{{Worker: worker, loads: map[queue.Lane]load{}}}, slots: slots, busy: map[int64]int{}, placing: map[int64]bool{}}
}

func TestUsersGetEqualTimeHoweverManyOrSlowTheirBots(t *testing.T) {
	const modest, flooder, slow = 2, 3, 4
	bots := []store.Entry{{OwnerID: modest, MatchMillis: 20}, {OwnerID: slow, MatchMillis: 200}}
	for range 50 {
		bots = append(bots, store.Entry{OwnerID: flooder, MatchMillis: 20})
	}
	s, on := ladder(bots...)
	for i := range on.players {
		on.players[i].games, on.players[i].target = placementGames, 1_000_000
	}
	deals := map[int64]int{}
	for range 210 {
		b := emptyQueue(2)
		if !s.planLadderDeal(b) {
			t.Fatal("nothing was planned")
		}
		deals[on.players[on.Numbers[b.deals[0].Matches[0].SubjectID]].OwnerID]++
	}
	if gap := deals[modest] - deals[flooder]; gap < -1 || gap > 1 || deals[slow] > deals[modest]/10+1 || deals[slow] == 0 {
		t.Errorf("deals by owner: %v", deals)
	}
}

func TestASlowBotLeavesSlotsFreeAndASettledDivisionGoesIdle(t *testing.T) {
	s, on := ladder(store.Entry{OwnerID: 2, MatchMillis: 10_000})
	b := emptyQueue(4)
	for s.planLadderDeal(b) {
	}
	if b.busy[3] != 2 {
		t.Errorf("the slow bot is in %d deals on 4 slots", b.busy[3])
	}
	for s.planLadderDeal(emptyQueue(4)) {
	}
	if games := on.players[2].games; games != on.Contest.LadderGames {
		t.Errorf("the ladder stopped at %d games", games)
	}
}

func TestANewcomerPassesAFullQueueOnceForEachUser(t *testing.T) {
	s, _ := ladder(store.Entry{OwnerID: 2}, store.Entry{OwnerID: 2}, store.Entry{OwnerID: 3})
	b := emptyQueue(1)
	b.pools[0].loads[queue.MatchLane] = load{deals: 1000}
	s.placeNewcomers(b)
	s.placeNewcomers(b)
	if len(b.deals) != 2 || b.deals[0].Priority != queue.Urgent || s.planLadderDeal(b) {
		t.Errorf("planned %+v", b.deals)
	}
}

// withRerun adds an endless round robin of fast bots, as run 1.
func withRerun(s *scheduler) (*board, []*rerunCursor) {
	_, rerun := ladder(store.Entry{OwnerID: 5, MatchMillis: 20})
	rerun.Run.ID, rerun.Run.DealsTotal, rerun.owed = 1, 1_000_000, nil
	s.boards[1] = rerun
	return rerun, []*rerunCursor{{run: rerun.Run}}
}

func TestARerunGetsItsShareOfTheTimeBesideSlowBots(t *testing.T) {
	s, on := ladder(store.Entry{OwnerID: 2, MatchMillis: 900}, store.Entry{OwnerID: 3, MatchMillis: 900})
	for i := range on.players {
		on.players[i].target = 1_000_000
	}
	_, cursors := withRerun(s)
	millis := map[contest.MatchKind]float64{}
	for range 2000 {
		b := emptyQueue(2)
		if planned := s.planRatedDeal(b, cursors); !planned {
			t.Fatal("nothing was planned")
		}
		millis[b.deals[0].Matches[0].Kind] += float64(b.millis)
	}
	if share := millis[contest.RerunMatch] / (millis[contest.RerunMatch] + millis[contest.LadderMatch]); share < 0.24 || share > 0.26 {
		t.Errorf("the rerun got %.2f of the time", share)
	}
}

func TestFinalsPassAQueueThatTheLadderHasFilled(t *testing.T) {
	s, _ := ladder(store.Entry{OwnerID: 2})
	rerun, cursors := withRerun(s)
	b := emptyQueue(1)
	b.pools[0].loads[queue.MatchLane] = load{deals: 1000}
	if s.planRerunDeal(b, queue.SlowLane, cursors) || s.planRatedDeal(b, cursors) {
		t.Errorf("before the deadline it planned %+v", b.deals)
	}
	rerun.Contest.Deadline = new(time.Now().Add(-time.Second))
	if !s.planRerunDeal(b, queue.SlowLane, cursors) || b.deals[0].Lane != queue.SlowLane {
		t.Errorf("after the deadline it planned %+v", b.deals)
	}
}

func TestEachOwnerHasOneBuildInTheQueue(t *testing.T) {
	waiting := []store.WaitingBuild{
		{ID: 1, OwnerID: 1, Language: "c"}, {ID: 2, OwnerID: 1, Language: "c", Held: true},
		{ID: 3, OwnerID: 2, Language: "c", Held: true}, {ID: 4, OwnerID: 2, Language: "c", Held: true},
		// No worker has Rust.
		{ID: 5, OwnerID: 3, Language: "rust"}, {ID: 6, OwnerID: 3, Language: "rust", Held: true}, {ID: 7, OwnerID: 3, Language: "c", Held: true},
	}
	due := buildsDue(waiting, []contest.Worker{emptyQueue(1).pools[0].Worker})
	if want := []store.WaitingBuild{waiting[2], waiting[6]}; !slices.Equal(due, want) {
		t.Errorf("got %v, want %v", due, want)
	}
}
