package forms

import (
	"slices"

	"life/engine/analysis"
	"life/engine/cells"
	"life/engine/rule"
	"life/internal/geometry"
)

// A Turn turns or mirrors the plane about the cell (0, 0).
type Turn struct {
	right cells.Point // where it takes the cell (1, 0)
	down  cells.Point // where it takes the cell (0, 1)
}

// Turns returns the turns after which a pattern behaves as it did before. Conway's rule
// has 8, and a hexagonal rule has 12. The first changes nothing, and those that mirror come last.
func Turns(r rule.Rule) []Turn {
	// Images does not say where each cell went. So it is given three cells that can be
	// told apart by their states, and those three decide where all others go.
	const (
		origin cells.State = iota + 1
		right
		down
	)
	var marks cells.Builder
	marks.Add(cells.Point{}, origin)
	marks.Add(cells.Point{X: 1}, right)
	marks.Add(cells.Point{Y: 1}, down)
	images, _ := analysis.Images(marks.Set(), r) // Its only error is for a huge set.

	var rotations, reflections []Turn
	for _, image := range images {
		at := map[cells.State]cells.Point{}
		for p, state := range image.All() {
			at[state] = p
		}
		turn := Turn{right: at[right].Sub(at[origin]), down: at[down].Sub(at[origin])}
		if turn.mirrors() {
			reflections = append(reflections, turn)
		} else {
			rotations = append(rotations, turn)
		}
	}
	return append(rotations, reflections...)
}

// mirrors reports whether the turn's determinant is negative.
func (t Turn) mirrors() bool { return t.right.X*t.down.Y < t.right.Y*t.down.X }

// Point returns where the turn takes a cell or a displacement.
func (t Turn) Point(p cells.Point) cells.Point {
	return geometry.Times(t.right, p.X).Add(geometry.Times(t.down, p.Y))
}

// Set returns the turned cells, in the states that they had.
func (t Turn) Set(set cells.Set) cells.Set {
	var b cells.Builder
	for p, state := range set.All() {
		b.Add(t.Point(p), state)
	}
	return b.Set()
}

// Border returns the dead cells that touch a cell of set, given what [Touching] returns.
func Border(set cells.Set, touching []cells.Point) cells.Set {
	var b cells.Builder
	for p := range set.All() {
		for _, offset := range touching {
			b.Add(p.Add(offset), cells.Alive)
		}
	}
	return b.Set().Minus(set)
}

// Touching returns the offsets of a cell itself and of the cells that touch it, under a
// rule that has the given [Turns]. Eight cells touch a square, but two of those do not
// touch a hexagon. They are the two that a turn by 60° takes further away.
func Touching(r rule.Rule, turns []Turn) (offsets []cells.Point) {
	// A table may be hexagonal without having any such turn.
	isHexagonalTable := r.RuleTable() != nil && r.RuleTable().IsHexagonal()
	square := cells.Box(-1, -1, 3, 3)
	for offset := range geometry.Points(square) {
		isNorthEastOrSouthWest := offset.X*offset.Y < 0
		if isHexagonalTable && isNorthEastOrSouthWest {
			continue
		}
		takesAway := func(t Turn) bool { return !t.Point(offset).In(square) }
		if !slices.ContainsFunc(turns, takesAway) {
			offsets = append(offsets, offset)
		}
	}
	return offsets
}
