package store

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

// WithLookups returns the same database with a quarter as many connections again, for the queries that use lookups.
// The caller must call done.
func (s *Store) WithLookups(ctx context.Context) (_ *Store, done func(), err error) {
	config := s.Pool.Config()
	config.MinConns, config.MinIdleConns, config.MaxConns = 0, 0, max(1, config.MaxConns/4)
	usual := config.AfterConnect
	config.AfterConnect = func(ctx context.Context, conn *pgx.Conn) error {
		_, err := conn.Exec(ctx, `SET plan_cache_mode = force_generic_plan`)
		if err != nil || usual == nil {
			return err
		}
		return usual(ctx, conn)
	}
	pool, err := pgxpool.NewWithConfig(ctx, config)
	if err != nil {
		return nil, nil, fmt.Errorf("set connections apart for lookups: %w", err)
	}
	return &Store{Queries: Queries{db: s.Pool, quick: pool}, Pool: s.Pool}, pool.Close, nil
}

// lookups is for a query that most pages make, that takes no lock, and whose one good plan takes about a millisecond.
// Planning it takes longer than that, and PostgreSQL would do so at least six times on each connection. So these
// queries share a few connections that plan each of them once, and a server that has just started keeps up with a crowd.
func (q Queries) lookups() Queries {
	if q.quick == nil {
		return q
	}
	return Queries{db: q.quick}
}
