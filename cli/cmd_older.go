package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"

	"life/engine/rule"
)

// The command lines of two older programs.

func isNumber(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

// rewritePositional turns NR NC GENS FILE [PRINT] [PAUSE] into a run command,
// and passes on any flags that follow.
func rewritePositional(args []string) ([]string, error) {
	const usage = "the form is: life ROWS COLS GENERATIONS FILE [PRINT] [PAUSE], where PRINT and PAUSE are y or n"
	var flags []string
	if i := slices.IndexFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "--") }); i >= 0 {
		args, flags = args[:i], args[i:]
	}
	if len(args) < 4 || len(args) > 6 {
		return nil, badUsage(usage, "expected 4 to 6 arguments, not %d", len(args))
	}
	for i, most := range [...]int64{rule.MaxGridSide, rule.MaxGridSide, maxGenerations} {
		if _, err := parseBetween(args[i], [...]string{"ROWS", "COLS", "GENERATIONS"}[i], 1, most); err != nil {
			return nil, badUsage(usage, "%v", err)
		}
	}
	answers := [2]string{"n", "n"}
	for i, answer := range args[4:] {
		answers[i] = strings.ToLower(answer)
		if answers[i] != "y" && answers[i] != "n" {
			return nil, badUsage(usage, "%s must be y or n, not %q", [...]string{"PRINT", "PAUSE"}[i], answer)
		}
	}
	run := []string{"run", "--dimensions", args[0], args[1], "-n", args[2]}
	if answers[0] == "n" {
		run = append(run, "--last")
	}
	if answers[1] == "y" {
		run = append(run, "--step")
	}
	return append(append(run, flags...), "--", args[3]), nil
}

// An optionsCommand is "run | render" in one process, with no command named.
type optionsCommand struct {
	runFlags
	inputFlags
	drawFlags
	Output string `group:"Output:" short:"o" aliases:"save" placeholder:"FILE" help:"Also keep the last generation reached in FILE."`
	paceFlags
}

func optionsEntry() entry {
	return entry{
		summary: "Run a pattern on a finite grid, and draw it.",
		create:  func() command { return &optionsCommand{} },
	}
}

func (*optionsCommand) Help() string {
	return `The defaults are --dimensions 16 16 (grown to hold the seed), --random 0.5, -n 50 and --memory 16.

Examples:

  life --seed glider.seed --periodic --ghost
  life --dimensions 48 48 --neighbour moore 5 true --birth 34...45 --survival 34...58`
}

func (c *optionsCommand) settings() settings {
	return settings{engine: c.options()}
}

func (c *optionsCommand) run(s *session) error {
	if err := c.check(); err != nil {
		return err
	}
	c.Random = decimal{c.probability(), true}
	c.Memory = whole{cmp.Or(c.Memory.value, 16), true}
	in, err := c.open(s, nil)
	if err != nil {
		return err
	}
	in.setup.Finite = true
	r, err := c.runner(s, saveFlag{c.Output})
	if err != nil {
		return err
	}
	if c.Seed == "" {
		if _, err := in.setup.Apply(in.soup); err != nil {
			return err
		}
		s.note(fmt.Sprintf("starting from a random grid (--random %g --rng %d)", c.probability(), *in.soup.RNG))
	}
	// The verdict comes last, below the picture.
	var verdict atomic.Value
	verdict.Store("no steady state found")
	r.steady = func(text string) { verdict.Store(text) }
	s.onExit(func(failed bool) error {
		if !failed && !s.readerLeft.Load() {
			s.note(verdict.Load().(string))
		}
		return nil
	})
	r.controls = c.claimedControls(s, usualRate(s.stdout), !in.usesStdin())
	return c.showToEnd(s, s.failures.Filter(r.stream(s.ctx, in.stream())), c.ownDisplay(s, r.controls), r.controls)
}
