// Package lines reads a file a line at a time. It unpacks gzip and UTF-16, takes
// any mixture of line ends, and drops the markup of mail and forums. It knows
// nothing of formats.
package lines

import (
	"bytes"
	"cmp"
	"errors"
	"io"

	"life/format/internal/fault"
	"life/format/internal/limit"
	"life/format/internal/syntax"
)

// A Reader has a current line, which may be asked for any number of times before
// [Reader.Next] moves on. Lines end in LF, CRLF, CR or CR CR LF. It never waits for
// more input than the end of the current line, so it suits a live pipe.
type Reader struct {
	source unpacker
	file   string
	alive  string // symbols that are cells, and so never markup

	ended   bool  // the source has no more to give
	failure error // why the source ended early, if it did
	err     error // the failure, once reading has come as far as that

	buffer []byte
	place
	lookedFrom int // where a look ahead began, which must stay in the buffer; or notLooking

	// The next LF and CR in the buffer, or how far the search for each has come.
	nextLF, nextCR int

	found   bool // the current piece has been found, so end and partial are valid
	end     int  // of the current piece, in the buffer
	partial bool // the line goes on beyond end
}

const notLooking = -1

// A place is a position in the text.
type place struct {
	start   int  // in the buffer
	number  int  // of the line, from 1
	column  int  // bytes of the line that have been consumed
	margin  int  // bytes of quote marks before those
	afterCR bool // an LF here would belong to the line before
}

// NewReader returns a reader of source, which messages call file. The symbols in
// alive are never taken for markup. The reader must be closed.
func NewReader(source io.Reader, file, alive string) *Reader {
	return &Reader{
		source:     unpacker{file: counter{Reader: source}},
		file:       file,
		alive:      alive,
		place:      place{number: 1},
		lookedFrom: notLooking,
	}
}

// Close gives back the reader's buffers. It does not close the source.
func (r *Reader) Close() { r.source.close() }

// File returns the name of the input.
func (r *Reader) File() string { return r.file }

// Number returns that of the current line, counted from 1.
func (r *Reader) Number() int { return r.number }

// AtLineStart reports whether nothing of the current line has been consumed.
func (r *Reader) AtLineStart() bool { return r.column == 0 }

// Margin returns how many bytes of quote marks were dropped from the current line.
func (r *Reader) Margin() int { return r.margin }

// Partial reports whether the line goes on after the current piece.
func (r *Reader) Partial() bool { return r.partial }

// Buffered returns the text that is in memory, which is all of a short input.
func (r *Reader) Buffered() []byte { return r.buffer }

// Unread returns the text that is in memory and has not been consumed. It never waits for more.
func (r *Reader) Unread() []byte { return r.buffer[r.start:] }

// Err returns the failure that reading has run into, if any. To [Reader.Piece] and
// [Reader.Line], the input seems to end there.
func (r *Reader) Err() error { return r.err }

// Failure is like [Reader.Err], but also knows of a failure that still lies ahead.
func (r *Reader) Failure() error { return r.failure }

// Piece returns the rest of the current line, or much of it if it is very long.
// It returns false at the end of the input. The bytes are valid until the reader
// moves on or looks ahead.
func (r *Reader) Piece() ([]byte, bool) {
	if !r.found && !r.findPiece() {
		return nil, false
	}
	return r.buffer[r.start:r.end], true
}

func (r *Reader) findPiece() bool {
	for {
		if r.afterCR && r.start < len(r.buffer) {
			r.finishLineEnd()
		}
		r.nextLF = r.seek(r.nextLF, '\n')
		r.nextCR = r.seek(r.nextCR, '\r')
		r.end = min(r.nextLF, r.nextCR)
		noLineEnd := r.end == len(r.buffer)
		r.partial = noLineEnd && !r.ended
		switch {
		case noLineEnd && r.failure != nil:
			r.err = r.failure
			return false
		case r.partial && r.end-r.start <= limit.Line:
			r.fill()
		case r.start == len(r.buffer):
			return false
		default:
			r.found = true
			r.dropMarkup()
			return true
		}
	}
}

// finishLineEnd skips the LF, or the CR LF, that follows the CR of the line before.
func (r *Reader) finishLineEnd() {
	for string(r.buffer[r.start:]) == "\r" && !r.ended {
		r.fill()
	}
	r.afterCR = false
	if rest := r.buffer[r.start:]; rest[0] == '\n' {
		r.start++
	} else if bytes.HasPrefix(rest, []byte("\r\n")) {
		r.start += 2
	}
}

// seek returns the first c at or after both from and the current line's start.
// If there is none, it returns the length of the buffer.
func (r *Reader) seek(from int, c byte) int {
	from = max(from, r.start)
	if from == len(r.buffer) || r.buffer[from] == c {
		return from
	}
	if i := bytes.IndexByte(r.buffer[from:], c); i >= 0 {
		return from + i
	}
	return len(r.buffer)
}

// fill reads once from the source.
func (r *Reader) fill() {
	if len(r.buffer) == cap(r.buffer) {
		r.makeRoom()
	}
	n, err := r.source.Read(r.buffer[len(r.buffer):cap(r.buffer)])
	r.buffer = r.buffer[:len(r.buffer)+n]
	r.ended = err != nil
	if r.ended && !errors.Is(err, io.EOF) {
		r.failure = err
	}
}

// makeRoom drops the text that has been consumed. The buffer also grows, if it is
// still small or would stay more than half full.
func (r *Reader) makeRoom() {
	const (
		smallest    = 2 << 10
		comfortable = 256 << 10
	)
	dropped := r.start
	if r.lookedFrom != notLooking {
		dropped = r.lookedFrom
		r.lookedFrom = 0
	}
	rest := r.buffer[dropped:]
	if size := cap(r.buffer); size < comfortable || len(rest) > size/2 {
		r.buffer = make([]byte, 0, max(2*size, smallest))
	}
	r.buffer = append(r.buffer[:0], rest...)
	r.start -= dropped
	r.nextLF -= dropped
	r.nextCR -= dropped
}

// Line returns the rest of the current line, without its trailing blanks. A line
// that is past the limit ends the input, with an error in [Reader.Err].
func (r *Reader) Line() ([]byte, bool) {
	text, ok := r.Piece()
	if len(text) > limit.Line {
		r.abandon(r.ErrorAt(0, "the line is past the limit of %d bytes", limit.Line))
		return nil, false
	}
	return syntax.TrimEnd(text), ok
}

// abandon ends the input here, with an error.
func (r *Reader) abandon(err error) {
	r.err = err
	r.failure = err
	r.ended = true
	r.found = false
	r.buffer = nil
	r.place = place{}
	r.nextLF, r.nextCR = 0, 0
}

// Next moves past the current piece, and past its line end if it has one.
func (r *Reader) Next() {
	r.Skip(r.end - r.start)
	r.found = false
	if !r.partial && r.end < len(r.buffer) {
		r.place = place{start: r.end + 1, number: r.number + 1, afterCR: r.buffer[r.end] == '\r'}
	}
}

// Skip consumes n bytes of the current piece.
func (r *Reader) Skip(n int) {
	r.start += n
	r.column += n
}

// Unterminated reports whether the input ends with the current piece, and no line end.
func (r *Reader) Unterminated() bool { return r.ended && !r.partial && r.end == len(r.buffer) }

// EndsInLine is like [Reader.Unterminated], but also holds once that line has been consumed.
func (r *Reader) EndsInLine() bool {
	if _, ok := r.Piece(); !ok {
		return r.column > 0
	}
	return r.Unterminated()
}

// Read gives the bytes as they are, from the start of the current piece.
func (r *Reader) Read(p []byte) (int, error) {
	for r.start == len(r.buffer) {
		if r.ended {
			r.err = r.failure
			return 0, cmp.Or(r.failure, io.EOF)
		}
		r.fill()
	}
	n := copy(p, r.buffer[r.start:])
	r.start += n
	r.column = 0
	r.found = false
	return n, nil
}

// Ahead yields the lines from the current one on, and then goes back. While it
// does, each of them is the current line in turn. It stops early, rather than hold
// too much text.
func (r *Reader) Ahead(yield func(line []byte) bool) { r.LookAhead(yield) }

// LookAhead is [Reader.Ahead], and also reports whether it had to stop early.
func (r *Reader) LookAhead(yield func(line []byte) bool) (gaveUp bool) {
	from := r.place
	// Keeping these searches saves scanning the whole buffer for a CR at each frame.
	toLF := r.nextLF - r.start
	toCR := r.nextCR - r.start

	r.lookedFrom = r.start
	for text, ok := r.Piece(); ok && yield(syntax.TrimEnd(text)); text, ok = r.Piece() {
		gaveUp = r.end-r.lookedFrom >= limit.Comments
		if gaveUp {
			break
		}
		r.Next()
	}
	from.start = r.lookedFrom // the text may have moved within the buffer
	r.lookedFrom = notLooking

	if moved := r.number != from.number || r.column != from.column || !r.found; moved {
		r.place = from
		r.nextLF = from.start + toLF
		r.nextCR = from.start + toCR
		r.found = false
		r.findPiece()
	}
	return gaveUp
}

// ErrorAt returns an error for a byte offset in the current piece.
func (r *Reader) ErrorAt(offset int, format string, args ...any) *fault.Error {
	text, _ := r.Piece()
	e := fault.AtLine(r.file, r.number, format, args...).Quote(text, offset)
	e.Column += r.margin + r.column
	return e
}
