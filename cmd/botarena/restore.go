package main

import (
	"context"
	"fmt"
	"io"
	"os"

	"github.com/botarena/botarena/internal/backup"
	"github.com/botarena/botarena/internal/localdb"
	"github.com/botarena/botarena/internal/terminal"
)

type restoreCmd struct {
	databaseFlags
	File  string `arg:"" help:"A file that botarena backup wrote, or - for standard input."`
	Check bool   `help:"Only check that the file is whole."`
}

func (*restoreCmd) Help() string {
	return `Restore before any server starts on the new place. A database that is in use is never changed.

Examples:

	botarena restore contest.backup --data new-data
	botarena restore contest.backup --database-url postgres://arena@db/arena
	botarena restore contest.backup --check`
}

func (c *restoreCmd) Run(ctx context.Context) (err error) {
	file := os.Stdin
	if c.File != "-" {
		file, err = os.Open(c.File)
		if err != nil {
			return err
		}
		defer file.Close()
	}
	info, err := file.Stat()
	if err != nil {
		return err
	}
	if info.IsDir() {
		return fmt.Errorf("%s is a folder; name the file that `botarena backup` wrote", c.File)
	}
	// A pipe can be read only once, so there a fault is found while loading.
	if c.Check || info.Mode().IsRegular() {
		if err := backup.Verify(file); err != nil {
			return fmt.Errorf("%s: %w", file.Name(), err)
		}
		if c.Check {
			terminal.Standard().Notef("%s is a whole backup.", file.Name())
			return nil
		}
		if _, err := file.Seek(0, io.SeekStart); err != nil {
			return err
		}
	}

	pool, closeDatabase, err := c.open(ctx, localdb.Start)
	if err != nil {
		return err
	}
	defer closeDatabase()
	if err := backup.Restore(ctx, pool, file); err != nil {
		return err
	}
	terminal.Standard().Notef("Restored. Start `botarena serve` with the same --data or --database-url.")
	return nil
}
