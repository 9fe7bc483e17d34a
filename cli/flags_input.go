package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"life/cli/internal/stdio"
	"life/cli/internal/terminal"
	"life/engine/soup"
	"life/format"
	"life/pipe"
)

type fromFlag struct {
	From   choice[inputFormats] `group:"Input:" placeholder:"FORMAT" help:"Read the input as this format, whatever it looks like."`
	Alive  string               `group:"Input:" placeholder:"CHARS" help:"In a drawing, take these characters as alive and all others as dead."`
	Strict bool                 `group:"Input:" help:"Make every warning about the input an error."`
}

// A patternReader is a command that has the flags of [fromFlag].
type patternReader interface{ isStrict() bool }

func (f fromFlag) isStrict() bool { return f.Strict }

func (f fromFlag) source(s *session) pipe.Source {
	return pipe.Source{
		Stdin:    interruptibleStdin{s},
		From:     format.Format(f.From),
		Alive:    f.Alive,
		Strict:   f.Strict,
		Warn:     s.warn,
		Progress: s.readProgress(),

		BlanksAreDead: s.inPositionalForm,
	}
}

// interruptibleStdin tells the true end of stdin from one that Ctrl-C caused.
// Ctrl-C kills the stage before this one too, which closes the pipe. If that were
// taken for the end of the input, half a stream would replace the output file.
type interruptibleStdin struct{ session *session }

func (i interruptibleStdin) Read(p []byte) (int, error) {
	n, err := i.session.stdin.Read(p)
	if errors.Is(err, io.EOF) && stdio.IsPipe(i.session.stdin) {
		i.session.interrupts.Flush()
		if stopped := i.session.ctx.Err(); stopped != nil {
			return n, stopped
		}
	}
	return n, err
}

type keepGoingFlag struct {
	KeepGoing bool `group:"Input:" help:"Report a bad input, and go on to the next. The exit status still tells of the failure."`
}

// resolve returns the inputs that each name stands for, and adds them to the session's.
func (f keepGoingFlag) resolve(s *session, names ...string) (inputs [][]*pipe.Input) {
	if f.KeepGoing && s.failures == nil {
		s.failures = &pipe.Failures{Report: s.printError}
	}
	for _, name := range names {
		resolved := s.inputsApart(name)
		inputs = append(inputs, resolved)
		s.inputs = append(s.inputs, resolved...)
	}
	return inputs
}

// failedInputs returns the inputs that --keep-going has passed over so far.
func (s *session) failedInputs() []*format.Origin {
	if s.failures == nil {
		return nil
	}
	return s.failures.Origins
}

// countFailures turns a command's result into an error if it passed over bad
// inputs. An error of the command's own comes first.
func (s *session) countFailures(result error) error {
	failed := len(s.failedInputs())
	if failed == 0 || isFailure(result) {
		return result
	}
	return fmt.Errorf("%d of %d inputs failed", failed, len(s.inputs))
}

// inputFlags say where the patterns come from.
type inputFlags struct {
	fromFlag
	Seed string `group:"Input:" placeholder:"FILE" help:"Read FILE. This is the same as naming it."`
	keepGoingFlag
	soupFlags
	setupFlags
}

type filesArgument struct {
	Files []string `arg:"" optional:"" name:"file" help:"Files, folders or built-in patterns. '-' is stdin, which is the default."`
}

// An input is a command's source of frames.
type input struct {
	ctx    context.Context
	source pipe.Source
	names  []string        // as typed; empty for a soup
	inputs [][]*pipe.Input // what each name stands for, such as the files of a folder
	soup   pipe.Frame
	setup  frameSetup
}

// open finds the input: the files named, else a soup if one was asked for, else stdin.
func (f inputFlags) open(s *session, names []string) (input, error) {
	setup, err := f.setup(s, append([]string{f.Seed}, names...)...)
	if err != nil {
		return input{}, err
	}
	in := input{ctx: s.ctx, source: setup.prepare(f.source(s)), names: names, setup: setup}
	if f.Seed != "" {
		if _, err := os.Stat(f.Seed); err != nil && isNumber(f.Seed) {
			return in, badUsage("for a repeatable random start, use --rng "+f.Seed, "--seed takes a file, and there is none called %q", f.Seed)
		}
		in.names = append([]string{f.Seed}, names...)
	}
	if len(in.names) == 0 {
		if f.asksForSoup() {
			err := in.makeSoup(s, f.soupFlags)
			return in, err
		}
		if terminal.Is(s.stdin) {
			return in, badUsage("name a file, or try: life new glider | "+s.command+"; to paste a pattern, name '-'", "no pattern was given")
		}
		in.names = []string{pipe.Stdin}
	}
	in.inputs = f.resolve(s, in.names...)
	return in, in.checkSaveLosesNothing(s)
}

// makeSoup fills the grid that the setup asks for with random cells.
func (in *input) makeSoup(s *session, f soupFlags) error {
	if in.setup.AsDrawn {
		return badUsage("give --dimensions ROWS COLS", "--dimensions auto needs a pattern to measure, not --random")
	}
	rows, cols := in.setup.Rows, in.setup.Cols
	if in.setup.RuleGrid {
		rows, cols = in.setup.Rule.Grid().Rows, in.setup.Rule.Grid().Cols
	}
	recipe := soup.Recipe{
		Symmetry:    soup.Asymmetric,
		Cols:        cmp.Or(cols, pipe.DefaultSide),
		Rows:        cmp.Or(rows, pipe.DefaultSide),
		Probability: f.probability(),
	}
	in.setup.Finite = true
	return pipe.Each(s.soups(recipe, soup.Range{First: f.seed(), Soups: 1}), func(made pipe.Frame) error {
		in.soup = made
		return nil
	})
}

// stream returns all frames, with the rule and grid that the flags ask for.
func (in input) stream() pipe.Stream {
	if len(in.names) == 0 {
		return pipe.Map(pipe.Of(in.soup), in.setup.Apply)
	}
	return pipe.Map(in.source.Read(in.ctx, slices.Concat(in.inputs...)...), in.setup.Apply)
}

// unplacedStreams returns the frames of each name, without the setup.
func (in input) unplacedStreams() (streams []pipe.Stream) {
	if len(in.names) == 0 {
		return []pipe.Stream{pipe.Of(in.soup)}
	}
	for _, inputs := range in.inputs {
		streams = append(streams, in.source.Read(in.ctx, inputs...))
	}
	return streams
}

func (in input) usesStdin() bool { return slices.Contains(in.names, pipe.Stdin) }
