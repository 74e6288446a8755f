package similar

import "slices"

const (
	// runLength is the number of tokens in a run: about one statement and a half.
	runLength = 12
	// reach is how many tokens on either side describe a use of a name.
	reach = 4
)

// feature is something that a program has, and that renaming and reformatting leave as it is. There are two sorts.
//
// A run is a stretch of tokens, with any number for a number. It survives changed constants.
//
// A link is two successive uses of one name, however far apart. It survives padding between statements and a new
// order of functions, and independent programs seldom share one, as it tells how a variable goes through the code.
type feature struct {
	hash uint64
	// from and to are the first and last token of a run, or the two uses of a link.
	from, to int32
	isLink   bool
}

func featuresOf(tokens []token) []feature {
	features := make([]feature, 0, 2*len(tokens))
	lastUse := map[uint64]int{}
	// gaps holds how far back each name was last used, or 0.
	gaps := make([]int, len(tokens))
	for i, t := range tokens {
		if t.kind != name {
			continue
		}
		if last, used := lastUse[t.text]; used {
			gaps[i] = i - last
		}
		lastUse[t.text] = i
	}
	for from := 0; from+runLength <= len(tokens); from++ {
		to := from + runLength - 1
		if tokens[from].file == tokens[to].file {
			features = append(features, feature{hash: shapeOf(tokens, gaps, from, to, false), from: int32(from), to: int32(to)})
		}
	}
	// Each link is added with its numbers and without, so that a changed constant costs only half of it.
	for _, withNumbers := range []bool{false, true} {
		uses := make([]uint64, len(tokens))
		for i, t := range tokens {
			if t.kind != name {
				continue
			}
			from, to := surroundings(tokens, i)
			uses[i] = mix(shapeOf(tokens, gaps, from, to, withNumbers), uint64(i-from))
			if earlier := i - gaps[i]; earlier < i {
				features = append(features, feature{hash: mix(mix(1, uses[earlier]), uses[i]), from: int32(earlier), to: int32(i), isLink: true})
			}
		}
	}
	return features
}

// surroundings returns the tokens within reach of one, in its statement.
func surroundings(tokens []token, at int) (from, to int) {
	from, to = at, at
	for from > at-reach && !tokens[from].first {
		from--
	}
	for to < at+reach && to+1 < len(tokens) && !tokens[to+1].first {
		to++
	}
	return from, to
}

// shapeOf hashes some tokens. A name stands for how far back it occurs among them, so x = x + y differs from x = y + z.
func shapeOf(tokens []token, gaps []int, from, to int, withNumbers bool) uint64 {
	var hash uint64
	if withNumbers {
		hash = 1
	}
	for i := from; i <= to; i++ {
		t := tokens[i]
		hash = mix(hash, uint64(t.kind))
		switch {
		case t.kind == name && i-gaps[i] >= from:
			hash = mix(hash, uint64(gaps[i]))
		case t.kind != name && (t.kind != number || withNumbers):
			hash = mix(hash, t.text)
		}
	}
	return hash
}

// Comparer compares source, and discounts what the starters have. It is safe for concurrent use.
type Comparer struct{ given map[uint64]bool }

// NewComparer takes the code that everyone was given.
func NewComparer(starters []Program) *Comparer {
	c := &Comparer{given: map[uint64]bool{}}
	for _, starter := range starters {
		for _, f := range featuresOf(tokensOf(starter)) {
			c.given[f.hash] = true
		}
	}
	return c
}

// ownFeatures leaves out those that lie mostly in a starter's code, or two who change the same line of it would match.
func (c *Comparer) ownFeatures(tokens []token) []feature {
	features := featuresOf(tokens)
	// inStarter is 1 for each token of a starter's run.
	inStarter := make([]int, len(tokens))
	for _, f := range features {
		if f.isLink || !c.given[f.hash] {
			continue
		}
		for i := f.from; i <= f.to; i++ {
			inStarter[i] = 1
		}
	}
	return slices.DeleteFunc(features, func(f feature) bool {
		if f.isLink {
			return c.given[f.hash] || inStarter[f.from]+inStarter[f.to] == 2
		}
		count := 0
		for _, given := range inStarter[f.from : f.to+1] {
			count += given
		}
		return count > runLength/2
	})
}

// traitsOf returns a program's own features, each once.
func (c *Comparer) traitsOf(program Program) []trait {
	tokens := tokensOf(program)
	isUncalled, known := uncalled(tokens, program)
	uses := map[uint64]use{}
	for _, f := range c.ownFeatures(tokens) {
		here := called
		if !known {
			here = useUnknown
		} else if isUncalled[f.from] || isUncalled[f.to] {
			here = neverCalled
		}
		uses[f.hash] = max(uses[f.hash], here)
	}
	traits := make([]trait, 0, len(uses))
	for hash, use := range uses {
		traits = append(traits, trait{hash: hash, use: use})
	}
	return traits
}
