package analysis

import (
	"testing"

	"life/engine/cells"
)

func TestFramesOfOneSizeAreNotCompared(t *testing.T) {
	var finder repeatFinder
	for generation := range int64(1000) {
		// One cell moves between two that stay.
		var b cells.Builder
		b.Add(cells.Point{}, cells.Alive)
		b.Add(cells.Point{X: generation, Y: 1}, cells.Alive)
		b.Add(cells.Point{X: 1000, Y: 2}, cells.Alive)
		finder.add(Pattern{Cells: b.Set(), Generation: generation}, func(earlier int64) Pattern {
			t.Fatalf("generation %d was compared with %d", generation, earlier)
			return Pattern{}
		})
	}
}
