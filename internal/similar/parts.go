package similar

import (
	"cmp"
	"slices"
)

// Span is some lines of one of a program's files. Lines count from 1.
type Span struct{ File, First, Last int }

// Part is a stretch of one program, and the stretch of another that matches it.
type Part struct{ A, B Span }

const (
	// widestGap is how many tokens without a match a part may bridge, such as a few lines of padding.
	widestGap = 60
	// leastAnchors keeps out the single statements that any two programs share.
	leastAnchors = 12
	// mostRepeats leaves out a feature that one program has so often that it places nothing.
	mostRepeats = 4
)

// anchor is a token of each program, at the same place in a feature that they share.
type anchor struct{ a, b int32 }

// chain is anchors that advance together through both programs.
type chain struct {
	first, last anchor
	anchors     int
}

// Parts returns what two programs have in common beyond the starters, in the order of the first.
func (c *Comparer) Parts(a, b Program) []Part {
	ours, theirs := tokensOf(a), tokensOf(b)
	chains := chainsOf(anchorsOf(c.ownFeatures(ours), c.ownFeatures(theirs)), ours, theirs)
	slices.SortStableFunc(chains, func(x, y *chain) int { return y.anchors - x.anchors })
	takenA, takenB := make([]bool, len(ours)), make([]bool, len(theirs))
	var parts []Part
	for _, ch := range chains {
		inA, inB := takenA[ch.first.a:ch.last.a+1], takenB[ch.first.b:ch.last.b+1]
		if ch.anchors < leastAnchors || mostlyTaken(inA) || mostlyTaken(inB) {
			continue
		}
		take(inA)
		take(inB)
		parts = append(parts, Part{spanOf(ours[ch.first.a], ours[ch.last.a]), spanOf(theirs[ch.first.b], theirs[ch.last.b])})
	}
	slices.SortStableFunc(parts, func(x, y Part) int { return cmp.Or(x.A.File-y.A.File, x.A.First-y.A.First) })
	return parts
}

func spanOf(first, last token) Span { return Span{int(first.file), int(first.line), int(last.line)} }

func take(tokens []bool) {
	for i := range tokens {
		tokens[i] = true
	}
}

func mostlyTaken(tokens []bool) bool {
	count := 0
	for _, taken := range tokens {
		if taken {
			count++
		}
	}
	return 2*count > len(tokens)
}

// anchorsOf returns them in the order of the first program.
func anchorsOf(ours, theirs []feature) []anchor {
	byHash := map[uint64][]feature{}
	for _, f := range theirs {
		byHash[f.hash] = append(byHash[f.hash], f)
	}
	var anchors []anchor
	for _, f := range ours {
		if len(byHash[f.hash]) > mostRepeats {
			continue
		}
		for _, other := range byHash[f.hash] {
			anchors = append(anchors, anchor{f.from, other.from}, anchor{f.to, other.to})
		}
	}
	slices.SortFunc(anchors, func(x, y anchor) int { return cmp.Or(cmp.Compare(x.a, y.a), cmp.Compare(x.b, y.b)) })
	return slices.Compact(anchors)
}

// chainsOf adds each anchor to the chain that it continues most evenly, or else starts one with it.
func chainsOf(anchors []anchor, ours, theirs []token) []*chain {
	var all, open []*chain
	for _, next := range anchors {
		open = slices.DeleteFunc(open, func(ch *chain) bool {
			return next.a-ch.last.a > widestGap || ours[next.a].file != ours[ch.last.a].file
		})
		var best *chain
		leastSkew := int32(widestGap)
		for _, ch := range open {
			stepA, stepB := next.a-ch.last.a, next.b-ch.last.b
			skew := max(stepA-stepB, stepB-stepA)
			if stepA > 0 && stepB > 0 && stepB <= widestGap && skew < leastSkew && theirs[next.b].file == theirs[ch.last.b].file {
				best, leastSkew = ch, skew
			}
		}
		if best == nil {
			best = &chain{first: next}
			all, open = append(all, best), append(open, best)
		}
		best.last = next
		best.anchors++
	}
	return all
}
