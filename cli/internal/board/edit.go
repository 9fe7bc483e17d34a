package board

import (
	"cmp"

	"life/engine"
	"life/engine/cells"
	"life/pipe"
	"life/pipe/transform"
)

// edit makes f the present, unless its rule cannot run or its cells do not suit the rule.
func (b *Board) edit(f pipe.Frame) error {
	if err := cmp.Or(f.Rule.Runnable(), f.Check()); err != nil {
		return err
	}
	b.moments.Push(b.newEdit(f.Frame))
	b.afterJump()
	return nil
}

// Draw sets the cells along a line. A line that continues a stroke is undone
// together with it.
func (b *Board) Draw(from, to cells.Point, state cells.State, continues bool) error {
	f := b.Frame()
	// A set cannot hold dead cells, so those to be killed are gathered as live ones.
	drawnState := cmp.Or(state, cells.Alive)
	area := engine.Area(f.Rule.Grid())
	line := to.Sub(from)
	steps := max(line.X, -line.X, line.Y, -line.Y, 1)
	var drawn cells.Builder
	for step := range steps + 1 {
		cell := from.Add(cells.Point{X: line.X * step / steps, Y: line.Y * step / steps})
		if cell.In(area) {
			drawn.Add(cell, drawnState)
		}
	}
	if state == cells.Dead {
		return b.setCells(f.Cells.Minus(drawn.Set()), continues)
	}
	return b.setCells(f.Cells.Union(drawn.Set()), continues)
}

// Stamp adds cells, which must lie on the grid or wrap round it.
func (b *Board) Stamp(set cells.Set) error {
	f, err := new(transform.Editor).Fit(b.Frame().Frame, set)
	if err != nil {
		return err
	}
	return b.setCells(b.Frame().Cells.Union(f.Cells), false)
}

// setCells replaces the cells, as an edit of its own unless it continues the last.
func (b *Board) setCells(set cells.Set, continues bool) error {
	f := b.Frame()
	if f.Cells.Equal(set) {
		return nil
	}
	f.Cells = set
	f.RNG = nil // The cells are no longer the soup that this number makes.
	presentIsEdit := !b.moments.Now().Stepped && b.moments.Len() > 1
	if continues && presentIsEdit {
		b.moments.Replace(b.newEdit(f.Frame))
		b.afterJump()
		return nil
	}
	return b.edit(f)
}

// Clear kills every cell, and stops at generation 0.
func (b *Board) Clear() error { return b.Load(pipe.Frame{}) }

// Load replaces the cells by a pattern, centred on the board's grid and under its rule.
func (b *Board) Load(pattern pipe.Frame) error {
	b.toRun = 0
	pattern.Format = b.origin.Format
	setup := pipe.Setup{Rule: new(b.rule()), RuleGrid: true, Center: !b.rule().Grid().IsPlane()}
	f, err := setup.Apply(pattern)
	if err != nil {
		return err
	}
	return b.edit(f)
}

// Soup fills the grid at random, or on the plane a square of the given side.
func (b *Board) Soup(side int64, seed uint64) error {
	grid := b.rule().Grid()
	return b.Load(pipe.Soup(cmp.Or(grid.Cols, side), cmp.Or(grid.Rows, side), 0.5, seed))
}
