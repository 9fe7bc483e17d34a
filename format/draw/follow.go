package draw

import (
	"cmp"

	"life/engine/cells"
)

// following returns view, grown and moved by the least that makes it hold box.
func following(view, box cells.Rect) cells.Rect {
	if view.Empty() || box.Empty() {
		return view.Union(box)
	}
	cols, rows := max(view.Cols(), box.Cols()), max(view.Rows(), box.Rows())
	left := min(max(view.Min.X, box.Max.X-cols), box.Min.X)
	top := min(max(view.Min.Y, box.Max.Y-rows), box.Min.Y)
	return cells.Box(left, top, cols, rows)
}

// A tracker is a view that travels with a spaceship. It grows where it would
// have to turn back, so that it does not sway with the ship's phases.
type tracker struct {
	view    cells.Rect
	heading cells.Point // the signs of its latest moves
}

// follow brings the view to the ship's next box, and returns it.
func (t *tracker) follow(box cells.Rect) cells.Rect {
	next := following(t.view, box)
	if !t.view.Empty() {
		x := steer(&t.heading.X, interval{t.view.Min.X, t.view.Max.X}, interval{next.Min.X, next.Max.X})
		y := steer(&t.heading.Y, interval{t.view.Min.Y, t.view.Max.Y}, interval{next.Min.Y, next.Max.Y})
		next = cells.Rect{Min: cells.Point{X: x.low, Y: y.low}, Max: cells.Point{X: x.high, Y: y.high}}
	}
	t.view = next
	return next
}

// An interval is the extent of a view along one axis.
type interval struct{ low, high int64 }

// steer returns where a view goes along one axis, and updates its heading there.
// A move against the heading becomes growth: the view then covers both places.
func steer(heading *int64, old, next interval) interval {
	direction := int64(cmp.Compare(next.low, old.low))
	bothEndsMove := direction != 0 && direction == int64(cmp.Compare(next.high, old.high))
	if !bothEndsMove {
		return next
	}
	if direction == -*heading {
		*heading = 0
		return interval{min(next.low, old.low), max(next.high, old.high)}
	}
	*heading = direction
	return next
}

// behind returns the view that the ship would have had at an earlier box, had it
// come there from far back along its heading.
func (t *tracker) behind(box cells.Rect) cells.Rect {
	const far = 2 * cells.MaxCoordinate
	return following(t.view.Add(cells.Point{X: -t.heading.X * far, Y: -t.heading.Y * far}), box)
}
