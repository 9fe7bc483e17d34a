package check

import (
	"math/rand/v2"

	"life/engine/cells"
	"life/internal/geometry"
)

// Neighbourhoods is the number of ways in which a 3×3 square can be filled.
const Neighbourhoods = 512

// A coverage knows which neighbourhoods the cases hold so far, and makes grids that hold
// more. Only squares that lie wholly within a grid count, since a program may treat
// its edges differently.
type coverage struct {
	held   [Neighbourhoods]bool
	count  int
	random *rand.Rand
}

func newCoverage(random *rand.Rand) *coverage { return &coverage{random: random} }

func (c *coverage) hold(arrangement uint) {
	if !c.held[arrangement] {
		c.held[arrangement] = true
		c.count++
	}
}

// add takes note of the neighbourhoods of a case.
func (c *coverage) add(t testCase) {
	if c.count == Neighbourhoods {
		return
	}
	b := boardOf(t.start, t.box())
	for p := range geometry.Points(t.box().Grow(-1)) {
		c.hold(arrangementAt(p, b.at))
	}
}

// newGrid fills a grid square by square, in reading order. Each square overlaps earlier
// ones, and gets a missing neighbourhood if one fits the cells that those have settled.
func (c *coverage) newGrid(rows, cols int64) board {
	box := cells.Box(0, 0, cols, rows)
	grid := newBoard(box)
	settled := newBoard(box)
	for centre := range geometry.Points(box.Grow(-1)) {
		arrangement := c.choose(arrangementAt(centre, grid.at), arrangementAt(centre, settled.at))
		c.hold(arrangement)
		digit := uint(Neighbourhoods / 2)
		for p := range geometry.Points(squareAround(centre)) {
			grid.put(p, arrangement&digit != 0)
			settled.put(p, true)
			digit >>= 1
		}
	}
	return grid
}

// choose returns an arrangement that agrees with the given one in the settled cells.
// It prefers one that no case holds yet, and otherwise fills the free cells at random.
func (c *coverage) choose(given, settled uint) uint {
	offset := c.random.UintN(Neighbourhoods)
	if c.count < Neighbourhoods {
		for i := range uint(Neighbourhoods) {
			arrangement := (offset + i) % Neighbourhoods
			if arrangement&settled == given && !c.held[arrangement] {
				return arrangement
			}
		}
	}
	return given | offset&^settled
}
