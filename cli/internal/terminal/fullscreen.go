package terminal

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"
	"time"
)

// xterm's private modes, which every terminal in use has taken up.
const (
	takeScreen = "\x1b[?1049h\x1b[?7l\x1b[?1006h" // the second screen, without wrapping; mouse reports in decimal
	giveBack   = "\x1b[?1003l\x1b[?1002l\x1b[?1006l\x1b[?7h" + showCaret + "\x1b[?1049l"
	dragsOnly  = "\x1b[?1003l\x1b[?1002h"
	everyMove  = "\x1b[?1003h"
	showCaret  = "\x1b[?25h"
	hideCaret  = "\x1b[?25l"
)

// A Page is all that a full screen shows.
type Page struct {
	Lines    []string // one for each row, with any escape codes for colour
	Typing   bool     // the caret is shown
	Col, Row int      // of the caret, from 0
	Hovers   bool     // the mouse is reported with no button down too
}

// A FullScreen is the whole terminal device, whatever stdin and stdout are. Ctrl-C
// and Ctrl-Z come as keys. The terminal is given back while the job is stopped.
type FullScreen struct {
	keyboard  *Keyboard
	output    *os.File
	events    <-chan Event
	stale     chan struct{}
	stopHooks func()

	mutex  sync.Mutex
	taken  bool // false while the terminal is given back
	closed bool
	shown  Page // has no lines if the screen must be written whole
}

// OpenFullScreen claims the terminal's keys and takes its screen.
func OpenFullScreen() (*FullScreen, error) {
	if os.Getenv("TERM") == "dumb" {
		return nil, errors.New("this one is dumb")
	}
	keyboard, err := Claim()
	if err != nil {
		return nil, err
	}
	output, err := os.OpenFile(screenDevice, os.O_RDWR, 0)
	if err != nil || !enableEscapes(output) {
		keyboard.Close()
		return nil, cmp.Or(err, errors.New("this one takes no escape codes"))
	}
	f := &FullScreen{keyboard: keyboard, output: output, stale: make(chan struct{}, 1)}
	f.stopHooks = Hooks{Suspend: f.whileOpen(f.leave), Resume: f.whileOpen(f.enter), Resize: f.whileOpen(f.forget)}.Install()
	f.whileOpen(f.enter)()
	f.events = keyboard.Listen()
	return f, nil
}

func (f *FullScreen) whileOpen(act func()) func() {
	return func() {
		f.mutex.Lock()
		defer f.mutex.Unlock()
		if !f.closed {
			act()
		}
	}
}

// write has no error, since a terminal that is gone also ends the events.
func (f *FullScreen) write(text string) { _, _ = f.output.WriteString(text) }

func (f *FullScreen) enter() {
	f.leave() // after a stop that could not be caught, the shell has set its own mode
	f.taken = f.keyboard.setMode(rawKeys)
	if f.taken {
		f.write(takeScreen)
		f.forget()
	} else { // no signal says when a running job is brought to the foreground
		time.AfterFunc(time.Second/4, f.whileOpen(f.enter))
	}
}

func (f *FullScreen) leave() {
	if f.taken {
		f.write(giveBack)
		f.keyboard.Suspend()
		f.taken = false
	}
}

func (f *FullScreen) forget() {
	f.shown = Page{}
	select {
	case f.stale <- struct{}{}:
	default:
	}
}

// StopJob does what Ctrl-Z would. It gives the terminal back first, since the shell
// may take it as soon as any process of the job has stopped.
func (f *FullScreen) StopJob() {
	if hasJobControl() {
		f.whileOpen(f.leave)()
		stopJob()
	}
}

// Events ends when the terminal is gone.
func (f *FullScreen) Events() <-chan Event { return f.events }

// Stale says that the page must be shown again, perhaps at another size.
func (f *FullScreen) Stale() <-chan struct{} { return f.stale }

// Size returns the size in characters.
func (f *FullScreen) Size() (cols, rows int) { return Size(f.output) }

// Show puts a page on the screen.
func (f *FullScreen) Show(page Page) {
	f.whileOpen(func() {
		if f.taken {
			f.write(page.after(f.shown))
			f.shown = page
		}
	})()
}

// after returns the text that turns another page into this one.
func (p Page) after(shown Page) string {
	var text strings.Builder
	moveTo := func(col, row int) { fmt.Fprintf(&text, "\x1b[%d;%dH", row+1, col+1) }
	whole := len(p.Lines) != len(shown.Lines)
	if p.Hovers && (whole || !shown.Hovers) {
		text.WriteString(everyMove)
	} else if !p.Hovers && (whole || shown.Hovers) {
		text.WriteString(dragsOnly)
	}
	text.WriteString(hideCaret)
	for row, line := range p.Lines {
		if whole || line != shown.Lines[row] {
			moveTo(0, row)
			text.WriteString(line)
		}
	}
	if p.Typing {
		moveTo(p.Col, p.Row)
		text.WriteString(showCaret)
	}
	return text.String()
}

// Close restores the terminal and gives up its keys. It may be called again, and
// from any goroutine.
func (f *FullScreen) Close() {
	f.whileOpen(func() {
		f.closed = true
		f.stopHooks()
		f.leave()
		_ = f.output.Close()
		f.keyboard.Close()
	})()
}

// TakesUnicode reports whether the locale allows more than ASCII. One that is unset,
// or names no character set, does.
func TakesUnicode() bool {
	locale := cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_CTYPE"), os.Getenv("LANG"))
	_, charset, named := strings.Cut(locale, ".")
	return locale != "C" && locale != "POSIX" && (!named || strings.HasPrefix(strings.ToUpper(charset), "UTF"))
}
