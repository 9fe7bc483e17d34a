// Package ruletable reads Golly's .rule files, which can state any rule of range 1 with up
// to 256 states. A file gives its rule as a list of transitions (@TABLE) or as a tree (@TREE).
//
// Either becomes a [Diagram], which asks for the state of the cell and then of each neighbour
// in turn. Its equal nodes are shared, and are laid out in a fixed order. So two files that
// mean the same give the same diagram, and comparing diagrams compares rules.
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
	maxBytes    = 64 << 20 // the memory that compiling may hold by default
	maxSteps    = 1 << 27  // the work that compiling may do, which takes about a second
)

// A Table is a compiled .rule file. It is immutable.
type Table struct {
	name        string
	text        string
	transitions string // the part of text that is the @TABLE or @TREE section
	builtIn     bool

	neighbourhood neighbourhood
	declared      symmetry // The table may have more symmetries than it declares.
	diagram       Diagram
	colours       map[int]color.RGBA

	symmetries sync.Map // what Keeps has answered, by its argument
}

// Name returns the table's name, which is usually the one on its @RULE line.
func (t *Table) Name() string { return t.name }

// Text returns a .rule file for t, without comments or icons. Parsing it gives the same text.
func (t *Table) Text() string { return t.text }

// IsBuiltIn reports whether [BuiltIn] gave t.
func (t *Table) IsBuiltIn() bool { return t.builtIn }

// IsHexagonal reports whether the file names the hexagonal neighbourhood.
func (t *Table) IsHexagonal() bool { return t.neighbourhood.name == hexagonal.name }

// States returns how many states a cell can be in.
func (t *Table) States() int { return t.diagram.states }

// Colour returns the colour that the file gives a state, if it does.
func (t *Table) Colour(state int) (color.RGBA, bool) {
	c, ok := t.colours[state]
	return c, ok
}

// Diagram returns the table's compiled transitions. The caller must not change its nodes.
func (t *Table) Diagram() *Diagram { return &t.diagram }

// Size returns about how many bytes of memory t holds.
func (t *Table) Size() int {
	size := len(t.text) + 4*cap(t.diagram.Nodes)
	if t.diagram.fallback != nil {
		size += t.diagram.fallback.size()
	}
	return size
}

// Equal reports whether t and other treat every pattern alike. A table whose [Diagram] has no
// nodes is too large to compare in that way, and equals only one with the same transitions.
func (t *Table) Equal(other *Table) bool {
	if t == other {
		return true
	}
	a, b := &t.diagram, &other.diagram
	if a.fallback != nil || b.fallback != nil {
		return t.transitions == other.transitions
	}
	return a.states == b.states && a.Corners == b.Corners && slices.Equal(a.Nodes, b.Nodes)
}

// An Error says where a file is wrong. It also serves as a warning.
type Error struct {
	Line    int    // counted from 1
	Text    string // the whole of that line
	Offset  int    // where the mistake is in Text
	Problem string

	cause error
}

// ErrNoTransitions is wrapped by the error for a file with neither @TABLE nor
// @TREE. Golly uses such a file to colour a rule that is defined elsewhere.
var ErrNoTransitions = errors.New("the file has no @TABLE or @TREE section")

// ErrMemory is wrapped by the error for a table that needs more than [Options.MaxMemory].
var ErrMemory = errors.New("compiling the table needs more memory than is allowed")

func (e *Error) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Problem) }
func (e *Error) Unwrap() error { return e.cause }
