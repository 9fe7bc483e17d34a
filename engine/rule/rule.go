// Package rule models the rules of cellular automata and the grids they run
// on, and parses and prints them in the notations that Golly uses.
//
// Most rules are a test of a cell's live neighbours, a number of states through
// which a cell that fails the test decays, and a grid. The test is a [Table]
// when it looks one cell away, and a [Counting] when only the number of
// neighbours matters. Conway's rule is both. The others are rule tables, whose
// states mean whatever their transitions make of them.
package rule

import (
	"fmt"
	"slices"

	"life/engine/rule/ruletable"
)

// Limits on a rule.
const (
	MaxRange  = 500
	MaxStates = 256
)

// A Rule is an immutable value. The zero Rule is Conway's, on the plane.
type Rule struct {
	test  *test // nil for Conway's
	decay int   // states above two
	grid  Grid
}

// A test decides whether a cell is alive in the next generation.
type test struct {
	table    Table     // when the range is 1
	counting *Counting // when it is made of counts
	wolfram  bool      // it was written by its number, and is printed so

	ruleTable *ruletable.Table // which decides every state; with two, table agrees with it
}

// conway is spelled out so that start-up computes nothing.
var conway = test{
	table: Table{
		0x177e16687ee86880, 0x01170116177e1668, 0x01170116177e1668, 0x0001000101170116,
		0x01170116177e1668, 0x0001000101170116, 0x0001000101170116, 0x0000000000010001,
	},
	counting: &Counting{Neighbourhood: Neighbourhood{Range: 1}, Birth: Counts{{3, 3}}, Survival: Counts{{2, 3}}},
}

func (r Rule) transition() *test {
	if r.test == nil {
		return &conway
	}
	return r.test
}

// A Family is a way of deciding a cell's next state. All but the last can have decaying states.
type Family uint8

// The families.
const (
	Totalistic     Family = iota // by the number of live neighbours at range 1: a [Table] and a [Counting]
	NonTotalistic                // by their arrangement: a [Table]
	LargerThanLife               // by their number within a longer range: a [Counting]
	RuleTable                    // by the states of the cells at range 1: a [ruletable.Table]
)

// Family returns the family that the rule belongs to, however it was written.
func (r Rule) Family() Family {
	switch c := r.transition().counting; {
	case r.RuleTable() != nil:
		return RuleTable
	case c == nil:
		return NonTotalistic
	case c.Range > 1:
		return LargerThanLife
	}
	return Totalistic
}

// States returns how many states a cell can be in.
func (r Rule) States() int { return r.decay + 2 }

// FromTable returns the rule that a rule table states, on the plane.
func FromTable(t *ruletable.Table) Rule {
	table := TableOf(func(a uint) bool {
		row := func(shift uint) *[3]uint8 {
			return &[3]uint8{uint8(a >> shift >> 2 & 1), uint8(a >> shift >> 1 & 1), uint8(a >> shift & 1)}
		}
		return t.Diagram().Next(row(6), row(3), row(0)) != 0
	})
	return Rule{test: &test{table: table, ruleTable: t}, decay: t.States() - 2}
}

// RuleTable returns the rule's table, or nil if it is of another family.
func (r Rule) RuleTable() *ruletable.Table { return r.transition().ruleTable }

// Grid returns the grid that the rule runs on.
func (r Rule) Grid() Grid { return r.grid }

// WithGrid returns r on another grid. [Rule.Runnable] says whether they suit.
func (r Rule) WithGrid(g Grid) Rule {
	r.grid = g
	return r
}

// Range returns how far a cell's furthest neighbour is along an axis.
func (r Rule) Range() int {
	if c := r.transition().counting; c != nil {
		return c.Range
	}
	return 1
}

// Table returns the test of a rule of range 1. Of a rule table it tells only
// which cells are not 0 next, where all are 0 or 1.
func (r Rule) Table() Table { return r.transition().table }

// Counting returns the rule's counts, if it is made of them.
func (r Rule) Counting() (Counting, bool) {
	c := r.transition().counting
	if c == nil {
		return Counting{}, false
	}
	return Counting{c.Neighbourhood, slices.Clone(c.Birth), slices.Clone(c.Survival), c.CountsSelf}, true
}

// WithCounting returns the rule that tests cells by c, with r's states and grid.
func (r Rule) WithCounting(c Counting) (Rule, error) {
	if err := c.check(); err != nil {
		return Rule{}, err
	}
	c = c.canonical()
	r.test = &test{counting: &c}
	if c.Range == 1 {
		r.test.table = c.table()
	}
	return r, nil
}

func (r Rule) withTable(t Table) Rule {
	r.test = &test{table: t, counting: t.counting()}
	return r
}

// IsConway reports whether r is Conway's rule, on whatever grid.
func (r Rule) IsConway() bool { return r.WithGrid(Grid{}).Equal(Rule{}) }

// Equal reports whether r and other treat every pattern alike, however each
// was written. A rule table equals only another.
func (r Rule) Equal(other Rule) bool {
	if r.decay != other.decay || r.grid != other.grid || r.Range() != other.Range() {
		return false
	}
	a, b := r.transition(), other.transition()
	if a.ruleTable != nil || b.ruleTable != nil {
		return a.ruleTable != nil && b.ruleTable != nil && a.ruleTable.Equal(b.ruleTable)
	}
	if r.Range() == 1 {
		return a.table == b.table
	}
	size := a.counting.Size()
	return a.counting.Neighbourhood == b.counting.Neighbourhood &&
		slices.Equal(a.counting.Birth.upTo(size), b.counting.Birth.upTo(size)) &&
		slices.Equal(a.counting.Survival, b.counting.Survival)
}

// BirthOnZero reports whether a cell with no live neighbour is born.
func (r Rule) BirthOnZero() bool {
	t := r.transition()
	if r.Range() == 1 {
		return t.table.Next(0)
	}
	return t.counting.Birth.Has(0)
}

// Alternates reports whether the background of an unbounded grid is alive at
// odd generations and dead at even ones. A pattern there is, as in Golly, the
// cells that differ from the background.
func (r Rule) Alternates() bool {
	return r.BirthOnZero() && !r.grid.Finite() && !r.Table().Next(arrangements-1)
}

// Runnable returns an [*Error] if the rule cannot run on its grid.
func (r Rule) Runnable() error {
	g := r.grid
	if err := g.Check(); err != nil {
		return err
	}
	if r.BirthOnZero() && !g.Finite() && r.Family() == RuleTable {
		return &Error{
			Kind:    Unsupported,
			Problem: fmt.Sprintf("rule table %s changes a cell in empty space, which would fill an unbounded grid", r.RuleTable().Name()),
			cause:   ErrNeedsFiniteGrid,
		}
	}
	if r.BirthOnZero() && !g.Finite() && (r.Range() > 1 || r.decay > 0) {
		return &Error{
			Kind:    Unsupported,
			Problem: "birth on 0 neighbours would fill an unbounded grid under a rule with a range above 1 or decaying states",
			cause:   ErrNeedsFiniteGrid,
		}
	}
	if r.Range() == 1 {
		return nil
	}
	if g.Topology == CrossSurface || g.Topology == Sphere {
		return &Error{
			Kind:    Unsupported,
			Problem: "a rule with a range above 1 is not supported on a cross-surface or a sphere",
			Hint:    "use dead edges (:P), a torus (:T) or a Klein bottle (:K)",
		}
	}
	for _, side := range []int64{g.Cols, g.Rows} {
		if reach := 2 * int64(r.Range()); g.Topology != DeadEdges && side != 0 && side <= reach {
			return &Error{
				Problem: fmt.Sprintf("a neighbourhood of range %d overlaps itself on a wrapped side of %d cells", r.Range(), side),
				Hint:    fmt.Sprintf("each side that wraps must be at least %d cells", reach+1),
			}
		}
	}
	return nil
}
