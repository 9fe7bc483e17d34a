package find

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"life/engine"
	"life/engine/analysis"
	"life/engine/cells"
	"life/engine/rule"
	"life/internal/forms"
	"life/pipe/transform"
)

// This file makes random trials, and searches them cell by cell for the tests to compare with.

// A trial is a random search. Its frame has noise, and some copies of the needle.
type trial struct {
	query Query
	frame engine.Frame
}

func (tr trial) String() string {
	return fmt.Sprintf("%s, fixed %t, loose %t, needle %v, frame %v", tr.frame.Rule, tr.query.Fixed, tr.query.Loose,
		maps.Collect(tr.query.Pattern.Cells.All()), maps.Collect(tr.frame.Cells.All()))
}

func randomTrial(random *rand.Rand) trial {
	pick := func(texts ...string) string { return texts[random.IntN(len(texts))] }
	r := must(rule.Parse(pick("B3/S23", "B3/S23", "B3/S2-i34q", "B2/S34H", "/2/3", "WireWorld", "W110") +
		pick("", "", ":P13,9", ":T12,9", ":T3,4", ":T12+5,9", ":T9,12-14", ":K12*,9", ":K12*+1,9", ":K9,12*+1",
			":C11,9", ":C4,3", ":S10", ":S4", ":T9,0", ":T0,9", ":P0,9")))
	needles := []string{glider, blinker, square, "1", "11", "1.1", "11/1.", "1.................1/.1", "1/////////1"}
	if r.States() > 2 {
		needles = []string{"21", "2", "11/22", "1.2/.1", "2.........1"}
	}
	q := queryFor(pick(needles...))
	q.Fixed = random.IntN(4) == 0
	q.Loose = random.IntN(3) == 0

	f := engine.Frame{Rule: r}
	area := engine.Area(r.Grid()).Intersect(cells.Box(-11, -11, 24, 24))
	anywhere := func() cells.Point {
		return area.Min.Add(cells.Point{X: random.Int64N(area.Cols()), Y: random.Int64N(area.Rows())})
	}
	var noise cells.Builder
	for range random.Int64N(area.Cols() * area.Rows() / 3) {
		noise.Add(anywhere(), cells.State(1+random.IntN(r.States()-1)))
	}
	f.Cells = noise.Set()
	for range 3 {
		planted := q.Pattern.Cells.Orient(cells.Orientation(random.IntN(8))).PlacedAt(anywhere())
		f = must((&transform.Editor{Clip: true}).Fit(f, f.Cells.Union(planted)))
	}
	return trial{q, f}
}

func eachTrial(t *testing.T, count int, test func(trial)) {
	random := rand.New(rand.NewPCG(27, 1))
	for i := 0; i < count && !t.Failed(); i++ {
		test(randomTrial(random))
	}
}

// seenAt returns the cell of the grid that is seen at p.
func seenAt(f engine.Frame, p cells.Point) (cells.Point, bool) {
	g := f.Rule.Grid()
	if p.In(engine.Area(g)) {
		return p, true
	}
	if (g.Topology == rule.Sphere || g.Topology == rule.CrossSurface) && !p.In(engine.Area(g).Grow(1)) {
		// On these two grids, Locate looks only one cell past an edge.
		return must(new(transform.Editor).Fit(f, drawn("1").Translate(p))).Cells.Bounds().Min, true
	}
	x, y, ok := g.Locate(p.X, p.Y)
	return cells.Point{X: x, Y: y}, ok
}

// slowForms steps the needle one generation at a time, and turns each phase.
func slowForms(t *testing.T, tr trial) []cells.Set {
	given := tr.query.Pattern.Cells
	if tr.query.Fixed {
		return []cells.Set{given.PlacedAt(cells.Point{})}
	}
	f := engine.Frame{Cells: given, Rule: tr.frame.Rule.WithGrid(rule.Grid{})}
	phases := []cells.Set{given}
	for {
		f = must(engine.Step(t.Context(), f, 1, engine.Options{}))
		if forms.Shape(f.Cells) == forms.Shape(given) {
			break
		}
		if f.Generation > 12 {
			phases = phases[:1]
			break
		}
		phases = append(phases, f.Cells)
	}
	distinct := map[string]cells.Set{}
	for _, phase := range phases {
		for _, image := range must(analysis.Images(phase, f.Rule)) {
			distinct[forms.Shape(image)] = image
		}
	}
	return slices.Collect(maps.Values(distinct))
}

// slowSearch tries every form at every place, one cell at a time.
func slowSearch(t *testing.T, tr trial) []cells.Set {
	area := engine.Area(tr.frame.Rule.Grid())
	found := map[string]cells.Set{}
	states := maps.Collect(tr.frame.Cells.All())
	for _, form := range slowForms(t, tr) {
		size := form.Bounds().Max
		if size.X > area.Cols() || size.Y > area.Rows() {
			continue
		}
		places := area.Intersect(cells.Box(-40, -40, 80, 80))
		for p := range states {
			places = places.Intersect(tr.frame.Cells.Bounds().Grow(12)).Union(cells.Box(p.X, p.Y, 1, 1))
		}
		for y := places.Min.Y - size.Y; y < places.Max.Y; y++ {
			for x := places.Min.X - size.X; x < places.Max.X; x++ {
				if occurrence, ok := occursAt(tr, states, form.Translate(cells.Point{X: x, Y: y})); ok {
					found[forms.Key(occurrence)] = occurrence
				}
			}
		}
	}
	return slices.Collect(maps.Values(found))
}

func occursAt(tr trial, states map[cells.Point]cells.State, placed cells.Set) (cells.Set, bool) {
	var b cells.Builder
	for p, state := range placed.All() {
		q, ok := seenAt(tr.frame, p)
		if !ok || states[q] != state {
			return cells.Set{}, false
		}
		b.Add(q, state)
	}
	isHexagonal := strings.HasPrefix(tr.frame.Rule.String(), "B2/S34H")
	for p := range placed.All() {
		for i := range int64(9) {
			offset := cells.Point{X: i%3 - 1, Y: i/3 - 1}
			if tr.query.Loose || placed.At(p.Add(offset)) != cells.Dead || (isHexagonal && offset.X == -offset.Y) {
				continue
			}
			if q, ok := seenAt(tr.frame, p.Add(offset)); ok && states[q] != cells.Dead {
				return cells.Set{}, false
			}
		}
	}
	occurrence := b.Set()
	touchesGrid := !placed.Clip(engine.Area(tr.frame.Rule.Grid())).Empty()
	return occurrence, touchesGrid && occurrence.Count() == placed.Count()
}
