// Package geometry has the small operations on points, boxes and grids that several packages share.
package geometry

import (
	"cmp"
	"iter"

	"life/engine/cells"
)

// Times returns a displacement that is n times as long as p.
func Times(p cells.Point, n int64) cells.Point { return cells.Point{X: p.X * n, Y: p.Y * n} }

// ReadingOrder compares points from top to bottom, and then from left to right.
func ReadingOrder(a, b cells.Point) int {
	if a.Y != b.Y {
		return cmp.Compare(a.Y, b.Y)
	}
	return cmp.Compare(a.X, b.X)
}

// CornerOrder compares sets by the [ReadingOrder] of their top-left corners.
func CornerOrder(a, b cells.Set) int { return ReadingOrder(a.Bounds().Min, b.Bounds().Min) }

// Points yields the cells of a box in reading order.
func Points(box cells.Rect) iter.Seq[cells.Point] {
	return func(yield func(cells.Point) bool) {
		for y := box.Min.Y; y < box.Max.Y; y++ {
			for x := box.Min.X; x < box.Max.X; x++ {
				if !yield(cells.Point{X: x, Y: y}) {
					return
				}
			}
		}
	}
}
