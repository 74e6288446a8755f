//go:build linux

package drill

import "slices"

// model says who plays and what each published table holds. Its clock counts steps.
type model struct {
	now int
	// deadline is when the deadline passed, or 0 while the contest is open.
	deadline int
	bots     []*modelBot
	// rerun is the open one, if any, and published holds those that have not been rolled back, oldest first.
	rerun     *modelRerun
	published []*modelRerun
}

type modelBot struct {
	id           int64
	name, owner  string
	disqualified bool
	deleted      bool
	// choices is what its owner asked for and the server accepted, oldest first. A source that fails is no choice.
	choices []choice
}

// choice is a submission, a return to an earlier one, or with the id 0 a withdrawal.
type choice struct {
	submission int64
	at         int
}

type modelRerun struct {
	id    int64
	final bool
	asOf  int
	// entrants has the submission of each bot that takes part. It is nil until they are fixed.
	entrants map[*modelBot]int64
	// inDoubt holds the bots that were ruled on or deleted at about the time when the entrants were fixed.
	inDoubt map[*modelBot]bool
}

// playing returns the bot's last choice by a time.
func (b *modelBot) playing(at int) int64 {
	for _, c := range slices.Backward(b.choices) {
		if c.at <= at {
			return c.submission
		}
	}
	return 0
}

// field is who may play, with the versions that they had chosen by a time.
func (m *model) field(at int) map[*modelBot]int64 {
	field := map[*modelBot]int64{}
	for _, b := range m.bots {
		if id := b.playing(at); id != 0 && !b.disqualified && !b.deleted {
			field[b] = id
		}
	}
	return field
}

// table is what a rerun's table holds if it is published or revised now. Only a disqualification takes an entrant out.
func (r *modelRerun) table() []int64 {
	var ids []int64
	for b, id := range r.entrants {
		if !b.disqualified {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	return ids
}

// leaderboard is what the present table comes to hold: the final's entrants, or else whoever plays now.
func (m *model) leaderboard() []int64 {
	if n := len(m.published); n > 0 && m.published[n-1].final {
		return m.published[n-1].table()
	}
	return (&modelRerun{entrants: m.field(m.now)}).table()
}
