package typed

import (
	"bytes"
	"math"
	"slices"

	"life/format/internal/syntax"
)

// A Drawing is the lines of one frame that may be rows. The zero value is empty.
type Drawing struct {
	// Unusual says that some line has more than [Alphabet] and decaying states.
	Unusual bool

	text  []byte
	lines []line
	words []uint64 // the buffer of addRow
}

// A Kind says how sure it is that a line is a row. There is doubt only if it starts
// with "#", and the other lines then decide.
type Kind uint8

// The kinds of line.
const (
	Row          Kind = iota
	MaybeRow          // it has only the usual symbols, as "#..#" has
	MaybeComment      // it has others, as "#--#" has
)

// A Source says where a line came from.
type Source struct {
	Line     int // counted from the frame's first line, which is 0
	Margin   int // bytes of quote marks that stood before it
	Comments int // how many plain comments came before it
}

// A line is kept small, since a drawing may have a million of them.
type line struct {
	start, end int32 // in the drawing's text
	trimmed    int32 // bytes before start that have been cut off

	number, margin, comments int32 // as in [Source]
	kind                     Kind
}

func (l line) blank() bool { return l.start == l.end }

// Reset empties the drawing, and keeps its buffers for the next frame.
func (d *Drawing) Reset() {
	*d = Drawing{text: d.text[:0], lines: d.lines[:0], words: d.words}
}

// Add appends a copy of a line.
func (d *Drawing) Add(text []byte, kind Kind, from Source) {
	start := len(d.text)
	if start+len(text) > cap(d.text) {
		d.text = slices.Grow(d.text, start+len(text)) // This doubles it, which append would not.
	}
	d.text = append(d.text, text...)
	d.lines = append(d.lines, line{
		start:    int32(start),
		end:      int32(len(d.text)),
		number:   int32(from.Line),
		margin:   int32(from.Margin),
		comments: int32(from.Comments),
		kind:     kind,
	})
}

// Len returns the number of lines.
func (d *Drawing) Len() int { return len(d.lines) }

// Line returns the text of line i.
func (d *Drawing) Line(i int) []byte { return d.textOf(d.lines[i]) }

// DropTrailingBlanks removes the blank lines at the end.
func (d *Drawing) DropTrailingBlanks() { d.lines = d.lines[:d.lenWithoutTrailingBlanks()] }

// TurnIntoComments is for lines that prove to stand above the drawing. It removes
// them all, and returns the plain comments with the doubtful lines among them.
func (d *Drawing) TurnIntoComments(comments []string) []string {
	comments = d.moveToComments(comments, func(line) bool { return true })
	d.lines = d.lines[:0]
	return comments
}

// moveToComments removes the doubtful lines that isComment picks, and returns the
// plain comments with those among them, in the order of the file.
func (d *Drawing) moveToComments(plain []string, isComment func(line) bool) (all []string) {
	var taken int32 // of the plain comments
	d.lines = slices.DeleteFunc(d.lines, func(l line) bool {
		if !isComment(l) || l.kind == Row {
			return false
		}
		text := syntax.TrimStart(d.textOf(l))[len("#"):]
		if l.kind == MaybeRow {
			text = syntax.TrimStart(text)
		} else {
			text = syntax.DropSpace(text)
		}
		all = append(all, plain[taken:l.comments]...)
		all = append(all, syntax.Plain(string(text)))
		taken = l.comments
		return true
	})
	return append(all, plain[taken:]...)
}

func (d *Drawing) textOf(l line) []byte { return d.text[l.start:l.end] }

func (d *Drawing) lenWithoutTrailingBlanks() int {
	n := len(d.lines)
	for n > 0 && d.lines[n-1].blank() {
		n--
	}
	return n
}

// Has reports whether any line has any of the ASCII characters.
func (d *Drawing) Has(characters string) bool {
	return slices.ContainsFunc(d.lines, func(l line) bool { return bytes.ContainsAny(d.textOf(l), characters) })
}

// ConsistsOf reports whether all lines have only the characters of an alphabet.
func (d *Drawing) ConsistsOf(alphabet string) bool {
	return !slices.ContainsFunc(d.lines, func(l line) bool { return !syntax.ConsistsOf(d.textOf(l), alphabet) })
}

// commonIndent returns how many of the given blank all lines start with.
func (d *Drawing) commonIndent(blank string) int {
	indent := math.MaxInt
	for _, l := range d.lines {
		if text := d.textOf(l); !l.blank() {
			indent = min(indent, len(text)-len(bytes.TrimLeft(text, blank)))
		}
	}
	return indent
}

// A span is the bytes of a line from one offset up to another.
type span struct{ from, to int }

// trimLines cuts each line that is not blank down to a part, if all of them have one.
func (d *Drawing) trimLines(partOf func(text []byte) (span, bool)) {
	for _, l := range d.lines {
		if _, ok := partOf(d.textOf(l)); !ok && !l.blank() {
			return
		}
	}
	for i := range d.lines {
		l := &d.lines[i]
		if l.blank() {
			continue
		}
		part, _ := partOf(d.textOf(*l))
		l.end = l.start + int32(part.to)
		l.start += int32(part.from)
		l.trimmed += int32(part.from)
	}
}

// MayBeDoubleSpaced reports whether three or more rows of "x" and "o" each have a blank line after them.
func (d *Drawing) MayBeDoubleSpaced() bool {
	return len(d.lines) >= fewestDoubleSpaced && d.isDoubleSpaced() && d.Has("x") && d.Has("o")
}

// fewestDoubleSpaced counts three rows, and the blank lines between them.
const fewestDoubleSpaced = 5

// isDoubleSpaced reports whether every second line is blank, and no other.
func (d *Drawing) isDoubleSpaced() bool {
	for i, l := range d.lines {
		if l.blank() != (i%2 == 1) {
			return false
		}
	}
	return true
}
