package engine

import (
	"life/engine/cells"
	"life/engine/rule"
)

// Symmetries returns the orientations in which a pattern behaves as it did,
// under the given rule on the plane.
func Symmetries(r rule.Rule) []cells.Orientation {
	var found []cells.Orientation
	for o := range cells.Orientations {
		if c, ok := r.Counting(); ok && c.Shape != rule.Hexagon || orientTable(r.Table(), o) == r.Table() {
			found = append(found, o)
		}
	}
	return found
}

func orientTable(t rule.Table, o cells.Orientation) rule.Table {
	return rule.TableOf(func(arrangement uint) bool {
		var turned uint
		for i := range int64(9) {
			to := o.Apply(cells.Point{X: i%3 - 1, Y: i/3 - 1}).Sub(o.Apply(cells.Point{}))
			turned |= arrangement >> i & 1 << ((to.Y+1)*3 + to.X + 1)
		}
		return t.Next(turned)
	})
}
