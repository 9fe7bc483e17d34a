package check

import (
	"life/engine/cells"
	"life/internal/geometry"
)

// A board is a grid of two states, kept as a beginner's program keeps it.
type board struct {
	box   cells.Rect // with its top-left cell at (0, 0)
	alive []bool     // row by row
}

func newBoard(box cells.Rect) board { return board{box, make([]bool, box.Rows()*box.Cols())} }

func boardOf(set cells.Set, box cells.Rect) board {
	b := newBoard(box)
	for p := range set.Living().Clip(box).All() {
		b.put(p, true)
	}
	return b
}

// at reports whether a cell is alive. Those outside the board are dead.
func (b board) at(p cells.Point) bool { return p.In(b.box) && b.alive[p.Y*b.box.Cols()+p.X] }

func (b board) put(p cells.Point, alive bool) { b.alive[p.Y*b.box.Cols()+p.X] = alive }

func (b board) set() cells.Set {
	var builder cells.Builder
	for p := range geometry.Points(b.box) {
		if b.at(p) {
			builder.Add(p, cells.Alive)
		}
	}
	return builder.Set()
}

// squareAround returns the 3×3 square around a cell.
func squareAround(p cells.Point) cells.Rect { return cells.Box(p.X-1, p.Y-1, 3, 3) }

// arrangementAt returns the square around a cell as the number that a rule.Table takes:
// its cells in reading order, as binary digits.
func arrangementAt(p cells.Point, alive func(cells.Point) bool) uint {
	var arrangement uint
	for q := range geometry.Points(squareAround(p)) {
		arrangement <<= 1
		if alive(q) {
			arrangement |= 1
		}
	}
	return arrangement
}
