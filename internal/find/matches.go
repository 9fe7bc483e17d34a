package find

import (
	"context"
	"iter"
	"math/big"
	"slices"

	"life/engine"
	"life/engine/cells"
	"life/internal/geometry"
	"life/pipe/transform"
)

// Matches are the occurrences of a needle in one frame.
type Matches struct {
	frame  engine.Frame
	needle *Needle
	// corners has a set for each form: the top-left corners of its occurrences that cross no edge.
	corners   []cells.Set
	crossings []crossing // the other occurrences, in reading order
}

// Count returns the number of occurrences.
func (m *Matches) Count() *big.Int {
	count := big.NewInt(int64(len(m.crossings)))
	for _, corners := range m.corners {
		count.Add(count, corners.Population())
	}
	return count
}

// All yields the cells of each occurrence, from top to bottom and then left to right.
func (m *Matches) All() iter.Seq[cells.Set] {
	lists := []iter.Seq[cells.Set]{m.allCrossings}
	for i, corners := range m.corners {
		if !corners.Empty() {
			lists = append(lists, copiesAt(m.needle.forms[i].cells, corners))
		}
	}
	return merge(lists)
}

func (m *Matches) allCrossings(yield func(cells.Set) bool) {
	for _, c := range m.crossings {
		if !yield(c.cells) {
			return
		}
	}
}

func copiesAt(pattern, corners cells.Set) iter.Seq[cells.Set] {
	return func(yield func(cells.Set) bool) {
		for corner := range points(corners) {
			if !yield(pattern.Translate(corner)) {
				return
			}
		}
	}
}

// merge makes one list in reading order from several.
func merge(lists []iter.Seq[cells.Set]) iter.Seq[cells.Set] {
	// A queue is a list with its first set at hand.
	type queue struct {
		first cells.Set
		next  func() (cells.Set, bool)
	}
	return func(yield func(cells.Set) bool) {
		var queues []*queue
		for _, list := range lists {
			next, stop := iter.Pull(list)
			defer stop()
			if first, ok := next(); ok {
				queues = append(queues, &queue{first, next})
			}
		}
		for len(queues) > 0 {
			earliest := slices.MinFunc(queues, func(a, b *queue) int { return geometry.CornerOrder(a.first, b.first) })
			if !yield(earliest.first) {
				return
			}
			var more bool
			earliest.first, more = earliest.next()
			if !more {
				queues = slices.DeleteFunc(queues, func(q *queue) bool { return q == earliest })
			}
		}
	}
}

// Replaced returns the frame with every occurrence replaced. All occurrences are taken
// away first, and then all replacements are laid on what is left. The editor fits them
// to the grid.
//
// It also reports whether anything overlapped: two occurrences, two replacements, or a
// replacement and a cell that stays.
func (m *Matches) Replaced(ctx context.Context, editor *transform.Editor) (result cells.Set, overlaps bool, err error) {
	corners := slices.Clone(m.corners)
	for _, c := range m.crossings {
		var b cells.Builder
		b.Add(c.corner, cells.Alive)
		corners[c.form] = corners[c.form].Union(b.Set())
	}

	var removed, added pile
	for i, form := range m.needle.forms {
		if corners[i].Empty() {
			continue
		}
		if err := removed.add(ctx, form.cells, corners[i], m.frame, editor); err != nil {
			return cells.Set{}, false, err
		}
		if err := added.add(ctx, form.replacement(), corners[i], m.frame, editor); err != nil {
			return cells.Set{}, false, err
		}
	}
	rest := m.frame.Cells.Minus(removed.cells)
	overlaps = removed.overlaps() || added.overlaps() || !rest.Intersect(added.cells).Empty()
	return rest.Union(added.cells), overlaps, nil
}

// A pile is copies of patterns, laid on one grid.
type pile struct {
	cells cells.Set
	laid  big.Int // how many cells the copies had, taken one by one
}

// add lays a copy of pattern at each of the corners, on the grid of f.
func (p *pile) add(ctx context.Context, pattern, corners cells.Set, f engine.Frame, editor *transform.Editor) error {
	copies, err := stamp(ctx, pattern, corners)
	if err != nil {
		return err
	}
	fitted, err := editor.Fit(f, copies)
	if err != nil {
		return err
	}
	p.cells = p.cells.Union(fitted.Cells)
	p.laid.Add(&p.laid, new(big.Int).Mul(pattern.Population(), corners.Population()))
	if !hasJoins(f.Rule.Grid()) {
		// The cells that were dropped beyond a dead edge are missing, but overlap nothing.
		dropped := new(big.Int).Sub(copies.Population(), fitted.Cells.Population())
		p.laid.Sub(&p.laid, dropped)
	}
	return nil
}

func (p *pile) overlaps() bool { return p.cells.Population().Cmp(&p.laid) < 0 }
