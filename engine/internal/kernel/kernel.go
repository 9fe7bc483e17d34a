// Package kernel computes the next generation of many cells at once. It is the
// only code that applies a rule: the algorithms differ in which cells they
// bring to it, as rows of a grid, tiles of the plane or leaves of a tree.
//
// Cells are bits, so one logic operation serves a whole word of them. A rule of
// range 1 is compiled to a circuit of such operations; see [circuit]. A longer
// range counts neighbours by sliding sums; see [sums]. Decay is a binary
// counter spread over further bit planes. Only a rule table with more than two
// states is applied cell by cell; see [Lookup].
//
// The inner loops exist in Go and in assembly; see [backEnd]. The build tag
// purego leaves the assembly out.
package kernel

import (
	"context"
	"slices"
	"sync"

	"life/engine/rule"
)

// A Kernel is a compiled rule. It is immutable.
type Kernel interface {
	Rule() rule.Rule
	// Planes returns how many bit planes the rule's states need.
	Planes() int
	// Cost returns about how many times as long as Conway's a rule of range 1 takes.
	Cost() int
	// Phase returns 1 if the generation is stepped otherwise than generation 0, and else 0.
	Phase(generation int64) int
	// LeafLevel returns k where the leaves that it steps have a side of 2^k. Above
	// [cells.LeafLevel] each plane is a [Leaf]; at it, each is a word of one.
	LeafLevel() int
	// LayoutFor returns the layout of rows of the given width.
	LayoutFor(cols int) Layout
	NewStepper() Stepper
}

// A Stepper runs a kernel for one goroutine. Tiles and Leaves need a rule of range 1,
// and Tiles a kernel that is no [Lookup].
type Stepper interface {
	// Rows steps n rows by one generation. Each plane of next and current starts
	// with the margin of the row that lies Reach above the first of them. Bits of
	// next beyond the grid's width are left arbitrary. If ctx ends, so may the work.
	Rows(ctx context.Context, next, current [][]uint64, l Layout, n int, generation int64)

	// Tiles steps the woken tiles by n generations, at most TileRim, and wakes
	// instead those that can see a change: a difference from what next held. Plane p
	// of a tile is read at its offset in current plus p×TileWords, and written
	// likewise in next. There must be a group, and each must have a woken tile.
	Tiles(next, current []uint64, groups []*Group, generation int64, n int)

	// Leaves finds the middle of each square of four leaves n generations on, where
	// n is at most half a leaf's side. A square gives the indexes in store of its
	// NW, NE, SW and SE leaves, whose planes follow one another there as in out.
	Leaves(out, store []Leaf, squares [][4]uint32, generation int64, n int)
}

// A Layout says how the rows of a grid lie in a slice of words.
type Layout struct {
	Words  int // that hold a row's cells
	Margin int // words on either side of them, for the cells beyond the edges
	Pitch  int // from one row to the next
	Reach  int // the rule's range
	// Lead is how many words to skip at the start of an array, so that the cells of
	// each row start a vector. A store across two cache lines costs several.
	Lead int
	// Wide has rows stepped by the longest vectors. Those outrun every cache but the
	// nearest, and lower the clock for the work that follows. It may be turned off.
	Wide bool
}

// SpareRows is how many rows past those it needs [Stepper.Rows] may read.
const SpareRows = 4

// recent spares a stream of patterns from compiling a rule for each.
var recent struct {
	sync.Mutex
	kernels []Kernel // the latest used first
}

const recentKernels = 64

// For returns the kernel of a runnable rule.
func For(r rule.Rule) Kernel {
	recent.Lock()
	defer recent.Unlock()
	var k Kernel
	if i := slices.IndexFunc(recent.kernels, func(k Kernel) bool { return k.Rule().Equal(r) }); i >= 0 {
		k = recent.kernels[i]
		recent.kernels = slices.Delete(recent.kernels, i, i+1)
	} else if r.Family() == rule.RuleTable && r.States() > 2 {
		k = newLookup(r)
	} else {
		k = newBitwise(r, fastest)
	}
	recent.kernels = slices.Insert(recent.kernels[:min(len(recent.kernels), recentKernels-1)], 0, k)
	return k
}
