package screen

import (
	"errors"
	"os"
	"sync"
	"time"

	"github.com/gdamore/tcell/v3"

	"life/cli/internal/terminal"
)

// A Display is where a [Screen] is shown, and where its events come from.
type Display interface {
	Size() (cols, rows int)
	// Draw has paint draw the whole screen, and shows the result. It does
	// nothing while the job is stopped or in the background.
	Draw(paint func(Surface))
	// FollowMouse says whether the mouse is reported while no button is down.
	FollowMouse(follow bool)
	Events() <-chan tcell.Event
	// Stale says that the screen must be drawn again, as it must after Ctrl-Z and fg.
	Stale() <-chan struct{}
	// StopJob does what Ctrl-Z usually does.
	StopJob()
}

// A Surface is the part of a [tcell.Screen] that painting needs.
type Surface interface {
	// Put draws the first character of text, and returns the rest and the character's width.
	Put(x, y int, text string, style tcell.Style) (rest string, width int)
	ShowCursor(x, y int)
}

// A Terminal is the [Display] on the terminal device, whatever stdin and stdout are.
// tcell does the drawing and reads the keys. This type adds job control: it gives
// the terminal back to the shell while the job is stopped.
type Terminal struct {
	tty       tcell.Screen
	keyboard  *terminal.Keyboard // only claimed, so that no other stage of the pipe reads keys
	stale     chan struct{}
	stopHooks func()

	// Signals arrive on other goroutines, and tcell must not be drawn on while it suspends.
	mutex        sync.Mutex
	taken        bool // false while the shell has the terminal
	closed       bool
	followsMouse bool
}

// OpenTerminal claims the terminal's keys and takes its screen.
func OpenTerminal() (*Terminal, error) {
	if os.Getenv("TERM") == "dumb" {
		return nil, errors.New("this one is dumb")
	}
	keyboard, err := terminal.Claim()
	if err != nil {
		return nil, err
	}
	tty, err := startTcell()
	if err != nil {
		keyboard.Close()
		return nil, err
	}
	t := &Terminal{tty: tty, keyboard: keyboard, stale: make(chan struct{}, 1), taken: true}
	t.stopHooks = terminal.Hooks{
		Suspend: func() { t.unlessClosed(t.giveBack) },
		Resume:  func() { t.unlessClosed(t.takeAgain) },
		Resize:  func() {}, // tcell sends an event for that.
	}.Install()
	return t, nil
}

func startTcell() (tcell.Screen, error) {
	tcell.SetEncodingFallback(tcell.EncodingFallbackASCII)
	// Negotiation finds nothing that we use, and takes a second on a terminal that does not answer.
	// The colours are fixed because --color, and not tcell, decides whether there are any.
	tty, err := tcell.NewScreen(tcell.OptNegotiation(false), tcell.OptColors(256))
	if err != nil {
		return nil, err
	}
	if err := tty.Init(); err != nil {
		return nil, err
	}
	tty.EnableMouse(tcell.MouseDragEvents)
	tty.EnablePaste() // Otherwise pasted text could not be told from keys.
	return tty, nil
}

func (t *Terminal) unlessClosed(act func()) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if !t.closed {
		act()
	}
}

// giveBack restores the terminal. It does not try in the background, where the
// system would stop a job that sets the terminal's mode.
func (t *Terminal) giveBack() {
	if t.taken && terminal.Exists() {
		t.discardEvents()
		_ = t.tty.Suspend() // If this fails, the shell still sets its own mode.
		t.taken = false
	}
}

// discardEvents reads events until there is a pause. tcell cannot suspend while its
// queues are full, as they are when a flood of keys follows the one that quits.
func (t *Terminal) discardEvents() {
	const pause = 10 * time.Millisecond
	for {
		select {
		case <-t.tty.EventQ():
		case <-time.After(pause):
			return
		}
	}
}

// takeAgain takes the terminal when a stopped job is continued.
func (t *Terminal) takeAgain() {
	if !terminal.Exists() {
		// The job is in the background, and no signal will say when it leaves it.
		time.AfterFunc(time.Second/4, func() { t.unlessClosed(t.takeAgain) })
		return
	}
	// SIGSTOP cannot be caught, so tcell may still believe that it has the terminal.
	t.giveBack()
	t.taken = t.tty.Resume() == nil
	select {
	case t.stale <- struct{}{}:
	default: // A drawing has been asked for already.
	}
}

// StopJob gives the terminal back before it stops the job, since the shell may take
// the terminal as soon as any process of the job has stopped.
func (t *Terminal) StopJob() {
	if terminal.HasJobControl() {
		t.unlessClosed(t.giveBack)
		terminal.StopJob()
	}
}

// Size returns the size in characters.
func (t *Terminal) Size() (cols, rows int) { return t.tty.Size() }

// Events returns the keys, the mouse's actions and the changes of size.
func (t *Terminal) Events() <-chan tcell.Event { return t.tty.EventQ() }

// Stale implements [Display].
func (t *Terminal) Stale() <-chan struct{} { return t.stale }

// Draw implements [Display].
func (t *Terminal) Draw(paint func(Surface)) {
	t.unlessClosed(func() {
		if !t.taken {
			return
		}
		t.tty.Clear()
		t.tty.HideCursor()
		paint(t.tty)
		t.tty.Show()
	})
}

// FollowMouse implements [Display].
func (t *Terminal) FollowMouse(follow bool) {
	t.unlessClosed(func() {
		if !t.taken || follow == t.followsMouse {
			return
		}
		t.followsMouse = follow
		if follow {
			t.tty.EnableMouse(tcell.MouseMotionEvents)
		} else {
			t.tty.EnableMouse(tcell.MouseDragEvents)
		}
	})
}

// Close restores the terminal and gives up its keys. It may be called again, and
// from any goroutine.
func (t *Terminal) Close() {
	t.unlessClosed(func() {
		t.closed = true
		t.stopHooks()
		t.giveBack()
		if !t.taken { // Otherwise the job is in the background, where Fini would stop it.
			t.tty.Fini()
		}
		t.keyboard.Close()
	})
}
