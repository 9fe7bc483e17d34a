package cli

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/alecthomas/kong"

	"life/cli/internal/child"
	"life/cli/internal/progress"
	"life/cli/internal/sat"
	"life/cli/internal/solve"
	"life/engine"
	"life/format"
	"life/internal/plural"
)

// solverFlags are those of the commands that ask a SAT solver.
type solverFlags struct {
	MaxPopulation whole       `placeholder:"P" help:"Accept only answers with at most P live cells."`
	Count         answerCount `placeholder:"K" help:"Write up to K different answers: 1 by default, or 'all'."`
	Timeout       duration    `placeholder:"D" help:"Give up after this long, such as 30s or 5m."`
	Solver        string      `placeholder:"PROGRAM" help:"Use this SAT solver, such as cadical, and not the built-in one."`
}

// An answerCount is how many answers are wanted. Zero means that the flag was not given.
type answerCount int64

func (c *answerCount) Decode(ctx *kong.DecodeContext) error {
	const what = "a whole number above 0, or all"
	text, err := word(ctx, what)
	if err != nil {
		return err
	}
	if strings.EqualFold(text, "all") {
		*c = math.MaxInt64
		return nil
	}
	n, err := parseBetween(text, "K", 1, math.MaxInt64)
	if err != nil {
		return fmt.Errorf("expected %s, not %q", what, text)
	}
	*c = answerCount(n)
	return nil
}

// An asker puts a command's questions to the solver, within the limits that the flags set.
type asker struct {
	solverFlags
	session *session
	options solve.Options
	meter   *progress.Meter
	// cutShort is set once a search has found some answers, but could not look for them all.
	cutShort bool
}

func (f solverFlags) asker(s *session) (*asker, error) {
	a := &asker{solverFlags: f, session: s}
	a.options = solve.Options{NewSolver: sat.BuiltIn, MaxPopulation: f.MaxPopulation.or(math.MaxInt64), Engine: s.engine}
	if f.Solver != "" {
		// A mistyped name is reported at once, even if the first frames need no solver.
		if _, err := exec.LookPath(f.Solver); err != nil {
			return nil, missingSolver(f.Solver, err)
		}
		group, err := s.childGroup()
		if err != nil {
			return nil, err
		}
		a.options.NewSolver = func() sat.Solver { return sat.Program(f.Solver, group) }
	}
	a.meter = s.workMeter()
	return a, nil
}

func missingSolver(name string, err error) error {
	hint := "install it, or drop --solver to use the built-in solver"
	info, statErr := os.Stat(name)
	isFile := statErr == nil && !info.IsDir()
	switch {
	case isFile && filepath.Base(name) == name:
		hint = "for a program in this folder, write ./" + name
	case isFile:
		hint = "make it executable, with chmod +x"
	case strings.Contains(name, " "):
		hint = "--solver takes only a program's name; to give it arguments, put them in a script"
	}
	return badUsage(hint, "--solver: %v", child.NewStartError(name, err))
}

// A question is what one search is for.
type question struct {
	answers func(context.Context) solve.Answers
	// whyNone returns the error for a search that has ended without an answer.
	whyNone func(context.Context) error
}

// ask passes as many answers as are wanted to emit, or until that returns false.
func (a *asker) ask(q question, emit func(engine.Frame) bool) error {
	ctx := a.session.ctx
	if a.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, time.Duration(a.Timeout))
		defer cancel()
	}
	endTask := a.meter.Begin("searching")
	defer func() { endTask() }()

	var found int64
	for answer, err := range q.answers(ctx) {
		if err != nil {
			return a.stopped(err, found)
		}
		found++
		endTask()
		a.meter.FrameDone(a.session.mayWriteToTerminal())
		if !emit(answer) || found >= int64(a.Count) {
			return nil
		}
		endTask = a.meter.Begin("searching")
	}
	if found == 0 {
		return q.whyNone(ctx)
	}
	return nil
}

// stopped returns the error for a search that could not go on. If it had found answers
// by then, the error is only reported, so that they still go into the output.
func (a *asker) stopped(err error, found int64) error {
	timedOut := errors.Is(err, context.DeadlineExceeded)
	if timedOut {
		err = fmt.Errorf("gave up after %s, so the question is still open", time.Duration(a.Timeout))
	}
	if found > 0 && a.session.ctx.Err() == nil {
		a.session.printError(fmt.Errorf("found %s, and there may be more: %w", plural.Count(found, "answer"), err))
		a.cutShort = true
		return nil
	}
	if timedOut {
		return &format.Error{Problem: err.Error(), Hint: "allow more time with --timeout, or ask a smaller question"}
	}
	return err
}

// finish returns a command's result, given that of writing its answers.
func (a *asker) finish(writeErr error) error {
	a.meter.Finish()
	if writeErr == nil && a.cutShort {
		return exitStatus(statusFailure)
	}
	return writeErr
}
