package hashlife

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
	"time"

	"life/engine/cells"
	"life/engine/internal/kernel"
	"life/engine/internal/memory"
	"life/engine/internal/parallel"
	"life/engine/internal/tiles"
	"life/engine/rule"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func kernelOf(t *testing.T, notation string) kernel.TileKernel {
	t.Helper()
	r, err := rule.Parse(notation)
	check(t, err)
	return kernel.For(r)
}

func soup(side int64) cells.Set {
	var b cells.Builder
	random := rand.New(rand.NewPCG(1, 2))
	for i := range side * side {
		if random.IntN(2) == 0 {
			b.Add(cells.Point{X: i % side, Y: i / side}, 1)
		}
	}
	return b.Set()
}

// newSharedPlane returns a plane whose workers share even the smallest pattern. Until the
// test ends there is a thread for each worker, whatever GOMAXPROCS the environment sets.
func newSharedPlane(t *testing.T, k kernel.Kernel, workers int, bytes int64) *Plane {
	threads := runtime.GOMAXPROCS(workers)
	t.Cleanup(func() { runtime.GOMAXPROCS(threads) })
	p := New(k, parallel.NewPool(workers), memory.Limit{Bytes: bytes})
	p.minSlotsToShare = 0
	t.Cleanup(p.Close)
	return p
}

// workersThatSolved counts the workers that have solved at least one square.
func workersThatSolved(p *Plane) int {
	count := 0
	for _, w := range p.workers {
		if w.solved > 0 {
			count++
		}
	}
	return count
}

// repeatUntilShared calls run, which steps and checks a new plane, until at least two of
// that plane's workers took part. On a busy machine, one worker can finish a short run
// before the others get a core, and such a run proves nothing about sharing.
func repeatUntilShared(t *testing.T, run func() *Plane) {
	t.Helper()
	const tries = 100
	for range tries {
		p := run()
		shared := workersThatSolved(p) >= 2
		p.Close()
		if shared || t.Failed() {
			return
		}
	}
	t.Errorf("one worker solved every square, in each of %d runs", tries)
}

// advance steps n generations. It gives each call of [Plane.Advance] the time of one
// turn, and all the workers, even if the plane has found fewer to be faster.
func advance(t *testing.T, p *Plane, n int64, turn time.Duration) error {
	for n > 0 {
		p.concurrency = newConcurrency(p.concurrency.maxWorkers)
		done, err := p.Advance(t.Context(), n, time.Now().Add(turn))
		if err != nil {
			return err
		}
		n -= done
	}
	return nil
}

func stepByTiles(t *testing.T, k kernel.TileKernel, set cells.Set, n int64) cells.Set {
	t.Helper()
	p, err := tiles.New(k, parallel.NewPool(1), memory.Limit{}, set, 0)
	check(t, err)
	defer p.Close()
	for n > 0 {
		done, err := p.Advance(t.Context(), n, time.Now().Add(time.Hour))
		check(t, err)
		n -= done
	}
	set, err = p.Cells()
	check(t, err)
	return set
}

func TestWorkersAgreeWithTiles(t *testing.T) {
	const generations = 203
	const (
		tight = 1 << 20 // This forces garbage collections.
		ample = 1 << 30
	)
	cases := []struct {
		workers int
		bytes   int64
		turn    time.Duration // A turn of 0 has rounds abandoned and resumed all the time.
	}{
		{1, tight, 0},
		{2, ample, time.Hour},
		{3, tight, 0},
		{8, tight, time.Hour},
	}
	start := soup(160)
	for _, notation := range []string{"B3/S23", "23/3/5", "B0123478/S01234678"} {
		k := kernelOf(t, notation)
		want := stepByTiles(t, k, start, generations)
		for _, c := range cases {
			t.Run(fmt.Sprint(notation, c), func(t *testing.T) {
				run := func() *Plane {
					p := newSharedPlane(t, k, c.workers, c.bytes)
					check(t, p.Load(start, 0))
					check(t, advance(t, p, generations, c.turn))
					got, err := p.Cells()
					check(t, err)
					if !got.Equal(want) {
						t.Error("the cells differ")
					}
					if p.Size() > c.bytes {
						t.Errorf("the store takes %d bytes", p.Size())
					}
					return p
				}
				if c.workers == 1 {
					run()
				} else {
					repeatUntilShared(t, run)
				}
			})
		}
	}
}

func TestWorkersStoreEachSquareOnceAndLeaveNoClaims(t *testing.T) {
	repeatUntilShared(t, func() *Plane {
		p := newSharedPlane(t, kernelOf(t, "B3/S23"), 4, 1<<30)
		check(t, p.Load(soup(256), 0))
		check(t, advance(t, p, 128, 0))

		// End with an abandoned round, since only that could leave a claim behind.
		stepped, err := p.Advance(t.Context(), 1<<10, time.Time{})
		check(t, err)
		if stepped != 0 {
			t.Fatal("the last round was not abandoned")
		}
		checkNodes(t, p)
		return p
	})
}

// checkNodes fails if a node is stored twice, or is still claimed by a worker.
func checkNodes(t *testing.T, p *Plane) {
	t.Helper()
	seen := map[quad]bool{}
	for _, slot := range p.nodeIndex.slots.Items {
		if slot == 0 {
			continue
		}
		n := p.nodes.Items[id(slot)]
		if seen[n.children] {
			t.Fatalf("%v is stored twice", n.children)
		}
		if n.result&tagBits != 0 && isPending(&n.result) {
			t.Fatalf("%v is still claimed", n.children)
		}
		seen[n.children] = true
	}
}

func TestAWorkerThatAsksIsGivenTheLargestSquaresItCanTake(t *testing.T) {
	p := newSharedPlane(t, kernelOf(t, "B3/S23"), 2, 1<<30)
	p.round.workers = p.firstWorkers(2)
	p.round.blockLevel = p.blockLevel
	busy, idle := p.workers[0], p.workers[1]
	busy.batches[8].waiting = []id{1, 2}
	busy.batches[9].waiting = []id{3, 4, 5, 6}
	busy.batches[11].waiting = []id{7, 8}

	idle.request.Store(10)
	busy.shareWork(8)

	if idle.request.Load() != answered {
		t.Fatal("the request was not answered")
	}
	received := idle.batches[idle.receivedLevel].claimed
	if idle.receivedLevel != 9 || !slices.Equal(received, []id{5, 6}) {
		t.Errorf("the idle worker received %v of level %d", received, idle.receivedLevel)
	}
	if kept := busy.batches[9].waiting; !slices.Equal(kept, []id{3, 4}) {
		t.Errorf("the busy worker kept %v", kept)
	}
}

func TestWorkersOutOfMemoryKeepTheGenerationReached(t *testing.T) {
	k := kernelOf(t, "B2/S")
	start := soup(32)
	p := newSharedPlane(t, k, 4, 200<<10)
	check(t, p.Load(start, 0))
	if _, ok := errors.AsType[*memory.ExceededError](advance(t, p, 1<<20, time.Hour)); !ok {
		t.Fatal("a pattern that fills the plane fits")
	}
	got, err := p.Cells()
	check(t, err)
	if p.generation == 0 || !got.Equal(stepByTiles(t, k, start, p.generation)) {
		t.Errorf("generation %d is wrong", p.generation)
	}
}

func TestAnIndexGrowsInParts(t *testing.T) {
	var x index
	pool := parallel.NewPool(4)
	random := rand.New(rand.NewPCG(3, 4))
	x.resize(1<<19, pool)
	defer x.slots.Free()
	want := make([]uint64, capacity(x.len()))
	for i := range want {
		want[i] = random.Uint64()&hashBits | uint64(i+1)
		// Crowd the end of each part, so that probes run on into the next part or wrap around.
		if i < 400 {
			want[i] |= 1<<62 - 1<<40
		}
		x.insert(want[i])
	}
	x.resize(1<<20, pool)
	for _, slot := range want {
		for i := bucketOf(slot, x.shift); x.slots.Items[i] != slot; i = (i + 1) % x.len() {
			if x.slots.Items[i] == 0 {
				t.Fatalf("%#x is lost", slot)
			}
		}
	}
}

func TestConcurrencyFallsWhileWorkersStallAndThenRisesAgain(t *testing.T) {
	const round = 20 * time.Millisecond
	c := newConcurrency(8)
	roundsAlone := 0
	for range 1000 {
		stalled := time.Duration(c.workers-1) * round * 2 / 5
		c.record(timing{elapsed: round, waited: stalled, stalled: stalled})
		if c.workers == 1 {
			roundsAlone++
		}
	}
	if roundsAlone < 900 {
		t.Errorf("a busy machine had one worker in only %d rounds of 1000", roundsAlone)
	}
	for range 2 * maxRetryDelay / round {
		c.record(timing{elapsed: round})
	}
	if c.workers != 8 {
		t.Errorf("a quiet machine has %d workers", c.workers)
	}
}

func TestShortWaitsLowerConcurrencyOnlyIfExtraWorkersAddLittle(t *testing.T) {
	for _, c := range []struct{ workers, percentWaited, want int }{{2, 40, 2}, {2, 65, 1}, {8, 65, 8}} {
		got := newConcurrency(c.workers)
		waited := time.Duration((c.workers-1)*c.percentWaited) * time.Second / 100
		got.record(timing{elapsed: time.Second, waited: waited})
		if got.workers != c.want {
			t.Errorf("%+v: got %d workers", c, got.workers)
		}
	}
}
