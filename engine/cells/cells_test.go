package cells

import (
	"maps"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"
)

// A model is the plainest form of a set, against which the real ones are checked.
type model map[Point]State

func modelOf(s Set) model { return maps.Collect(s.All()) }

func (m model) set() Set {
	var b Builder
	for p, state := range m {
		b.Add(p, state)
	}
	return b.Set()
}

// forEachSet checks a property of random sets, stored in each way and off-centre.
func forEachSet(t *testing.T, check func(r *rand.Rand, s Set, want model)) {
	t.Helper()
	for seed := range uint64(150) {
		r := rand.New(rand.NewPCG(seed, 0))
		want := model{}
		highestState := []int{1, 1, 4, 255}[seed%4]
		offset := Point{r.Int64N(400) - 200, r.Int64N(400) - 200}
		var b Builder
		for range r.IntN(60) {
			run := Run{
				Start: Point{r.Int64N(300) - 150, r.Int64N(40) - 20},
				Len:   1 + r.Int64N(100),
				State: State(r.IntN(highestState + 1)),
			}
			b.AddRun(run)
			for i := range run.Len {
				p := run.Start.Add(Point{i, 0}).Add(offset)
				want[p] = run.State
				if run.State == Dead {
					delete(want, p)
				}
			}
		}
		s := b.Set()
		check(r, s.Translate(offset), want)
		if s.Planes() == 1 {
			check(r, OfWords(s.Bounds(), s.Count(), s.Words()).Translate(offset), want)
		}
		if !s.Empty() {
			centre := Point{r.Int64N(100), r.Int64N(100)}
			check(r, Set{s.Tree(centre), centre.Add(offset)}, want)
		}
		if t.Failed() {
			t.Fatalf("seed %d", seed)
		}
	}
}

func TestSetHoldsWhatWasAdded(t *testing.T) {
	forEachSet(t, func(_ *rand.Rand, s Set, want model) {
		var box Rect
		for p := range want {
			box = box.Union(Box(p.X, p.Y, 1, 1))
		}
		if !maps.Equal(modelOf(s), want) || s.Bounds() != box || s.Population().Int64() != int64(len(want)) {
			t.Errorf("got %d cells in %v, want %d in %v", s.Population(), s.Bounds(), len(want), box)
		}
		var previous Run
		for run := range s.Runs(box) {
			if run.State == previous.State && run.Start == previous.Start.Add(Point{previous.Len, 0}) {
				t.Errorf("run %v continues %v", run, previous)
			}
			previous = run
		}
	})
}

func TestEqual(t *testing.T) {
	forEachSet(t, func(r *rand.Rand, s Set, want model) {
		twin := want.set()
		if !s.Equal(twin) || !twin.Equal(s) {
			t.Error("equal sets differ")
		}
		if s.Fingerprint() != twin.Translate(Point{37, -5}).Fingerprint() {
			t.Error("equal shapes have different fingerprints")
		}
		if s.Empty() {
			return
		}
		centre := Point{r.Int64N(1 << 40), -r.Int64N(1 << 40)}
		if !s.Equal(Set{twin.Tree(centre), centre}) {
			t.Error("equal trees differ")
		}
		// One cell moves, so that neither the population nor the box need change.
		changed := maps.Clone(want)
		for p, state := range s.All() {
			if next := p.Add(Point{0, 1}); want[next] == Dead {
				delete(changed, p)
				changed[next] = state
				break
			}
		}
		if s.Equal(changed.set()) {
			t.Error("different sets are equal")
		}
		// A single cell keeps its shape when it moves.
		if len(want) > 1 && s.Fingerprint() == changed.set().Fingerprint() {
			t.Error("different shapes have one fingerprint")
		}
	})
}

func TestFirstDifference(t *testing.T) {
	forEachSet(t, func(r *rand.Rand, s Set, want model) {
		if p, differs := s.FirstDifference(want.set()); differs {
			t.Errorf("equal sets differ at %v", p)
		}
		// Two cells change, in the box or just outside it. The second is in a later row.
		box := s.Bounds().Grow(1)
		if s.Empty() {
			box = Box(-9, -9, 20, 20)
		}
		first := box.Min.Add(Point{r.Int64N(box.Cols()), r.Int64N(box.Rows())})
		changed := maps.Clone(want)
		for _, p := range []Point{first, first.Add(Point{-70, 1})} {
			changed[p] = want[p] + 1
			if changed[p] == Dead || want[p] != Dead && r.IntN(2) == 0 {
				delete(changed, p)
			}
		}
		for _, pair := range [][2]Set{{s, changed.set()}, {changed.set(), s}} {
			if got, differs := pair[0].FirstDifference(pair[1]); !differs || got != first {
				t.Errorf("the first difference is %v, %t; want %v", got, differs, first)
			}
		}
	})
}

func TestClipOrientAndDensity(t *testing.T) {
	forEachSet(t, func(r *rand.Rand, s Set, want model) {
		zoom := r.IntN(8)
		o := Orientation(r.IntN(8))
		corner := s.Bounds().Min.Add(Point{r.Int64N(200) - 50, r.Int64N(30) - 10})
		area := Box(corner.X, corner.Y, 5<<zoom, 3<<zoom)
		clipped := model{}
		turned := model{}
		counts := make([]float64, 5*3)
		for p, state := range want {
			turned[o.Apply(p)] = state
			if p.In(area) {
				clipped[p] = state
				col, row := (p.X-corner.X)>>zoom, (p.Y-corner.Y)>>zoom
				counts[row*5+col]++
			}
		}
		if !s.Clip(area).Equal(clipped.set()) || !s.flatten(area).Equal(clipped.set()) {
			t.Errorf("Clip(%v) is wrong", area)
		}
		if !maps.Equal(modelOf(s.Orient(o)), turned) || !s.Orient(o).Equal(turned.set()) {
			t.Errorf("Orient(%d) is wrong", o)
		}
		if got := s.Density(corner, 5, 3, zoom); !slices.Equal(got, counts) {
			t.Errorf("Density = %v, want %v", got, counts)
		}
	})
}

func TestAlgebra(t *testing.T) {
	var (
		earlier     Set
		earlierWant model
	)
	forEachSet(t, func(r *rand.Rand, s Set, want model) {
		by := s.Bounds().Min.Sub(earlier.Bounds().Min).Add(Point{r.Int64N(9), r.Int64N(3)})
		other := earlier.Translate(by)
		union := maps.Clone(want)
		xor := maps.Clone(want)
		both := model{}
		minus := maps.Clone(want)
		for p, state := range earlierWant {
			p = p.Add(by)
			union[p] = state
			xor[p] = state
			if want[p] != Dead {
				both[p] = want[p]
				delete(xor, p)
				delete(minus, p)
			}
		}
		var added Builder
		added.AddSet(s, Everywhere())
		added.AddSet(other, Everywhere())
		for name, c := range map[string]struct {
			got  Set
			want model
		}{
			"Union":     {s.Union(other), union},
			"Xor":       {s.Xor(other), xor},
			"Intersect": {s.Intersect(other), both},
			"Minus":     {s.Minus(other), minus},
			"AddSet":    {added.Set(), union},
		} {
			if !c.got.Equal(c.want.set()) {
				t.Errorf("%s is wrong", name)
			}
		}
		if r.IntN(3) == 0 {
			earlier = s
			earlierWant = want
		}
	})
}

func TestHugeTreeIsNeverExpanded(t *testing.T) {
	var b TreeBuilder
	n := b.Leaf(Leaf{^uint64(0)})
	for range 40 - LeafLevel {
		n = b.Branch(Quadrants{n, n, n, n})
	}
	s := b.Set(n).Translate(Point{3, 5})
	if want := new(big.Int).Lsh(big.NewInt(1), 80); s.Population().Cmp(want) != 0 {
		t.Errorf("population %v, want %v", s.Population(), want)
	}
	if got := s.Density(Point{1, 1}, 2, 1, 30); !slices.Equal(got, []float64{1 << 60, 1 << 60}) {
		t.Errorf("density %v", got)
	}
	if !s.Equal(Set{s.Tree(Point{}), Point{}}) || s.At(Point{7, 7}) != Alive {
		t.Error("shifting the tree changed it")
	}
	edges := s.Xor(s.Translate(Point{1, 0})).Orient(Transpose)
	if edges.Population().Int64() != 2<<40 || edges.Bounds().Rows() != 1<<40+1 {
		t.Errorf("two edges have %s cells in %v", edges.Population(), edges.Bounds())
	}
}

func TestDenseSetTakesAboutABitACell(t *testing.T) {
	var b Builder
	row := slices.Repeat([]uint64{0x5555555555555555}, 64)
	for y := range int64(4096) {
		b.AddWords(Point{0, y}, row)
	}
	if got := b.Set().FlatSize(); got > 4096*4096/8*11/10 {
		t.Errorf("a 4096×4096 set takes %d bytes", got)
	}
}
