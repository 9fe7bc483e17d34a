package analysis

import (
	"math"
	"math/bits"

	"life/engine/cells"
)

// A planner is an [Engine] that can choose better if it knows how far it will go.
type planner interface {
	Until(generation int64) Engine
}

// A listener is an [Engine] whose user wants to hear what is known before a long search ends.
type listener interface {
	// NotBackInShape says that the pattern does not have its own shape so many generations on.
	NotBackInShape(generations int64)
}

// A finding is what [stepper.leap] has learnt.
type finding int

const (
	inconclusive finding = iota
	// The pattern has its own shape at the limit, so its period divides the limit.
	backInShape
	// Soon after the limit, the pattern has a width or a height that it cannot have had
	// within it. So no cycle has come round by that time.
	leftItsSizes
)

// leap goes to the limit and a little beyond in a few long steps, to see whether the search
// for a repeat can be spared. That is so for a gun or a methuselah, and for a giant
// spaceship whose period was given as the limit.
func (s *stepper) leap(f Pattern, limit int64) finding {
	if f.Rule.Grid().Finite() {
		return inconclusive
	}
	// The trial has a stepper of its own, so that its error is dropped. The search
	// will meet the same error, if it has to go that far.
	trial := *s
	if p, ok := s.engine.(planner); ok {
		trial.engine = p.Until(f.Generation + min(limit, math.MaxInt64-f.Generation))
	}
	// Across a seam a box can grow at any speed, so only the plane gives a least size.
	hasLeastSize := f.Rule.Grid().IsPlane()
	reach := int64(f.Rule.Range())
	sizes := sizeRange{minCols: math.MaxInt64, minRows: math.MaxInt64}
	box := f.Cells.Bounds()
	var age, stride int64
	nextStride := func() int64 {
		stride = trialStride(age, limit)
		return stride
	}
	for later := range trial.runBy(f, nextStride) {
		before := box
		box = later.Cells.Bounds()
		if age < limit {
			mostGrowth := 2 * min(stride, cells.MaxCoordinate/reach) * reach
			sizes.addStride(before, box, mostGrowth)
		}
		age = later.Generation - f.Generation
		if age < limit {
			continue
		}
		if age == limit && sameShape(f, later) {
			return backInShape
		}
		if l, listens := s.engine.(listener); listens && age == limit {
			l.NotBackInShape(limit)
		}
		if sizes.isTooLarge(box) || hasLeastSize && sizes.isTooSmall(box) {
			return leftItsSizes
		}
		if age-limit >= limit/4 {
			break
		}
	}
	return inconclusive
}

// trialStride returns a power of two near a sixteenth of the way that is left, but no
// less than about a 128th of the whole way. Strides start long, since a pattern that
// grows is still small then, and a loose bound on its size does no harm. The one stride that
// would pass the limit is cut short, to land on it.
func trialStride(age, limit int64) int64 {
	left := max(limit-age, 0)
	stride := int64(1) << max(bits.Len64(uint64(limit))-7, bits.Len64(uint64(left))-4)
	if left > 0 {
		return min(stride, left)
	}
	return stride
}

// A sizeRange bounds the widths and heights that a pattern has had.
type sizeRange struct {
	minCols, maxCols int64
	minRows, maxRows int64
}

// addStride takes in every size that the pattern can have had between two boxes,
// if a side can grow by at most mostGrowth in that time.
func (r *sizeRange) addStride(before, after cells.Rect, mostGrowth int64) {
	r.maxCols = max(r.maxCols, before.Cols()+mostGrowth)
	r.maxRows = max(r.maxRows, before.Rows()+mostGrowth)
	r.minCols = min(r.minCols, after.Cols()-mostGrowth)
	r.minRows = min(r.minRows, after.Rows()-mostGrowth)
}

func (r *sizeRange) isTooLarge(box cells.Rect) bool {
	return box.Cols() > r.maxCols || box.Rows() > r.maxRows
}

func (r *sizeRange) isTooSmall(box cells.Rect) bool {
	return box.Cols() < r.minCols || box.Rows() < r.minRows
}
