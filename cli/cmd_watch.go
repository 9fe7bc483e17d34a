package cli

import (
	"cmp"
	"context"

	"life/cli/internal/terminal"
	"life/pipe"
	"life/pipe/atomicfile"
)

type watchCommand struct {
	File string `arg:"" optional:"" help:"The pattern to watch."`
	runFlags
	fromFlag
	Seed string `group:"Input:" placeholder:"FILE" help:"The same as naming FILE."`
	setupFlags
	drawFlags
	outputFlags
	saveFlag
	paceFlags
}

func (*watchCommand) Help() string {
	return `On a terminal it draws as render does, and in a pipe it writes the stream. With -o, each
run that completes replaces the output.

Examples:

  life watch glider.seed --forever --ghost
  life watch glider.seed --dimensions 20 40 --periodic | life render
  life watch start.txt -n 100 --last -o start.golden`
}

func (c *watchCommand) check() error {
	switch {
	case (c.File == "") == (c.Seed == ""), c.File+c.Seed == pipe.Stdin:
		return badUsage("for example: life watch glider.seed", "watch takes the name of one file")
	case c.toFile() && c.Forever && !c.Memory.given:
		return badUsage("use --save to keep the last generation", "--output needs runs that end, not --forever")
	}
	c.File += c.Seed
	for _, name := range []string{c.Output, c.Save} {
		if name == c.File || atomicfile.Same(c.File, name) {
			return badUsage("each write would start another run; name another file", "not writing to %s, which is being watched", name)
		}
	}
	return cmp.Or(c.checkApart(c.outputFlags), checkPatternName(c.Output))
}

func (c *watchCommand) run(s *session) error {
	if err := c.check(); err != nil {
		return err
	}
	setup, err := c.setup(s)
	if err != nil {
		return err
	}
	r, err := c.runner(s, c.saveFlag)
	if err != nil {
		return err
	}
	r.run.Summaries = c.writesCSV()
	draws := terminal.Is(s.stdout) && !c.toFile() && c.To == ""
	rate := 0.0
	if draws || c.Forever {
		rate = drawingRate
	}
	r.controls = c.claimedControls(s, rate, true)

	source := c.source(s)
	source.EmptyFiles, source.RuleGiven = setup.Rows > 0, setup.Rule != nil
	frames := source.Watch(s.ctx, c.File, func(ctx context.Context, in pipe.Stream) pipe.Stream {
		run := r.stream(ctx, pipe.Map(in, setup.Apply))
		if c.toFile() {
			return c.intoFile(ctx, s, run)
		}
		return run
	})
	if draws {
		return c.draw(s, frames, r.controls)
	}
	if c.toFile() {
		s.writesElsewhere.Store(true)
		s.needsTimeToStop.Store(true) // a run that is stopped must remove its temporary file
		s.catchSignals()
		for _, err := range s.reportNotices(frames) {
			if _, passing := pipe.AsNotice(err); !passing {
				return err
			}
		}
		return nil
	}
	return c.encoder(s).Write(s.ctx, s.stdout, s.reportNotices(frames))
}

// intoFile returns a stream that writes a run to the output, and yields only its failure.
func (c *watchCommand) intoFile(ctx context.Context, s *session, run pipe.Stream) pipe.Stream {
	return func(yield func(pipe.Frame, error) bool) {
		if err := c.writeRun(ctx, s, run); err != nil {
			yield(pipe.Frame{}, err)
		}
	}
}

func (c *watchCommand) writeRun(ctx context.Context, s *session, run pipe.Stream) error {
	if pipe.IsTemplate(c.Output) {
		// The frames get a copy of the input's origin, so that the file itself is not theirs to replace.
		s.inputs = pipe.Resolve(c.File)
		origin := s.inputs[0].Origin
		return s.writeFiles(ctx, c.encoder(s).Files(pipe.Template(c.Output)), pipe.Map(run, func(f pipe.Frame) (pipe.Frame, error) {
			f.Origin = &origin
			return f, nil
		}))
	}
	file, err := atomicfile.Create(c.Output)
	if err != nil {
		return err
	}
	return c.encoder(s).Commit(ctx, file, run)
}

// reportNotices prints each notice as it passes.
func (s *session) reportNotices(in pipe.Stream) pipe.Stream {
	return func(yield func(pipe.Frame, error) bool) {
		for f, err := range in {
			if notice, ok := pipe.AsNotice(err); ok && notice.Cause != nil {
				s.explain("", notice.Cause, "")
			}
			if !yield(f, err) {
				return
			}
		}
	}
}
