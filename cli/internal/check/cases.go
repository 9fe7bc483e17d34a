package check

import (
	"cmp"
	"context"
	"math/rand/v2"

	"life/engine/cells"
	"life/internal/geometry"
)

// A design says which cells of a grid are alive.
type design func(p cells.Point, rows, cols int64) bool

// designs are the first cases: an empty grid, a full one, each edge, and each corner.
var designs = []design{
	func(cells.Point, int64, int64) bool { return false },
	func(cells.Point, int64, int64) bool { return true },
	func(p cells.Point, _, _ int64) bool { return p.Y == 0 },
	func(p cells.Point, rows, _ int64) bool { return p.Y == rows-1 },
	func(p cells.Point, _, _ int64) bool { return p.X == 0 },
	func(p cells.Point, _, cols int64) bool { return p.X == cols-1 },
	func(p cells.Point, _, _ int64) bool { return fillsCorner(p.X, p.Y) },
	func(p cells.Point, _, cols int64) bool { return fillsCorner(cols-1-p.X, p.Y) },
	func(p cells.Point, rows, _ int64) bool { return fillsCorner(p.X, rows-1-p.Y) },
	func(p cells.Point, rows, cols int64) bool { return fillsCorner(cols-1-p.X, rows-1-p.Y) },
}

// fillsCorner picks three cells of a corner, given a cell's distances from the two edges.
func fillsCorner(across, down int64) bool { return across+down <= 1 }

// randomCases is how many of the last cases are random, even if a grid is so small
// that some neighbourhoods are still missing by then.
const randomCases = 10

// A caseMaker makes the cases of one task.
type caseMaker struct {
	Task
	random   *rand.Rand
	coverage *coverage
}

// makeCases returns the designs, then grids that hold every neighbourhood, and then
// random ones. It also tells how many neighbourhoods they hold.
func (t Task) makeCases(ctx context.Context) (cases []testCase, covered int, err error) {
	random := rand.New(rand.NewPCG(t.RNG, 0))
	m := caseMaker{Task: t, random: random, coverage: newCoverage(random)}
	for i := range t.Cases {
		c, err := t.endedAtRepeat(ctx, m.makeCase(i))
		if err != nil {
			return nil, 0, err
		}
		m.coverage.add(c)
		cases = append(cases, c)
	}
	return cases, m.coverage.count, nil
}

func (m caseMaker) makeCase(index int) testCase {
	c := testCase{
		rows:        cmp.Or(m.Grid.Rows, m.between(m.shortestSide(), m.longestSide())),
		cols:        cmp.Or(m.Grid.Cols, m.between(m.shortestSide(), m.longestSide())),
		generations: cmp.Or(m.Generations, m.between(1, mostGenerations)),
	}
	c.rule = m.ruleFor(c.rows, c.cols)

	holdsASquare := c.rows >= 3 && c.cols >= 3
	needsNeighbourhoods := m.coverage.count < Neighbourhoods && index < m.Cases-randomCases
	switch {
	case index < len(designs):
		c.start = m.fill(c, func(p cells.Point) bool { return designs[index](p, c.rows, c.cols) })
	case needsNeighbourhoods && holdsASquare:
		// After one generation, each cell shows what the program makes of one neighbourhood.
		c.generations = cmp.Or(m.Generations, 1)
		c.start = m.coverage.newGrid(c.rows, c.cols).set()
	default:
		percent := m.between(15, 70)
		c.start = m.fill(c, func(cells.Point) bool { return m.between(1, 100) <= percent })
	}
	return c
}

func (m caseMaker) between(least, most int64) int64 { return least + m.random.Int64N(most-least+1) }

// fill returns the chosen cells of a case. Under a rule of many states, each gets a random one.
func (m caseMaker) fill(c testCase, chosen func(cells.Point) bool) cells.Set {
	var b cells.Builder
	for p := range geometry.Points(c.box()) {
		if chosen(p) {
			b.Add(p, cells.State(m.between(1, int64(m.Rule.States()-1))))
		}
	}
	return b.Set()
}
