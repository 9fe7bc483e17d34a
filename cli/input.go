package cli

import (
	"cmp"
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"slices"
	"time"

	"life/cli/internal/terminal"
	"life/format"
	"life/pipe"
)

// setupFlags give the rule and the grid.
type setupFlags struct {
	Rule       ruleValue       `group:"Rule and grid:" placeholder:"RULE" help:"The rule, in any common notation, with or without a grid suffix such as :T64,64."`
	Birth      countsValue     `group:"Rule and grid:" placeholder:"N…" help:"The neighbour counts that give birth, such as 3 6 or 34...45."`
	Survival   countsValue     `group:"Rule and grid:" placeholder:"N…" help:"The neighbour counts that let a cell survive."`
	Neighbour  neighbourValue  `group:"Rule and grid:" placeholder:"TYPE ORDER CENTRE" aliases:"neighbor" help:"moore or vonNeumann, its range, and true if the counts given include the cell itself."`
	Dimensions dimensionsValue `group:"Rule and grid:" placeholder:"ROWS COLS" help:"Use a finite grid with dead edges; 'auto' is the size of the drawing."`
	Periodic   bool            `group:"Rule and grid:" help:"Wrap the finite grid into a torus."`
	Center     bool            `group:"Rule and grid:" help:"Centre the pattern on the grid."`
	Clip       bool            `group:"Rule and grid:" help:"Drop the cells outside the grid."`
}

func (f setupFlags) setup(s *session) (pipe.Setup, error) {
	setup := pipe.Setup{
		Rule: f.Rule.rule, RuleGrid: f.Rule.hasGrid,
		Birth: f.Birth.counts, Survival: f.Survival.counts,
		Neighbourhood: f.Neighbour.neighbourhood, CountsSelf: f.Neighbour.countsSelf,
		Rows: f.Dimensions.rows, Cols: f.Dimensions.cols, AsDrawn: f.Dimensions.auto,
		Periodic: f.Periodic, Center: f.Center, Clip: f.Clip,
	}
	if setup.RuleGrid && f.Dimensions != (dimensionsValue{}) {
		return setup, badUsage("drop one of them", "--dimensions and the suffix of --rule both give a grid")
	}
	if setup.CountsSelf && setup.Survival == nil {
		s.warn(&format.Error{Problem: "a CENTRE of true applies only to counts given with --survival, and there are none"})
	}
	return setup, setup.Check()
}

type fromFlag struct {
	From choice[inputFormats] `group:"Input:" placeholder:"FORMAT" help:"Read this format instead of detecting it."`
}

func (f fromFlag) source(s *session) pipe.Source {
	return pipe.Source{Stdin: interruptible{s}, From: format.Format(f.From), Warn: s.warn}
}

// interruptible reads the session's stdin. Ctrl-C also kills the stage before
// this one, and the end of its output may arrive ahead of the signal. So that a
// file is not replaced by half a stream, the signal is given time to catch up.
type interruptible struct{ session *session }

func (i interruptible) Read(p []byte) (int, error) {
	s := i.session
	n, err := s.stdin.Read(p)
	if errors.Is(err, io.EOF) && s.writesElsewhere.Load() && isPipe(s.stdin) {
		const longest = 25 * time.Millisecond
		select {
		case <-s.ctx.Done():
			return n, s.ctx.Err()
		case <-time.After(min(time.Since(s.start)/8, longest)):
		}
	}
	return n, err
}

type soupFlags struct {
	Random decimal `group:"Input:" placeholder:"P" max:"1" help:"Start from random cells, each alive with probability P."`
	RNG    rngSeed `group:"Input:" placeholder:"N" name:"rng" help:"Which random cells: one N always gives the same."`
}

func (f soupFlags) given() bool { return f.Random.given || f.RNG.value != nil }

func (f soupFlags) probability() float64 { return f.Random.or(0.5) }

// seed chooses one, if need be, that is short to type and exact in JSON.
func (f soupFlags) seed() uint64 { return *cmp.Or(f.RNG.value, new(uint64(rand.Uint32()))) }

// inputFlags say where the patterns come from.
type inputFlags struct {
	fromFlag
	Seed string `group:"Input:" placeholder:"FILE" help:"The same as naming FILE."`
	soupFlags
	setupFlags
}

type filesArgument struct {
	Files []string `arg:"" optional:"" name:"file" help:"Patterns to read; stdin if there are none, or for '-'."`
}

// An input is a command's source of frames.
type input struct {
	source pipe.Source
	names  []string // empty for a soup
	soup   pipe.Frame
	setup  pipe.Setup
}

// open finds the input: the files named, else a soup if one was asked for, else stdin.
func (f inputFlags) open(s *session, names []string) (input, error) {
	setup, err := f.setup(s)
	if err != nil {
		return input{}, err
	}
	in := input{source: f.source(s), names: names, setup: setup}
	in.source.EmptyFiles = setup.Rows > 0
	if f.Seed != "" {
		if _, err := os.Stat(f.Seed); err != nil && isNumber(f.Seed) {
			return in, badUsage("for a repeatable random start, use --rng "+f.Seed, "--seed takes a file, and there is none called %q", f.Seed)
		}
		in.names = append([]string{f.Seed}, names...)
	}
	switch {
	case len(in.names) > 0:
	case f.given():
		return in, in.makeSoup(f.soupFlags)
	case terminal.Is(s.stdin):
		return in, badUsage("name a file, or try: life new glider | "+s.command+"; to paste a pattern, name '-'", "no pattern was given")
	default:
		in.names = []string{pipe.Stdin}
	}
	return in, nil
}

func (in *input) makeSoup(f soupFlags) error {
	if in.setup.AsDrawn {
		return badUsage("give --dimensions ROWS COLS", "--dimensions auto needs a pattern to measure, not --random")
	}
	rows, cols := in.setup.Rows, in.setup.Cols
	if in.setup.RuleGrid {
		rows, cols = in.setup.Rule.Grid().Rows, in.setup.Rule.Grid().Cols
	}
	in.soup = pipe.Soup(cmp.Or(cols, pipe.DefaultSide), cmp.Or(rows, pipe.DefaultSide), f.probability(), f.seed())
	in.setup.Finite = true
	return nil
}

func (in input) stream() pipe.Stream {
	if len(in.names) == 0 {
		return pipe.Map(pipe.Of(in.soup), in.setup.Apply)
	}
	return pipe.Map(in.source.Files(in.names...), in.setup.Apply)
}

func (in input) usesStdin() bool { return slices.Contains(in.names, pipe.Stdin) }
