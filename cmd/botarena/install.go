package main

import (
	"context"

	"github.com/botarena/botarena/internal/terminal"
	"github.com/botarena/botarena/internal/workbench"
)

type installCmd struct {
	Languages []string `arg:"" name:"language" help:"A language's name, as botarena doctor lists it."`
	Again     bool     `help:"Install even what is here already, as after a change to its list of libraries."`
	toolchainFlags
}

func (*installCmd) Help() string {
	return `It uses the system's package managers (apt, Maven, cargo, micromamba or pip), and sudo where they need root.
What is not a Debian package goes to /usr/local/lib/botarena for root and to ~/.local/lib/botarena
for other users, or else to BOTARENA_TOOLCHAINS. Restart a worker for it to offer the language.

Examples:

	botarena install csharp kotlin
	botarena install rust --again --language-dir languages`
}

func (c *installCmd) Run(ctx context.Context) error {
	return workbench.Install(ctx, terminal.Standard(), c.folders(), c.Languages, c.Again)
}
