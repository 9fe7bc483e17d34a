package analysis

import (
	"slices"

	"life/engine/cells"
)

// A repeatFinder notices when a run comes back to an earlier frame. It keeps
// only a fingerprint of each, and equal fingerprints only propose a repeat: the
// cells decide.
type repeatFinder struct {
	mayMove bool               // the same shape elsewhere is a repeat too
	seen    map[uint64][]int64 // generations by fingerprint, in order
}

// add notes f. It returns its fingerprint, and the distance to the latest frame
// that it repeats, or 0. Recall gives an earlier frame again.
func (r *repeatFinder) add(f Pattern, recall func(generation int64) Pattern) (fingerprint uint64, distance int64) {
	repeats, place := Pattern.Repeats, f.Cells.Bounds().Min
	if r.mayMove {
		repeats, place = sameShape, place.Sub(corner(f))
	}
	fingerprint = r.shapeOf(f) + uint64(place.X)<<32 + uint64(place.Y)
	for _, generation := range slices.Backward(r.seen[fingerprint]) {
		if repeats(f, recall(generation)) {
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

// shapeOf returns the part of f's fingerprint that does not depend on its place.
func (r *repeatFinder) shapeOf(f Pattern) uint64 {
	if r.mayMove || !f.Rule.Grid().IsPlane() {
		return f.Cells.Fingerprint()
	}
	// The cells may be deferred. Those are dear to read, and quick to tell apart.
	const odd = 0x9e3779b97f4a7c15
	box := f.Cells.Bounds()
	return ((uint64(f.Cells.Count())*odd+uint64(box.Cols()))*odd + uint64(box.Rows())) * odd
}

// forget drops the oldest frame that had this fingerprint.
func (r *repeatFinder) forget(fingerprint uint64) {
	r.seen[fingerprint] = r.seen[fingerprint][1:]
	if len(r.seen[fingerprint]) == 0 {
		delete(r.seen, fingerprint)
	}
}

// corner returns the point that a moving pattern is measured from.
func corner(f Pattern) cells.Point {
	p, grid := f.Cells.Bounds().Min, f.Rule.Grid()
	if grid.Cols > 0 {
		p.X = 0
	}
	if grid.Rows > 0 {
		p.Y = 0
	}
	return p
}

func sameShape(a, b Pattern) bool {
	a.Cells = a.Cells.Translate(corner(b).Sub(corner(a)))
	return a.Repeats(b)
}
