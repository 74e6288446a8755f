// Package similartest makes a class of Pac-Man bots in which some are disguised copies, to measure package similar.
// It shares no code with what it measures.
package similartest

import (
	_ "embed"
	"fmt"
	"math/rand/v2"
	"path"
	"slices"

	"github.com/rogpeppe/go-internal/txtar"
)

//go:embed bots.txtar
var archive []byte

// Bot is one file of source. Family is the name of the original that it is, or was copied from.
type Bot struct{ Name, Family, Source string }

// Originals returns independent solutions of Pac-Man, in Python and C++.
func Originals() []Bot {
	var bots []Bot
	for _, file := range txtar.Parse(archive).Files {
		bots = append(bots, Bot{file.Name, file.Name, string(file.Data)})
	}
	return bots
}

// Class returns the originals and, after them, disguised copies of some that are drawn at random.
func Class(seed uint64, copies int) []Bot {
	random := rand.New(rand.NewPCG(seed, 0))
	originals := Originals()
	class := slices.Clone(originals)
	for i := range copies {
		original := originals[random.IntN(len(originals))]
		name := fmt.Sprintf("copy%d%s", i, path.Ext(original.Name))
		class = append(class, Bot{name, original.Family, Disguise(original, random)})
	}
	return class
}

// Found counts the copies whose pair with their original scores above every pair from two families.
// Scores has each pair of names once, in either order.
func Found(class []Bot, scores map[[2]string]float64) (found int, bestInnocent float64) {
	score := func(a, b string) float64 { return max(scores[[2]string{a, b}], scores[[2]string{b, a}]) }
	for i, a := range class {
		for _, b := range class[:i] {
			if a.Family != b.Family {
				bestInnocent = max(bestInnocent, score(a.Name, b.Name))
			}
		}
	}
	for _, bot := range class {
		if bot.Name != bot.Family && score(bot.Name, bot.Family) > bestInnocent {
			found++
		}
	}
	return found, bestInnocent
}
