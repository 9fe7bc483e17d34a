// Package screen puts a board on the terminal, and turns keys and the mouse
// into its actions.
package screen

import (
	"context"
	"errors"
	"time"

	"life/cli/internal/board"
	"life/cli/internal/terminal"
	"life/cli/internal/viewport"
	"life/engine/cells"
	"life/format/draw"
	"life/pipe"
)

// ErrInterrupted is the error for Ctrl-C.
var ErrInterrupted = errors.New("interrupted")

// A Display is a [terminal.FullScreen].
type Display interface {
	Size() (cols, rows int)
	Show(terminal.Page)
	Events() <-chan terminal.Event
	Stale() <-chan struct{}
	StopJob()
}

// A Screen is a board on the whole terminal.
type Screen struct {
	board   *board.Board
	display Display
	options Options
	ctx     context.Context

	view     viewport.Viewport
	cursor   cells.Point
	pointing bool // the cursor is shown

	stamp   *stamp // nil unless one is held
	dialog  *dialog
	message string
	failed  bool // the message is an error
	done    bool
	err     error

	// What is being painted.
	canvas draw.Canvas
	page   terminal.Page

	// Where things were last drawn.
	buttons         []hotspot
	height          int
	top, cols, rows int  // of the board's part of the screen
	cramped         bool // so the bar has one line, and a message takes the place of the status
	mouse           mouse
}

// Options say how a screen behaves.
type Options struct {
	Colour bool
	ASCII  bool // the terminal takes nothing else
	Axes   bool
	Kept   bool // the board is written out on quitting, so there is nothing to ask
}

// New lays a board out on a display.
func New(b *board.Board, display Display, options Options) *Screen {
	s := &Screen{board: b, display: display, options: options, view: viewport.Viewport{Centred: true, Axes: options.Axes}}
	s.layOut()
	return s
}

// Run returns when the user quits.
func (s *Screen) Run(ctx context.Context) error {
	s.ctx = ctx
	events := s.display.Events()
	const shortestFrame = time.Second / 60
	var ticked, painted time.Time
	for !s.done {
		var tick <-chan time.Time
		running := s.board.Running() && s.dialog == nil
		if running {
			tick = time.After(pipe.Interval(s.board.Rate) - time.Since(ticked))
		}
		if len(events) == 0 && (!running || s.board.Rate > 0 || time.Since(painted) > shortestFrame) {
			s.paint()
			painted = time.Now()
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-s.display.Stale():
		case <-tick:
			ticked = time.Now()
			s.report(s.board.Tick(ctx))
		case event, open := <-events:
			if !open {
				return ErrInterrupted
			}
			s.handle(event)
		}
	}
	return s.err
}

func (s *Screen) handle(event terminal.Event) {
	if event.Key.IsMouse() {
		s.handleMouse(event)
	} else {
		s.handleKey(event)
	}
	s.layOut()
}

// report shows an error in the line above the status.
func (s *Screen) report(err error) {
	if err != nil {
		s.message, s.failed = err.Error(), true
	}
}

func (s *Screen) say(message string) { s.message, s.failed = message, false }
