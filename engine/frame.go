// Package engine steps patterns.
//
// A [Frame] is one generation. [Load] puts it in a [Universe], which chooses
// an algorithm, and changes its mind as the pattern develops. Every algorithm
// gives the same cells. Package analysis finds out what becomes of a pattern.
package engine

import (
	"errors"
	"fmt"

	"life/engine/analysis"
	"life/engine/cells"
	"life/engine/rule"
)

// A Frame is one generation of a pattern. It is a value: its cells are
// immutable, and its comments must not be changed in place.
type Frame struct {
	Cells      cells.Set
	Rule       rule.Rule // with its grid, whose top-left cell is (0, 0)
	Generation int64
	// Summary is nil unless the cells were left out on request, to save reading them.
	// Then it describes them, and the frame is good only for reporting that.
	Summary *cells.Summary

	Name     string
	Author   string
	Comments []string

	Period   int64   // the period of the steady state that this frame was found to be in, or 0
	RNG      *uint64 // the seed of the soup that it came from, if it did
	Revision int64   // which save of a watched file it came from, or 0
}

// Area returns the cells of a grid. An unbounded axis has every coordinate.
func Area(g rule.Grid) cells.Rect {
	area := cells.Everywhere()
	if g.Cols > 0 {
		area.Min.X = 0
		area.Max.X = g.Cols
	}
	if g.Rows > 0 {
		area.Min.Y = 0
		area.Max.Y = g.Rows
	}
	return area
}

// Extent returns what a drawing of f shows: the whole of a finite grid, and
// otherwise the box around its cells.
func (f Frame) Extent() cells.Rect {
	if grid := f.Rule.Grid(); grid.Finite() {
		return Area(grid)
	}
	if f.Summary != nil {
		return f.Summary.Bounds
	}
	return f.Cells.Bounds()
}

// Check returns an error if f has cells outside its grid, or in a state that
// its rule lacks, or has only a summary of its cells.
func (f Frame) Check() error {
	if f.Summary != nil {
		return errors.New("the frame has only a summary of its cells")
	}
	if !f.Cells.Bounds().In(cells.Everywhere()) {
		return cells.ErrTooFar
	}
	if !f.Cells.Bounds().In(Area(f.Rule.Grid())) {
		return fmt.Errorf("the pattern has cells outside the grid of %s", f.Rule)
	}
	if highest := int(f.Cells.HighestState()); highest >= f.Rule.States() {
		return fmt.Errorf("the pattern has cells in state %d, but rule %s has only %d states", highest, f.Rule, f.Rule.States())
	}
	return nil
}

// Repeats reports whether f is an earlier frame of its run come again, in the
// same place.
func (f Frame) Repeats(earlier Frame) bool { return f.Pattern().Repeats(earlier.Pattern()) }

// Pattern returns f without its remarks, for package analysis.
func (f Frame) Pattern() analysis.Pattern {
	return analysis.Pattern{Cells: f.Cells, Rule: f.Rule, Generation: f.Generation}
}

// dropRemarks removes what was said of an earlier generation, and may be untrue of f.
func (f *Frame) dropRemarks() {
	f.Author = ""
	f.Comments = nil
	f.Period = 0
}

func frameOf(p analysis.Pattern) Frame {
	return Frame{Cells: p.Cells, Rule: p.Rule, Generation: p.Generation}
}
