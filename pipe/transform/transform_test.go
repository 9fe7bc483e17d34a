package transform

import (
	"errors"
	"math/rand/v2"
	"testing"

	"life/engine"
	"life/engine/cells"
	"life/engine/rule"
)

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

var grids = []string{
	"", ":P13,9", ":T13,9", ":T13+4,9", ":T13,9-2", ":K13*,9", ":K13,9*", ":K12*+1,9", ":K13,10*+1", ":C13,9", ":S11", ":T0,9", ":P13,0",
}

func soup(t *testing.T, notation string, seed uint64) engine.Frame {
	f, random := engine.Frame{Rule: must(rule.Parse(notation))(t)}, rand.New(rand.NewPCG(seed, 1))
	var b cells.Builder
	for range 70 {
		b.Add(cells.Point{X: random.Int64N(13), Y: random.Int64N(11)}, cells.State(1+random.IntN(f.Rule.States()-1)))
	}
	f.Cells = b.Set().Clip(engine.Area(f.Rule.Grid()))
	return f
}

func forEachSoup(t *testing.T, check func(t *testing.T, f engine.Frame)) {
	for _, notation := range []string{"B3/S23", "345/2/4", "B2/S34H"} {
		for i, grid := range grids {
			t.Run(notation+grid, func(t *testing.T) { check(t, soup(t, notation+grid, uint64(i))) })
		}
	}
}

func same(a, b engine.Frame) bool { return a.Rule.Equal(b.Rule) && a.Cells.Equal(b.Cells) }

// commutes reports whether a change gives the same before stepping as after, and
// whether it warned.
func commutes(t *testing.T, f engine.Frame, change func(*Editor, engine.Frame) (engine.Frame, error)) (same bool, warned bool) {
	e := &Editor{Warn: func(string) { warned = true }}
	step := func(f engine.Frame) engine.Frame { return must(engine.Step(t.Context(), f, 3, engine.Options{}))(t) }
	a, b := step(must(change(e, f))(t)), must(change(e, step(f)))(t)
	return a.Rule.Equal(b.Rule) && a.Cells.Equal(b.Cells), warned
}

func TestTurningCommutesWithSteppingOrWarns(t *testing.T) {
	forEachSoup(t, func(t *testing.T, f engine.Frame) {
		for o := range cells.Orientations {
			same, warned := commutes(t, f, func(e *Editor, f engine.Frame) (engine.Frame, error) { return e.Turn(f, o) })
			if same == warned {
				t.Errorf("orientation %d: commutes is %t, and so is warns", o, same)
			}
		}
	})
}

func TestMovingCommutesWithSteppingOrWarns(t *testing.T) {
	forEachSoup(t, func(t *testing.T, f engine.Frame) {
		if grid := f.Rule.Grid(); grid.Topology == rule.DeadEdges && !grid.IsPlane() {
			return
		}
		for _, by := range []cells.Point{{X: 3, Y: -5}, {X: -1e17, Y: 1e17 + 1}} {
			same, warned := commutes(t, f, func(e *Editor, f engine.Frame) (engine.Frame, error) { return e.Move(f, by) })
			if !same && !warned || warned && f.Rule.Grid().Topology <= rule.Torus {
				t.Errorf("by %v: commutes is %t, and warns %t", by, same, warned)
			}
		}
	})
}

// One cell past an edge lands where stepping looks for its neighbours.
func TestMovingWrapsAsTheGridDoes(t *testing.T) {
	for _, suffix := range grids[2:11] {
		f := engine.Frame{Rule: must(rule.Parse("life" + suffix))(t)}
		grid := f.Rule.Grid()
		for _, p := range []cells.Point{{X: 2, Y: -1}, {X: -1, Y: 3}, {X: grid.Cols, Y: 1}, {X: 4, Y: grid.Rows}} {
			var one cells.Builder
			one.Add(cells.Point{}, cells.Alive)
			f.Cells = one.Set()
			x, y, _ := grid.Locate(p.X, p.Y)
			if got := must(new(Editor).Move(f, p))(t).Cells.Bounds(); got != cells.Box(x, y, 1, 1) {
				t.Errorf("on %s, %v is at %v, want %d,%d", suffix, p, got, x, y)
			}
		}
	}
}

func TestFourTurnsChangeNothing(t *testing.T) {
	forEachSoup(t, func(t *testing.T, f engine.Frame) {
		got := f
		for range 4 {
			got = must(new(Editor).Turn(got, Quarter))(t)
		}
		if !same(got, f) {
			t.Errorf("got %s, %v", got.Rule, got.Cells.Bounds())
		}
	})
}

func TestCanonicalIsTheSameForEveryOrientation(t *testing.T) {
	forEachSoup(t, func(t *testing.T, f engine.Frame) {
		want := must(new(Editor).Canonical(f))(t)
		for o := range cells.Orientations {
			allowed := true
			e := &Editor{Warn: func(string) { allowed = false }}
			got := must(e.Canonical(must(e.Turn(f, o))(t)))(t)
			if allowed && !same(got, want) || got.Cells.Bounds().Min != (cells.Point{}) {
				t.Errorf("orientation %d gives %s, %v", o, got.Rule, got.Cells.Bounds())
			}
		}
	})
}

func TestTileIsItsCopiesInReadingOrder(t *testing.T) {
	f := soup(t, "345/2/4", 1)
	var want cells.Builder
	for i := range int64(7 * 3) {
		want.AddSet(f.Cells.Translate(cells.Point{X: i % 7 * -9, Y: i / 7 * 6}), cells.Everywhere())
	}
	if got := must(new(Editor).Tile(f, cells.Point{X: 7, Y: 3}, cells.Point{X: -9, Y: 6}))(t); !got.Cells.Equal(want.Set()) {
		t.Errorf("got %s cells in %v", got.Cells.Population(), got.Cells.Bounds())
	}
}

func TestADeadEdgeFailsOrClips(t *testing.T) {
	f, by := soup(t, "life:P13,9", 1), cells.Point{X: 1}
	if _, err := new(Editor).Move(f, by); !errors.Is(err, ErrOffGrid) {
		t.Errorf("got %v", err)
	}
	if got := must((&Editor{Clip: true}).Move(f, by))(t); !got.Cells.Equal(f.Cells.Clip(cells.Box(0, 0, 12, 9)).Translate(by)) {
		t.Error("clipping is wrong")
	}
}
