package cli

import (
	"io"

	"life/cli/internal/terminal"
	"life/cli/internal/viewer"
)

// drawingRate is the frames a second that are comfortable to watch.
const drawingRate = 5

type paceFlags struct {
	MaxUpdate decimal `group:"Pace:" placeholder:"R" max:"1000000" aliases:"fps" help:"Write or draw at most R frames a second; 0 is no limit. The default is 5 on a terminal that is drawn on and for watch --forever, and otherwise 0."`
	Step      bool    `group:"Pace:" aliases:"pause" help:"Wait for a key between generations."`
}

// controls sets up the pace, with the keys not yet claimed. If stdin is free of
// patterns, it can stand in for the keyboard.
func (f paceFlags) controls(s *session, usualRate float64, stdinIsFree bool) *viewer.Controls {
	c := &viewer.Controls{Quit: func() { s.stop(exitStatus(0)) }, AtExit: s.atExit}
	if f.Step {
		var keys io.Reader
		if stdinIsFree {
			keys = s.stdin
		}
		c.PauseForKeys(keys)
		usualRate = 0
	}
	c.SetRate(f.MaxUpdate.or(usualRate))
	return c
}

// claimedControls is for a stage that makes frames. If it pauses it claims the
// keys at once, before a later stage that draws can.
func (f paceFlags) claimedControls(s *session, usualRate float64, stdinIsFree bool) *viewer.Controls {
	c := f.controls(s, usualRate, stdinIsFree)
	if f.Step {
		c.Claim()
	}
	return c
}

// announceKeys says that a stage is waiting for keys. One that draws no status
// line would otherwise seem to hang.
func (s *session) announceKeys(c *viewer.Controls) {
	if c.HasKeys() && terminal.Is(s.stderr) {
		s.note("press a key for each generation, or q to quit")
	}
}
