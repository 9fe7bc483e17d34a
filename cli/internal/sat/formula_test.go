package sat

import (
	"context"
	"errors"
	"testing"
	"time"
)

func variables(f *Formula, n int) (all []Literal) {
	for range n {
		all = append(all, f.Variable())
	}
	return all
}

// countSolutions counts the different values that some variables can have.
func countSolutions(t *testing.T, f *Formula, of []Literal) (count int) {
	t.Helper()
	for ; ; count++ {
		model, err := f.Solve(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		if model == nil {
			return count
		}
		var oneChanges []Literal
		for _, l := range of {
			oneChanges = append(oneChanges, Is(l, !model.Holds(l)))
		}
		f.Require(oneChanges...)
	}
}

func TestRequireAtMost(t *testing.T) {
	for most, want := range []int{1, 6, 16, 26, 31, 32, 32} {
		f := NewFormula(BuiltIn())
		five := variables(f, 5)
		f.RequireAtMost(int64(most), append(five, False))
		if got := countSolutions(t, f, five); got != want {
			t.Errorf("at most %d of 5: got %d solutions, want %d", most, got, want)
		}
	}
}

func TestRequireNotBelow(t *testing.T) {
	f := NewFormula(BuiltIn())
	digits := variables(f, 6)
	f.RequireNotBelow(digits[:3], digits[3:])
	if got, want := countSolutions(t, f, digits), 8*9/2; got != want {
		t.Errorf("got %d pairs of numbers, want %d", got, want)
	}

	// That count would be the same for the opposite order, but this one is not.
	f = NewFormula(BuiltIn())
	digits = variables(f, 3)
	five := []Literal{True, False, True}
	f.RequireNotBelow(digits, five)
	if got := countSolutions(t, f, digits); got != 3 {
		t.Errorf("got %d numbers of three digits that are at least 5, want 3", got)
	}
}

// No solver of this kind can prove in a lifetime that 30 pigeons do not fit in 29 holes.
func TestTheBuiltInSolverStops(t *testing.T) {
	const holes = 29
	f := NewFormula(BuiltIn())
	var pigeons [][]Literal
	for range holes + 1 {
		pigeon := variables(f, holes)
		f.Require(pigeon...)
		for _, other := range pigeons {
			for hole := range holes {
				f.Require(pigeon[hole].Not(), other[hole].Not())
			}
		}
		pigeons = append(pigeons, pigeon)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	if _, err := f.Solve(ctx); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}
