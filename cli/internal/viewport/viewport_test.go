package viewport

import (
	"slices"
	"strings"
	"testing"

	"life/engine/cells"
	"life/format/draw"
)

// cellAt returns a scene with one live cell, in row 0.
func cellAt(x int64) (scene draw.Scene) {
	var builder cells.Builder
	builder.Add(cells.Point{X: x}, cells.Alive)
	scene.Cells = builder.Set()
	return scene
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

func TestStatusGivesUpWhatMattersLeast(t *testing.T) {
	status := Status{Outcome: "spaceship, c/4 diagonal", Pace: "5/s", Keys: "[space] [?] [q]", FewerKeys: "[?]"}
	for cols, want := range map[int]string{
		99: "generation 0  population 1  B3/S23  spaceship, c/4 diagonal  5/s  [space] [?] [q]",
		79: "generation 0  population 1  B3/S23  spaceship, c/4 diagonal  5/s  [?]",
		39: "gen 0  pop 1  spaceship, c/4 diagonal",
		20: "gen 0  pop 1  space…",
	} {
		if got := status.Line(cellAt(0), draw.View{}, cols); got != want {
			t.Errorf("in %d columns: got %q, want %q", cols, got, want)
		}
	}
}

func TestWrapping(t *testing.T) {
	for text, want := range map[string][]string{
		"one two abcdefghi three four": {"one two", "abcdefg", "hi thr…"},
		"日本語の名前 a":                     {"日本語", "の名前", "a"},
	} {
		if got := Wrapped(text, 7, 3); !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAxesKeepCellsAndCharactersInStep(t *testing.T) {
	cell := cells.Point{Y: -123456}
	scene := cellAt(0)
	scene.Cells = scene.Cells.Translate(cell)
	v := Viewport{Axes: true}
	v.Show(scene, 40, 9)
	canvas := v.Paint(scene, false)
	if len(canvas) != 9 || len(canvas[0]) > 40 {
		t.Errorf("the canvas is %d×%d", len(canvas[0]), len(canvas))
	}
	col, row, _ := v.GlyphsAt(cell)
	if got, ok := v.CellAt(col, row); !ok || got != cell {
		t.Errorf("the cell's character is said to show %v", got)
	}
	line := string(canvas.AppendRow(nil, row))
	if !strings.HasPrefix(line, "-123456 ··") || canvas[row][col].Rune != '█' {
		t.Errorf("the cell's line is %q", line)
	}
}
