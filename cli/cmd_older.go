package cli

import (
	"fmt"
	"slices"
	"strings"
	"sync/atomic"

	"life/engine/rule"
	"life/format"
)

// This file accepts the command lines of two older programs. One took only
// positional arguments, and the other only flags.

func isNumber(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

const positionalUsage = "the form is: life ROWS COLS GENERATIONS FILE [PRINT] [PAUSE], where PRINT and PAUSE are y or n"

// rewritePositional turns ROWS COLS GENERATIONS FILE [PRINT] [PAUSE] into a run
// command, and passes on any flags that follow.
func rewritePositional(args []string) ([]string, error) {
	var flags []string
	if i := slices.IndexFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "--") }); i >= 0 {
		flags = args[i:]
		args = args[:i]
	}
	if len(args) < 4 || len(args) > 6 {
		return nil, badUsage(positionalUsage, "expected 4 to 6 arguments, not %d", len(args))
	}
	rows, cols := args[0], args[1]
	generations := args[2]
	file := args[3]
	for _, number := range []struct {
		name, text string
		most       int64
	}{
		{"ROWS", rows, rule.MaxGridSide},
		{"COLS", cols, rule.MaxGridSide},
		{"GENERATIONS", generations, maxGenerations},
	} {
		if _, err := parseBetween(number.text, number.name, 1, number.most); err != nil {
			return nil, badUsage(positionalUsage, "%v", err)
		}
	}
	printsAll, err := isYes(args, 4, "PRINT")
	if err != nil {
		return nil, err
	}
	pauses, err := isYes(args, 5, "PAUSE")
	if err != nil {
		return nil, err
	}

	run := []string{"run", "--dimensions", rows, cols, "-n", generations}
	if !printsAll {
		run = append(run, "--last")
	}
	if pauses {
		run = append(run, "--step")
	}
	return slices.Concat(run, flags, []string{"--", file}), nil
}

// isYes reads the y or n at an index. A missing answer is no.
func isYes(args []string, index int, name string) (bool, error) {
	if index >= len(args) {
		return false, nil
	}
	switch strings.ToLower(args[index]) {
	case "y":
		return true, nil
	case "n":
		return false, nil
	}
	return false, badUsage(positionalUsage, "%s must be y or n, not %q", name, args[index])
}

// An optionsCommand is "run | render" in one process, with no command named.
type optionsCommand struct {
	runFlags
	inputFlags
	drawFlags
	Output string `short:"o" aliases:"save" placeholder:"FILE" help:"Also keep the last generation reached in FILE."`
	paceFlags
}

func optionsEntry() entry {
	return entry{
		summary: "Run a pattern on a finite grid, and draw it.",
		create:  func() command { return &optionsCommand{} },
	}
}

func (*optionsCommand) Help() string {
	return `These are the options of an older simulator. By default it runs a random grid
of 16 by 16 for 50 generations, and stops at a repeat within 16 of them.

Examples:

  life --seed glider.seed --periodic --ghost
  life --neighbour moore 5 true --birth 34...45 --survival 34...58`
}

func (c *optionsCommand) settings() settings {
	return settings{engine: c.options()}
}

func (c *optionsCommand) run(s *session) error {
	if err := c.check(); err != nil {
		return err
	}
	// The older program had these defaults. A seed file takes the place of the random grid.
	c.Random = decimal{value: c.probability(), given: true}
	c.Memory = whole{value: c.Memory.or(16), given: true}
	in, err := c.open(s, nil)
	if err != nil {
		return err
	}
	in.setup.Finite = true
	// The older program's files have only cells. Its users give the rule and the grid as flags.
	savesSeed := format.OfFile(c.Output) == format.Seed
	save := saveFlag{Save: c.Output, expectsLoss: savesSeed}
	if err := save.reserve(s, ""); err != nil {
		return err
	}
	r, err := c.runner(s, save)
	if err != nil {
		return err
	}
	if c.Seed == "" {
		// Refuse a bad setup before announcing the start.
		if _, err := in.setup.Apply(in.soup); err != nil {
			return err
		}
		s.note(fmt.Sprintf("starting from a random grid (--random %g --rng %d)", c.probability(), *in.soup.RNG))
	}
	// The verdict comes last, below the picture.
	var verdict atomic.Value
	verdict.Store("no steady state found")
	r.reportSteady = func(text string) { verdict.Store(text) }
	s.onExit(func(failed bool) error {
		if !failed && !s.readerLeft.Load() {
			s.note(verdict.Load().(string))
		}
		return nil
	})
	r.controls = c.claimedControls(s, usualRate(s.stdout), !in.usesStdin())
	frames := s.failures.Filter(r.stream(s.ctx, in.stream()))
	return c.showToEnd(s, frames, c.ownDisplay(s, r.controls), r.controls)
}
