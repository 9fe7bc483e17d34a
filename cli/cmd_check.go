package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/alecthomas/kong"

	"life/cli/internal/check"
	"life/cli/internal/child"
	"life/engine/rule"
	"life/format"
	"life/internal/fileid"
	"life/pipe"
)

type checkCommand struct {
	Program     []string            `arg:"" optional:"" name:"program" help:"The program to test and its arguments, after --."`
	Generations whole               `short:"n" placeholder:"N" min:"1" help:"The generations that one run steps. The default is 1, or varies if {gens} is used."`
	Plane       bool                `help:"The program has no edges."`
	To          choice[caseFormats] `placeholder:"FORMAT" help:"The format that the program reads: xo by default."`
	From        choice[caseFormats] `placeholder:"FORMAT" help:"The format of its answer, if that cannot be told."`
	Symbols     symbolsValue        `placeholder:"DA" help:"Its characters for dead and alive, such as '.#'."`
	Cases       whole               `placeholder:"N" min:"1" max:"100000" help:"How many cases: 100 by default."`
	RNG         rngSeed             `placeholder:"N" name:"rng" help:"Which random cases: always the same by default."`
	Timeout     duration            `placeholder:"D" help:"The limit for one run: 10s by default."`
	Jobs        whole               `placeholder:"N" min:"1" max:"256" help:"How many runs at once: one a core by default."`
	Output      string              `short:"o" placeholder:"FILE" help:"Keep the smallest failing case in FILE."`
	JSON        bool                `name:"json" help:"Write the report as one JSON object."`
	ruleFlags
}

func (*checkCommand) Help() string {
	return `It gives the program a grid on stdin, and compares the last grid that it prints.
In an argument, {file} and {out} stand for files to use instead. {rows}, {cols}
and {gens} become the size of the grid and the number of generations.

Examples:

  life check --dimensions 8 8 -- python3 mine.py
  life check --periodic --symbols '.#' -- ./mine {file} {gens}`
}

func (*checkCommand) settings() settings { return settings{} }

func (c *checkCommand) run(s *session) error {
	if len(c.Program) == 0 {
		return badUsage("name it after --, as in: life check -- python3 mine.py", "no program was given")
	}
	program := &check.Program{
		Args:    c.Program,
		Timeout: cmp.Or(time.Duration(c.Timeout), 10*time.Second),
		Dialect: check.Dialect{To: cmp.Or(format.Format(c.To), format.XO), From: format.Format(c.From), Symbols: check.Symbols(c.Symbols)},
	}
	task, err := c.task(s, program)
	if err != nil {
		return err
	}
	if err := c.checkOutput(s); err != nil {
		return err
	}
	// The verdict is the exit status, so the work goes on even if nothing reads stdout.
	s.writesElsewhere.Store(true)

	report, err := c.test(s, task, program)
	if err != nil {
		return err
	}
	return c.tell(s, report, program.Dialect.To)
}

// task returns what the flags say that the program is meant to do.
func (c *checkCommand) task(s *session, program *check.Program) (check.Task, error) {
	task := check.Task{
		Plane:       c.Plane,
		Generations: c.Generations.value,
		Cases:       int(c.Cases.or(100)),
		RNG:         *cmp.Or(c.RNG.value, new(uint64)),
	}
	if !c.Generations.given && !program.TakesGenerations() {
		task.Generations = 1
	}
	var err error
	task.Rule, task.Grid, err = c.ruleAndGrid(s)
	if err != nil {
		return task, err
	}
	keepsStates := program.Dialect.To.Keeps()&format.KeepsDecay != 0
	switch {
	case c.Plane && task.Grid.Topology != rule.DeadEdges:
		return task, badUsage("drop one of them", "--plane has no edges, so they cannot wrap")
	case task.Rule.States() > 2 && !keepsStates:
		return task, badUsage("give --to grid, rle or json",
			"rule %s has %d states, but %s holds only two", task.Rule, task.Rule.States(), program.Dialect.To)
	}
	if err := task.Check(); err != nil {
		return task, usageError{err}
	}
	return task, nil
}

// ruleAndGrid returns the two apart, since the size of the grid may vary from case to case.
func (c *checkCommand) ruleAndGrid(s *session) (rule.Rule, rule.Grid, error) {
	if c.Dimensions.auto {
		return rule.Rule{}, rule.Grid{}, badUsage("without --dimensions, the size varies", "--dimensions auto needs a pattern to measure")
	}
	setup, err := setupFlags{ruleFlags: c.ruleFlags}.setup(s)
	if err != nil {
		return rule.Rule{}, rule.Grid{}, err
	}
	sizeVaries := setup.Rows == 0 && !setup.RuleGrid
	if sizeVaries {
		// Every rule can run on a grid of this size.
		setup.Rows = 2*rule.MaxRange + 1
		setup.Cols = setup.Rows
	}
	empty, err := setup.Apply(pipe.Frame{Format: format.XO})
	if err != nil {
		return rule.Rule{}, rule.Grid{}, err
	}
	grid := empty.Rule.Grid()
	if !grid.Finite() {
		return rule.Rule{}, rule.Grid{}, badUsage("give both sides, or use --plane", "a check needs a finite grid, but --rule has an unbounded one")
	}
	if sizeVaries {
		grid = rule.Grid{Topology: grid.Topology}
	}
	return empty.Rule.WithGrid(rule.Grid{}), grid, nil
}

// checkOutput reports an output file that cannot be written, before time is spent on the runs.
func (c *checkCommand) checkOutput(s *session) error {
	if c.Output == "" {
		return nil
	}
	if !namesFile(c.Output) {
		return badUsage("with --json, the report holds the case", "-o needs a file, since the report goes to stdout")
	}
	output := fileid.Of(c.Output)
	for _, argument := range c.Program {
		if output.Exists() && output.Same(fileid.Of(argument)) {
			return badUsage("give -o another name", "-o would replace %s, which the program needs", argument)
		}
	}
	return cmp.Or(checkPatternName(c.Output), s.checkWritable(c.Output))
}

func (c *checkCommand) test(s *session, task check.Task, program *check.Program) (*check.Report, error) {
	var err error
	program.Group, err = s.childGroup()
	if err != nil {
		return nil, err
	}
	meter := s.workMeter()
	defer meter.Finish()
	checker := check.Checker{Task: task, Program: program, Jobs: int(c.Jobs.value), Progress: meter.Count}
	report, err := checker.Run(s.ctx)
	if start, ok := errors.AsType[*child.StartError](err); ok {
		return nil, &format.Error{Problem: start.Error(), Hint: startHint(start)}
	}
	return report, err
}

// childGroup returns a group for other programs, none of which outlives the session.
func (s *session) childGroup() (*child.Group, error) {
	s.catchSignals()
	s.needsTimeToStop.Store(true)
	group, err := child.NewGroup()
	if err != nil {
		return nil, err
	}
	s.onExit(func(bool) error { return group.Close() })
	return group, nil
}

// startHint guesses why a program could not be started.
func startHint(failure *child.StartError) string {
	info, err := os.Stat(failure.Program)
	isFile := err == nil && !info.IsDir()
	switch {
	case !isFile && strings.Contains(failure.Program, " "):
		return "there is no shell, so give each word apart and without quotes, or use sh -c"
	case !isFile:
		return ""
	case errors.Is(failure, exec.ErrNotFound), errors.Is(failure, exec.ErrDot):
		return "for a program in this folder, write ./" + failure.Program + "; a script needs its interpreter first"
	case errors.Is(failure, fs.ErrNotExist):
		return "the interpreter that its first line names is missing"
	}
	return "a script needs its interpreter first, as in: python3 mine.py"
}

// tell prints the report, and returns the verdict as the status.
func (c *checkCommand) tell(s *session, report *check.Report, to format.Format) error {
	var keepErr error
	if !report.Passed() && c.Output != "" {
		keepErr = c.keep(s, report, to)
	}
	text := report.Text()
	if c.JSON {
		text = report.JSON()
	}
	printErr := s.print(text)

	if !report.Passed() {
		if hint := report.Hint(); hint != "" {
			s.say("hint: " + hint)
		}
		return cmp.Or[error](keepErr, exitStatus(1))
	}
	if report.Neighbourhoods < check.Neighbourhoods {
		s.warn(&format.Error{
			Problem: fmt.Sprintf("the cases held only %d of the %d neighbourhoods, so a fault may remain",
				report.Neighbourhoods, check.Neighbourhoods),
			Hint: "give more --cases, or larger --dimensions",
		})
	}
	return printErr
}

// keep writes the failing case as the program reads it, unless the file's extension names another format.
func (c *checkCommand) keep(s *session, report *check.Report, to format.Format) error {
	named := format.OfFile(c.Output)
	if named.Extension() == to.Extension() || named == format.XO {
		named = ""
	}
	text, err := report.FailingCase(s.ctx, named)
	if err != nil {
		return err
	}
	file, err := s.create(c.Output)
	if err != nil {
		return err
	}
	_, err = file.Write(text)
	if err := file.Commit(err); err != nil {
		return err
	}
	if named == "" && extensionOf(c.Output) != "gz" {
		report.KeptIn = c.Output
	}
	return nil
}

// caseFormats are those that hold any grid, and can be both written and read.
type caseFormats struct{}

func (caseFormats) words() []string {
	return formatNames(slices.DeleteFunc(format.All(), func(f format.Format) bool {
		return !f.Readable() || f == format.Apgcode
	}))
}

type symbolsValue check.Symbols

func (v *symbolsValue) Decode(ctx *kong.DecodeContext) error {
	const what = "two different characters, dead and then alive, such as '.#'"
	// The symbols may start with a dash, and so look like a flag.
	token := ctx.Scan.Pop()
	if token.IsEOL() {
		return errors.New("expected " + what)
	}
	// An emoji may bring a variation selector, which is no character of its own.
	symbols := []rune(strings.ReplaceAll(token.String(), "\ufe0f", ""))
	isPair := len(symbols) == 2 && symbols[0] != symbols[1]
	// A blank may stand for a dead cell, but not for a live one.
	isUsable := isPair && unicode.IsPrint(symbols[0]) && unicode.IsPrint(symbols[1]) && symbols[1] != ' '
	if !isUsable {
		return fmt.Errorf("expected %s, not %q", what, token.String())
	}
	*v = symbolsValue{Dead: symbols[0], Alive: symbols[1]}
	return nil
}
