package check

import (
	"context"

	"life/engine/cells"
	"life/engine/rule"
	"life/internal/geometry"
)

// A loop steps a grid cell by cell, as a beginner's program does. Its zero value makes no
// mistake, and each field is one that it can make.
type loop struct {
	// locate returns the cell that is read for the neighbour at p, which may lie outside
	// the box. A cell outside the box counts as dead.
	locate func(p cells.Point, box cells.Rect) cells.Point
	// border returns the next state of a cell of the border, given its present one.
	border func(alive bool) bool
	// inPlace writes each cell at once, where its later neighbours see it.
	inPlace bool
	// byColumns goes down each column, and not along each row.
	byColumns bool
}

// canLoop reports whether a loop can run the task's rule, and in good time.
func (t Task) canLoop() bool {
	return t.Rule.States() == 2 && t.Rule.Range() <= 10
}

func (l loop) step(ctx context.Context, c testCase) (answer, error) {
	grid := boardOf(c.start, c.box())
	for range c.generations {
		if err := ctx.Err(); err != nil {
			return answer{}, err
		}
		grid = l.generation(grid, c.rule)
	}
	return answer{cells: grid.set(), rows: c.rows, cols: c.cols}, nil
}

func (l loop) generation(grid board, r rule.Rule) board {
	next := newBoard(grid.box)
	if l.inPlace {
		next = grid
	}
	neighbour := func(p cells.Point) bool {
		if l.locate != nil {
			return grid.at(l.locate(p, grid.box))
		}
		return grid.at(locateOn(r.Grid(), p))
	}
	livesNext := testOf(r)
	inner := grid.box.Grow(-int64(r.Range()))

	rows, cols := grid.box.Rows(), grid.box.Cols()
	for i := range rows * cols {
		p := cells.Point{X: i % cols, Y: i / cols}
		if l.byColumns {
			p = cells.Point{X: i / rows, Y: i % rows}
		}
		if l.border != nil && !p.In(inner) {
			next.put(p, l.border(grid.at(p)))
		} else {
			next.put(p, livesNext(p, grid.at(p), neighbour))
		}
	}
	return next
}

// locateOn returns the cell that a grid rightly shows at p, or p itself beyond a dead edge.
func locateOn(grid rule.Grid, p cells.Point) cells.Point {
	if x, y, ok := grid.Locate(p.X, p.Y); ok {
		return cells.Point{X: x, Y: y}
	}
	return p
}

// A cellTest reports whether the cell at p is alive next.
type cellTest func(p cells.Point, alive bool, neighbour func(cells.Point) bool) bool

func testOf(r rule.Rule) cellTest {
	if r.Range() == 1 {
		table := r.Table()
		return func(p cells.Point, alive bool, neighbour func(cells.Point) bool) bool {
			return table.Next(arrangementAt(p, func(q cells.Point) bool {
				if q == p {
					return alive
				}
				return neighbour(q)
			}))
		}
	}
	counting, _ := r.Counting() // Every rule of a longer range counts.
	return func(p cells.Point, alive bool, neighbour func(cells.Point) bool) bool {
		count := 0
		for offset := range geometry.Points(cells.Box(0, 0, 1, 1).Grow(int64(r.Range()))) {
			if counting.Has(int(offset.X), int(offset.Y)) && neighbour(p.Add(offset)) {
				count++
			}
		}
		if alive {
			return counting.Survival.Has(count)
		}
		return counting.Birth.Has(count)
	}
}

func (t Task) inPlaceMistakes() []mistake {
	if !t.canLoop() {
		return nil
	}
	inPlace := diagnosis{
		cause:       causeInPlace,
		explanation: "the program overwrites the grid while it is still reading it. Write each generation into a new grid, with rows of its own.",
	}
	return []mistake{
		{inPlace, loop{inPlace: true}.step},
		{inPlace, loop{inPlace: true, byColumns: true}.step},
	}
}
