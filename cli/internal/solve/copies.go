package solve

import (
	"slices"

	"life/cli/internal/sat"
	"life/engine/analysis"
	"life/engine/cells"
)

// forbidCopies spares the solver from trying each pattern again in other places, phases and
// orientations. That matters most when there is no answer, and everything must be tried.
//
// Spell a pattern as a binary number: each cell of the box in reading order, and for each
// cell its phases in turn. Of a pattern's copies, the one with the greatest number meets
// every requirement here, so none is lost. Some other copies get through too.
func (q Objects) forbidCopies(p *problem, layers []layer, box area, place placement) {
	// A symmetry has fixed the place and the orientation already.
	isFree := len(place.motions) == 0
	if isFree {
		q.requireTopLeft(p, layers, box)
	}
	// A spaceship has at most one other copy in the same place, which is too few to pay.
	if q.moves() {
		return
	}
	orientations := []cells.Orientation{0}
	if isFree && q.Rule.Grid().IsPlane() {
		changesBox := func(o cells.Orientation) bool { return o&cells.Transpose != 0 && q.Cols != q.Rows }
		orientations = slices.DeleteFunc(analysis.Symmetries(q.Rule), changesBox)
	}
	own := q.spell(layers, box, 0)
	for _, delay := range q.delays() {
		delayed := slices.Concat(layers[delay:], layers[:delay])
		for _, o := range orientations {
			p.RequireNotBelow(own, q.spell(delayed, box, o))
		}
	}
}

// delays returns the other phases that an oscillator could as well start in, and 0.
func (q Objects) delays() (delays []int64) {
	const most = 16 // This bounds the clauses for a very long period.
	if q.MaxPopulation < q.Cols*q.Rows {
		return []int64{0} // Only some phases may be small enough.
	}
	for delay := range min(q.Period, most) {
		if q.canRepeatAfter(delay) {
			delays = append(delays, delay)
		}
	}
	return delays
}

// spell returns the leading digits of a pattern's number, once the box is turned or mirrored.
func (q Objects) spell(layers []layer, box area, o cells.Orientation) (digits []sat.Literal) {
	const enough = 1024 // Two numbers seldom agree for longer, so further digits would only cost memory.
	first, last := o.Apply(box[0]), o.Apply(box[len(box)-1])
	corner := cells.Point{X: min(first.X, last.X), Y: min(first.Y, last.Y)}
	for _, cell := range box {
		for _, l := range layers {
			digits = append(digits, l[o.Apply(cell).Sub(corner)])
			if len(digits) == enough {
				return digits
			}
		}
	}
	return digits
}

// requireTopLeft requires that the object touches the top and the left of the box in
// some phase.
func (q Objects) requireTopLeft(p *problem, layers []layer, box area) {
	var top, left []sat.Literal
	for _, l := range layers {
		for _, cell := range box {
			if cell.Y == 0 {
				top = append(top, l[cell])
			}
			if cell.X == 0 {
				left = append(left, l[cell])
			}
		}
	}
	grid := q.Rule.Grid()
	if isUniform(grid, grid.Rows) {
		p.Require(top...)
	}
	if isUniform(grid, grid.Cols) {
		p.Require(left...)
	}
}
