package engine

import (
	"context"
	"fmt"
	"maps"
	"testing"

	"pgregory.net/rapid"

	"life/engine/cells"
	"life/engine/rule"
)

const pentadecathlon = "  x    x/xx xxxx xx/  x    x"

func TestSettle(t *testing.T) {
	for _, c := range []struct {
		picture, rule        string
		limit, start, period int64
		move                 cells.Point
	}{
		{"xx/xx", "life", 1, 0, 1, cells.Point{}},
		{glider, "life", 4, 0, 4, cells.Point{X: 1, Y: 1}},
		{glider, "life", 3, 0, 0, cells.Point{}},
		{glider, "life:T8,8", 100, 0, 32, cells.Point{}},
		{"xxxxxxxxxx", "life", 100, 2, 15, cells.Point{}},
		{"      x/xx/ x   xxx", "life", 130, 130, 1, cells.Point{}},
		{"      x/xx/ x   xxx", "life", 129, 0, 0, cells.Point{}},
		{rPentomino, "life", 3000, 0, 0, cells.Point{}},
		{gosperGun, "life", 1e15, 0, 0, cells.Point{}},
		{glider, "life:T3000,0", 1e6, 0, 12_000, cells.Point{Y: 3000}},
	} {
		got := must(Settle(t.Context(), Frame{Rule: must(rule.Parse(c.rule))(t), Cells: drawn(c.picture)}, c.limit, Options{}))(t)
		if got.First.Generation != c.start || got.Period != c.period || got.Move != c.move {
			t.Errorf("%+v: got start %d, period %d, move %v", c, got.First.Generation, got.Period, got.Move)
		}
	}
}

func TestSettleAgreesWithLookingAtEveryGeneration(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f, limit := randomFrame(t, nearRule(t)+":T5,4"), rapid.Int64Range(1, 200).Draw(t, "limit")
		got := must(Settle(context.Background(), f, limit, Options{}))(t)
		history := History{Depth: int(limit)}
		period := history.Add(f)
		for ; period == 0 && (limit > 0 || limit == 0 && f.Cells.Empty() && !f.Rule.BirthOnZero()); limit-- {
			f = must(Step(context.Background(), f, 1, Options{}))(t)
			period = history.Add(f)
		}
		if got.Period != period && !got.First.Cells.Empty() || period > 0 && got.First.Generation != f.Generation-period {
			t.Fatalf("got period %d from %d, want %d up to %d", got.Period, got.First.Generation, period, f.Generation)
		}
	})
}

// censusOf counts objects by their period and, for still lifes, their population.
func censusOf(t *testing.T, f Frame) map[string]int {
	t.Helper()
	objects, unsettled, err := new(Census).Take(t.Context(), f, Options{})
	if err != nil {
		t.Fatal(err)
	}
	counts := map[string]int{}
	if unsettled > 0 {
		counts["unsettled"] = unsettled
	}
	for _, o := range objects {
		if o.Period == 1 {
			counts[fmt.Sprint("s", o.First.Cells.Population())]++
		} else {
			counts[fmt.Sprint("p", o.Period)]++
		}
	}
	return counts
}

func TestCensusInEveryPhase(t *testing.T) {
	const shuttle = "         x/       x x/      x x/xx   x  x           xx/xx    x x           xx/       x x/         x"
	passingGlider := drawn(glider).Translate(cells.Point{X: -60, Y: 60})
	for _, c := range []struct {
		name, rule string
		set        cells.Set
		want       map[string]int
	}{
		{"bi-block", "life", drawn("xx xx/xx xx"), map[string]int{"s4": 2}},
		{"carrier", "life", drawn("xx/x  x/  xx"), map[string]int{"s6": 1}},
		{"table on table", "life", drawn("x  x/xxxx//xxxx/x  x"), map[string]int{"s12": 1}},
		{"beacon", "life", drawn("xx/xx/  xx/  xx"), map[string]int{"p2": 1}},
		{"traffic light", "life", drawn("  xxx//x     x/x     x/x     x//  xxx"), map[string]int{"p2": 4}},
		{"heavyweight", "life", drawn("   xx/ x    x/x/x     x/xxxxxx"), map[string]int{"p4": 1}},
		{"pentadecathlon", "life", union(drawn(pentadecathlon), passingGlider), map[string]int{"p15": 1, "p4": 1}},
		{"shuttle", "life", union(drawn(shuttle), passingGlider), map[string]int{"p30": 1, "p4": 1}},
		{"across the seam", "life:T7,7", drawn(glider), map[string]int{"p4": 1}},
	} {
		for n := range int64(30) {
			f := must(Step(t.Context(), Frame{Rule: must(rule.Parse(c.rule))(t), Cells: c.set}, n, Options{}))(t)
			if got := censusOf(t, f); !maps.Equal(got, c.want) {
				t.Errorf("%s at generation %d: got %v, want %v", c.name, n, got, c.want)
			}
		}
	}
}

func TestCensusCountsWhatDoesNotRepeat(t *testing.T) {
	f := Frame{Cells: union(drawn(rPentomino), drawn("xx/xx").Translate(cells.Point{X: 9}))}
	if got, want := censusOf(t, f), (map[string]int{"unsettled": 1, "s4": 1}); !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestSymmetries(t *testing.T) {
	for notation, want := range map[string]int{"life": 8, "tlife": 8, "bosco": 8, "B2/S34H": 4} {
		if got := Symmetries(must(rule.Parse(notation))(t)); len(got) != want {
			t.Errorf("%s has symmetries %v, want %d", notation, got, want)
		}
	}
}
