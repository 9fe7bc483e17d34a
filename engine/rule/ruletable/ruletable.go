// Package ruletable reads Golly's .rule files, which state any rule of range 1
// with up to 256 states, as a list of transitions (@TABLE) or a tree (@TREE).
//
// Either becomes a [Diagram]: a decision diagram that asks for the state of the
// cell and then of each neighbour in turn. It is reduced and numbered in one way
// only, so two files that mean the same give the same diagram.
package ruletable

import (
	"errors"
	"fmt"
	"image/color"
	"slices"
	"sync"
)

// Limits on a table.
const (
	MaxFileSize = 16 << 20
	maxStates   = 256
	maxBytes    = 64 << 20 // that compiling it may hold
	maxSteps    = 1 << 27  // that compiling it may take, which is about a second
)

// A Table is a compiled .rule file. It is immutable.
type Table struct {
	name, text string
	builtIn    bool
	hexagonal  bool
	diagram    Diagram
	colours    map[int]color.RGBA
	symmetries sync.Map // from a [9]int to what Keeps said of it
}

// Name returns the name on the file's @RULE line.
func (t *Table) Name() string { return t.name }

// Text returns a .rule file for t, without comments or icons. Parsing it gives the same text.
func (t *Table) Text() string { return t.text }

// IsBuiltIn reports whether [BuiltIn] gave t.
func (t *Table) IsBuiltIn() bool { return t.builtIn }

// IsHexagonal reports whether the file names the hexagonal neighbourhood.
func (t *Table) IsHexagonal() bool { return t.hexagonal }

// States returns how many states a cell can be in.
func (t *Table) States() int { return t.diagram.states }

// Colour returns the colour that the file gives a state, if it does.
func (t *Table) Colour(state int) (color.RGBA, bool) {
	c, ok := t.colours[state]
	return c, ok
}

// Diagram returns the table's transitions. Its nodes must not be changed.
func (t *Table) Diagram() *Diagram { return &t.diagram }

// Equal reports whether t and other treat every pattern alike.
func (t *Table) Equal(other *Table) bool {
	return t == other || t.States() == other.States() && t.diagram.Corners == other.diagram.Corners &&
		slices.Equal(t.diagram.Nodes, other.diagram.Nodes)
}

// An Error says where a file is wrong.
type Error struct {
	Line    int    // from 1
	Text    string // of that line
	Offset  int    // of the fault in Text
	Problem string

	cause error
}

// ErrNoTransitions is wrapped by the error for a file with neither @TABLE nor
// @TREE. Golly uses such a file to colour a rule that is defined elsewhere.
var ErrNoTransitions = errors.New("the file has no @TABLE or @TREE section")

// ErrMemory is wrapped by the error for a table that [ParseWithin] had too little memory for.
var ErrMemory = errors.New("compiling the table needs more memory than is allowed")

func (e *Error) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Problem) }
func (e *Error) Unwrap() error { return e.cause }
