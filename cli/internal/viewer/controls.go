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
	"life/format/draw"
	"life/pipe"
)

// Controls are the gates of a stage, and the keys that work them.
type Controls struct {
	Pacer  *pipe.Pacer
	Quit   func()
	AtExit func(cleanup func()) // registers a cleanup that runs however the program ends

	pause *keyGate // nil unless generations wait for a key

	mu       sync.Mutex
	keyboard *terminal.Keyboard // nil unless this stage has the keys
	viewer   *Viewer            // nil unless it draws on the terminal
	hasKeys  atomic.Bool        // for the status line, which is drawn with mu held or not
	hooks    sync.Once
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

// Pause returns the gate at which they do.
func (c *Controls) Pause() pipe.Gate { return c.pause }

// HasKeys reports whether this stage has the terminal's keys.
func (c *Controls) HasKeys() bool { return c.hasKeys.Load() }

// Animate returns a viewer on a terminal, whose status line tells of the controls.
func (c *Controls) Animate(out io.Writer, camera draw.Camera, colour bool) *Viewer {
	v := &Viewer{out: out, colour: colour, status: c.status}
	v.viewport.Camera = camera
	c.takeTerminal(func() { c.viewer = v })
	return v
}

// A keyGate waits for a key: from the terminal, or failing that from stdin.
// When there are no more to be had, it stays open.
type keyGate struct {
	presses *pipe.Pacer // nil unless the stage has the terminal's keys
	stdin   *bufio.Reader
}

// Start makes it a [pipe.Gate]. A key, unlike a pace, has no clock to start.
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
		if c.pause != nil && tooLate {
			c.pause.stdin = nil
		}
		return tooLate
	}
	if c.pause != nil {
		c.pause.presses = pipe.NewPacer(0, true)
	}
	c.hasKeys.Store(true)
	c.takeTerminal(func() {
		c.keyboard = keyboard
		keyboard.Resume()
	})
	keyboard.Listen(c.press)
	return false
}

func (c *Controls) press(key terminal.Key) {
	switch {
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
	case key == '\n' || key == '\r' || key == 'n':
		c.Pacer.Step()
	}
	c.each(nil, (*Viewer).repaint)
}

// takeTerminal makes a change to the terminal, which is undone at any exit and
// while the job is stopped.
func (c *Controls) takeTerminal(change func()) {
	c.hooks.Do(func() {
		stop := terminal.Hooks{
			Suspend: func() { c.each((*terminal.Keyboard).Suspend, (*Viewer).park) },
			Resume:  func() { c.each((*terminal.Keyboard).Resume, (*Viewer).resume) },
			Resize:  func() { c.each(nil, (*Viewer).repaint) },
		}.Install()
		c.AtExit(func() {
			stop()
			c.each((*terminal.Keyboard).Close, (*Viewer).park)
		})
	})
	c.mu.Lock()
	defer c.mu.Unlock()
	change()
}

// each applies a method to the keyboard and one to the viewer, where they exist.
func (c *Controls) each(onKeyboard func(*terminal.Keyboard), onViewer func(*Viewer)) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.viewer != nil {
		onViewer(c.viewer)
	}
	if c.keyboard != nil && onKeyboard != nil {
		onKeyboard(c.keyboard)
	}
}

// status tells the pace and the keys.
func (c *Controls) status() []string {
	rate, paused := c.Pacer.State()
	switch {
	case !c.hasKeys.Load():
		return nil
	case c.pause != nil:
		return []string{"[space] next  [q]uit"}
	case paused:
		return []string{"paused", "[space] [n]ext [q]uit"}
	case rate == 0:
		return []string{"max", "[space] [n] [-] [q]"}
	}
	return []string{fmt.Sprintf("%g/s", rate), "[space] [n] [+] [-] [q]"}
}

// Start makes the controls one [pipe.Gate].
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
