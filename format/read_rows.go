package format

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"math/bits"
	"slices"
	"strings"
	"unicode/utf8"

	"life/engine/cells"
	"life/engine/scan"
)

// This file collects the rows of grid, xo, cells and matrix. What they mean
// depends on all that a frame has, so read_table.go looks at them together.

const (
	drawingAlphabet = "xXoO.*# "
	hashRowAlphabet = "#. "
	endOfFrame      = "--"
	noBreakSpace    = scan.NoBreakSpace
)

// A drawing is the rows of one frame. Its buffers serve the next one too.
type drawing struct {
	text  []byte
	rows  []drawnRow
	words []uint64
	plain bool // every row has only x and o
	typed bool // some row has more than drawingAlphabet and decaying states
	cells int  // roughly, for the limit
	begun bool // a line has been met that is likely a row
}

type drawnRow struct {
	start, end int32 // in text
	trimmed    int32 // bytes of its line before start
	margin     int32 // of quote marks, before those
	line       int32 // after the frame's first
	comments   int32 // that came before it
	kind       lineKind
}

func (row drawnRow) blank() bool { return row.start == row.end }

func (d *drawing) textOf(row drawnRow) []byte { return d.text[row.start:row.end] }
func (d *drawing) row(y int) []byte           { return d.textOf(d.rows[y]) }

func (d *drawing) reset() {
	*d = drawing{text: d.text[:0], rows: d.rows[:0], words: d.words, plain: true}
}

// has reports whether any row has any of the ASCII characters.
func (d *drawing) has(characters string) bool {
	return slices.ContainsFunc(d.rows, func(row drawnRow) bool { return bytes.ContainsAny(d.textOf(row), characters) })
}

func (d *drawing) commonIndent(blank string) int {
	indent := math.MaxInt
	for y, row := range d.rows {
		if text := d.row(y); !row.blank() {
			indent = min(indent, len(text)-len(bytes.TrimLeft(text, blank)))
		}
	}
	return indent
}

// trimRows cuts each row that is not blank down to a part, if all of them have one.
func (d *drawing) trimRows(part func(text []byte) (from, to int, ok bool)) {
	for y, row := range d.rows {
		if _, _, ok := part(d.row(y)); !ok && !row.blank() {
			return
		}
	}
	for y, row := range d.rows {
		if from, to, _ := part(d.row(y)); !row.blank() {
			d.rows[y].start, d.rows[y].end, d.rows[y].trimmed = row.start+int32(from), row.start+int32(to), row.trimmed+int32(from)
		}
	}
}

// isDoubleSpaced reports whether the rows alternate with blank lines.
func (d *drawing) isDoubleSpaced() bool {
	for y, row := range d.rows {
		if row.blank() != (y%2 == 1) {
			return false
		}
	}
	return true
}

func readDrawing(r *reader) error {
	r.unpacker.allowance += maxDrawnCells
	ended, err := r.collectRows()
	if err != nil {
		return err
	}
	d := &r.drawing
	// People edit frames by hand, so a missing end mark alone proves nothing.
	suspect := !ended && r.writtenAs == Grid && (r.afterEndMark || r.endsInLine())
	plain := d.plain && r.alive == "" && !r.titled && r.options.From != Matrix
	if plain {
		r.packRows()
	} else if err := r.readTable(); err != nil {
		return err
	}
	set := r.pending.finish(&r.builder)
	if r.unknown != nil && set.Empty() && r.Drawn.Rows() < 2 {
		return r.unknown // what followed the text was no pattern after all
	}
	if r.keysSeen != 0 {
		r.Format = Grid
	} else if plain && set.Empty() && len(d.text) > 0 {
		r.warnAllDead()
	}
	r.placeAt(set, r.position)
	r.endMarked = ended
	if !ended && r.population >= 0 && r.population != set.Population().Int64() {
		return r.missingEnd(suspect, "frame", fmt.Sprintf(": it has %s cells, its header says %d, and no %q ends it", set.Population(), r.population, endOfFrame))
	}
	return nil
}

// collectRows reads to the end of the frame, and reports whether a line marked it.
func (r *reader) collectRows() (ended bool, err error) {
	d := &r.drawing
	d.reset()
	for line, ok := r.line(); ok; line, ok = r.line() {
		plain := bytes.Count(line, []byte("o"))+bytes.Count(line, []byte("x")) == len(line)
		kind := rowLine
		if !plain {
			kind, line, err = r.readDrawnLine()
		}
		switch {
		case err != nil || kind == nextFrameLine:
			return false, err
		case kind == endLine:
			r.next()
			return true, nil
		case kind != commentLine:
			d.plain = d.plain && plain
			if err := r.keepRow(line, kind); err != nil {
				return false, err
			}
		}
		r.next()
	}
	return false, nil
}

func (r *reader) keepRow(line []byte, kind lineKind) error {
	d := &r.drawing
	d.begun = d.begun || len(line) > 0 && kind != maybeCommentLine
	d.cells += len(line)
	if r.Rule.States() >= 10 || d.typed && bytes.ContainsAny(line, punctuation) {
		d.cells -= len(line) / 2
	}
	if d.cells > maxDrawnCells || len(d.rows) == maxDrawnRows {
		return r.errorAt(0, "the drawing is past the limit of %d cells or %d rows", maxDrawnCells, maxDrawnRows)
	}
	start := len(d.text)
	if start+len(line) > cap(d.text) {
		d.text = slices.Grow(d.text, start+len(line))
	}
	d.text = append(d.text, line...)
	d.rows = append(d.rows, drawnRow{
		start: int32(start), end: int32(len(d.text)), margin: int32(r.margin),
		line: int32(r.number - r.firstLine), comments: int32(len(r.Comments)), kind: kind,
	})
	return nil
}

// A lineKind is what a line is to a drawing.
type lineKind uint8

const (
	rowLine          lineKind = iota
	maybeRowLine              // a row or a comment, as the others will tell
	maybeCommentLine          // likewise, but with more than a plain drawing has
	commentLine
	endLine
	nextFrameLine
)

// readDrawnLine deals with a line that is more than x and o, and returns it if it is a row.
func (r *reader) readDrawnLine() (kind lineKind, row []byte, err error) {
	d := &r.drawing
	line, _ := r.line()
	text := trimStart(line)
	bang := len(text) > 0 && text[0] == '!'
	switch {
	case len(text) == 0:
		return rowLine, nil, nil
	case string(text) == endOfFrame && !r.isTwoDashesWide():
		return endLine, nil, nil
	case string(text) == "-" && r.writtenAs == Grid && r.unterminated():
		return commentLine, nil, nil // half of the end mark
	case r.isFence(text):
		return nextFrameLine, nil, nil
	case bang && strings.Contains(r.alive, "!"):
		bang = false
	case d.begun && r.endsDrawing():
		return nextFrameLine, nil, nil
	}
	line, _ = r.line()
	if bytes.Contains(line, []byte(noBreakSpace)) {
		if spaced := trimEnd(bytes.ReplaceAll(line, []byte(noBreakSpace), []byte(" "))); !bang && (trimStart(line)[0] != '#' || !r.hasWords(line)) {
			line = spaced
		}
	}
	text = trimStart(line)
	switch {
	case bang:
		return commentLine, nil, r.readLabelled(text[1:])
	case isViewerScript(text):
		return commentLine, nil, r.addComment(text)
	case isBlockPosition(text):
		return commentLine, nil, r.errorAt(0, "a drawing has no blocks to place").hint(`for Life 1.05, add a first line "#Life 1.05"`)
	case text[0] == '#':
		return r.readHashLine(line)
	case r.isDrawnPlainly(line):
		return rowLine, line, nil
	case r.alive == "" && bytes.ContainsFunc(line, isPictureGlyph):
		return commentLine, nil, r.errorAt(0, renderedProblem).of(ErrRendered)
	case r.writtenAs == Grid && r.unterminated() && !utf8.Valid(line):
		return commentLine, nil, nil // it stops within a character
	}
	line = slices.Clone(line) // looking ahead moves it
	if r.endsAtText() {
		r.endedByText = true
		for d.rows[len(d.rows)-1].blank() {
			d.rows = d.rows[:len(d.rows)-1]
		}
		return nextFrameLine, nil, nil
	}
	d.typed = true
	return rowLine, line, nil
}

// isTwoDashesWide reports whether the current line, "--", is a row like those
// above it or, if it is the first, like the next that differs.
func (r *reader) isTwoDashesWide() (found bool) {
	d := &r.drawing
	isSuchARow := func(text []byte) bool { return len(text) == len(endOfFrame) && bytes.IndexByte(text, '-') >= 0 }
	if len(d.rows) > 0 {
		return len(d.row(len(d.rows)-1)) == len(endOfFrame) && slices.ContainsFunc(d.rows, func(row drawnRow) bool { return isSuchARow(d.textOf(row)) })
	}
	if r.keysSeen == 0 && r.writtenAs == "" {
		r.lookAhead(func(line []byte) bool {
			found = isSuchARow(line) && string(line) != endOfFrame
			return string(line) == endOfFrame
		})
	}
	return found
}

// isDrawnPlainly reports whether each character of a line is a usual one for a cell.
func (r *reader) isDrawnPlainly(line []byte) bool {
	for {
		line = bytes.TrimLeft(line, drawingAlphabet)
		c, size := utf8.DecodeRune(line)
		if !r.isDecay(c) {
			return len(line) == 0
		}
		line = line[size:]
	}
}

// packRows reads rows in which the live cells, and only they, have bit 4 set.
func (r *reader) packRows() {
	d := &r.drawing
	for y := range d.rows {
		row := d.row(y)
		r.Drawn.Max = cells.Point{X: max(r.Drawn.Max.X, int64(len(row))), Y: int64(y + 1)}
		r.pending = packRow(r.pending, row, cursor(y)*nextRow)
		r.pending.spillTo(&r.builder)
	}
}

// packRow appends a piece for each 64 cells that are not all dead, with no branch on that.
func packRow(p pieces, row []byte, at cursor) pieces {
	var padded [64]byte
	n := len(p)
	p = slices.Grow(p, len(row)/64+1)
	p = p[:cap(p)]
	for x := 0; x < len(row); x += 64 {
		text := &padded
		if x+64 <= len(row) {
			text = (*[64]byte)(row[x:])
		} else {
			copy(text[:], row[x:])
		}
		// The multiplication gathers one bit of each byte in the top byte.
		eight := func(at int) uint64 {
			return binary.LittleEndian.Uint64(text[at:]) & (0x10 * eachByte) * (0x0102040810204080 >> 4) >> 56 << at
		}
		word := eight(0) | eight(8) | eight(16) | eight(24) | eight(32) | eight(40) | eight(48) | eight(56)
		skip := bits.TrailingZeros64(word) & 63
		p[n] = piece{at + cursor(x+skip), word >> skip}
		n += int((word | -word) >> 63)
	}
	return p[:n]
}
