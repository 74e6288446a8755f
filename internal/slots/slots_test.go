package slots

import (
	"context"
	"math"
	"math/rand/v2"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

// hall is a gate with matches that sleep through their turns, on the fake clock of synctest.
type hall struct {
	*Gate
	ctx     context.Context
	playing sync.WaitGroup

	mu                 sync.Mutex
	time               [Classes]time.Duration
	thinking, mostBusy int
}

func inHall(t *testing.T, slots, cores int, test func(*testing.T, *hall)) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		h := &hall{Gate: New(slots, cores, &Readers{}), ctx: ctx}
		test(t, h)
		cancel()
		h.playing.Wait()
		if h.mostBusy > slots || len(h.tickets) > 0 {
			t.Errorf("%d matches played at once on %d slots, and %d tickets are left", h.mostBusy, slots, len(h.tickets))
		}
	})
}

// play returns how long the match waited to begin.
func (h *hall) play(class Class, turns int, turn time.Duration) (waited time.Duration) {
	asked := time.Now()
	ticket, err := h.Enter(h.ctx, class)
	if err != nil {
		return time.Since(asked)
	}
	defer ticket.Leave()
	waited = time.Since(asked)
	h.turns(ticket, class, turns, turn)
	return waited
}

func (h *hall) turns(ticket *Ticket, class Class, turns int, turn time.Duration) {
	for ; turns > 0 && h.ctx.Err() == nil; turns-- {
		if ticket.MustPause() {
			if err := ticket.Pause(h.ctx); err != nil {
				return
			}
		}
		h.note(class, 1, 0)
		time.Sleep(turn)
		h.note(class, -1, turn)
	}
}

func (h *hall) note(class Class, change int, took time.Duration) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.thinking += change
	h.mostBusy = max(h.mostBusy, h.thinking)
	h.time[class] += took
}

func (h *hall) seen() (thinking int, byClass [Classes]time.Duration) {
	synctest.Wait()
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.thinking, h.time
}

// keepBusy has some matches of a class under way at all times.
func (h *hall) keepBusy(class Class, count, turns int, turn time.Duration) {
	for range count {
		h.playing.Go(func() {
			for h.ctx.Err() == nil {
				h.play(class, turns, turn)
			}
		})
	}
	synctest.Wait()
}

const yardTurn, pacmanTurn = 900 * time.Millisecond, 45 * time.Millisecond

func TestAnUrgentMatchWaitsForOneTurnAndPausesOneMatch(t *testing.T) {
	inHall(t, 2, 2, func(t *testing.T, h *hall) {
		h.keepBusy(Awaited, 3, 1000, yardTurn)
		time.Sleep(100 * time.Millisecond)
		if waited := h.play(NewTry, 20, pacmanTurn); waited != 800*time.Millisecond {
			t.Errorf("it waited %v, want the rest of a turn", waited)
		}
		thinking, _ := h.seen()
		if paused, pauses := h.Pauses(); thinking != 2 || paused != 0 || pauses != 1 {
			t.Errorf("afterwards %d play and %d are paused, after %d pauses", thinking, paused, pauses)
		}
	})
}

func TestATicketsTimeLeavesOutItsPause(t *testing.T) {
	inHall(t, 1, 1, func(t *testing.T, h *hall) {
		ticket, _ := h.Enter(h.ctx, Awaited)
		defer ticket.Leave()
		h.playing.Go(func() { h.play(NewTry, 20, pacmanTurn) })
		h.turns(ticket, Awaited, 3, yardTurn)
		if _, pauses := h.Pauses(); pauses != 1 || ticket.Held() != 3*yardTurn {
			t.Errorf("three turns took %v, with %d pauses", ticket.Held(), pauses)
		}
	})
}

func TestNoClassStarves(t *testing.T) {
	for name, flood := range map[string]Class{"try-outs": NewTry, "slow try-outs": LongTry, "finals": Awaited} {
		t.Run(name, func(t *testing.T) {
			inHall(t, 2, 2, func(t *testing.T, h *hall) {
				h.keepBusy(flood, 3, 20, pacmanTurn)
				h.keepBusy(Background, 3, 22, yardTurn)
				if flood != Awaited {
					h.keepBusy(Awaited, 3, 80, pacmanTurn)
				}
				time.Sleep(10 * time.Minute)
				_, got := h.seen()
				share := func(class Class) float64 { return got[class].Minutes() / 20 }
				if math.Abs(share(Background)-BackgroundShare) > 0.03 || share(Awaited) < 0.2 || share(flood) < 0.6 {
					t.Errorf("in ten minutes the classes got %v", got)
				}
			})
		})
	}
}

func TestABuildPausesALongMatchOnlyWhereCoresAreShort(t *testing.T) {
	for cores, want := range map[int]int{2: 1, 3: 2} {
		inHall(t, 2, cores, func(t *testing.T, h *hall) {
			h.keepBusy(Awaited, 2, 1000, yardTurn)
			time.Sleep(100 * time.Millisecond)
			done := h.Build(h.ctx)
			if thinking, _ := h.seen(); thinking != want {
				t.Errorf("on %d cores %d matches play beside a build, want %d", cores, thinking, want)
			}
			secondDone := h.Build(h.ctx)
			if waited := h.play(NewTry, 1, pacmanTurn); waited > yardTurn {
				t.Errorf("on %d cores a try-out waited %v for builds", cores, waited)
			}
			done()
			secondDone()
			if thinking, _ := h.seen(); thinking != 2 {
				t.Errorf("on %d cores %d matches play after the builds", cores, thinking)
			}
		})
	}
}

func TestHoweverMatchesComeFewArePaused(t *testing.T) {
	const slots = 2
	inHall(t, slots, slots, func(t *testing.T, h *hall) {
		random := rand.New(rand.NewPCG(1, 2))
		h.keepBusy(Background, 5, 80, pacmanTurn)
		mostPaused := 0
		for range 500 {
			kind := [][2]Class{{NewTry, LongTry}, {NewTrial, Awaited}}[random.IntN(2)]
			turns := random.IntN(20)
			h.playing.Go(func() {
				ticket, err := h.Enter(h.ctx, kind[0])
				if err != nil {
					return
				}
				defer ticket.Leave()
				h.turns(ticket, kind[0], 2, yardTurn)
				if demoted := ticket.Demote(kind[1]); demoted {
					h.turns(ticket, kind[1], turns, yardTurn)
				}
			})
			time.Sleep(time.Duration(random.IntN(3000)) * time.Millisecond)
			paused, _ := h.Pauses()
			mostPaused = max(mostPaused, paused)
		}
		if mostPaused <= slots || mostPaused > (Classes-1)*slots {
			t.Errorf("at most %d matches were paused at once", mostPaused)
		}
	})
}

func TestACrowdOfReadersPausesTheBackgroundDownToItsShare(t *testing.T) {
	const minute = time.Minute
	for _, c := range []struct {
		name      string
		class     Class
		cores     int
		perSecond int
		each      time.Duration
		wantSlots float64
	}{
		{"a few readers", Background, 2, 20, 4 * time.Millisecond, 2},
		{"a few slow downloads", Background, 2, 2, 30 * time.Second, 2},
		{"readers who fill half a core", Background, 2, 125, 4 * time.Millisecond, 1},
		{"readers who fill a core", Background, 2, 250, 4 * time.Millisecond, 2 * BackgroundShare},
		{"the same with spare cores", Background, 4, 250, 4 * time.Millisecond, 2},
		{"the same beside the finals", Awaited, 2, 250, 4 * time.Millisecond, 2},
	} {
		inHall(t, 2, c.cores, func(t *testing.T, h *hall) {
			h.keepBusy(c.class, 3, 50, pacmanTurn)
			for range 60 * c.perSecond {
				time.Sleep(time.Second / time.Duration(c.perSecond))
				h.readers.Served(c.each)
			}
			_, byClass := h.seen()
			if got := byClass[c.class].Seconds() / minute.Seconds(); math.Abs(got-c.wantSlots) > 0.06 {
				t.Errorf("%s: matches had %.2f slots, want %.2f", c.name, got, c.wantSlots)
			}
			time.Sleep(3 * time.Second)
			if thinking, _ := h.seen(); thinking != 2 {
				t.Errorf("%s: %d matches play once the readers have gone", c.name, thinking)
			}
		})
	}
}
