package cli

import (
	"cmp"
	"errors"
	"iter"
	"os"
	"slices"
	"sync/atomic"
	"syscall"

	"life/cli/internal/board"
	"life/cli/internal/screen"
	"life/cli/internal/stdio"
	"life/cli/internal/terminal"
	"life/format"
	"life/pipe"
)

type playCommand struct {
	File        string  `arg:"" optional:"" help:"The pattern to start from; '-' is stdin."`
	Generations whole   `short:"n" placeholder:"N" min:"1" help:"How many cycles Enter runs: 10 by default."`
	MaxUpdate   decimal `placeholder:"R" max:"1000000" aliases:"fps" help:"Generations a second: 5 by default, and 0 is unpaced."`
	inputFlags
	Ghost  bool  `group:"Drawing:" help:"Start with ghosts on."`
	Conway *bool `group:"Drawing:" negatable:"" help:"Start with the outline of Conway's rule on; it is unless the rule is Conway's."`
	Axes   bool  `group:"Drawing:" help:"Start with the rows and columns numbered."`
	colourFlag
	toFlag
	saveFlag
	engineFlags
}

func (*playCommand) Help() string {
	return `The controls are on the bar at the top, for the mouse or the keyboard; ? lists them all. If
stdout is not a terminal, the final frame is written there on quitting.

Examples:

  life play
  life play --rule highlife --random 0.3 --dimensions 16 32 --periodic
  life new acorn | life play | life convert --to seed`
}

// firstFrame returns the pattern to start from, which is empty if none was given.
// It notes the file that this can be saved back to.
func (c *playCommand) firstFrame(s *session, file *board.File) (pipe.Frame, error) {
	var names []string
	if c.File != "" {
		names = []string{c.File}
	} else if c.Seed == "" && !c.given() && isDevice(s.stdin) {
		setup, err := c.setup(s)
		if err != nil {
			return pipe.Frame{}, err
		}
		return setup.Apply(pipe.Frame{Format: format.XO})
	}
	in, err := c.open(s, names)
	if err != nil {
		return pipe.Frame{}, err
	}
	var warned atomic.Bool // so the file may have had more than was read
	in.source.Warn = func(warning *format.Error) {
		warned.Store(true)
		s.warn(warning)
	}
	next, stop := iter.Pull2(s.failures.Filter(in.stream()))
	defer stop()
	f, err, ok := next()
	if !ok {
		return f, format.ErrEmpty
	} else if err != nil || f.Origin == nil || !slices.Contains(format.All(), f.Format) {
		return f, err
	}
	if info, err := os.Stat(f.Origin.File); err == nil && info.Mode().IsRegular() {
		*file = board.File{Name: f.Origin.File, Format: f.Format, Author: f.Author, Comments: f.Comments}
		if _, _, more := next(); !more && !warned.Load() {
			file.Seen = info
		}
	}
	return f, nil
}

// isDevice reports whether a stream is a terminal or the null device.
func isDevice(stream any) bool {
	return terminal.Is(stream) || stdio.Mode(stream)&os.ModeCharDevice != 0
}

func (c *playCommand) run(s *session) error {
	noTerminal := func(cause error) error {
		return &format.Error{Problem: "play needs a terminal, but " + cause.Error(), Hint: "without one, use life run and life render"}
	}

	if !terminal.Exists() {
		_, badFlags := c.setup(s)
		return cmp.Or(badFlags, noTerminal(terminal.ErrNone))
	}
	var file board.File
	start, err := c.firstFrame(s, &file)
	if err != nil {
		return err
	}
	keep, err := c.keeper(s)
	if err != nil {
		return err
	}
	b := board.New(start, c.options())
	b.Cycles, b.Rate, b.Ghosts, b.Changed = c.Generations.or(10), c.MaxUpdate.or(drawingRate), c.Ghost, keep
	tables, err := c.finder(s)
	if err != nil {
		return err
	}
	b.File, b.Tables = file, tables.Beside(file.Name)
	if c.Conway != nil {
		b.ShowConway(*c.Conway)
	}
	if keep != nil {
		keep(start)
	}

	display, err := screen.OpenTerminal()
	if err != nil {
		return noTerminal(err)
	}
	s.atExit(display.Close)
	options := screen.Options{Colour: c.usesColour(true), ASCII: !terminal.TakesUnicode(), Axes: c.Axes, Kept: keep != nil || !terminal.Is(s.stdout)}
	err = screen.New(b, display, options).Run(s.ctx)
	display.Close() // a later stage may want the keys for the frame that follows
	switch {
	case errors.Is(err, screen.ErrInterrupted):
		return killedBy(syscall.SIGINT)
	case err != nil || terminal.Is(s.stdout):
		return err
	}
	return c.encoder(s).Write(s.ctx, s.stdout, pipe.Of(b.Frame()))
}
