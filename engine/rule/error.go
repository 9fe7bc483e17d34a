package rule

import "errors"

// A Kind tells apart the ways in which a rule can be refused.
type Kind uint8

// The kinds of refusal.
const (
	Malformed   Kind = iota // The notation is known, but the rule has a mistake in it.
	Unknown                 // No rule has this name.
	Unsupported             // Other programs run this rule, but we do not.
)

// An Error says why a rule or a grid was refused.
type Error struct {
	Kind    Kind
	Offset  int // where the mistake is, in bytes from the start of the parsed text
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
