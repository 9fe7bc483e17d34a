package cells

import "testing"

func TestDeferredCellsAreReadOnlyWhenTheyMustBe(t *testing.T) {
	reads := 0
	deferredPair := func(hash uint64, a, b Point) Set {
		var pair Builder
		pair.Add(a, Alive)
		pair.Add(b, Alive)
		set := pair.Set()
		return Deferred(Summary{set.Bounds(), 2, hash}, func() Set { reads++; return set })
	}
	falling := deferredPair(1, Point{0, 0}, Point{1, 1})
	if falling.Equal(deferredPair(2, Point{1, 0}, Point{0, 1})) || falling.Count() != 2 || falling.Bounds() != Box(0, 0, 2, 2) || reads > 0 {
		t.Errorf("summaries did not suffice: %d reads", reads)
	}
	if falling.Equal(deferredPair(1, Point{1, 0}, Point{0, 1})) {
		t.Error("equal hashes were taken for equal cells")
	}
	if !falling.Equal(deferredPair(1, Point{0, 0}, Point{1, 1})) || reads != 3 {
		t.Errorf("equal sets differ, or three sets took %d reads", reads)
	}
}
