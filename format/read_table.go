package format

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"life/engine/cells"
	"life/engine/scan"
)

// This file reads rows as a table of two symbols, whatever separates them.

// A table is the rows of a drawing, and how to split them into cells.
type table struct {
	*reader
	separator byte // ' ' for any blanks, or 0 for a character a cell
	indent    int  // characters before the first cell, with no separator
	spaced    bool // with no separator, only every second character is a cell
	sizes     []int64
	sizeLine  drawnRow
	fields    []field
}

// A field is one cell of a row.
type field struct {
	symbol rune
	at     int32
}

// Symbols that no character has.
const (
	emptyField rune = -1 - iota // which is dead
	badField                    // with more than one cell's worth of text
)

// readTable reads the rows that were collected.
func (r *reader) readTable() error {
	t, d := table{reader: r}, &r.drawing
	r.sortOutHashes()
	if d.typed || r.titled {
		t.dropHeadings()
		t.dropBorders()
	}
	t.chooseSeparator()
	t.dropRowLabels()
	return t.readCells()
}

// rowError returns an error for a byte offset in a row.
func (t *table) rowError(row drawnRow, at int, format string, args ...any) *Error {
	e := &Error{File: t.file, Line: t.firstLine + int(row.line), Problem: fmt.Sprintf(format, args...)}
	e = e.Quote(t.drawing.text[row.start-row.trimmed:row.end], int(row.trimmed)+at)
	e.Column += int(row.margin)
	return e
}

// split returns the cells of a row, which are valid until the next call.
func (t *table) split(row []byte) []field {
	t.fields = t.fields[:0]
	switch t.separator {
	case 0:
		column := -t.indent
		for at, c := range string(row) {
			if c >= utf8.RuneSelf && unicode.Is(unicode.Variation_Selector, c) {
				continue
			}
			if column >= 0 && (!t.spaced || column%2 == 0) {
				t.fields = append(t.fields, field{c, int32(at)})
			}
			column++
		}
	case ' ':
		for rest := trimStart(row); len(rest) > 0; {
			end := 1
			for end < len(rest) && !scan.IsBlank(rest[end]) {
				end++
			}
			t.fields = append(t.fields, field{symbolOfField(rest[:end]), int32(len(row) - len(rest))})
			rest = trimStart(rest[end:])
		}
	default:
		for at := 0; at <= len(row) && len(row) > 0; {
			text, _, _ := bytes.Cut(row[at:], []byte{t.separator})
			t.fields = append(t.fields, field{symbolOfField(text), int32(at + len(text) - len(trimStart(text)))})
			at += len(text) + 1
		}
	}
	return t.fields
}

// symbolOfField reads true and false as 1 and 0, and likewise 1.0 and 0.0.
func symbolOfField(text []byte) rune {
	if len(text) == 1 && text[0] > '\'' && text[0] < utf8.RuneSelf {
		return rune(text[0])
	}
	text = bytes.Trim(text, " \t\"'\ufe0e\ufe0f")
	switch c, size := utf8.DecodeRune(text); {
	case len(text) == 0:
		return emptyField
	case len(text) == size:
		return c
	case bytes.EqualFold(text, []byte("true")):
		return '1'
	case bytes.EqualFold(text, []byte("false")):
		return '0'
	case (c == '0' || c == '1') && bytes.IndexByte([]byte(".eE"), text[1]) >= 0 && consistsOf(text[2:], "0eE+"):
		return c
	}
	return badField
}

// A splitResult is how the rows fare when they are split in one way.
type splitResult struct {
	good, bad         int // rows, by whether each of their fields is one cell
	narrowest, widest int // of the good ones
}

func (t *table) try(separator byte) splitResult {
	t.separator = separator
	result := splitResult{narrowest: math.MaxInt}
	for y := range t.drawing.rows {
		switch fields := t.split(t.drawing.row(y)); {
		case len(fields) == 0:
		case slices.ContainsFunc(fields, func(f field) bool { return f.symbol == badField }):
			result.bad++
			// The rest cannot change the verdict, or hardly.
			if !t.drawing.typed || result.bad > result.good+maxBanner {
				return result
			}
		default:
			result.good++
			result.narrowest, result.widest = min(result.narrowest, len(fields)), max(result.widest, len(fields))
		}
	}
	return result
}

// chooseSeparator picks one that suits most rows, so that a typo is found where it is.
func (t *table) chooseSeparator() {
	d := &t.drawing
	for _, c := range []byte(",;|\t") {
		if !d.typed || strings.IndexByte(t.alive, c) >= 0 || !d.has(string(c)) {
			continue
		}
		if result := t.try(c); result.bad == 0 || c != '\t' && result.good >= result.bad {
			return
		}
	}
	deadIsDrawn := t.drawsDeadCells()
	if from := t.options.From; (d.typed || from == "" || from == Matrix) && t.separatesByBlanks(deadIsDrawn) {
		if !d.typed && from == "" && t.alive == "" {
			t.warn(t.frameError("reading the blanks as gaps between cells, not as dead cells").of(ErrSpaced))
		}
		return
	}
	t.separator = 0
	if d.typed && deadIsDrawn {
		t.indent = d.commonIndent(" ")
	}
}

func (t *table) separatesByBlanks(deadIsDrawn bool) bool {
	d := &t.drawing
	result := t.try(' ')
	even := result.narrowest == result.widest
	switch {
	case result.widest < 2:
		return result.bad == 0 && d.has("eE") // one column of true and false
	case result.bad > 0:
		return d.typed && deadIsDrawn && result.good >= result.bad
	case !deadIsDrawn:
		return even && (t.options.From == Matrix || d.has("1") && t.Rule.States() == 2 || d.has("eE"))
	case even:
		return true
	}
	// Rows of several lengths may have blanks for some dead cells, so places count.
	t.separator = 0
	indent := d.commonIndent(" ")
	for y := range d.rows {
		for x, f := range t.split(d.row(y)) {
			if (x-indent)%2 != 0 && f.symbol != ' ' {
				t.separator = ' '
				return d.typed
			}
		}
	}
	t.indent, t.spaced = indent, true
	return true
}

// drawsDeadCells reports whether dead cells have a symbol, so that blanks need not be cells.
func (t *table) drawsDeadCells() bool {
	d := &t.drawing
	if t.alive == "" {
		return d.has(".0-_fF") || d.has("oO") && d.has("xX") || d.typed && !d.has(cellSymbols)
	}
	for y := range d.rows {
		if !consistsOf(d.row(y), t.alive+" \t") {
			return true
		}
	}
	return false
}

// readCells finds which symbols are alive, and adds the rows by that.
func (t *table) readCells() error {
	d := &t.drawing
	used, err := t.symbolsUsed()
	if err != nil {
		return err
	}
	alive, err := t.chooseAlive(used)
	if err != nil {
		return err
	}
	// Where every cell has a symbol, a line with none is no row.
	explicit := t.options.From == Matrix && t.drawsDeadCells() || t.separator == ' ' || t.spaced ||
		d.typed && slices.ContainsFunc(used, func(c rune) bool { return !strings.ContainsRune(alive+" ", c) }) ||
		alive == "1" && t.separator == 0 && t.alive == ""
	if explicit {
		t.dropBlankRows()
	} else {
		t.warnOfDoubleSpacing()
	}
	var isAlive [utf8.RuneSelf]bool
	for c := range isAlive {
		isAlive[c] = strings.IndexByte(alive, byte(c)) >= 0
	}
	narrowest, shortRow := math.MaxInt, drawnRow{}
	for y, row := range d.rows {
		fields := t.split(d.row(y))
		width := len(fields)
		for explicit && len(fields) > 0 && fields[len(fields)-1].symbol == emptyField {
			fields = fields[:len(fields)-1]
		}
		if width < narrowest && width > 0 {
			narrowest, shortRow = width, row
		}
		t.addRow(fields, int64(y), alive, &isAlive)
	}
	ragged := int64(narrowest) < t.Drawn.Max.X
	if ragged && alive == "1" && slices.Contains(used, '0') {
		t.warn(t.rowError(shortRow, 0, "this row has %d cells where another has %d, so it is read as dead on the right", narrowest, t.Drawn.Max.X))
	}
	if t.separator != 0 || t.spaced || alive == "1" {
		t.Format = Matrix
		t.warnOfPairs(ragged)
	}
	return t.checkSize(ragged || !t.drawsDeadCells())
}

func (t *table) addRow(fields []field, y int64, alive string, isAlive *[utf8.RuneSelf]bool) {
	d := &t.drawing
	d.words = append(d.words[:0], make([]uint64, (len(fields)+63)/64)...)
	decays := t.Rule.States() > 2 && t.alive == ""
	for x, f := range fields {
		if c := f.symbol; uint32(c) < utf8.RuneSelf && isAlive[c] || c >= utf8.RuneSelf && strings.ContainsRune(alive, c) {
			d.words[x/64] |= 1 << (x % 64)
		}
	}
	t.builder.AddWords(cells.Point{Y: y}, d.words)
	for x := 0; decays && x < len(fields); x++ {
		if state := decayState(fields[x].symbol); state != cells.Dead {
			t.builder.Add(cells.Point{X: int64(x), Y: y}, state)
		}
	}
	t.Drawn.Max = cells.Point{X: max(t.Drawn.Max.X, int64(len(fields))), Y: y + 1}
}

// dropBlankRows warns of a gap between rows, unless there is one after each.
func (t *table) dropBlankRows() {
	d := &t.drawing
	isEmpty := func(row drawnRow) bool { return consistsOf(d.textOf(row), punctuation) }
	for len(d.rows) > 0 && isEmpty(d.rows[0]) {
		d.rows = d.rows[1:]
	}
	for len(d.rows) > 0 && isEmpty(d.rows[len(d.rows)-1]) {
		d.rows = d.rows[:len(d.rows)-1]
	}
	if i := slices.IndexFunc(d.rows, isEmpty); i >= 0 && !d.rows[i].blank() {
		t.warn(t.rowError(d.rows[i], 0, "reading this line of empty fields as a row of dead cells"))
	} else if i >= 0 && !d.isDoubleSpaced() {
		t.warn(t.rowError(d.rows[i], 0, "skipping this blank line, and reading the rows above and below it as one pattern").
			hint(`put a line "--" between patterns`))
	}
	d.rows = slices.DeleteFunc(d.rows, drawnRow.blank)
}

func (t *table) warnOfDoubleSpacing() {
	d := &t.drawing
	if len(d.rows) >= 5 && t.options.From == "" && d.isDoubleSpaced() && t.drawsDeadCells() {
		t.warn(t.rowError(d.rows[1], 0, "reading the blank line after each row as a row of dead cells").of(ErrMaybeMatrix))
	}
}

// warnOfPairs is for a matrix that is a list of different coordinates as well.
func (t *table) warnOfPairs(ragged bool) {
	d := &t.drawing
	if ragged || t.Drawn.Max.X != 2 || len(d.rows) < 2 || len(d.rows) > 4 || t.options.From != "" || t.sizes != nil || !d.has("01") || t.separator == 0 && t.signed != JSON {
		return
	}
	seen := map[string]bool{}
	for y := range d.rows {
		seen[string(d.row(y))] = true
	}
	if len(seen) == len(d.rows) {
		t.warn(t.frameError("reading these pairs as rows of two cells, not as coordinates").of(ErrMaybeCoordinates))
	}
}
