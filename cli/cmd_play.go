package cli

import (
	"cmp"
	"errors"
	"os"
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
	colourFlag
	toFlag
	saveFlag
	engineFlags
}

func (*playCommand) Help() string {
	return `Everything is on the bar at the top, for the mouse or the keyboard; ? shows help. If stdout
is not a terminal, the final frame is written there on quitting.

Examples:

  life play
  life play --rule highlife --random 0.3 --dimensions 16 32 --periodic
  life new acorn | life play | life convert --to seed`
}

// firstFrame returns the pattern to start from, which is empty if none was given.
func (c *playCommand) firstFrame(s *session) (pipe.Frame, error) {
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
	for f, err := range s.failures.Filter(in.stream()) {
		return f, err
	}
	return pipe.Frame{}, format.ErrEmpty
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
	start, err := c.firstFrame(s)
	if err != nil {
		return err
	}
	keep, err := c.keeper(s)
	if err != nil {
		return err
	}
	b := board.New(start, c.options())
	b.Cycles, b.Rate, b.Ghosts, b.Changed = c.Generations.or(10), c.MaxUpdate.or(drawingRate), c.Ghost, keep
	if c.Conway != nil {
		b.ShowConway(*c.Conway)
	}
	if keep != nil {
		keep(start)
	}

	keyboard, err := terminal.Claim()
	if err != nil {
		return noTerminal(err)
	}
	view, err := screen.Open(b, c.usesColour(true))
	if err != nil {
		keyboard.Close()
		return noTerminal(err)
	}
	s.atExit(view.Close)
	err = view.Run(s.ctx)
	view.Close()
	keyboard.Close() // a later stage may want the keys for the frame that follows
	switch {
	case errors.Is(err, screen.ErrInterrupted):
		return killedBy(syscall.SIGINT)
	case err != nil || terminal.Is(s.stdout):
		return err
	}
	return c.encoder(s).Write(s.ctx, s.stdout, pipe.Of(b.Frame()))
}
