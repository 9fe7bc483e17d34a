package cli

import (
	"cmp"
	"errors"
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
	From choice[inputFormats] `group:"Input:" placeholder:"FORMAT" help:"Read this format instead of detecting it."`
}

func (f fromFlag) source(s *session) pipe.Source {
	return pipe.Source{Stdin: interruptible{s}, From: format.Format(f.From), Warn: s.warn, Progress: s.readProgress()}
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

func (a filesArgument) files() []string { return a.Files }

// An input is a command's source of frames.
type input struct {
	source pipe.Source
	names  []string // empty for a soup
	soup   pipe.Frame
	setup  frameSetup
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
