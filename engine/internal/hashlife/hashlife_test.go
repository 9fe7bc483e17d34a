package hashlife

import (
	"errors"
	"fmt"
	"math/rand/v2"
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

// sharing returns a plane whose workers share even the smallest pattern.
func sharing(t *testing.T, k kernel.Kernel, workers int, bytes int64) *Plane {
	p := New(k, parallel.NewPool(workers), memory.Limit{Bytes: bytes})
	p.sharedSlots = 0
	t.Cleanup(p.Close)
	return p
}

// advance steps in turns of the given length, each with every worker.
func advance(t *testing.T, p *Plane, n int64, turn time.Duration) error {
	for n > 0 {
		p.crew = crew{most: p.crew.most, size: p.crew.most}
		done, err := p.Advance(t.Context(), n, time.Now().Add(turn))
		if err != nil {
			return err
		}
		n -= done
	}
	return nil
}

func byTiles(t *testing.T, k kernel.TileKernel, set cells.Set, n int64) cells.Set {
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
	const generations, tight = 203, 1 << 20
	start := soup(160)
	for _, notation := range []string{"B3/S23", "23/3/5", "B0123478/S01234678"} {
		k := kernelOf(t, notation)
		want := byTiles(t, k, start, generations)
		for _, c := range []struct {
			workers int
			bytes   int64
			turn    time.Duration
		}{{1, tight, 0}, {2, 1 << 30, time.Hour}, {3, tight, 0}, {8, tight, time.Hour}} {
			t.Run(fmt.Sprint(notation, c), func(t *testing.T) {
				p := sharing(t, k, c.workers, c.bytes)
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
			})
		}
	}
}

func TestWorkersStoreEachSquareOnceAndLeaveNoClaims(t *testing.T) {
	p := sharing(t, kernelOf(t, "B3/S23"), 4, 1<<30)
	check(t, p.Load(soup(256), 0))
	helped := func(w *worker) bool { return w.nodeLot != lot{} }
	for range 3000 {
		_, err := p.Advance(t.Context(), 1<<10, time.Time{})
		check(t, err)
		if p.generation >= 64 && slices.ContainsFunc(p.workers[1:], helped) {
			break
		}
	}
	seen := map[quad]bool{}
	for _, slot := range p.nodeIndex.slots.Items {
		n := p.nodes.Items[id(slot)]
		if slot != 0 && seen[n.children] {
			t.Fatalf("%v is stored twice", n.children)
		}
		if n.future&stampBits != 0 && id(n.future) == pending {
			t.Fatalf("%v is still claimed", n.children)
		}
		seen[n.children] = true
	}
}

func TestAWorkerThatAsksIsGivenTheLargestSquaresItCanTake(t *testing.T) {
	p := sharing(t, kernelOf(t, "B3/S23"), 2, 1<<30)
	p.round.workers, p.round.blockLevel = p.hire(2), p.blockLevel
	busy, idle := p.workers[0], p.workers[1]
	busy.batches[8].waiting, busy.batches[9].waiting, busy.batches[11].waiting = []id{1, 2}, []id{3, 4, 5, 6}, []id{7, 8}
	idle.request.Store(10)
	busy.share(8)
	if idle.request.Load() != answered || idle.given != 9 || !slices.Equal(idle.batches[9].claimed, []id{5, 6}) || len(busy.batches[9].waiting) != 2 {
		t.Errorf("it was given %v of level %d", idle.batches[idle.given].claimed, idle.given)
	}
}

func TestWorkersOutOfMemoryKeepTheGenerationReached(t *testing.T) {
	k, start := kernelOf(t, "B2/S"), soup(32)
	p := sharing(t, k, 4, 200<<10)
	check(t, p.Load(start, 0))
	if _, ok := errors.AsType[*memory.ExceededError](advance(t, p, 1<<20, time.Hour)); !ok {
		t.Fatal("a pattern that fills the plane fits")
	}
	got, err := p.Cells()
	check(t, err)
	if p.generation == 0 || !got.Equal(byTiles(t, k, start, p.generation)) {
		t.Errorf("generation %d is wrong", p.generation)
	}
}

func TestAnIndexGrowsInParts(t *testing.T) {
	var x index
	pool, random := parallel.NewPool(4), rand.New(rand.NewPCG(3, 4))
	x.resize(1<<19, pool)
	defer x.slots.Free()
	want := make([]uint64, capacity(x.len()))
	for i := range want {
		want[i] = random.Uint64()&hashBits | uint64(i+1)
		if i < 400 { // crowd the ends of the parts, and of the whole
			want[i] |= 1<<62 - 1<<40
		}
		x.insert(want[i])
	}
	x.resize(1<<20, pool)
	for _, slot := range want {
		for i := home(slot, x.shift); x.slots.Items[i] != slot; i = (i + 1) % x.len() {
			if x.slots.Items[i] == 0 {
				t.Fatalf("%#x is lost", slot)
			}
		}
	}
}

func TestACrewShrinksWhileItStallsAndThenGrowsAgain(t *testing.T) {
	const round = 20 * time.Millisecond
	c, alone := crew{most: 8, size: 8}, 0
	for range 1000 {
		stalled := time.Duration(c.size-1) * round * 2 / 5
		c.record(round, stalled, stalled)
		if c.size == 1 {
			alone++
		}
	}
	if alone < 900 {
		t.Errorf("a busy machine had one worker in only %d rounds of 1000", alone)
	}
	for range 2 * longestPause / round {
		c.record(round, 0, 0)
	}
	if c.size != 8 {
		t.Errorf("a quiet machine has %d workers", c.size)
	}
}

func TestShortWaitsShrinkACrewOnlyIfItsHelpersGiveLittle(t *testing.T) {
	for _, c := range []struct{ size, percentWaited, want int }{{2, 40, 2}, {2, 65, 1}, {8, 65, 8}} {
		got := crew{most: c.size, size: c.size}
		got.record(time.Second, time.Duration((c.size-1)*c.percentWaited)*time.Second/100, 0)
		if got.size != c.want {
			t.Errorf("%+v: got %d workers", c, got.size)
		}
	}
}
