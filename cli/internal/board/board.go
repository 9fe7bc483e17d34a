// Package board is the state of the interactive board and everything that can
// be done to it. It knows nothing of screens.
package board

import (
	"context"
	"slices"

	"life/engine"
	"life/engine/cells"
	"life/format/draw"
	"life/pipe"
)

// A Board is a pattern with its past, and the settings for running it.
type Board struct {
	Cycles int64   // generations that [Board.Start] runs
	Rate   float64 // generations a second; 0 is unpaced
	Ghosts bool
	// Changed, if set, is called with each new frame.
	Changed func(pipe.Frame)

	options engine.Options
	conway  *bool // nil until the outline has been switched by hand
	left    int64 // generations still to run; negative for no end
	now     moment
	past    []moment
	bytes   int64 // that past holds
}

// A moment is the board at one time.
type moment struct {
	pipe.Frame
	ghosts  [draw.MaxGhosts]cells.Set
	conway  engine.Frame // the last edit, stepped under Conway's rule
	stepped bool         // it follows from the moment before, with no edit between
}

func (m moment) size() int64 { return m.Cells.Size() + m.conway.Cells.Size() }

// New returns a board that holds f.
func New(f pipe.Frame, options engine.Options) *Board {
	return &Board{options: options, now: edited(f)}
}

// edited starts the ghosts and the comparison with Conway's rule afresh.
func edited(f pipe.Frame) moment {
	f.Period, f.Drawn = 0, f.Extent()
	return moment{Frame: f, conway: pipe.UnderConway(f.Frame)}
}

// Frame returns the pattern as it stands.
func (b *Board) Frame() pipe.Frame { return b.now.Frame }

// Scene returns what there is to draw.
func (b *Board) Scene() draw.Scene {
	s := draw.Scene{Frame: b.now.Frame.Frame}
	if b.Ghosts {
		s.Ghosts = b.now.ghosts
	}
	if b.ShowsConway() {
		s.Conway = b.now.conway.Cells
	}
	return s
}

// ShowsConway reports whether the outline is on. Until it is switched, it is on
// for every rule but Conway's.
func (b *Board) ShowsConway() bool {
	if b.conway != nil {
		return *b.conway
	}
	return !b.now.Rule.IsConway()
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
	b.push(next)
	return nil
}

func (b *Board) next(ctx context.Context) (next moment, err error) {
	next = moment{Frame: b.now.Frame, stepped: true}
	next.Frame.Frame, err = engine.Step(ctx, b.now.Frame.Frame, 1, b.options)
	if err != nil {
		return next, err
	}
	next.conway = next.Frame.Frame
	if !next.Rule.IsConway() {
		next.conway, err = engine.Step(ctx, b.now.conway, 1, engine.Options{MaxMemory: b.options.MaxMemory})
	}
	next.ghosts = draw.Scene{Frame: b.now.Frame.Frame, Ghosts: b.now.ghosts}.After(next.Frame.Frame).Ghosts
	next.Drawn, next.Period = next.Extent(), b.now.Period
	for i, earlier := len(b.past), b.now; next.Period == 0; i, earlier = i-1, b.past[i-1] {
		if next.Repeats(earlier.Frame.Frame) {
			next.Period = next.Generation - earlier.Generation
		}
		if !earlier.stepped || i == 0 || b.past[i-1].Generation != earlier.Generation-1 {
			break
		}
	}
	return next, err
}

// push makes m the present, and forgets the distant past if there is too much.
func (b *Board) push(m moment) {
	const mostMoments, mostBytes = 2000, 256 << 20
	b.past, b.bytes = append(b.past, b.now), b.bytes+b.now.size()
	for len(b.past) > mostMoments || b.bytes > mostBytes && len(b.past) > 1 {
		// Generations go first, since edits cannot be made again.
		i := max(slices.IndexFunc(b.past[:len(b.past)-1], func(m moment) bool { return m.stepped }), 0)
		b.bytes -= b.past[i].size()
		b.past = slices.Delete(b.past, i, i+1)
	}
	b.become(m)
}

func (b *Board) become(m moment) {
	b.now = m
	if b.Changed != nil {
		b.Changed(m.Frame)
	}
}

func (b *Board) pop() bool {
	b.left = 0
	if len(b.past) == 0 {
		return false
	}
	last := b.past[len(b.past)-1]
	b.past, b.bytes = slices.Delete(b.past, len(b.past)-1, len(b.past)), b.bytes-last.size()
	b.become(last)
	return true
}

// Back goes back a generation, and reports whether there was one since the last edit.
func (b *Board) Back() bool { return b.now.stepped && b.pop() }

// Undo takes back the last edit, or all the generations since it. It reports
// whether there was anything to take back.
func (b *Board) Undo() bool {
	if !b.now.stepped {
		return b.pop()
	}
	for b.now.stepped {
		if !b.pop() {
			return false
		}
	}
	return true
}
