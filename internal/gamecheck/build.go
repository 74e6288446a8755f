package gamecheck

import (
	"context"
	"slices"

	"github.com/botarena/botarena/internal/detect"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/sandbox"
)

// bot is a built house bot or starter.
type bot struct {
	title locale.Text
	// house is a house bot's name, and role its role. A starter has neither, and plays every role.
	house, role string
	program     sandbox.Program
}

func (b *bot) plays(role string) bool { return b.role == "" || b.role == role }

func (c *checker) buildReferee(ctx context.Context) error {
	attached, err := c.host.Attach(ctx, c.game)
	if err != nil {
		return c.failFor(err, locale.Verbatim(c.game.Referee.Entry))
	}
	c.game = attached
	if !c.isSDK() {
		c.pass("The referee builds: %s, in %s.", c.game.Referee.Entry, c.game.Referee.Language)
	}
	return nil
}

func (c *checker) build(ctx context.Context, request detect.Request) (sandbox.Program, error) {
	plan, err := detect.Plan(c.Languages, request)
	if err != nil {
		return sandbox.Program{}, err
	}
	return c.Builder.Program(ctx, c.Builder.Key(plan), c.game.Limits.MemoryBytes, func(ctx context.Context) ([]byte, error) {
		artifact, err := c.Builder.Build(ctx, plan)
		return artifact.Archive, err
	})
}

func (c *checker) buildHouseBots(ctx context.Context) error {
	for _, house := range c.game.HouseBots {
		title := locale.Sprintf("house bot %s", house.Name)
		if !c.game.Symmetric() {
			title = locale.Sprintf("%s (%s)", title, house.Role)
		}
		files, entry, err := c.game.HouseFiles(house)
		if err != nil {
			return err
		}
		program, err := c.build(ctx, detect.Request{Game: c.game, Role: house.Role, Files: files, Entry: entry})
		if err != nil {
			return c.failFor(err, locale.Sprintf("The %s does not build", title))
		}
		c.bots = append(c.bots, &bot{title: title, house: house.Name, role: house.Role, program: program})
		c.pass("The %s builds.", title)
	}
	return nil
}

// buildStarters builds the author's own. Those from a stub all read the same input, so one stands for them.
func (c *checker) buildStarters(ctx context.Context) error {
	languages := slices.Clone(c.game.OwnStarters)
	generated := slices.DeleteFunc([]string{"python", "cpp", "c"}, func(language string) bool { return slices.Contains(languages, language) })
	for _, language := range append(languages, generated[:min(1, len(generated))]...) {
		starter, err := c.game.Starter(language)
		if problem.Is(err, problem.NotFound) {
			continue
		}
		if err != nil {
			return err
		}
		title := locale.Sprintf("starter in %s", language)
		program, err := c.build(ctx, detect.Request{Game: c.game, Files: source.Files{"bot" + starter.Extension: starter.Source}, Language: language})
		if reason, detail, isGames := blame(err); isGames {
			c.warn(title.EN, detail, "The %s does not build: %s", title, reason)
			continue
		}
		if err != nil {
			return err
		}
		c.bots = append(c.bots, &bot{title: title, program: program})
		c.pass("The %s builds.", title)
	}
	return nil
}
