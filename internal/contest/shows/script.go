package shows

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"

	"github.com/botarena/botarena/internal/bracket"
	"github.com/botarena/botarena/internal/contest"
)

// placesAtOnce is how many places below the top a step reveals.
const placesAtOnce = 10

// act is one bracket or one table, whole. Only scene may hand any of it out.
type act struct {
	divisions []string
	// bracket is nil for a table.
	bracket  *contest.Bracket
	placings []contest.Placing
	// duels are games between a table's best two.
	duels []int64
}

// cue is one step of a show.
type cue struct {
	*act
	kind contest.SceneKind
	// revealed counts the ties, or the places from the bottom, that are known. This step adds the last fresh of them.
	revealed, fresh int
	tie             int
	// games are the matches of which a GameScene plays the most exciting.
	games []int64
}

// script lists the steps of a show. It follows from the results alone, so only the number of a step is stored.
func script(acts []*act, top int) []cue {
	var cues []cue
	for _, a := range acts {
		if a.bracket != nil {
			cues = append(cues, a.bracketCues(top)...)
		} else {
			cues = append(cues, a.tableCues(top)...)
		}
		cues = append(cues, cue{act: a, kind: contest.PodiumScene, tie: contest.NoTie})
	}
	return cues
}

// bracketCues plays a game of each tie and then gives its result. A round of more than top entrants takes one step.
func (a *act) bracketCues(top int) []cue {
	ties := a.bracket.Ties
	cues := []cue{{act: a, kind: contest.BracketScene, tie: contest.NoTie}}
	for start, end := 0, 0; start < len(ties); start = end {
		for end < len(ties) && ties[end].Stage == ties[start].Stage && ties[end].Round == ties[start].Round {
			end++
		}
		if end-start > 1 && (end-start)*a.bracket.Rules.Seats > top {
			cues = append(cues, cue{act: a, kind: contest.BracketScene, revealed: end, tie: contest.NoTie})
			continue
		}
		for number := start; number < end; number++ {
			if ties[number].Decision == bracket.NotNeeded {
				cues[len(cues)-1].revealed++
				continue
			}
			if games := ties[number].CountedMatches(); len(games) > 0 {
				cues = append(cues, cue{act: a, kind: contest.GameScene, revealed: number, tie: number, games: games})
			}
			cues = append(cues, cue{act: a, kind: contest.BracketScene, revealed: number + 1, tie: number})
		}
	}
	return cues
}

// tableCues goes from the bottom up, and plays a game between the last two before it tells them apart.
// Those who share a rank come together, since one alone would give the other away.
func (a *act) tableCues(top int) []cue {
	all := len(a.placings)
	cues := []cue{{act: a, kind: contest.TableScene, tie: contest.NoTie}}
	for hidden := all; hidden > 0; {
		if hidden == 2 && len(a.duels) > 0 {
			cues = append(cues, cue{act: a, kind: contest.GameScene, revealed: all - hidden, tie: contest.NoTie, games: a.duels})
		}
		next := hidden - 1
		if hidden > top {
			next = max(top, hidden-placesAtOnce)
		}
		for next > 0 && a.placings[next-1].Rank == a.placings[next].Rank {
			next--
		}
		cues = append(cues, cue{act: a, kind: contest.TableScene, revealed: all - next, fresh: hidden - next, tie: contest.NoTie})
		hidden = next
	}
	return cues
}

// scene is the one place where a result passes from the organisers to everyone.
func (c cue) scene() contest.Scene {
	scene := contest.Scene{Kind: c.kind, Divisions: c.divisions, Tie: c.tie}
	switch {
	case c.kind == contest.PodiumScene:
		scene.Podium = contest.PodiumOf(c.placings)
	case c.bracket != nil:
		scene.Bracket = &contest.Bracket{Bracket: c.bracket.Revealed(c.revealed), Contenders: c.bracket.Contenders}
	default:
		scene.Hidden, scene.Fresh = len(c.placings)-c.revealed, c.fresh
		scene.Placings = slices.Clone(c.placings[scene.Hidden:])
	}
	return scene
}

// digest changes with anything that gives a step's number another meaning.
func digest(acts []*act) string {
	var results []byte
	for _, a := range acts {
		results = fmt.Appendln(results, a.divisions, len(a.duels) > 0)
		for _, placing := range a.placings {
			results = fmt.Appendln(results, placing.Rank, placing.Versions[0].SubmissionID)
		}
		if a.bracket != nil {
			for _, tie := range a.bracket.Ties {
				results = fmt.Appendln(results, tie.Order, tie.HalfPoints, tie.Decision, tie.CountedMatches())
			}
		}
	}
	sum := sha256.Sum256(results)
	return hex.EncodeToString(sum[:])
}
