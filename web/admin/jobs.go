package admin

import (
	"context"
	"net/http"
	"strconv"
	"time"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/health"
	"github.com/botarena/botarena/internal/contest/operations"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/web/parts"
	"github.com/botarena/botarena/web/ui"
)

const workloadPace = 3 * time.Second

// workload is what the workers have before them.
type workload struct {
	operations.Backlog
	// byKind follows jobKinds.
	byKind   []jobTally
	parked   int
	troubles []health.Trouble
	// github has the budgets of tokens first.
	github []contest.GitHubBudget
}

type jobTally struct{ waiting, running, retrying, parked int }

var jobKinds = []struct {
	name  string
	title locale.Text
}{
	{operations.FetchJob, locale.New("Fetch")},
	{operations.BuildJob, locale.New("Build")},
	{operations.InstallJob, locale.New("Check a game")},
	{operations.PlayJob, locale.New("Play##a kind of job")},
	{operations.AssessJob, locale.New("Grades and checks")},
}

func jobTitle(name string) locale.Text {
	for _, kind := range jobKinds {
		if kind.name == name {
			return kind.title
		}
	}
	return locale.Verbatim(name)
}

// contestWorkload is the part of the workload that a contest's organisers are shown.
func (p pages) contestWorkload(ctx context.Context, c contest.Contest) (l workload, err error) {
	l.Backlog, err = p.contests.Operations.Backlog(ctx, ui.User(ctx))
	if err != nil {
		return l, err
	}
	parked, err := p.contests.Operations.ParkedIn(ctx, ui.User(ctx), c)
	l.parked = len(parked)
	return l, err
}

func (p pages) workload(ctx context.Context) (l workload, err error) {
	l.Backlog, err = p.contests.Operations.Backlog(ctx, ui.User(ctx))
	if err != nil {
		return l, err
	}
	l.troubles, err = p.contests.Health.Troubles(ctx, ui.User(ctx))
	if err != nil {
		return l, err
	}
	l.github, err = p.contests.Operations.GitHubBudgets(ctx, ui.User(ctx))
	if err != nil {
		return l, err
	}
	counts, err := p.contests.Operations.JobCounts(ctx, ui.User(ctx))
	for _, kind := range jobKinds {
		states := map[string]int{}
		for _, count := range counts {
			if count.Kind == kind.name {
				states[count.State] = count.Count
			}
		}
		tally := jobTally{states["available"] + states["scheduled"], states["running"], states["retryable"], states["discarded"] + states["cancelled"]}
		l.byKind, l.parked = append(l.byKind, tally), l.parked+tally.parked
	}
	return l, err
}

func (p pages) jobs(w http.ResponseWriter, r *http.Request) error {
	ctx := r.Context()
	l, err := p.workload(ctx)
	if err != nil {
		return err
	}
	workers, err := p.contests.Operations.Workers(ctx, ui.User(ctx))
	if err != nil {
		return err
	}
	parked, err := p.contests.Operations.ParkedJobs(ctx, ui.User(ctx), perPage)
	if err != nil {
		return err
	}
	return ui.Render(w, r, p.jobsPage(l, workers, parked))
}

func (p pages) retryJobs(w http.ResponseWriter, r *http.Request) error {
	for _, text := range r.Form["job"] {
		id, _ := strconv.ParseInt(text, 10, 64) // 0 names no job.
		if err := p.contests.Operations.RetryJob(r.Context(), ui.User(r.Context()), id); err != nil {
			return err
		}
	}
	return ui.Redirect(w, r, "/admin/jobs", locale.Sprintf("Jobs put back in the queue: %d.", len(r.Form["job"])))
}

// subjectsOf links a job to the submission or the matches that wait for it.
func subjectsOf(ctx context.Context, job contest.ParkedJob) (links []ui.Choice) {
	submissionID, matchIDs := operations.Subjects(job)
	if submissionID != 0 {
		links = append(links, ui.Choice{Value: parts.SubmissionPath(submissionID), Label: ui.Tr(ctx, "submission %d", submissionID)})
	}
	for _, id := range matchIDs {
		links = append(links, ui.Choice{Value: matchPath(id), Label: ui.Tr(ctx, "match %d", id)})
	}
	return links
}
