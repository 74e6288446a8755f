// Package outage tells the failures of the machine or the database that pass by themselves from all others.
package outage

import (
	"errors"
	"io"
	"net"
	"strings"
	"syscall"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/botarena/botarena/internal/problem"
)

// Explain words an internal error for a visitor if it is the database's disk or absence, which passes
// without a change to the request. Otherwise it returns nil. It is for pages and the API alone: to a
// job, a Problem is the submission's own fault.
func Explain(err error) *problem.Problem {
	switch {
	case IsDiskFull(err):
		return problem.New(problem.Unavailable, "the server's disk is full, so this was not saved; tell the organiser, and try again later")
	case isUnreachable(err):
		return problem.New(problem.Unavailable, "the server cannot reach its database; try again in a moment")
	}
	return nil
}

func isUnreachable(err error) bool {
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok {
		const shuttingDownOrStarting = "57P"
		return strings.HasPrefix(refusal.Code, shuttingDownOrStarting)
	}
	_, neverOpened := errors.AsType[*pgconn.ConnectError](err)
	_, broken := errors.AsType[*net.OpError](err)
	return neverOpened || broken || errors.Is(err, io.ErrUnexpectedEOF)
}

// IsDiskFull reports whether err says that this machine's disk, or the database's, has no room.
func IsDiskFull(err error) bool {
	const diskFull = "53100"
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok {
		return refusal.Code == diskFull
	}
	return errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT)
}
