package hashlife

import (
	"slices"
	"sync/atomic"
)

// batchSize is how many squares of a level are worked on together.
const batchSize = 128

// A batch is a worker's scratch space for one level of the recursion.
type batch struct {
	claimed []id
	waiting []id // the part of claimed that is not yet begun
	quads   []quad
	parts   []id
}

// solve replaces each square by its result: its middle, one step on. It reports
// false if the round stopped first.
func (w *worker) solve(squares []id, level int) bool {
	w.claim(squares, level)
	if !w.solveClaimed(level) {
		return false
	}
	nodes := w.nodes.Items
	for i, n := range squares {
		future := &nodes[n].future
		if id(atomic.LoadUint64(future)) == pending && !w.await(future, level) {
			return false
		}
		squares[i] = id(atomic.LoadUint64(future))
	}
	return true
}

// claim lists the squares whose results nobody knows or has undertaken to find,
// and marks them as pending, so that each is listed only once.
func (w *worker) claim(squares []id, level int) {
	b, stamp := &w.batches[level], w.round.stamp(level)
	b.claimed = resized(b.claimed, len(squares))
	nodes, claimed, listed := w.nodes.Items, b.claimed, 0
	for _, n := range squares {
		claimed[listed] = n
		listed += isSet((atomic.LoadUint64(&nodes[n].future)^stamp)&stampBits) & isSet(uint64(n))
	}
	candidates := claimed[:listed]
	claimed = claimed[:0]
	for _, n := range candidates {
		future := &nodes[n].future
		if old := atomic.LoadUint64(future); old&stampBits != stamp && w.swap(future, old, stamp|uint64(pending)) {
			claimed = append(claimed, n)
		}
	}
	b.claimed = claimed
}

// solveClaimed finds the results of a level's claimed squares, but for those that
// it gives away. If the round stops first, it drops its claims and reports false.
func (w *worker) solveClaimed(level int) bool {
	b, stamp := &w.batches[level], w.round.stamp(level)
	for b.waiting = b.claimed; len(b.waiting) > 0; {
		if w.round.idle.Load() > 0 {
			w.share(level)
		}
		some := b.waiting[:min(len(b.waiting), batchSize)]
		b.waiting = b.waiting[len(some):]
		var results []id
		if !w.round.stopped.Load() {
			results = w.resultsOf(some, level)
		}
		if results == nil || w.starved {
			w.round.stop()
			w.dropClaims(some)
			w.dropClaims(b.waiting)
			b.waiting = nil
			return false
		}
		nodes := w.nodes.Items
		for i, n := range some {
			w.swap(&nodes[n].future, stamp|uint64(pending), stamp|uint64(results[i]))
		}
		w.count(len(some))
	}
	return true
}

// dropClaims leaves the squares pending for whoever awaits them in this round,
// and with no stamp for the next.
func (w *worker) dropClaims(squares []id) {
	for _, n := range squares {
		atomic.StoreUint64(&w.nodes.Items[n].future, uint64(pending))
	}
}

// resultsOf computes results that are not known. It returns nil if the round
// stops meanwhile, and they mean nothing if the worker has starved.
func (w *worker) resultsOf(squares []id, level int) []id {
	b := &w.batches[level]
	if level == w.round.blockLevel {
		b.quads = b.quads[:0]
		for _, n := range squares {
			b.quads = append(b.quads, w.nodes.Items[n].children)
		}
		b.parts = w.stepBlocks(b.parts, b.quads, 1<<min(w.round.exponent, w.round.blockLevel-2))
		return b.parts
	}

	// The nine parts of a square are its four corners and the five between them:
	// north, west, middle, east and south. All the corners are listed first.
	nodes := w.nodes.Items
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
	if w.round.exponent < level-2 {
		w.findMiddles(b, level-1)
	} else {
		b.parts = w.joinAll(b.parts, b.quads)
		if !w.solve(b.parts, level-1) {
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
	b.parts = w.joinAll(b.parts[:0], b.quads)
	if !w.solve(b.parts, level-1) {
		return nil
	}

	b.quads = b.quads[:len(squares)]
	for i := range b.quads {
		b.quads[i] = quad(b.parts[4*i:])
	}
	b.parts = w.joinAll(b.parts[:0], b.quads)
	return b.parts
}

// set fills a quad in place. A literal would be built on the stack and copied,
// and that wide load would wait for the narrow stores before it.
func set(q *quad, nw, ne, sw, se id) { q[0], q[1], q[2], q[3] = nw, ne, sw, se }

// findMiddles takes the place of the first half of a step that is too short to
// need one. It turns a batch's corners and quads into their middles as they are now.
func (w *worker) findMiddles(b *batch, level int) {
	between := b.quads
	b.quads = slices.Grow(b.quads, len(b.parts))[:len(b.parts)+len(between)]
	copy(b.quads[len(b.parts):], between)
	for i, corner := range b.parts {
		b.quads[i] = w.nodes.Items[corner].children
	}
	if level == w.round.blockLevel {
		b.parts = w.stepBlocks(b.parts, b.quads, 0)
		return
	}
	for i := range b.quads {
		for q, child := range &b.quads[i] {
			b.quads[i][q] = w.nodes.Items[child].children[3-q]
		}
	}
	b.parts = w.joinAll(b.parts[:0], b.quads)
}

// stepBlocks returns the middle of each quad of leaves, n generations on. It
// reuses buffer, and spoils the quads.
func (w *worker) stepBlocks(buffer []id, quads []quad, n int) []id {
	for i := range quads {
		for q := range quads[i] {
			quads[i][q] &^= leafBit
		}
	}
	w.middles = resized(w.middles, len(quads)*w.planes)
	w.stepper.Leaves(w.middles, w.leaves.Items, quads, w.round.generation, n)
	return w.leafAll(buffer, w.middles)
}
