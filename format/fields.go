package format

import (
	"bytes"
	"strconv"

	"life/engine/cells"
)

// fields reads the words and numbers of the current line, ignoring letter case
// and blanks. It keeps the first fault, so a parser can check once at its end.
type fields struct {
	in   *lines
	text []byte
	at   int
	err  *Error
}

// done skips blanks, and reports whether there is nothing more to read.
func (f *fields) done() bool {
	f.at = len(f.text) - len(trimStart(f.text[f.at:]))
	return f.at == len(f.text) || f.err != nil
}

func (f *fields) take(token string) bool {
	if f.done() || !hasPrefixFold(f.text[f.at:], token) {
		return false
	}
	f.at += len(token)
	return true
}

func hasPrefixFold(text []byte, prefix string) bool {
	return len(text) >= len(prefix) && bytes.EqualFold(text[:len(prefix)], []byte(prefix))
}

func (f *fields) need(token string) {
	if !f.take(token) {
		f.expected(strconv.Quote(token))
	}
}

func (f *fields) expected(what string) {
	f.fail(f.at, "expected %s, not %s", what, characterAt(f.text, f.at))
}

func (f *fields) fail(at int, format string, args ...any) {
	if f.err == nil {
		f.err = f.in.errorAt(at, format, args...)
	}
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// digits reads a whole number as text.
func (f *fields) digits(what string) []byte {
	f.done()
	start, end := f.at, f.at
	if end < len(f.text) && (f.text[end] == '-' || f.text[end] == '+') {
		end++
	}
	if f.err != nil || end == len(f.text) || !isDigit(f.text[end]) {
		f.expected(what)
		return nil
	}
	for f.at = end; f.at < len(f.text) && isDigit(f.text[f.at]); {
		f.at++
	}
	return f.text[start:f.at]
}

// number reads a whole number from least to most.
func (f *fields) number(what string, least, most int64) int64 {
	text := f.digits(what)
	n, err := strconv.ParseInt(string(text), 10, 64)
	if err != nil || n < least || n > most {
		f.fail(f.at-len(text), "%s must be from %d to %d", what, least, most)
		return least
	}
	return n
}

func (f *fields) coordinate(what string) int64 {
	return f.number(what, -cells.MaxCoordinate, cells.MaxCoordinate-1)
}

// point reads x and y, with or without a comma between them.
func (f *fields) point() cells.Point {
	x := f.coordinate("an x coordinate")
	f.take(",")
	return cells.Point{X: x, Y: f.coordinate("a y coordinate")}
}

// end returns the first fault, or one for any text that is left.
func (f *fields) end() error {
	if !f.done() {
		f.expected("the end of the line")
	}
	return f.fault()
}

func (f *fields) fault() error {
	if f.err == nil {
		return nil
	}
	return f.err
}
