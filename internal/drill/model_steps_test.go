//go:build linux

package drill

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/botarena/botarena/internal/api/client"
	"github.com/botarena/botarena/internal/api/wire"
	"github.com/botarena/botarena/internal/store/storetest"
)

var (
	modelSeed      = flag.Uint64("model.seed", 1, "the seed of the first random sequence")
	modelSequences = flag.Uint64("model.sequences", 2, "how many random sequences to run")
	modelSteps     = flag.Int("model.steps", 40, "the steps in each random sequence")
	modelCrashes   = flag.Bool("model.crashes", false, "let a restart kill the server, whose jobs then wait 12 s")
)

const (
	modelDivision = "wood2"
	modelUsers    = 3
	// A sequence opens with some submissions, or an early deadline would leave it a contest of nobody.
	openingSubmissions = 5
	// Of each bot's sources, the first few are sound. Then comes one that does not build, and one that fails its trial.
	soundSources = 3
)

// sourceOf returns a bot that only walks to one cell, so that it is never promoted.
func sourceOf(variant int) string {
	switch variant {
	case soundSources:
		return "def broken(:\n"
	case soundSources + 1:
		return "input()\n"
	}
	return fmt.Sprintf(`for _ in range(int(input().split()[1])):
    input()
while input():
    for _ in range(2):
        for _ in range(int(input())):
            input()
    print("MOVE 0 %d 1", flush=True)
`, 1+8*variant)
}

func TestRandomSequencesFollowTheModel(t *testing.T) {
	t.Parallel()
	server := &restartable{t: t, databaseURL: storetest.EmptyURL(t)}
	server.start(0)
	admin := server.site.logIn(t, "admin", adminPassword).token
	for _, slug := range []string{"pacman", "yard"} { // the house need not fill their ladders
		check(t, client.New(server.site.url, admin).Do(t.Context(), http.MethodPatch, "/contests/"+slug, map[string]int{"ladder_games": 2}, nil))
	}
	for seed := *modelSeed; seed < *modelSeed+*modelSequences; seed++ {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			s := &sequence{
				t: t, server: server, random: rand.New(rand.NewPCG(seed, 0)), contest: fmt.Sprint("/contests/model-", seed),
				tokens: map[string]string{"admin": admin}, versions: map[version]int64{}, sealed: map[int64][]wire.Row{},
			}
			defer func() {
				t.Logf("to repeat: -args -model.seed %d -model.sequences 1 -model.steps %d -model.crashes=%t\n%s",
					seed, *modelSteps, *modelCrashes, strings.Join(s.story, "\n"))
			}()
			s.run(seed)
		})
	}
}

// restartable is a server that outlives the sequences.
type restartable struct {
	t           *testing.T
	databaseURL string
	process     *process
	site        site
	workers     int
}

func (r *restartable) start(workers int) {
	r.workers = workers
	r.process, r.site = serve(r.t, "--database-url", r.databaseURL, "--workers", fmt.Sprint(workers), "--languages", "cpp,python")
}

// sequence takes random steps in a contest of its own, on the server and in the model.
type sequence struct {
	model
	t       *testing.T
	server  *restartable
	random  *rand.Rand
	contest string
	tokens  map[string]string
	story   []string

	deadlineTime time.Time
	versions     map[version]int64
	// sealed has the rows of each published table as they were first seen, by run.
	sealed map[int64][]wire.Row
}

type version struct {
	bot     *modelBot
	variant int
}

func (s *sequence) run(seed uint64) {
	s.want(true, "admin", http.MethodPost, "/contests", map[string]any{
		"slug": fmt.Sprint("model-", seed), "game": "pacman", "ladder_games": 2, "first_answer_ms": 5000, "answer_ms": 1000,
	})
	for range modelUsers {
		s.addUser()
	}
	steps := slices.Concat(
		slices.Repeat([]func(){s.submit}, 6),
		slices.Repeat([]func(){s.advanceRerun}, 4),
		slices.Repeat([]func(){s.withdraw, s.activate, s.rule, s.settle}, 2),
		[]func(){s.moveDeadline, s.moveDeadline, s.rollBack, s.deleteAccount, s.restart},
	)
	for s.now = 1; s.now <= *modelSteps; s.now++ {
		step := steps[s.random.IntN(len(steps))]
		if s.now <= openingSubmissions {
			step = s.submit
		}
		step()
		s.checkSealedTables()
	}
	if s.rerun != nil {
		s.publish()
	}
	s.settle()
	s.checkSealedTables()
}

func (s *sequence) tell(format string, args ...any) {
	s.story = append(s.story, fmt.Sprintf("%3d. ", s.now)+fmt.Sprintf(format, args...))
}

func (s *sequence) as(user string) site { return site{url: s.server.site.url, token: s.tokens[user]} }

// try makes a call that may be refused, and returns the id in its answer, if there is one.
func (s *sequence) try(user, method, path string, body any) (id int64, refusal error) {
	s.t.Helper()
	var answer []byte
	err := client.New(s.server.site.url, s.tokens[user]).Do(s.t.Context(), method, path, body, &answer)
	if err != nil && !slices.Contains([]int{http.StatusForbidden, http.StatusConflict}, client.Status(err)) {
		s.t.Fatalf("%s %s: %d %v", method, path, client.Status(err), err)
	}
	if len(answer) > 0 {
		id = decode[wire.Created](s.t, string(answer)).ID
	}
	return id, err
}

// want makes a call that the model allows or refuses.
func (s *sequence) want(allowed bool, user, method, path string, body any) int64 {
	s.t.Helper()
	id, refusal := s.try(user, method, path, body)
	if allowed != (refusal == nil) {
		s.t.Fatalf("%s %s by %s: the model allows it: %t; the server's refusal: %v", method, path, user, allowed, refusal)
	}
	return id
}

func (s *sequence) addUser() {
	name := fmt.Sprintf("%s-%c", strings.TrimPrefix(s.contest, "/contests/"), 'a'+len(s.bots)%26) + strings.Repeat("x", len(s.bots)/26)
	s.tokens[name] = s.server.site.register(s.t, name).token
	s.bots = append(s.bots, &modelBot{name: "bot-of-" + name, owner: name})
}

// anyBot picks a bot whose owner has an account, and who acts for it: mostly its owner, and sometimes an admin.
func (s *sequence) anyBot() (b *modelBot, actor string, inTime bool) {
	living := slices.DeleteFunc(slices.Clone(s.bots), func(b *modelBot) bool { return b.deleted })
	b = living[s.random.IntN(len(living))]
	if s.random.IntN(3) == 0 {
		return b, "admin", true // the deadline does not hold an admin back
	}
	return b, b.owner, s.deadline == 0
}

func (s *sequence) submit() {
	b, actor, inTime := s.anyBot()
	variant := s.random.IntN(2*soundSources+2) % (soundSources + 2)
	s.tell("%s submits source %d of %s", actor, variant, b.name)
	request := wire.SubmissionRequest{Bot: b.name, Owner: b.owner, Division: modelDivision, Language: "python", Source: sourceOf(variant)}
	id := s.want(inTime && !b.disqualified, actor, http.MethodPost, s.contest+"/submissions", request)
	if id == 0 {
		return
	}
	b.id = get[wire.Submission](s.t, s.as("admin"), "/submissions/%d", id).BotID
	if earlier := s.versions[version{b, variant}]; variant < soundSources && earlier != 0 && earlier != id {
		s.t.Fatalf("the source of submission %d became submission %d", earlier, id)
	}
	s.versions[version{b, variant}] = id
	s.tell("  it is submission %d", id)
	if variant < soundSources {
		b.choices = append(b.choices, choice{id, s.now})
	}
}

func (s *sequence) withdraw() {
	b, actor, inTime := s.anyBot()
	if b.id == 0 {
		return
	}
	s.tell("%s withdraws %s", actor, b.name)
	s.want(inTime, actor, http.MethodPost, fmt.Sprintf("/bots/%d/withdraw", b.id), nil)
	if inTime {
		b.choices = append(b.choices, choice{0, s.now})
	}
}

func (s *sequence) activate() {
	b, actor, inTime := s.anyBot()
	variant := s.random.IntN(soundSources + 1)
	id := s.versions[version{b, variant}]
	if id == 0 {
		return
	}
	s.tell("%s activates submission %d", actor, id)
	allowed := inTime && !b.disqualified && variant < soundSources
	if allowed {
		s.awaitVerdict(id) // until it has passed, either answer would be right
	}
	s.want(allowed, actor, http.MethodPost, fmt.Sprintf("/submissions/%d/activate", id), nil)
	if allowed {
		b.choices = append(b.choices, choice{id, s.now})
	}
}

// rule disqualifies a bot, or reinstates one.
func (s *sequence) rule() {
	b := s.bots[s.random.IntN(len(s.bots))]
	if out := slices.IndexFunc(s.bots, func(b *modelBot) bool { return b.disqualified }); s.random.IntN(2) == 0 && out >= 0 {
		b = s.bots[out]
	}
	if b.id == 0 {
		return
	}
	verb := map[bool]string{false: "disqualify", true: "reinstate"}[b.disqualified]
	s.tell("%s %s", verb, b.name)
	s.beforeRuling(b)
	s.want(true, "admin", http.MethodPost, fmt.Sprintf("/bots/%d/%s", b.id, verb), wire.ReasonRequest{Reason: "the model says so"})
	b.disqualified = !b.disqualified
}

func (s *sequence) deleteAccount() {
	b, _, _ := s.anyBot()
	s.tell("%s deletes their account", b.owner)
	s.beforeRuling(b)
	s.want(true, b.owner, http.MethodPost, "/me/delete", wire.LeaveRequest{Proof: contestantPassword})
	b.deleted, b.choices = true, append(b.choices, choice{0, s.now})
	s.addUser()
}

// beforeRuling notes that the entrants of an open rerun may be fixed on either side of a ruling.
func (s *sequence) beforeRuling(b *modelBot) {
	if s.rerun != nil && !s.checkEntrants() {
		s.rerun.inDoubt[b] = true
	}
}

// moveDeadline lets the deadline pass, or lifts it.
func (s *sequence) moveDeadline() {
	if s.deadline != 0 {
		s.tell("the deadline is lifted")
		s.want(true, "admin", http.MethodPatch, s.contest, map[string]any{"deadline": nil})
		s.deadline = 0
		return
	}
	s.tell("the deadline passes")
	s.deadline, s.deadlineTime = s.now, time.Now().Truncate(time.Second).Add(time.Second)
	s.want(true, "admin", http.MethodPatch, s.contest, map[string]any{"deadline": s.deadlineTime})
	time.Sleep(time.Until(s.deadlineTime) + time.Millisecond)
}

// advanceRerun starts a rerun, or ends the open one.
func (s *sequence) advanceRerun() {
	coin := s.random.IntN(5)
	switch {
	case s.rerun == nil:
		s.startRerun(coin > 0 && s.deadline != 0)
	case coin == 0:
		s.tell("rerun %d is cancelled", s.rerun.id)
		s.want(true, "admin", http.MethodPost, fmt.Sprintf("/reruns/%d/cancel", s.rerun.id), nil)
		s.rerun = nil
	default:
		s.publish()
	}
}

func (s *sequence) startRerun(atDeadline bool) {
	request := wire.RerunRequest{Divisions: []string{modelDivision}, Format: "round_robin", SeedsPerPair: 1}
	s.rerun = &modelRerun{asOf: s.now, inDoubt: map[*modelBot]bool{}}
	if atDeadline {
		s.rerun.asOf, request.AsOf = s.deadline, &s.deadlineTime
	}
	s.rerun.id = s.want(true, "admin", http.MethodPost, s.contest+"/reruns", request)
	s.tell("rerun %d starts, with the entrants of step %d", s.rerun.id, s.rerun.asOf)
}

func (s *sequence) publish() {
	r := s.rerun
	r.final = s.deadline != 0
	s.tell("rerun %d is published; final: %t", r.id, r.final)
	s.needWorker()
	run := s.as("admin").awaitRerun(s.t, r.id, "finished").Runs[0]
	s.checkEntrants()
	s.want(true, "admin", http.MethodPost, fmt.Sprintf("/reruns/%d/publish", r.id), nil)
	s.rerun, s.published = nil, append(s.published, r)
	s.checkRoundRobin(s.board(run.ID), r.table())
}

// rollBack is refused for any but the rerun that was published last.
func (s *sequence) rollBack() {
	back := s.random.IntN(4) / 3
	i := len(s.published) - 1 - back
	if i < 0 {
		return
	}
	s.tell("rerun %d is rolled back", s.published[i].id)
	s.want(back == 0, "admin", http.MethodPost, fmt.Sprintf("/reruns/%d/roll-back", s.published[i].id), nil)
	if back == 0 {
		s.published = s.published[:i]
	}
}

// restart may bring the server back without its worker, so that submissions and reruns stay pending.
func (s *sequence) restart() {
	workers, crash := s.random.IntN(2), s.random.IntN(3) == 0 && *modelCrashes
	s.tell("the server restarts with %d workers; killed: %t", workers, crash)
	if crash {
		s.server.process.kill(s.t)
	} else {
		s.server.process.terminate(s.t)
	}
	s.server.start(workers)
}

func (s *sequence) needWorker() {
	if s.server.workers == 0 {
		s.server.process.terminate(s.t)
		s.server.start(1)
	}
}
