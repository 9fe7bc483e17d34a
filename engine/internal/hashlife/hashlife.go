// Package hashlife steps a pattern on the plane by remembering what became of
// every square it has seen (Gosper's algorithm).
//
// The pattern is a quadtree in which equal squares are one node. Nothing outside
// a square of side 2^k can reach its middle half within 2^(k-2) generations, so
// that future, its result, depends on the node alone and is stored in it. The
// result comes from nine overlapping squares of half the side, whose results
// are joined into four, whose results are the answer. A regular pattern meets
// the same squares again and again, and takes exponentially long steps.
//
// Nearly all the time goes in waiting for hash tables in main memory. So squares
// are solved in batches, whose look-ups are all started before any is awaited.
// Leaves are 16×16, or 8×8 for a rule table, and go to the kernel likewise. Nodes
// are 32-bit indexes in arrays without pointers, which Go's collector need not scan.
//
// Workers share one store, and take no lock. A new square enters the index by one
// compare-and-swap, and a worker claims a square by another before it solves it, so
// nothing is stored or solved twice. A worker that has nothing to do, or needs a
// result that another has claimed, asks for work, and is given half of the largest
// squares that another has claimed and not begun. A square waits only for smaller
// ones, so workers cannot wait in a circle. The ids depend on timing; the cells do not.
//
// Work goes in rounds, during which no array moves. A round can be abandoned at any
// point: when time is up, or the store must grow or be collected. The results found
// so far stay, so the next round resumes where it left off.
package hashlife

import (
	"context"
	"math/bits"
	"time"

	"life/engine/cells"
	"life/engine/internal/kernel"
	"life/engine/internal/memory"
	"life/engine/internal/parallel"
)

// firstReach is the exponent of a new pattern's first step, and firstTreeReach the
// most that it may be for a tree.
const firstReach, firstTreeReach = 5, 8

// ShortStep is the fewest generations that are worth a step. Those left over from a
// multiple of it take up to five more, when the pattern is at its largest.
const ShortStep = 1 << firstReach

// A Plane holds a pattern being stepped.
type Plane struct {
	kernel kernel.Kernel
	store

	workers     []*worker
	crew        crew
	round       round
	sharedSlots int // the size of index from which work is shared

	// full is set once the store could not grow. Until the next collection the
	// squares that are returned mean nothing.
	full          bool
	justCollected bool // no step has been completed since

	// A square of level k has a side of 2^k cells. A block is four leaves, which the kernel steps.
	blockLevel int

	root       id
	level      int
	centre     cells.Point
	generation int64

	// A step is 2^exponent generations. Steps lengthen gradually, up to reach,
	// so that progress shows and a step that is too long for memory can be cut.
	exponent, reach int
	cameAsTree      bool // and no step has been tried since
}

// New returns an empty plane.
func New(k kernel.Kernel, pool *parallel.Pool, limit memory.Limit) *Plane {
	p := &Plane{kernel: k, crew: crew{most: pool.Size(), size: pool.Size()}, sharedSlots: sharedSlots}
	p.blockLevel = k.LeafLevel() + 1
	if p.hasSmallLeaves() {
		p.init(limit, pool, kernel.SmallLeaves(k.Planes()))
	} else {
		p.init(limit, pool, k.Planes())
	}
	p.hire(1)
	return p
}

// Advance takes one step of up to n generations and returns its length, which is
// 0 if the deadline came first.
func (p *Plane) Advance(_ context.Context, n int64, deadline time.Time) (int64, error) {
	if p.root == 0 {
		p.generation += n
		return n, nil
	}
	// A very short step costs as much as a longer one, so those are left to the end.
	if n >= ShortStep {
		n -= n % ShortStep
	}
	// Each length of step costs a pass over the whole tree, so one that came as a
	// tree, and is likely to be large and regular, skips the shortest.
	if p.cameAsTree {
		p.reach, p.cameAsTree = min(max(bits.Len64(uint64(n/64)), firstReach), firstTreeReach), false
	}
	p.exponent = min(bits.TrailingZeros64(uint64(n)), p.reach)

	// The pattern must fit in the root's middle quarter, to have room to grow.
	root, level := p.root, p.level
	for target := max(level+2, p.exponent+3); level < target; level++ {
		root = p.surround(root)
	}
	root, solved := p.resultOf(root, level, deadline)
	if solved {
		root, level = p.trim(root, level-1)
	}
	switch {
	case p.full:
		return 0, p.makeRoom()
	case !solved:
		return 0, nil
	}
	p.root, p.level = root, level
	p.generation += 1 << p.exponent
	p.justCollected = false
	if !p.fills(2) {
		p.reach = max(p.reach, p.exponent+1)
	} else {
		p.root = p.collect(p.root)
	}
	return 1 << p.exponent, nil
}

// makeRoom recovers from a step that filled the memory.
func (p *Plane) makeRoom() error {
	hadGarbage := !p.justCollected
	p.root = p.collect(p.root)
	if p.exponent == 0 && !hadGarbage {
		return p.limit.Exceeded()
	}
	p.reach = max(p.exponent-1, 0)
	return nil
}

// surround returns the square with n in its middle.
func (p *Plane) surround(n id) id {
	c := p.nodes.Items[n].children
	return p.join(quad{p.join(quad{3: c[0]}), p.join(quad{2: c[1]}), p.join(quad{1: c[2]}), p.join(quad{0: c[3]})})
}

// trim strips empty space from around a root.
func (p *Plane) trim(n id, level int) (id, int) {
	for ; level > p.blockLevel; level-- {
		var inner quad
		for q, child := range p.nodes.Items[n].children {
			var alone quad
			inner[q] = p.nodes.Items[child].children[3-q]
			alone[3-q] = inner[q]
			if p.nodes.Items[child].children != alone {
				return n, level
			}
		}
		n = p.join(inner)
	}
	return n, level
}

// Size returns the bytes that the plane may take before it grows again.
func (p *Plane) Size() int64 {
	return p.size(p.nodeIndex.len(), p.leafIndex.len())
}

// Blocks counts the squares of 32×32 cells that hold a cell. It visits each
// distinct square of the pattern.
func (p *Plane) Blocks() float64 {
	counts := map[id]float64{0: 0}
	var count func(n id, level int) float64
	count = func(n id, level int) float64 {
		if n != 0 && level <= 5 {
			return 1
		}
		total, known := counts[n]
		if !known {
			for _, child := range p.nodes.Items[n].children {
				total += count(child, level-1)
			}
			counts[n] = total
		}
		return total
	}
	return count(p.root, p.level)
}

// Close frees the plane's memory.
func (p *Plane) Close() { p.free() }
