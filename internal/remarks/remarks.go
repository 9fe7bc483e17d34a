// Package remarks knows which of a frame's remarks are about its own cells.
package remarks

import (
	"life/engine/cells"
	"life/format"
)

// WithCells returns p with other cells, such as a part of its own. It leaves out the
// remarks that were about the whole, and need not be true of those cells.
func WithCells(p format.Pattern, set cells.Set) format.Pattern {
	p.Cells = set
	p.Drawn = p.Extent()
	p.Author = ""
	p.Comments = nil
	p.Period = 0
	return p
}
