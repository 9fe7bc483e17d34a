package hashlife

import (
	"life/engine/internal/kernel"
	"life/engine/rule"
)

// This file is StreamLife, Adam P. Goucher's extension of HashLife.
//
// HashLife does badly on two long streams of gliders that pass each other. Each stream
// alone is the same few squares again and again, but together they make a new square
// at every offset between them. A spaceship that builds its own copy, such as a
// Demonoid, consists of little else.
//
// So the pattern is kept as two layers, which are ordinary quadtrees with no cell in
// common. The second has what flies backwards: up, or straight to the left. The first
// has everything else. A square of the pattern is then a pair of squares, and so is its
// result, which is found in one of three ways:
//
//   - If the layers only fly past each other, plain HashLife solves each alone, and never
//     sees the offset between them. That is the whole gain. See motion.go for the test.
//   - Otherwise a large pair goes through Gosper's recursion, with a pair for each part.
//   - A pair of blocks is merged and solved. Its result goes to the layer that suits the
//     way it moves. This is how a glider changes layers when it is reflected.
//
// Any division of the cells into layers gives the right pattern. A poor one is only slow.
//
// A pair is stored as a node, whose first two children are its layers. It counts as one
// level above them, as any parent does. So pairs are looked up, solved once, shared
// among workers and collected by the same code as all other nodes.

// SuitsLayers reports whether StreamLife can run a rule that HashLife can. Merging layers
// needs cells that are only dead or alive, and keeping them apart needs empty space to
// stay empty.
func SuitsLayers(r rule.Rule) bool { return r.States() == 2 && !r.BirthOnZero() }

// A layers is one square of each layer, in the same place.
type layers [2]id

// pairMark is the third child of a pair. It is the id of no square.
const pairMark = leafBit

// quad returns the children of the pair. Two empty layers make the empty square.
func (l layers) quad() quad {
	if l == (layers{}) {
		return quad{}
	}
	return quad{l[0], l[1], pairMark}
}

func (s *store) isPair(n id) bool { return s.nodes.Items[n].children[2] == pairMark }

func (s *store) layersOf(pair id) layers { return layers(s.nodes.Items[pair].children[:2]) }

// A pairBatch is a worker's scratch space for the pairs of one level.
type pairBatch struct {
	passing  []id     // the layers of the pairs that never touch, one pair after another
	touching [2][]id  // each layer of the other pairs
	layers   [2]batch // for the recursion on each layer of those
	passes   []bool   // for each pair, which of the two kinds it is
	quads    []quad   // the children of pairs that are about to be looked up
	pairs    []id
}

// pairResults is [worker.computeResults] for pairs whose layers are of the given level.
func (w *worker) pairResults(pairs []id, level int) []id {
	if w.pairBatches == nil {
		w.pairBatches = make([]pairBatch, maxLevels)
	}
	b := &w.pairBatches[level]
	w.sortPairs(b, pairs, level)
	if !w.solve(b.passing, level) || !w.solveTouching(b, level) {
		return nil
	}

	b.quads = b.quads[:0]
	passing := b.passing
	touching := 0
	for _, passes := range b.passes {
		var result layers
		if passes {
			result = layers(passing)
			passing = passing[len(result):]
		} else {
			result = layers{b.layers[0].parts[touching], b.layers[1].parts[touching]}
			touching++
		}
		b.quads = append(b.quads, result.quad())
	}
	b.pairs = w.appendNodes(b.pairs[:0], b.quads)
	return b.pairs
}

// sortPairs puts the layers of each pair in b.passing or in b.touching.
func (w *worker) sortPairs(b *pairBatch, pairs []id, level int) {
	b.passes = b.passes[:0]
	b.passing = b.passing[:0]
	b.touching = [2][]id{b.touching[0][:0], b.touching[1][:0]}
	for _, pair := range pairs {
		l := w.layersOf(pair)
		passes := w.neverTouch(l, level)
		b.passes = append(b.passes, passes)
		if passes {
			b.passing = append(b.passing, l[0], l[1])
		} else {
			b.touching[0] = append(b.touching[0], l[0])
			b.touching[1] = append(b.touching[1], l[1])
		}
		if passes && l[0] != 0 && l[1] != 0 {
			w.passes++
		}
	}
}

// solveTouching leaves the results of b.touching in the parts of b.layers. It reports
// false if the round stops first. Its steps are those of [worker.computeResults].
func (w *worker) solveTouching(b *pairBatch, level int) bool {
	count := len(b.touching[0])
	if count == 0 {
		return true
	}
	if level == w.round.blockLevel {
		return w.solveMerged(b)
	}

	isShortStep := w.round.exponent < level-2
	for i := range b.layers {
		layer := &b.layers[i]
		w.listNineParts(layer, b.touching[i])
		if isShortStep {
			w.takeMiddles(layer, level-1)
		} else {
			layer.parts = w.appendNodes(layer.parts, layer.quads)
		}
	}
	if !isShortStep && !w.solveParts(b, level-1) {
		return false
	}

	for i := range b.layers {
		layer := &b.layers[i]
		layer.groupNineIntoFour(count)
		layer.parts = w.appendNodes(layer.parts[:0], layer.quads)
	}
	if !w.solveParts(b, level-1) {
		return false
	}

	for i := range b.layers {
		layer := &b.layers[i]
		layer.groupFourIntoOne(count)
		layer.parts = w.appendNodes(layer.parts[:0], layer.quads)
	}
	return true
}

// solveParts pairs up the parts of the two layers, which are of the given level, and
// replaces them by their results. It reports false if the round stops first.
func (w *worker) solveParts(b *pairBatch, level int) bool {
	first, second := b.layers[0].parts, b.layers[1].parts
	b.quads = resized(b.quads, len(first))
	for i := range b.quads {
		b.quads[i] = layers{first[i], second[i]}.quad()
	}
	b.pairs = w.appendNodes(b.pairs[:0], b.quads)
	if !w.solve(b.pairs, level+1) {
		return false
	}
	for i, result := range b.pairs {
		l := w.layersOf(result)
		first[i], second[i] = l[0], l[1]
	}
	return true
}

// solveMerged is [worker.solveTouching] for blocks.
func (w *worker) solveMerged(b *pairBatch) bool {
	b.quads = resized(b.quads, len(b.touching[0]))
	for i := range b.quads {
		first := w.nodes.Items[b.touching[0][i]].children
		second := w.nodes.Items[b.touching[1][i]].children
		for q := range b.quads[i] {
			b.quads[i][q] = w.mergeLeaves(first[q], second[q])
		}
	}
	merged := w.appendNodes(b.pairs[:0], b.quads)
	b.pairs = merged

	first, second := &b.layers[0], &b.layers[1]
	first.parts = append(first.parts[:0], merged...)
	if !w.solve(first.parts, w.round.blockLevel) {
		return false
	}
	second.parts = resized(second.parts, len(merged))
	clear(second.parts)
	for i, block := range merged {
		if w.directionsOf(block, w.round.blockLevel)&backwards != 0 {
			second.parts[i] = first.parts[i]
			first.parts[i] = 0
		}
	}
	return true
}

// mergeLeaves returns the leaf that has the cells of both a and b.
func (w *worker) mergeLeaves(a, b id) id {
	if a == 0 || b == 0 {
		return a | b
	}
	merged := w.mergedCells(layers{a, b})
	return w.findLeaf(merged, hashLeaf(merged))
}

// mergedCells returns the cells that are in either layer of a leaf.
func (s *store) mergedCells(l layers) []kernel.Leaf {
	if l[1] == 0 {
		return s.leafCells(l[0])
	}
	// Only a rule of one plane has a second layer.
	merged := s.leafCells(l[0])[0]
	for i, word := range s.leafCells(l[1])[0] {
		merged[i] |= word
	}
	return []kernel.Leaf{merged}
}

func (p *Plane) makePair(l layers) id { return p.makeNode(l.quad()) }

// rootLayers returns the layers of the pattern. Plain HashLife has only the first.
func (p *Plane) rootLayers() layers {
	if p.isPair(p.root) {
		return p.layersOf(p.root)
	}
	return layers{p.root}
}
