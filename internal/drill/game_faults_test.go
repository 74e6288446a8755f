//go:build linux && drill

package drill

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/botarena/botarena/internal/api/wire"
)

// nim is the league's installed game, once installWhileAWorkerDies has run.
type nim struct {
	version int64
	// player has a ranked bot, with which it asks for matches.
	player entrant
}

// In a match of this seed, the referee lingers after the first answer, under another name.
const (
	lingeringSeed = "4242"
	lingeringName = "drill-referee"
)

func lingeringNim(t *testing.T) map[string][]byte {
	const before = "        seat = 1 - seat\n"
	const linger = before + `        if seed == ` + lingeringSeed + `:
            import ctypes, time
            PR_SET_NAME, seed = 15, 0
            ctypes.CDLL(None).prctl(PR_SET_NAME, b"` + lingeringName + `")
            time.sleep(5)
            ctypes.CDLL(None).prctl(PR_SET_NAME, b"referee")
`
	files := filesOf(t, "internal/game/folders/testdata/nim")
	if bytes.Count(files["referee.py"], []byte(before)) != 1 {
		t.Fatalf("the referee has no one line %q", before)
	}
	files["referee.py"] = bytes.Replace(files["referee.py"], []byte(before), []byte(linger), 1)
	return files
}

// enterNim has a new user send a bot that takes one stone a turn, after a nap.
func (l *league) enterNim(t *testing.T, napSeconds float64) entrant {
	name := fmt.Sprint("user", len(l.entrants))
	source := fmt.Sprintf("import time  # %s\nwhile input():\n    time.sleep(%g)\n    print(1, flush=True)\n", name, napSeconds)
	owner := l.site.register(t, name)
	e := entrant{owner: owner, id: owner.submit(t, entry{Contest: "nim", Bot: "one", Division: "open", Language: "python", Source: source})}
	l.entrants = append(l.entrants, e)
	return e
}

// tryNim asks for a match of a bot against itself. An empty seed is drawn.
func (e entrant) tryNim(t *testing.T, seed string) int64 {
	return decode[wire.Match](t, e.owner.call(t, "/contests/nim/matches", wire.MatchRequest{Seats: []int64{e.id, e.id}, Seed: seed})).ID
}

func installWhileAWorkerDies(t *testing.T, l *league) string {
	admin := l.site.logIn(t, "admin", adminPassword)
	l.nim.version = decode[wire.GameVersion](t, admin.call(t, "/games", wire.InstallRequest{Files: lingeringNim(t)})).ID
	path := fmt.Sprint("/game-versions/", l.nim.version)
	installs := func(w worker) bool { return l.db.count(t, heldBy+` AND kind = 'install'`, w.id) > 0 }
	await(t, "the check to have found something", func() bool { return len(get[wire.GameVersion](t, admin, "%s", path).Steps) > 0 })
	i := slices.IndexFunc(l.workers, installs)
	if i < 0 {
		t.Fatal("the check was over, so the fault shows nothing")
	}
	victim := l.workers[i]
	victim.signal(t, syscall.SIGSTOP)
	held := l.holdOf(t, victim)
	victim.kill(t)
	if status := get[wire.GameVersion](t, admin, "%s", path).Status; status != "checking" {
		t.Fatalf("the game was %s when its worker died, so the fault shows nothing", status)
	}
	l.workers[i] = l.startWorker(t)
	measured := l.awaitHandBack(t, held)

	version := awaitStatus[wire.GameVersion](t, admin, path, wire.GameReady)
	if version.Number != 1 || slices.Contains(version.Steps[1:], version.Steps[0]) {
		t.Errorf("the game has the number %d, and this log, which should be of one check:\n%s", version.Number, version.Log)
	}
	admin.call(t, "/contests", map[string]any{"slug": "nim", "game": version.Game, "ladder_games": 6, "first_answer_ms": 5000, "answer_ms": 1000})
	l.nim.player = l.enterNim(t, 0)
	l.nim.player.owner.awaitRank(t, l.nim.player.id)
	return measured + ", and a bot was ranked in the game"
}

// awaitLingering returns the process of a referee that is in the middle of a match.
func (l *league) awaitLingering(t *testing.T) (referee int) {
	await(t, "the referee to linger", func() bool {
		for _, w := range l.workers {
			for _, pid := range descendants(w.cmd.Process.Pid) {
				name, _ := os.ReadFile(fmt.Sprintf("/proc/%d/comm", pid)) // it may have ended
				if string(name) == lingeringName+"\n" {
					referee = pid
				}
			}
		}
		return referee != 0
	})
	return referee
}

// killReferee looks like the referee's own crash, which another attempt would repeat. So an admin is asked.
func killReferee(t *testing.T, l *league) string {
	id := l.nim.player.tryNim(t, lingeringSeed)
	check(t, syscall.Kill(l.awaitLingering(t), syscall.SIGKILL))
	admin := l.site.logIn(t, "admin", adminPassword)
	parked := awaitParked(t, admin)
	failures := get[wire.RefereeFailures](t, admin, "/game-versions/%d/failures", l.nim.version).Failures
	if len(failures) != 1 || failures[0].MatchID != id || !strings.Contains(failures[0].Reason, "SIGKILL") {
		t.Fatalf("match %d lost its referee, and the admin sees %+v", id, failures)
	}
	admin.call(t, fmt.Sprint("/jobs/", parked.ID, "/retry"), struct{}{})
	l.nim.player.owner.awaitMatch(t, id)
	return fmt.Sprintf("the admin saw that %s, and retried the match", failures[0].Reason)
}
