package hashlife

import (
	"slices"

	"life/engine/internal/kernel"
)

// This file is Gosper's recursion, applied to a batch of squares at a time.
//
// A square is covered by nine overlapping parts of half its side. The four corners
// are its children, and the five between them are joined from its grandchildren:
//
//	nw     north   ne
//	west   centre  east
//	sw     south   se
//
// The results of the nine parts tile an area of 3×3, half a step on. They are joined
// into four overlapping squares of 2×2. The results of those four are another half a
// step on, and are the four quarters of the answer.

// These index the five parts between the corners.
const (
	north = iota
	west
	centre
	east
	south
)

// computeResults returns the results of squares, without looking at those stored in
// them. It returns nil if the round stops meanwhile. If the worker runs out of room,
// what it returns means nothing.
func (w *worker) computeResults(squares []id, level int) []id {
	// A batch is all of one kind, so its first square tells which.
	if w.isPair(squares[0]) {
		return w.pairResults(squares, level-1)
	}
	b := &w.batches[level]
	if level == w.round.blockLevel {
		return w.blockResults(b, squares)
	}

	w.listNineParts(b, squares)
	if isShortStep := w.round.exponent < level-2; isShortStep {
		// The second half can cover the whole step, so no time passes in the first.
		w.takeMiddles(b, level-1)
	} else {
		b.parts = w.appendNodes(b.parts, b.quads)
		if !w.solve(b.parts, level-1) {
			return nil
		}
	}

	b.groupNineIntoFour(len(squares))
	b.parts = w.appendNodes(b.parts[:0], b.quads)
	if !w.solve(b.parts, level-1) {
		return nil
	}

	b.groupFourIntoOne(len(squares))
	b.parts = w.appendNodes(b.parts[:0], b.quads)
	return b.parts
}

// blockResults ends the recursion: the kernel steps blocks cell by cell.
func (w *worker) blockResults(b *batch, blocks []id) []id {
	b.quads = b.quads[:0]
	for _, n := range blocks {
		b.quads = append(b.quads, w.nodes.Items[n].children)
	}
	generations := 1 << min(w.round.exponent, w.round.blockLevel-2)
	b.parts = w.stepBlocks(b.parts, b.quads, generations)
	return b.parts
}

// listNineParts puts the four corners of each square in b.parts, and the children
// of the five parts between them in b.quads.
func (w *worker) listNineParts(b *batch, squares []id) {
	nodes := w.nodes.Items
	b.parts = b.parts[:0]
	b.quads = resized(b.quads, 5*len(squares))
	for i, n := range squares {
		corners := &nodes[n].children
		fillBetween((*[5]quad)(b.quads[5*i:]), nodes, corners)
		b.parts = append(b.parts, corners[nw], corners[ne], corners[sw], corners[se])
	}
}

// fillBetween writes the children of the five parts that lie between a square's corners.
func fillBetween(between *[5]quad, nodes []node, corners *quad) {
	topLeft := &nodes[corners[nw]].children
	topRight := &nodes[corners[ne]].children
	bottomLeft := &nodes[corners[sw]].children
	bottomRight := &nodes[corners[se]].children

	fillQuad(&between[north], topLeft[ne], topRight[nw], topLeft[se], topRight[sw])
	fillQuad(&between[west], topLeft[sw], topLeft[se], bottomLeft[nw], bottomLeft[ne])
	fillQuad(&between[centre], topLeft[se], topRight[sw], bottomLeft[ne], bottomRight[nw])
	fillQuad(&between[east], topRight[sw], topRight[se], bottomRight[nw], bottomRight[ne])
	fillQuad(&between[south], bottomLeft[ne], bottomRight[nw], bottomLeft[se], bottomRight[sw])
}

// groupNineIntoFour fills b.quads with four overlapping quads for each square.
// b.parts must hold the corners of all the squares, and then all the parts between.
func (b *batch) groupNineIntoFour(squares int) {
	b.quads = resized(b.quads, 4*squares)
	for i := range squares {
		corners := (*[4]id)(b.parts[4*i:])
		between := (*[5]id)(b.parts[4*squares+5*i:])
		four := (*[4]quad)(b.quads[4*i:])
		fillQuad(&four[nw], corners[nw], between[north], between[west], between[centre])
		fillQuad(&four[ne], between[north], corners[ne], between[centre], between[east])
		fillQuad(&four[sw], between[west], between[centre], corners[sw], between[south])
		fillQuad(&four[se], between[centre], between[east], between[south], corners[se])
	}
}

// groupFourIntoOne fills b.quads with one quad for each square, from its four parts.
func (b *batch) groupFourIntoOne(squares int) {
	b.quads = b.quads[:squares]
	for i := range b.quads {
		b.quads[i] = quad(b.parts[4*i:])
	}
}

// fillQuad writes a quad in place. A literal would be built on the stack and copied,
// and that one wide load would have to wait for the four narrow stores before it.
func fillQuad(q *quad, topLeft, topRight, bottomLeft, bottomRight id) {
	q[nw] = topLeft
	q[ne] = topRight
	q[sw] = bottomLeft
	q[se] = bottomRight
}

// takeMiddles follows [worker.listNineParts]. It leaves in b.parts the middle of each
// of the nine parts, which are of the given level, with no generations stepped.
func (w *worker) takeMiddles(b *batch, level int) {
	// List the children of all nine, with the corners first.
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
			b.quads[i][q] = w.nodes.Items[child].children[opposite(q)]
		}
	}
	b.parts = w.appendNodes(b.parts[:0], b.quads)
}

// stepBlocks returns the middle of each quad of leaves, so many generations on. It
// reuses buffer, and overwrites the quads.
func (w *worker) stepBlocks(buffer []id, quads []quad, generations int) []id {
	return w.findLeaves(buffer, w.stepLeaves(quads, generations))
}

// stepLeaves is like [worker.stepBlocks], but returns cells that are not in the store.
// They are valid until its next call.
func (w *worker) stepLeaves(quads []quad, generations int) []kernel.Leaf {
	// The kernel takes offsets in the array of leaves, and not ids.
	for i := range quads {
		for q := range quads[i] {
			quads[i][q] &^= leafBit
		}
	}
	w.middles = resized(w.middles, len(quads)*w.leafLength)
	w.stepper.Leaves(w.middles, w.leaves.Items, quads, w.round.generation, generations)
	return w.middles
}
