// Package typed guesses what a person meant by the rows that they typed, pasted or
// saved from a spreadsheet.
//
// [Guess] is a function from the lines of one drawing to its rows of cells, with a
// warning for each guess that may be wrong. A [Judge] answers questions about single
// lines, by which the caller decides where a drawing begins and ends. Neither reads
// any input or keeps any state.
package typed

import (
	"life/engine/cells"
	"life/engine/rule"
	"life/format/internal/fault"
)

// Hints are what is known of a drawing besides its lines.
type Hints struct {
	Judge
	File      string
	FirstLine int // the number of the frame's first line
	Rule      rule.Rule
	Comments  []string // the lines of the frame that were plainly comments

	Detected      bool // the user did not name the format
	BlanksAreDead bool // among "x" and "o", a blank is never a gap between cells
	AsMatrix      bool // the user said that it is a matrix
	AsCells       bool // it is known to be a .cells file
	Headed        bool // it has a header of keys
	Counted       bool // the header gives its population
	Titled        bool // a title above it was skipped
	First         bool // it is the first frame of its input
	AfterXO       bool // an earlier frame was drawn in "x" and "o"
	AfterMark     bool // the frame before it ended with the line "--"
}

// A Result is what was made of a drawing.
type Result struct {
	Size     cells.Point // columns and rows, with any dead margins
	Comments []string    // those of the hints, and the lines that turned out to be comments
	Warnings []*fault.Error
	// GapWarning is for a blank line between rows that were read as one pattern.
	GapWarning *fault.Error
	// Indent is how many blanks stand before every row, where dead cells have a symbol
	// of their own. They are part of Size, as dead cells, but may be only a margin.
	Indent int64
	Dotted bool // dead cells are "."
	Matrix bool // cells are digits, or something separates them
}

// Guess works out which lines are rows, what separates their cells and which
// symbols are alive. It adds the rows to a builder, with the first at y = 0. The
// result has its warnings even if there is an error. The drawing is used up.
func Guess(drawing *Drawing, hints Hints, rows *cells.Builder) (Result, error) {
	g := newGuesser(drawing, hints, rows)
	g.sortOutHashes()
	if g.Unusual || g.Titled {
		g.dropHeadings()
		g.dropBorders()
	}
	g.chooseSeparator()
	g.dropRowLabels()
	err := g.readCells()
	return g.result, err
}

// GuessSymbols is [Guess] for rows that another notation has already parsed, such
// as the arrays of JSON. Each character of a line is one cell.
func GuessSymbols(drawing *Drawing, hints Hints, rows *cells.Builder) (Result, error) {
	g := newGuesser(drawing, hints, rows)
	g.Unusual = true
	g.parsed = true
	err := g.readCells()
	return g.result, err
}

// A guesser holds what one call has worked out so far.
type guesser struct {
	*Drawing
	Hints
	builder *cells.Builder
	result  Result

	parsed    bool // the cells were separated in the file, though not in the lines
	separator byte // or one of noSeparator and blanks
	indent    int  // characters before the first cell, with no separator
	spaced    bool // with no separator, only every second character is a cell

	sizes    []int64 // the one or two numbers above the rows that give their size
	sizeLine line

	fields []field // the buffer of split
}

func newGuesser(drawing *Drawing, hints Hints, rows *cells.Builder) guesser {
	return guesser{Drawing: drawing, Hints: hints, builder: rows, result: Result{Comments: hints.Comments}}
}

func (g *guesser) warn(warning *fault.Error) {
	g.result.Warnings = append(g.result.Warnings, warning)
}

// frameError returns an error about the whole drawing.
func (g *guesser) frameError(format string, args ...any) *fault.Error {
	return fault.AtLine(g.File, g.FirstLine, format, args...)
}

// errorIn returns an error for a byte offset in what is left of a line.
func (g *guesser) errorIn(l line, offset int, format string, args ...any) *fault.Error {
	e := fault.AtLine(g.File, g.FirstLine+int(l.number), format, args...)
	e = e.Quote(g.text[l.start-l.trimmed:l.end], int(l.trimmed)+offset)
	e.Column += int(l.margin)
	return e
}
