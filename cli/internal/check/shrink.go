package check

import (
	"context"
	"iter"
	"slices"

	"life/engine/cells"
)

// mostShrinkingRuns limits the runs that are spent on making a case smaller.
const mostShrinkingRuns = 2000

// shrink looks for a smaller case that fails in the same way, again and again. It reports
// whether it got to one from which nothing can be taken away.
func (c Checker) shrink(ctx context.Context, failing trial) (shrunk trial, smallest bool, err error) {
	if failing.fault.isSlow() {
		return failing, false, nil
	}
	var runs int64
	for gotSmaller := true; gotSmaller; {
		gotSmaller = false
		for t, err := range c.try(ctx, c.Task.smallerCases(ctx, failing.testCase)) {
			if err != nil {
				return failing, false, err
			}
			runs++
			c.Progress("looking for a smaller case, run", runs, -1)
			if t.fault.isSlow() || runs > mostShrinkingRuns {
				return failing, false, nil
			}
			if t.fault == failing.fault {
				failing = t
				gotSmaller = true
				break
			}
		}
	}
	return failing, true, nil
}

// smallerCases yields the cases to try in place of one, with the greatest savings first.
func (t Task) smallerCases(ctx context.Context, c testCase) iter.Seq2[testCase, error] {
	return func(yield func(testCase, error) bool) {
		for _, simpler := range slices.Concat(t.withFewerGenerations(ctx, c), t.withSmallerGrid(c)) {
			if !yield(t.endedAtRepeat(ctx, simpler)) {
				return
			}
		}
		for sparser := range withFewerCells(c) {
			if !yield(t.endedAtRepeat(ctx, sparser)) {
				return
			}
		}
	}
}

// withFewerGenerations returns the case without its last generation, and without its first.
func (t Task) withFewerGenerations(ctx context.Context, c testCase) []testCase {
	if t.Generations != 0 || c.generations == 1 {
		return nil
	}
	shorter := c
	shorter.generations--

	first := c
	first.generations = 1
	next, err := first.step(ctx)
	if err != nil {
		return []testCase{shorter}
	}
	later := shorter
	later.start = next.Clip(c.box())
	return []testCase{shorter, later}
}

// withSmallerGrid returns the case with a row or a column cut from each of its sides.
func (t Task) withSmallerGrid(c testCase) []testCase {
	if !t.sizeVaries() {
		return nil
	}
	var smaller []testCase
	for _, kept := range []cells.Rect{
		cells.Box(0, 0, c.cols, c.rows-1),
		cells.Box(0, 1, c.cols, c.rows-1),
		cells.Box(0, 0, c.cols-1, c.rows),
		cells.Box(1, 0, c.cols-1, c.rows),
	} {
		if min(kept.Rows(), kept.Cols()) < t.shortestSide() {
			continue
		}
		smaller = append(smaller, testCase{
			start:       c.start.Clip(kept).Translate(cells.Point{}.Sub(kept.Min)),
			rule:        t.ruleFor(kept.Rows(), kept.Cols()),
			rows:        kept.Rows(),
			cols:        kept.Cols(),
			generations: c.generations,
		})
	}
	return smaller
}

// withFewerCells yields the case without all its cells, without each half of them,
// without each quarter, and so on down to each single cell.
func withFewerCells(c testCase) iter.Seq[testCase] {
	return func(yield func(testCase) bool) {
		var live []cells.Point
		for p := range c.start.All() {
			live = append(live, p)
		}
		for size := len(live); size > 0; size /= 2 {
			for removed := range slices.Chunk(live, size) {
				var b cells.Builder
				for _, p := range removed {
					b.Add(p, cells.Alive)
				}
				sparser := c
				sparser.start = c.start.Minus(b.Set())
				if !yield(sparser) {
					return
				}
			}
		}
	}
}
