package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"sync"

	"life/cli/internal/terminal"
	"life/pipe"
)

// drawingRate is the frames a second that are comfortable to watch.
const drawingRate = 5

type paceFlags struct {
	MaxUpdate decimal `group:"Pace:" placeholder:"R" max:"1000000" aliases:"fps" help:"At most R frames a second; 0 is unpaced. The default is 5 when drawing, otherwise 0."`
	Step      bool    `group:"Pace:" aliases:"pause" help:"Wait for space or Enter between generations."`
}

// controls are the gates of a stage, and the keys that work them.
type controls struct {
	session *session
	pacer   *pipe.Pacer
	pauser  *keyGate // nil unless generations wait for a key

	mu       sync.Mutex
	keyboard *terminal.Keyboard // nil unless this stage has the keys
	viewer   *terminal.Viewer   // nil unless it draws on the terminal
	followed bool
}

// controls sets up the pace. A stage that pauses claims the keys at once, unless
// it is going to draw: then an earlier stage has until its first frame to do so.
func (f paceFlags) controls(s *session, usualRate float64, stdinIsFree, claimLater bool) *controls {
	if f.Step {
		usualRate = 0
	}
	c := &controls{session: s, pacer: pipe.NewPacer(f.MaxUpdate.or(usualRate), false)}
	if f.Step {
		keys := &keyGate{}
		if stdinIsFree {
			keys.stdin = bufio.NewReader(s.stdin)
		}
		c.pauser = keys
		if !claimLater {
			c.claim()
		}
	}
	return c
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

// claim tries once to get the terminal's keys, and reports whether another stage has them.
func (c *controls) claim() (tooLate bool) {
	keyboard, err := terminal.Claim()
	tooLate = errors.Is(err, terminal.ErrClaimed)
	if err != nil {
		if c.pauser != nil && tooLate {
			c.pauser.stdin = nil
		}
		return tooLate
	}
	if c.pauser != nil {
		c.pauser.presses = pipe.NewPacer(0, true)
	}
	c.session.hasKeys.Store(true)
	c.takeTerminal(func() {
		c.keyboard = keyboard
		keyboard.Resume()
	})
	keyboard.Listen(c.press)
	return false
}

// announceKeys stands in for the status line on a stage that draws none, which
// would otherwise seem to hang.
func (c *controls) announceKeys() {
	if c.session.hasKeys.Load() && terminal.Is(c.session.stderr) {
		c.session.note("press space or Enter for each generation, or q to quit")
	}
}

func (c *controls) press(key byte) {
	switch advances := key == ' ' || key == '\n' || key == '\r' || key == 'n'; {
	case key == 'q':
		c.session.stop(exitStatus(0))
	case advances && c.pauser != nil:
		c.pauser.presses.Step()
	case key == ' ':
		c.pacer.Toggle()
	case advances:
		c.pacer.Step()
	case key == '+' || key == '=':
		c.pacer.Faster()
	case key == '-':
		c.pacer.Slower()
	}
	c.each(nil, (*terminal.Viewer).Repaint)
}

// takeTerminal makes a change to the terminal, which is undone at any exit and
// while the job is stopped.
func (c *controls) takeTerminal(change func()) {
	if !c.followed {
		c.followed = true
		stop := terminal.Hooks{
			Suspend: func() { c.each((*terminal.Keyboard).Suspend, (*terminal.Viewer).Park) },
			Resume:  func() { c.each((*terminal.Keyboard).Resume, (*terminal.Viewer).Resume) },
			Resize:  func() { c.each(nil, (*terminal.Viewer).Repaint) },
		}.Follow()
		c.session.atExit(func() {
			stop()
			c.each((*terminal.Keyboard).Close, (*terminal.Viewer).Park)
		})
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	change()
}

// each applies a method to the keyboard and one to the viewer, where they exist.
func (c *controls) each(onKeyboard func(*terminal.Keyboard), onViewer func(*terminal.Viewer)) {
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
func (c *controls) status() []string {
	rate, paused := c.pacer.State()
	switch {
	case !c.session.hasKeys.Load():
		return nil
	case c.pauser != nil:
		return []string{"[space] next  [q]uit"}
	case paused:
		return []string{"paused", "[space] [n]ext [q]uit"}
	case rate == 0:
		return []string{"max", "[space] [n] [-] [q]"}
	}
	return []string{fmt.Sprintf("%g/s", rate), "[space] [n] [+] [-] [q]"}
}

// Start and Wait make the controls one gate: a key if one is needed, then the pace.
func (c *controls) Start() { c.pacer.Start() }

func (c *controls) Wait(ctx context.Context) error {
	if c.pauser != nil {
		if err := c.pauser.Wait(ctx); err != nil {
			return err
		}
	}
	return c.pacer.Wait(ctx)
}

// pause makes frames wait for a key, if that was asked for.
func (c *controls) pause(in pipe.Stream) pipe.Stream {
	if c.pauser == nil {
		return in
	}
	return pipe.Hold(c.session.ctx, in, c.pauser)
}
