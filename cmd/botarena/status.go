package main

import "context"

type statusCmd struct {
	Submission *int64 `arg:"" optional:"" help:"A submission's id, to see its log."`
	serverFlags
}

func (*statusCmd) Help() string {
	return `Examples:

	botarena status
	botarena status 42 --json`
}

func (c *statusCmd) Run(ctx context.Context) error {
	session, err := c.connect()
	if err != nil {
		return err
	}
	if c.Submission != nil {
		return session.ShowSubmission(ctx, *c.Submission)
	}
	return session.Status(ctx)
}
