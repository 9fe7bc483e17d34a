// Package board is the state of the interactive board and everything that can
// be done to it. It knows nothing of screens.
package board

import (
	"context"

	"life/cli/internal/timeline"
	"life/engine"
	"life/engine/analysis"
	"life/engine/cells"
	"life/engine/rule"
	"life/format/draw"
	"life/pipe"
)

// A Board is a pattern with its past, and the settings for running it.
type Board struct {
	Cycles int64   // generations that [Board.Start] runs
	Rate   float64 // generations a second; 0 is unpaced
	Ghosts bool
	File   File
	// Changed, if set, is called with each new frame.
	Changed func(pipe.Frame)
	// Tables, if set, finds the rule tables that are asked for by name.
	Tables rule.Resolver

	options engine.Options
	conway  *bool      // nil until the outline has been switched by hand
	left    int64      // generations still to run; negative for no end
	origin  pipe.Frame // says what format to write
	moments timeline.Timeline
	history *analysis.History // of the latest run; nil until that is stepped
	edits   int               // how many there have been
	saved   int               // the number of the edit that is in the file
}

// New returns a board that holds f.
func New(f pipe.Frame, options engine.Options) *Board {
	b := &Board{options: options, origin: f, moments: timeline.Timeline{MaxBytes: 256 << 20, KeepsEdits: true}}
	b.moments.Push(b.edited(f.Frame))
	return b
}

// edited starts the ghosts and the comparison with Conway's rule afresh.
func (b *Board) edited(f engine.Frame) timeline.Moment {
	b.edits++
	f.Period = 0
	return timeline.Moment{Scene: draw.Scene{Frame: f, Conway: f.Cells.Living(), Format: b.origin.Format}, Edit: b.edits - 1}
}

// Frame returns the pattern as it stands.
func (b *Board) Frame() pipe.Frame {
	f := b.origin
	f.Frame = b.moments.Now().Frame
	f.Drawn = f.Extent()
	return f
}

func (b *Board) rule() rule.Rule { return b.moments.Now().Rule }

// Scene returns what there is to draw.
func (b *Board) Scene() draw.Scene {
	s := b.moments.Now().Scene
	if !b.Ghosts {
		clear(s.Ghosts[:])
	}
	if !b.ShowsConway() {
		s.Conway = cells.Set{}
	}
	return s
}

// ShowsConway reports whether the outline is on. Until it is switched, it is on
// for every rule but Conway's and the tables.
func (b *Board) ShowsConway() bool {
	if b.conway != nil {
		return *b.conway
	}
	return !b.rule().IsConway() && b.rule().Family() != rule.RuleTable
}

// ShowConway switches the outline.
func (b *Board) ShowConway(on bool) { b.conway = &on }

// Running reports whether [Board.Tick] has generations to make.
func (b *Board) Running() bool { return b.left != 0 }

// Start runs for the chosen number of cycles.
func (b *Board) Start() { b.left = b.Cycles }

// Toggle runs without end, or pauses.
func (b *Board) Toggle() {
	if b.Running() {
		b.left = 0
	} else {
		b.left = -1
	}
}

// Step pauses, and advances one generation.
func (b *Board) Step(ctx context.Context) error {
	b.left = 1
	return b.Tick(ctx)
}

// Tick advances a running board by one generation. A failure pauses it.
func (b *Board) Tick(ctx context.Context) error {
	if !b.Running() {
		return nil
	}
	next, err := b.next(ctx)
	if err != nil {
		b.left = 0
		return err
	}
	b.left = max(b.left-1, -1)
	b.moments.Push(timeline.Moment{Scene: next, Stepped: true, Edit: b.moments.Now().Edit})
	b.notify()
	return nil
}

func (b *Board) next(ctx context.Context) (draw.Scene, error) {
	now := b.moments.Now()
	f, err := engine.Step(ctx, now.Frame, 1, b.options)
	if err != nil {
		return draw.Scene{}, err
	}
	conway := f
	if !f.Rule.IsConway() {
		now.Cells = now.Conway
		conway, err = engine.Step(ctx, draw.UnderConway(now.Frame), 1, engine.Options{MaxMemory: b.options.MaxMemory})
		if err != nil {
			return draw.Scene{}, err
		}
	}
	f.Period = now.Period
	if f.Period == 0 {
		f.Period = b.period(f)
	}
	next := b.moments.Now().After(f)
	next.Conway = conway.Cells
	return next, nil
}

// period looks for the next generation among those that the timeline still has.
func (b *Board) period(next engine.Frame) int64 {
	const longest = 2000
	run := b.moments.Run(longest)
	if b.history == nil {
		b.history = &analysis.History{Depth: len(run)}
		for _, m := range run {
			b.history.Add(m.Pattern())
		}
	}
	b.history.Depth = len(run) + 1
	return b.history.Add(next.Pattern())
}

func (b *Board) notify() {
	if b.Changed != nil {
		b.Changed(b.Frame())
	}
}

// jumped follows any change to the present other than a step.
func (b *Board) jumped() {
	b.history = nil
	b.notify()
}

func (b *Board) pop() bool {
	b.left = 0
	defer b.jumped()
	return b.moments.Back()
}

// Back goes back a generation, and reports whether there was one since the last edit.
func (b *Board) Back() bool { return b.moments.Now().Stepped && b.pop() }

// Undo takes back the last edit, or all the generations since it. It reports
// whether there was anything to take back.
func (b *Board) Undo() bool {
	if !b.moments.Now().Stepped {
		return b.pop()
	}
	for more := true; more && b.moments.Now().Stepped; {
		more = b.moments.Back()
	}
	b.left = 0
	b.jumped()
	return true
}

// Redo brings back the edit or the generations that were last taken back. It
// reports whether there were any.
func (b *Board) Redo() bool {
	if !b.moments.Forward() {
		return false
	}
	for b.moments.Now().Stepped && len(b.moments.Ahead()) > 0 && b.moments.Ahead()[0].Stepped {
		b.moments.Forward()
	}
	b.left = 0
	b.jumped()
	return true
}

// Replay runs again from the last edit.
func (b *Board) Replay() {
	if b.moments.Now().Stepped {
		b.Undo()
	}
	b.left = -1
}
