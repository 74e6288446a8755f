package bracket

import "slices"

// nobody fills the places that a field lacks to be a power of two. Whoever is drawn against it has a bye.
var nobody = Source{Tie: Seeding, Place: Unknown}

// draw is the shape of a bracket.
type draw struct {
	pairings []Pairing
	// exits groups the places at which entrants leave, the earliest first. Each entrant ends at exactly one.
	exits  [][]Source
	rounds map[Stage]int
}

func newDraw(rules Rules, entrants int) *draw {
	d := &draw{rounds: map[Stage]int{}}
	switch {
	case entrants == 0:
	case entrants == 1:
		d.leave(Source{Tie: Seeding})
	case rules.Seats > 2:
		d.tables(entrants, rules.Seats)
	case rules.Double:
		d.double(seeded(entrants))
	default:
		d.single(seeded(entrants))
	}
	return d
}

// ExpectedGames is how many games a knockout takes if no tie is level and no decider is needed.
func ExpectedGames(rules Rules, entrants int) int64 {
	var games int64
	for _, pairing := range newDraw(rules, entrants).pairings {
		if pairing.Stage != Decider {
			games += int64(len(pairing.Sources) * rules.Seeds)
		}
	}
	return games
}

// seeded lines the field up so that, if the better seed always wins, the best meets the worst left in every round.
func seeded(entrants int) []Source {
	order := []int{0}
	for len(order) < entrants {
		var doubled []int
		for _, seed := range order {
			doubled = append(doubled, seed, 2*len(order)-1-seed)
		}
		order = doubled
	}
	line := slices.Repeat([]Source{nobody}, len(order))
	for i, seed := range order {
		if seed < entrants {
			line[i] = Source{Tie: Seeding, Place: seed}
		}
	}
	return line
}

func (d *draw) leave(together ...Source) {
	d.exits = append(d.exits, slices.DeleteFunc(slices.Clone(together), func(s Source) bool { return s == nobody }))
}

// round pairs neighbours in a line.
func (d *draw) round(stage Stage, line []Source) (winners, losers []Source) {
	round := d.rounds[stage] + 1
	for slot := range len(line) / 2 {
		winner, loser := line[2*slot], line[2*slot+1]
		if winner == nobody {
			winner, loser = loser, winner
		}
		if loser != nobody {
			d.rounds[stage] = round
			d.pairings = append(d.pairings, Pairing{
				Stage: stage, Round: round, Slot: slot, Slots: len(line) / 2, Sources: []Source{winner, loser}, Advance: 1,
			})
			number := len(d.pairings) - 1
			winner, loser = Source{Tie: number}, Source{Tie: number, Place: 1}
		}
		winners, losers = append(winners, winner), append(losers, loser)
	}
	return winners, losers
}

// playOff gives two entrants a place each.
func (d *draw) playOff(stage Stage, pair []Source) {
	winner, loser := d.round(stage, pair)
	d.leave(loser...)
	d.leave(winner...)
}

func (d *draw) single(line []Source) {
	for len(line) > 2 {
		winners, losers := d.round(Main, line)
		line = winners
		if len(losers) == 2 {
			d.playOff(ThirdPlace, losers)
		} else {
			d.leave(losers...)
		}
	}
	d.playOff(Final, line)
}

func (d *draw) double(line []Source) {
	unbeaten, beaten := d.round(Main, line)
	for crossed := true; len(unbeaten) > 1; crossed = !crossed {
		survivors := d.losersRound(beaten)
		var dropped []Source
		unbeaten, dropped = d.round(Main, unbeaten)
		// Crossing over keeps those who have just met apart for as long as possible.
		if crossed {
			slices.Reverse(dropped)
		}
		var mixed []Source
		for i := range dropped {
			mixed = append(mixed, dropped[i], survivors[i])
		}
		beaten = d.losersRound(mixed)
	}
	winner, loser := d.round(Final, slices.Concat(unbeaten, beaten))
	d.playOff(Decider, slices.Concat(winner, loser))
}

func (d *draw) losersRound(line []Source) []Source {
	winners, losers := d.round(Losers, line)
	d.leave(losers...)
	return winners
}

// tables draws rounds of full tables, each of which sends its better half on, down to one final table.
func (d *draw) tables(entrants, seats int) {
	var line []Source
	for seed := range entrants {
		line = append(line, Source{Tie: Seeding, Place: seed})
	}
	for len(line) > seats {
		line = d.tableRound(line, seats)
	}
	d.pairings = append(d.pairings, Pairing{Stage: Final, Round: 1, Slots: 1, Sources: line})
	for place := range slices.Backward(line) {
		d.leave(Source{Tie: len(d.pairings) - 1, Place: place})
	}
}

// tableRound cuts a line, best first, down to the next size from which whole rounds lead to one table.
// Its best have a bye if fewer tables will do.
func (d *draw) tableRound(line []Source, seats int) []Source {
	half := seats / 2
	grown := func(size int) int { return size/half*seats + size%half }
	target := seats
	for grown(target) < len(line) {
		target = grown(target)
	}
	surplus := len(line) - target
	tables := min(len(line)/seats, (surplus+seats-half-1)/(seats-half))
	advancing := max(tables, tables*seats-surplus)
	byes := len(line) - tables*seats

	d.rounds[Main]++
	first := len(d.pairings)
	for table := range tables {
		pairing := Pairing{Stage: Main, Round: d.rounds[Main], Slot: table, Slots: tables, Advance: (advancing + tables - 1 - table) / tables}
		for row := range seats {
			// Dealing to and fro makes the tables equally strong.
			column := table
			if row%2 == 1 {
				column = tables - 1 - table
			}
			pairing.Sources = append(pairing.Sources, line[byes+row*tables+column])
		}
		d.pairings = append(d.pairings, pairing)
	}

	next := slices.Clone(line[:byes])
	var out []Source
	for place := range seats {
		for number := first; number < len(d.pairings); number++ {
			if place < d.pairings[number].Advance {
				next = append(next, Source{Tie: number, Place: place})
			} else {
				out = append(out, Source{Tie: number, Place: place})
			}
		}
	}
	d.leave(out...)
	return next
}
