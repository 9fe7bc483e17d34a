package steady

import (
	"context"
	"errors"
	"math/rand/v2"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"life/engine"
	"life/engine/cells"
	"life/engine/rule"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// drawn reads rows of x and o, separated by slashes, and puts them at (left, top).
func drawn(picture string, left, top int64) cells.Set {
	var b cells.Builder
	for y, row := range strings.Split(picture, "/") {
		for x, c := range row {
			if c == 'x' {
				b.Add(cells.Point{X: left + int64(x), Y: top + int64(y)}, cells.Alive)
			}
		}
	}
	return b.Set()
}

func soup(seed uint64, side int64) cells.Set {
	var b cells.Builder
	random := rand.New(rand.NewPCG(seed, 0))
	for i := range side * side {
		if random.IntN(2) == 0 {
			b.Add(cells.Point{X: i % side, Y: i / side}, cells.Alive)
		}
	}
	return b.Set()
}

func start(t *testing.T, f engine.Frame, depth int, options engine.Options) *Detector {
	u, err := engine.Load(f, options)
	check(t, err)
	t.Cleanup(u.Close)
	return New(u, f, depth, options)
}

// follow steps until there is a period, for at most n generations.
func follow(t *testing.T, d *Detector, n int) (period int64) {
	for range n {
		period, err := d.Period(t.Context())
		check(t, err)
		if period > 0 {
			return period
		}
		check(t, d.universe.Advance(t.Context(), 1))
	}
	return 0
}

// firstRepeat compares each of n generations with all of the depth before it.
func firstRepeat(t *testing.T, f engine.Frame, depth, n int) (generation, period int64) {
	u, err := engine.Load(f, engine.Options{Algorithm: engine.Dense})
	check(t, err)
	defer u.Close()
	var frames []engine.Frame
	for range n {
		for back := 1; back <= min(depth, len(frames)); back++ {
			if f.Repeats(frames[len(frames)-back]) {
				return f.Generation, int64(back)
			}
		}
		frames = append(frames, f)
		f, err = u.Next(t.Context(), 1)
		check(t, err)
	}
	return f.Generation, 0
}

func TestTheFirstRepeatIsFound(t *testing.T) {
	const generations = 150
	for _, notation := range []string{"B3/S23", "B3/S23:T8,8", "B014/S0", "B3/S23/C3"} {
		r, err := rule.Parse(notation)
		check(t, err)
		for seed := range uint64(30) {
			f := engine.Frame{Cells: soup(seed, 5), Rule: r, Generation: 7}
			if seed%2 == 1 && r.Grid().IsPlane() {
				// This gives a tree, which starts in HashLife, without summaries, and
				// may move to tiles later.
				f, err = engine.Step(t.Context(), f, 1, engine.Options{Algorithm: engine.HashLife})
				check(t, err)
			}
			for _, depth := range []int{1, 2, 40} {
				wantGeneration, wantPeriod := firstRepeat(t, f, depth, generations)
				d := start(t, f, depth, engine.Options{})
				period := follow(t, d, generations)
				if period != wantPeriod || d.universe.Generation() != wantGeneration {
					t.Errorf("%s, soup %d, depth %d: period %d at %d, want %d at %d",
						notation, seed, depth, period, d.universe.Generation(), wantPeriod, wantGeneration)
				}
			}
		}
	}
}

// When tiles run out of memory, HashLife takes over, and it has no summaries. Here that
// is played by swapping the universe, in the middle of a pentadecathlon's first period.
func TestARepeatIsFoundAcrossTheEndOfSummaries(t *testing.T) {
	d := start(t, engine.Frame{Cells: drawn("ooxooooxoo/xxoxxxxoxx/ooxooooxoo", 0, 0)}, 15, engine.Options{})
	follow(t, d, 7)
	f, err := d.universe.Frame()
	check(t, err)
	d.universe = start(t, f, 15, engine.Options{Algorithm: engine.HashLife}).universe
	if period := follow(t, d, 100); period != 15 || d.universe.Generation() != 15 {
		t.Errorf("got period %d at generation %d", period, d.universe.Generation())
	}
}

// A glider between two blocks: every generation has the same population and bounds.
func TestGenerationsOfOneSizeAreNotMadeAgain(t *testing.T) {
	set := drawn("oxo/oox/xxx", 10, 500).Union(drawn("xx/xx", 0, 0)).Union(drawn("xx/xx", 1e5, 1e5))
	d := start(t, engine.Frame{Cells: set}, 65536, engine.Options{})
	d.past.load = func(engine.Frame) (*engine.Universe, error) {
		return nil, errors.New("a generation was made again")
	}
	if period := follow(t, d, 1200); period != 0 {
		t.Errorf("got period %d", period)
	}
}

func TestMakingAGenerationAgainCanBeCancelled(t *testing.T) {
	// These three cells become a block.
	d := start(t, engine.Frame{Cells: drawn("xx/xo", 0, 0)}, 4, engine.Options{})
	follow(t, d, 2)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := d.Period(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("got the error %v", err)
	}
}

func TestALongMemoryHoldsFewFrames(t *testing.T) {
	heap := func() int64 {
		runtime.GC()
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	f := engine.Frame{Cells: soup(1, 512)}
	d := start(t, f, 65536, engine.Options{})
	follow(t, d, 600)
	early := heap()
	follow(t, d, 5000)
	// A frame takes 32 KB, and a generation about 60 bytes.
	var bytesPerGeneration int64 = 100
	build, _ := debug.ReadBuildInfo()
	if slices.Contains(build.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		bytesPerGeneration *= 2 // The race detector doubles what append takes.
	}
	if grown := heap() - early; grown > 5000*bytesPerGeneration+f.Cells.Size() {
		t.Errorf("the heap grew by %d bytes", grown)
	}
	runtime.KeepAlive(d)
}
