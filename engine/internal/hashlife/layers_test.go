package hashlife

import (
	"errors"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"life/engine/cells"
	"life/engine/internal/kernel"
	"life/engine/internal/memory"
	"life/engine/internal/oracle"
	"life/engine/internal/parallel"
)

const ampleMemory = 1 << 30

func drawn(picture string) cells.Set {
	var b cells.Builder
	for y, row := range strings.Split(picture, "/") {
		for x, symbol := range row {
			if symbol == 'x' {
				b.Add(cells.Point{X: int64(x), Y: int64(y)}, 1)
			}
		}
	}
	return b.Set()
}

// A fleet is the spaceships that fly one way.
type fleet struct {
	heading cells.Point
	ships   []string
}

var (
	gliders = fleet{cells.Point{X: 1, Y: 1}, []string{".x./..x/xxx"}}
	xwss    = fleet{cells.Point{X: 1}, []string{
		"x..x./....x/x...x/.xxxx",
		"..x.../x...x./.....x/x....x/.xxxxx",
		"..xx.../x....x./......x/x.....x/.xxxxxx",
	}}
)

// salvo returns ships on one lane that fly towards the origin, at random distances and
// in random phases. The first is at least lead cells from it.
func (f fleet) salvo(random *rand.Rand, k kernel.Kernel, count int, lead int64) cells.Set {
	var b cells.Builder
	distance := lead
	for range count {
		distance += 20 + random.Int64N(40)
		ship := drawn(f.ships[random.IntN(len(f.ships))])
		ship = oracle.Step(k.Rule(), ship, 0, random.Int64N(4))
		ship = ship.Translate(cells.Point{X: -distance * f.heading.X, Y: -distance * f.heading.Y})
		b.AddSet(ship, ship.Bounds())
	}
	return b.Set()
}

// oncoming turns a salvo round, and moves it down by so many lanes.
func oncoming(salvo cells.Set, lanes int64) cells.Set {
	return salvo.Orient(cells.FlipX | cells.FlipY).Translate(cells.Point{Y: lanes})
}

// randomSalvos returns salvos that pass, graze or hit each other. Now and then one
// comes from the side, or there is a block in the way.
func randomSalvos(random *rand.Rand, k kernel.Kernel) cells.Set {
	f := []fleet{gliders, xwss}[random.IntN(2)]
	salvo := func() cells.Set { return f.salvo(random, k, 1+random.IntN(4), random.Int64N(150)) }
	var set cells.Set
	for i := range int64(1 + random.IntN(6)) {
		lanes := random.Int64N(50) - 25
		if random.IntN(2) == 0 {
			lanes += 60
		}
		both := salvo().Union(oncoming(salvo(), lanes))
		set = set.Union(both.Translate(cells.Point{Y: 130 * i}))
	}
	switch random.IntN(6) {
	case 0:
		set = set.Union(salvo().Orient(cells.Orientation(random.IntN(8))))
	case 1:
		set = set.Union(drawn("xx/xx").Translate(cells.Point{Y: random.Int64N(80)}))
	}
	// A far cell moves the tree's centre, and with it the edges of all the squares.
	set = set.Union(drawn("x").Translate(cells.Point{X: 2000 + random.Int64N(2000), Y: -2000 - random.Int64N(2000)}))
	return set.Orient(cells.Orientation(random.IntN(8)))
}

// passingStreams returns two long streams of gliders, which are side by side and never meet.
func passingStreams(k kernel.Kernel, count int) cells.Set {
	random := rand.New(rand.NewPCG(5, 6))
	lead := -20 * int64(count)
	return gliders.salvo(random, k, count, lead).Union(oncoming(gliders.salvo(random, k, count, lead), 70))
}

func loaded(t *testing.T, p *Plane, set cells.Set) *Plane {
	t.Helper()
	t.Cleanup(p.Close)
	check(t, p.Load(set, 0))
	return p
}

func plainPlane(t *testing.T, k kernel.Kernel, set cells.Set) *Plane {
	return loaded(t, New(k, parallel.NewPool(1), memory.Limit{Bytes: ampleMemory}), set)
}

func layeredPlane(t *testing.T, k kernel.Kernel, set cells.Set, bytes int64) *Plane {
	return loaded(t, NewLayered(k, parallel.NewPool(1), memory.Limit{Bytes: bytes}), set)
}

func cellsOf(t *testing.T, p *Plane) cells.Set {
	t.Helper()
	set, err := p.Cells()
	check(t, err)
	return set
}

func TestLayersAgreeWithHashLifeOnRandomSalvos(t *testing.T) {
	var passes int64
	var collisions int
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 1))
		k := kernelOf(t, []string{"B3/S23", "B3/S23", "B3/S23", "B36/S23"}[seed%4])
		start := randomSalvos(random, k)
		plain := plainPlane(t, k, start)
		layered := layeredPlane(t, k, start, ampleMemory)
		// The middle step is long, so that salvos meet within large squares.
		for _, n := range []int64{32 + random.Int64N(32), 1024, 1 + random.Int64N(40)} {
			layered.maxExponent = 10
			check(t, advance(t, plain, n, time.Hour))
			check(t, advance(t, layered, n, time.Hour))
			if !cellsOf(t, layered).Equal(cellsOf(t, plain)) {
				t.Fatalf("seed %d: the cells differ at generation %d", seed, plain.generation)
			}
		}
		passes += layered.workers[0].passes
		if cellsOf(t, plain).Count() < start.Count()/2 {
			collisions++
		}
		plain.Close()
		layered.Close()
	}
	if passes < 1000 || collisions == 0 {
		t.Errorf("the test is too easy, with %d passes and %d collisions", passes, collisions)
	}
}

func TestLayersSpareMostSquaresOfPassingStreams(t *testing.T) {
	k := kernelOf(t, "B3/S23")
	for o := range cells.Orientations {
		start := passingStreams(k, 300).Orient(o)
		plain := plainPlane(t, k, start)
		layered := layeredPlane(t, k, start, ampleMemory)
		check(t, advance(t, plain, 1<<14, time.Hour))
		check(t, advance(t, layered, 1<<14, time.Hour))
		if !cellsOf(t, layered).Equal(cellsOf(t, plain)) {
			t.Errorf("orientation %d: the cells differ", o)
		}
		with, without := layered.workers[0].solved, plain.workers[0].solved
		if 3*with > without {
			t.Errorf("orientation %d: %d squares with layers, and %d without", o, with, without)
		}
		plain.Close()
		layered.Close()
	}
}

// Rounds are abandoned all the time here, and the store is collected many times.
func TestLayersSurviveWorkersDeadlinesAndCollections(t *testing.T) {
	const (
		generations = 2003
		tight       = 2 << 20
		workers     = 3
	)
	k := kernelOf(t, "B3/S23")
	start := passingStreams(k, 100).Union(soup(40))
	want := stepByTiles(t, k, start, generations)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(workers))
	repeatUntilShared(t, func() *Plane {
		p := loaded(t, NewLayered(k, parallel.NewPool(workers), memory.Limit{Bytes: tight}), start)
		p.minSlotsToShare = 0
		check(t, advance(t, p, generations, 0))
		if !cellsOf(t, p).Equal(want) {
			t.Error("the cells differ")
		}
		solved, _ := p.counts()
		if p.Size() > tight || solved < int64(capacity(p.nodeIndex.len())) {
			t.Errorf("the store takes %d bytes, after %d squares", p.Size(), solved)
		}
		return p
	})
}

func TestLayersOutOfMemoryKeepTheGenerationReached(t *testing.T) {
	k := kernelOf(t, "B2/S")
	start := soup(32)
	p := layeredPlane(t, k, start, 200<<10)
	if _, ok := errors.AsType[*memory.ExceededError](advance(t, p, 1<<20, time.Hour)); !ok {
		t.Fatal("a pattern that fills the plane fits")
	}
	if p.generation == 0 || !cellsOf(t, p).Equal(stepByTiles(t, k, start, p.generation)) {
		t.Errorf("generation %d is wrong", p.generation)
	}
}

func TestStripsAreJoinedWhereTheyAreClosest(t *testing.T) {
	for _, c := range []struct{ strips, want []strip }{
		{[]strip{{50, 60}, {0, 100}, {10, 20}, {-40, -5}}, []strip{{-40, -5}, {0, 100}}},
		{[]strip{{0, 1}, {10, 11}, {13, 14}, {30, 31}, {40, 41}}, []strip{{0, 1}, {10, 14}, {30, 31}, {40, 41}}},
	} {
		if got := joinStrips(slices.Clone(c.strips)); !slices.Equal(got, c.want) {
			t.Errorf("%v gives %v, want %v", c.strips, got, c.want)
		}
	}
}

// advanceChoosing steps n generations under a chooser. It returns the cells, and for each
// plane that held the pattern whether it had layers.
func advanceChoosing(t *testing.T, p *Plane, n int64) (cells.Set, []bool) {
	var chooser Chooser
	kinds := []bool{p.isLayered}
	for n > 0 {
		done, err := p.Advance(t.Context(), n, time.Now().Add(time.Hour))
		check(t, err)
		n -= done
		p = chooser.Choose(p, done, n)
		kinds = append(kinds, p.isLayered)
	}
	defer p.Close()
	return cellsOf(t, p), slices.Compact(kinds)
}

func TestTheChooserUsesLayersOnlyWhileStreamsPass(t *testing.T) {
	k := kernelOf(t, "B3/S23")
	streams := passingStreams(k, 1000)
	for _, c := range []struct {
		name        string
		start       cells.Set
		isLayered   bool
		generations int64
		want        []bool
	}{
		{"streams", streams, false, 1 << 17, []bool{false, true}},
		{"streams in a short run", streams, false, 1 << 11, []bool{false}},
		{"a soup", soup(200), false, 1 << 12, []bool{false}},
		{"a soup in layers", soup(200), true, 1 << 12, []bool{true, false}},
	} {
		p := plainPlane(t, k, c.start)
		if c.isLayered {
			p = layeredPlane(t, k, c.start, ampleMemory)
		}
		got, kinds := advanceChoosing(t, p, c.generations)
		if !slices.Equal(kinds, c.want) {
			t.Errorf("%s: the planes had layers %v, want %v", c.name, kinds, c.want)
		}
		reference := layeredPlane(t, k, c.start, ampleMemory)
		check(t, advance(t, reference, c.generations, time.Hour))
		if !got.Equal(cellsOf(t, reference)) {
			t.Errorf("%s: the cells differ", c.name)
		}
	}
}
