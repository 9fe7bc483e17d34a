package format

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// An Error is a fault in some text, or a frame that cannot be written. It also
// serves as a warning.
type Error struct {
	File         string
	Line, Column int    // from 1, in characters; 0 where there is no place
	Excerpt      string // the line, clipped around the fault and safe to print
	Caret        int    // characters of Excerpt before the fault
	Problem      string
	Hint         string // a fix in the text itself, if one is known
	// Kind, if set, is a sentinel for [errors.Is]. By it a program can offer a fix
	// in its own terms, such as a flag.
	Kind error
}

// The kinds of [Error].
var (
	ErrManyStates = errors.New("the format holds only two states")
	ErrTooLarge   = errors.New("the frame is too large for the format")
	ErrMaybeCells = errors.New("the drawing may be a .cells file")
	ErrSummary    = errors.New("a summary has no cells")

	ErrCutOff           = errors.New("the input is cut off")
	ErrUnknownSymbols   = errors.New("it is unclear which symbols are alive")
	ErrSpaced           = errors.New("the blanks of a drawing may be cells")
	ErrMaybeMatrix      = errors.New("the rows may be a matrix")
	ErrMaybeCoordinates = errors.New("the pairs may be coordinates")
	ErrRuleInComment    = errors.New("a comment names another rule")
	ErrRendered         = errors.New("the text was drawn to be looked at")
	ErrPicture          = errors.New("a PNG is read only on request")
)

func (e *Error) of(kind error) *Error {
	e.Kind = kind
	return e
}

// Unwrap returns the error's kind.
func (e *Error) Unwrap() error { return e.Kind }

func (e *Error) Error() string {
	switch {
	case e.Line > 0:
		return fmt.Sprintf("%s:%d:%d: %s", e.File, e.Line, e.Column, e.Problem)
	case e.File != "":
		return e.File + ": " + e.Problem
	}
	return e.Problem
}

func (e *Error) hint(text string) *Error {
	e.Hint = text
	return e
}

// Quote sets the column, excerpt and caret for a fault at a byte offset in line.
func (e *Error) Quote(line []byte, offset int) *Error {
	const context = 36 // characters on either side
	offset = min(offset, len(line))
	e.Column = utf8.RuneCount(line[:offset]) + 1
	before := []rune(Plain(string(line[max(offset-4*context, 0):offset])))
	after := []rune(Plain(string(line[offset:min(offset+4*context+4, len(line))])))
	if e.Column-1 > context && len(before) >= context {
		before = append([]rune("…"), before[len(before)-context+1:]...)
	}
	if len(after) > context {
		after = append(after[:context-1], '…')
	}
	e.Excerpt, e.Caret = strings.ReplaceAll(string(before)+string(after), "\t", " "), len(before)
	return e
}

// Plain makes text safe for one line of a terminal or a file. Bytes that are
// not UTF-8 are read as Latin-1, and control characters are replaced.
func Plain(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' }) {
		return text
	}
	var plain strings.Builder
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		if r == utf8.RuneError && size == 1 {
			r = charmap.Windows1252.DecodeByte(text[0])
		}
		switch {
		case r == '\n' || r == '\r':
			r = ' '
		case r != '\t' && unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) || r == 0xfffe || r == 0xffff:
			r = utf8.RuneError
		}
		plain.WriteRune(r)
		text = text[size:]
	}
	return plain.String()
}
