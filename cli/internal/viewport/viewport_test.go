package viewport

import (
	"testing"

	"life/engine/cells"
	"life/format/draw"
)

func cellAt(x int64) (s draw.Scene) {
	var b cells.Builder
	b.Add(cells.Point{X: x}, cells.Alive)
	s.Cells = b.Set()
	return s
}

func TestFollowsUntilMovedAndAgainAfterFit(t *testing.T) {
	var v Viewport
	expect := func(s draw.Scene, cols int, want cells.Rect) {
		t.Helper()
		v.Show(s, cols, 8)
		if v.Box() != want {
			t.Fatalf("shows %v, want %v", v.Box(), want)
		}
	}
	expect(cellAt(0), 32, cells.Box(-7, -3, 16, 8))
	expect(cellAt(100), 32, cells.Box(93, -3, 16, 8))
	v.Pan(1, -1)
	expect(cellAt(0), 32, cells.Box(95, -4, 16, 8))
	expect(cellAt(0), 16, cells.Box(99, -4, 8, 8))
	v.ZoomOut(3)
	expect(cellAt(0), 16, cells.Box(71, -32, 64, 64))
	v.ZoomOut(-9)
	expect(cellAt(0), 16, cells.Box(99, -4, 8, 8))
	v.Fit()
	expect(cellAt(0), 32, cells.Box(-7, -3, 16, 8))
}
