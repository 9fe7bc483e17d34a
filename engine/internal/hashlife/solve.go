package hashlife

import (
	"slices"
	"time"
)

// batchSize is how many squares of a level are worked on together.
const batchSize = 128

// A batch is the scratch space of one level of the recursion.
type batch struct {
	unknown []id
	quads   []quad
	parts   []id
}

// stamp tells results of different steps apart. A square too small for the
// whole step goes as far as it can, so its result serves every longer step.
func (p *Plane) stamp(level int) uint32 {
	return uint32(min(p.exponent, level-2)+1)<<1 | uint32(p.kernel.Phase(p.generation))
}

// solve replaces each square by its result: its middle, one step on. It reports
// false if the step was abandoned.
func (p *Plane) solve(squares []id, level int) bool {
	// A square is stamped as it is listed, so that it is listed only once.
	b, stamp := &p.batches[level], p.stamp(level)
	b.unknown = resized(b.unknown, len(squares))
	nodes, unknown, listed := p.nodes.Items, b.unknown, 0
	nodes[0].stamp = stamp
	for _, n := range squares {
		unknown[listed] = n
		listed += int((uint64(nodes[n].stamp^stamp) + 1<<32 - 1) >> 32) // 1 if they differ, with no branch
		nodes[n].stamp = stamp
	}
	for left := unknown[:listed]; len(left) > 0; {
		some := left[:min(len(left), batchSize)]
		var results []id
		p.abandoned = p.late
		if !p.late {
			results = p.resultsOf(some, level)
		}
		if p.abandoned || p.full {
			for _, n := range left {
				p.nodes.Items[n].stamp = 0
			}
			return false
		}
		for i, n := range some {
			p.nodes.Items[n].result = results[i]
		}
		left = left[len(some):]
		p.sinceClock += len(some)
		if p.sinceClock > 4*batchSize {
			p.sinceClock, p.late = 0, time.Now().After(p.deadline)
		}
	}
	for i, n := range squares {
		squares[i] = p.nodes.Items[n].result
	}
	return true
}

// resultsOf computes results that are not known. They mean nothing if the step
// is abandoned meanwhile.
func (p *Plane) resultsOf(squares []id, level int) []id {
	b := &p.batches[level]
	if level == p.blockLevel {
		b.quads = b.quads[:0]
		for _, n := range squares {
			b.quads = append(b.quads, p.nodes.Items[n].children)
		}
		b.parts = p.stepBlocks(b.parts, b.quads, 1<<min(p.exponent, p.blockLevel-2))
		return b.parts
	}

	// The nine parts of a square are its four corners and the five between them:
	// north, west, middle, east and south. All the corners are listed first.
	nodes := p.nodes.Items
	b.parts, b.quads = b.parts[:0], resized(b.quads, 5*len(squares))
	for i, n := range squares {
		c := &nodes[n].children
		nw, ne, sw, se := &nodes[c[0]].children, &nodes[c[1]].children, &nodes[c[2]].children, &nodes[c[3]].children
		between := (*[5]quad)(b.quads[5*i:])
		set(&between[0], nw[1], ne[0], nw[3], ne[2])
		set(&between[1], nw[2], nw[3], sw[0], sw[1])
		set(&between[2], nw[3], ne[2], sw[1], se[0])
		set(&between[3], ne[2], ne[3], se[0], se[1])
		set(&between[4], sw[1], se[0], sw[3], se[2])
		b.parts = append(b.parts, c[0], c[1], c[2], c[3])
	}
	if p.exponent < level-2 {
		p.findMiddles(b, level-1)
	} else {
		b.parts = p.joinAll(b.parts, b.quads)
		if !p.solve(b.parts, level-1) {
			return nil
		}
	}

	b.quads = resized(b.quads, 4*len(squares))
	for i := range squares {
		corner, between := (*[4]id)(b.parts[4*i:]), (*[5]id)(b.parts[4*len(squares)+5*i:])
		four := (*[4]quad)(b.quads[4*i:])
		set(&four[0], corner[0], between[0], between[1], between[2])
		set(&four[1], between[0], corner[1], between[2], between[3])
		set(&four[2], between[1], between[2], corner[2], between[4])
		set(&four[3], between[2], between[3], between[4], corner[3])
	}
	b.parts = p.joinAll(b.parts[:0], b.quads)
	if !p.solve(b.parts, level-1) {
		return nil
	}

	b.quads = b.quads[:len(squares)]
	for i := range b.quads {
		b.quads[i] = quad(b.parts[4*i:])
	}
	b.parts = p.joinAll(b.parts[:0], b.quads)
	return b.parts
}

// set fills a quad in place. A literal would be built on the stack and copied,
// and that wide load would wait for the narrow stores before it.
func set(q *quad, nw, ne, sw, se id) { q[0], q[1], q[2], q[3] = nw, ne, sw, se }

// findMiddles takes the place of the first half of a step that is too short to
// need one. It turns a batch's corners and quads into their middles as they are now.
func (p *Plane) findMiddles(b *batch, level int) {
	b.quads = slices.Insert(b.quads, 0, make([]quad, len(b.parts))...)
	for i, corner := range b.parts {
		b.quads[i] = p.nodes.Items[corner].children
	}
	if level == p.blockLevel {
		b.parts = p.stepBlocks(b.parts, b.quads, 0)
		return
	}
	for i := range b.quads {
		for q, child := range &b.quads[i] {
			b.quads[i][q] = p.nodes.Items[child].children[3-q]
		}
	}
	b.parts = p.joinAll(b.parts[:0], b.quads)
}

// stepBlocks returns the middle of each quad of leaves, n generations on. It
// reuses buffer, and spoils the quads.
func (p *Plane) stepBlocks(buffer []id, quads []quad, n int) []id {
	for i := range quads {
		for q := range quads[i] {
			quads[i][q] &^= leafBit
		}
	}
	p.middles = resized(p.middles, len(quads)*p.planes)
	p.stepper.Leaves(p.middles, p.leaves.Items, quads, p.generation, n)
	return p.leafAll(buffer, p.middles)
}
