package migrations

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

// WorkerRole is the PostgreSQL role that workers log in as.
type WorkerRole struct {
	Name string
	// Password, unless empty, becomes the role's, and lets a role that does not exist be created.
	Password string
}

// longestName is where PostgreSQL would silently cut a role's name, in bytes.
const longestName = 63

// SetWorkerRole gives a role what workers need of a migrated database, and takes all else away from it, now and after
// every migration and restore. An earlier workers' role loses everything. A role that could do more by other ways is refused.
func SetWorkerRole(ctx context.Context, pool *pgxpool.Pool, role WorkerRole) error {
	if role.Name == "" || len(role.Name) > longestName {
		return fmt.Errorf("the name of the workers' role must have 1 to %d bytes", longestName)
	}
	return withMigrator(ctx, pool, func(*migrator) error {
		return pgx.BeginFunc(ctx, pool, func(tx pgx.Tx) error {
			if err := role.set(ctx, tx); err != nil {
				return fmt.Errorf("the workers' role %s: %w", role.Name, err)
			}
			return nil
		})
	})
}

func (r WorkerRole) set(ctx context.Context, tx pgx.Tx) error {
	if err := r.create(ctx, tx); err != nil {
		return err
	}
	// This comes before the password, so that a mistaken name cannot lock the server out.
	if err := r.checkPowerless(ctx, tx); err != nil {
		return err
	}
	if r.Password != "" {
		if err := execFormatted(ctx, tx, `ALTER ROLE %I LOGIN PASSWORD %L`, r.Name, r.Password); err != nil {
			return fmt.Errorf("set its password (without --worker-password, it keeps the one that it has): %w", err)
		}
	}
	earlier, err := recordedRole(ctx, tx)
	if err != nil {
		return err
	}
	if earlier != "" && earlier != r.Name {
		if err := revokeAll(ctx, tx, earlier); err != nil {
			return err
		}
	}
	if _, err := tx.Exec(ctx, `INSERT INTO worker_role (name) VALUES ($1) ON CONFLICT (only_row) DO UPDATE SET name = $1`, r.Name); err != nil {
		return fmt.Errorf("record it: %w", err)
	}
	return grant(ctx, tx, r.Name)
}

func (r WorkerRole) create(ctx context.Context, tx pgx.Tx) error {
	var exists bool
	if err := tx.QueryRow(ctx, `SELECT EXISTS (SELECT FROM pg_roles WHERE rolname = $1)`, r.Name).Scan(&exists); err != nil {
		return fmt.Errorf("look for it: %w", err)
	}
	if exists {
		return nil
	}
	byHand := "have PostgreSQL's administrator run `createuser --pwprompt " + r.Name + "`"
	if r.Password == "" {
		return errors.New("it does not exist; add --worker-password to create it, or " + byHand)
	}
	if err := execFormatted(ctx, tx, `CREATE ROLE %I`, r.Name); err != nil {
		return fmt.Errorf("%w; %s, and leave out --worker-password", err, byHand)
	}
	return nil
}

// checkPowerless looks for the ways round a table's grants. Whoever may create a table, a function or a schema on
// the server's search path can have the server run their code.
func (r WorkerRole) checkPowerless(ctx context.Context, tx pgx.Tx) error {
	var power string
	err := tx.QueryRow(ctx, `SELECT CASE
			WHEN rolname = current_user THEN 'it is the server''s own role; choose another name'
			WHEN rolsuper OR rolcreaterole OR rolreplication THEN 'it is a superuser, or may create roles or replicate; choose a new role'
			WHEN EXISTS (SELECT FROM pg_auth_members WHERE member = r.oid) THEN 'it is a member of another role; choose a new role'
			WHEN EXISTS (SELECT FROM pg_class WHERE relowner = r.oid AND relpersistence <> 't') THEN 'it owns tables of this database; choose a new role'
			WHEN has_database_privilege(r.oid, current_database(), 'CREATE') THEN
				format('it may create schemas; run REVOKE CREATE ON DATABASE %I FROM PUBLIC, %I', current_database(), rolname)
			WHEN has_schema_privilege(r.oid, current_schema(), 'CREATE') THEN
				format('it may create tables; run REVOKE CREATE ON SCHEMA %I FROM PUBLIC, %I', current_schema(), rolname)
			WHEN EXISTS (SELECT`+ourRelations+` AND (has_any_column_privilege('public', oid, 'SELECT, INSERT, UPDATE')
					OR has_table_privilege('public', oid, 'DELETE, TRUNCATE, TRIGGER'))) THEN
				format('every role may use some tables; run REVOKE ALL ON ALL TABLES IN SCHEMA %I FROM PUBLIC', current_schema())
			ELSE '' END
		FROM pg_roles r WHERE rolname = $1`, r.Name).Scan(&power)
	if err != nil {
		return fmt.Errorf("check its rights: %w", err)
	}
	if power != "" {
		return errors.New(power)
	}
	return nil
}

// ourRelations is the FROM and WHERE of the tables and sequences whose grants this connection may change.
const ourRelations = ` FROM pg_class WHERE relnamespace = (SELECT oid FROM pg_namespace WHERE nspname = current_schema())
	AND relkind IN ('r', 'S') AND pg_has_role(relowner, 'USAGE')`

// recordedRole is empty if no role was set, if it is gone, or if a backup was restored by that very role.
func recordedRole(ctx context.Context, db Querier) (name string, err error) {
	err = db.QueryRow(ctx, `SELECT coalesce(min(name), '') FROM worker_role JOIN pg_roles ON rolname = name WHERE name <> current_user`).Scan(&name)
	if err != nil {
		return "", fmt.Errorf("find the workers' role: %w", err)
	}
	return name, nil
}

// regrant makes the recorded role's grants those of this release. Only the tables' owner can.
func regrant(ctx context.Context, pool *pgxpool.Pool) error {
	return pgx.BeginFunc(ctx, pool, func(tx pgx.Tx) error {
		var owner bool
		if err := tx.QueryRow(ctx, `SELECT EXISTS (SELECT`+ourRelations+` AND relname = 'worker_role')`).Scan(&owner); err != nil || !owner {
			return err
		}
		name, err := recordedRole(ctx, tx)
		if err != nil || name == "" {
			return err
		}
		return grant(ctx, tx, name)
	})
}

// grant needs a transaction, so that running workers are never without their rights.
func grant(ctx context.Context, tx pgx.Tx, name string) error {
	if err := revokeAll(ctx, tx, name); err != nil {
		return err
	}
	var statements strings.Builder
	for relation, privileges := range workerGrants {
		fmt.Fprintf(&statements, "GRANT %s ON %s TO %s;", privileges, relation, pgx.Identifier{name}.Sanitize())
	}
	if _, err := tx.Exec(ctx, statements.String()); err != nil {
		return fmt.Errorf("grant workers their rights: %w", err)
	}
	// Every role may use the schema public, but a search path can name another.
	var schema string
	if err := tx.QueryRow(ctx, `SELECT current_schema()`).Scan(&schema); err != nil {
		return fmt.Errorf("find the schema: %w", err)
	}
	return execFormatted(ctx, tx, `GRANT USAGE ON SCHEMA %I TO %I`, schema, name)
}

func revokeAll(ctx context.Context, tx pgx.Tx, name string) error {
	var relations string
	if err := tx.QueryRow(ctx, `SELECT string_agg(oid::regclass::text, ', ')`+ourRelations).Scan(&relations); err != nil {
		return fmt.Errorf("list the tables: %w", err)
	}
	if err := execFormatted(ctx, tx, `REVOKE ALL ON %s FROM %I CASCADE`, relations, name); err != nil {
		return fmt.Errorf("revoke the rights of %s: %w", name, err)
	}
	return nil
}

// execFormatted runs a statement that takes no parameters, with its words quoted by PostgreSQL's format().
func execFormatted(ctx context.Context, tx pgx.Tx, format string, words ...string) error {
	var statement string
	if err := tx.QueryRow(ctx, `SELECT format($1::text, VARIADIC $2::text[])`, format, words).Scan(&statement); err != nil {
		return err
	}
	_, err := tx.Exec(ctx, statement)
	return err
}
