package solve

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"life/engine"
	"life/engine/analysis"
	"life/engine/cells"
	"life/engine/rule"
	"life/internal/symmetry"
)

// nameOf names an object on the plane by its apgcode, and checks its period and move.
func nameOf(t *testing.T, f engine.Frame, q Objects) string {
	t.Helper()
	cycle, err := analysis.Recur(t.Context(), f.Pattern(), q.Period, engine.Options{})
	if err != nil || cycle.Period != q.Period || cycle.Move != q.Move {
		t.Fatalf("an answer has period %d and moves by %v (%v)", cycle.Period, cycle.Move, err)
	}
	name, err := cycle.Apgcode(t.Context(), engine.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return name
}

func namesFound(t *testing.T, q Objects) (names []string) {
	t.Helper()
	for _, f := range take(t, q.Find(t.Context()), -1) {
		names = append(names, nameOf(t, f, q))
	}
	slices.Sort(names)
	return names
}

// nextInBox steps the pattern that [setOf] makes of a number. It reports false if it leaves the box.
func nextInBox(number uint64, cols, rows int, table rule.Table) (next uint64, fits bool) {
	isInside := func(x, y int) bool { return 0 <= x && x < cols && 0 <= y && y < rows }
	for y := -1; y <= rows; y++ {
		for x := -1; x <= cols; x++ {
			var arrangement uint
			for i := range 9 {
				arrangement <<= 1
				if seenX, seenY := x+i%3-1, y+i/3-1; isInside(seenX, seenY) {
					arrangement |= uint(number >> (seenY*cols + seenX) & 1)
				}
			}
			if !table.Next(arrangement) {
				continue
			}
			if !isInside(x, y) {
				return 0, false
			}
			next |= 1 << (y*cols + x)
		}
	}
	return next, true
}

// namesByBruteForce steps every pattern in the box. The question must have no move.
func namesByBruteForce(t *testing.T, q Objects) []string {
	t.Helper()
	names := map[string]bool{}
	table := q.Rule.Table()
	for first := uint64(1); first < 1<<(q.Cols*q.Rows); first++ {
		now, fits := nextInBox(first, int(q.Cols), int(q.Rows), table)
		period := int64(1)
		for ; fits && now != first && period < q.Period; period++ {
			now, fits = nextInBox(now, int(q.Cols), int(q.Rows), table)
		}
		if !fits || now != first || period != q.Period {
			continue
		}
		if set := setOf(first, q.box()); set.Count() <= q.MaxPopulation {
			names[nameOf(t, engine.Frame{Cells: set, Rule: q.Rule}, q)] = true
		}
	}
	return slices.Sorted(maps.Keys(names))
}

func TestObjectsAgreeWithBruteForce(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		rule                             string
		rows, cols, period, mostPopulous int64
	}{
		{"B3/S23", 4, 4, 1, 16},
		{"B3/S23", 4, 4, 2, 16},
		{"B3/S23", 4, 4, 2, 6},
		{"B3/S23", 3, 5, 1, 7},
		{"B3/S2-i34q", 4, 4, 2, 16},
		{"B2/S34H", 4, 4, 2, 16},
		{"B2/S34H", 4, 4, 4, 4},
		{"B2/S1V", 3, 4, 2, 12},
	} {
		q := Objects{Rule: ruleOf(t, c.rule), Rows: c.rows, Cols: c.cols, Period: c.period, Options: plain}
		q.MaxPopulation = c.mostPopulous
		if got, want := namesFound(t, q), namesByBruteForce(t, q); !slices.Equal(got, want) || len(want) == 0 {
			t.Errorf("%v:\n got %v\nwant %v", c, got, want)
		}
	}
}

func TestKnownObjects(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		q    Objects
		want []string
	}{
		{Objects{Rows: 4, Cols: 4, Period: 4, Move: cells.Point{X: -1, Y: 1}}, []string{"xq4_153"}},
		{Objects{Rows: 5, Cols: 6, Period: 4, Move: cells.Point{X: 2}}, []string{"xq4_6frc"}},
		// Neither a blinker nor a glider counts at twice its period.
		{Objects{Rows: 4, Cols: 4, Period: 4}, nil},
		{Objects{Rows: 3, Cols: 3, Period: 2}, []string{"xp2_7"}},
		{Objects{Rows: 5, Cols: 5, Period: 8, Move: cells.Point{X: 2, Y: 2}}, nil},
		{Objects{Rows: 4, Cols: 4, Period: 2, Move: cells.Point{X: 1 << 61}}, nil},
	} {
		c.q.Options = plain
		if got := namesFound(t, c.q); !slices.Equal(got, c.want) {
			t.Errorf("%d×%d, period %d: got %v, want %v", c.q.Rows, c.q.Cols, c.q.Period, got, c.want)
		}
	}
}

func TestLargerSearches(t *testing.T) {
	if testing.Short() {
		t.Skip("each takes seconds")
	}
	t.Parallel()
	for _, c := range []struct {
		q      Objects
		exists bool
	}{
		{Objects{Rows: 6, Cols: 6, Period: 3}, false},
		{Objects{Rows: 8, Cols: 8, Period: 3}, true},
		{Objects{Rows: 6, Cols: 16, Period: 3, Move: cells.Point{Y: 1}}, true},
	} {
		t.Run(fmt.Sprint(c.q.Rows, "x", c.q.Cols), func(t *testing.T) {
			t.Parallel()
			c.q.Options = plain
			found := take(t, c.q.Find(t.Context()), 1)
			if (len(found) > 0) != c.exists {
				t.Fatalf("found %d", len(found))
			}
			for _, f := range found {
				nameOf(t, f, c.q)
			}
		})
	}
}

// hasSymmetry reports whether a set has a symmetry as it is defined, about its own middle.
func hasSymmetry(set cells.Set, s symmetry.Definition) bool {
	box := set.Bounds()
	place := placement{motions: s.Motions, centre: box.Min.Add(box.Max).Sub(cells.Point{X: 1, Y: 1})}
	for cell := range set.All() {
		for _, image := range place.orbit(cell) {
			if set.At(image) == cells.Dead {
				return false
			}
		}
	}
	gapX, gapY := 1-box.Cols()%2, 1-box.Rows()%2
	switch s.Name {
	case "C1", "D2_x":
		return true
	case "D2_+1", "D2_+2":
		return gapY == s.GapY
	}
	return gapX == s.GapX && gapY == s.GapY
}

func TestSymmetryKeepsExactlyTheSymmetricObjects(t *testing.T) {
	t.Parallel()
	q := Objects{Rows: 5, Cols: 5, Period: 1, Options: plain}
	all := take(t, q.Find(t.Context()), -1)
	for _, name := range symmetry.Names() {
		var want []string
		for _, f := range all {
			hasIt := func(set cells.Set) bool { return hasSymmetry(set.PlacedAt(cells.Point{}), symmetry.Named(name)) }
			if hasIt(f.Cells) || hasIt(f.Cells.Orient(cells.Transpose|cells.FlipX)) {
				want = append(want, nameOf(t, f, q))
			}
		}
		slices.Sort(want)
		q.Symmetry = name
		if got := namesFound(t, q); !slices.Equal(got, want) || len(want) == 0 {
			t.Errorf("%s:\n got %v\nwant %v", name, got, want)
		}
	}
}

func TestObjectsOnGrids(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		rule                 string
		period, mostPopulous int64
		move                 cells.Point
		want                 int
		why                  string
	}{
		{"B3/S23:T6,7", 1, 4, cells.Point{}, 2, "the block and the tub, wherever they lie"},
		{"B3/S23:T6+1,7", 1, 4, cells.Point{}, 2, "the same on a shifted torus"},
		{"B3/S23:T4,3", 1, 4, cells.Point{X: 1}, 0, "a stripe does not move"},
		{"B3/S23:P3,3", 2, 3, cells.Point{}, 1, "the blinker"},
		{"B34/S34:P4,4", 2, 16, cells.Point{}, 6, "a T is a phase of two, in the open and against the edge"},
	} {
		r := ruleOf(t, c.rule)
		q := Objects{Rule: r, Rows: r.Grid().Rows, Cols: r.Grid().Cols, Period: c.period, Move: c.move, Options: plain}
		q.MaxPopulation = c.mostPopulous
		if got := len(take(t, q.Find(t.Context()), -1)); got != c.want {
			t.Errorf("%s: got %d answers, want %d: %s", c.rule, got, c.want, c.why)
		}
	}
}

func TestAGliderLeavesItsBoxAcrossASeam(t *testing.T) {
	t.Parallel()
	q := Objects{Rule: ruleOf(t, "B3/S23:T6,6"), Rows: 4, Cols: 4, Period: 4, Move: cells.Point{X: -1, Y: -1}, Options: plain}
	if found := take(t, q.Find(t.Context()), -1); len(found) != 1 || found[0].Cells.Count() != 5 {
		t.Errorf("got %d answers, want the glider", len(found))
	}
}

func TestBirthOnZero(t *testing.T) {
	t.Parallel()
	for text, period := range map[string]int64{"B026/S1": 2, "B0123478/S34678": 1} {
		q := Objects{Rule: ruleOf(t, text), Rows: 4, Cols: 4, Period: period, Options: plain}
		found := take(t, q.Find(t.Context()), 3)
		if len(found) == 0 {
			t.Errorf("%s: found nothing", text)
		}
		for _, f := range found {
			cycle, err := analysis.Recur(t.Context(), f.Pattern(), period, engine.Options{})
			if err != nil || cycle.Period != period {
				t.Errorf("%s: got period %d (%v)", text, cycle.Period, err)
			}
		}
	}
}
