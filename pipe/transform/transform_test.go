package transform

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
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

// joinedGrids are finite, and all their edges join.
var joinedGrids = []string{":T13,9", ":T13+4,9", ":T13,9-2", ":K13*,9", ":K13,9*", ":K12*+1,9", ":K13,10*+1", ":C13,9", ":S11"}

var grids = slices.Concat([]string{"", ":P13,9"}, joinedGrids, []string{":T0,9", ":P13,0"})

func soup(t *testing.T, notation string, seed uint64) engine.Frame {
	f := engine.Frame{Rule: must(rule.Parse(notation))(t)}
	random := rand.New(rand.NewPCG(seed, 1))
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
func commutes(t *testing.T, f engine.Frame, change func(*Editor, engine.Frame) (engine.Frame, error)) (agrees, warned bool) {
	e := &Editor{Warn: func(string) { warned = true }}
	step := func(f engine.Frame) engine.Frame { return must(engine.Step(t.Context(), f, 3, engine.Options{}))(t) }
	changedFirst := step(must(change(e, f))(t))
	steppedFirst := must(change(e, step(f)))(t)
	return same(changedFirst, steppedFirst), warned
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
			differsInSilence := !same && !warned
			warnsInVain := warned && f.Rule.Grid().Topology <= rule.Torus
			if differsInSilence || warnsInVain {
				t.Errorf("by %v: commutes is %t, and warns %t", by, same, warned)
			}
		}
	})
}

// One cell past an edge lands where stepping looks for its neighbours.
func TestMovingWrapsAsTheGridDoes(t *testing.T) {
	for _, suffix := range joinedGrids {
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
			atOrigin := got.Cells.Bounds().Min == cells.Point{}
			if !atOrigin || (allowed && !same(got, want)) {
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
	got := must(new(Editor).Tile(f, cells.Point{X: 7, Y: 3}, cells.Point{X: -9, Y: 6}))(t)
	if !got.Cells.Equal(want.Set()) {
		t.Errorf("got %s cells in %v", got.Cells.Population(), got.Cells.Bounds())
	}
}

func TestADeadEdgeFailsOrClips(t *testing.T) {
	f := soup(t, "life:P13,9", 1)
	by := cells.Point{X: 1}
	if _, err := new(Editor).Move(f, by); !errors.Is(err, ErrOffGrid) {
		t.Errorf("got %v", err)
	}
	got := must((&Editor{Clip: true}).Move(f, by))(t)
	want := f.Cells.Clip(cells.Box(0, 0, 12, 9)).Translate(by)
	if !got.Cells.Equal(want) {
		t.Error("clipping is wrong")
	}
}

func TestTileRefusesACountOfZero(t *testing.T) {
	_, err := new(Editor).Tile(soup(t, "life", 1), cells.Point{X: 2}, cells.Point{X: 20})
	if err == nil || !strings.Contains(err.Error(), "at least 1") {
		t.Errorf("got %v", err)
	}
}
