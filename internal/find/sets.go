package find

import (
	"context"
	"iter"

	"life/engine/cells"
)

// This file has the operations on sets that package cells lacks. None expands a tree.

// paint returns the live cells of a set in another state.
func paint(set cells.Set, state cells.State) cells.Set {
	if state == cells.Alive {
		return set
	}
	tree := set.Tree(set.Centre())
	var b cells.TreeBuilder
	made := map[cells.Node]cells.Node{0: 0}
	var remake func(n cells.Node, level int) cells.Node
	remake = func(n cells.Node, level int) cells.Node {
		if done, ok := made[n]; ok {
			return done
		}
		if level == cells.LeafLevel {
			made[n] = b.Leaf(paintLeaf(tree.Leaf(n)[0], state))
			return made[n]
		}
		var children cells.Quadrants
		for q, child := range tree.Children(n) {
			children[q] = remake(child, level-1)
		}
		made[n] = b.Branch(children)
		return made[n]
	}
	return b.Set(remake(tree.Root())).Translate(set.Centre())
}

func paintLeaf(alive uint64, state cells.State) (leaf cells.Leaf) {
	for plane := range leaf {
		if state.Bits()>>plane&1 != 0 {
			leaf[plane] = alive
		}
	}
	return leaf
}

// stamp returns a copy of pattern for each of the corners, with its (0, 0) on that corner.
func stamp(ctx context.Context, pattern, corners cells.Set) (cells.Set, error) {
	const mostCopiedCells = 1 << 22
	if pattern.Empty() {
		return cells.Set{}, nil
	}
	if corners.Count() <= mostCopiedCells/pattern.Count() {
		var b cells.Builder
		for corner := range corners.All() {
			b.AddSet(pattern.Translate(corner), pattern.Bounds().Add(corner))
		}
		return b.Set(), nil
	}
	// There are too many corners to visit, so the corners are copied for each cell instead.
	var copies cells.Set
	for offset, state := range pattern.All() {
		if err := ctx.Err(); err != nil {
			return cells.Set{}, err
		}
		copies = copies.Union(paint(corners, state).Translate(offset))
	}
	return copies, nil
}

// points yields the cells of a set in reading order. Unlike [cells.Set.All], it needs
// little memory even if one row of a tree has billions of cells.
func points(set cells.Set) iter.Seq[cells.Point] {
	return func(yield func(cells.Point) bool) { yieldPoints(set, yield) }
}

func yieldPoints(set cells.Set, yield func(cells.Point) bool) bool {
	const mostAtOnce = 1 << 16
	if !set.IsTree() || set.Count() <= mostAtOnce {
		for p := range set.All() {
			if !yield(p) {
				return false
			}
		}
		return true
	}
	// The box is cut in two, between rows for as long as it has several.
	box := set.Bounds()
	first := box
	second := box
	if box.Rows() > 1 {
		first.Max.Y -= box.Rows() / 2
		second.Min.Y = first.Max.Y
	} else {
		first.Max.X -= box.Cols() / 2
		second.Min.X = first.Max.X
	}
	return yieldPoints(set.Clip(first), yield) && yieldPoints(set.Clip(second), yield)
}
