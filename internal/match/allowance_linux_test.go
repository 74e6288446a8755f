package match

import (
	"os"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/game/pacman"
	"github.com/botarena/botarena/internal/toolchain/toolchaintest"
	"github.com/botarena/botarena/sandbox"
)

func thinker(t *testing.T, name string) sandbox.Program {
	t.Helper()
	source, err := os.ReadFile("testdata/thinkers/" + name)
	check(t, err)
	return toolchaintest.File(t, pacman.Game(), "player", name, string(source))
}

// charges plays some deeds after a first turn. It returns what they were charged, what the whole
// process used on them, and what the bot says that its own thread did.
func charges(t *testing.T, program sandbox.Program, deeds ...string) (charged, used, own time.Duration) {
	t.Helper()
	limits := roomy
	limits.MemoryBytes = pacman.Game().Limits.MemoryBytes
	bot, err := StartBot(t.Context(), box, program, limits)
	check(t, err)
	defer bot.Close()
	ask := func(deed string) Reply {
		reply, err := bot.Ask(t.Context(), game.Request{Input: []byte(deed + "\n")})
		if err != nil || reply.Fault != nil {
			t.Fatalf("%s: %v, %v\n%s", deed, reply.Fault, err, bot.Stderr())
		}
		return reply
	}
	sandbox.OnOneCore(func() {
		ask("pass 0")
		before := bot.process.CPU()
		for _, deed := range deeds {
			reply := ask(deed)
			milliseconds, _ := strconv.Atoi(reply.Line)
			charged, own = charged+reply.Time, own+time.Duration(milliseconds)*ms
		}
		used = bot.process.CPU() - before
	})
	return charged, used, own
}

func TestTheJITIsNotTheBotsThinking(t *testing.T) {
	charged, used, own := charges(t, thinker(t, "Player.java"), slices.Repeat(part("think 35"), 10)...)
	if others := used - own; others < own/4 || charged > own+others/4 {
		t.Errorf("the bot's thread used %v and the process %v, and it was charged %v", own, used, charged)
	}
}

func TestAFreshHeapIsNotTheBotsThinking(t *testing.T) {
	charged, _, own := charges(t, thinker(t, "Player.java"), "take 50", "take 50", "take 50")
	if charged > own*3/4 {
		t.Errorf("filling a fresh heap took %v, and was charged %v", own, charged)
	}
}

func TestABotsOwnThreadIsCharged(t *testing.T) {
	for _, name := range []string{"Player.java", "bot.js"} {
		// The thread touches fresh memory too, which is allowed for.
		if charged, used, _ := charges(t, thinker(t, name), "pose 600"); charged < 300*ms {
			t.Errorf("%s thought for 600 ms in a thread of its own, used %v and was charged %v", name, used, charged)
		}
	}
}

func TestAJavaBotThatThinksTooLongLoses(t *testing.T) {
	limits := pacman.Game().Limits
	limits.FirstAnswer = time.Minute
	for _, deed := range part("think 80", "pose 80") {
		g := showOf(slices.Repeat(part(deed), 30))
		replay, _, err := NewRunner(box, 1).Run(t.Context(), g, game.Setup{}, limits, []sandbox.Program{thinker(t, "Player.java")})
		check(t, err)
		if replay.Players[0].Status != Timeout {
			t.Errorf("%s: got %+v", deed, replay.Players[0])
		}
	}
}
