package pacman

import (
	"flag"
	"slices"
	"testing"
	"time"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/match"
	"github.com/botarena/botarena/internal/toolchain/toolchaintest"
	"github.com/botarena/botarena/sandbox"
)

var bossGames = flag.Int("boss-games", 40, "how many games each boss plays against the one before it")

// playCleanly plays a match in which no bot may fault. The limits are loose, as a test must not depend on speed.
func playCleanly(t testing.TB, setup game.Setup, programs ...sandbox.Program) *match.Replay {
	t.Helper()
	g := Game()
	limits := g.Limits
	limits.Grace = time.Minute
	replay, _, err := match.NewRunner(toolchaintest.Sandbox(t), 1).Run(t.Context(), g, setup, limits, programs)
	must(t, err)
	for seat, player := range replay.Players {
		if player.Fault != nil {
			t.Fatalf("%+v: seat %d faults: %+v", setup, seat, player.Fault)
		}
	}
	return replay
}

// The bots draw no random numbers and ignore the clock, so the counts are the same on every run.
func TestEachBossBeatsTheOneBefore(t *testing.T) {
	t.Parallel()
	g := Game()
	starter, err := g.Starter("c")
	must(t, err)
	rivalName, rival := "the starter", toolchaintest.File(t, g, role, "starter.c", string(starter.Source))
	for _, division := range g.Divisions {
		if division.Boss == "" {
			continue
		}
		boss := toolchaintest.House(t, g, role, division.Boss)
		wins := 0
		for seed := range int64(*bossGames) {
			replay := playCleanly(t, game.Setup{League: division.League, Seed: 1 + seed}, boss, rival)
			if replay.Players[0].Score > replay.Players[1].Score {
				wins++
			}
		}
		t.Logf("%s beats %s in %d of %d games", division.Boss, rivalName, wins, *bossGames)
		// The first boss has only to keep an unchanged starter from being promoted.
		needed := 65
		if division.Name == g.Divisions[0].Name {
			needed = 50
		}
		if 100*wins < needed**bossGames {
			t.Errorf("%s wins less than %d%% of its games", division.Boss, needed)
		}
		rivalName, rival = division.Boss, boss
	}
}

func TestBossesPlayEveryLeagueWithFourSeats(t *testing.T) {
	t.Parallel()
	g := Game()
	var bosses []sandbox.Program
	for _, bot := range g.HouseBots {
		bosses = append(bosses, toolchaintest.House(t, g, role, bot.Name))
	}
	for _, league := range g.Leagues() {
		for _, four := range [][]sandbox.Program{bosses[:4], bosses[1:]} {
			for seat, player := range playCleanly(t, game.Setup{League: league, Seed: 5}, four...).Players {
				if player.Score == 0 {
					t.Errorf("%s: seat %d scores nothing", league, seat)
				}
			}
		}
	}
}

// BenchmarkGoldBoss reports the CPU time of its turns, but for the first, which includes the sandbox's start.
func BenchmarkGoldBoss(b *testing.B) {
	gold := toolchaintest.House(b, Game(), role, "gold")
	var times []time.Duration
	for seed := int64(1); b.Loop(); seed++ {
		for _, replies := range playCleanly(b, game.Setup{League: "gold", Seed: seed}, gold, gold).Replies {
			for _, reply := range replies[1:] {
				times = append(times, reply.Time)
			}
		}
	}
	slices.Sort(times)
	b.ReportMetric(times[len(times)/2].Seconds()*1000, "median-ms/turn")
	b.ReportMetric(slices.Max(times).Seconds()*1000, "max-ms/turn")
}
