package format

import (
	"errors"

	"life/format/internal/fault"
	"life/format/internal/syntax"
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
	ErrSummary    = errors.New("a summary has no cells")

	ErrCutOff        = errors.New("the input is cut off")
	ErrRuleInComment = errors.New("a comment names another rule")
	ErrRendered      = errors.New("the text was drawn to be looked at")
	ErrPicture       = errors.New("a PNG is read only on request")

	ErrMaybeCells       = fault.ErrMaybeCells       // the drawing may be a .cells file
	ErrUnknownSymbols   = fault.ErrUnknownSymbols   // it is unclear which symbols are alive
	ErrSpaced           = fault.ErrSpaced           // the blanks of a drawing may be cells
	ErrMaybeMatrix      = fault.ErrMaybeMatrix      // the rows may be a matrix
	ErrMaybeCoordinates = fault.ErrMaybeCoordinates // the pairs may be coordinates
)

// Unwrap returns the error's kind.
func (e *Error) Unwrap() error { return e.Kind }

func (e *Error) Error() string { return (*fault.Error)(e).Error() }

// Quote sets the column, excerpt and caret for a fault at a byte offset in line.
func (e *Error) Quote(line []byte, offset int) *Error {
	return (*Error)((*fault.Error)(e).Quote(line, offset))
}

// exported turns a reader's error into an [*Error]. Readers use the internal type,
// since the packages below this one cannot import it. Other errors stay as they are.
func exported(err error) error {
	if e, ok := errors.AsType[*fault.Error](err); ok {
		return (*Error)(e)
	}
	return err
}

// Plain makes text safe for one line of a terminal or a file. Bytes that are
// not UTF-8 are read as Latin-1, and control characters are replaced.
func Plain(text string) string { return syntax.Plain(text) }
