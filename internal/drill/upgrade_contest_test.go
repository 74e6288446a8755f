//go:build linux && upgrade

package drill

import (
	"fmt"
	"net/http"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/botarena/botarena/internal/api/client"
	"github.com/botarena/botarena/internal/api/wire"
)

// organiser holds a small, whole contest on a server of the first release, through the API.
type organiser struct {
	recording
	t      *testing.T
	server site
}

type fields = map[string]any

// holdContest leaves a contest in a new data folder, and returns what the release says about it. Its server has stopped.
func holdContest(t *testing.T, data, backup string) recording {
	o := &organiser{t: t}
	o.Tokens = map[string]string{}
	// The house bots' games are planned as soon as there is a worker, so their number is set first.
	process := o.serve(data, "--workers", "0")
	o.Tokens["admin"] = o.server.logIn(t, "admin", adminPassword).token
	for _, name := range []string{"ada", "花子", "cy", "dee"} {
		o.Tokens[name] = o.server.register(t, name).token
	}
	o.setUp()
	process.terminate(t)

	process = o.serve(data, "--workers", "1", "--languages", "c,cpp,python", "--language-dir", smallPrograms(t))
	seats := o.playPacman()
	o.playYard()
	o.holdCup()
	o.settle()
	o.interruptRerun(process)

	process = o.serve(data, "--workers", "0")
	o.queueWork(seats)
	succeed(t, released(t, "backup", backup, "--data", data))
	o.Answers = o.survey(t, o.server)
	process.terminate(t)
	return o.recording
}

// smallPrograms returns a language folder whose C++ links dynamically. Static house bots would add megabytes to the backup.
func smallPrograms(t *testing.T) string {
	folder, archive := t.TempDir(), filepath.Join(t.TempDir(), "cpp.tar")
	succeed(t, exec.Command("git", "-C", checkout, "archive", "--output", archive, releasedCommit+":internal/toolchain/languages", "cpp"))
	succeed(t, exec.Command("tar", "-C", folder, "-xf", archive))
	succeed(t, exec.Command("sed", "-i", `s/"-static -fuse-ld=gold" -static //`, filepath.Join(folder, "cpp/warm.sh")))
	return folder
}

func (o *organiser) serve(data string, args ...string) *process {
	p := start(o.t, released(o.t, append([]string{"serve", "--addr", "127.0.0.1:0", "--data", data}, args...)...))
	o.server = p.site(o.t)
	return p
}

func (o *organiser) user(name string) site { return o.as(o.server, name) }

// send makes a call that must succeed, and returns the id in its answer, if there is one.
func (o *organiser) send(user, method, path string, body any) int64 {
	o.t.Helper()
	var answer []byte
	check(o.t, client.New(o.server.url, o.Tokens[user]).Do(o.t.Context(), method, path, body, &answer))
	if len(answer) == 0 {
		return 0
	}
	return decode[wire.Created](o.t, string(answer)).ID
}

func (o *organiser) post(user, path string, body any) int64 {
	o.t.Helper()
	return o.send(user, http.MethodPost, path, body)
}

// submit enters the game's Python starter, made distinct by a comment, unless the request has its own code.
func (o *organiser) submit(user, contest string, request wire.SubmissionRequest, comment string) int64 {
	o.t.Helper()
	if request.Source == "" && request.Files == nil {
		request.Source = o.starter(contest) + "# " + comment + "\n"
	}
	return o.post(user, "/contests/"+contest+"/submissions", request)
}

func (o *organiser) starter(contest string) string {
	game := get[wire.Contest](o.t, o.server, "/contests/%s", contest).Game
	return "import sys\nprint('こんにちは', file=sys.stderr)\n" + get[wire.Starter](o.t, o.server, "/games/%s/starters/python", game).Source
}

// enter submits a bot and waits for its rank.
func (o *organiser) enter(user, contest, division, bot, comment string) wire.Submission {
	o.t.Helper()
	id := o.submit(user, contest, wire.SubmissionRequest{Bot: bot, Division: division}, comment)
	o.user(user).awaitRank(o.t, id)
	return get[wire.Submission](o.t, o.user(user), "/submissions/%d", id)
}

func (o *organiser) setUp() {
	// Bots get ample time, so that a slow machine blames none of them.
	settings := fields{"ladder_games": 2, "first_answer_ms": 5000, "answer_ms": 1000}
	o.send("admin", http.MethodPatch, "/contests/pacman", settings)
	o.send("admin", http.MethodPatch, "/contests/yard", settings)
	o.post("admin", "/contests/pacman/announcements", fields{"body": "Welcome. **ようこそ**"})
	o.post("admin", "/contests", fields{
		"slug": "cup", "game": "yard", "title": "冬の Cup", "description": "For *prizes*.", "invite_code": "sesame",
		"ladder_games": 2, "first_answer_ms": 5000, "answer_ms": 1000, "bots_per_user": 2,
		"languages": []string{"cpp", "python"}, "options": fields{"double_moves": "off"},
	})
}

// playPacman returns two versions that can meet.
func (o *organiser) playPacman() []int64 {
	t := o.t
	first := o.enter("ada", "pacman", "silver", "=muncher", "first")
	second := o.enter("ada", "pacman", "silver", "=muncher", "second")
	o.send("ada", http.MethodPatch, fmt.Sprint("/submissions/", first.ID), fields{"publish_source": true})

	// Several files, of which one is in Shift_JIS.
	files := map[string][]byte{"main.py": []byte("import notes\n" + o.starter("pacman")), "notes.py": []byte("# \x82\xb1\x82\xf1\x82\xc9\x82\xbf\x82\xcd\n")}
	folder := o.submit("花子", "pacman", wire.SubmissionRequest{Bot: "ぱくぱく", Division: "silver", Files: files}, "")
	o.user("花子").awaitRank(t, folder)

	draft := o.submit("ada", "pacman", wire.SubmissionRequest{Bot: "=muncher", Division: "silver", Draft: true}, "draft")
	awaitStatus[wire.Submission](t, o.user("ada"), fmt.Sprint("/submissions/", draft), "built")
	for _, broken := range []wire.SubmissionRequest{
		{Bot: "unbuilt", Division: "wood2", Language: "c", Source: "int main(void) { return missing; }\n"},
		{Bot: "rude", Division: "wood2", Language: "python", Source: "while input():\n    print('DANCE', flush=True)\n"},
	} {
		id := o.submit("cy", "pacman", broken, "")
		awaitStatus[wire.Submission](t, o.user("cy"), fmt.Sprint("/submissions/", id), "failed")
	}

	four := o.post("ada", "/contests/pacman/matches", fields{"seats": []int64{second.ID, draft, folder, first.ID}, "seed": "-9007199254740993"})
	o.user("ada").awaitMatch(t, four)

	comparison := fmt.Sprint("/comparisons/", o.post("ada", "/comparisons", fields{"new": draft, "old": second.ID}))
	await(t, "a comparison's first games", func() bool { return get[wire.Comparison](t, o.user("ada"), "%s", comparison).Pairs >= 2 })
	o.post("ada", comparison+"/stop", nil)

	ladder := get[wire.Matches](t, o.server, "/submissions/%d/matches?kind=ladder", second.ID).Matches
	o.post("admin", fmt.Sprintf("/matches/%d/void", ladder[0].ID), fields{"reason": "power cut"})

	rolledBack := o.publishRerun("pacman", fields{"divisions": []string{"silver"}, "format": "finals", "budget": 10})
	o.post("admin", fmt.Sprintf("/reruns/%d/roll-back", rolledBack), nil)
	return []int64{second.ID, folder}
}

func (o *organiser) publishRerun(contest string, request fields) int64 {
	o.settle()
	id := o.post("admin", "/contests/"+contest+"/reruns", request)
	o.user("admin").awaitRerun(o.t, id, "finished")
	o.post("admin", fmt.Sprintf("/reruns/%d/publish", id), nil)
	return id
}

func (o *organiser) playYard() {
	seeker := o.enter("ada", "yard", "police", "seeker", "police")
	withdrawn := o.enter("cy", "yard", "mrx", "shy", "withdrawn")
	o.post("cy", fmt.Sprintf("/bots/%d/withdraw", withdrawn.BotID), nil)
	o.playByHand("花子", seeker.BotID)
	o.publishRerun("yard", fields{"divisions": []string{"police"}, "format": "round_robin", "seeds_per_pair": 1})
	o.enter("花子", "yard", "mrx", "latecomer", "after the rerun")
}

// playByHand plays Mr. X to the end, always with the first move that the server takes.
func (o *organiser) playByHand(user string, botID int64) {
	id := o.post(user, fmt.Sprintf("/bots/%d/human-games", botID), nil)
	path, player := fmt.Sprint("/human-games/", id), o.user(user)
	await(o.t, "the end of a game by hand", func() bool {
		game := get[wire.HumanGame](o.t, player, "%s", path)
		for move := 0; game.YourTurn && move < 4*199; move++ {
			line := fmt.Sprint(1+move%199, " ", move/199)
			if status, _ := player.request(o.t, wire.Prefix+path+"/moves", fields{"number": game.Number, "line": line}); status == http.StatusNoContent {
				break
			}
		}
		return game.Match.Status == "done"
	})
}

// holdCup runs a contest to its end: a disqualification, the deadline, a published final, and a deleted account.
func (o *organiser) holdCup() {
	for _, user := range []string{"ada", "花子", "cy", "dee"} {
		o.post(user, "/contests/cup/members", fields{"invite_code": "sesame"})
	}
	o.DeletedBot = "dees-own-bot"
	o.enter("ada", "cup", "mrx", "phantom", "cup")
	o.enter("花子", "cup", "police", "刑事", "cup")
	o.enter("dee", "cup", "mrx", o.DeletedBot, "leaves")
	cheat := o.enter("cy", "cup", "police", "peeker", "cheats")
	o.post("admin", fmt.Sprintf("/bots/%d/disqualify", cheat.BotID), fields{"reason": "copied code"})

	deadline := time.Now().Truncate(time.Second).Add(2 * time.Second)
	o.send("admin", http.MethodPatch, "/contests/cup", fields{"deadline": deadline})
	time.Sleep(time.Until(deadline))
	final := o.publishRerun("cup", fields{"divisions": []string{"mrx"}, "format": "round_robin", "seeds_per_pair": 1, "as_of": deadline})
	o.Final = fmt.Sprint("/contests/cup/divisions/mrx/leaderboard?run=", get[wire.Rerun](o.t, o.user("admin"), "/reruns/%d", final).Runs[0].ID)

	o.post("dee", "/me/delete", fields{"proof": contestantPassword})
	delete(o.Tokens, "dee")
}

// settle waits until the queue has been empty for longer than the scheduler rests.
func (o *organiser) settle() {
	busy := time.Now()
	awaitSeeing(o.t, "an empty queue", func() (string, bool) {
		queue := get[wire.Queue](o.t, o.server, "/queue")
		if queue.Matches > 0 || len(queue.Submissions) > 0 {
			busy = time.Now()
		}
		return fmt.Sprintf("%+v", queue), time.Since(busy) > 2*time.Second
	})
}

// interruptRerun kills the server in the middle of a rerun, with jobs running and waiting.
func (o *organiser) interruptRerun(server *process) {
	admin := o.user("admin")
	o.Queued.Rerun = o.post("admin", "/contests/pacman/reruns", fields{"divisions": []string{"silver"}, "format": "round_robin", "seeds_per_pair": 1})
	run := admin.awaitRerun(o.t, o.Queued.Rerun, "playing").Runs[0].ID
	await(o.t, "the rerun's first match", func() bool { return len(get[wire.Matches](o.t, admin, "/matches?run=%d", run).Matches) > 0 })
	server.kill(o.t)
}

func (o *organiser) queueWork(seats []int64) {
	t, admin := o.t, o.user("admin")
	await(t, "the killed worker to be missed", func() bool { return len(get[wire.Workers](t, admin, "/workers").Workers) == 0 })
	if rerun := admin.awaitRerun(t, o.Queued.Rerun, "playing"); rerun.Played == rerun.Total {
		t.Fatal("the rerun was over before its server was killed")
	}
	ladder := get[wire.Matches](t, o.server, "/submissions/%d/matches?kind=ladder", seats[1]).Matches
	o.Queued.Matches = []int64{
		o.post("ada", "/contests/pacman/matches", fields{"seats": seats}),
		o.post("admin", fmt.Sprintf("/matches/%d/play-again", ladder[0].ID), fields{"reason": "power cut"}),
	}
	o.Queued.Submissions = []int64{o.submit("cy", "yard", wire.SubmissionRequest{Bot: "waiting", Division: "police"}, "queued")}
	await(t, "the ratings to leave out the voided match", func() bool {
		fitted := get[wire.Leaderboard](t, o.server, "/contests/pacman/divisions/silver/leaderboard").Run.FittedAt
		return fitted.After(get[wire.Match](t, admin, "/matches/%d", o.Queued.Matches[1]).CreatedAt)
	})
}
