package collide

import (
	"hash/maphash"
	"math"
	"slices"

	"life/engine/cells"
	"life/internal/forms"
)

// A shape stands for the cells of the last generation before contact, in any place and
// any orientation that the rule allows. It is a hash, so that a collision takes a few
// bytes to remember however large A is. With 128 bits, two never agree by chance.
type shape [2]uint64

var shapeSeeds = [len(shape{})]maphash.Seed{maphash.MakeSeed(), maphash.MakeSeed()}

// shapeOf returns the least hash that a meeting's cells have in any orientation.
func (e *Encounter) shapeOf(m meeting) shape {
	var points []cells.Point
	for _, part := range []cells.Set{m.lastA, m.b(m.apart)} {
		for p := range part.All() {
			points = append(points, p)
		}
	}
	least := shape{math.MaxUint64, math.MaxUint64}
	for _, turn := range e.turns {
		if s := hashOf(points, turn); slices.Compare(s[:], least[:]) < 0 {
			least = s
		}
	}
	// The same cells against another background have another future.
	if !e.isInStep(m.apart, 0) {
		least[0] = ^least[0]
	}
	return least
}

// hashOf adds up a hash of each turned cell, measured from the corner of them all.
func hashOf(points []cells.Point, turn forms.Turn) (sum shape) {
	corner := turn.Point(points[0])
	for _, p := range points {
		p = turn.Point(p)
		corner = cells.Point{X: min(corner.X, p.X), Y: min(corner.Y, p.Y)}
	}
	for _, p := range points {
		for i, seed := range shapeSeeds {
			sum[i] += maphash.Comparable(seed, turn.Point(p).Sub(corner))
		}
	}
	return sum
}
