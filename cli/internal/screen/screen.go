// Package screen puts a board on the terminal, and turns keys and the mouse
// into its actions.
package screen

import (
	"context"
	"errors"
	"time"

	"github.com/gdamore/tcell/v3"

	"life/cli/internal/board"
	"life/cli/internal/viewport"
	"life/engine/cells"
	"life/internal/pace"
)

// ErrInterrupted is the error for Ctrl-C, and for a terminal that has gone.
var ErrInterrupted = errors.New("interrupted")

// A Screen is a board on the whole terminal. From the top, it shows the bar of
// controls, the board, a message and the status line.
type Screen struct {
	board   *board.Board
	display Display
	options Options
	ctx     context.Context

	view        viewport.Viewport
	cursor      cells.Point
	showsCursor bool
	mouse       mouse
	stamp       *stamp  // nil unless one is held
	dialog      *dialog // nil unless one is open
	paste       *paste  // nil unless text is being pasted

	message        string
	messageIsError bool

	done bool
	err  error // what Run returns once done is set

	layout   layout
	hotspots []hotspot // in the order in which they were drawn
}

// Options say how a screen behaves.
type Options struct {
	Colour bool
	ASCII  bool // the terminal can show no other characters
	Axes   bool
	Kept   bool // the board is written out on quitting, so quitting loses nothing
}

// New lays a board out on a display.
func New(b *board.Board, display Display, options Options) *Screen {
	s := &Screen{
		board:   b,
		display: display,
		options: options,
		view:    viewport.Viewport{Centred: true, Axes: options.Axes},
	}
	s.layOut()
	return s
}

// Run returns when the user quits.
func (s *Screen) Run(ctx context.Context) error {
	s.ctx = ctx
	events := s.display.Events()
	var lastTick, lastPaint time.Time
	for !s.done {
		var tick <-chan time.Time
		if s.isRunning() {
			tick = time.After(pace.Interval(s.board.Rate) - time.Since(lastTick))
		}
		// Events that are waiting come first, so that painting never holds up a drag.
		if len(events) == 0 && s.isPaintDue(lastPaint) {
			s.paint()
			lastPaint = time.Now()
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-s.display.Stale():
		case <-tick:
			lastTick = time.Now()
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

// isRunning reports whether generations are being made. An open dialog holds them up.
func (s *Screen) isRunning() bool { return s.board.Running() && s.dialog == nil }

// isPaintDue limits an unpaced run and a long paste to 60 pictures a second, so
// that the time goes to stepping or reading.
func (s *Screen) isPaintDue(lastPaint time.Time) bool {
	unpaced := s.isRunning() && s.board.Rate == 0
	busy := unpaced || s.paste != nil
	return !busy || time.Since(lastPaint) > time.Second/60
}

func (s *Screen) handle(event tcell.Event) {
	if s.handlePasting(event) {
		return
	}
	switch event := event.(type) {
	case *tcell.EventKey:
		s.handleKey(event)
	case *tcell.EventMouse:
		s.handleMouse(event)
	case *tcell.EventError: // The terminal can no longer be read.
		s.interrupt()
	}
	s.layOut()
}

func (s *Screen) interrupt() {
	s.done = true
	s.err = ErrInterrupted
}

// report shows an error, if there is one, in the line above the status.
func (s *Screen) report(err error) {
	if err != nil {
		s.message = err.Error()
		s.messageIsError = true
	}
}

// say shows a message in the line above the status.
func (s *Screen) say(message string) {
	s.message = message
	s.messageIsError = false
}
