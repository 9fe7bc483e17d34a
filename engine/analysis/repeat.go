package analysis

import (
	"slices"

	"life/engine/cells"
)

// A repeatFinder notices when a run comes back to an earlier frame. It keeps
// only a fingerprint of each, and equal fingerprints only suggest a repeat: the
// cells decide.
type repeatFinder struct {
	mayMove bool               // whether the same shape in another place is a repeat too
	seen    map[uint64][]int64 // the generations that had each fingerprint, oldest first
}

// add remembers f. It returns f's fingerprint, and the distance to the latest frame
// that f repeats, or 0. It calls recall to get an earlier frame again.
func (r *repeatFinder) add(f Pattern, recall func(generation int64) Pattern) (fingerprint uint64, distance int64) {
	fingerprint = r.fingerprint(f)
	for _, generation := range slices.Backward(r.seen[fingerprint]) {
		if r.repeats(f, recall(generation)) {
			distance = f.Generation - generation
			break
		}
	}
	if r.seen == nil {
		r.seen = map[uint64][]int64{}
	}
	r.seen[fingerprint] = append(r.seen[fingerprint], f.Generation)
	return fingerprint, distance
}

// fingerprint is equal for frames of which one repeats the other. It has to depend on
// the cells, and not only on their number and bounds. Those never change while a glider
// flies between two distant blocks, and each frame would be compared with all the rest.
func (r *repeatFinder) fingerprint(f Pattern) uint64 {
	place := f.Cells.Bounds().Min
	if r.mayMove {
		place = place.Sub(corner(f))
	}
	return f.Cells.Fingerprint() + uint64(place.X)<<32 + uint64(place.Y)
}

func (r *repeatFinder) repeats(f, earlier Pattern) bool {
	if r.mayMove {
		return sameShape(f, earlier)
	}
	return f.Repeats(earlier)
}

// forget drops the oldest frame that had this fingerprint.
func (r *repeatFinder) forget(fingerprint uint64) {
	r.seen[fingerprint] = r.seen[fingerprint][1:]
	if len(r.seen[fingerprint]) == 0 {
		delete(r.seen, fingerprint)
	}
}

// corner returns the point that a moving pattern is measured from. That is the top-left
// corner of its bounds, but 0 on a bounded axis, where a move does not count as a repeat.
func corner(f Pattern) cells.Point {
	p := f.Cells.Bounds().Min
	grid := f.Rule.Grid()
	if grid.Cols > 0 {
		p.X = 0
	}
	if grid.Rows > 0 {
		p.Y = 0
	}
	return p
}

// sameShape reports whether a repeats b, perhaps moved along the unbounded axes.
func sameShape(a, b Pattern) bool {
	a.Cells = a.Cells.Translate(corner(b).Sub(corner(a)))
	return a.Repeats(b)
}
