package pipe

import (
	"fmt"

	"life/engine"
	"life/engine/cells"
	"life/format"
	"life/internal/background"
	"life/internal/footprint"
	"life/internal/rulenames"
	"life/pipe/transform"
)

// A Mode is a way to merge cells.
type Mode string

// The modes. Under Or a later state replaces an earlier one.
const (
	Or    Mode = "or"
	Xor   Mode = "xor"
	And   Mode = "and"
	Minus Mode = "minus"
)

// A Merge combines frames, in order. The result has the first one's rule, grid
// and generation, and its cells are wrapped where that grid wraps.
type Merge struct {
	Mode   Mode
	Clip   bool                // drop the cells that pass a dead edge, instead of failing
	Warn   func(*format.Error) // if set, is told once of a frame that names another rule
	Strict bool                // makes that warning an error, if Warn is set
	// MaxMemory caps what merging may take, as [engine.Options.MaxMemory] does.
	MaxMemory int64
}

// combine merges two sets in a mode, if there is room for that.
func (m *Merge) combine(mode Mode, a, b cells.Set) (cells.Set, error) {
	if err := footprint.Cap(m.MaxMemory).CheckCombine(a, b); err != nil {
		return a, err
	}
	switch mode {
	case Xor:
		return a.Xor(b), nil
	case And:
		return a.Intersect(b), nil
	case Minus:
		return a.Minus(b), nil
	}
	return a.Union(b), nil
}

func (m *Merge) editor() *transform.Editor {
	return &transform.Editor{Clip: m.Clip, MaxMemory: m.MaxMemory}
}

// All merges a whole stream into one frame, which has no remarks.
func (m *Merge) All(in Stream) Stream {
	return func(yield func(Frame, error) bool) {
		var result *merger
		err := Each(in, func(f Frame) (err error) {
			if result == nil {
				result, err = m.start(f)
			} else {
				err = result.add(f)
			}
			return Blame(f, err)
		})
		if err == nil && result != nil {
			err = result.mergePending()
		}
		if err != nil {
			yield(Frame{}, err)
		} else if result != nil {
			f := result.first
			// The name, author and comments were about the first pattern alone.
			f.Frame = engine.Frame{Cells: f.Cells, Rule: f.Rule, Generation: f.Generation}
			yield(f, nil)
		}
	}
}

// Each merges all the other frames into each frame of a stream.
func (m *Merge) Each(in, others Stream) Stream {
	return func(yield func(Frame, error) bool) {
		var rest []Frame
		var held int64 // bytes
		for f, err := range others {
			held += f.Cells.Size()
			if err == nil {
				err = footprint.Cap(m.MaxMemory).Check(held)
			}
			if err != nil {
				yield(Frame{}, err)
				return
			}
			rest = append(rest, f)
		}
		merged := Map(in, func(f Frame) (Frame, error) {
			result, err := m.start(f)
			for i := 0; i < len(rest) && err == nil; i++ {
				err = result.add(rest[i])
			}
			if err == nil {
				err = result.mergePending()
			}
			return result.first, err
		})
		merged(yield)
	}
}

// A merger is one result in the making.
type merger struct {
	*Merge
	first Frame
	// pending holds the later sets, from large to small. Those of like size are
	// merged with each other first. Otherwise each of many small sets would cost a
	// copy of the whole result.
	pending []cells.Set
}

func (m *Merge) start(f Frame) (_ *merger, err error) {
	f.Frame, err = m.editor().Fit(f.Frame, f.Cells)
	return &merger{Merge: m, first: f}, err
}

func (m *merger) add(f Frame) error {
	if err := m.checkRule(f); err != nil {
		return err
	}
	fitted, err := m.editor().Fit(m.first.Frame, f.Cells)
	if err != nil {
		return err
	}
	m.pending = append(m.pending, fitted.Cells)
	// With more than two states, the result of Xor depends on how the sets are
	// grouped. They must then be merged strictly in order.
	if m.Mode == Xor && m.first.Rule.States() > 2 {
		return m.mergePending()
	}
	for err == nil && m.lastTwoAreAlike() {
		err = m.mergeLastTwo()
	}
	return err
}

// checkRule warns if f names a rule other than the result's, or stands on another
// background. A frame on the plane may join one on a grid without a warning.
func (m *merger) checkRule(f Frame) error {
	named := f.Rule
	if named.Grid().IsPlane() {
		named = named.WithGrid(m.first.Rule.Grid())
	}
	namesRule := f.Format.Keeps()&format.KeepsRule != 0
	warning := new(format.Error)
	switch {
	case m.Warn == nil || !namesRule:
		return nil
	case !named.Equal(m.first.Rule):
		warning.Problem = fmt.Sprintf("merging a pattern of rule %s into one of %s", rulenames.Short(f.Rule), rulenames.Short(m.first.Rule))
	case background.IsAlive(f.Rule, f.Generation) != background.IsAlive(m.first.Rule, m.first.Generation):
		warning.Problem = "merging a pattern on a live background with one on a dead background, which turns it into its negative"
	default:
		return nil
	}
	if m.Strict {
		return warning
	}
	if f.Origin != nil {
		warning.File = f.Origin.File
	}
	m.Warn(warning)
	m.Warn = nil // Once is enough.
	return nil
}

// lastTwoAreAlike reports whether the last pending set is at least half as large as the one before.
func (m *merger) lastTwoAreAlike() bool {
	n := len(m.pending)
	return n > 1 && m.pending[n-2].Size() <= 2*m.pending[n-1].Size()
}

func (m *merger) mergeLastTwo() error {
	mode := m.Mode
	if mode == Minus {
		mode = Or // Taking away b and then c is the same as taking away their union.
	}
	n := len(m.pending)
	merged, err := m.combine(mode, m.pending[n-2], m.pending[n-1])
	m.pending = append(m.pending[:n-2], merged)
	return err
}

// mergePending merges all the pending sets into the first frame.
func (m *merger) mergePending() (err error) {
	for err == nil && len(m.pending) > 1 {
		err = m.mergeLastTwo()
	}
	if err == nil && len(m.pending) == 1 {
		m.first.Cells, err = m.combine(m.Mode, m.first.Cells, m.pending[0])
		m.first.Period = 0
	}
	m.pending = nil
	m.first.Drawn = m.first.Drawn.Union(m.first.Extent())
	return err
}
