package hashlife

import (
	"life/engine/cells"
	"life/engine/internal/kernel"
)

// Load replaces the pattern, and keeps what is known about squares.
func (p *Plane) Load(set cells.Set, generation int64) error {
	p.centre, p.generation, p.reach = set.Centre(), generation, firstReach
	p.cameAsTree = set.IsTree()
	tree := set.TreeWithin(p.centre, p.limit.Spare())
	if tree == nil {
		p.root = 0
		return p.limit.Exceeded()
	}
	p.importTree(tree)
	if p.full {
		p.collect(0)
		p.importTree(tree)
	}
	if p.full {
		p.root = p.collect(0)
		return p.limit.Exceeded()
	}
	return nil
}

func (p *Plane) importTree(tree *cells.Tree) {
	made := make([]id, tree.Len())
	var convert func(n cells.Node, level int) id
	convert = func(n cells.Node, level int) id {
		if n != 0 && made[n] == 0 && !p.full {
			switch {
			case level == cells.LeafLevel:
				made[n] = p.importSmallLeaf(tree.Leaf(n))
			case level < p.blockLevel:
				made[n] = p.importLeaf(tree, tree.Children(n))
			default:
				var children quad
				for q, child := range tree.Children(n) {
					children[q] = convert(child, level-1)
				}
				made[n] = p.join(children)
			}
		}
		return made[n]
	}
	root, level := tree.Root()
	if level >= p.blockLevel {
		p.root, p.level = convert(root, level), level
		return
	}
	// A root must have children, so each quarter gets a leaf of its own.
	var children quad
	for q, quarter := range tree.Children(root) {
		var quarters cells.Quadrants
		quarters[3-q] = quarter
		children[q] = p.importLeaf(tree, quarters)
	}
	p.root, p.level = p.join(children), p.blockLevel
}

func (p *Plane) importLeaf(tree *cells.Tree, quarters cells.Quadrants) id {
	var room [cells.MaxPlanes]kernel.Leaf
	planes := room[:p.planes]
	for q, quarter := range quarters {
		words := tree.Leaf(quarter)
		for plane := range planes {
			for y := range 8 {
				planes[plane].AddRow(q/2*8+y, words[plane]>>(8*y)&0xff<<(q%2*8))
			}
		}
	}
	return p.leaf(planes)
}

// hasSmallLeaves reports whether a leaf is one of a [cells.Tree], with a word for each plane.
func (p *Plane) hasSmallLeaves() bool { return p.blockLevel == cells.LeafLevel+1 }

func (p *Plane) importSmallLeaf(words cells.Leaf) id {
	var room [cells.MaxPlanes]kernel.Leaf
	for i := range p.planes {
		copy(room[i][:], words[i*len(room[i]):])
	}
	return p.leaf(room[:p.planes])
}

func (p *Plane) smallLeaf(n id) (words cells.Leaf) {
	for i, part := range p.leaves.Items[n&^leafBit:][:p.planes] {
		copy(words[i*len(part):], part[:])
	}
	return words
}

// Cells returns the pattern, as a tree.
func (p *Plane) Cells() (cells.Set, error) {
	if p.level > cells.MaxLevel {
		return cells.Set{}, cells.ErrTooFar
	}
	var b cells.TreeBuilder
	made, spare := map[id]cells.Node{0: 0}, p.limit.Spare()
	var convert func(n id) cells.Node
	convert = func(n id) cells.Node {
		if converted, ok := made[n]; ok || b.Size() > spare {
			return converted
		}
		if n&leafBit != 0 && p.hasSmallLeaves() {
			made[n] = b.Leaf(p.smallLeaf(n))
			return made[n]
		}
		var children cells.Quadrants
		for q := range children {
			if n&leafBit != 0 {
				children[q] = b.Leaf(quarterOf(p.leaves.Items[n&^leafBit:][:p.planes], q))
			} else {
				children[q] = convert(p.nodes.Items[n].children[q])
			}
		}
		converted := b.Branch(children)
		made[n] = converted
		return converted
	}
	root := convert(p.root)
	if b.Size() > spare {
		return cells.Set{}, p.limit.Exceeded()
	}
	set := b.Set(root).Translate(p.centre)
	if !set.Bounds().In(cells.Everywhere()) {
		return cells.Set{}, cells.ErrTooFar
	}
	return set, nil
}

func quarterOf(planes []kernel.Leaf, q int) (words cells.Leaf) {
	for plane := range planes {
		for y := range 8 {
			words[plane] |= planes[plane].Row(q/2*8+y) >> (q % 2 * 8) & 0xff << (8 * y)
		}
	}
	return words
}

// join returns the square with the given children, between rounds.
func (p *Plane) join(children quad) id {
	n := p.workers[0].findNode(&children, hashQuad(&children))
	if p.workers[0].starved && p.feed() {
		return p.join(children)
	}
	return n
}

// leaf returns the leaf with the given planes, between rounds.
func (p *Plane) leaf(planes []kernel.Leaf) id {
	n := p.workers[0].findLeaf(planes, hashLeaf(planes))
	if p.workers[0].starved && p.feed() {
		return p.leaf(planes)
	}
	return n
}
