// Package fault has the errors and warnings that arise while reading. Package
// format hands them to its callers as values of its own type, Error.
package fault

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"life/format/internal/syntax"
)

// An Error is a fault in some text. It has the same fields as format.Error, which
// documents them, so that a pointer to one converts to a pointer to the other.
type Error struct {
	File         string
	Line, Column int
	Excerpt      string
	Caret        int
	Problem      string
	Hint         string
	Kind         error
}

// The kinds of fault that the guessing about typed files reports.
var (
	ErrMaybeCells       = errors.New("the drawing may be a .cells file")
	ErrUnknownSymbols   = errors.New("it is unclear which symbols are alive")
	ErrSpaced           = errors.New("the blanks of a drawing may be cells")
	ErrMaybeMatrix      = errors.New("the rows may be a matrix")
	ErrMaybeCoordinates = errors.New("the pairs may be coordinates")
)

// AtLine returns an error that points at the start of a line, and quotes nothing.
func AtLine(file string, line int, format string, args ...any) *Error {
	return &Error{File: file, Line: line, Column: 1, Problem: fmt.Sprintf(format, args...)}
}

func (e *Error) Error() string {
	switch {
	case e.Line > 0:
		return fmt.Sprintf("%s:%d:%d: %s", e.File, e.Line, e.Column, e.Problem)
	case e.File != "":
		return e.File + ": " + e.Problem
	}
	return e.Problem
}

// Unwrap returns the error's kind.
func (e *Error) Unwrap() error { return e.Kind }

// WithKind sets the kind, and returns e.
func (e *Error) WithKind(kind error) *Error {
	e.Kind = kind
	return e
}

// WithHint sets the hint, and returns e.
func (e *Error) WithHint(hint string) *Error {
	e.Hint = hint
	return e
}

// Quote sets the column, excerpt and caret for a fault at a byte offset in line.
func (e *Error) Quote(line []byte, offset int) *Error {
	const context = 36 // characters on either side
	offset = min(offset, len(line))
	e.Column = utf8.RuneCount(line[:offset]) + 1

	start := max(offset-context*utf8.UTFMax, 0)
	before := []rune(syntax.Plain(string(line[start:offset])))
	if e.Column-1 > context && len(before) >= context {
		before = append([]rune("…"), before[len(before)-context+1:]...)
	}

	end := min(offset+(context+1)*utf8.UTFMax, len(line))
	after := []rune(syntax.Plain(string(line[offset:end])))
	if len(after) > context {
		after = append(after[:context-1], '…')
	}

	e.Excerpt = strings.ReplaceAll(string(before)+string(after), "\t", " ")
	e.Caret = len(before)
	return e
}
