package format

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"life/engine/cells"
)

// This file takes off a table what is not cells: its size, labels and borders.

// dropHeadings takes off the lines above the first row of cells.
func (t *table) dropHeadings() {
	d := &t.drawing
	d.rows = slices.DeleteFunc(d.rows, func(row drawnRow) bool { return isRuling(d.textOf(row)) && !strings.ContainsAny(t.alive, "+-|") })
	for dropped := 0; dropped < maxBanner; dropped++ {
		first := slices.IndexFunc(d.rows, func(row drawnRow) bool { return !consistsOf(d.textOf(row), punctuation) })
		if first < 0 {
			return
		}
		// An empty line only sets the rows apart from what is above them.
		for (t.titled || dropped > 0) && d.rows[0].blank() {
			d.rows, first = d.rows[1:], first-1
		}
		row, below := d.rows[first], t.sample(d.rows[first+1:])
		switch text := d.textOf(row); {
		case below == nil:
			return
		case t.Rule.States() == 2 && areLabels(text):
			t.warn(t.rowError(row, 0, "skipping this line, which numbers the columns"))
			t.titled = true
		case t.takeSize(row, below):
		case t.isBanner(text, below):
			if !t.titled {
				t.warn(t.rowError(row, 0, "skipping text that is not part of a pattern").hint(`start comments with "#"`))
			}
			t.titled = true
		default:
			t.dropFooter()
			return
		}
		d.rows = d.rows[first+1:]
	}
}

// dropFooter takes off the line that closes a banner below the rows.
func (t *table) dropFooter() {
	d := &t.drawing
	last := len(d.rows) - 1
	for last > 0 && d.rows[last].blank() {
		last--
	}
	if text, above := d.row(last), t.sample(d.rows[:last]); t.titled && above != nil && isRuled(text) && t.isBanner(text, above) {
		d.rows = d.rows[:last]
	}
}

// sample returns the symbols of the first few rows that have any.
func (t *table) sample(rows []drawnRow) (symbols [][]rune) {
	const enough = 64
	for i := 0; i < len(rows) && len(symbols) < enough; i++ {
		text := t.drawing.textOf(rows[i])
		if row := symbolsOf(text); len(row) > 0 {
			symbols = append(symbols, row)
		}
	}
	return symbols
}

// isRuling reports whether a line is like "+---+" or "|---|---|".
func isRuling(line []byte) bool {
	return consistsOf(line, "+-=|: ") && bytes.Contains(line, []byte("--")) &&
		(bytes.Count(line, []byte("+")) > 1 && line[len(line)-1] == '+' || bytes.ContainsRune(line, ':') || bytes.Count(line, []byte("|")) > 2 || bytes.Contains(line, []byte("-|-")))
}

// areLabels reports whether a line counts to at least 2, from 0 or 1.
func areLabels(line []byte) bool {
	words := bytes.FieldsFunc(line, func(c rune) bool { return strings.ContainsRune(punctuation, c) })
	if len(words) == 1 && bytes.HasPrefix(words[0], []byte("012")) {
		return bytes.HasPrefix(bytes.Repeat([]byte("0123456789"), len(line)/10+1), words[0])
	}
	return countsUp(words)
}

func countsUp(words [][]byte) bool {
	for i, word := range words {
		if n, err := strconv.Atoi(string(word)); err != nil || n != i+int(words[0][0]&1) {
			return false
		}
	}
	return len(words) >= 3
}

// parseSize reads one or two numbers above 0, as in "4 6" or "4x6".
func parseSize(line []byte) (sizes []int64) {
	const longest = 1 << 10 // a spreadsheet pads it with separators
	if len(line) > longest {
		return nil
	}
	words := bytes.FieldsFunc(line, func(c rune) bool { return strings.ContainsRune(punctuation+"xX×", c) })
	if len(words) > 2 || len(words) == 1 && bytes.ContainsAny(line, "xX") {
		return nil
	}
	for _, word := range words {
		n, err := strconv.ParseInt(string(word), 10, 32)
		if err != nil || word[0] < '1' {
			return nil
		}
		sizes = append(sizes, n)
	}
	return sizes
}

// takeSize reads a line that gives a size, unless it is a row like those below it.
func (t *table) takeSize(row drawnRow, below [][]rune) bool {
	text := t.drawing.textOf(row)
	sizes := parseSize(text)
	if t.Rule.States() > 2 || sizes == nil || len(t.sizes)+len(sizes) > 2 {
		return false
	}
	own, last := symbolsOf(text), below[len(below)-1]
	// A spreadsheet may mark live cells with 1 and leave the others empty.
	if bytes.ContainsAny(text, ",;|\t") && consistsOf([]byte(string(own)+string(slices.Concat(below...))), "1") {
		return false
	}
	if len(own) == len(last) && consistsOf([]byte(string(last)), "01.") {
		isRow := consistsOf(text, "01"+punctuation) && (len(sizes) == 1 || len(own) == 2)
		if hasTypo := len(sizes) == 1 && len(own) > 2; isRow || hasTypo {
			return false
		}
	}
	if t.sizes == nil {
		t.sizeLine = row
	}
	t.sizes = append(t.sizes, sizes...)
	return true
}

// checkSize compares the rows with the size above them. If dead cells may have
// been left out on the right, the size gives the width.
func (t *table) checkSize(mayBeWider bool) error {
	if t.sizes == nil {
		return nil
	}
	d := &t.drawing
	cols, rows := t.Drawn.Max.X, int64(len(d.rows))
	fewest := rows
	for fewest > 0 && d.rows[fewest-1].blank() {
		fewest--
	}
	a, b := t.sizes[0], t.sizes[len(t.sizes)-1]
	candidates := []cells.Point{{X: a, Y: b}, {X: b, Y: a}}
	if len(t.sizes) == 1 {
		candidates = append(candidates, cells.Point{X: cols, Y: a}, cells.Point{X: a, Y: fewest})
	}
	for _, size := range candidates {
		if fewest <= size.Y && size.Y <= rows && (size.X == cols || size.X > cols && mayBeWider) {
			t.Drawn.Max = size
			return nil
		}
	}
	given := fmt.Sprint(a)
	if len(t.sizes) == 2 {
		given += fmt.Sprint(" by ", b)
	}
	return t.rowError(t.sizeLine, 0, "the size is given as %s, but there are %d rows of %d cells", given, fewest, cols).
		hint("correct the size or the rows, or remove the size")
}

// isBanner reports whether a line with no words is still not a row like the others.
func (t *table) isBanner(line []byte, others [][]rune) bool {
	own, used := symbolsOf(line), distinct(slices.Concat(others...))
	shared := len(own) - len(slices.DeleteFunc(slices.Clone(own), func(c rune) bool { return slices.Contains(used, c) }))
	asWide := slices.ContainsFunc(others, func(row []rune) bool { return len(row) == len(own) })
	even := !slices.ContainsFunc(others, func(row []rune) bool { return len(row) != len(others[0]) && !isRuled([]byte(string(row))) })
	switch {
	case len(own) == 0 || t.keysSeen != 0 || t.hasWords(line):
		return false
	case t.alive != "":
		return !asWide && even && !bytes.ContainsAny(line, t.alive)
	case !isRuled(line):
		return 2*shared < len(own) && !t.isMostlyCells(own) && t.isMostlyCells(slices.Concat(others...))
	case own[0] == '=' || own[0] == '+' || own[0] == '~':
		return t.isMostlyCells(slices.Concat(others...))
	case shared > 0 && slices.ContainsFunc(others, func(row []rune) bool { return slices.Contains(row, own[0]) && len(distinct(row)) > 1 }):
		return t.titled && even && len(own) != len(others[0])
	}
	return len(slices.DeleteFunc(used, func(c rune) bool { return c == own[0] })) >= 2 && (own[0] != '*' || !asWide || shared > 0)
}

// dropBorders takes off what stands before or after every row: an indent of
// tabs, bars, brackets, quotes, and a separator that separates nothing.
func (t *table) dropBorders() {
	d := &t.drawing
	tabs := d.commonIndent("\t")
	d.trimRows(func(text []byte) (int, int, bool) { return tabs, len(text), true })
	for _, pair := range []string{"||", "[]", "()", `""`, "''"} {
		d.trimRows(func(text []byte) (from, to int, ok bool) {
			from, to = len(text)-len(trimStart(text)), len(bytes.TrimRight(text, ",; "))-1
			return from + 1, to, from < to && text[from] == pair[0] && text[to] == pair[1] && !strings.ContainsAny(t.alive, pair)
		})
	}
	d.trimRows(func(text []byte) (from, to int, ok bool) {
		to = len(bytes.TrimRight(text, ",; "))
		return 0, to, !bytes.ContainsAny(text[:to], ",;") && !strings.ContainsAny(t.alive, ",;") && len(symbolsOf(text[:min(to, 8)])) > 1
	})
}

// dropRowLabels takes off a first column that counts the rows, as data frames have.
func (t *table) dropRowLabels() {
	d := &t.drawing
	if !t.titled || t.Rule.States() > 2 {
		return
	}
	afterLabel := func(text []byte) []byte { return bytes.TrimLeft(bytes.TrimLeft(text, ` "`), "0123456789") }
	var labels [][]byte
	for y, row := range d.rows {
		if text := d.row(y); !row.blank() {
			labels = append(labels, bytes.TrimLeft(text[:len(text)-len(afterLabel(text))], ` "`))
		}
	}
	if !countsUp(labels) {
		return
	}
	d.trimRows(func(text []byte) (int, int, bool) {
		rest := bytes.TrimLeft(afterLabel(text), `":`)
		return len(text) - max(len(rest)-1, 0), len(text), true
	})
	t.warn(t.rowError(d.rows[0], 0, "skipping the first column, which numbers the rows"))
	t.indent, t.spaced = 0, false
	t.chooseSeparator()
}
