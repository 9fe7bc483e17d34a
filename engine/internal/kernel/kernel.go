// Package kernel computes the next generation of many cells at once. It is the
// only code that applies a rule: the algorithms differ in which cells they
// bring to it, as rows of a grid, tiles of the plane or leaves of a tree.
//
// Cells are bits, so one logic operation serves a whole word of them. A rule of
// range 1 is compiled to a circuit of such operations; see [circuit]. A longer
// range counts neighbours by sliding sums; see [sums]. Decay is a binary
// counter spread over further bit planes.
//
// Each inner loop exists in Go and in AVX2 assembly, with the same results. The
// build tag purego leaves the assembly out.
package kernel

import (
	"context"
	"sync/atomic"

	"life/engine/cells"
	"life/engine/rule"
)

// A Kernel is a compiled rule. It is immutable; a [Worker] runs it.
type Kernel struct {
	rule     rule.Rule
	circuits [2]*circuit // for even and odd generations, if the range is 1
}

// latest spares a stream of patterns from compiling its rule for each.
var latest atomic.Pointer[Kernel]

// For returns the kernel of a runnable rule.
func For(r rule.Rule) *Kernel {
	if k := latest.Load(); k != nil && k.rule.Equal(r) {
		return k
	}
	k := &Kernel{rule: r}
	if r.Range() == 1 {
		even, odd := r.Table(), r.Table()
		if r.BirthOnZero() && !r.Grid().Finite() {
			even, odd = againstBackground(r.Table())
		}
		k.circuits[0] = compile(even)
		k.circuits[1] = k.circuits[0]
		if odd != even {
			k.circuits[1] = compile(odd)
		}
	}
	latest.Store(k)
	return k
}

// againstBackground restates a rule with birth on 0 for the cells that differ
// from the background, so that empty space stays empty. The background is
// always alive if a full neighbourhood survives, and otherwise it alternates.
func againstBackground(t rule.Table) (even, odd rule.Table) {
	const full = 511 // the arrangement in which every cell is alive
	if t.Next(full) {
		even = rule.TableOf(func(a uint) bool { return !t.Next(a ^ full) })
		return even, even
	}
	return rule.TableOf(func(a uint) bool { return !t.Next(a) }), rule.TableOf(func(a uint) bool { return t.Next(a ^ full) })
}

// Rule returns the rule that k was compiled from.
func (k *Kernel) Rule() rule.Rule { return k.rule }

// Planes returns how many bit planes the rule's states need.
func (k *Kernel) Planes() int { return cells.PlanesFor(k.rule.States()) }

// Cost returns about how many times as long as Conway's a rule of range 1 takes.
func (k *Kernel) Cost() int {
	const gatesPerConway = 24
	cost := 1 + 2*(k.Planes()-1)
	if c := k.circuits[0]; c.kind == anyTable {
		cost += c.network.Len() / gatesPerConway
	}
	return cost
}

// Phase returns 1 if the given generation is stepped otherwise than
// generation 0, and else 0.
func (k *Kernel) Phase(generation int64) int {
	if k.circuits[0] == k.circuits[1] {
		return 0
	}
	return int(generation & 1)
}

// A Worker holds the scratch space that one goroutine needs to run a kernel.
type Worker struct {
	kernel      *Kernel
	choices     *choices
	networks    [2]*networkScratch // for each circuit that is one
	batch, next [][]uint64         // blocks, by plane
	counter     rowCounter
}

// NewWorker returns a worker for k. Its buffers grow as they are needed.
func (k *Kernel) NewWorker() *Worker {
	w := &Worker{kernel: k, choices: newChoices()}
	if counting, _ := k.rule.Counting(); counting.Range > 1 {
		w.counter = newRowCounter(counting)
		return w
	}
	for i, c := range k.circuits {
		if c.kind == anyTable {
			w.networks[i] = newNetworkScratch(c.network)
		}
	}
	return w
}

// A Layout says how the rows of a grid lie in a slice of words.
type Layout struct {
	Words  int // that hold a row's cells
	Margin int // words on either side of them, for the cells beyond the edges
	Pitch  int // from one row to the next
	Reach  int // the rule's range
}

// SpareRows is how many rows past those it needs [Worker.Rows] may read.
const SpareRows = vectorsPerBlock

// LayoutFor returns the layout of rows of the given width.
func (k *Kernel) LayoutFor(cols int) Layout {
	l := Layout{Words: (cols + 63) / 64, Reach: k.rule.Range()}
	l.Margin = (l.Reach + 63) / 64
	l.Pitch = wholeVectors(l.Words) + wholeVectors(2*l.Margin)
	return l
}

func wholeVectors(words int) int { return (words + vectorWords - 1) / vectorWords * vectorWords }

// Lead is how many words to skip at the start of an array, so that the cells of
// each row start a vector. A store across two cache lines costs several.
func (l Layout) Lead() int { return wholeVectors(l.Margin) - l.Margin }

// Rows steps n rows by one generation. Each plane of next and current starts
// with the margin of the row that lies Reach above the first of them. Bits of
// next beyond the grid's width are left arbitrary. If ctx ends, so may the work.
func (w *Worker) Rows(ctx context.Context, next, current [][]uint64, l Layout, n int, generation int64) {
	if w.counter != nil {
		w.counter.rows(ctx, next[0], current[0], l, n)
	} else {
		for y := 0; y < n; y += columnHeight {
			for x := 0; x < l.Words; x += vectorWords {
				at := y*l.Pitch + x
				w.column(generation, next[0][at+l.Pitch+l.Margin:], current[0][at:], l.Pitch, min(columnHeight, n-y))
			}
		}
	}
	if len(current) > 1 {
		w.kernel.decay(next, current, l.Reach*l.Pitch, (l.Reach+n)*l.Pitch)
	}
}

// Columns are walked this many rows at a time, so that they stay in the cache.
const columnHeight = 80

// column steps a strip of n rows, a vector wide. Current starts one word to the
// left of the row above the strip.
func (w *Worker) column(generation int64, next, current []uint64, pitch, n int) {
	_, _ = next[(n-1)*pitch+vectorWords-1], current[(n+SpareRows)*pitch+vectorWords+1] // assembly checks nothing
	switch c := w.kernel.circuits[generation&1]; c.kind {
	case conway:
		conwayColumn(c, w.choices, next, current, pitch, n)
	case anyCounts:
		countsColumn(c, w.choices, next, current, pitch, n)
	case anyTable:
		tableColumn(c, w.networks[generation&1], next, current, pitch, n)
	}
}
