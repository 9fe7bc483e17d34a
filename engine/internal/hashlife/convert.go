package hashlife

import (
	"life/engine/cells"
	"life/engine/internal/kernel"
)

// This file copies patterns between the store and a [cells.Tree], whose leaves are
// 8×8 cells. A small leaf of the store is one of those, and a large leaf is four.

const treeLeafSide = 1 << cells.LeafLevel

// hasSmallLeaves reports whether the store's leaves are the size of a tree's.
func (p *Plane) hasSmallLeaves() bool { return p.blockLevel == cells.LeafLevel+1 }

// Load replaces the pattern. The results that are known stay in the store.
func (p *Plane) Load(set cells.Set, generation int64) error {
	p.centre = set.Centre()
	p.generation = generation
	p.maxExponent = firstExponent
	p.justLoadedTree = set.IsTree()
	tree := set.TreeWithin(p.centre, p.limit.Spare())
	if tree == nil {
		p.root = 0
		return p.limit.Exceeded()
	}
	p.importTree(tree)
	if p.full {
		// The squares of earlier patterns may be in the way, so try once more without them.
		p.collect(0)
		p.importTree(tree)
	}
	if p.full {
		p.root = p.collect(0)
		return p.limit.Exceeded()
	}
	return nil
}

// importTree copies a tree into the store, and makes it the root.
func (p *Plane) importTree(tree *cells.Tree) {
	root, level := tree.Root()
	if level < p.blockLevel {
		p.setRoot(p.importTinyTree(tree, root), p.blockLevel)
		return
	}

	imported := make([]id, tree.Len())
	var importNode func(n cells.Node, level int) id
	importNode = func(n cells.Node, level int) id {
		if n == 0 || imported[n] != 0 || p.full {
			return imported[n]
		}
		switch {
		case level == cells.LeafLevel:
			imported[n] = p.importSmallLeaf(tree.Leaf(n))
		case level < p.blockLevel:
			imported[n] = p.importLargeLeaf(tree, tree.Children(n))
		default:
			var children quad
			for q, child := range tree.Children(n) {
				children[q] = importNode(child, level-1)
			}
			imported[n] = p.makeNode(children)
		}
		return imported[n]
	}
	p.setRoot(importNode(root, level), level)
}

// setRoot makes a square the whole pattern. If there are layers, it all goes in the
// first one, and the first generations of the next step sort it.
func (p *Plane) setRoot(n id, level int) {
	if p.isLayered {
		n = p.makePair(layers{n})
	}
	p.root = n
	p.level = level
}

// importTinyTree imports a tree that is only the size of a large leaf. The root of a
// plane must be a node, so this returns a block with the tree in its middle.
func (p *Plane) importTinyTree(tree *cells.Tree, root cells.Node) id {
	var children quad
	for q, quarter := range tree.Children(root) {
		var quarters cells.Quadrants
		quarters[opposite(q)] = quarter
		children[q] = p.importLargeLeaf(tree, quarters)
	}
	return p.makeNode(children)
}

// importLargeLeaf joins four leaves of a tree into one of the store.
func (p *Plane) importLargeLeaf(tree *cells.Tree, quarters cells.Quadrants) id {
	var buffer [cells.MaxPlanes]kernel.Leaf
	planes := buffer[:p.leafLength]
	for q, quarter := range quarters {
		words := tree.Leaf(quarter)
		left, top := quarterCorner(q)
		for plane := range planes {
			for y := range treeLeafSide {
				row := words[plane] >> (y * treeLeafSide) & 0xff
				planes[plane].AddRow(top+y, row<<left)
			}
		}
	}
	return p.makeLeaf(planes)
}

// exportQuarter returns one quarter of a large leaf, as a leaf of a tree.
func exportQuarter(planes []kernel.Leaf, q int) (words cells.Leaf) {
	left, top := quarterCorner(q)
	for plane := range planes {
		for y := range treeLeafSide {
			row := planes[plane].Row(top+y) >> left & 0xff
			words[plane] |= row << (y * treeLeafSide)
		}
	}
	return words
}

// quarterCorner returns where quadrant q of a large leaf starts.
func quarterCorner(q int) (left, top int) { return q % 2 * treeLeafSide, q / 2 * treeLeafSide }

// importSmallLeaf stores a leaf of a tree as it is, with four planes to a [kernel.Leaf].
func (p *Plane) importSmallLeaf(words cells.Leaf) id {
	var buffer [cells.MaxPlanes]kernel.Leaf
	for i := range p.leafLength {
		copy(buffer[i][:], words[i*len(buffer[i]):])
	}
	return p.makeLeaf(buffer[:p.leafLength])
}

func exportSmallLeaf(leaf []kernel.Leaf) (words cells.Leaf) {
	for i, part := range leaf {
		copy(words[i*len(part):], part[:])
	}
	return words
}

// Cells returns the pattern, as a tree.
func (p *Plane) Cells() (cells.Set, error) {
	if p.level > cells.MaxLevel {
		return cells.Set{}, cells.ErrTooFar
	}
	e := exporter{plane: p, exported: map[layers]cells.Node{{}: 0}, maxBytes: p.limit.Spare()}
	root := e.export(p.rootLayers())
	if e.isTooLarge() {
		return cells.Set{}, p.limit.Exceeded()
	}
	set := e.tree.Set(root).Translate(p.centre)
	if !set.Bounds().In(cells.Everywhere()) {
		return cells.Set{}, cells.ErrTooFar
	}
	return set, nil
}

// An exporter copies squares from the store to a new tree.
type exporter struct {
	plane    *Plane
	tree     cells.TreeBuilder
	exported map[layers]cells.Node
	maxBytes int64
}

func (e *exporter) isTooLarge() bool { return e.tree.Size() > e.maxBytes }

// export returns the tree's copy of a square, with its layers merged. Once the tree is
// too large, it copies no more.
func (e *exporter) export(l layers) cells.Node {
	exported, ok := e.exported[l]
	if ok || e.isTooLarge() {
		return exported
	}
	p := e.plane
	var children cells.Quadrants
	switch {
	case !isLeaf(l[0]) && !isLeaf(l[1]):
		first, second := p.nodes.Items[l[0]].children, p.nodes.Items[l[1]].children
		for q := range children {
			children[q] = e.export(layers{first[q], second[q]})
		}
		exported = e.tree.Branch(children)
	case p.hasSmallLeaves():
		exported = e.tree.Leaf(exportSmallLeaf(p.mergedCells(l)))
	default:
		leaf := p.mergedCells(l)
		for q := range children {
			children[q] = e.tree.Leaf(exportQuarter(leaf, q))
		}
		exported = e.tree.Branch(children)
	}
	e.exported[l] = exported
	return exported
}

// makeNode returns the node with the given children, and grows the store if it must.
// If the store cannot grow, p.full is set. It must not be called during a round.
func (p *Plane) makeNode(children quad) id {
	w := p.workers[0]
	n := w.findNode(&children, hashQuad(&children))
	if w.outOfRoom && p.growStore() {
		return p.makeNode(children)
	}
	return n
}

// makeLeaf does for a leaf what [Plane.makeNode] does for a node.
func (p *Plane) makeLeaf(leaf []kernel.Leaf) id {
	w := p.workers[0]
	n := w.findLeaf(leaf, hashLeaf(leaf))
	if w.outOfRoom && p.growStore() {
		return p.makeLeaf(leaf)
	}
	return n
}
