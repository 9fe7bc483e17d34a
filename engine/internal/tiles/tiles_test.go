package tiles

import (
	"testing"
	"time"

	"life/engine/cells"
	"life/engine/internal/kernel"
	"life/engine/internal/memory"
	"life/engine/internal/parallel"
	"life/engine/rule"
)

func TestABlinkerCostsNothingAtAnyStride(t *testing.T) {
	var b cells.Builder
	for x := range int64(3) {
		b.Add(cells.Point{X: x}, 1)
	}
	blinker := b.Set()
	// Tiles have two buffers under the first rule, and three under the second.
	for _, notation := range []string{"B3/S23", "B3-cnqy/S23-a4itz"} {
		r, err := rule.Parse(notation)
		if err != nil {
			t.Fatal(err)
		}
		p, err := New(kernel.For(r), parallel.NewPool(1), memory.Limit{}, blinker, 0)
		if err != nil {
			t.Fatal(err)
		}
		for _, stride := range []int64{4, 3, 2, 1} {
			for range 6 {
				if _, err := p.Advance(t.Context(), stride, time.Time{}); err != nil {
					t.Fatal(err)
				}
			}
			if got, err := p.Cells(); err != nil || !got.Equal(blinker) {
				t.Errorf("%s, stride %d: the blinker is lost (error: %v)", notation, stride, err)
			}
			if p.Activity() != 0 {
				t.Errorf("%s, stride %d: %d tiles are still visited", notation, stride, p.visits)
			}
		}
		p.Close()
	}
}
