package dense

import (
	"math/rand/v2"
	"testing"
	"time"

	"life/engine/cells"
	"life/engine/internal/kernel"
	"life/engine/internal/memory"
	"life/engine/internal/oracle"
	"life/engine/internal/parallel"
	"life/engine/rule"
)

// The sizes of bands and slabs depend on the processor, so the test sets them itself.
func TestAnyBandsAndSlabsMatchOracle(t *testing.T) {
	const cols, rows = 270, 21
	generations := int64(67) // enough for the widest vectors
	if testing.Short() {
		generations = 11
	}
	window := cells.Box(0, 0, cols, rows)
	random := rand.New(rand.NewPCG(1, 2))
	var b cells.Builder
	for range cols * rows / 3 {
		b.Add(cells.Point{X: random.Int64N(cols), Y: random.Int64N(rows)}, 1)
	}
	soup := b.Set()
	for _, notation := range []string{"B3/S23:T270,21", "B36/S23:P270,21"} {
		r, err := rule.Parse(notation)
		if err != nil {
			t.Fatal(err)
		}
		want := oracle.Step(r, soup, 0, generations)
		for _, bandRows := range []int{3, 10, rows} {
			for _, slabRows := range []int{1, 2, 7, 16} {
				g := New(kernel.For(r), parallel.NewPool(2), memory.Limit{})
				if err := g.Load(soup, window, 0); err != nil {
					t.Fatal(err)
				}
				g.bandRows = bandRows
				g.slabRows = slabRows
				if _, err := g.Advance(t.Context(), generations, time.Now().Add(time.Hour)); err != nil {
					t.Fatal(err)
				}
				if got, _ := g.Cells(); !got.Equal(want) {
					t.Errorf("%s differs in bands of %d rows and slabs of %d", notation, bandRows, slabRows)
				}
				g.Close()
			}
		}
	}
}
