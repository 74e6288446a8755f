package main

import (
	"context"
	"errors"

	"github.com/botarena/botarena/internal/game/games"
	"github.com/botarena/botarena/internal/terminal"
	"github.com/botarena/botarena/internal/workbench"
)

type similarCmd struct {
	Paths       []string `arg:"" name:"path" help:"The bots: each a source file, a folder or an archive."`
	Game        string   `help:"A game's folder whose starters to discount. Those of the games that ship with botarena always are." placeholder:"GAME"`
	Starter     []string `help:"More code that everyone was given, to discount. Repeatable." sep:"none" placeholder:"PATH"`
	Top         *int     `help:"Print only the likeliest pairs (default: 20, or all with --json). 0 prints all." placeholder:"N"`
	Parts       bool     `help:"Also print the lines that match."`
	LanguageDir string   `help:"A folder of language definitions to add or override." env:"BOTARENA_LANGUAGE_DIR" placeholder:"DIR"`
	jsonFlag
}

func (*similarCmd) Help() string {
	return `A score from 0 to 1 is about how much of the smaller bot's own code is in the other.
Names, layout, comments, the order of functions and padding do not hide a copy.
Code that a starter has counts for nothing, and code that many bots have for little.
The result is evidence for a person, never a verdict.

Examples:

	botarena similar class/*
	botarena similar alice.py bob.zip --parts --starter handout.py`
}

func (c *similarCmd) Validate() error {
	if c.Top != nil && *c.Top < 0 {
		return errors.New("--top cannot be negative")
	}
	return nil
}

func (c *similarCmd) Run(ctx context.Context) error {
	request := workbench.Similarity{Paths: c.Paths, Starters: c.Starter, Games: games.All(), LanguageDir: c.LanguageDir, Parts: c.Parts, JSON: c.JSON}
	if !c.JSON {
		request.Top = 20
	}
	override(&request.Top, c.Top)
	if c.Game != "" {
		g, err := toolchainFlags{LanguageDir: c.LanguageDir}.findGame(ctx, c.Game)
		if err != nil {
			return err
		}
		request.Games = append(request.Games, g)
	}
	return request.Print(ctx, terminal.Standard())
}
