package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"time"

	"life/cli/internal/stdio"
	"life/cli/internal/terminal"
	"life/format"
	"life/pipe"
)

type fromFlag struct {
	From   choice[inputFormats] `group:"Input:" placeholder:"FORMAT" help:"Read this format instead of detecting it."`
	Alive  string               `group:"Input:" placeholder:"CHARS" help:"These symbols of a drawing are alive, and all others dead."`
	Strict bool                 `group:"Input:" help:"Make every warning about the input an error."`
}

func (f fromFlag) source(s *session) pipe.Source {
	return pipe.Source{
		Stdin: interruptible{s}, From: format.Format(f.From), Alive: f.Alive, Strict: f.Strict,
		Warn: s.warn, Progress: s.readProgress(),
	}
}

// interruptible reads the session's stdin. Ctrl-C also kills the stage before
// this one, and the end of its output may arrive ahead of the signal. So that a
// file is not replaced by half a stream, the signal is given time to catch up.
type interruptible struct{ session *session }

func (i interruptible) Read(p []byte) (int, error) {
	s := i.session
	n, err := s.stdin.Read(p)
	if errors.Is(err, io.EOF) && s.writesElsewhere.Load() && stdio.IsPipe(s.stdin) {
		const longest = 25 * time.Millisecond
		select {
		case <-s.ctx.Done():
			return n, s.ctx.Err()
		case <-time.After(min(time.Since(s.start)/8, longest)):
		}
	}
	return n, err
}

type keepGoingFlag struct {
	KeepGoing bool `group:"Input:" help:"Report a bad input and go on to the next; the status tells at the end."`
}

// resolve returns the inputs that each name stands for, and adds them to the session's.
func (f keepGoingFlag) resolve(s *session, names ...string) (inputs [][]*pipe.Input) {
	if f.KeepGoing && s.failures == nil {
		s.failures = &pipe.Failures{Report: func(err error) { s.explain("", err, "") }}
	}
	for _, name := range names {
		inputs = append(inputs, pipe.ResolveApart(s.output, name))
		s.inputs = append(s.inputs, inputs[len(inputs)-1]...)
	}
	return inputs
}

// countFailures ends a command that has gone on past bad inputs, or could have.
func (s *session) countFailures(err error) error {
	_, hasStatus := errors.AsType[exitStatus](err)
	if s.failures != nil && len(s.failures.Origins) > 0 && (err == nil || hasStatus) {
		return fmt.Errorf("%d of %d inputs failed", len(s.failures.Origins), len(s.inputs))
	}
	return err
}

// inputFlags say where the patterns come from.
type inputFlags struct {
	fromFlag
	Seed string `group:"Input:" placeholder:"FILE" help:"The same as naming FILE."`
	keepGoingFlag
	soupFlags
	setupFlags
}

type filesArgument struct {
	Files []string `arg:"" optional:"" name:"file" help:"Files, folders, built-in patterns or apgcodes; stdin if there are none, or for '-'."`
}

func (a filesArgument) files() []string { return a.Files }

// An input is a command's source of frames.
type input struct {
	ctx    context.Context
	source pipe.Source
	names  []string        // empty for a soup
	inputs [][]*pipe.Input // for each name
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
	switch {
	case len(in.names) > 0:
	case f.given():
		return in, in.makeSoup(f.soupFlags)
	case terminal.Is(s.stdin):
		return in, badUsage("name a file, or try: life new glider | "+s.command+"; to paste a pattern, name '-'", "no pattern was given")
	default:
		in.names = []string{pipe.Stdin}
	}
	in.inputs = f.resolve(s, in.names...)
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
