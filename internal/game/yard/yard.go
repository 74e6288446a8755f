// Package yard is Scotland Yard: one bot hides as Mr. X while another moves five police officers.
// It owns the rules, the line protocol and what each side may know, and embeds the house bots,
// starters, rule pages and viewer. It knows nothing of processes, clocks or contests.
package yard

import (
	"embed"
	"time"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/game/yard/cppclass"
	"github.com/botarena/botarena/internal/locale"
)

//go:embed viewer*.js viewer*.css rules.en.md rules.ja.md public house starters
var files embed.FS

const (
	mrXSeat    = 0
	policeSeat = 1

	doubleMovesOption = "double_moves"
)

// roleNames are by seat.
var roleNames = [2]string{"mrx", "police"}

// Game describes Scotland Yard to the platform.
func Game() *game.Game {
	g := &game.Game{
		Description: game.Description{
			Name:         "yard",
			Title:        locale.New("Scotland Yard"),
			Summary:      locale.New("Slip across London unseen as Mr. X, or close the net with five police officers."),
			RulesVersion: 1,
			Roles: []game.Role{
				{Name: roleNames[mrXSeat], Title: locale.Verbatim("Mr. X")},
				{Name: roleNames[policeSeat], Title: locale.New("Police")},
			},
			SeatCounts: []int{2},
			Options: []game.Option{
				{Name: doubleMovesOption, Title: locale.New("Double moves"), Values: []string{"on", "off"}},
			},
			Limits: game.Limits{
				FirstAnswer: time.Second,
				Answer:      time.Second,
				Grace:       50 * time.Millisecond,
				MemoryBytes: 32 << 20,
			},
			Keywords: []string{"Mr_X_AI", "POLICE_AI", "mrx", "police", "xtickets", "ptickets", "stations", "ready"},
			Human:    true,
		},
		Detection: game.Detection{EntryPattern: cppclass.EntryPattern(), Wrap: wrap},
		Files:     files,
		Start:     start,
	}
	for _, role := range g.Roles {
		g.Divisions = append(g.Divisions, game.Division{
			Name: role.Name, Title: role.Title, Role: role.Name,
			HouseBots: []string{"heuristic", "random", "search"},
		})
		g.HouseBots = append(g.HouseBots,
			houseBot("random", role),
			houseBot("heuristic", role, "house/suspects.h", "house/tactics.h"),
			houseBot("search", role, "house/suspects.h", "house/tactics.h"))
	}
	return g
}

func houseBot(name string, role game.Role, headers ...string) game.HouseBot {
	paths := []string{"house/" + role.Name + "_" + name + ".cpp", "house/yard.h"}
	return game.HouseBot{Name: name, Role: role.Name, Paths: append(paths, headers...)}
}
