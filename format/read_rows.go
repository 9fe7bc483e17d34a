package format

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"slices"
	"unicode/utf8"

	"life/engine/cells"
	"life/engine/scan"
)

// This file reads the formats that draw a character a cell: grid, xo and cells.
// Which character is alive depends on all that a frame uses, so its rows are
// collected first.

const (
	drawingAlphabet = "xXoO.*# "
	hashRowAlphabet = "#. "
	endOfFrame      = "--"
)

// A drawing is the rows of one frame. Its buffers serve the next one too.
type drawing struct {
	text  []byte
	rows  []drawnRow
	words []uint64
	plain bool // every row has only x and o
}

type drawnRow struct {
	end      int32 // in text
	line     int32 // after the frame's first
	comments int32 // that came before it
	maybe    bool  // it starts with "#", so it may be a comment
}

func (s *drawing) row(i int) []byte {
	if i == 0 {
		return s.text[:s.rows[0].end]
	}
	return s.text[s.rows[i-1].end:s.rows[i].end]
}

func readDrawing(r *reader) error {
	r.unpacker.allowance += maxDrawnCells
	ended, err := r.collectRows()
	if err != nil {
		return err
	}
	if r.drawing.plain {
		r.packRows()
	} else if err := r.interpretRows(); err != nil {
		return err
	}
	set := r.builder.Set()
	if r.keysSeen != 0 {
		r.Format = Grid
	} else if set.Empty() && bytes.IndexByte(r.drawing.text, 'o') >= 0 && r.drawing.plain {
		r.warnAllDead()
	}
	r.placeAt(set, r.position)
	if !ended && r.population >= 0 && r.population != set.Population().Int64() {
		r.warn(r.frameError("the frame may have been cut off: it has %s cells, its header says %d, and no %q ends it",
			set.Population(), r.population, endOfFrame))
	}
	return nil
}

func (r *reader) warnAllDead() {
	r.warn(r.frameError(`the pattern is empty, because "o" is dead in an x/o grid`).hint(`draw live cells as "x"`))
}

// collectRows reads to the end of the frame, and reports whether a line marked it.
func (r *reader) collectRows() (ended bool, err error) {
	s := &r.drawing
	s.text, s.rows, s.plain = s.text[:0], s.rows[:0], true
	for line, ok := r.line(); ok; line, ok = r.line() {
		plain := bytes.Count(line, []byte("o"))+bytes.Count(line, []byte("x")) == len(line)
		isRow, maybe := plain, false
		if !plain {
			text := trimStart(line)
			if string(text) == endOfFrame {
				r.next()
				return true, nil
			}
			if len(s.text) > 0 && r.endsDrawing() {
				return false, nil
			}
			line, _ = r.line()
			isRow, maybe, err = r.readDrawnLine(line)
			if err != nil {
				return false, err
			}
		}
		if isRow {
			if len(s.text)+len(line) > 2*maxDrawnCells || len(s.text)+len(line) > maxDrawnCells && r.Rule.States() < 10 || len(s.rows) == maxDrawnRows {
				return false, r.errorAt(0, "the drawing is past the limit of %d cells or %d rows", maxDrawnCells, maxDrawnRows)
			}
			if len(s.text)+len(line) > cap(s.text) {
				s.text = slices.Grow(s.text, len(s.text)+len(line))
			}
			s.text, s.plain = append(s.text, line...), s.plain && plain
			s.rows = append(s.rows, drawnRow{int32(len(s.text)), int32(r.number - r.firstLine), int32(len(r.Comments)), maybe})
		}
		r.next()
	}
	return false, nil
}

// readDrawnLine deals with a line that is more than x and o.
func (r *reader) readDrawnLine(line []byte) (isRow, maybe bool, err error) {
	switch text := trimStart(line); {
	case text[0] == '!':
		return false, false, r.readLabelled(text[1:])
	case isBlockPosition(text):
		return false, false, r.errorAt(0, "a drawing has no blocks to place").hint(`for Life 1.05, add a first line "#Life 1.05"`)
	case consistsOf(line, hashRowAlphabet):
		return true, text[0] == '#', nil
	case text[0] == '#' && !consistsOf(line, "#.xoO*"):
		if isHeader(line) && len(r.drawing.text) == 0 {
			r.drawing.rows = r.drawing.rows[:0] // blank lines above a header are not rows
		}
		return false, false, r.readRemark(line)
	}
	for at := 0; ; {
		at = len(line) - len(bytes.TrimLeft(line[at:], drawingAlphabet))
		c, size := utf8.DecodeRune(line[at:])
		if state := decayState(c); at == len(line) {
			return true, line[0] == '#', nil
		} else if state == cells.Dead || int(state) >= r.Rule.States() {
			return false, false, r.strayCharacter(line, at)
		}
		at += size
	}
}

func (r *reader) strayCharacter(line []byte, at int) error {
	c, _ := utf8.DecodeRune(line[at:])
	switch {
	case c == '\t':
		return r.errorAt(at, "a tab is not a cell").hint("draw one character a cell, with nothing between them")
	case r.keysSeen != 0 && decayState(c) != cells.Dead:
		return r.errorAt(at, "%q is state %d, which rule %s does not have", c, decayState(c), r.Rule)
	case len(r.drawing.text) == 0 && r.Format == XO && r.options.From == "" && !isTypo(line, at):
		return r.errorAt(at, "unknown format: %s is not a cell, and this line is no header", scan.Describe(line[at:])).hint(drawingHint)
	}
	return r.errorAt(at, "%s is not a cell", scan.Describe(line[at:])).hint(drawingHint)
}

// isTypo reports whether a line is a row of cells but for one byte.
func isTypo(line []byte, at int) bool {
	return len(line) > 2 && consistsOf(line[at+1:], drawingAlphabet)
}

const drawingHint = `draw live cells as "x" and dead ones as "o", and start comments with "#"`

// packRows reads rows in which the live cells, and only they, have bit 4 set.
func (r *reader) packRows() {
	s := &r.drawing
	r.builder.Reserve(len(s.rows), len(s.text)/64+len(s.rows))
	for y := range s.rows {
		row := s.row(y)
		r.Drawn.Max = cells.Point{X: max(r.Drawn.Max.X, int64(len(row))), Y: int64(y + 1)}
		s.words = s.words[:0]
		for ; len(row) >= 64; row = row[64:] {
			s.words = append(s.words, packWord((*[64]byte)(row)))
		}
		if len(row) > 0 {
			var padded [64]byte
			copy(padded[:], row)
			s.words = append(s.words, packWord(&padded))
		}
		r.builder.AddWords(cells.Point{Y: int64(y)}, s.words)
	}
}

func packWord(text *[64]byte) uint64 {
	// The multiplication gathers one bit of each byte in the top byte.
	eight := func(at int) uint64 {
		return binary.LittleEndian.Uint64(text[at:]) >> 4 & 0x0101010101010101 * 0x0102040810204080 >> 56 << at
	}
	return eight(0) | eight(8) | eight(16) | eight(24) | eight(32) | eight(40) | eight(48) | eight(56)
}

// An alphabet is a set of characters that are drawn together.
type alphabet struct{ alive, dead string }

// alphabets are tried in order: the first that has every character of a frame applies.
var alphabets = [...]alphabet{{"xX", "oO "}, {"O", ". "}, {"*", ". "}, {"x", ". "}, {"X", ". "}, {"o", ". "}, {"#", ". "}}

// interpretRows finds the frame's alphabet, and reads the rows by it.
func (r *reader) interpretRows() error {
	s := &r.drawing
	r.dropCommentRows()
	var used []byte
	possible := alphabets[:]
	for y := range s.rows {
		row := s.row(y)
		for at, c := range row {
			if c >= utf8.RuneSelf || scan.IsDigit(c) || bytes.IndexByte(used, c) >= 0 {
				continue
			}
			possible = slices.DeleteFunc(slices.Clone(possible), func(a alphabet) bool { return !consistsOf([]byte{c}, a.alive+a.dead) })
			if len(possible) == 0 {
				e := &Error{File: r.file, Line: r.firstLine + int(s.rows[y].line), Hint: drawingHint,
					Problem: fmt.Sprintf("%q does not belong in a drawing made of %q, so it is unclear which cells are alive", c, used)}
				return e.Quote(row, at)
			}
			used = append(used, c)
		}
	}
	alive := possible[0].alive
	used = bytes.ReplaceAll(used, []byte(" "), nil)
	switch {
	case string(used) == "O":
		alive = "O"
		if r.Format != Cells {
			r.warn(r.frameError(`reading "O" as alive, as in a .cells file`).of(ErrMaybeCells))
		}
	case alive == "xX" && len(used) > 0 && consistsOf(used, "oO") && r.keysSeen == 0:
		r.warnAllDead()
	case r.Format == XO && bytes.IndexByte(used, '.') >= 0:
		r.Format = Cells
	}
	for y := range s.rows {
		r.addRow(s.row(y), int64(y), alive)
	}
	return nil
}

// dropCommentRows turns the rows that start with "#" into comments, unless the
// frame is drawn in "#". A line such as "#..O" stays, to be refused as a mixture.
func (r *reader) dropCommentRows() {
	s := &r.drawing
	inHashes, dotted := true, false
	for y, row := range s.rows {
		inHashes = inHashes && (row.maybe || consistsOf(s.row(y), hashRowAlphabet))
		dotted = dotted || !row.maybe && bytes.IndexByte(s.row(y), '.') >= 0
	}
	if inHashes && (r.keysSeen == 0 || bytes.IndexByte(s.text, '.') >= 0 || r.population < 0) {
		if first := s.rows[0]; first.maybe && len(r.Comments) > 0 && consistsOf(s.row(0), "# ") {
			r.warn(&Error{File: r.file, Line: r.firstLine + int(first.line), Column: 1, Problem: `reading this line of "#" as live cells, not as a comment`})
		}
		return
	}
	var (
		kept     drawing
		comments []string
		taken    int32 // of the comments that were plainly so
	)
	for y, row := range s.rows {
		text := s.row(y)
		divider := consistsOf(text, "# ") || consistsOf(text, hashRowAlphabet) && (!dotted || bytes.HasPrefix(text, []byte("# ")))
		if title := len(kept.text) == 0 && bytes.IndexByte(text, '.') < 0; row.maybe && (divider || title) {
			comments = append(append(comments, r.Comments[taken:row.comments]...), string(trimStart(trimStart(text)[1:])))
			taken = row.comments
		} else {
			kept.text = append(kept.text, text...)
			kept.rows = append(kept.rows, drawnRow{end: int32(len(kept.text)), line: row.line})
		}
	}
	*s, r.Comments = kept, append(comments, r.Comments[taken:]...)
}

func (r *reader) addRow(row []byte, y int64, alive string) {
	p := cells.Point{Y: y}
	for _, c := range string(row) {
		if c == rune(alive[0]) || c == rune(alive[len(alive)-1]) {
			r.builder.Add(p, cells.Alive)
		} else if state := decayState(c); state != cells.Dead {
			r.builder.Add(p, state)
		}
		p.X++
	}
	r.Drawn.Max = cells.Point{X: max(r.Drawn.Max.X, p.X), Y: y + 1}
}
