package submissions

import (
	"context"
	"log/slog"
	"time"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/store"
)

// Arrival is the proof of when a request had come whole. That time is the one judged against the deadline,
// however long the request then waits or is examined, and no rerun that it could belong to starts without it.
type Arrival struct {
	db      *store.Store
	row     store.Arrival
	contest contest.Contest
}

// Arrive records that the last byte of a request came at a time. The caller must Close the arrival.
func (s *Service) Arrive(ctx context.Context, actor *identity.User, c contest.Contest, came time.Time) (_ *Arrival, err error) {
	defer problem.Doing(&err, "record an arrival in %s", c.Slug)
	if err := identity.RequireUser(actor); err != nil {
		return nil, err
	}
	row, err := s.db.AddArrival(ctx, c.ID, came)
	if err != nil {
		return nil, err
	}
	return &Arrival{db: s.db, row: row, contest: c}, nil
}

// Close lets reruns go on, once the request has been accepted or refused.
func (a *Arrival) Close(ctx context.Context) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 5*time.Second)
	defer cancel()
	if err := a.db.RemoveArrival(ctx, a.row.ID); err != nil {
		slog.Warn("could not remove an arrival; it will expire", "error", err)
	}
}
