package check

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"life/engine/cells"
	"life/format"
)

// A program prints its grid among other text: titles, earlier generations, a count of the
// cells. This file finds the last block of lines that are rows of cells.

const (
	// usualSymbols are the characters that may be cells where the user has named none.
	usualSymbols = "xXoO.*#01"
	// separators may stand between and around cells. The last one follows some emoji.
	separators = " \t,;|│║[]()'\"\ufe0f"
)

// A row is one line of a drawing.
type row struct {
	line    string // as it was printed
	symbols string // without separators
}

func (r row) width() int64 { return int64(utf8.RuneCountInString(r.symbols)) }

// lastDrawing returns the last drawing in a text, or nil if it has none that can be read.
func (d Dialect) lastDrawing(text string, c testCase) (*answer, error) {
	lines := splitLines(text)
	rows, below := d.lastBlock(lines, c)
	if len(rows) == 0 {
		// There may be an empty line after each row, as print(row + "\n") leaves in Python.
		rows, below = d.lastBlock(slices.DeleteFunc(lines, func(line string) bool { return line == "" }), c)
	}
	if symbols := otherSymbols(below, c); symbols != "" {
		// An earlier grid, such as the input printed back, must not be taken for the answer.
		return nil, fmt.Errorf("the program's last grid is drawn with %q, and it is unclear which is alive", symbols)
	}
	if len(rows) == 0 {
		return nil, nil
	}
	a := d.readRows(rows, c)
	if a != nil {
		a.endsInText = strings.TrimSpace(strings.Join(below, "")) != ""
	}
	return a, nil
}

// otherSymbols returns the symbols of a grid that is among some lines, if there is one.
// Such a grid is as many lines as the case has rows, made of one or two symbols in all.
func otherSymbols(lines []string, c testCase) string {
	height := max(int(c.rows), 2)
	for top := 0; top+height <= len(lines); top++ {
		if symbols, ok := symbolsOfGrid(lines[top:top+height], c.cols); ok {
			return symbols
		}
	}
	return ""
}

func symbolsOfGrid(lines []string, cols int64) (symbols string, isGrid bool) {
	for _, line := range lines {
		var width int64
		for _, character := range line {
			if strings.ContainsRune(separators, character) {
				continue
			}
			width++
			if !strings.ContainsRune(symbols, character) {
				symbols += string(character)
			}
			if width > cols || utf8.RuneCountInString(symbols) > 2 {
				return "", false
			}
		}
		if width != cols {
			return "", false
		}
	}
	return symbols, true
}

// readRows returns the grid that a block of rows ends with, or nil if it cannot be read.
func (d Dialect) readRows(rows []row, c testCase) *answer {
	// Generations may follow one another with no line between them.
	maybeTransposed := int64(len(rows)) == c.cols && rows[0].width() == c.rows
	if !c.onPlane() && len(rows)%int(c.rows) == 0 && !maybeTransposed {
		rows = rows[len(rows)-int(c.rows):]
	}
	if d.Symbols.given() {
		return d.Symbols.read(rows, c)
	}

	// Package format tells which of the usual symbols is alive. It gets the rows without their
	// separators if that leaves a grid of the right width. If not, the blanks may be dead
	// cells, so it gets the lines as they were printed.
	sameWidths := !slices.ContainsFunc(rows, func(r row) bool { return r.width() != rows[0].width() })
	rightWidth := c.onPlane() || rows[0].width() == c.cols || maybeTransposed
	var drawing strings.Builder
	for _, r := range rows {
		if sameWidths && rightWidth {
			drawing.WriteString(r.symbols + "\n")
		} else {
			drawing.WriteString(r.line + "\n")
		}
	}
	text := drawing.String()
	if d.To == format.XO && strings.Trim(text, "XO\n") == "" {
		// By itself, a grid that is all "O" would be taken for a full one of a .cells file.
		text = strings.ToLower(text)
	}
	pattern, err := lastPattern(text, "")
	if err != nil {
		return nil
	}
	return d.answerOf(pattern, "", c)
}

// lastBlock returns the last consecutive lines that are all rows of cells, and the lines below them.
func (d Dialect) lastBlock(lines []string, c testCase) (block []row, below []string) {
	emptyLineIsRow := d.trimsDeadCells(lines)
	end := len(lines)
	for i, line := range slices.Backward(lines) {
		r, isRow := d.rowOf(line, c)
		if isRow || emptyLineIsRow && line == "" {
			block = append(block, r)
			continue
		}
		if mayBeGrid(block, c) {
			break
		}
		block = nil
		end = i
	}
	if !mayBeGrid(block, c) {
		return nil, lines
	}
	slices.Reverse(block)

	// An empty line below a grid that has all its rows is only a gap.
	for len(block) > int(c.rows) && block[len(block)-1].line == "" {
		block = block[:len(block)-1]
	}
	return block, lines[end:]
}

// trimsDeadCells reports whether a program draws dead cells as blanks, and leaves them
// out at the end of a line. A row of dead cells is then an empty line.
func (d Dialect) trimsDeadCells(lines []string) bool {
	endsInBlank := func(line string) bool { return strings.HasSuffix(line, " ") }
	return d.Symbols.Dead == ' ' && !slices.ContainsFunc(lines, endsInBlank)
}

// mayBeGrid passes over a single line, such as "...", unless the grid may have only one row.
func mayBeGrid(block []row, c testCase) bool {
	return len(block) > 1 || len(block) == 1 && (c.rows == 1 || c.onPlane())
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
	if c.onPlane() {
		return r, r.symbols != ""
	}
	if d.Symbols.Dead == ' ' {
		r.symbols = withoutGaps(r.symbols, c.cols)
	}
	// A short number, such as the generation "10", is a title. A long line of stars is a divider.
	isNumber := strings.Trim(r.symbols, "01") == "" && r.width() < min(c.rows, c.cols)
	isDivider := strings.Trim(r.symbols, "*#") == "" && r.width() > max(c.rows, c.cols)
	return r, r.symbols != "" && !isNumber && !isDivider
}

// withoutGaps takes out every second character of a row whose cells, some of them
// blanks, have blanks between them. Only its length tells such a row from any other.
func withoutGaps(symbols string, cols int64) string {
	characters := []rune(symbols)
	if cols < 2 || int64(len(characters)+1)/2 != cols {
		return symbols
	}
	var kept []rune
	for pair := range slices.Chunk(characters, 2) {
		if len(pair) == 2 && pair[1] != ' ' {
			return symbols
		}
		kept = append(kept, pair[0])
	}
	return string(kept)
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
