package analysis_test

import (
	"errors"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"life/engine"
	"life/engine/analysis"
	"life/engine/cells"
	"life/engine/rule"
	"life/format"
	"life/pipe/library"
)

// must wraps a call that should succeed, as in must(rule.Parse("life"))(t).
func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

// pattern returns the cells of a built-in pattern, or of text in any format.
func pattern(t testing.TB, text string) cells.Set {
	t.Helper()
	if builtin, ok := library.Find(text); ok {
		return builtin.Frame().Cells
	}
	for p, err := range format.Read(strings.NewReader(text), format.ReadOptions{}) {
		return must(p, err)(t).Cells
	}
	return cells.Set{}
}

func under(t testing.TB, notation string, set cells.Set) analysis.Pattern {
	t.Helper()
	return analysis.Pattern{Rule: must(rule.Parse(notation))(t), Cells: set}
}

func step(t testing.TB, p analysis.Pattern, n int64) analysis.Pattern {
	t.Helper()
	f := engine.Frame{Cells: p.Cells, Rule: p.Rule, Generation: p.Generation}
	return must(engine.Step(t.Context(), f, n, engine.Options{}))(t).Pattern()
}

func TestSettle(t *testing.T) {
	for _, c := range []struct {
		pattern, rule        string
		limit, start, period int64
		move                 cells.Point
	}{
		{"block", "life", 1, 0, 1, cells.Point{}},
		{"glider", "life", 4, 0, 4, cells.Point{X: 1, Y: 1}},
		{"glider", "life", 3, 0, 0, cells.Point{}},
		{"glider", "life:T8,8", 100, 0, 32, cells.Point{}},
		{"10o!", "life", 100, 2, 15, cells.Point{}},
		{"diehard", "life", 130, 130, 1, cells.Point{}},
		{"diehard", "life", 129, 0, 0, cells.Point{}},
		{"r-pentomino", "life", 3000, 0, 0, cells.Point{}},
		{"gosper-gun", "life", 1e15, 0, 0, cells.Point{}},
		{"glider", "life:T3000,0", 1e6, 0, 12_000, cells.Point{Y: 3000}},
	} {
		got := must(analysis.Settle(t.Context(), under(t, c.rule, pattern(t, c.pattern)), c.limit, engine.Options{}))(t)
		if got.First.Generation != c.start || got.Period != c.period || got.Move != c.move {
			t.Errorf("%+v: got start %d, period %d, move %v", c, got.First.Generation, got.Period, got.Move)
		}
	}
}

func TestSpeed(t *testing.T) {
	for want, c := range map[string]analysis.Cycle{
		"c/4 diagonal":     {Move: cells.Point{X: -1, Y: 1}, Period: 4},
		"c/2 orthogonal":   {Move: cells.Point{Y: 2}, Period: 4},
		"2c/5 orthogonal":  {Move: cells.Point{X: -2}, Period: 5},
		"c orthogonal":     {Move: cells.Point{X: 1}, Period: 1},
		"(2,1)c/6 oblique": {Move: cells.Point{X: 1, Y: -2}, Period: 6},
	} {
		if got := c.Speed(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

// Settle returns the zero Cycle when it finds none, so callers will meet that value.
func TestZeroValuesDoNotPanic(t *testing.T) {
	var none analysis.Cycle
	if _, err := none.Stats(t.Context(), engine.Options{}); !errors.Is(err, analysis.ErrNoCycle) {
		t.Errorf("the statistics of no cycle gave the error %v", err)
	}
	path := analysis.Path{Box: cells.Box(1, 2, 3, 4), Velocity: none.Velocity()} //nolint:staticcheck // Deprecated names must still work.
	if got := path.After(5); got != path {
		t.Errorf("a path with no velocity moved to %v", got)
	}
}

func censusOf(t *testing.T, f analysis.Pattern) map[string]int64 {
	t.Helper()
	return must(new(analysis.Census).Count(t.Context(), f, engine.Options{}))(t)
}

func TestCensusInEveryPhase(t *testing.T) {
	const shuttle = "9bo$7bobo$6bobo$2o3bo2bo11b2o$2o4bobo11b2o$7bobo$9bo!"
	passingGlider := pattern(t, "glider").Translate(cells.Point{X: -60, Y: 60})
	for _, c := range []struct {
		name, rule string
		set        cells.Set
		want       map[string]int64
	}{
		{"bi-block", "life", pattern(t, "2ob2o$2ob2o!"), map[string]int64{"xs4_33": 2}},
		{"carrier", "life", pattern(t, "2o$o2bo$2b2o!"), map[string]int64{"xs6_39c": 1}},
		{"table on table", "life", pattern(t, "o2bo$4o2$4o$o2bo!"), map[string]int64{"xs12_raar": 1}},
		{"beacon", "life", pattern(t, "beacon"), map[string]int64{"xp2_318c": 1}},
		{"traffic light", "life", pattern(t, "2b3o2$o5bo$o5bo$o5bo2$2b3o!"), map[string]int64{"xp2_7": 4}},
		{"heavyweight", "life", pattern(t, "hwss"), map[string]int64{"xq4_27deee6": 1}},
		{"pentadecathlon", "life", pattern(t, "pentadecathlon").Union(passingGlider), map[string]int64{"xp15_4r4z4r4": 1, "xq4_153": 1}},
		{"shuttle", "life", pattern(t, shuttle).Union(passingGlider), map[string]int64{"xp30_w33z8kqrqk8zzzw33": 1, "xq4_153": 1}},
		{"across the seam", "life:T7,7", pattern(t, "glider"), map[string]int64{"xq4_153": 1}},
	} {
		for n := range int64(30) {
			f := step(t, under(t, c.rule, c.set), n)
			if got := censusOf(t, f); !maps.Equal(got, c.want) {
				t.Errorf("%s at generation %d: got %v, want %v", c.name, n, got, c.want)
			}
		}
	}
}

func TestCensusCountsWhatDoesNotRepeat(t *testing.T) {
	f := analysis.Pattern{Cells: pattern(t, "r-pentomino").Union(pattern(t, "block").Translate(cells.Point{X: 9}))}
	if got, want := censusOf(t, f), (map[string]int64{"unsettled": 1, "xs4_33": 1}); !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// Gosper's gun and a distant eater are an oscillator of dozens of clusters.
func TestAnObjectOfManyClustersIsWholeWhateverLiesFarOff(t *testing.T) {
	aimed := analysis.Pattern{Cells: pattern(t, "gosper-gun").Union(pattern(t, "eater").Translate(cells.Point{X: 124, Y: 110}))}
	f := step(t, aimed, 600)
	want := censusOf(t, f)
	if len(want) != 1 {
		t.Fatalf("alone it is %v", want)
	}
	want["xq4_6frc"] = 1
	for _, far := range []cells.Point{{X: 400}, {X: -90, Y: 200}, {X: 1 << 50, Y: -1 << 40}} {
		if got := censusOf(t, analysis.Pattern{Cells: f.Cells.Union(pattern(t, "lwss").Translate(far))}); !maps.Equal(got, want) {
			t.Errorf("with a ship at %v it is %v", far, got)
		}
	}
}

func TestSymmetries(t *testing.T) {
	type counts struct{ ofSquare, inAll int }
	for notation, want := range map[string]counts{
		"life": {8, 8}, "tlife": {8, 8}, "bosco": {8, 8}, "B/S": {8, 8}, "B2/S34H": {4, 12}, "W110": {1, 1}, "W90": {2, 2},
		"R5,C0,S2,B3,N#": {8, 8}, "R3,C0,S2,B3,NH": {4, 12}, "R4,C0,S2,B3,NA": {4, 12}, "R3,C0,S2,B3,N3": {2, 6}, "R1,C0,S1,B2,N3": {2, 6},
		"R2,C0,S2,B3,N@891891": {8, 8}, "R2,C0,S2,B3,N@f80000": {2, 2}, "R2,C0,S2,B1,N@c00000": {1, 1},
	} {
		r := must(rule.Parse(notation))(t)
		images := must(analysis.Images(pattern(t, "acorn"), r))(t)
		if got := (counts{len(analysis.Symmetries(r)), len(images)}); got != want {
			t.Errorf("%s has the symmetries %+v, want %+v", notation, got, want)
		}
	}
}

func TestImagesHaveTheSameFuture(t *testing.T) {
	for _, notation := range []string{"B2/S34H", "B245/S3H", "12/24/4H", "B2-a/S12", "MAPaHmXFg", "R3,C0,S6-12,B7-10,NH", "R2,C3,S1-3,B2,N3", "R3,C0,S2-5,B3-4,NA"} {
		f := under(t, notation, cells.Set{})
		random := rand.New(rand.NewPCG(1, 2))
		var soup cells.Builder
		for range 60 {
			soup.Add(cells.Point{X: random.Int64N(11), Y: random.Int64N(9)}, cells.Alive)
		}
		var futures []cells.Set
		for _, image := range must(analysis.Images(soup.Set(), f.Rule))(t) {
			f.Cells = image
			later := step(t, f, 5).Cells
			if futures == nil {
				futures = must(analysis.Images(later, f.Rule))(t)
			}
			if later.Empty() || !slices.ContainsFunc(futures, later.PlacedAt(cells.Point{}).Equal) {
				t.Errorf("an image under %s has another future", notation)
			}
		}
	}
}

func TestOneHexagonalObjectHasOneCode(t *testing.T) {
	for _, text := range []string{"2o!", "o$bo!", "o$o!"} {
		if got := must(analysis.Apgcode(t.Context(), under(t, "B2/S34H", pattern(t, text)), engine.Options{}))(t); got != "xp2_3" {
			t.Errorf("%s is %s", text, got)
		}
	}
}
