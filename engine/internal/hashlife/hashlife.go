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
// Leaves are 16×16 and go to the kernel in batches. Nodes are 32-bit indexes in
// arrays without pointers, which Go's collector need not scan.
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

// A square of level k has a side of 2^k cells.
const (
	leafLevel  = 4
	blockLevel = leafLevel + 1 // four leaves, which the kernel steps
)

// A Plane holds a pattern being stepped.
type Plane struct {
	kernel *kernel.Kernel
	worker *kernel.Worker
	store

	root       id
	level      int
	centre     cells.Point
	generation int64

	// A step is 2^exponent generations. Steps lengthen gradually, up to reach,
	// so that progress shows and a step that is too long for memory can be cut.
	exponent, reach int
	deadline        time.Time
	untilClock      int // results to compute before the clock is read
	late            bool

	squares [][4]uint32
	middles []kernel.Leaf
}

// New returns an empty plane.
func New(k *kernel.Kernel, limit memory.Limit) *Plane {
	p := &Plane{kernel: k, worker: k.NewWorker(), middles: make([]kernel.Leaf, 9*k.Planes())}
	p.store.init(limit, k.Planes())
	return p
}

// Advance takes one step of up to n generations and returns its length, which is
// 0 if the deadline came first.
func (p *Plane) Advance(_ context.Context, n int64, deadline time.Time) (int64, error) {
	if p.root == 0 {
		p.generation += n
		return n, nil
	}
	p.exponent = min(bits.TrailingZeros64(uint64(n)), p.reach)
	p.deadline, p.late = deadline, false

	// The pattern must fit in the root's middle quarter, to have room to grow.
	root, level := p.root, p.level
	for target := max(level+2, p.exponent+3); level < target; level++ {
		root = p.surround(root)
	}
	root, level = p.trim(p.result(root, level), level-1)
	switch {
	case p.full:
		return 0, p.makeRoom()
	case p.late:
		return 0, nil
	}
	p.root, p.level = root, level
	p.generation += 1 << p.exponent
	if p.justCollected = false; !p.fills(2) {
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
	for ; level > blockLevel; level-- {
		var inner quad
		for q, child := range p.nodes.Items[n].children {
			var alone quad
			inner[q] = p.nodes.Items[child].children[3-q]
			if alone[3-q] = inner[q]; p.nodes.Items[child].children != alone {
				return n, level
			}
		}
		n = p.join(inner)
	}
	return n, level
}

// stamp tells results of different steps apart. A square too small for the
// whole step goes as far as it can, so its result serves every longer step.
func (p *Plane) stamp(level int) uint32 {
	return uint32(min(p.exponent, level-2)+1)<<1 | uint32(p.kernel.Phase(p.generation))
}

// result returns the middle of a square above blockLevel, one step on. If the
// step is abandoned the answer means nothing.
func (p *Plane) result(n id, level int) id {
	stamp := p.stamp(level)
	if known := &p.nodes.Items[n]; known.stamp == stamp || n == 0 {
		return known.result
	}
	if p.untilClock--; p.untilClock < 0 {
		p.untilClock, p.late = 256, time.Now().After(p.deadline)
	}
	if p.late || p.full {
		return 0
	}

	nodes := p.nodes.Items
	c := nodes[n].children
	nw, ne, sw, se := nodes[c[0]].children, nodes[c[1]].children, nodes[c[2]].children, nodes[c[3]].children
	between := [5]quad{
		{nw[1], ne[0], nw[3], ne[2]},
		{nw[2], nw[3], sw[0], sw[1]},
		{nw[3], ne[2], sw[1], se[0]},
		{ne[2], ne[3], se[0], se[1]},
		{sw[1], se[0], sw[3], se[2]},
	}
	// The nine squares are the corners, then north, west, middle, east and south.
	var nine [9]id
	if p.exponent >= level-2 {
		*(*quad)(nine[:]) = c
		p.joinAll(nine[4:], between[:])
		p.results(nine[:], level-1)
	} else {
		p.stillMiddles(&nine, append([]quad{nw, ne, sw, se}, between[:]...), level-1)
	}
	if p.late || p.full {
		return 0
	}

	var four quad
	p.joinAll(four[:], []quad{
		{nine[0], nine[4], nine[5], nine[6]},
		{nine[4], nine[1], nine[6], nine[7]},
		{nine[5], nine[6], nine[2], nine[8]},
		{nine[6], nine[7], nine[8], nine[3]},
	})
	p.results(four[:], level-1)
	if p.late {
		return 0
	}
	result := p.join(four)
	if !p.full {
		p.nodes.Items[n].result, p.nodes.Items[n].stamp = result, stamp
	}
	return result
}

// results replaces each square by its result.
func (p *Plane) results(squares []id, level int) {
	stamp := p.stamp(level)
	var unknown [9]uint8
	n := 0
	for i, square := range squares {
		if known := &p.nodes.Items[square]; known.stamp == stamp || square == 0 {
			squares[i] = known.result
		} else {
			unknown[n] = uint8(i)
			n++
		}
	}
	if level > blockLevel {
		for _, i := range unknown[:n] {
			squares[i] = p.result(squares[i], level)
		}
		return
	}
	if n == 0 {
		return
	}
	p.squares = p.squares[:0]
	for _, i := range unknown[:n] {
		p.squares = append(p.squares, p.leafOffsets(p.nodes.Items[squares[i]].children))
	}
	var leaves [9]id
	p.stepBlocks(leaves[:n], 1<<min(p.exponent, blockLevel-2))
	for j, i := range unknown[:n] {
		if !p.full {
			p.nodes.Items[squares[i]].result, p.nodes.Items[squares[i]].stamp = leaves[j], stamp
		}
		squares[i] = leaves[j]
	}
}

// stillMiddles finds the middles of nine squares as they are now, for a step
// that is shorter than their parent could take.
func (p *Plane) stillMiddles(middles *[9]id, squares []quad, level int) {
	if level == blockLevel {
		p.squares = p.squares[:0]
		for _, square := range squares {
			p.squares = append(p.squares, p.leafOffsets(square))
		}
		p.stepBlocks(middles[:], 0)
		return
	}
	for i, square := range squares {
		for q, child := range square {
			squares[i][q] = p.nodes.Items[child].children[3-q]
		}
	}
	p.joinAll(middles[:], squares)
}

// stepBlocks finds the middle leaves of p.squares, n generations on.
func (p *Plane) stepBlocks(leaves []id, n int) {
	p.worker.Leaves(p.middles, p.leaves.Items, p.squares, p.generation, n)
	p.leafAll(leaves, p.middles)
}

// Size returns the bytes that the plane may take before it grows again.
func (p *Plane) Size() int64 {
	return p.size(len(p.nodeIndex.slots.Items), len(p.leafIndex.slots.Items))
}

// Close frees the plane's memory.
func (p *Plane) Close() { p.store.free() }
