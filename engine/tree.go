package engine

import "life/engine/cells"

// Tree is [cells.Set.Tree] within the cap on memory. Scattered cells need a node
// at almost every level, so a small pattern may give a [*MemoryError].
func (o Options) Tree(set cells.Set, centre cells.Point) (*cells.Tree, error) {
	// Most trees are small enough for any cap, which saves asking how much memory the
	// machine has.
	const small = 1 << 20
	if tree := set.TreeWithin(centre, small); tree != nil {
		return tree, nil
	}
	// As the tree's arrays and maps grow, they leave garbage of about their own size. So
	// the tree gets half of the cap.
	limit := o.limit()
	if tree := set.TreeWithin(centre, limit.Max()/2); tree != nil {
		return tree, nil
	}
	return nil, limit.Exceeded()
}
