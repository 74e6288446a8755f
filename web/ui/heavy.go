package ui

import (
	"net/http"

	"github.com/botarena/botarena/internal/limit"
)

// BeginJob makes a request one of its reader's heavy ones. The caller must close the job.
func BeginJob(r *http.Request) (*limit.Job, error) {
	ctx := r.Context()
	return VisitOf(ctx).Work.Begin(limit.Client(ctx, UserID(ctx)))
}

// Heavy makes a handler wait for its reader's turn. It is for any whose cost follows the size of what is stored:
// one that unpacks a source, plays a replay through or reads a whole table.
func Heavy(handle Handler) Handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		job, err := BeginJob(r)
		if err != nil {
			return err
		}
		defer job.Close()
		if err := job.Wait(r.Context(), limit.Views); err != nil {
			return err
		}
		if err := handle(job, r); err != nil {
			return err
		}
		return job.Send(w)
	}
}
