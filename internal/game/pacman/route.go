package pacman

import "slices"

// router finds the routes that MOVE follows. It keeps one search per start cell.
type router struct {
	maze     *maze
	searches []*search
}

func newRouter(m *maze) router { return router{maze: m, searches: make([]*search, len(m.floor))} }

// appendRoute appends the cells after start on the way to target or, if that is a wall, to the floor nearest to it.
func (r router) appendRoute(route []cell, start, target cell) []cell {
	if target == start {
		return route
	}
	if target != nowhere && slices.Contains(r.maze.exits[start][:], target) {
		return append(route, target)
	}
	if r.searches[start] == nil {
		r.searches[start] = newSearch(r.maze, start)
	}
	s := r.searches[start]
	if !s.reach(target) {
		target = s.nearest(target)
	}
	first := len(route)
	for c := target; c != start; c = s.previous[c] {
		route = append(route, c)
	}
	slices.Reverse(route[first:])
	return route
}

// search is Dijkstra's algorithm from one cell, carried only as far as it has been needed.
// A breadth-first search would not do: the referee picks between equal routes by the accidents
// of its binary heap, duplicate entries included.
type search struct {
	maze *maze
	// previous is the cell before each settled cell, and nowhere for the others.
	previous []cell
	settled  []cell
	heap     routeHeap
}

func newSearch(m *maze, start cell) *search {
	heap := append(make(routeHeap, 0, 32), routeEntry{to: start, from: start})
	return &search{maze: m, previous: make([]cell, len(m.floor)), settled: make([]cell, 0, 64), heap: heap}
}

// reach searches until target is settled, and reports whether it can be.
func (s *search) reach(target cell) bool {
	for s.previous[target] == nowhere {
		if len(s.heap) == 0 {
			return false
		}
		entry := s.heap.take()
		if s.previous[entry.to] != nowhere {
			continue
		}
		s.previous[entry.to] = entry.from
		s.settled = append(s.settled, entry.to)
		for _, next := range s.maze.exits[entry.to] {
			if next != nowhere && s.previous[next] == nowhere {
				s.heap.add(routeEntry{to: next, from: entry.to, cost: entry.cost + 1})
			}
		}
	}
	return true
}

// nearest returns the earliest settled of the cells closest to target, walls ignored.
func (s *search) nearest(target cell) cell {
	targetX, targetY := s.maze.xy(target)
	best, least := nowhere, maxCells
	for _, c := range s.settled {
		x, y := s.maze.xy(c)
		dx, dy := max(x-targetX, targetX-x), max(y-targetY, targetY-y)
		if distance := dy + min(dx, s.maze.width-dx); distance < least {
			best, least = c, distance
		}
	}
	return best
}

type routeEntry struct {
	to, from cell
	cost     int16
}

// routeHeap is written out because its order among equal costs is a rule of the game,
// and container/heap promises none.
type routeHeap []routeEntry

func (h *routeHeap) add(entry routeEntry) {
	*h = append(*h, entry)
	entries := *h
	for i := len(entries) - 1; i > 0 && entries[i].cost < entries[(i-1)/2].cost; i = (i - 1) / 2 {
		entries[i], entries[(i-1)/2] = entries[(i-1)/2], entries[i]
	}
}

func (h *routeHeap) take() routeEntry {
	entries := *h
	top, last := entries[0], len(entries)-1
	entries[0] = entries[last]
	*h = entries[:last]
	for i, child := 0, 1; child < last; i, child = child, 2*child+1 {
		if child+1 < last && entries[child+1].cost < entries[child].cost {
			child++
		}
		if entries[child].cost >= entries[i].cost {
			break
		}
		entries[i], entries[child] = entries[child], entries[i]
	}
	return top
}
