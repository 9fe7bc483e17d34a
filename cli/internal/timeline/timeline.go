// Package timeline holds what render, watch and play are showing, and as much
// of what they showed before as fits in a number of bytes.
package timeline

import (
	"slices"

	"life/format/draw"
)

// A Moment is a scene on a timeline.
type Moment struct {
	draw.Scene
	Stepped bool // it follows from the moment before, and is not an edit or the start of a run
	Edit    int  // numbers the edit that it is, or follows from
}

func (m Moment) size() int64 {
	const overhead = 1 << 10
	return m.Cells.Size() + m.Conway.Size() + overhead
}

// A Timeline is moments in order, one of which is the present. It always keeps
// the last two.
type Timeline struct {
	MaxBytes int64 // of all but the last
	// KeepsEdits makes it forget generations first, since edits cannot be made again.
	KeepsEdits bool

	moments []Moment
	ahead   int // how many come after the present
	bytes   int64
	forgot  bool
}

// Len returns how many moments there are.
func (t *Timeline) Len() int { return len(t.moments) }

// Ahead returns the moments after the present, until the timeline changes.
func (t *Timeline) Ahead() []Moment { return t.moments[t.present()+1:] }

func (t *Timeline) present() int { return len(t.moments) - 1 - t.ahead }

// Now returns the present, of a timeline that is not empty.
func (t *Timeline) Now() Moment { return t.moments[t.present()] }

// Replace changes the present, and keeps no record of it or of what lay ahead.
func (t *Timeline) Replace(m Moment) {
	t.dropAhead()
	t.moments[t.present()] = m
}

// Push makes m the present, in place of whatever lay ahead.
func (t *Timeline) Push(m Moment) {
	t.dropAhead()
	t.Append(m)
}

func (t *Timeline) dropAhead() {
	for ; t.ahead > 0; t.ahead-- {
		t.moments = slices.Delete(t.moments, t.Len()-1, t.Len())
		t.bytes -= t.moments[t.Len()-1].size()
	}
}

// Append adds m at the end, and forgets the distant past if there is too much.
// The present moves on only if it was the end.
func (t *Timeline) Append(m Moment) {
	if t.Len() > 0 {
		t.bytes += t.moments[t.Len()-1].size()
	}
	for t.bytes > t.MaxBytes && t.present() > 0 {
		i := 0
		if t.KeepsEdits {
			i = max(slices.IndexFunc(t.moments[:t.present()], func(m Moment) bool { return m.Stepped }), 0)
		}
		t.bytes -= t.moments[i].size()
		copy(t.moments[1:], t.moments[:i])
		t.moments[0], t.moments, t.forgot = Moment{}, t.moments[1:], true
	}
	if t.ahead > 0 {
		t.ahead++
	}
	t.moments = append(t.moments, m)
}

// Back makes the moment before the present, and reports whether there was one.
func (t *Timeline) Back() bool {
	if t.present() < 1 {
		return false
	}
	t.ahead++
	return true
}

// Forward undoes [Timeline.Back], and reports whether there was a moment ahead.
func (t *Timeline) Forward() bool {
	if t.ahead == 0 {
		return false
	}
	t.ahead--
	return true
}

// Rewind goes back to the earliest moment, and reports whether that is the first there was.
func (t *Timeline) Rewind() bool {
	t.ahead = max(t.Len()-1, 0)
	return !t.forgot
}

// Run returns up to so many moments that are generation after generation, and
// end with the present. They are valid until the timeline changes.
func (t *Timeline) Run(most int) []Moment {
	end := t.present() + 1
	i := end - 1
	for i > max(end-most, 0) && t.moments[i].Stepped && t.moments[i-1].Generation == t.moments[i].Generation-1 {
		i--
	}
	return t.moments[i:end]
}
