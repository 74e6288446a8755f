package api

import (
	"errors"
	"io"
	"net/http"
	"os"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humachi"

	"github.com/botarena/botarena/internal/api/wire"
	"github.com/botarena/botarena/internal/contest/submissions"
	"github.com/botarena/botarena/internal/limit"
	"github.com/botarena/botarena/internal/locale"
)

// weight says whether a call waits for its turn at the process's heavy work.
type weight int

const (
	light weight = iota
	// heavyView unpacks a source, plays a replay through or reads a whole table.
	heavyView
	// heavySubmission takes code in.
	heavySubmission
	// heavyUpload takes in a file that is not code, so no deadline applies to it.
	heavyUpload
)

// takeTurn runs a heavy call as a limit.Job, so that a slow client holds no slot.
func (s *server) takeTurn(call route) func(huma.Context, func(huma.Context)) {
	return func(ctx huma.Context, next func(huma.Context)) {
		r, w := humachi.Unwrap(ctx)
		c := callerOf(r.Context())
		job, err := s.Work.Begin(limit.Client(c, c.userID()))
		if err != nil {
			discardBody(w, r)
			s.refuse(w, r, err)
			return
		}
		defer job.Close()
		c.job = job

		lane := limit.Views
		reading := time.Now()
		if call.weight != heavyView {
			if refusal := s.receiveBody(w, r, call); refusal != nil {
				writeProblem(w, refusal)
				return
			}
		}
		if call.weight == heavySubmission {
			// What the server made it wait before reading, as for a connection to look up its token, is not its lateness.
			c.arrival, err = s.arrive(c, ctx.Param("slug"), c.received.Add(time.Since(reading)))
			if err != nil {
				s.refuse(w, r, err)
				return
			}
			defer c.arrival.Close(c)
			r.Body, lane = io.NopCloser(job.Body()), job.BodyLane()
		}
		if err := job.Wait(c, lane); err != nil {
			s.refuse(w, r, err)
			return
		}
		next(humachi.NewContext(ctx.Operation(), r, job))
		if err := job.Send(w); err != nil {
			s.refuse(w, r, err)
		}
	}
}

// receiveBody reads the body into the caller's job, and does not look at it.
func (s *server) receiveBody(w http.ResponseWriter, r *http.Request, call route) *wire.Problem {
	c := callerOf(r.Context())
	_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(bodyTimeout)) // or else the server's own holds
	err := c.job.Receive(http.MaxBytesReader(w, r.Body, call.bodyBytes))
	_, isTooLarge := errors.AsType[*http.MaxBytesError](err)
	switch {
	case isTooLarge:
		return s.explain(c, call.pattern, tooLarge(call.bodyBytes))
	case errors.Is(err, os.ErrDeadlineExceeded):
		return newProblem(http.StatusRequestTimeout, c.say(locale.Sprintf(
			"the body did not arrive within %d minutes; send it again", int(bodyTimeout.Minutes()))))
	case errors.Is(err, limit.ErrUnreadable):
		return newProblem(http.StatusBadRequest, c.say(locale.New("the body was cut short; send it again")))
	case err != nil:
		discardBody(w, r)
		return s.explain(c, call.pattern, err)
	case c.job.Body().Size() == 0:
		return newProblem(http.StatusBadRequest, c.say(locale.New("request body is required")))
	}
	return nil
}

func (s *server) arrive(c caller, slug string, came time.Time) (*submissions.Arrival, error) {
	found, err := s.Contests.Catalog.Contest(c, slug)
	if err != nil {
		return nil, err
	}
	return s.Contests.Submissions.Arrive(c, c.user, found, came)
}
