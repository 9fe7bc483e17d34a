// Package sat states problems for a SAT solver, and hands them to one.
//
// A literal is a variable that is true or false, or the opposite of one. A clause is a
// list of literals, of which at least one must be true. A solver finds values for the
// variables that satisfy every clause, or proves that there are none.
package sat

import (
	"context"
	"math/bits"
	"slices"

	"github.com/go-air/gini/logic"
	"github.com/go-air/gini/z"
)

// A Literal is a variable or its opposite.
type Literal = z.Lit

// These literals have the same value in every formula. They are those of variable 1,
// which package logic sets aside for this.
const (
	True  Literal = 2
	False Literal = 3
)

// Is returns the literal that says that l has the given value.
func Is(l Literal, value bool) Literal {
	if value {
		return l
	}
	return l.Not()
}

// A Model holds a value for each variable, by its number.
type Model []bool

// Holds reports whether a literal is true. A variable that no clause names is false.
func (m Model) Holds(l Literal) bool {
	value := int(l.Var()) < len(m) && m[l.Var()]
	return value == l.IsPos()
}

// A Solver takes clauses and solves them. It may be given more after each solution.
type Solver interface {
	// Add adds a literal to the current clause, which [z.LitNull] ends.
	Add(Literal)
	// Solve returns nil if the clauses cannot all be satisfied.
	Solve(context.Context) (Model, error)
}

// A Formula makes variables, and passes clauses about them to a solver.
type Formula struct {
	solver  Solver
	circuit *logic.C
}

// NewFormula returns a formula that nothing constrains yet. The solver must be a new one.
func NewFormula(solver Solver) *Formula {
	solver.Add(True)
	solver.Add(z.LitNull)
	return &Formula{solver: solver, circuit: logic.NewC()}
}

// Variable returns a new variable.
func (f *Formula) Variable() Literal { return f.circuit.Lit() }

// Require adds the clause that at least one of the literals is true.
func (f *Formula) Require(anyOf ...Literal) {
	if slices.Contains(anyOf, True) {
		return
	}
	for _, l := range anyOf {
		if l != False {
			f.solver.Add(l)
		}
	}
	f.solver.Add(z.LitNull)
}

// RequireAtMost allows no more than so many of the literals to be true.
func (f *Formula) RequireAtMost(most int64, literals []Literal) {
	if most >= int64(len(literals)) {
		return
	}
	fewEnough := f.circuit.CardSort(literals).Leq(int(most))
	f.circuit.ToCnfFrom(f.solver, fewEnough)
	f.Require(fewEnough)
}

// Sorted returns as many literals as it is given. The first is true if at least one of those
// is, the second if at least two are, and so on. It has clauses for every subset, so it
// suits only a few.
func (f *Formula) Sorted(literals []Literal) []Literal {
	sorted := slices.Repeat([]Literal{False}, len(literals))
	open := slices.DeleteFunc(slices.Clone(literals), func(l Literal) bool { return l == False })
	for i := range open {
		sorted[i] = f.Variable()
	}
	for subset := uint(1); subset < 1<<len(open); subset++ {
		// Any n that are true show that the count is at least n. Any n that are false
		// show that it is at most the number of the others.
		n := bits.OnesCount(subset)
		ifAllTrue := []Literal{sorted[n-1]}
		ifAllFalse := []Literal{sorted[len(open)-n].Not()}
		for i, l := range open {
			if subset>>i&1 == 1 {
				ifAllTrue = append(ifAllTrue, l.Not())
				ifAllFalse = append(ifAllFalse, l)
			}
		}
		f.Require(ifAllTrue...)
		f.Require(ifAllFalse...)
	}
	return sorted
}

// Differ returns a literal that can be true only if a and b have different values.
func (f *Formula) Differ(a, b Literal) Literal {
	differ := f.Variable()
	f.Require(differ.Not(), a, b)
	f.Require(differ.Not(), a.Not(), b.Not())
	return differ
}

// Solve returns values that satisfy all the clauses so far, or nil if there are none.
func (f *Formula) Solve(ctx context.Context) (Model, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return f.solver.Solve(ctx)
}

// RequireNotBelow reads two lists of equal length as binary numbers, with the highest
// digit first, and requires that a is at least b.
func (f *Formula) RequireNotBelow(a, b []Literal) {
	equalSoFar := True
	for i := range a {
		if a[i] == b[i] {
			continue
		}
		stillEqual := f.Variable()
		f.Require(equalSoFar.Not(), a[i], b[i].Not())
		f.Require(equalSoFar.Not(), a[i], stillEqual)
		f.Require(equalSoFar.Not(), b[i].Not(), stillEqual)
		equalSoFar = stillEqual
	}
}
