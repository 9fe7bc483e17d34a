// Package kernel computes the next generation of many cells at once. The
// algorithms never apply a rule themselves. They differ in which cells they bring
// to a [Kernel]: rows of a grid, tiles of the plane or leaves of a tree.
//
// Cells are bits, so one logic operation serves a whole word of them. A rule of
// range 1 is compiled to a circuit of such operations; see [circuit]. A longer
// range counts neighbours by sliding sums; see [sums]. Decay is a binary
// counter spread over further bit planes.
//
// A rule table with more than two states would need thousands of gates. Its kernel
// is in package lookup, which works cell by cell.
//
// The inner loops exist in Go and in assembly; see [backEnd]. The build tag
// purego leaves the assembly out.
package kernel

import (
	"context"

	"life/engine/rule"
)

// A Kernel is a compiled rule. Several goroutines may share one.
type Kernel interface {
	Rule() rule.Rule
	// Planes returns how many bit planes the rule's states need.
	Planes() int
	// Phase returns 0 for a generation that is stepped in the same way as generation
	// 0, and 1 for any other. Only a rule with birth on 0 can have two phases.
	Phase(generation int64) int
	// LeafLevel returns k, where the leaves that it steps have a side of 2^k cells.
	// If k is above [cells.LeafLevel], each plane of a leaf takes a whole [Leaf].
	// Otherwise each plane takes one word of a [Leaf]; see [SmallLeaves].
	LeafLevel() int
	// LayoutFor returns the layout of rows of the given width.
	LayoutFor(cols int) Layout
	NewStepper() Stepper
}

// A Stepper runs a kernel for one goroutine.
type Stepper interface {
	// Rows steps n rows by one generation. Each plane of next and current starts
	// with the margin of the row that lies Reach above the first of them. Bits of
	// next beyond the grid's width are left arbitrary. Rows may return with its work
	// unfinished if ctx ends.
	Rows(ctx context.Context, next, current [][]uint64, l Layout, n int, generation int64)

	// Leaves finds the middle of each square of four leaves n generations on, where
	// n is at most half a leaf's side. A square gives the indexes in store of its
	// NW, NE, SW and SE leaves. The planes of a leaf follow one another, both in
	// store and in out. The rule must have a range of 1.
	Leaves(out, store []Leaf, squares [][4]uint32, generation int64, n int)
}

// A TileKernel is a kernel that can step tiles too, if its rule has a range of 1.
type TileKernel interface {
	Kernel
	// Cost returns about how many times slower the rule is to step than Conway's.
	Cost() int
	NewTileStepper() TileStepper
}

// A TileStepper runs a [TileKernel] for one goroutine.
type TileStepper interface {
	// Tiles steps the woken tiles by n generations, at most TileRim. Afterwards the
	// woken tiles are those that can see a change, which is any difference from what
	// next held before. Plane p of a tile is read at its offset in current plus
	// p×TileWords, and written likewise in next. There must be at least one group,
	// and each group must have a woken tile.
	Tiles(next, current []uint64, groups []*Group, generation int64, n int)
}

// A Layout says how the rows of a grid lie in a slice of words.
type Layout struct {
	Words  int // the words that hold a row's cells
	Margin int // the words on either side of them, for the cells beyond the edges
	Pitch  int // the words from the start of one row to the start of the next
	Reach  int // the rule's range
	// Lead is how many words to skip at the start of an array, so that the cells of
	// each row start a vector. A store across two cache lines is several times slower.
	Lead int
	// Wide says to step rows with the longest vectors. They are faster only while the
	// rows are in the nearest cache, and they lower the processor's clock for the work
	// that follows. So a caller may turn it off.
	Wide bool
}

// SpareRows is how many rows past those it needs [Stepper.Rows] may read.
const SpareRows = 4

// SmallLeaves returns how many values of [Leaf] it takes to hold a leaf of 8×8
// cells, whose planes are one word each.
func SmallLeaves(planes int) int { return (planes + len(Leaf{}) - 1) / len(Leaf{}) }

var recent Cache[TileKernel]

// For returns the kernel of a runnable rule. The rule must not be a table with
// more than two states: those belong to package lookup.
func For(r rule.Rule) TileKernel {
	return recent.Get(r, func(r rule.Rule) TileKernel { return newBitwise(r, fastest) })
}
