package check

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"life/engine/cells"
	"life/format"
)

// An answer is the last grid that a program printed.
type answer struct {
	cells      cells.Set // in the case's coordinates, if placed is set
	rows, cols int64
	placed     bool // if not, only the shape of the cells is known
	endsInText bool // words follow the grid, which may be the title of an empty one
}

// fits reports whether the answer has a size that the case allows.
func (a *answer) fits(c testCase) bool {
	sameSize := a.rows == c.rows && a.cols == c.cols
	return sameSize || c.onPlane()
}

// shows reports whether the answer has the given cells.
func (a *answer) shows(want cells.Set) bool { return a.over(want).Equal(want) }

// over returns the answer's cells, ready to be compared with the given ones. If only their
// shape is known, it moves them so that the two sets have the same top-left corner.
func (a *answer) over(other cells.Set) cells.Set {
	if a.placed {
		return a.cells
	}
	return a.cells.PlacedAt(other.Bounds().Min)
}

// read finds the answer in what a program printed. Its errors are sentences for the report.
func (d Dialect) read(output []byte, c testCase) (*answer, error) {
	text := string(output)
	if !d.From.Traits().Binary { // The bytes of a picture may look like escape codes.
		text = withoutEscapeCodes(text)
	}
	last, err := lastPattern(text, d.From)
	if kind := cmp.Or(d.From, last.Format); kind != "" && !isTextDrawing(kind) {
		// Such a format says for itself where a frame starts and ends.
		return d.readWhole(last, err, text, c)
	}

	// A program that reads a list of cells often prints one without the header.
	if d.From == "" && isListOfCells(d.To) {
		if list, err := lastPattern(text, d.To); err == nil || errors.Is(err, format.ErrEmpty) {
			return d.readWhole(list, err, text, c)
		}
	}
	return d.readDrawing(last, err, text, c)
}

func isListOfCells(f format.Format) bool { return f == format.Life106 || f == format.Seed1 }

// readWhole returns the answer of a text that is no drawing, given what [lastPattern] made of it.
func (d Dialect) readWhole(last format.Pattern, readError error, text string, c testCase) (*answer, error) {
	switch {
	case errors.Is(readError, format.ErrEmpty):
		// A list of no cells has no lines.
		return noCells(c), nil
	case readError != nil:
		return nil, d.whyUnreadable(text, readError)
	}
	return d.answerOf(last, text, c), nil
}

func noCells(c testCase) *answer { return &answer{rows: c.rows, cols: c.cols, placed: true} }

// readDrawing prefers the last block of rows. The reader's own last frame is the second
// choice, since it knows more kinds of table, such as a list of lists on one line. If
// neither has the right size, one is still returned, as it may be the grid transposed.
func (d Dialect) readDrawing(last format.Pattern, readError error, text string, c testCase) (*answer, error) {
	block, err := d.lastDrawing(text, c)
	if block != nil && block.fits(c) {
		return block, nil
	}
	if readError == nil && !d.Symbols.given() {
		if table := d.answerOf(last, text, c); block == nil || table.fits(c) {
			return table, nil
		}
	}
	if block == nil && err == nil {
		err = d.whyUnreadable(text, readError)
	}
	return block, err
}

func (d Dialect) whyUnreadable(text string, readError error) error {
	fault, isFault := errors.AsType[*format.Error](readError)
	switch {
	case strings.TrimSpace(text) == "":
		return errors.New("the program's answer is empty")
	case d.Symbols.given():
		return fmt.Errorf("the program's answer has no grid of %q and %q", d.Symbols.Dead, d.Symbols.Alive)
	case isFault && fault.Line > 0:
		return fmt.Errorf("the program's answer is not a grid: in its line %d, %s", fault.Line, fault.Problem)
	}
	return fmt.Errorf("the program's answer is not a grid: %w", readError)
}

// lastPattern returns the last frame of a text. After an error, it is the last that could be read.
func lastPattern(text string, from format.Format) (last format.Pattern, err error) {
	for pattern, err := range format.Read(strings.NewReader(text), format.ReadOptions{From: from, RuleGiven: true}) {
		if err != nil {
			return last, err
		}
		last = pattern
	}
	return last, nil
}

// positionLine matches the lines by which an RLE file says where its cells are.
var positionLine = regexp.MustCompile(`(?im)^#(CXRLE.*Pos|[PR] +-?[0-9])`)

// answerOf puts a pattern that was read in the coordinates of its case.
func (d Dialect) answerOf(p format.Pattern, text string, c testCase) *answer {
	hasPosition := p.Format.Keeps()&format.KeepsPosition != 0
	if p.Format == format.RLE {
		hasPosition = positionLine.MatchString(text)
	}
	a := &answer{cells: p.Cells, rows: c.rows, cols: c.cols, placed: true}
	grid := p.Rule.Grid()
	switch {
	case c.onPlane():
		// The program can only know the position if it was given one.
		wasPlaced := d.To.Traits().Drawing || d.To.Keeps()&format.KeepsPosition != 0
		a.placed = hasPosition && wasPlaced && grid.IsPlane()
	case grid.Finite():
		a.rows, a.cols = grid.Rows, grid.Cols
	case p.Format.Traits().Axes == format.FromBottomLeft:
		// Its rows count up from the bottom of the grid.
		a.cells = p.Cells.Translate(cells.Point{Y: c.rows})
	case !hasPosition:
		a.cells = p.Cells.Translate(cells.Point{}.Sub(p.Drawn.Min))
		a.rows, a.cols = p.Drawn.Rows(), p.Drawn.Cols()
	}
	return a
}
