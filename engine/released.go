package engine

import (
	"context"
	"sync"

	"life/engine/analysis"
	"life/engine/cells"
	"life/engine/rule"
)

// These names are kept for programs that use them. Their code is in package analysis.

// Limits on a census.
const (
	MaxCensusPopulation = analysis.MaxCensusPopulation
	MaxCensusPeriod     = analysis.MaxCensusPeriod
)

// A Cycle is an [analysis.Cycle] that starts with a frame.
type Cycle struct {
	First  Frame       // the earliest generation that is part of it
	Period int64       // 0 if no cycle was found
	Move   cells.Point // in one period; always zero along a bounded axis
}

// Analysed returns c as package analysis has it.
func (c Cycle) Analysed() analysis.Cycle {
	return analysis.Cycle{First: c.First.Pattern(), Period: c.Period, Move: c.Move}
}

// cycleOf converts c, which was found in the run that starts with f. Its first frame gets
// the name and remarks that stepping f to that generation would give.
func cycleOf(c analysis.Cycle, f Frame) Cycle {
	if c.Period == 0 {
		return Cycle{}
	}
	if c.First.Generation > f.Generation {
		f.Cells = c.First.Cells
		f.Generation = c.First.Generation
		f.dropRemarks()
	}
	return Cycle{First: f, Period: c.Period, Move: c.Move}
}

// Settle is [analysis.Settle].
func Settle(ctx context.Context, f Frame, limit int64, options Options) (Cycle, error) {
	c, err := analysis.Settle(ctx, f.Pattern(), limit, options)
	return cycleOf(c, f), err
}

// Recur is [analysis.Recur].
func Recur(ctx context.Context, f Frame, limit int64, options Options) (Cycle, error) {
	c, err := analysis.Recur(ctx, f.Pattern(), limit, options)
	return cycleOf(c, f), err
}

// Symmetries is [analysis.Symmetries].
func Symmetries(r rule.Rule) []cells.Orientation { return analysis.Symmetries(r) }

// A History is an [analysis.History] of frames.
type History struct {
	Depth   int // how many frames it remembers
	history analysis.History
}

// Add is [analysis.History.Add].
func (h *History) Add(f Frame) (period int64) {
	h.history.Depth = h.Depth
	return h.history.Add(f.Pattern())
}

// A Census is an [analysis.Census] that gives only cycles.
type Census struct {
	census analysis.Census
	mu     sync.Mutex
	cycles map[*analysis.Cycle]*Cycle
}

// Take returns the cycle of each object in f, and how many objects do not
// repeat. A shape met before usually gives the same pointer, wherever it lies.
func (c *Census) Take(ctx context.Context, f Frame, options Options) (objects []*Cycle, unsettled int, err error) {
	all, err := c.census.Objects(ctx, f.Pattern(), options)
	c.mu.Lock()
	defer c.mu.Unlock()
	const mostRemembered = 1 << 16
	if c.cycles == nil || len(c.cycles) > mostRemembered {
		c.cycles = map[*analysis.Cycle]*Cycle{}
	}
	for _, object := range all {
		if object.Cycle == nil {
			unsettled++
			continue
		}
		if c.cycles[object.Cycle] == nil {
			c.cycles[object.Cycle] = new(cycleOf(*object.Cycle, frameOf(object.Cycle.First)))
		}
		objects = append(objects, c.cycles[object.Cycle])
	}
	return objects, unsettled, err
}
