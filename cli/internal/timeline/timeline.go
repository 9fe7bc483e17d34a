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
}

func (m Moment) size() int64 { return m.Cells.Size() + m.Conway.Size() }

// A Timeline is moments in order. It always keeps the present and the one before.
type Timeline struct {
	MaxBytes int64 // of the past

	moments []Moment
	bytes   int64
}

// maxPast keeps the search of a timeline quick, however small its moments are.
const maxPast = 2000

// Len returns how many moments there are, with the present.
func (t *Timeline) Len() int { return len(t.moments) }

// Now returns the present, of a timeline that is not empty.
func (t *Timeline) Now() Moment { return t.moments[len(t.moments)-1] }

// Replace changes the present, and keeps no record of it.
func (t *Timeline) Replace(m Moment) { t.moments[len(t.moments)-1] = m }

// Push makes m the present, and forgets the distant past if there is too much.
func (t *Timeline) Push(m Moment) {
	if t.Len() > 0 {
		t.bytes += t.Now().size()
	}
	for t.Len() > maxPast || t.bytes > t.MaxBytes && t.Len() > 1 {
		// Generations go first, since edits cannot be made again.
		i := max(slices.IndexFunc(t.moments[:t.Len()-1], func(m Moment) bool { return m.Stepped }), 0)
		t.bytes -= t.moments[i].size()
		t.moments = slices.Delete(t.moments, i, i+1)
	}
	t.moments = append(t.moments, m)
}

// Back drops the present for the moment before, and reports whether there was one.
func (t *Timeline) Back() bool {
	if t.Len() < 2 {
		return false
	}
	t.moments = slices.Delete(t.moments, t.Len()-1, t.Len())
	t.bytes -= t.Now().size()
	return true
}

// Run returns the latest moments that are generation after generation, up to
// the present. They are valid until the timeline changes.
func (t *Timeline) Run() []Moment {
	i := t.Len() - 1
	for i > 0 && t.moments[i].Stepped && t.moments[i-1].Generation == t.moments[i].Generation-1 {
		i--
	}
	return t.moments[i:]
}
