package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"

	"life/cli/internal/terminal"
	"life/cli/internal/viewer"
	"life/format"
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
	To     choice[watchOutputs] `group:"Output:" placeholder:"FORMAT" help:"Write this format, or this kind of picture; by default it follows the input."`
	Output string               `group:"Output:" short:"o" placeholder:"FILE" help:"Write each run to FILE, as the format or picture that its extension names. {name}, {gen} and {n} are filled in."`
	saveFlag
	pictureFlags
	paceFlags
}

func (*watchCommand) Help() string {
	return `On a terminal it draws as render does, and says what becomes of the pattern.
Press ? for the keys. In a pipe it writes the frames. With -o, each run that
completes replaces the output, which may be a picture.

Examples:

  life watch glider.txt --axes --loop --ghost
  life watch gun.rle -n 29 -o gun.gif
  life watch start.txt -n 100 --last -o start.golden`
}

// output returns --to and -o as the commands that write patterns have them.
func (c *watchCommand) output() outputFlags {
	return outputFlags{toFlag: toFlag{To: choice[outputFormats](c.To)}, Output: c.Output}
}

// drawnAs returns the kind of picture that each run becomes, or "" if it stays frames.
func (c *watchCommand) drawnAs() string {
	if c.To != "" {
		return pictureKind("." + string(c.To))
	}
	kind := pictureKind(c.Output)
	if kind == "" && (c.Plot || c.Sheet.given) {
		return "text"
	}
	return kind
}

// file returns the name of the file to watch, which --seed may give instead.
func (c *watchCommand) file() string { return cmp.Or(c.File, c.Seed) }

func (c *watchCommand) check() error {
	namesTwo := c.File != "" && c.Seed != ""
	if namesTwo || c.file() == "" || c.file() == pipe.Stdin {
		return badUsage("for example: life watch glider.txt", "watch takes the name of one file")
	}
	kind := c.drawnAs()
	endless := c.Forever && !c.Memory.given
	needsWholeRun := kind != "" && kind != "ppm"
	switch {
	case endless && namesFile(c.Output):
		return badUsage("use --save to keep the last generation", "--output needs runs that end, not --forever")
	case endless && needsWholeRun:
		return badUsage("give -n instead", "a picture needs runs that end, not --forever")
	case kind == "" || kind == "text":
		if err := checkPatternName(c.Output); err != nil {
			return err
		}
	}
	for _, name := range []string{c.Output, c.Save} {
		if name == c.file() || atomicfile.Same(c.file(), name) {
			return badUsage("each write would start another run; name another file", "not writing to %s, which is being watched", name)
		}
	}
	return c.drawFlags.check()
}

// A watch is a file, and how each of its saves is run.
type watch struct {
	*runner
	file   string
	source pipe.Source
	setup  frameSetup
	// onSave, if set, is called with the first frame of each save.
	onSave func(ctx context.Context, first pipe.Frame)
}

// frames returns the runs of all saves, one after another. Each passes through wrap.
func (w watch) frames(wrap func(ctx context.Context, run pipe.Stream) pipe.Stream) pipe.Stream {
	return w.source.Watch(w.session.ctx, w.file, func(ctx context.Context, saved pipe.Stream) pipe.Stream {
		// Read the rule again, since its table may be the file that was saved.
		setup, err := w.setup.withRule()
		if err != nil {
			return func(yield func(pipe.Frame, error) bool) { yield(pipe.Frame{}, err) }
		}
		isFirst := true
		starts := pipe.Map(pipe.Map(saved, setup.Apply), func(f pipe.Frame) (pipe.Frame, error) {
			if isFirst && w.onSave != nil {
				w.onSave(ctx, f)
			}
			isFirst = false
			return f, nil
		})
		return wrap(ctx, w.stream(ctx, starts))
	})
}

func (c *watchCommand) settings() settings {
	return settings{engine: c.options()}
}

func (c *watchCommand) run(s *session) error {
	if err := c.check(); err != nil {
		return err
	}
	if err := c.reserve(s, c.Output); err != nil {
		return err
	}
	setup, err := c.setup(s, c.file())
	if err != nil {
		return err
	}
	write, err := c.writer(s)
	if err != nil {
		return err
	}
	r, err := c.runner(s, c.saveFlag)
	if err != nil {
		return err
	}
	r.run.OmitCells = c.drawnAs() == "" && c.output().writesSummary() && r.keep == nil // --save needs the cells.
	s.writesElsewhere.Store(namesFile(c.Output))
	if err := s.awaitFile(c.file()); err != nil {
		return err
	}
	draws := terminal.Is(s.stdout) && write == nil && c.To == ""
	r.controls = c.watchControls(s, draws)

	w := watch{runner: r, file: c.file(), source: setup.prepare(c.source(s)), setup: setup}
	switch {
	case draws:
		return c.view(s, w)
	case write != nil:
		return w.writeRuns(write, namesFile(c.Output))
	}
	frames := w.frames(func(_ context.Context, run pipe.Stream) pipe.Stream { return run })
	return c.output().encoder(s).Write(s.ctx, s.stdout, s.reportNotices(frames))
}

// awaitFile returns once a file exists, so that a watch can start before its editor
// has saved. Any other fault of the file is left for the watch to report.
func (s *session) awaitFile(name string) error {
	const pollInterval = 50 * time.Millisecond
	isMissing := func() bool {
		_, err := os.Stat(name)
		return errors.Is(err, fs.ErrNotExist)
	}
	if isMissing() {
		s.explain("", &format.Error{
			Problem: fmt.Sprintf("waiting for %s, which does not exist yet; Ctrl-C ends the wait", name),
			Hint:    builtInFileHint(name),
		}, "")
	}
	for isMissing() {
		select {
		case <-time.After(pollInterval):
		case <-s.ctx.Done():
			return s.ctx.Err()
		}
	}
	return nil
}

// watchControls sets the pace of the runs.
func (c *watchCommand) watchControls(s *session, draws bool) *viewer.Controls {
	pace := c.paceFlags
	usualRate := 0.0
	switch {
	case c.drawnAs() == "gif":
		// Here --fps is the speed of the animation, which is made as fast as possible.
		pace.MaxUpdate = decimal{}
	case draws || c.Forever:
		usualRate = drawingRate
	}
	return pace.claimedControls(s, usualRate, true)
}

// view draws the runs. Remarks and warnings go under the picture, since on
// stderr they would be printed over it.
func (c *watchCommand) view(s *session, w watch) error {
	d := c.ownDisplay(s, w.controls)
	if v, ok := d.(*viewer.Viewer); ok {
		w.reportSteady = v.Remark
		w.onSave = func(ctx context.Context, f pipe.Frame) { v.Foresee(ctx, f.Frame, c.options()) }
		w.source.Warn = func(warning *format.Error) { v.Warn(headline("warning: ", warning)) }
		w.warn = w.source.Warn
	}
	return c.show(s, w.frames(func(_ context.Context, run pipe.Stream) pipe.Stream {
		// This stream has no frames. It only marks the moment when the run is over.
		thenIdle := func(func(pipe.Frame, error) bool) { w.controls.Idle() }
		return pipe.Concat(run, thenIdle)
	}), d)
}

// reportNotices prints each notice as it passes.
func (s *session) reportNotices(in pipe.Stream) pipe.Stream {
	return func(yield func(pipe.Frame, error) bool) {
		for f, err := range in {
			if notice, ok := pipe.AsNotice(err); ok && notice.Cause != nil {
				s.printError(notice.Cause)
			}
			if !yield(f, err) {
				return
			}
		}
	}
}
