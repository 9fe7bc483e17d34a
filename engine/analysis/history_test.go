package analysis

import (
	"slices"
	"testing"

	"life/engine/cells"
)

func TestHistoryReplaysOnlyALikelyRepeat(t *testing.T) {
	// These differ by one cell, far from the part that a fingerprint reads.
	const period = 12
	generation := func(n int64) cells.Set {
		var b cells.Builder
		for y := range int64(3000) {
			b.AddRun(cells.Run{Start: cells.Point{Y: y}, Len: 3000, State: cells.Alive})
		}
		b.Add(cells.Point{X: n % period, Y: 3000}, cells.Alive)
		return b.Set()
	}
	var replayed []int64
	h := History{Depth: period, Replay: func(n int64) cells.Set {
		replayed = append(replayed, n)
		return generation(n)
	}}
	for n := range int64(period + 2) {
		var want int64
		if n >= period {
			want = period
		}
		if got := h.Add(Pattern{Cells: generation(n), Generation: n}); got != want {
			t.Errorf("generation %d has period %d, want %d", n, got, want)
		}
	}
	if !slices.Equal(replayed, []int64{0, 1}) {
		t.Errorf("replayed generations %v, want 0 and 1", replayed)
	}
}
