// Package oracle steps patterns cell by cell, as plainly as it can, for tests
// to check the engines against. Nothing but tests imports it.
package oracle

import (
	"maps"
	"math/big"

	"life/engine/cells"
	"life/engine/rule"
)

// Step returns set n generations after the given one.
func Step(r rule.Rule, set cells.Set, generation, n int64) cells.Set {
	states := maps.Collect(set.All())
	for i := range n {
		if r.Family() == rule.RuleTable {
			states = stepTable(r, states)
		} else {
			states = step(r, states, generation+i)
		}
	}
	var b cells.Builder
	for p, state := range states {
		b.Add(p, state)
	}
	return b.Set()
}

// backgroundAlive reports whether the endless empty space around a pattern is alive,
// as it can be under a rule with birth on 0. As in Golly, the pattern is then the
// cells that differ from that background.
func backgroundAlive(r rule.Rule, generation int64) bool {
	if !r.BirthOnZero() || r.Grid().Finite() {
		return false
	}
	const allAlive = 511
	staysAlive := r.Table().Next(allAlive)
	return staysAlive || generation%2 == 1
}

// step applies a rule that tests a cell's live neighbours. A live cell that fails
// the test goes through the rule's further states, if it has any, and then dies.
func step(r rule.Rule, states map[cells.Point]cells.State, generation int64) map[cells.Point]cells.State {
	grid := r.Grid()
	background := backgroundAlive(r, generation)
	nextBackground := backgroundAlive(r, generation+1)
	alive := func(p cells.Point, dx, dy int) bool {
		p, ok := seenAt(grid, p.X+int64(dx), p.Y+int64(dy))
		return (ok && states[p] == cells.Alive) != background
	}
	passes := tableTest(r.Table(), alive)
	if counting, ok := r.Counting(); ok {
		passes = countingTest(counting, alive)
	}

	next := map[cells.Point]cells.State{}
	for p := range candidates(r, states) {
		switch state := states[p]; {
		case state <= cells.Alive && passes(p) != nextBackground:
			next[p] = cells.Alive
		case state != cells.Dead && int(state)+1 < r.States():
			next[p] = state + 1
		}
	}
	return next
}

// An aliveFunc reports whether the cell at an offset from p is alive.
type aliveFunc func(p cells.Point, dx, dy int) bool

// tableTest returns a function that tells by a 3×3 table whether a cell is alive next.
func tableTest(table rule.Table, alive aliveFunc) func(cells.Point) bool {
	return func(p cells.Point) bool {
		var arrangement uint
		for i := range 9 {
			arrangement <<= 1
			if alive(p, i%3-1, i/3-1) {
				arrangement++
			}
		}
		return table.Next(arrangement)
	}
}

// countingTest returns a function that tells by counting neighbours whether a cell is alive next.
func countingTest(counting rule.Counting, alive aliveFunc) func(cells.Point) bool {
	var neighbours [][2]int
	for dy := -counting.Range; dy <= counting.Range; dy++ {
		for dx := -counting.Range; dx <= counting.Range; dx++ {
			if isNeighbour(counting.Neighbourhood, dx, dy) {
				neighbours = append(neighbours, [2]int{dx, dy})
			}
		}
	}
	return func(p cells.Point) bool {
		n := 0
		for _, offset := range neighbours {
			if alive(p, offset[0], offset[1]) {
				n++
			}
		}
		if alive(p, 0, 0) {
			return counting.Survival.Has(n)
		}
		return counting.Birth.Has(n)
	}
}

// stepTable applies a rule that comes from a .rule file.
func stepTable(r rule.Rule, states map[cells.Point]cells.State) map[cells.Point]cells.State {
	next := map[cells.Point]cells.State{}
	for p := range candidates(r, states) {
		var square [3][3]uint8
		for i := range int64(9) {
			if q, ok := seenAt(r.Grid(), p.X+i%3-1, p.Y+i/3-1); ok {
				square[i/3][i%3] = uint8(states[q])
			}
		}
		if state := r.RuleTable().Diagram().Next(&square[0], &square[1], &square[2]); state != 0 {
			next[p] = cells.State(state)
		}
	}
	return next
}

// seenAt returns the cell that is seen at (x, y), if there is one. It crosses
// one edge at a time, and shares no code with [rule.Grid.Locate], so it can test that.
func seenAt(g rule.Grid, x, y int64) (cells.Point, bool) {
	for {
		down, right := beyond(y, g.Rows), beyond(x, g.Cols)
		switch {
		case down == 0 && right == 0:
			return cells.Point{X: x, Y: y}, true
		case g.Topology == rule.DeadEdges:
			return cells.Point{}, false
		case down != 0:
			x, y = cross(g, x, y, g.Cols, g.Rows, down, !g.Sideways)
		default:
			y, x = cross(g, y, x, g.Rows, g.Cols, right, g.Sideways)
		}
	}
}

// beyond returns -1 before the start of a side, 1 past its end, and else 0.
func beyond(n, side int64) int64 {
	switch {
	case side > 0 && n < 0:
		return -1
	case side > 0 && n >= side:
		return 1
	}
	return 0
}

// cross takes a place beyond an edge to the inner side of the edge that it joins.
//
// The place is given by its coordinates along the edge and across it. The grid measures
// length along the edge and depth across it, and direction is the result of [beyond].
// An edge is marked if the grid's suffix shifts or twists it, as the * in ":K10*,20" does.
func cross(g rule.Grid, along, across, length, depth, direction int64, marked bool) (int64, int64) {
	switch {
	case g.Topology == rule.Sphere && direction < 0:
		return -1 - across, along
	case g.Topology == rule.Sphere:
		return 2*depth - 1 - across, along
	case g.Topology == rule.CrossSurface, g.Topology == rule.KleinBottle && marked:
		along = length - 1 - along - g.Shift
	case marked:
		along += direction * g.Shift
	}
	return along, across - direction*depth
}

// isNeighbour reports whether the cell at an offset within n's range is in n. It shares
// no code with [rule.Neighbourhood.Has], so it can test that.
func isNeighbour(n rule.Neighbourhood, x, y int) bool {
	if x == 0 && y == 0 {
		return false
	}
	r := n.Range
	switch n.Shape {
	case rule.Square:
	case rule.Diamond:
		return max(x, -x)+max(y, -y) <= r
	case rule.Circle:
		return 4*(x*x+y*y) < (2*r+1)*(2*r+1)
	case rule.Hexagon:
		return x-y <= r && y-x <= r
	case rule.Euclidean:
		return x*x+y*y <= r*r
	case rule.OddSquares:
		return x&1 != y&1
	case rule.EvenSquares:
		return x&1 == y&1
	case rule.Cross:
		return x*y == 0
	case rule.Saltire:
		return x*x == y*y
	case rule.Star:
		return x*y*(x*x-y*y) == 0
	case rule.Hash:
		return x*x == 1 || y*y == 1
	case rule.Asterisk:
		return x*y*(x-y) == 0
	case rule.Tripod:
		southEast := x == y && x > 0
		northOrWest := x*y == 0 && x+y < 0
		return southEast || northOrWest
	case rule.Custom:
		// The mask is a number whose lowest bit is the last cell.
		mask, _ := new(big.Int).SetString(n.Mask, 16)
		bit := (r-y)*(2*r+1) + r - x
		beforeMiddle := y < 0 || (y == 0 && x < 0)
		if beforeMiddle {
			bit-- // The middle cell has no bit.
		}
		return mask.Bit(bit) == 1
	}
	return true
}

// candidates returns every cell of a finite grid, or those near the pattern.
func candidates(r rule.Rule, states map[cells.Point]cells.State) map[cells.Point]bool {
	grid := r.Grid()
	found := map[cells.Point]bool{}
	add := func(box cells.Rect) {
		for y := box.Min.Y; y < box.Max.Y; y++ {
			for x := box.Min.X; x < box.Max.X; x++ {
				if p, ok := seenAt(grid, x, y); ok {
					found[p] = true
				}
			}
		}
	}
	if grid.Finite() {
		add(cells.Box(0, 0, grid.Cols, grid.Rows))
		return found
	}
	for p := range states {
		add(cells.Box(p.X, p.Y, 1, 1).Grow(int64(r.Range())))
	}
	return found
}
