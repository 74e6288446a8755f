// Package store holds all SQL but River's. A row that has private columns embeds the type of package contest that
// anyone may see and adds them to it, so a new column is private until someone moves it. Pages and the API never import it.
package store

import (
	"context"
	"errors"
	"fmt"
	"go/token"
	"runtime"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/problem"
)

// querier is a pool or a transaction.
type querier interface {
	Exec(ctx context.Context, sql string, args ...any) (pgconn.CommandTag, error)
	Query(ctx context.Context, sql string, args ...any) (pgx.Rows, error)
	SendBatch(ctx context.Context, batch *pgx.Batch) pgx.BatchResults
}

// Queries has every query as a method, inside or outside a transaction.
type Queries struct {
	db querier
	// quick is nil in a transaction, and in a store without lookups.
	quick querier
}

// Store is the database.
type Store struct {
	Queries
	Pool *pgxpool.Pool
}

// Tx is a transaction. Pgx is there so that River can enqueue inside it.
type Tx struct {
	Queries
	Pgx pgx.Tx
}

// New wraps a pool of connections to a migrated database.
func New(pool *pgxpool.Pool) *Store { return &Store{Queries: Queries{db: pool}, Pool: pool} }

// Apart returns the same database through one connection of its own, for what must not wait behind a rush of pages.
// The caller closes its Pool.
func (s *Store) Apart(ctx context.Context) (*Store, error) {
	config := s.Pool.Config()
	config.MinConns, config.MinIdleConns, config.MaxConns = 0, 0, 1
	pool, err := pgxpool.NewWithConfig(ctx, config)
	if err != nil {
		return nil, fmt.Errorf("set a connection apart: %w", err)
	}
	return New(pool), nil
}

// InTx commits what work does, unless it returns an error.
func (s *Store) InTx(ctx context.Context, work func(tx *Tx) error) error {
	return pgx.BeginFunc(ctx, s.Pool, func(tx pgx.Tx) error {
		return work(&Tx{Queries: Queries{db: tx}, Pgx: tx})
	})
}

// named adds to an error the name of the query that failed, which is the nearest exported function on the stack.
func named(err error) error {
	if err == nil {
		return nil
	}
	callers := make([]uintptr, 8)
	frames := runtime.CallersFrames(callers[:runtime.Callers(2, callers)])
	for {
		frame, more := frames.Next()
		name := frame.Function[strings.LastIndex(frame.Function, ".")+1:]
		if token.IsExported(name) || !more {
			return fmt.Errorf("query %s: %w", name, err)
		}
	}
}

// send runs a batch of statements.
func (q Queries) send(ctx context.Context, batch *pgx.Batch) error {
	return named(q.db.SendBatch(ctx, batch).Close())
}

func (q Queries) exec(ctx context.Context, sql string, args ...any) error {
	_, err := q.db.Exec(ctx, sql, args...)
	return named(err)
}

// changed runs a statement and reports whether it touched a row.
func (q Queries) changed(ctx context.Context, sql string, args ...any) (bool, error) {
	tag, err := q.db.Exec(ctx, sql, args...)
	return tag.RowsAffected() > 0, named(err)
}

// list scans rows into structs by column name.
func list[T any](ctx context.Context, q Queries, sql string, args ...any) ([]T, error) {
	rows, err := q.db.Query(ctx, sql, args...)
	if err != nil {
		return nil, named(err)
	}
	found, err := pgx.CollectRows(rows, pgx.RowToStructByNameLax[T])
	return found, named(err)
}

// listPlannedOnce is list for a frequent query that has one good plan, but may be too slow for lookups. PostgreSQL plans
// a query at every call when its parameters let it drop conditions, and that can take longer than running it.
func listPlannedOnce[T any](ctx context.Context, q Queries, sql string, args ...any) (found []T, err error) {
	if _, inTx := q.db.(pgx.Tx); inTx { // the setting would last until its end
		return list[T](ctx, q, sql, args...)
	}
	var batch pgx.Batch
	batch.Queue(`SELECT set_config('plan_cache_mode', 'force_generic_plan', true)`)
	batch.Queue(sql, args...).Query(func(rows pgx.Rows) (err error) {
		found, err = pgx.CollectRows(rows, pgx.RowToStructByNameLax[T])
		return err
	})
	err = q.send(ctx, &batch)
	return found, err
}

// one scans the first row into a struct; without one, it says that there is no such thing.
func one[T any](ctx context.Context, q Queries, thing locale.Text, sql string, args ...any) (T, error) {
	found, err := list[T](ctx, q, sql, args...)
	return first(found, err, thing)
}

// column scans a query of one column.
func column[T any](ctx context.Context, q Queries, sql string, args ...any) ([]T, error) {
	rows, err := q.db.Query(ctx, sql, args...)
	if err != nil {
		return nil, named(err)
	}
	found, err := pgx.CollectRows(rows, pgx.RowTo[T])
	return found, named(err)
}

// value scans a query that always has one row of one column.
func value[T any](ctx context.Context, q Queries, sql string, args ...any) (T, error) {
	rows, err := q.db.Query(ctx, sql, args...)
	if err != nil {
		return *new(T), named(err)
	}
	found, err := pgx.CollectExactlyOneRow(rows, pgx.RowTo[T])
	return found, named(err)
}

func first[T any](found []T, err error, thing locale.Text) (T, error) {
	if err != nil {
		return *new(T), err
	}
	if len(found) == 0 {
		return *new(T), problem.New(problem.NotFound, "there is no such %s", thing)
	}
	return found[0], nil
}

// IsDuplicate reports whether err is the violation of a unique constraint.
func IsDuplicate(err error) bool {
	const uniqueViolation = "23505"
	pgErr, ok := errors.AsType[*pgconn.PgError](err)
	return ok && pgErr.Code == uniqueViolation
}

// Now is the database's clock, which all processes share.
func (q Queries) Now(ctx context.Context) (time.Time, error) {
	return value[time.Time](ctx, q, `SELECT clock_timestamp()`)
}

func storable(t locale.Text) locale.Text {
	return t.Map(contest.Storable)
}
