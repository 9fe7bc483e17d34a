package typed

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"life/engine/cells"
	"life/format/internal/syntax"
	"life/internal/plural"
)

// This file reads the size that people put above the rows, on one line or on two.

// parseSize reads one or two numbers above 0, as in "4 6" or "4x6". It returns nil
// for any other line.
func parseSize(text []byte) (sizes []int64) {
	const longest = 1 << 10 // A spreadsheet pads the line with separators.
	if len(text) > longest {
		return nil
	}
	words := bytes.FieldsFunc(text, func(c rune) bool { return strings.ContainsRune(Punctuation+"xX×", c) })
	isHalfASize := len(words) == 1 && bytes.ContainsAny(text, "xX") // such as "3x"
	if len(words) > 2 || isHalfASize {
		return nil
	}
	for _, word := range words {
		n, err := strconv.ParseInt(string(word), 10, 32)
		hasSignOrZero := word[0] < '1'
		if err != nil || hasSignOrZero {
			return nil
		}
		sizes = append(sizes, n)
	}
	return sizes
}

// isSize reports whether a line gives a size, and is not a row like those below it.
func (g *guesser) isSize(text []byte, below [][]rune) bool {
	sizes := parseSize(text)
	if g.Rule.States() > 2 || sizes == nil || len(g.sizes)+len(sizes) > 2 {
		return false
	}
	own := symbolsOf(text)
	// A spreadsheet may mark live cells with 1 and leave the others empty.
	if bytes.ContainsAny(text, ",;|\t") && allIn(own, "1") && allIn(slices.Concat(below...), "1") {
		return false
	}
	if row := below[len(below)-1]; len(own) != len(row) || !allIn(row, "01.") {
		return true
	}
	// The line is as wide as the rows of digits below it.
	isOneNumber := len(sizes) == 1
	isRow := syntax.ConsistsOf(text, "01"+Punctuation) && (isOneNumber || len(own) == 2)
	isRowWithTypo := isOneNumber && len(own) > 2
	return !isRow && !isRowWithTypo
}

func (g *guesser) noteSize(l line) {
	if g.sizes == nil {
		g.sizeLine = l
	}
	g.sizes = append(g.sizes, parseSize(g.textOf(l))...)
}

// checkSize compares the rows with the size above them, which may give either side
// first. If dead cells may have been left out on the right, the size gives the width.
func (g *guesser) checkSize(mayBeWider bool) error {
	if g.sizes == nil {
		return nil
	}
	cols := g.result.Size.X
	// Blank lines at the end may or may not be meant as rows.
	fewestRows := int64(g.lenWithoutTrailingBlanks())
	mostRows := int64(len(g.lines))

	first, last := g.sizes[0], g.sizes[len(g.sizes)-1]
	readings := []cells.Point{{X: first, Y: last}, {X: last, Y: first}}
	if len(g.sizes) == 1 {
		readings = append(readings, cells.Point{X: cols, Y: first}, cells.Point{X: first, Y: fewestRows})
	}
	for _, size := range readings {
		rowsFit := fewestRows <= size.Y && size.Y <= mostRows
		colsFit := size.X == cols || size.X > cols && mayBeWider
		if rowsFit && colsFit {
			g.result.Size = size
			return nil
		}
	}

	given := fmt.Sprint(first)
	if len(g.sizes) == 2 {
		given = fmt.Sprintf("%d by %d", first, last)
	}
	drawn := plural.Count(fewestRows, "row") + " of " + plural.Count(cols, "cell")
	return g.errorIn(g.sizeLine, 0, "the size is given as %s, but the drawing has %s", given, drawn).
		WithHint("correct the size or the rows")
}
