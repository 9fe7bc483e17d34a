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
	conway  *bool      // whether the outline is on; nil until the user has switched it
	toRun   int64      // the generations still to run, or endless
	origin  pipe.Frame // the frame that was opened, which says what format to write
	moments timeline.Timeline
	history *analysis.History // finds the period of the latest run; nil until that is stepped

	nextEdit  int // the number for the next edit; the pattern that was opened is edit 0
	savedEdit int // the number of the edit that is in the file
}

// endless is the value of toRun for a run that has no end.
const endless = -1

// New returns a board that holds f.
func New(f pipe.Frame, options engine.Options) *Board {
	b := &Board{options: options, origin: f, moments: timeline.Timeline{MaxBytes: 256 << 20, KeepsEdits: true}}
	b.moments.Push(b.newEdit(f.Frame))
	return b
}

// newEdit numbers an edit, and returns its moment. The ghosts, the search for a
// period and the comparison with Conway's rule all start afresh there.
func (b *Board) newEdit(f engine.Frame) timeline.Moment {
	f.Period = 0
	scene := draw.Scene{Frame: f, Conway: f.Cells.Living(), Format: b.origin.Format}
	moment := timeline.Moment{Scene: scene, Edit: b.nextEdit}
	b.nextEdit++
	return moment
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
	scene := b.moments.Now().Scene
	if !b.Ghosts {
		clear(scene.Ghosts[:])
	}
	if !b.ShowsConway() {
		scene.Conway = cells.Set{}
	}
	return scene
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
func (b *Board) Running() bool { return b.toRun != 0 }

// Start runs for the chosen number of cycles.
func (b *Board) Start() { b.toRun = b.Cycles }

// Toggle runs without end, or pauses.
func (b *Board) Toggle() {
	if b.Running() {
		b.toRun = 0
	} else {
		b.toRun = endless
	}
}

// Step pauses, and advances one generation.
func (b *Board) Step(ctx context.Context) error {
	b.toRun = 1
	return b.Tick(ctx)
}

// Tick advances a running board by one generation. A failure pauses it.
func (b *Board) Tick(ctx context.Context) error {
	if !b.Running() {
		return nil
	}
	next, err := b.next(ctx)
	if err != nil {
		b.toRun = 0
		return err
	}
	if b.toRun != endless {
		b.toRun--
	}
	b.moments.Push(timeline.Moment{Scene: next, Stepped: true, Edit: b.moments.Now().Edit})
	b.notify()
	return nil
}

// next returns the scene of the next generation.
func (b *Board) next(ctx context.Context) (draw.Scene, error) {
	now := b.moments.Now()
	frame, err := engine.Step(ctx, now.Frame, 1, b.options)
	if err != nil {
		return draw.Scene{}, err
	}
	outline := frame.Cells
	if !frame.Rule.IsConway() {
		outline, err = b.nextOutline(ctx, now.Scene)
		if err != nil {
			return draw.Scene{}, err
		}
	}
	frame.Period = now.Period
	if frame.Period == 0 {
		frame.Period = b.period(frame)
	}
	next := now.After(frame)
	next.Conway = outline
	return next, nil
}

// nextOutline steps a scene's outline by Conway's rule, on the scene's grid.
func (b *Board) nextOutline(ctx context.Context, scene draw.Scene) (cells.Set, error) {
	outline := scene.Frame
	outline.Cells = scene.Conway
	next, err := engine.Step(ctx, draw.UnderConway(outline), 1, engine.Options{MaxMemory: b.options.MaxMemory})
	return next.Cells, err
}

// period returns the period if next repeats a generation that the timeline still has, and otherwise 0.
func (b *Board) period(next engine.Frame) int64 {
	const longestPeriod = 2000
	run := b.moments.Run(longestPeriod)
	if b.history == nil {
		b.history = &analysis.History{Depth: len(run)}
		for _, moment := range run {
			b.history.Add(moment.Pattern())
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

// afterJump must be called after any change to the present other than a step.
func (b *Board) afterJump() {
	b.history = nil
	b.notify()
}

// backOne pauses and goes back one moment. It reports whether there was one.
func (b *Board) backOne() bool {
	b.toRun = 0
	moved := b.moments.Back()
	b.afterJump()
	return moved
}

// Back goes back a generation, and reports whether there was one since the last edit.
func (b *Board) Back() bool {
	if !b.moments.Now().Stepped {
		return false
	}
	return b.backOne()
}

// Undo takes back the last edit, or all the generations since it. It reports
// whether there was anything to take back.
func (b *Board) Undo() bool {
	if !b.moments.Now().Stepped {
		return b.backOne()
	}
	for b.moments.Now().Stepped {
		if !b.moments.Back() {
			break
		}
	}
	b.toRun = 0
	b.afterJump()
	return true
}

// Redo brings back the edit or the generations that were last taken back. It
// reports whether there were any.
func (b *Board) Redo() bool {
	if !b.moments.Forward() {
		return false
	}
	for b.isWithinRun() {
		b.moments.Forward()
	}
	b.toRun = 0
	b.afterJump()
	return true
}

// isWithinRun reports whether the present and the moment after it were both stepped, and not edited.
func (b *Board) isWithinRun() bool {
	ahead := b.moments.Ahead()
	return b.moments.Now().Stepped && len(ahead) > 0 && ahead[0].Stepped
}

// Replay runs again from the last edit.
func (b *Board) Replay() {
	if b.moments.Now().Stepped {
		b.Undo()
	}
	b.toRun = endless
}
