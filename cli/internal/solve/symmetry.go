package solve

import (
	"slices"

	"life/cli/internal/sat"
	"life/engine/cells"
	"life/internal/geometry"
	"life/internal/symmetry"
)

// A placement is a symmetry, laid as near the middle of a box as its centre can be.
type placement struct {
	box     cells.Rect
	motions []symmetry.Motion
	centre  cells.Point // in half cells, since it may lie between two cells
}

// placements returns the ways to lay the symmetry in the box that agree with the move.
// A name does not say which way a symmetry lies: the mirror of D2_+1, for example, may
// run across or down. So the symmetry is also tried after a quarter turn.
func (q Objects) placements() []placement {
	named := symmetry.Named(q.Symmetry)
	upright := placement{
		box:     q.box(),
		motions: named.Motions,
		centre:  cells.Point{X: middle(q.Cols, named.GapX), Y: middle(q.Rows, named.GapY)},
	}
	turned := placement{
		box:    q.box(),
		centre: cells.Point{X: 2*(q.Cols-1) - middle(q.Cols, named.GapY), Y: middle(q.Rows, named.GapX)},
	}
	for _, motion := range named.Motions {
		turned.motions = append(turned.motions, afterQuarterTurn(motion))
	}

	all := []placement{upright}
	if named.GapX != named.GapY || !slices.Equal(upright.signature(), turned.signature()) {
		all = append(all, turned)
	}
	return slices.DeleteFunc(all, func(p placement) bool { return !p.keeps(q.Move) })
}

// middle returns the middle of a side in half cells, or the place just before it. That is
// on a cell if gap is 0, and between two if it is 1.
func middle(side, gap int64) int64 {
	if (side-1)%2 == gap {
		return side - 1
	}
	return side - 2
}

// afterQuarterTurn returns what a motion becomes when the whole plane is turned.
func afterQuarterTurn(motion symmetry.Motion) symmetry.Motion {
	return func(x, y int64) (int64, int64) {
		x, y = motion(y, -x)
		return -y, x
	}
}

// signature is equal for placements that have the same motions, in any order. It is
// where they take a displacement that no two motions take to the same place.
func (p placement) signature() (images []cells.Point) {
	for _, motion := range p.motions {
		x, y := motion(1, 2)
		images = append(images, cells.Point{X: x, Y: y})
	}
	slices.SortFunc(images, geometry.ReadingOrder)
	return images
}

// keeps reports whether every image of a move is the move itself.
func (p placement) keeps(move cells.Point) bool {
	for _, motion := range p.motions {
		if x, y := motion(move.X, move.Y); x != move.X || y != move.Y {
			return false
		}
	}
	return true
}

// orbit returns a cell and its images.
func (p placement) orbit(cell cells.Point) []cells.Point {
	orbit := []cells.Point{cell}
	for _, motion := range p.motions {
		x, y := motion(2*cell.X-p.centre.X, 2*cell.Y-p.centre.Y)
		orbit = append(orbit, cells.Point{X: (x + p.centre.X) / 2, Y: (y + p.centre.Y) / 2})
	}
	return orbit
}

// symmetricLayer returns a layer in which a cell and its images share one variable.
// A cell that has an image outside the box is dead.
func (p *problem) symmetricLayer(box area, place placement) layer {
	l := layer{}
	isOutside := func(cell cells.Point) bool { return !cell.In(place.box) }
	for _, cell := range box {
		if _, isDone := l[cell]; isDone {
			continue
		}
		orbit := place.orbit(cell)
		if slices.ContainsFunc(orbit, isOutside) {
			l[cell] = sat.False
			continue
		}
		alive := p.Variable()
		for _, image := range orbit {
			l[image] = alive
		}
	}
	return l
}
