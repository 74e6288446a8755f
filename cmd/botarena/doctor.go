package main

import (
	"context"
	"fmt"
	"runtime"
	"time"

	"github.com/botarena/botarena/internal/game/yard"
	"github.com/botarena/botarena/internal/localdb"
	"github.com/botarena/botarena/internal/terminal"
	"github.com/botarena/botarena/internal/workbench"
	"github.com/botarena/botarena/sandbox"
)

type doctorCmd struct {
	DatabaseURL string   `help:"Check this PostgreSQL instead of the one installed here." name:"database-url" env:"BOTARENA_DATABASE_URL" placeholder:"URL"`
	Languages   []string `help:"Check only these languages (default: all)." env:"BOTARENA_LANGUAGES" placeholder:"NAME"`
	toolchainFlags
	jsonFlag
}

func (*doctorCmd) Help() string {
	return `It builds and plays a starter in each installed language, which takes a minute or two the first time.
It exits with 1 if bots cannot play here, an installed language fails, or the given database cannot be used.
Another language or PostgreSQL that is missing is only reported.

Examples:

	botarena doctor
	botarena doctor --languages csharp,kotlin
	botarena doctor --database-url postgres://botarena@db.example/botarena`
}

func (c *doctorCmd) Run(ctx context.Context) error {
	if runtime.GOOS != "linux" {
		_, err := sandbox.New() // it says where to find Linux
		return err
	}
	console := terminal.Standard()
	stop := console.StartWaiting("Building and playing a starter in each language...")
	// Scotland Yard has the least memory, which is where a runtime fails first.
	findings := append(workbench.Examine(ctx, c.folders(), yard.Game(), c.Languages), c.examineDatabase(ctx))
	stop()
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return workbench.Report(console, findings, c.JSON)
}

func (c *doctorCmd) examineDatabase(ctx context.Context) workbench.Finding {
	finding := workbench.Finding{Check: "database", Status: workbench.Healthy}
	if c.DatabaseURL != "" {
		var err error
		finding.Detail, err = describeDatabase(ctx, c.DatabaseURL)
		if err != nil {
			finding.Status, finding.Detail = workbench.Failed, err.Error()
		}
		return finding
	}
	installation, err := localdb.Newest(ctx)
	finding.Detail = fmt.Sprintf("PostgreSQL %d in %s", installation.Version, installation.Dir)
	if err != nil {
		finding.Status, finding.Detail = workbench.Missing, "only `botarena serve` needs it, but "+err.Error()
	}
	return finding
}

func describeDatabase(ctx context.Context, url string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, connectTimeout+time.Second)
	defer cancel()
	pool, err := connect(ctx, url)
	if err != nil {
		return "", fmt.Errorf("%w\nCheck the URL, and that it is running: `sudo systemctl start postgresql`", err)
	}
	defer pool.Close()
	const oldestVersion = 15
	var version int
	var user string
	var mayCreate bool
	err = pool.QueryRow(ctx, `SELECT current_setting('server_version_num')::int / 10000, quote_ident(current_user),
		coalesce(has_schema_privilege(current_schema(), 'CREATE'), false)`).Scan(&version, &user, &mayCreate)
	switch {
	case err != nil:
		return "", err
	case version < oldestVersion:
		return "", fmt.Errorf("this is PostgreSQL %d, and %d or later is needed: `sudo apt-get install postgresql`", version, oldestVersion)
	case !mayCreate:
		return "", fmt.Errorf("the user may not create tables: as a superuser, run `GRANT CREATE ON SCHEMA public TO %s`", user)
	}
	return fmt.Sprintf("PostgreSQL %d answers", version), nil
}
