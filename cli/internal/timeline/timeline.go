// Package timeline holds what render, watch and play are showing, and as much
// of what they showed before as fits in a given number of bytes.
package timeline

import (
	"slices"

	"life/format/draw"
)

// A Moment is a scene on a timeline.
type Moment struct {
	draw.Scene
	Stepped bool // it was stepped from the moment before, so it is not an edit or the start of a run
	Edit    int  // the number of the edit that made it, or that it was stepped from
}

func (m Moment) size() int64 {
	const overhead = 1 << 10
	return m.Cells.Size() + m.Conway.Size() + overhead
}

// A Timeline is moments in order, one of which is the present. It always keeps
// the last two.
type Timeline struct {
	// MaxBytes limits the size of all the moments but the last.
	MaxBytes int64
	// KeepsEdits makes it forget generations first, since edits cannot be made again.
	KeepsEdits bool

	moments []Moment
	ahead   int   // how many moments come after the present
	bytes   int64 // the size of all the moments but the last
	forgot  bool  // a moment has been dropped to make room
}

// Len returns how many moments there are.
func (t *Timeline) Len() int { return len(t.moments) }

// Ahead returns the moments after the present. They are valid until the timeline changes.
func (t *Timeline) Ahead() []Moment { return t.moments[t.present()+1:] }

func (t *Timeline) present() int { return len(t.moments) - 1 - t.ahead }

// Now returns the present. The timeline must not be empty.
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
		t.bytes -= t.moments[t.Len()-1].size() // This one is now the last, which is not counted.
	}
}

// Append adds m at the end, and forgets the distant past if there is too much.
// The present moves on only if it was the end.
func (t *Timeline) Append(m Moment) {
	if t.Len() > 0 {
		t.bytes += t.moments[t.Len()-1].size()
	}
	for t.bytes > t.MaxBytes && t.present() > 0 {
		t.forgetOne()
	}
	if t.ahead > 0 {
		t.ahead++
	}
	t.moments = append(t.moments, m)
}

// forgetOne drops the earliest moment. If edits are kept, it drops the earliest
// generation of the past instead, as long as there is one.
func (t *Timeline) forgetOne() {
	index := 0
	if t.KeepsEdits {
		past := t.moments[:t.present()]
		index = max(slices.IndexFunc(past, func(m Moment) bool { return m.Stepped }), 0)
	}
	t.bytes -= t.moments[index].size()
	// The gap is closed from the front, since few moments come before it and many after.
	copy(t.moments[1:], t.moments[:index])
	t.moments[0] = Moment{} // Let its cells be collected.
	t.moments = t.moments[1:]
	t.forgot = true
}

// Back moves the present to the moment before, and reports whether there was one.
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

// Rewind goes back to the earliest moment, and reports whether nothing earlier has been forgotten.
func (t *Timeline) Rewind() bool {
	t.ahead = max(t.Len()-1, 0)
	return !t.forgot
}

// Run returns the consecutive generations that end with the present, but no more
// than limit of them. They are valid until the timeline changes.
func (t *Timeline) Run(limit int) []Moment {
	end := t.present() + 1
	earliest := max(end-limit, 0)
	start := t.present()
	for start > earliest && t.moments[start].follows(t.moments[start-1]) {
		start--
	}
	return t.moments[start:end]
}

// follows reports whether m is the very next generation after previous.
func (m Moment) follows(previous Moment) bool {
	return m.Stepped && m.Generation == previous.Generation+1
}
