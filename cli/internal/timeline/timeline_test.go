package timeline

import (
	"slices"
	"testing"

	"life/engine/cells"
)

func TestGenerationsAreForgottenBeforeEdits(t *testing.T) {
	var b cells.Builder
	b.Add(cells.Point{}, cells.Alive)
	var m Moment
	m.Cells = b.Set()
	line := Timeline{MaxBytes: 4 * m.size()}
	for generation := range int64(10) {
		m.Generation, m.Stepped = generation, generation != 0 && generation != 3
		line.Push(m)
	}
	if run := line.Run(); len(run) != 3 || run[0].Generation != 7 {
		t.Errorf("the unbroken run is %v, want generations 7 to 9", run)
	}
	var kept []int64
	for line.Back() {
		kept = append(kept, line.Now().Generation)
	}
	if want := []int64{8, 7, 3, 0}; !slices.Equal(kept, want) {
		t.Errorf("kept %v, want %v", kept, want)
	}
}
