package main

import (
	"context"
	"errors"
	"log/slog"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/botarena/botarena/migrations"
)

// workerRoleFlags give workers a PostgreSQL role of their own.
type workerRoleFlags struct {
	WorkerRole     string `help:"The PostgreSQL role that workers log in as. It gets what they need, and nothing else." env:"BOTARENA_WORKER_ROLE" placeholder:"NAME"`
	WorkerPassword string `help:"Give that role this password, and create it if it does not exist." env:"BOTARENA_WORKER_PASSWORD" placeholder:"PASSWORD"`
}

func (c *serveCmd) checkWorkerRole() error {
	if c.WorkerRole == "" && c.WorkerPassword != "" {
		return errors.New("--worker-password needs --worker-role, the name of the role whose password it is")
	}
	if c.WorkerRole != "" && c.DatabaseURL == "" {
		return errors.New("--worker-role needs --database-url, because workers cannot log in to the private PostgreSQL")
	}
	return nil
}

func (c *serveCmd) setWorkerRole(ctx context.Context, pool *pgxpool.Pool) error {
	if c.WorkerRole == "" {
		return nil
	}
	if c.slots() > 0 {
		slog.Warn("this server runs bots itself, with the whole database; add --workers 0 to leave them to the workers")
	}
	return migrations.SetWorkerRole(ctx, pool, migrations.WorkerRole{Name: c.WorkerRole, Password: c.WorkerPassword})
}
