package store

import "context"

// This file decides when a source that is marked as published is withheld all the same.

const (
	// hidesHouseOf is the condition that some contest hides the house bots of a game, once its name and a parenthesis
	// follow. All contests of a game have the same house bots, so hiding them in one alone would be pointless.
	hidesHouseOf = `EXISTS (SELECT FROM contests hiding JOIN game_versions hidden ON hidden.id = hiding.game_version_id
		WHERE hiding.hide_house_source AND hidden.game = `
	houseHidden = hidesHouseOf + `(SELECT game FROM game_versions WHERE id = c.game_version_id))`

	// A contest c ends at its last deadline, extensions included, or without one at its final.
	publishingBarred = `(c.publish_after_end AND CASE WHEN c.deadline IS NULL
		THEN NOT EXISTS (SELECT FROM runs WHERE contest_id = c.id AND final AND state = 'current')
		ELSE now() <= greatest(c.deadline, (SELECT max(until) FROM extensions WHERE contest_id = c.id)) END)`
)

// sourceIsPublic is the column public of a submission s of a bot b, as readers get it. User 1 is the house.
const sourceIsPublic = `s.public AND NOT (SELECT CASE b.owner_id WHEN 1 THEN ` + houseHidden + ` ELSE ` + publishingBarred + ` END
	FROM contests c WHERE c.id = b.contest_id) AS public`

// HouseIsHidden reports whether some contest hides the source of a game's house bots.
func (q Queries) HouseIsHidden(ctx context.Context, game string) (bool, error) {
	return value[bool](ctx, q, `SELECT `+hidesHouseOf+`$1)`, game)
}
