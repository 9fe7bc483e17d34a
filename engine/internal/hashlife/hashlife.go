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
// A step can be abandoned at any point, when time or memory runs out. The
// results found so far stay, so the next attempt resumes where it left off.
package hashlife

import (
	"context"
	"math/bits"
	"time"

	"life/engine/cells"
	"life/engine/internal/kernel"
	"life/engine/internal/memory"
)

// firstReach is the exponent of a new pattern's first step.
const firstReach = 5

// A Plane holds a pattern being stepped.
type Plane struct {
	kernel  kernel.Kernel
	stepper kernel.Stepper
	store

	// A square of level k has a side of 2^k cells. A block is four leaves, which the kernel steps.
	blockLevel int

	root       id
	level      int
	centre     cells.Point
	generation int64

	// A step is 2^exponent generations. Steps lengthen gradually, up to reach,
	// so that progress shows and a step that is too long for memory can be cut.
	exponent, reach int
	deadline        time.Time
	late, abandoned bool
	sinceClock      int // squares solved since the clock was read

	batches []batch // by level
	middles []kernel.Leaf
}

// New returns an empty plane.
func New(k kernel.Kernel, limit memory.Limit) *Plane {
	p := &Plane{kernel: k, stepper: k.NewStepper(), batches: make([]batch, 2*cells.MaxLevel)}
	p.blockLevel = k.LeafLevel() + 1
	if p.hasSmallLeaves() {
		p.init(limit, kernel.SmallLeaves(k.Planes()))
	} else {
		p.init(limit, k.Planes())
	}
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
	if n >= 1<<firstReach {
		n &^= 1<<firstReach - 1
	}
	p.exponent = min(bits.TrailingZeros64(uint64(n)), p.reach)
	p.deadline, p.late, p.abandoned = deadline, false, false

	// The pattern must fit in the root's middle quarter, to have room to grow.
	root, level := p.root, p.level
	for target := max(level+2, p.exponent+3); level < target; level++ {
		root = p.surround(root)
	}
	result := []id{root}
	if p.solve(result, level) {
		root, level = p.trim(result[0], level-1)
	}
	switch {
	case p.full:
		return 0, p.makeRoom()
	case p.abandoned:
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
	return p.size(len(p.nodeIndex.slots.Items), len(p.leafIndex.slots.Items))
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
