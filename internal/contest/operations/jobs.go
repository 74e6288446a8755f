package operations

import (
	"encoding/json"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/queue"
)

// MaxAttempts is how often a job may fail before it is parked.
const MaxAttempts = queue.MaxAttempts

// The kinds of job, as in contest.JobCount and contest.ParkedJob.
var (
	FetchJob   = queue.Fetch{}.Kind()
	BuildJob   = queue.Build{}.Kind()
	InstallJob = queue.Install{}.Kind()
	PlayJob    = queue.Play{}.Kind()
	AssessJob  = queue.Assess{}.Kind()
)

// Subjects returns what waits for a parked job: a submission, or some matches. It is nothing if the job cannot be read.
func Subjects(job contest.ParkedJob) (submissionID int64, matchIDs []int64) {
	var build queue.Build // a fetch names its submission in the same way
	var play queue.Play
	if json.Unmarshal([]byte(job.Args), &build) != nil || json.Unmarshal([]byte(job.Args), &play) != nil {
		return 0, nil
	}
	return build.SubmissionID, play.MatchIDs
}
