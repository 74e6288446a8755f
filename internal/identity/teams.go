package identity

import (
	"maps"
	"slices"
)

// OwnerIn returns who owns the bots that the actor submits to a contest: their team there, or else themselves.
// It is 0 for a visitor.
func OwnerIn(actor *User, contestID int64) int64 {
	if actor == nil {
		return 0
	}
	if team, ok := actor.Teams[contestID]; ok {
		return team
	}
	return actor.ID
}

// Owners lists the actor and their teams. It is empty for a visitor.
func Owners(actor *User) []int64 {
	if actor == nil {
		return []int64{}
	}
	return append([]int64{actor.ID}, slices.Sorted(maps.Values(actor.Teams))...)
}

// Owns reports whether an owner is the actor, or one of their teams.
func Owns(actor *User, ownerID int64) bool { return slices.Contains(Owners(actor), ownerID) }
