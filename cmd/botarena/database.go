package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/botarena/botarena/internal/localdb"
)

const (
	connectTimeout = 10 * time.Second
	// leastConnections overrides pgx's default, which is 4 on a small machine.
	leastConnections = 16
)

// databaseFlags choose between a data folder's private PostgreSQL and an outside one.
type databaseFlags struct {
	Data        string `help:"The data folder, which holds the private PostgreSQL." default:"data" env:"BOTARENA_DATA" placeholder:"DIR"`
	DatabaseURL string `help:"Use this PostgreSQL instead of a private one." name:"database-url" env:"BOTARENA_DATABASE_URL" placeholder:"URL"`
}

// open connects to the chosen database. private is localdb.Start or localdb.Share.
func (f databaseFlags) open(ctx context.Context, private func(context.Context, string) (*localdb.Server, error)) (*pgxpool.Pool, func(), error) {
	url, stop := f.DatabaseURL, func() {}
	if url == "" {
		server, err := private(ctx, f.Data)
		if err != nil {
			return nil, nil, err
		}
		url, stop = server.URL(), func() {
			if err := server.Stop(); err != nil {
				slog.Error("stopping the private PostgreSQL", "error", err)
			}
		}
	}
	pool, err := connect(ctx, url)
	if err != nil {
		stop()
		return nil, nil, err
	}
	return pool, func() { pool.Close(); stop() }, nil
}

// connect returns a pool that has answered once. It waits for a PostgreSQL that says it is starting.
func connect(ctx context.Context, url string) (*pgxpool.Pool, error) {
	config, err := pgxpool.ParseConfig(url)
	if err != nil {
		return nil, fmt.Errorf("--database-url must look like postgres://USER:PASSWORD@HOST:5432/DATABASE: %w", err)
	}
	config.ConnConfig.ConnectTimeout = cmp.Or(config.ConnConfig.ConnectTimeout, connectTimeout)
	config.MaxConns = max(config.MaxConns, leastConnections)
	config.AfterConnect = func(ctx context.Context, conn *pgx.Conn) error {
		// A process that is paused or cut off inside a transaction must not keep its locks.
		_, err := conn.Exec(ctx, "SET idle_in_transaction_session_timeout = '10s'")
		return err
	}
	pool, err := pgxpool.NewWithConfig(ctx, config)
	if err != nil {
		return nil, err
	}
	for err = pool.Ping(ctx); isStarting(err); err = pool.Ping(ctx) {
		time.Sleep(200 * time.Millisecond)
	}
	if err != nil {
		pool.Close()
		return nil, fmt.Errorf("cannot reach the database: %w", err)
	}
	return pool, nil
}

func isStarting(err error) bool {
	const cannotConnectNow = "57P03"
	refusal, ok := errors.AsType[*pgconn.PgError](err)
	return ok && refusal.Code == cannotConnectNow
}
