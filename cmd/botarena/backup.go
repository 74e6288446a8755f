package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"golang.org/x/term"

	"github.com/botarena/botarena/internal/backup"
	"github.com/botarena/botarena/internal/localdb"
	"github.com/botarena/botarena/internal/store"
	"github.com/botarena/botarena/internal/terminal"
)

type backupCmd struct {
	databaseFlags
	File      string `arg:"" help:"The file to write, or - for standard output."`
	Overwrite bool   `help:"Replace the file if it exists, once the new backup is whole."`
}

func (*backupCmd) Help() string {
	return `The file holds the whole database as of one moment, private sources and password hashes included.

Examples:

	botarena backup contest.backup
	botarena backup nightly.backup --data /var/lib/botarena/data --overwrite
	botarena backup - --database-url postgres://arena@db/arena > contest.backup`
}

func (c *backupCmd) Run(ctx context.Context) error {
	if err := c.check(); err != nil {
		return err
	}
	pool, closeDatabase, err := c.open(ctx, localdb.Share)
	if err != nil {
		return err
	}
	defer closeDatabase()
	began := time.Now()
	if c.File == "-" {
		err = backup.Write(ctx, pool, os.Stdout)
	} else {
		err = backup.WriteFile(ctx, pool, c.File)
	}
	if err != nil {
		return err
	}
	// This only silences the warning of an old backup. An older schema or a read-only replica cannot take it.
	_ = store.New(pool).RecordBackup(ctx, time.Since(began))
	if c.File != "-" {
		terminal.Standard().Notef("Wrote %s. It holds private sources and password hashes: keep it safe.", c.File)
	}
	return nil
}

func (c *backupCmd) check() error {
	if c.DatabaseURL == "" && !localdb.Exists(c.Data) {
		return fmt.Errorf("there is no database in %s; give the server's --data or --database-url", c.Data)
	}
	if c.File == "-" {
		if term.IsTerminal(int(os.Stdout.Fd())) {
			return errors.New("a backup is not text; name a file, or redirect the output (with `compose exec`, add -T)")
		}
		return nil
	}
	switch existing, err := os.Lstat(c.File); {
	case err == nil && !existing.Mode().IsRegular():
		return fmt.Errorf("%s is not a plain file; name the file to write, or - for standard output", c.File)
	case err == nil && !c.Overwrite:
		return fmt.Errorf("%s exists; choose another name, or add --overwrite", c.File)
	}
	return nil
}
