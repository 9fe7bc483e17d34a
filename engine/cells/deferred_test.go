package cells

import "testing"

// deferredPair returns a set of two cells, which adds 1 to reads when it is produced.
func deferredPair(reads *int, hash uint64, a, b Point) Set {
	var pair Builder
	pair.Add(a, Alive)
	pair.Add(b, Alive)
	set := pair.Set()
	return Deferred(Summary{Bounds: set.Bounds(), Population: 2, Hash: hash}, func() Set {
		*reads++
		return set
	})
}

func TestDeferredCellsAreReadOnlyWhenTheyMustBe(t *testing.T) {
	reads := 0
	near := deferredPair(&reads, 1, Point{0, 0}, Point{1, 1})
	far := deferredPair(&reads, 1, Point{0, 0}, Point{5, 5})
	if near.Count() != 2 || near.Bounds() != Box(0, 0, 2, 2) || near.Equal(far) {
		t.Error("the summaries gave a wrong answer")
	}
	if reads != 0 {
		t.Errorf("the summaries should suffice, but there were %d reads", reads)
	}
	if near.At(Point{0, 0}) != Alive || near.At(Point{1, 0}) != Dead || reads != 1 {
		t.Errorf("the cells are wrong, or took %d reads", reads)
	}
}

func TestHashesDoNotDecideWhetherSetsAreEqual(t *testing.T) {
	reads := 0
	falling := deferredPair(&reads, 1, Point{0, 0}, Point{1, 1})
	if falling.Equal(deferredPair(&reads, 1, Point{1, 0}, Point{0, 1})) {
		t.Error("equal hashes were taken for equal cells")
	}
	if !falling.Equal(deferredPair(&reads, 2, Point{0, 0}, Point{1, 1})) {
		t.Error("different hashes were taken for different cells")
	}
}
