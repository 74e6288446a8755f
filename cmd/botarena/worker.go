package main

import (
	"context"
	"errors"

	"github.com/botarena/botarena/internal/server"
	"github.com/botarena/botarena/migrations"
)

type workerCmd struct {
	DatabaseURL string `help:"The server's PostgreSQL." name:"database-url" required:"" env:"BOTARENA_DATABASE_URL" placeholder:"URL"`
	Addr        string `help:"Answer /healthz and /metrics at this address (default: nowhere)." env:"BOTARENA_ADDR"`
	nodeFlags
}

func (*workerCmd) Help() string {
	return `Builds bots and plays matches for a server that uses the same PostgreSQL.
Log in as the role that the server names with --worker-role, which cannot read passwords, tokens or rosters.

Examples:

    botarena worker --database-url postgres://arena_worker@db/arena
    botarena worker --database-url postgres://arena_worker@db/arena --workers 8 --languages cpp,python`
}

func (c *workerCmd) Run(ctx context.Context) error {
	if c.slots() == 0 {
		return errors.New("a worker needs --workers of at least 1")
	}
	n, err := c.prepare()
	if err != nil {
		return err
	}
	pool, err := connect(ctx, c.DatabaseURL)
	if err != nil {
		return err
	}
	defer pool.Close()
	if err := migrations.Join(ctx, pool); err != nil {
		return err
	}
	return n.run(ctx, pool, func(process *server.Process) error {
		if c.Addr == "" {
			return nil
		}
		listener, err := listen(ctx, c.Addr)
		if err != nil {
			return err
		}
		process.MetricsToken = c.MetricsToken
		process.ServeHealth(listener)
		return nil
	})
}
