package viewer

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"sync"
	"sync/atomic"

	"life/cli/internal/terminal"
	"life/cli/internal/viewport"
	"life/pipe"
)

// Controls decide when a stage passes on its next frame: at a pace, or at a key.
// They also read the keys that change the pace and the view.
type Controls struct {
	Pacer  Pacer
	Quit   func()
	AtExit func(cleanup func()) // registers a cleanup that runs however the program ends

	pause *keyGate // nil unless generations wait for a key

	mu       sync.Mutex
	keyboard *terminal.Keyboard     // nil unless this stage has the keys
	viewer   atomic.Pointer[Viewer] // nil unless it draws on the terminal
	hasKeys  atomic.Bool            // the status line reads this, and may be drawn without mu
	hooks    sync.Once
	closed   bool // the terminal has been restored for the exit, and must not be changed again
}

// A Pacer is a gate that knows of the viewer's history. After the user has gone
// back, it replays the frames in the history before it lets a new one through.
type Pacer struct {
	*pipe.Pacer
	controls *Controls
}

// Wait returns when the next frame of the stream is due.
func (p Pacer) Wait(ctx context.Context) error {
	viewer := p.controls.viewer.Load()
	if viewer == nil {
		return p.Pacer.Wait(ctx)
	}
	viewer.expectFrame()
	for {
		if err := p.Pacer.Wait(ctx); err != nil {
			return err
		}
		if replayed := viewer.advance(); !replayed {
			return nil
		}
	}
}

// SetRate sets the frames a second. It must be called before the controls are used.
func (c *Controls) SetRate(rate float64) {
	c.Pacer = Pacer{Pacer: pipe.NewPacer(rate, false), controls: c}
}

// clock returns the pacer that times a replay. If frames wait for keys, it is the one that the keys step.
func (c *Controls) clock() *pipe.Pacer {
	if c.pause != nil && c.HasKeys() {
		return c.pause.presses.Pacer
	}
	return c.Pacer.Pacer
}

// restartClock prepares for a replay from the start. The first frame is shown for a
// full interval. The replay then goes on by itself, unless frames wait for keys.
func (c *Controls) restartClock() {
	c.clock().Pause()
	if c.pause == nil {
		c.Pacer.Start()
		c.Pacer.Toggle()
	}
}

// Idle notes that a run is over, though a save may bring another.
func (c *Controls) Idle() { c.withViewer(func(v *Viewer) { v.end() }) }

// Linger is called after the stream's last frame. If the viewer loops, or the user has
// begun to look around, it returns only when ctx ends.
func (c *Controls) Linger(ctx context.Context) error {
	if v := c.viewer.Load(); v != nil && v.end() {
		<-ctx.Done()
		return ctx.Err()
	}
	return nil
}

// PauseForKeys makes each generation wait for a key. Without a terminal the keys
// come from stdin, unless that is nil.
func (c *Controls) PauseForKeys(stdin io.Reader) {
	c.pause = &keyGate{}
	if stdin != nil {
		c.pause.stdin = bufio.NewReader(stdin)
	}
}

// Pauses reports whether generations wait for a key.
func (c *Controls) Pauses() bool { return c.pause != nil }

// Pause returns the gate at which generations wait for a key.
func (c *Controls) Pause() pipe.Gate { return c.pause }

// HasKeys reports whether this stage has the terminal's keys.
func (c *Controls) HasKeys() bool { return c.hasKeys.Load() }

// Animate returns a viewer on a terminal, whose status line tells of the controls.
func (c *Controls) Animate(out io.Writer, options Options) *Viewer {
	v := &Viewer{
		out:      out,
		options:  options,
		controls: c,
		viewport: viewport.Viewport{Camera: options.Camera, Axes: options.Axes},
	}
	c.takeTerminal(func() { c.viewer.Store(v) })
	return v
}

// A keyGate waits for a key: from the terminal, or failing that from stdin.
// When stdin ends, or there is neither, it no longer waits.
type keyGate struct {
	presses *Pacer // nil unless the stage has the terminal's keys
	stdin   *bufio.Reader
}

// Start is part of [pipe.Gate]. It does nothing, since there is no clock to start.
func (g *keyGate) Start() {}

func (g *keyGate) Wait(ctx context.Context) error {
	if g.presses != nil {
		return g.presses.Wait(ctx)
	}
	for g.stdin != nil {
		if key, err := g.stdin.ReadByte(); err != nil {
			g.stdin = nil
		} else if key == ' ' || key == '\n' {
			break
		}
	}
	return nil
}

// Claim tries once to get the terminal's keys, and reports whether another stage has them.
func (c *Controls) Claim() (tooLate bool) {
	keyboard, err := terminal.Claim()
	tooLate = errors.Is(err, terminal.ErrClaimed)
	if err != nil {
		// The stage that has the keys sets the pace for the whole pipe, so this one must not wait for stdin.
		if c.pause != nil && tooLate {
			c.pause.stdin = nil
		}
		return tooLate
	}
	if c.pause != nil {
		c.pause.presses = &Pacer{Pacer: pipe.NewPacer(0, true), controls: c}
	}
	c.hasKeys.Store(true)
	c.takeTerminal(func() {
		c.keyboard = keyboard
		keyboard.Resume()
	})
	go func() {
		for key := range keyboard.Listen() {
			c.press(key)
		}
	}()
	return false
}

func (c *Controls) press(key terminal.Key) {
	switch v := c.viewer.Load(); {
	case v != nil && v.press(key):
	case key == 'q':
		c.Quit()
	case key == '+' || key == '=':
		c.Pacer.Faster()
	case key == '-':
		c.Pacer.Slower()
	case c.pause != nil:
		c.pause.presses.Step()
	case key == ' ':
		c.Pacer.Toggle()
	case key == terminal.Enter || key == 'n':
		c.Pacer.Step()
	}
	c.withViewer((*Viewer).repaint)
}

// takeTerminal makes a change to the terminal, which is undone at any exit and
// while the job is stopped. It does nothing if the program is already exiting.
func (c *Controls) takeTerminal(change func()) {
	c.hooks.Do(func() {
		stop := terminal.Hooks{
			Suspend: func() { c.withViewerAndKeyboard((*Viewer).park, (*terminal.Keyboard).Suspend) },
			Resume:  func() { c.withViewerAndKeyboard((*Viewer).resume, (*terminal.Keyboard).Resume) },
			Resize:  func() { c.withViewer((*Viewer).repaint) },
		}.Install()
		c.AtExit(func() {
			stop()
			c.close()
		})
	})
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.closed {
		change()
	}
}

// close restores the terminal for the program's exit.
func (c *Controls) close() {
	c.mu.Lock()
	c.closed = true
	c.mu.Unlock()
	c.withViewerAndKeyboard((*Viewer).park, (*terminal.Keyboard).Close)
}

// withViewer acts on the viewer, if there is one.
func (c *Controls) withViewer(onViewer func(*Viewer)) {
	c.withViewerAndKeyboard(onViewer, func(*terminal.Keyboard) {})
}

// withViewerAndKeyboard acts on the viewer and then on the keyboard, skipping any that this stage does not have.
func (c *Controls) withViewerAndKeyboard(onViewer func(*Viewer), onKeyboard func(*terminal.Keyboard)) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if v := c.viewer.Load(); v != nil {
		onViewer(v)
	}
	if c.keyboard != nil {
		onKeyboard(c.keyboard)
	}
}

// status returns the pace and the keys, for the status line of a stage that has the keys.
func (c *Controls) status() viewport.Status {
	status := viewport.Status{Keys: "[space] [+] [-] [?] [q]", FewerKeys: "[?]"}
	switch rate, paused := c.Pacer.State(); {
	case c.pause != nil:
		status.Keys = "[space] next  [?] [q]"
	case paused:
		status.State = "paused"
		status.Keys = "[space] [n]ext [b]ack [?] [q]"
	case rate == 0:
		status.Pace = "max"
	default:
		status.Pace = fmt.Sprintf("%g/s", rate)
	}
	return status
}

// Start starts the pace's clock. With Wait, it makes the controls a [pipe.Gate].
func (c *Controls) Start() { c.Pacer.Start() }

// Wait waits for a key if one is needed, and then for the pace.
func (c *Controls) Wait(ctx context.Context) error {
	if c.pause != nil {
		if err := c.pause.Wait(ctx); err != nil {
			return err
		}
	}
	return c.Pacer.Wait(ctx)
}
