package terminal

import (
	"context"
	"errors"
	"io"
	"strings"

	"golang.org/x/term"
)

// Interactive reports whether a person types the input.
func (c *Console) Interactive() bool { return term.IsTerminal(int(c.in.Fd())) }

// Ask returns the next line of input, or io.EOF. Only a person is shown the prompt.
func (c *Console) Ask(ctx context.Context, prompt string) (string, error) {
	if c.Interactive() {
		c.Promptf("%s", prompt)
	}
	return await(ctx, func() (string, error) {
		if c.lines.Scan() {
			return strings.TrimPrefix(c.lines.Text(), "\ufeff"), nil // PowerShell pipes a byte order mark
		}
		if err := c.lines.Err(); err != nil {
			return "", errors.Join(errors.New("cannot read the input"), err)
		}
		return "", io.EOF
	})
}

// AskSecret is Ask without showing what is typed.
func (c *Console) AskSecret(ctx context.Context, prompt string) (string, error) {
	if !c.Interactive() {
		return c.Ask(ctx, prompt)
	}
	descriptor := int(c.in.Fd())
	state, err := term.GetState(descriptor)
	if err != nil {
		return "", err
	}
	c.Promptf("%s", prompt)
	secret, err := await(ctx, func() (string, error) {
		secret, err := term.ReadPassword(descriptor)
		return string(secret), err
	})
	c.Notef("")
	// After Ctrl-C the reader is still waiting, and has not turned the echo on again.
	return secret, errors.Join(err, term.Restore(descriptor, state))
}

// await lets Ctrl-C end a read that cannot be cancelled.
func await(ctx context.Context, read func() (string, error)) (string, error) {
	var line string
	done := make(chan error, 1)
	go func() {
		var err error
		line, err = read()
		done <- err
	}()
	select {
	case <-ctx.Done():
		return "", ctx.Err()
	case err := <-done:
		return line, err
	}
}
