package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"life/cli/internal/solve"
	"life/engine"
	"life/format"
	"life/internal/plural"
	"life/pipe"
)

type backCommand struct {
	filesArgument
	Generations whole `short:"n" placeholder:"N" help:"How many generations to go back: 1 by default."`
	Margin      whole `placeholder:"M" help:"Look within M cells of the input's bounding box: 2 by default."`
	solverFlags
	inputFlags
	outputFlags
	engineFlags
}

func (*backCommand) Help() string {
	return `Objects that repeat, such as gliders, are simply run backwards. For any other
pattern a SAT solver looks for an answer, which can take very long for a large
pattern or several generations. If there is no answer, the status is 1.

Examples:

  life back -n 2 hello.txt | life run -n 2 | life render
  life back -n 40 synthesis.rle
  life back --count all --max-population 4 block`
}

func (c *backCommand) settings() settings {
	return settings{engine: c.options(), output: c.Output, files: c.Files}
}

func (c *backCommand) run(s *session) error {
	in, err := c.open(s, c.Files)
	if err != nil {
		return err
	}
	a, err := c.asker(s)
	if err != nil {
		return err
	}
	return a.finish(c.write(s, c.ancestors(a, in.stream())))
}

// ancestors replaces each frame by those that lead to it.
func (c *backCommand) ancestors(a *asker, in pipe.Stream) pipe.Stream {
	return func(yield func(pipe.Frame, error) bool) {
		for f, err := range in {
			isWanted := true
			if err == nil {
				err = a.ask(c.question(f.Frame, a.options), func(ancestor engine.Frame) bool {
					isWanted = yield(c.inFormatOf(f, ancestor), nil)
					return isWanted
				})
				err = pipe.Blame(f, c.explainRefusal(err))
			}
			if !isWanted {
				return
			}
			if err != nil && !yield(pipe.Frame{}, err) {
				return
			}
		}
	}
}

// inFormatOf gives an ancestor the format and the origin of the frame that it leads to.
func (c *backCommand) inFormatOf(f pipe.Frame, ancestor engine.Frame) pipe.Frame {
	if c.Generations.or(1) > 0 {
		f.Frame = ancestor
		f.Drawn = ancestor.Extent()
	}
	return f
}

func (c *backCommand) question(f engine.Frame, options solve.Options) question {
	const usualMargin = 2
	q := solve.Ancestors{Of: f, Generations: c.Generations.or(1), Margin: c.Margin.or(usualMargin), Options: options}
	return question{
		answers: q.Find,
		whyNone: func(ctx context.Context) error { return c.whyNone(ctx, q) },
	}
}

// whyNone returns the error for a search with no answer. It says whether no such pattern
// exists at all, or only none within the limits that were searched.
func (c *backCommand) whyNone(ctx context.Context, q solve.Ancestors) error {
	anywhere := "at all"
	if !q.Of.Rule.Grid().IsPlane() {
		anywhere = "on its grid"
	}
	isGardenOfEden, err := q.IsGardenOfEden(ctx)
	if isGardenOfEden {
		return fmt.Errorf("this is a Garden of Eden: no pattern %s can lead to it", anywhere)
	}
	timedOut := errors.Is(err, context.DeadlineExceeded)
	if err != nil && !timedOut {
		return err
	}

	where := anywhere
	var limits []string
	if q.Generations > 0 && !q.MarginCoversGrid() {
		where = "within a margin of " + plural.Count(q.Margin, "cell")
		limits = append(limits, "--margin")
	}
	pattern := "pattern"
	if c.MaxPopulation.given {
		pattern += " of at most " + plural.Count(q.MaxPopulation, "live cell")
		limits = append(limits, "--max-population")
	}
	none := &format.Error{
		Problem: fmt.Sprintf("no %s %s leads to this in %s", pattern, where, plural.Count(q.Generations, "generation")),
	}
	if limits != nil {
		none.Hint = "try a larger " + strings.Join(limits, " or ")
	}
	if timedOut {
		none.Problem += "; time ran out, so whether any other does is still open"
	}
	return none
}

// explainRefusal adds why the solver was needed in the first place.
func (c *backCommand) explainRefusal(err error) error {
	needed := "the solver is needed unless the pattern is objects that repeat, and that do not meet on the way back"
	if c.MaxPopulation.given {
		needed += ", and that keep within --max-population"
	}
	switch {
	case errors.Is(err, solve.ErrTooLarge):
		return &format.Error{Problem: err.Error(), Hint: "try a smaller -n, --margin or pattern; " + needed}
	case errors.Is(err, solve.ErrRule):
		return &format.Error{Problem: err.Error(), Hint: needed}
	}
	return err
}
