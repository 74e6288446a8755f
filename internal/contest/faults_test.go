package contest_test

import (
	"strings"
	"testing"

	"github.com/botarena/botarena/internal/contest"
)

func TestADeadWorkersJobRunsAgain(t *testing.T) {
	a := start(t, "yard", false)
	id := a.Submit(a.User("ada"), "yard", "mrx", "bot", a.Starter("yard", "c"))
	must(a.Store.Pool.Exec(t.Context(), `UPDATE river_job SET state = 'running', attempt = 1, attempted_at = now(), attempted_by = '{dead}'`))
	a.AddWorker()
	a.Ranked(id)
}

func TestAJobThatKeepsFailingIsParkedAndBlamesNobody(t *testing.T) {
	a := start(t, "yard", false)
	id := a.Submit(a.User("ada"), "yard", "mrx", "bot", a.Starter("yard", "c"))
	hash := must(a.Store.SubmissionByID(t.Context(), id)).SourceHash
	intact := must(a.Store.Source(t.Context(), hash))
	must(a.Store.Pool.Exec(t.Context(), `UPDATE sources SET archive = 'damaged' WHERE hash = $1`, hash))
	must(a.Store.Pool.Exec(t.Context(), `UPDATE river_job SET max_attempts = 2`))
	a.AddWorker()

	var parked []contest.ParkedJob
	a.Until("the job is parked", func() bool {
		parked = must(a.Contests.Operations.ParkedJobs(t.Context(), a.Admin, 10))
		return len(parked) > 0
	})
	if status := must(a.Store.SubmissionByID(t.Context(), id)).Status; status != contest.Building || !strings.Contains(parked[0].LastError, "unpack") {
		t.Errorf("the submission is %s, and the job %+v", status, parked[0])
	}
	must(a.Store.Pool.Exec(t.Context(), `UPDATE sources SET archive = $2 WHERE hash = $1`, hash, intact))
	a.check(a.Contests.Operations.RetryJob(t.Context(), a.Admin, parked[0].ID))
	a.Ranked(id)
}
