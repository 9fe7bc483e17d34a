// Package screen puts a board on the terminal, and turns keys and the mouse
// into its actions.
package screen

import (
	"context"
	"errors"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/gdamore/tcell/v2"

	"life/cli/internal/board"
	"life/cli/internal/terminal"
	"life/cli/internal/viewport"
	"life/engine/cells"
	"life/pipe"
)

// ErrInterrupted is the error for Ctrl-C.
var ErrInterrupted = errors.New("interrupted")

// A Screen is a board on the whole terminal.
type Screen struct {
	board   *board.Board
	tty     tcell.Screen
	options Options
	unicode bool // the terminal takes more than ASCII
	ctx     context.Context
	close   sync.Once

	// Drawing on a suspended screen sends tcell into an endless loop.
	drawing   sync.Mutex
	suspended bool

	view     viewport.Viewport
	cursor   cells.Point
	pointing bool // the cursor is shown

	stamp   *stamp // nil unless one is held
	dialog  *dialog
	message string
	failed  bool // the message is an error
	done    bool
	err     error

	// Where things were last drawn.
	buttons         []hotspot
	top, cols, rows int  // of the board's part of the screen
	cramped         bool // so the bar has one line, and a message takes the place of the status
	mouse           mouse
}

// Options say how a screen behaves.
type Options struct {
	Colour bool
	Axes   bool
	Kept   bool // the board is written out on quitting, so there is nothing to ask
}

// Open takes over the terminal device, whatever stdin and stdout are.
func Open(b *board.Board, options Options) (*Screen, error) {
	if os.Getenv("TERM") == "dumb" {
		return nil, errors.New("this one is dumb")
	}
	tcell.SetEncodingFallback(tcell.EncodingFallbackASCII)
	tty, err := tcell.NewScreen()
	if err != nil { // a terminal that the system has not heard of is almost surely like xterm
		xterm, _ := tcell.LookupTerminfo("xterm-256color")
		tty, err = tcell.NewTerminfoScreenFromTtyTerminfo(nil, xterm)
	}
	if err != nil {
		return nil, err
	}
	return newScreen(b, tty, options)
}

func newScreen(b *board.Board, tty tcell.Screen, options Options) (*Screen, error) {
	if err := tty.Init(); err != nil {
		return nil, err
	}
	tty.EnableMouse(tcell.MouseDragEvents)
	s := &Screen{board: b, tty: tty, options: options, view: viewport.Viewport{Centred: true, Axes: options.Axes}}
	s.unicode = strings.HasPrefix(strings.ToUpper(tty.CharacterSet()), "UTF")
	s.layOut()
	return s, nil
}

// Close restores the terminal. It may be called again, and from any goroutine.
func (s *Screen) Close() { s.close.Do(s.tty.Fini) }

// Run returns when the user quits.
func (s *Screen) Run(ctx context.Context) error {
	s.ctx = ctx
	events, quit := make(chan tcell.Event, 64), make(chan struct{})
	defer close(quit)
	go s.tty.ChannelEvents(events, quit)
	stop := terminal.Hooks{Suspend: s.suspend, Resume: s.resume, Resize: func() {}}.Install()
	defer stop()

	const shortestFrame = time.Second / 60
	var ticked, painted time.Time
	for !s.done {
		var tick <-chan time.Time
		running := s.board.Running() && s.dialog == nil
		if running {
			tick = time.After(pipe.Interval(s.board.Rate) - time.Since(ticked))
		}
		if len(events) == 0 && (!running || s.board.Rate > 0 || time.Since(painted) > shortestFrame) {
			s.unlessSuspended(s.paint)
			painted = time.Now()
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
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

func (s *Screen) unlessSuspended(act func()) {
	s.drawing.Lock()
	defer s.drawing.Unlock()
	if !s.suspended {
		act()
	}
}

func (s *Screen) suspend() {
	s.unlessSuspended(func() {
		s.suspended = true
		_ = s.tty.Suspend() // if it fails, the shell sets its own mode anyway
	})
}

func (s *Screen) resume() {
	s.drawing.Lock()
	defer s.drawing.Unlock()
	if s.suspended && s.tty.Resume() == nil {
		s.suspended = false
		_ = s.tty.PostEvent(tcell.NewEventResize(s.tty.Size())) // a full queue repaints too
	}
}

func (s *Screen) handle(event tcell.Event) {
	switch event := event.(type) {
	case *tcell.EventResize:
		s.unlessSuspended(s.tty.Sync)
	case *tcell.EventError:
		s.done, s.err = true, event
	case *tcell.EventKey:
		s.handleKey(event)
	case *tcell.EventMouse:
		s.handleMouse(event)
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
