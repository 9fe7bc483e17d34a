// Package rule models the rules of cellular automata and the grids they run
// on, and parses and prints them in the notations that Golly uses.
//
// Most rules have three parts. A test of a cell's live neighbours decides whether the
// cell is alive next. A live cell that fails the test may decay through further states
// before it is dead. A grid says where the cells are.
//
// The test is a [Table] if it looks only one cell away, and a [Counting] if only the
// number of live neighbours matters. Conway's rule is both.
//
// The remaining rules are rule tables, which package ruletable reads. They give every
// cell's next state directly, so their states have no fixed meaning.
package rule

import (
	"fmt"
	"slices"

	"life/engine/rule/ruletable"
	"life/internal/plural"
)

// Limits on a rule.
const (
	MaxRange  = 500
	MaxStates = 256
)

// A Rule is an immutable value. The zero Rule is Conway's, on the plane.
type Rule struct {
	test  *test // nil for Conway's rule
	decay int   // how many states there are besides dead and alive
	grid  Grid
}

// A test decides whether a cell is alive in the next generation.
type test struct {
	table    Table     // set if the range is 1
	counting *Counting // set if only the number of neighbours matters
	wolfram  bool      // The rule was given as a number such as W110, and is printed that way.

	// A rule table decides every state. If it has only two, table states the same rule.
	ruleTable *ruletable.Table
}

// conway is the test of the zero Rule. Its table is written out, so that no program has
// to compute it at start-up.
var conway = test{
	table: Table{
		0x177e16687ee86880, 0x01170116177e1668, 0x01170116177e1668, 0x0001000101170116,
		0x01170116177e1668, 0x0001000101170116, 0x0001000101170116, 0x0000000000010001,
	},
	counting: &Counting{Neighbourhood: Neighbourhood{Range: 1}, Birth: Counts{{3, 3}}, Survival: Counts{{2, 3}}},
}

// actualTest returns r.test, or Conway's test in place of nil.
func (r Rule) actualTest() *test {
	if r.test == nil {
		return &conway
	}
	return r.test
}

// A Family is a way of deciding a cell's next state. Every family but [RuleTable] can have decaying states.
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
	switch c := r.actualTest().counting; {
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
	table := TableOf(func(arrangement uint) bool {
		rows := rowsOf(arrangement)
		return t.Diagram().Next(&rows[0], &rows[1], &rows[2]) != 0
	})
	return Rule{test: &test{table: table, ruleTable: t}, decay: t.States() - 2}
}

// RuleTable returns the rule's table, or nil if it is of another family.
func (r Rule) RuleTable() *ruletable.Table { return r.actualTest().ruleTable }

// Grid returns the grid that the rule runs on.
func (r Rule) Grid() Grid { return r.grid }

// WithGrid returns r on another grid. [Rule.Runnable] says whether they suit.
func (r Rule) WithGrid(g Grid) Rule {
	r.grid = g
	return r
}

// Range returns how far a cell's furthest neighbour is along an axis.
func (r Rule) Range() int {
	if c := r.actualTest().counting; c != nil {
		return c.Range
	}
	return 1
}

// Table returns the test of a rule of range 1. For a rule table it covers only the squares
// whose cells are all 0 or 1, and says whether the middle cell's next state is other than 0.
func (r Rule) Table() Table { return r.actualTest().table }

// Counting returns the rule's counts, and reports false if counts cannot state the rule.
func (r Rule) Counting() (Counting, bool) {
	c := r.actualTest().counting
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
// was written. A rule table is never equal to a rule in another notation.
func (r Rule) Equal(other Rule) bool {
	if r.decay != other.decay || r.grid != other.grid || r.Range() != other.Range() {
		return false
	}
	a, b := r.actualTest(), other.actualTest()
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
	t := r.actualTest()
	if r.Range() == 1 {
		return t.table.Next(0)
	}
	return t.counting.Birth.Has(0)
}

// Alternates reports whether the background of an unbounded grid is alive at
// odd generations and dead at even ones. As in Golly, a pattern on such a grid is
// stored as the cells that differ from the background.
func (r Rule) Alternates() bool {
	const allAlive = arrangements - 1
	return r.BirthOnZero() && !r.grid.Finite() && !r.Table().Next(allAlive)
}

// Runnable returns an [*Error] if the rule cannot run on its grid.
func (r Rule) Runnable() error {
	if err := r.grid.Check(); err != nil {
		return err
	}
	if err := r.checkBackground(); err != nil {
		return err
	}
	return r.checkRange()
}

// checkBackground refuses a rule that would fill an unbounded grid. Two-state rules of
// range 1 are allowed to, since their patterns are stored against the background.
func (r Rule) checkBackground() error {
	if !r.BirthOnZero() || r.grid.Finite() {
		return nil
	}
	var problem string
	switch {
	case r.Family() == RuleTable:
		problem = fmt.Sprintf("rule table %s changes a cell in empty space, which would fill an unbounded grid", r.RuleTable().Name())
	case r.Range() > 1 || r.decay > 0:
		problem = "birth on 0 neighbours would fill an unbounded grid under a rule with a range above 1 or decaying states"
	default:
		return nil
	}
	return &Error{Kind: Unsupported, Problem: problem, cause: ErrNeedsFiniteGrid}
}

// checkRange refuses a grid whose edges do not suit a range above 1.
func (r Rule) checkRange() error {
	g := r.grid
	if r.Range() == 1 || g.Topology == DeadEdges {
		return nil
	}
	if g.Topology == CrossSurface || g.Topology == Sphere {
		return &Error{
			Kind:    Unsupported,
			Problem: "a rule with a range above 1 is not supported on a cross-surface or a sphere",
			Hint:    "use dead edges (:P), a torus (:T) or a Klein bottle (:K)",
		}
	}
	width := 2*int64(r.Range()) + 1
	for _, side := range []int64{g.Cols, g.Rows} {
		if side != 0 && side < width {
			return &Error{
				Problem: fmt.Sprintf("a neighbourhood of range %d overlaps itself on a wrapped side of %s", r.Range(), plural.Count(side, "cell")),
				Hint:    fmt.Sprintf("each side that wraps must be at least %d cells", width),
			}
		}
	}
	return nil
}
