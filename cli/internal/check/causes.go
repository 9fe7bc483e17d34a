package check

import (
	"context"
	"fmt"
	"slices"

	"life/engine/cells"
	"life/internal/plural"
)

// A cause is the kind of mistake in a program, as the report names it.
type cause string

const (
	causeRule        cause = "rule"
	causeEdges       cause = "edges"
	causeInPlace     cause = "in-place"
	causeTransposed  cause = "transposed"
	causeFlipped     cause = "flipped"
	causeGenerations cause = "generations"
	causeCrash       cause = "crash"
	causeTimeout     cause = "timeout"
	causeOutput      cause = "output"
)

// A diagnosis says what is wrong with a program. It is the zero value if that is not known.
type diagnosis struct {
	cause       cause
	explanation string // one or two sentences that a beginner can act on
	rule        string // the rule that the program runs, if that is the cause
}

// A mistake is another way of stepping. To add a cause, write that way, and list it in [Task.mistakes].
type mistake struct {
	diagnosis
	step stepping
}

// A stepping returns the answer that a program with some mistake gives to a case.
type stepping func(context.Context, testCase) (answer, error)

// mistakes returns the known ways to get the task wrong. Where two give the same answers,
// the earlier is named. For example, a program that never steps has not got another rule.
func (t Task) mistakes(trials []trial) []mistake {
	return slices.Concat(
		t.generationMistakes(),
		turningMistakes(),
		t.edgeMistakes(),
		t.inPlaceMistakes(),
		t.ruleMistakes(trials),
	)
}

// diagnose returns the cause that explains every trial, if there is one. The first trial failed.
func (t Task) diagnose(ctx context.Context, trials []trial) diagnosis {
	allAnswered := !slices.ContainsFunc(trials, func(tr trial) bool { return tr.answer == nil })
	if allAnswered {
		for _, m := range t.mistakes(trials) {
			if m.explains(ctx, trials) {
				return m.diagnosis
			}
		}
	}

	shown := trials[0].fault
	failedOtherwise := func(tr trial) bool { return tr.failed() && tr.fault != shown }
	if slices.ContainsFunc(trials, failedOtherwise) {
		return diagnosis{}
	}
	switch shown {
	case crashed:
		return diagnosis{cause: causeCrash, explanation: "the program fails. It must end with status 0."}
	case timedOut:
		return diagnosis{cause: causeTimeout, explanation: "the program does not end. It must stop by itself, without waiting for a key."}
	case flooded:
		return diagnosis{cause: causeOutput, explanation: "the program prints without end. It must stop after the last generation."}
	case badOutput:
		return diagnosis{
			cause: causeOutput,
			explanation: "the answer cannot be read as a grid of the right size. " +
				"Print every row and column, dead cells too, with nothing else on their lines.",
		}
	}
	return t.blameEdges(trials)
}

// explains reports whether a program with the mistake would give every one of the answers.
func (m mistake) explains(ctx context.Context, trials []trial) bool {
	for _, tr := range trials {
		predicted, err := m.step(ctx, tr.testCase)
		if err != nil {
			return false
		}
		sameSize := predicted.rows == tr.answer.rows && predicted.cols == tr.answer.cols
		if !sameSize && !tr.onPlane() {
			return false
		}
		if !tr.answer.shows(predicted.cells) {
			return false
		}
	}
	return true
}

// stepChanged is the stepping of a program that steps correctly, but has misunderstood
// the case. For example, it takes the number of generations to be one more.
func stepChanged(change func(*testCase)) stepping {
	return func(ctx context.Context, c testCase) (answer, error) {
		change(&c)
		end, err := c.step(ctx)
		return answer{cells: end, rows: c.rows, cols: c.cols}, err
	}
}

func (t Task) generationMistakes() []mistake {
	miscount := func(explanation string, change func(*testCase)) mistake {
		return mistake{diagnosis{cause: causeGenerations, explanation: explanation}, stepChanged(change)}
	}
	mistakes := []mistake{
		miscount("the program steps one generation too few. The grid that it is given is generation 0.",
			func(c *testCase) { c.generations-- }),
		miscount("the program steps one generation too many. The grid that it is given is generation 0.",
			func(c *testCase) { c.generations++ }),
		miscount("the program prints the grid that it was given, and does not step it.",
			func(c *testCase) { c.generations = 0 }),
	}
	const mostFixed = 10
	for n := int64(1); n <= mostFixed; n++ {
		explanation := fmt.Sprintf("the program always steps %s. If it is meant to, check it with -n %d.", plural.Count(n, "generation"), n)
		mistakes = append(mistakes, miscount(explanation, func(c *testCase) { c.generations = n }))
	}
	return mistakes
}

func turningMistakes() []mistake {
	transposed := diagnosis{
		cause:       causeTransposed,
		explanation: "the program swaps rows and columns. Look for grid[x][y] in place of grid[y][x].",
	}
	upsideDown := diagnosis{
		cause:       causeFlipped,
		explanation: "the program turns the grid upside down. It must print the rows in the order in which it reads them.",
	}
	mirrored := diagnosis{
		cause:       causeFlipped,
		explanation: "the program swaps left and right. It must print the columns in the order in which it reads them.",
	}
	swappedSize := diagnosis{
		cause:       causeTransposed,
		explanation: "the program takes the number of rows for that of the columns, and the other way round.",
	}
	return []mistake{
		{transposed, turnedOnce(cells.Transpose)},
		{transposed, turnedAtEachStep(cells.Transpose)},
		{upsideDown, turnedOnce(cells.FlipY)},
		{upsideDown, turnedAtEachStep(cells.FlipY)},
		{mirrored, turnedOnce(cells.FlipX)},
		{mirrored, turnedAtEachStep(cells.FlipX)},
		{swappedSize, stepChanged(swapSize)},
	}
}

func turnedOnce(o cells.Orientation) stepping {
	return func(ctx context.Context, c testCase) (answer, error) {
		end, err := c.step(ctx)
		a := answer{cells: end.Orient(o), rows: c.rows, cols: c.cols}
		// A flip takes the cells to the other side of an axis, and they must come back.
		switch o {
		case cells.FlipX:
			a.cells = a.cells.Translate(cells.Point{X: c.cols})
		case cells.FlipY:
			a.cells = a.cells.Translate(cells.Point{Y: c.rows})
		case cells.Transpose:
			a.rows, a.cols = c.cols, c.rows
		}
		return a, err
	}
}

// turnedAtEachStep is the stepping of a program that turns the grid in every generation.
// Two such turns undo each other, so the mistake shows only after an odd number.
func turnedAtEachStep(o cells.Orientation) stepping {
	return func(ctx context.Context, c testCase) (answer, error) {
		if c.generations%2 == 0 {
			const unturned cells.Orientation = 0
			return turnedOnce(unturned)(ctx, c)
		}
		return turnedOnce(o)(ctx, c)
	}
}

func swapSize(c *testCase) {
	grid := c.rule.Grid()
	grid.Rows, grid.Cols = grid.Cols, grid.Rows
	c.rule = c.rule.WithGrid(grid)
	c.rows, c.cols = c.cols, c.rows
	c.start = c.start.Clip(c.box())
}
