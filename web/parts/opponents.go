package parts

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/player"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/web/ui"
)

// leadersOffered bounds how many contestants' bots of one division a list of opponents holds.
const leadersOffered = 30

// ChoiceGroup is some versions under one heading of a select. The values are submissions' ids.
type ChoiceGroup struct {
	Label   string
	Choices []ui.Choice
}

// AddOpponents adds a group of a division's house bots, the anchor first, and its leaders.
func AddOpponents(ctx context.Context, groups []ChoiceGroup, division game.Division, rows []contest.Row) []ChoiceGroup {
	group := ChoiceGroup{Label: ui.In(ctx, division.Title)}
	for i := range rows {
		row := &rows[i]
		if !row.IsHouse() && i >= leadersOffered || Offers(groups, row.SubmissionID) {
			continue
		}
		choice := ui.Choice{Value: ID(row.SubmissionID), Label: ui.Tr(ctx, "%s/%s (#%d)", row.Owner, row.Bot, row.Rank)}
		if row.IsHouse() && slices.Index(division.HouseBots, row.Bot) == 0 {
			group.Choices = slices.Insert(group.Choices, 0, choice)
		} else {
			group.Choices = append(group.Choices, choice)
		}
	}
	if len(group.Choices) == 0 {
		return groups
	}
	return append(groups, group)
}

// Offers reports whether a version is among some choices.
func Offers(groups []ChoiceGroup, id int64) bool {
	value := ID(id)
	return slices.ContainsFunc(groups, func(group ChoiceGroup) bool {
		return slices.ContainsFunc(group.Choices, func(choice ui.Choice) bool { return choice.Value == value })
	})
}

// ChosenGroup offers a version that a link has named.
func ChosenGroup(ctx context.Context, version contest.Submission) ChoiceGroup {
	label := player.ShortName(version.Owner+"/"+version.Bot) + " " + VersionName(ctx, version.Version)
	return ChoiceGroup{Label: ui.Tr(ctx, "Chosen"), Choices: []ui.Choice{{Value: ID(version.ID), Label: label}}}
}

// ParseSeed reads a SeedField. An empty one gives nil.
func ParseSeed(typed string) (*int64, error) {
	typed = strings.TrimSpace(norm.NFKC.String(typed))
	if typed == "" {
		return nil, nil
	}
	// CodinGame shows a seed as seed=123.
	seed, err := strconv.ParseInt(strings.TrimPrefix(typed, "seed="), 10, 64)
	if err != nil {
		return nil, problem.New(problem.Invalid, "a seed is a whole number that fits in 64 bits, not %.40q; leave it empty for a random one", typed)
	}
	return &seed, nil
}
