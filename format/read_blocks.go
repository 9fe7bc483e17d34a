package format

import (
	"bytes"
	"slices"
	"strings"

	"life/engine/cells"
	"life/format/internal/fault"
	"life/format/internal/typed"
	"life/internal/plural"
)

// Programs often print one generation after another, with a blank line between. That
// is also what one tall drawing looks like, so only the height of the caller's grid
// can tell them apart. This file makes a frame of each block of such a drawing.
//
// The drawing is first read whole. A block with no live cells could not say by
// itself which symbol is alive, and a drawing that fits the grid stays one frame.

// findBlocks decides whether the drawing that was just read is several frames.
func (r *drawingReader) findBlocks() error {
	// Such a header describes all the rows below it as one frame.
	if r.header.counted || r.header.positioned || !r.Rule.Grid().IsPlane() {
		return nil
	}
	blocks := r.drawing.Blocks()
	if len(blocks) == 0 || r.boxOf(blocks[0]) == r.Drawn {
		return nil
	}
	rows := blocks[0].Rows
	odd := slices.IndexFunc(blocks, func(b typed.Block) bool { return b.Rows != rows })
	isSeveralFrames := len(blocks) > 1 && rows == r.options.GridRows && r.isTooTallForGrid()
	switch {
	case isSeveralFrames && odd >= 0:
		return fault.AtLine(r.in.File(), r.firstLine+blocks[odd].Line,
			"the block that starts here has %s, but the grid and the blocks above it have %d", plural.Count(blocks[odd].Rows, "row"), rows)
	case isSeveralFrames:
		r.blocks = blocks
	case odd < 0 && rows > 1:
		r.Block = r.boxOf(blocks[0])
	}
	return nil
}

// boxOf returns where a block's symbols are in the drawing.
func (d *draft) boxOf(block typed.Block) cells.Rect {
	return cells.Box(d.indent, block.Top, d.Drawn.Cols()-d.indent, block.Rows)
}

// isTooTallForGrid reports whether the drawing's live cells cannot all lie on the caller's grid.
func (r *drawingReader) isTooTallForGrid() bool {
	live := r.Cells.Bounds()
	if r.options.Movable {
		return live.Rows() > r.options.GridRows
	}
	return live.Max.Y > r.options.GridRows
}

// fillsGrid reports whether the last rows so far are a whole block.
func (r *drawingReader) fillsGrid() bool { return r.drawing.EndsInBlockOf(r.options.GridRows) }

// mayBeDivider accepts a line such as "=====", unless its mark may be a live cell.
func (r *drawingReader) mayBeDivider(text []byte) bool {
	return typed.IsUnderline(text) && text[0] != '*' && strings.IndexByte(r.options.Alive, text[0]) < 0
}

// isDividerBelowBlock accepts a divider that follows a whole block. If the drawing has
// that mark elsewhere, the line is a row instead.
func (r *drawingReader) isDividerBelowBlock(text []byte) bool {
	return r.mayBeDivider(text) && r.fillsGrid() && !r.drawing.Has(string(text[0]))
}

// isDividerAboveFirstBlock accepts a divider that stands above all the rows, if it is
// repeated just where a whole block would end.
func (r *drawingReader) isDividerAboveFirstBlock(text []byte) bool {
	if r.begun || r.options.GridRows == 0 || !r.mayBeDivider(text) {
		return false
	}
	mark := text[0]
	rows := int64(-1) // The first line ahead is the divider itself.
	for line := range r.in.Ahead {
		if rows >= 0 && bytes.IndexByte(line, mark) >= 0 {
			return rows == r.options.GridRows && typed.IsUnderline(line)
		}
		if len(line) > 0 {
			rows++
		}
		if rows > r.options.GridRows {
			break
		}
	}
	return false
}

// patterns yields the draft, or each of its blocks.
func (d *draft) patterns(yield func(Pattern) bool) {
	if d.blocks == nil {
		yield(d.Pattern)
		return
	}
	cols := d.Drawn.Cols()
	for i, block := range d.blocks {
		p := d.Pattern
		p.Cells = d.Cells.Clip(cells.Box(0, block.Top, cols, block.Rows)).Translate(cells.Point{Y: -block.Top})
		p.Drawn = cells.Box(0, 0, cols, block.Rows)
		if d.indent > 0 {
			p.Block = d.boxOf(typed.Block{Rows: block.Rows})
		}
		if i > 0 {
			p.Comments = nil
		}
		if !yield(p) {
			return
		}
	}
}
