package rule

import "errors"

// A Kind tells apart the ways in which a rule can be refused.
type Kind uint8

// The kinds of refusal.
const (
	Malformed   Kind = iota // in a notation of ours, with a mistake
	Unknown                 // a name that we have never heard of
	Unsupported             // a real rule that we cannot run
)

// An Error says why a rule or a grid was refused.
type Error struct {
	Kind    Kind
	Offset  int // of the fault, in bytes of the text that was parsed
	Problem string
	Hint    string // a fix, if one is known

	cause error
}

// ErrNeedsFiniteGrid is wrapped by the error for a rule that cannot run on an unbounded grid.
var ErrNeedsFiniteGrid = errors.New("the rule needs a finite grid")

// ErrNoTable is wrapped by the error for a name that a [Resolver] did not find.
var ErrNoTable = errors.New("there is no such table")

func (e *Error) Error() string { return e.Problem }
func (e *Error) Unwrap() error { return e.cause }
