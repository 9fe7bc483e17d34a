package cli

import (
	"context"
	"fmt"

	"life/cli/internal/report"
	"life/engine"
	"life/format"
	"life/pipe"
)

type selectCommand struct {
	Test string `arg:"" name:"expr" help:"What must be true of a frame."`
	filesArgument
	Unique     *string `placeholder:"EXPR" help:"Pass only the first frame for each value of EXPR."`
	First      whole   `placeholder:"N" min:"1" help:"Stop after N frames have passed."`
	ExitStatus bool    `short:"e" help:"Exit with status 1 if no frame passed."`
	lookAheadFlag
	inputFlags
	outputFlags
	engineFlags

	test, unique *report.Expression
	passed       int64 // how many frames have passed so far
}

func (*selectCommand) Help() string {
	return `The expression is in the language Expr (expr-lang.org). life help keys lists
the names that it can use. A key that does not apply is 0 or "".

Examples:

  life select 'fate == "oscillator" && period > 10' patterns/ -o found/
  life select true --unique shape patterns/ -o different/
  life run --forever acorn | life select 'population > 1000' --first 1`
}

func (c *selectCommand) compile() (err error) {
	c.test, err = report.Compile(c.Test, true)
	if err != nil || c.Unique == nil {
		return err
	}
	c.unique, err = report.Compile(*c.Unique, false)
	return err
}

func (c *selectCommand) settings() settings {
	return settings{engine: c.options(), output: c.Output, files: c.Files}
}

func (c *selectCommand) run(s *session) error {
	if err := c.compile(); err != nil {
		return usageError{err}
	}
	warnOfFalseGuesses(s, c.Test)
	if c.Unique != nil {
		warnOfFalseGuesses(s, *c.Unique)
	}
	in, err := c.open(s, c.Files)
	if err != nil {
		return err
	}
	err = c.write(s, c.selected(s, in.stream()))
	if err == nil && c.ExitStatus && c.passed == 0 {
		return exitStatus(statusFailure)
	}
	return err
}

// A verdict says whether a frame passes the test.
type verdict struct {
	frame  pipe.Frame
	passes bool
	key    string // the value of --unique, for a frame that passes
	// missing names a key that --unique uses, and that does not apply to the frame.
	missing string
}

// isCostly reports whether judging a frame takes stepping, and so is worth all cores.
func (c *selectCommand) isCostly() bool {
	if c.unique != nil && c.unique.IsCostly() {
		return true
	}
	return c.test.IsCostly()
}

func (c *selectCommand) judge(r *report.Report) (v verdict, err error) {
	v.frame = r.Frame()
	v.passes, err = c.test.Holds(r)
	if !v.passes || c.unique == nil {
		return v, err
	}
	v.key, err = c.unique.TextOf(r)
	v.missing = c.unique.MissingKey(r)
	return v, err
}

// lossByMissingKey is the warning for a frame that is dropped as a repeat, though
// what it shares with an earlier one is the lack of a key.
func lossByMissingKey(key string) *format.Error {
	return &format.Error{
		Problem: fmt.Sprintf("some frames have no %s; --unique treats them as equal, and keeps only the first", key),
		Hint:    "--unique shape compares the cells themselves, and every frame has a shape",
	}
}

// selected returns the frames that pass, and any errors among them.
func (c *selectCommand) selected(s *session, in pipe.Stream) pipe.Stream {
	examiner, options := c.examiner(s)
	judge := func(ctx context.Context, f pipe.Frame, options engine.Options) (verdict, error) {
		return c.judge(examiner.Begin(ctx, f, options))
	}
	verdicts := pipe.Serial(s.ctx, in, options, judge)
	if c.isCostly() {
		verdicts = pipe.Parallel(s.ctx, in, options, judge)
	}
	return func(yield func(pipe.Frame, error) bool) {
		defer examiner.Meter.Finish()
		seen := map[string]struct{}{}
		warned := false
		for v, err := range verdicts {
			_, repeated := seen[v.key]
			droppedForMissingKey := err == nil && repeated && v.missing != ""
			if droppedForMissingKey && !warned {
				s.warn(lossByMissingKey(v.missing))
				warned = true
			}
			passes := err == nil && v.passes && !repeated
			examiner.Meter.FrameDone(passes && s.mayWriteToTerminal())
			if !passes && err == nil {
				continue
			}
			if !yield(v.frame, err) {
				return
			}
			if err != nil {
				continue
			}
			if c.unique != nil {
				seen[v.key] = struct{}{}
			}
			c.passed++
			if c.First.given && c.passed == c.First.value {
				return
			}
		}
	}
}
