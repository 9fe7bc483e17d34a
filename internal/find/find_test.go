package find

import (
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"life/engine"
	"life/engine/analysis"
	"life/engine/cells"
	"life/engine/rule"
	"life/internal/forms"
	"life/internal/geometry"
	"life/pipe/transform"
)

// drawn reads rows that are parted by "/", with "." for a dead cell and a digit for a state.
func drawn(rows string) cells.Set {
	var b cells.Builder
	for y, row := range strings.Split(rows, "/") {
		for x, symbol := range row {
			if symbol != '.' {
				b.Add(cells.Point{X: int64(x), Y: int64(y)}, cells.State(symbol-'0'))
			}
		}
	}
	return b.Set()
}

const (
	glider  = "..1/1.1/.11"
	blinker = "111"
	square  = "11/11"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func search(t *testing.T, q Query, f engine.Frame) *Matches {
	t.Helper()
	needle := must(q.Under(t.Context(), f.Rule, engine.Options{}))
	return must(needle.In(t.Context(), f, engine.Options{}))
}

func replaced(t *testing.T, q Query, f engine.Frame) (cells.Set, bool) {
	t.Helper()
	result, overlaps, err := search(t, q, f).Replaced(t.Context(), new(transform.Editor))
	if err != nil {
		t.Fatal(err)
	}
	return result, overlaps
}

func queryFor(rows string) Query { return Query{Pattern: analysis.Pattern{Cells: drawn(rows)}} }

func sortedKeys(sets []cells.Set) (keys []string) {
	for _, set := range sets {
		keys = append(keys, forms.Key(set))
	}
	slices.Sort(keys)
	return keys
}

func TestAgreesWithCellByCellSearch(t *testing.T) {
	t.Parallel()
	occurrences := 0
	crossings := 0
	eachTrial(t, 300, func(tr trial) {
		m := search(t, tr.query, tr.frame)
		got := slices.Collect(m.All())
		want := slowSearch(t, tr)
		if !slices.Equal(sortedKeys(got), sortedKeys(want)) || m.Count().Int64() != int64(len(want)) {
			t.Errorf("found %d and counted %d, want %d: %v", len(got), m.Count(), len(want), tr)
		}
		if !slices.IsSortedFunc(got, geometry.CornerOrder) {
			t.Errorf("not in reading order: %v", tr)
		}
		occurrences += len(got)
		crossings += len(m.crossings)
	})
	if occurrences < 500 || crossings < 50 {
		t.Errorf("the trials had only %d occurrences, of which %d crossed an edge", occurrences, crossings)
	}
}

func TestReplacingNeedleByItselfChangesNothing(t *testing.T) {
	t.Parallel()
	eachTrial(t, 200, func(tr trial) {
		tr.query.Replacement = tr.query.Pattern.Cells
		if result, _ := replaced(t, tr.query, tr.frame); !result.Equal(tr.frame.Cells) {
			t.Errorf("the frame changed: %v", tr)
		}
	})
}

func TestCommutesWithTurning(t *testing.T) {
	t.Parallel()
	eachTrial(t, 200, func(tr trial) {
		tr.query.Fixed = false
		symmetries := analysis.Symmetries(tr.frame.Rule)
		o := symmetries[int(tr.frame.Cells.Count())%len(symmetries)]
		keepsBehaviour := true
		editor := transform.Editor{Warn: func(string) { keepsBehaviour = false }}
		turned := must(editor.Turn(tr.frame, o))
		var want []cells.Set
		for occurrence := range search(t, tr.query, tr.frame).All() {
			f := engine.Frame{Cells: occurrence, Rule: tr.frame.Rule}
			want = append(want, must(editor.Turn(f, o)).Cells)
		}
		got := slices.Collect(search(t, tr.query, turned).All())
		if keepsBehaviour && !slices.Equal(sortedKeys(got), sortedKeys(want)) {
			t.Errorf("found %d in orientation %d, want %d: %v", len(got), o, len(want), tr)
		}
	})
}

func TestReplacementFollowsNeedle(t *testing.T) {
	// An eater is not symmetric, and the blinker beside it tells whether that was turned too.
	q := queryFor("11/1.1/..1/..11")
	q.Replacement = drawn(blinker).Translate(cells.Point{X: 7, Y: -2})
	for o := range cells.Orientations {
		move := func(set cells.Set) cells.Set { return set.Orient(o).Translate(cells.Point{X: 100, Y: -37}) }
		if got, _ := replaced(t, q, engine.Frame{Cells: move(q.Pattern.Cells)}); !got.Equal(move(q.Replacement)) {
			t.Errorf("the replacement is not in orientation %d", o)
		}
	}

	// A glider's third phase is also a mirror image of its first, but stepping is preferred.
	q = queryFor(glider)
	q.Replacement = drawn(".11/11/.1")
	for n := range int64(4) {
		for _, o := range []cells.Orientation{0, transform.Quarter, transform.Half, transform.ThreeQuarters} {
			step := func(set cells.Set) cells.Set {
				return must(engine.Step(t.Context(), engine.Frame{Cells: set.Orient(o)}, n, engine.Options{})).Cells
			}
			if got, _ := replaced(t, q, engine.Frame{Cells: step(q.Pattern.Cells)}); !got.Equal(step(q.Replacement)) {
				t.Errorf("the replacement in orientation %d was not stepped %d generations", o, n)
			}
		}
	}
}

func TestOverlapsAreReported(t *testing.T) {
	for _, c := range []struct {
		name, needle, replacement, frame string
		want                             bool
	}{
		{"nothing", "1", "11", "1..1", false},
		{"occurrences", "1.1", ".", "1.1.1", true},
		{"replacements", "1", "111", "1.1", true},
		{"a replacement and a cell that stays", "1", "111", "1.11", true},
	} {
		q := queryFor(c.needle)
		q.Replacement = drawn(c.replacement)
		if _, got := replaced(t, q, engine.Frame{Cells: drawn(c.frame)}); got != c.want {
			t.Errorf("overlap of %s: got %t", c.name, got)
		}
	}
}

// row returns 2^40 copies of a pattern of up to 8×8 cells, side by side, as a tree.
func row(pattern cells.Set) cells.Set {
	var leaf cells.Leaf
	for p, state := range pattern.All() {
		leaf.Add(int(p.X), int(p.Y), state)
	}
	var b cells.TreeBuilder
	node := b.Leaf(leaf)
	for range 40 {
		node = b.Branch(cells.Quadrants{node, node})
	}
	return b.Set(node)
}

func TestTreeIsNeverExpanded(t *testing.T) {
	f := engine.Frame{Cells: row(drawn("21/11")), Rule: must(rule.Parse("WireWorld"))}
	q := queryFor("11/12")
	q.Replacement = drawn("..3/12")
	m := search(t, q, f)
	if want := big.NewInt(1 << 40); m.Count().Cmp(want) != 0 {
		t.Errorf("counted %d, want %d", m.Count(), want)
	}
	for first := range m.All() {
		if !first.Equal(drawn("21/11").Translate(f.Cells.Bounds().Min)) {
			t.Errorf("the first occurrence is at %v", first.Bounds())
		}
		break
	}
	want := row(drawn(".21/3")).Translate(cells.Point{X: -1})
	if got, overlaps := replaced(t, q, f); !got.Equal(want) || overlaps {
		t.Errorf("replacing gave %d cells in %v, and overlaps is %t", got.Population(), got.Bounds(), overlaps)
	}
}

func TestLargeNeedle(t *testing.T) {
	random := rand.New(rand.NewPCG(27, 2))
	var b cells.Builder
	for range 300 {
		b.Add(cells.Point{X: random.Int64N(200), Y: random.Int64N(90)}, cells.Alive)
	}
	needle := b.Set()
	whole := needle.Orient(transform.Quarter).Translate(cells.Point{X: -5003, Y: 1 << 50})
	for missing := range needle.All() {
		if random.IntN(20) > 0 {
			continue
		}
		spoilt := needle.Minus(drawn("1").Translate(missing))
		q := Query{Pattern: analysis.Pattern{Cells: needle}}
		found := slices.Collect(search(t, q, engine.Frame{Cells: whole.Union(spoilt)}).All())
		if len(found) != 1 || !found[0].Equal(whole) {
			t.Fatalf("found %d, where one copy is whole and the other lacks %v", len(found), missing)
		}
	}
}
