package check

import (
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
}

// fits reports whether the answer has a size that the case allows.
func (a *answer) fits(c testCase) bool { return c.onPlane() || a.rows == c.rows && a.cols == c.cols }

// shows reports whether the answer has the given cells.
func (a *answer) shows(want cells.Set) bool { return a.over(want).Equal(want) }

// over returns the answer's cells where they can be compared with the given ones.
func (a *answer) over(other cells.Set) cells.Set {
	if a.placed {
		return a.cells
	}
	return a.cells.PlacedAt(other.Bounds().Min)
}

// read finds the answer in what a program printed. Its errors are sentences for the report.
func (d Dialect) read(output []byte, c testCase) (*answer, error) {
	text := string(output)
	if d.From != format.PBM && d.From != format.PNG { // Their bytes may look like escape codes.
		text = withoutEscapeCodes(text)
	}
	whole, err := lastPattern(text, d.From)

	// A format with a header says for itself where a frame starts and ends.
	hasHeader := d.From != "" && !isTextDrawing(d.From) || whole.Format != "" && !isTextDrawing(whole.Format)
	if hasHeader && err == nil {
		return d.answerOf(whole, text, c), nil
	}

	var found *answer
	if !hasHeader {
		found = d.lastDrawing(text, c)
	}
	if found != nil && found.fits(c) {
		return found, nil
	}
	// The reader knows more kinds of table, such as a list of lists on one line.
	if err == nil && !d.Symbols.given() {
		if table := d.answerOf(whole, text, c); found == nil || table.fits(c) {
			return table, nil
		}
	}
	if found != nil {
		return found, nil
	}

	// Where there is no grid to draw, a program may print nothing if no cell is alive.
	if strings.TrimSpace(text) == "" && (c.onPlane() || hasHeader) {
		return &answer{rows: c.rows, cols: c.cols, placed: true}, nil
	}
	return nil, d.whyUnreadable(text, err)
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
