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
	File        string  `arg:"" optional:"" help:"The pattern to start from. '-' is stdin."`
	Generations whole   `short:"n" placeholder:"N" min:"1" help:"How many generations Enter runs: 10 by default."`
	MaxUpdate   decimal `placeholder:"R" max:"1000000" aliases:"fps" help:"Generations a second: 5 by default. 0 runs as fast as possible."`
	inputFlags
	Ghost  bool  `group:"Drawing:" help:"Shade the cells that died in the last three generations."`
	Conway *bool `group:"Drawing:" negatable:"" help:"Outline where Conway's rule would have cells. This is on by default, except under Conway's rule or a rule table."`
	Axes   bool  `group:"Drawing:" help:"Number the rows and columns."`
	colourFlag
	toFlag
	saveFlag
	engineFlags
}

func (*playCommand) Help() string {
	return `Click to draw. The controls are on the bar at the top, and ? lists them all.
If stdout is not a terminal, the final frame is written there when you quit.

Examples:

  life play
  life play --rule highlife --random 0.3 --dimensions 16 32 --periodic
  life new acorn | life play | life convert --to seed`
}

// firstFrame returns the pattern to start from, which is empty if none was given.
// If the pattern can be saved back to the file that it came from, it returns that file too.
func (c *playCommand) firstFrame(s *session) (pipe.Frame, board.File, error) {
	hasInput := c.File != "" || c.Seed != "" || c.asksForSoup() || !isDevice(s.stdin)
	if hasInput {
		return c.readFirstFrame(s)
	}
	setup, err := c.setup(s)
	if err != nil {
		return pipe.Frame{}, board.File{}, err
	}
	empty, err := setup.Apply(pipe.Frame{Format: format.XO})
	return empty, board.File{}, err
}

func (c *playCommand) readFirstFrame(s *session) (pipe.Frame, board.File, error) {
	var names []string
	if c.File != "" {
		names = []string{c.File}
	}
	in, err := c.open(s, names)
	if err != nil {
		return pipe.Frame{}, board.File{}, err
	}
	var warned atomic.Bool
	in.source.Warn = func(warning *format.Error) {
		warned.Store(true)
		s.warn(warning)
	}
	next, stop := iter.Pull2(s.failures.Filter(in.stream()))
	defer stop()
	frame, err, found := next()
	if !found {
		err = format.ErrEmpty
	}
	if err != nil {
		return pipe.Frame{}, board.File{}, err
	}

	info, canSaveBack := writableOrigin(frame)
	if !canSaveBack {
		return frame, board.File{}, nil
	}
	file := board.File{
		Name:       frame.Origin.File,
		Format:     frame.Format,
		Generation: frame.Generation,
		Author:     frame.Author,
		Comments:   frame.Comments,
	}
	// A warning may mean that a part of the file was skipped, which saving would then lose.
	_, _, hasMoreFrames := next()
	if !hasMoreFrames && !warned.Load() {
		file.Seen = info
	}
	return frame, file, nil
}

// writableOrigin reports whether a frame came from a regular file, in a format that can be written.
func writableOrigin(frame pipe.Frame) (info os.FileInfo, ok bool) {
	if frame.Origin == nil || !slices.Contains(format.All(), frame.Format) {
		return nil, false
	}
	info, err := os.Stat(frame.Origin.File)
	return info, err == nil && info.Mode().IsRegular()
}

// isDevice reports whether a stream is a terminal or the null device.
func isDevice(stream any) bool {
	return terminal.Is(stream) || stdio.Mode(stream)&os.ModeCharDevice != 0
}

// newBoard returns the board that the flags ask for.
func (c *playCommand) newBoard(s *session) (*board.Board, error) {
	if err := c.reserve(s, ""); err != nil {
		return nil, err
	}
	start, file, err := c.firstFrame(s)
	if err != nil {
		return nil, err
	}
	keep, err := c.keeper(s) // It is nil without --save.
	if err != nil {
		return nil, err
	}
	tables, err := c.finder(s)
	if err != nil {
		return nil, err
	}
	b := board.New(start, c.options())
	b.Cycles = c.Generations.or(10)
	b.Rate = c.MaxUpdate.or(drawingRate)
	b.Ghosts = c.Ghost
	b.File = file
	b.Tables = tables.Beside(file.Name)
	if c.Conway != nil {
		b.ShowConway(*c.Conway)
	}
	if keep != nil {
		b.Changed = keep
		keep(start)
	}
	return b, nil
}

func playNeedsTerminal(cause error) error {
	return &format.Error{Problem: "play needs a terminal, but " + cause.Error(), Hint: "without one, use life run and life render"}
}

func (c *playCommand) settings() settings {
	return settings{engine: c.options()}
}

func (c *playCommand) run(s *session) error {
	if !terminal.Exists() {
		_, badFlags := c.setup(s)
		return cmp.Or(badFlags, playNeedsTerminal(terminal.ErrNone))
	}
	b, err := c.newBoard(s)
	if err != nil {
		return err
	}
	display, err := screen.OpenTerminal()
	if err != nil {
		return playNeedsTerminal(err)
	}
	s.atExit(display.Close)

	writesFinalFrame := !terminal.Is(s.stdout)
	options := screen.Options{
		Colour: c.usesColour(true),
		ASCII:  !terminal.TakesUnicode(),
		Axes:   c.Axes,
		Kept:   writesFinalFrame || b.Changed != nil,
	}
	err = screen.New(b, display, options).Run(s.ctx)
	display.Close() // A later stage may want the keys when it gets the final frame.
	if errors.Is(err, screen.ErrInterrupted) {
		return killedBy(syscall.SIGINT)
	}
	if err != nil || !writesFinalFrame {
		return err
	}
	return c.encoder(s).Write(s.ctx, s.stdout, pipe.Of(b.Frame()))
}
