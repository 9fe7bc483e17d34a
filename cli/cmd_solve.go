package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/alecthomas/kong"

	"life/cli/internal/solve"
	"life/engine"
	"life/engine/cells"
	"life/format"
	"life/internal/plural"
	"life/pipe"
)

type solveCommand struct {
	Size     sizeValue     `placeholder:"ROWS COLS" help:"The box that the object stays in. On a finite grid, the default is the whole grid."`
	Period   whole         `placeholder:"P" min:"1" help:"Its exact period: 1 for a still life."`
	Move     moveValue     `placeholder:"DX,DY" help:"How far it moves right and down in a period."`
	Symmetry symmetryValue `placeholder:"S" help:"Its symmetry, by Catagolue's name."`
	solverFlags
	ruleFlags
	outputFlags
	memoryFlag
}

func (*solveCommand) Help() string {
	return `Answers that differ only in place, phase or orientation count as one. If there
is none, the status is 1. A large box or a long period can take very long.

Examples:

  life solve --size 4 4 --period 1 --count all | life render
  life solve --size 6 16 --period 3 --move 0,1 | life info
  life solve --size 15 15 --period 3 --symmetry D8_1`
}

func (c *solveCommand) settings() settings { return settings{engine: c.options(), output: c.Output} }

type moveValue cells.Point

func (v *moveValue) Decode(ctx *kong.DecodeContext) error {
	text, err := word(ctx, "DX,DY, such as 0,1")
	if err != nil {
		return err
	}
	numbers, err := parseNumbers(text, "DX,DY")
	if err != nil {
		return err
	}
	*v = moveValue{X: numbers[0], Y: numbers[1]}
	return nil
}

func (c *solveCommand) run(s *session) error {
	q, err := c.objects(s)
	if err != nil {
		return err
	}
	a, err := c.asker(s)
	if err != nil {
		return err
	}
	q.Options = a.options
	whyNone := func(context.Context) error { return c.whyNone(q) }
	objects := func(yield func(pipe.Frame, error) bool) {
		err := a.ask(question{answers: q.Find, whyNone: whyNone}, func(object engine.Frame) bool {
			return yield(pipe.Frame{Frame: object, Format: format.Grid, Drawn: object.Extent()}, nil)
		})
		if err != nil {
			yield(pipe.Frame{}, err)
		}
	}
	return a.finish(c.write(s, objects))
}

// objects checks the flags, and returns the question for the solver.
func (c *solveCommand) objects(s *session) (solve.Objects, error) {
	const example = "for example: life solve --size 5 5 --period 2"
	if c.Dimensions.auto {
		return solve.Objects{}, badUsage("give --dimensions ROWS COLS", "--dimensions auto needs a pattern to measure")
	}
	setup, err := setupFlags{ruleFlags: c.ruleFlags}.setup(s)
	if err != nil {
		return solve.Objects{}, err
	}
	empty, err := setup.Apply(pipe.Frame{Format: format.XO})
	if err != nil {
		return solve.Objects{}, err
	}
	size := c.Size
	if grid := empty.Rule.Grid(); size == (sizeValue{}) && grid.Finite() {
		size = sizeValue{rows: grid.Rows, cols: grid.Cols}
	}
	q := solve.Objects{
		Rule:     empty.Rule,
		Rows:     size.rows,
		Cols:     size.cols,
		Period:   c.Period.value,
		Move:     cells.Point(c.Move),
		Symmetry: string(c.Symmetry),
	}
	switch {
	case size == sizeValue{}:
		return q, badUsage(example, "--size is needed, for the box to search")
	case !c.Period.given:
		return q, badUsage(example, "--period is needed, and is 1 for a still life")
	}
	switch err := q.Check(); {
	case errors.Is(err, solve.ErrTooLarge):
		return q, badUsage("give a smaller --size or --period", "%v", err)
	case err != nil:
		return q, usageError{err}
	}
	return q, nil
}

// whyNone returns the error for a search with no answer. It repeats every condition, since
// an object may still exist under others.
func (c *solveCommand) whyNone(q solve.Objects) error {
	object := "still life"
	switch {
	case q.Move != cells.Point{}:
		object = fmt.Sprintf("spaceship of period %d that moves by %d,%d", q.Period, q.Move.X, q.Move.Y)
	case q.Period > 1:
		object = fmt.Sprintf("oscillator of period %d", q.Period)
	}
	box := fmt.Sprintf("%s of %s", plural.Count(q.Rows, "row"), plural.Count(q.Cols, "cell"))
	none := &format.Error{Problem: fmt.Sprintf("there is no %s in %s", object, box)}
	if q.Symmetry != "" {
		none.Problem += ", with symmetry " + q.Symmetry
	}
	if c.MaxPopulation.given {
		none.Problem += ", with at most " + plural.Count(q.MaxPopulation, "live cell")
	}
	const gliderBox = 4
	switch {
	case q.Rule.Alternates() && q.Period%2 == 1:
		none.Hint = "the background of this rule alternates, so every period is even"
	case q.Move != cells.Point{} && min(q.Rows, q.Cols) < gliderBox:
		none.Hint = "the box must hold the ship as it moves, so even a glider needs 4 rows of 4 cells"
	}
	return none
}
