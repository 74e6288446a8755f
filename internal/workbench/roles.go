package workbench

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/botarena/botarena/internal/game"
)

// entrant is an argument in each role that it can play, by the role's seat. The others are nil.
type entrant []*bot

// in returns the entrant's bot for a seat, or nil.
func (e entrant) in(seat int) *bot { return e[seat%len(e)] }

// enter casts each BOT in every role that its source suits, or in the one named by ROLE=BOT.
func (b *Bench) enter(names []string) ([]entrant, error) {
	names = slices.Clone(names)
	onlySeat := make([]int, len(names))
	for i, name := range names {
		prefix, rest, found := strings.Cut(name, "=")
		onlySeat[i] = slices.IndexFunc(b.Game.Roles, func(role game.Role) bool { return found && role.Name == prefix })
		if onlySeat[i] >= 0 {
			names[i] = rest
		}
	}
	arguments, err := b.read(names)
	if err != nil {
		return nil, err
	}
	entrants := make([]entrant, len(arguments))
	for i, arg := range arguments {
		entrants[i] = make(entrant, len(b.Game.Roles))
		var refusal error
		for seat := range b.Game.Roles {
			if onlySeat[i] < 0 || onlySeat[i] == seat {
				entrants[i][seat], err = b.cast(arg, seat)
				if refusal == nil {
					refusal = err
				}
			}
		}
		if !slices.ContainsFunc(entrants[i], func(each *bot) bool { return each != nil }) {
			return nil, refusal
		}
	}
	return entrants, nil
}

// errNoGame explains an empty list of fixtures.
func (b *Bench) errNoGame() error {
	if b.Game.Symmetric() {
		return errors.New("it takes at least two bots")
	}
	return fmt.Errorf("these bots cannot meet: a game needs one as %s and one as %s", b.Game.Roles[0].Name, b.Game.Roles[1].Name)
}
