package engine

import (
	"life/engine/cells"
	"life/engine/internal/memory"
)

// Tree is [cells.Set.Tree] within the cap on memory. Scattered cells need a node
// at almost every level, so a small pattern may give a [*MemoryError].
func (o Options) Tree(set cells.Set, centre cells.Point) (*cells.Tree, error) {
	const small = 1 << 20 // so that small frames need not ask what the machine has
	if tree := set.TreeWithin(centre, small); tree != nil {
		return tree, nil
	}
	// The tree's arrays and maps leave as much again behind them as they grow.
	limit := memory.Limit{Bytes: o.MaxMemory, Shares: o.Siblings}
	if tree := set.TreeWithin(centre, limit.Max()/2); tree != nil {
		return tree, nil
	}
	return nil, limit.Exceeded()
}
