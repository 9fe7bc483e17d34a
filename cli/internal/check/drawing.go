package check

import (
	"slices"
	"strings"
	"unicode/utf8"

	"life/engine/cells"
)

// A program prints its grid among other text: titles, earlier generations, a count of the
// cells. This file finds the last block of lines that are rows of cells.

const (
	// usualSymbols are the characters that may be cells where the user has named none.
	usualSymbols = "xXoO.*#01"
	// separators may stand between and around cells. The last one follows some emoji.
	separators = " \t,;|[]()'\"\ufe0f"
)

// A row is one line of a drawing.
type row struct {
	line    string // as it was printed
	symbols string // without separators
}

func (r row) width() int64 { return int64(utf8.RuneCountInString(r.symbols)) }

// lastDrawing returns the last drawing in a text, or nil if it has none that can be read.
func (d Dialect) lastDrawing(text string, c testCase) *answer {
	rows := d.lastBlock(splitLines(text), c)
	if len(rows) == 0 {
		return nil
	}
	// Generations may follow one another with no line between them.
	maybeTransposed := int64(len(rows)) == c.cols && rows[0].width() == c.rows
	if !c.onPlane() && len(rows)%int(c.rows) == 0 && !maybeTransposed {
		rows = rows[len(rows)-int(c.rows):]
	}
	if d.Symbols.given() {
		return d.Symbols.read(rows, c)
	}

	// The reader tells which of the usual symbols is alive. Separators are taken out where
	// that leaves rows of one width, and otherwise its blanks may be dead cells.
	regular := !slices.ContainsFunc(rows, func(r row) bool { return r.width() != rows[0].width() })
	regular = regular && (c.onPlane() || rows[0].width() == c.cols || maybeTransposed)
	var drawing strings.Builder
	for _, r := range rows {
		if regular {
			drawing.WriteString(r.symbols + "\n")
		} else {
			drawing.WriteString(r.line + "\n")
		}
	}
	pattern, err := lastPattern(drawing.String(), "")
	if err != nil {
		return nil
	}
	return d.answerOf(pattern, "", c)
}

// lastBlock returns the last lines in a row that are all rows of cells. A single line,
// such as "...", is passed over unless the grid may have only one row.
func (d Dialect) lastBlock(lines []string, c testCase) []row {
	// If blanks are dead and lines do not end in them, an empty line is a row.
	emptyRows := d.Symbols.Dead == ' ' && !slices.ContainsFunc(lines, func(line string) bool { return strings.HasSuffix(line, " ") })
	isComplete := func(block []row) bool { return len(block) > 1 || len(block) == 1 && (c.rows == 1 || c.onPlane()) }

	var block []row // from the last row up
	for _, line := range slices.Backward(lines) {
		r, isRow := d.rowOf(line, c)
		if isRow || emptyRows && line == "" {
			block = append(block, r)
			continue
		}
		if isComplete(block) {
			break
		}
		block = nil
	}
	if !isComplete(block) {
		return nil
	}
	slices.Reverse(block)

	// An empty line below a grid that has all its rows is only a gap.
	for len(block) > int(c.rows) && block[len(block)-1].line == "" {
		block = block[:len(block)-1]
	}
	return block
}

// rowOf reports whether a line is a row of cells.
func (d Dialect) rowOf(line string, c testCase) (r row, isRow bool) {
	alphabet := usualSymbols
	if d.Symbols.given() {
		alphabet = string([]rune{d.Symbols.Dead, d.Symbols.Alive})
	}
	var symbols strings.Builder
	for _, character := range line {
		switch {
		case strings.ContainsRune(alphabet, character):
			symbols.WriteRune(character)
		case !strings.ContainsRune(separators, character):
			return row{}, false
		}
	}
	r = row{line: line, symbols: symbols.String()}

	// A short number, such as the generation "10", is a title.
	isNumber := strings.Trim(r.symbols, "01") == "" && !c.onPlane() && r.width() < min(c.rows, c.cols)
	return r, r.symbols != "" && !isNumber
}

// read returns the answer that some rows draw.
func (s Symbols) read(rows []row, c testCase) *answer {
	a := &answer{rows: int64(len(rows)), placed: !c.onPlane()}
	var b cells.Builder
	for y, r := range rows {
		a.cols = max(a.cols, r.width())
		for x, symbol := range []rune(r.symbols) {
			if symbol == s.Alive {
				b.Add(cells.Point{X: int64(x), Y: int64(y)}, cells.Alive)
			}
		}
	}
	// Blanks at the end of a line are often left out.
	if s.Dead == ' ' {
		a.cols = max(a.cols, c.cols)
	}
	a.cells = b.Set()
	return a
}
