// Package check tests someone's own Life program.
//
// It makes cases (cases.go), runs the program on each (program.go), and reads its answers
// (answer.go). If one is wrong, it looks for the smallest case that fails in the same
// way (shrink.go). Then it looks for a known mistake that would give every one of the
// program's answers (causes.go), and tells the author (report.go).
package check

import (
	"context"
	"iter"
	"slices"

	"life/engine/cells"
	"life/internal/ordered"
)

// A fault is the way in which a run went wrong.
type fault int

const (
	noFault    fault = iota
	wrongCells       // It printed a grid of the right size, but not the right one.
	badOutput        // It printed no grid, or one of another size.
	crashed
	timedOut
	flooded
)

// isSlow reports whether a run with this fault lasts until a limit ends it.
func (f fault) isSlow() bool { return f == timedOut || f == flooded }

// A trial is one run of the program.
type trial struct {
	testCase
	expected cells.Set
	answer   *answer // nil if the program gave none
	fault    fault
	problem  string // what happened, for any fault but wrong cells

	// These are the last lines that the program printed, as plain text.
	stdout, stderr []string
}

func (t trial) failed() bool { return t.fault != noFault }

// A Checker tests one program.
type Checker struct {
	Task    Task
	Program *Program
	Jobs    int // how many runs there are at once, or 0 for one on each core
	// Progress is told how many runs of a stage are done, and how many remain, or -1 if that is not known.
	Progress func(stage string, done, remaining int64)
}

// Run tests the program. An error means that it could not be tested.
func (c Checker) Run(ctx context.Context) (*Report, error) {
	cases, covered, err := c.Task.makeCases(ctx)
	if err != nil {
		return nil, err
	}
	trials, err := c.tryAll(ctx, cases)
	if err != nil {
		return nil, err
	}
	report := &Report{Neighbourhoods: covered, cases: len(cases), sizeVaried: c.Task.sizeVaries(), program: c.Program}
	first := slices.IndexFunc(trials, trial.failed)
	if first < 0 {
		return report, nil
	}

	report.failedCase = first + 1
	report.shown, report.smallest, err = c.shrink(ctx, trials[first])
	if err != nil {
		return nil, err
	}
	report.input, err = c.Program.Dialect.write(ctx, report.shown.testCase)
	if err != nil {
		return nil, err
	}
	// A wrong guess is ruled out soonest by a small case that failed, so that goes first.
	report.diagnosis = c.Task.diagnose(ctx, slices.Insert(trials, 0, report.shown))
	return report, ctx.Err()
}

// tryAll goes on after a failure, since a cause must explain every answer. But it stops
// at a slow one, as each of the rest might be as slow. It also stops if the program fails on
// each of the first cases, as it does when its script is missing.
func (c Checker) tryAll(ctx context.Context, cases []testCase) ([]trial, error) {
	var trials []trial
	ranOnce := false
	for t, err := range c.try(ctx, ordered.Items(cases)) {
		if err != nil {
			return nil, err
		}
		trials = append(trials, t)
		c.Progress("case", int64(len(trials)), int64(len(cases)-len(trials)))
		ranOnce = ranOnce || t.fault != crashed
		if t.fault.isSlow() || !ranOnce && len(trials) == len(designs) {
			break
		}
	}
	return trials, nil
}

// try runs several cases at once. Their trials come in order, so the report does not
// depend on the number of jobs.
func (c Checker) try(ctx context.Context, cases iter.Seq2[testCase, error]) iter.Seq2[trial, error] {
	return ordered.Map(ctx, cases, ordered.Options[testCase]{Workers: c.Jobs}, c.Program.try)
}
