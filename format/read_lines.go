package format

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"

	"life/engine/scan"
)

// lines reads text a line at a time, with any mixture of LF, CRLF, CR and
// CR CR LF. It never waits for more input than the end of the current line.
type lines struct {
	source io.Reader
	file   string
	alive  string // symbols that are cells, and so never markup
	ended  bool
	failed error // why the source ended early
	err    error // set once reading has come to a failure; the input seems to end there

	buffer []byte
	place
	kept int // the start of a look ahead, which must stay in the buffer; or -1

	// The next LF and CR at or after start, or how far the search has come.
	lf, cr int
	// The current line, once it has been found.
	end     int
	found   bool
	partial bool // it goes on beyond end
}

// A place is a position in the text.
type place struct {
	start   int  // in the buffer
	number  int  // of the line, from 1
	column  int  // bytes of the line that have been consumed
	margin  int  // bytes of quote marks before those
	afterCR bool // an LF here would belong to the line before
}

// piece returns the rest of the current line, or much of it if it is very long.
// The bytes are valid until the next call after [lines.next] or [lines.skip].
func (l *lines) piece() ([]byte, bool) {
	for !l.found {
		if l.afterCR && l.start < len(l.buffer) {
			rest := l.buffer[l.start:]
			if string(rest) == "\r" && !l.ended {
				l.fill()
				continue
			}
			l.afterCR = false
			if rest[0] == '\n' {
				l.start++
			} else if bytes.HasPrefix(rest, []byte("\r\n")) {
				l.start += 2
			}
		}
		l.lf, l.cr = l.seek(l.lf, '\n'), l.seek(l.cr, '\r')
		l.end = min(l.lf, l.cr)
		l.partial = l.end == len(l.buffer) && !l.ended
		switch {
		case l.end == len(l.buffer) && l.failed != nil:
			l.err = l.failed
			return nil, false
		case !l.partial && l.start == len(l.buffer):
			return nil, false
		case !l.partial || l.end-l.start > maxLine:
			l.found = true
			if l.start < l.end && (mayBeMarkup[l.buffer[l.start]] || mayBeMarkup[l.buffer[l.end-1]]) {
				l.dropMarkup()
			}
		default:
			l.fill()
		}
	}
	return l.buffer[l.start:l.end], true
}

// seek returns the first c at or after both from and the current line's start.
func (l *lines) seek(from int, c byte) int {
	from = max(from, l.start)
	if from == len(l.buffer) || l.buffer[from] == c {
		return from
	}
	if i := bytes.IndexByte(l.buffer[from:], c); i >= 0 {
		return from + i
	}
	return len(l.buffer)
}

func (l *lines) fill() {
	const smallest, comfortable = 2 << 10, 256 << 10
	if len(l.buffer) == cap(l.buffer) {
		drop := l.start
		if l.kept >= 0 {
			drop, l.kept = l.kept, 0
		}
		rest, room := l.buffer[drop:], l.buffer[:0]
		if cap(room) < comfortable || len(rest) > cap(room)/2 {
			room = make([]byte, 0, max(2*cap(room), smallest))
		}
		l.buffer = room[:copy(room[:len(rest)], rest)]
		l.start, l.lf, l.cr = l.start-drop, l.lf-drop, l.cr-drop
	}
	n, err := l.source.Read(l.buffer[len(l.buffer):cap(l.buffer)])
	l.buffer = l.buffer[:len(l.buffer)+n]
	l.ended = err != nil
	if l.ended && !errors.Is(err, io.EOF) {
		l.failed = err
	}
}

// line returns the current line without its trailing blanks.
func (l *lines) line() ([]byte, bool) {
	text, ok := l.piece()
	if len(text) > maxLine {
		l.err = l.errorAt(0, "the line is past the limit of %d bytes", maxLine)
		l.failed = l.err
		l.buffer, l.place, l.lf, l.cr, l.found, l.ended = nil, place{}, 0, 0, false, true
		return nil, false
	}
	return trimEnd(text), ok
}

func trimEnd(text []byte) []byte {
	for len(text) > 0 && scan.IsBlank(text[len(text)-1]) {
		text = text[:len(text)-1]
	}
	return text
}

func trimStart(text []byte) []byte { return scan.TrimBlanks(text) }

// next moves past what [lines.piece] returned, and past its line end if it has one.
func (l *lines) next() {
	l.column += l.end - l.start
	l.start, l.found = l.end, false
	if !l.partial && l.end < len(l.buffer) {
		l.place = place{start: l.end + 1, number: l.number + 1, afterCR: l.buffer[l.end] == '\r'}
	}
}

// unterminated reports whether the input ends with the current line, and no line end.
func (l *lines) unterminated() bool { return l.ended && !l.partial && l.end == len(l.buffer) }

// Read gives the bytes as they are, from the start of the current line.
func (l *lines) Read(p []byte) (int, error) {
	for l.start == len(l.buffer) {
		if l.ended {
			l.err = l.failed
			return 0, cmp.Or(l.failed, io.EOF)
		}
		l.fill()
	}
	n := copy(p, l.buffer[l.start:])
	l.start, l.column, l.found = l.start+n, 0, false
	return n, nil
}

// skip consumes n bytes of the current line.
func (l *lines) skip(n int) {
	l.start += n
	l.column += n
}

// lookAhead runs peek, which may read lines while it returns true, and then
// goes back. It gives up rather than hold too much text.
func (l *lines) lookAhead(peek func(line []byte) bool) (gaveUp bool) {
	// Keeping the searches saves scanning the whole buffer for a CR at each frame.
	from, toLF, toCR := l.place, l.lf-l.start, l.cr-l.start
	l.kept = l.start
	for text, ok := l.piece(); ok && peek(trimEnd(text)); text, ok = l.piece() {
		gaveUp = l.end-l.kept >= maxComments
		if gaveUp {
			break
		}
		l.next()
	}
	moved := l.number != from.number || l.column != from.column || !l.found
	from.start, l.kept = l.kept, -1
	if moved {
		l.place, l.lf, l.cr, l.found = from, from.start+toLF, from.start+toCR, false
		l.piece()
	}
	return gaveUp
}

// errorAt returns an error for a byte offset in the current line.
func (l *lines) errorAt(offset int, format string, args ...any) *Error {
	text, _ := l.piece()
	e := &Error{File: l.file, Line: l.number, Problem: fmt.Sprintf(format, args...)}
	e = e.Quote(text, offset)
	e.Column += l.margin + l.column
	return e
}
