package store

import (
	"context"
	"slices"

	"github.com/botarena/botarena/internal/identity"
)

// This file is the one place that decides which contests exist for the reader of a context: see identity.Reader.
// Every query that finds something by its id alone, or lists across contests, has one of these conditions.
// What is reached from its result needs none. What a frozen leaderboard hides is decided likewise, in freezes.go.

// insiderOf lists the contests that a context's reader organises or takes part in. It is nil for those who see
// all contests: admins, and the platform itself.
func insiderOf(ctx context.Context) []int64 {
	reader := identity.ReaderOf(ctx)
	if reader == nil || identity.IsAdmin(reader.User) {
		return nil
	}
	ids := []int64{}
	if reader.User != nil {
		ids = append(ids, slices.Concat(reader.User.OrganiserOf, reader.User.ParticipantOf)...)
	}
	return ids
}

// readable is the condition that the reader may open the contest whose id a column holds. The column's name needs
// its table, and the parameter takes insiderOf.
func readable(column, parameter string) string {
	return insideOr(column, parameter, `visibility <> 'private'`)
}

// listed is readable for a list across contests, which also leaves out other people's unlisted ones.
func listed(column, parameter string) string {
	return insideOr(column, parameter, `visibility = 'public'`)
}

func insideOr(column, parameter, open string) string {
	return `(` + parameter + `::bigint[] IS NULL OR ` + column + ` = ANY(` + parameter + `)
		OR (SELECT ` + open + ` FROM contests seen WHERE seen.id = ` + column + `))`
}

// readerID is 0 for a visitor and for the platform.
func readerID(ctx context.Context) int64 {
	if reader := identity.ReaderOf(ctx); reader != nil && reader.User != nil {
		return reader.User.ID
	}
	return 0
}
