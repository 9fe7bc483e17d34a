package check

import (
	"context"
	"fmt"
	"slices"

	"life/engine"
	"life/engine/cells"
	"life/engine/rule"
)

// A Task is what a program is meant to do, and how thoroughly that is tested.
type Task struct {
	// Rule has no grid of its own.
	Rule rule.Rule
	// Grid says what the edges do. If it has no size, that varies from case to case.
	Grid rule.Grid
	// Plane says that there are no edges. The size is then only that of the drawing.
	Plane bool
	// Generations is how far one run steps. If it is 0, that varies from case to case.
	Generations int64

	Cases int
	RNG   uint64
}

const (
	// maxWork limits the cells of all cases times their generations.
	maxWork = 1e9
	// mostGenerations is the most that a case has where their number varies.
	mostGenerations = 6
)

// Check returns an error if the task is past a limit, or if its rule cannot run on its grid.
func (t Task) Check() error {
	largest := testCase{rows: t.Grid.Rows, cols: t.Grid.Cols, generations: t.Generations}
	if t.sizeVaries() {
		largest.rows = t.longestSide()
		largest.cols = t.longestSide()
	}
	if t.Generations == 0 {
		largest.generations = mostGenerations
	}
	work := float64(t.Cases) * float64(largest.rows*largest.cols) * float64(largest.generations)
	if work > maxWork {
		return fmt.Errorf("cases × rows × columns × generations is %d × %d × %d × %d, which is past the limit of 10^9",
			t.Cases, largest.rows, largest.cols, largest.generations)
	}
	return t.ruleFor(largest.rows, largest.cols).Runnable()
}

func (t Task) sizeVaries() bool { return !t.Grid.Finite() }

// shortestSide is the least side of a grid whose size varies. Some programs take no
// side below 4, and a neighbourhood must not overlap itself on a torus.
func (t Task) shortestSide() int64 { return max(4, 2*int64(t.Rule.Range())+1) }

func (t Task) longestSide() int64 { return t.shortestSide() + 12 }

// ruleFor returns the rule of a case of the given size, with its grid.
func (t Task) ruleFor(rows, cols int64) rule.Rule {
	if t.Plane {
		return t.Rule
	}
	grid := t.Grid
	grid.Rows, grid.Cols = rows, cols
	return t.Rule.WithGrid(grid)
}

// A testCase is one grid to give to the program.
type testCase struct {
	start       cells.Set
	rule        rule.Rule // with the grid, unless the task is on the plane
	rows, cols  int64
	generations int64
}

// box returns the cells that the program is given.
func (c testCase) box() cells.Rect { return cells.Box(0, 0, c.cols, c.rows) }

func (c testCase) onPlane() bool { return c.rule.Grid().IsPlane() }

// step returns what the case becomes.
func (c testCase) step(ctx context.Context) (cells.Set, error) {
	end, err := engine.Step(ctx, engine.Frame{Cells: c.start, Rule: c.rule}, c.generations, engine.Options{})
	return end.Cells, err
}

// endedAtRepeat returns the case with no generations after the first that repeats an
// earlier one. Many programs stop there on purpose, and should not fail for it. If the
// user chose the number of generations, the case keeps it.
func (t Task) endedAtRepeat(ctx context.Context, c testCase) (testCase, error) {
	if t.Generations != 0 {
		return c, nil
	}
	seen := []cells.Set{c.start}
	shorter := c
	for shorter.generations = 1; shorter.generations < c.generations; shorter.generations++ {
		end, err := shorter.step(ctx)
		if err != nil {
			return c, err
		}
		if slices.ContainsFunc(seen, end.Equal) {
			break
		}
		seen = append(seen, end)
	}
	return shorter, nil
}
