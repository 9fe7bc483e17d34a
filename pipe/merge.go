package pipe

import (
	"fmt"

	"life/engine"
	"life/engine/cells"
	"life/format"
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

func (m Mode) apply(a, b cells.Set) cells.Set {
	switch m {
	case Xor:
		return a.Xor(b)
	case And:
		return a.Intersect(b)
	case Minus:
		return a.Minus(b)
	}
	return a.Union(b)
}

// A Merge combines frames, in order. The result has the first one's rule, grid
// and generation, and its cells are wrapped where that grid wraps.
type Merge struct {
	Mode   Mode
	Clip   bool                // drop the cells that pass a dead edge, instead of failing
	Warn   func(*format.Error) // is told once of a frame that names another rule
	Strict bool                // makes that an error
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
		if err != nil {
			yield(Frame{}, err)
		} else if result != nil {
			f := result.frame()
			f.Frame = engine.Frame{Cells: f.Cells, Rule: f.Rule, Generation: f.Generation}
			yield(f, nil)
		}
	}
}

// Each merges all the other frames into each frame of a stream.
func (m *Merge) Each(in, others Stream) Stream {
	return func(yield func(Frame, error) bool) {
		var rest []Frame
		if err := Each(others, func(f Frame) error { rest = append(rest, f); return nil }); err != nil {
			yield(Frame{}, err)
			return
		}
		Map(in, func(f Frame) (Frame, error) {
			result, err := m.start(f)
			for i := 0; i < len(rest) && err == nil; i++ {
				err = result.add(rest[i])
			}
			return result.frame(), err
		})(yield)
	}
}

// A merger is one result in the making.
type merger struct {
	*Merge
	first Frame
	// Later sets are merged among themselves first, those of like size together,
	// or many small ones would each cost a copy of the whole.
	pending []cells.Set
}

func (m *Merge) start(f Frame) (_ *merger, err error) {
	f.Frame, err = (&transform.Editor{Clip: m.Clip}).Fit(f.Frame, f.Cells)
	return &merger{Merge: m, first: f}, err
}

func (m *merger) add(f Frame) error {
	named := f.Rule
	if named.Grid().IsPlane() {
		named = named.WithGrid(m.first.Rule.Grid())
	}
	if m.Warn != nil && f.Format.Keeps()&format.KeepsRule != 0 && !named.Equal(m.first.Rule) {
		warning := &format.Error{Problem: fmt.Sprintf("merging a pattern of rule %.60s into one of %.60s", f.Rule, m.first.Rule)}
		if m.Strict {
			return warning
		}
		if f.Origin != nil {
			warning.File = f.Origin.File
		}
		m.Warn(warning)
		m.Warn = nil
	}
	fitted, err := (&transform.Editor{Clip: m.Clip}).Fit(m.first.Frame, f.Cells)
	if err != nil {
		return err
	}
	m.pending = append(m.pending, fitted.Cells)
	if m.Mode == Xor && m.first.Rule.States() > 2 { // which state is left depends on the grouping
		m.frame()
	}
	for n := len(m.pending); n > 1 && m.pending[n-2].Size() <= 2*m.pending[n-1].Size(); n-- {
		m.mergeLastTwo()
	}
	return nil
}

func (m *merger) mergeLastTwo() {
	n, mode := len(m.pending), m.Mode
	if mode == Minus {
		mode = Or
	}
	m.pending = append(m.pending[:n-2], mode.apply(m.pending[n-2], m.pending[n-1]))
}

// frame returns the result so far.
func (m *merger) frame() Frame {
	for len(m.pending) > 1 {
		m.mergeLastTwo()
	}
	for _, rest := range m.pending {
		m.first.Cells, m.first.Period = m.Mode.apply(m.first.Cells, rest), 0
	}
	m.first.Drawn, m.pending = m.first.Drawn.Union(m.first.Extent()), nil
	return m.first
}
