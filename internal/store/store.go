// Package store holds all SQL. It knows tables and rows, and none of the rules about them.
package store

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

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
type Queries struct{ db querier }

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
func New(pool *pgxpool.Pool) *Store { return &Store{Queries: Queries{pool}, Pool: pool} }

// InTx commits what work does, unless it returns an error.
func (s *Store) InTx(ctx context.Context, work func(tx *Tx) error) error {
	return pgx.BeginFunc(ctx, s.Pool, func(tx pgx.Tx) error {
		return work(&Tx{Queries: Queries{tx}, Pgx: tx})
	})
}

func (q Queries) exec(ctx context.Context, sql string, args ...any) error {
	_, err := q.db.Exec(ctx, sql, args...)
	return err
}

// changed runs a statement and reports whether it touched a row.
func (q Queries) changed(ctx context.Context, sql string, args ...any) (bool, error) {
	tag, err := q.db.Exec(ctx, sql, args...)
	return tag.RowsAffected() > 0, err
}

// list scans rows into structs by column name.
func list[T any](ctx context.Context, q Queries, sql string, args ...any) ([]T, error) {
	rows, err := q.db.Query(ctx, sql, args...)
	if err != nil {
		return nil, err
	}
	return pgx.CollectRows(rows, pgx.RowToStructByNameLax[T])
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
		return nil, err
	}
	return pgx.CollectRows(rows, pgx.RowTo[T])
}

// value scans a query that always has one row of one column.
func value[T any](ctx context.Context, q Queries, sql string, args ...any) (T, error) {
	rows, err := q.db.Query(ctx, sql, args...)
	if err != nil {
		return *new(T), err
	}
	return pgx.CollectExactlyOneRow(rows, pgx.RowTo[T])
}

func first[T any](found []T, err error, thing locale.Text) (T, error) {
	if err != nil {
		return *new(T), err
	}
	if len(found) == 0 {
		return *new(T), problem.New(problem.NotFound, "there is no such %s", "その%sは見つかりません", thing)
	}
	return found[0], nil
}

// IsDiskFull reports whether err says that the database's disk is full.
func IsDiskFull(err error) bool {
	const diskFull = "53100"
	pgErr, ok := errors.AsType[*pgconn.PgError](err)
	return ok && pgErr.Code == diskFull
}

// IsDuplicate reports whether err is the violation of a unique constraint.
func IsDuplicate(err error) bool {
	const uniqueViolation = "23505"
	pgErr, ok := errors.AsType[*pgconn.PgError](err)
	return ok && pgErr.Code == uniqueViolation
}
