package collide

import (
	"encoding/base64"
	"fmt"
	"maps"
	"testing"

	"life/engine"
	"life/engine/analysis"
	"life/engine/cells"
	"life/engine/rule"
	"life/internal/forms"
)

// A pair is two patterns whose every placement is stepped by the engine, to check the list.
type pair struct {
	name       string
	rule       string
	a, b       string
	generation int64 // of A
	period     int64 // of B
	// The placements count whose last generation before contact is from first up to end.
	// If A is periodic, first is so late that B must have come from far away.
	first, end int64
	survives   bool
}

var pairs = []pair{
	{name: "ships of different speeds", a: lwss, b: glider, period: 4, first: 60, end: 64},
	{name: "an oscillator as B", a: glider, b: "..x/x..x/x..x/.x", period: 2, first: 40, end: 44},
	{name: "periods with no common factor", a: jam, b: glider, period: 4, first: 60, end: 63},
	{name: "a still life and a methuselah", a: rPentomino, b: boat, period: 1, first: 1, end: 14},
	{name: "a ship and a pattern that settles", a: "xx/x", b: glider, period: 4, first: 1, end: 7},
	{name: "a pattern that dies", a: "xxxxxx", b: blinker, period: 2, first: 1, end: 16},
	{name: "survivors", a: rPentomino, b: block, period: 1, first: 1, end: 30, survives: true},
	{name: "ships that survive", a: glider, b: lwss, period: 4, first: 40, end: 44, survives: true},
	{name: "a Hensel rule", rule: "B3/S2-i34q", a: block, b: glider, period: 4, first: 32, end: 33},
	{name: "a hexagonal rule", rule: "B2/S34H", a: "xxx/x..x/.x", b: "xx", period: 2, first: 1, end: 5},
	{name: "a rule without symmetry", rule: lopsided(), a: rPentomino, b: blinker, period: 2, first: 1, end: 8},
	{name: "a live background", rule: "B0123478/S01234678", a: beehive, b: glider, period: 4, first: 32, end: 33},
	{name: "a background that alternates", rule: "B03/S23", a: "..xxx/xx.xx/xxx../xx..x/.xxxx", generation: 1, b: "x/xx", period: 2, first: 1, end: 8},
}

// lopsided returns Conway's rule with one more birth, which has no symmetry.
func lopsided() string {
	const extraBirth = 0b110_001_100
	var packed [64]byte
	for arrangement := range uint(512) {
		if (rule.Rule{}).Table().Next(arrangement) || arrangement == extraBirth {
			packed[arrangement/8] |= 0x80 >> (arrangement % 8)
		}
	}
	return "MAP" + base64.RawStdEncoding.EncodeToString(packed[:])
}

// A referee steps placements of B beside one A.
type referee struct {
	pair
	t    *testing.T
	rule rule.Rule
	runA []cells.Set
}

// run returns n generations, starting with set at the given one.
func (r referee) run(set cells.Set, generation, n int64) []cells.Set {
	u := must(engine.Load(engine.Frame{Cells: set, Rule: r.rule, Generation: generation}, engine.Options{}))
	defer u.Close()
	sets := []cells.Set{set}
	for int64(len(sets)) < n {
		sets = append(sets, must(u.Next(r.t.Context(), 1)).Cells)
	}
	return sets
}

func areNear(a, b cells.Set) bool {
	return !a.Empty() && !a.Bounds().Grow(2).Intersect(b.Bounds()).Empty()
}

// lastApart returns the first generation whose step is not that of A and B each alone, or r.end.
func (r referee) lastApart(runB []cells.Set, offset cells.Point) int64 {
	for age := range r.end {
		a := r.runA[age]
		b := runB[age].Translate(offset)
		if !areNear(a, b) {
			continue
		}
		nextA := r.runA[age+1]
		nextB := runB[age+1].Translate(offset)
		shareCell := !a.Intersect(b).Empty() || !nextA.Intersect(nextB).Empty()
		if shareCell || !r.run(a.Union(b), r.generation+age, 2)[1].Equal(nextA.Union(nextB)) {
			return age
		}
	}
	return r.end
}

func (r referee) survivesContact(runB []cells.Set, offset cells.Point, apart int64) bool {
	both := r.runA[apart].Union(runB[apart].Translate(offset))
	touching := forms.Touching(r.rule, forms.Turns(r.rule))
	inARow := 0
	for i, now := range r.run(both, r.generation+apart, r.end+2)[1:] {
		b := runB[apart+1+int64(i)].Translate(offset)
		around := b.Union(forms.Border(b, touching))
		inARow++
		if !now.Intersect(around).Equal(b) {
			inARow = 0
		}
		if inARow == SurvivalRun {
			return true
		}
	}
	return false
}

func (r referee) shapeAt(b cells.Set, age int64) (least string) {
	for i, image := range must(analysis.Images(r.runA[age].Union(b), r.rule)) {
		if shape := forms.Shape(image); i == 0 || shape < least {
			least = shape
		}
	}
	return fmt.Sprint(least, r.rule.Alternates() && age%2 == 0)
}

// shapes tries B in every form, at every place that brings it near A at the right time.
func (r referee) shapes() map[string]bool {
	images := map[string]cells.Set{}
	for age, phase := range r.run(drawn(r.b), 0, r.period) {
		for _, image := range must(analysis.Images(phase, r.rule)) {
			if !r.rule.Alternates() || int64(age)%2 == r.generation%2 {
				images[forms.Shape(image)] = image
			}
		}
	}
	shapes := map[string]bool{}
	for _, image := range images {
		runB := r.run(image, r.generation, 2*r.end+2)
		var offsets cells.Rect
		for age := r.first; age < r.end; age++ {
			a := r.runA[age].Bounds().Grow(2)
			b := runB[age].Bounds()
			offsets = offsets.Union(cells.Rect{Min: a.Min.Sub(b.Max), Max: a.Max.Sub(b.Min)})
		}
		for i := range offsets.Cols() * offsets.Rows() {
			offset := offsets.Min.Add(cells.Point{X: i % offsets.Cols(), Y: i / offsets.Cols()})
			apart := r.lastApart(runB, offset)
			if r.first <= apart && apart < r.end && (!r.survives || r.survivesContact(runB, offset, apart)) {
				shapes[r.shapeAt(runB[apart].Translate(offset), apart)] = true
			}
		}
	}
	return shapes
}

func TestAgreesWithBruteForce(t *testing.T) {
	for _, p := range pairs {
		t.Run(p.name, func(t *testing.T) {
			t.Parallel()
			r := referee{pair: p, t: t}
			if p.rule != "" {
				r.rule = must(rule.Parse(p.rule))
			}
			a := analysis.Pattern{Cells: drawn(p.a), Rule: r.rule, Generation: p.generation}
			b := analysis.Pattern{Cells: drawn(p.b), Rule: r.rule}
			r.runA = r.run(a.Cells, a.Generation, p.end+1)

			got := map[string]bool{}
			earlier := int64(1)
			for _, both := range collisions(t, a, b, Options{Generations: p.end, Survives: p.survives}) {
				runB := r.run(both.Minus(a.Cells), p.generation, p.end+1)
				apart := r.lastApart(runB, cells.Point{})
				if apart < earlier || apart == p.end || !a.Cells.Minus(both).Empty() {
					t.Fatalf("a frame lacks A, or is apart until %d after one that was until %d", apart, earlier)
				}
				earlier = apart
				shape := r.shapeAt(runB[apart], apart)
				if got[shape] {
					t.Fatal("a collision is listed twice")
				}
				got[shape] = true
			}
			if want := r.shapes(); len(want) == 0 || !maps.Equal(got, want) {
				t.Errorf("the %d collisions listed are not the %d that brute force finds", len(got), len(want))
			}
		})
	}
}
