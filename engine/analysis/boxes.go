package analysis

import (
	"iter"
	"slices"
	"sort"

	"life/engine/cells"
	"life/internal/geometry"
)

// A boxIndex finds which of many boxes overlap an area, without looking at them all.
type boxIndex struct {
	boxes   []numberedBox // in the reading order of their corners
	widest  int64
	tallest int64
}

type numberedBox struct {
	cells.Rect
	number int
}

// indexBoxes makes an index of the boxes that are numbered from 0 to count-1.
func indexBoxes(count int, boxOf func(number int) cells.Rect) boxIndex {
	index := boxIndex{boxes: make([]numberedBox, count)}
	for number := range count {
		box := boxOf(number)
		index.boxes[number] = numberedBox{box, number}
		index.widest = max(index.widest, box.Cols())
		index.tallest = max(index.tallest, box.Rows())
	}
	slices.SortFunc(index.boxes, func(a, b numberedBox) int { return geometry.ReadingOrder(a.Min, b.Min) })
	return index
}

// overlapping yields the numbers of the boxes that overlap area.
func (index *boxIndex) overlapping(area cells.Rect) iter.Seq[int] {
	return func(yield func(int) bool) {
		// A box whose corner is further left or higher up cannot reach the area.
		left := area.Min.X - index.widest + 1
		top := area.Min.Y - index.tallest + 1
		rest := startingAt(index.boxes, cells.Point{X: left, Y: top})
		for len(rest) > 0 && rest[0].Min.Y < area.Max.Y {
			box := &rest[0]
			switch {
			case box.Min.X < left:
				rest = startingAt(rest, cells.Point{X: left, Y: box.Min.Y})
			case box.Min.X >= area.Max.X:
				rest = startingAt(rest, cells.Point{X: left, Y: box.Min.Y + 1})
			default:
				overlaps := box.Max.X > area.Min.X && box.Max.Y > area.Min.Y
				if overlaps && !yield(box.number) {
					return
				}
				rest = rest[1:]
			}
		}
	}
}

// startingAt drops the boxes whose corners come before the given one.
func startingAt(boxes []numberedBox, corner cells.Point) []numberedBox {
	first := sort.Search(len(boxes), func(i int) bool { return geometry.ReadingOrder(boxes[i].Min, corner) >= 0 })
	return boxes[first:]
}
