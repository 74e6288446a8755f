package pacman

import (
	"fmt"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/locale"
)

// rules is all that differs between leagues.
type rules struct {
	minPacs, maxPacs int
	// abilities gives pacs their types, SPEED and SWITCH.
	abilities bool
	fog       bool
	listsDead bool
}

func rulesOf(league string) (rules, error) {
	switch league {
	case "wood2":
		return rules{minPacs: 1, maxPacs: 1}, nil
	case "wood1":
		return rules{minPacs: 2, maxPacs: 5}, nil
	case "bronze":
		return rules{minPacs: 2, maxPacs: 5, abilities: true, fog: true}, nil
	case "silver", "gold", "legend":
		return rules{minPacs: 2, maxPacs: 5, abilities: true, fog: true, listsDead: true}, nil
	}
	return rules{}, fmt.Errorf("pacman has no league %q", league)
}

func divisions() []game.Division {
	all := []game.Division{
		{Name: "wood2", Title: locale.New("Wood 2"), Boss: "wood2", HouseBots: []string{"wood2", "wood1", "bronze"}},
		{Name: "wood1", Title: locale.New("Wood 1"), Boss: "wood1", HouseBots: []string{"wood1", "wood2", "bronze"}},
		{Name: "bronze", Title: locale.New("Bronze"), Boss: "bronze", HouseBots: []string{"bronze", "wood1", "wood2"}},
		{Name: "silver", Title: locale.New("Silver"), Boss: "silver", HouseBots: []string{"silver", "bronze", "wood1"}},
		{Name: "gold", Title: locale.New("Gold"), Boss: "gold", HouseBots: []string{"gold", "silver", "bronze"}, PromotionOnly: true},
		{Name: "legend", Title: locale.New("Legend"), HouseBots: []string{"gold", "silver", "bronze"}, PromotionOnly: true},
	}
	for i := range all {
		all[i].Role, all[i].League = role, all[i].Name
	}
	return all
}
