package timeline

import (
	"slices"
	"testing"

	"life/engine/cells"
)

func TestGenerationsAreForgottenBeforeEdits(t *testing.T) {
	var builder cells.Builder
	builder.Add(cells.Point{}, cells.Alive)
	var m Moment
	m.Cells = builder.Set()
	line := Timeline{MaxBytes: 4 * m.size(), KeepsEdits: true}
	for generation := range int64(10) {
		isEdit := generation == 0 || generation == 3
		m.Generation = generation
		m.Stepped = !isEdit
		line.Push(m)
	}
	if run := line.Run(9); len(run) != 3 || run[0].Generation != 7 {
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

func TestThePresentMovesWithinABoundedHistory(t *testing.T) {
	at := func(generation int64) (m Moment) {
		m.Generation = generation
		return m
	}
	line := Timeline{MaxBytes: 3 * at(0).size()}
	expect := func(now int64, ahead, length int) {
		t.Helper()
		if line.Now().Generation != now || len(line.Ahead()) != ahead || line.Len() != length {
			t.Fatalf("at %d, with %d ahead of %d; want %d, %d and %d", line.Now().Generation, len(line.Ahead()), line.Len(), now, ahead, length)
		}
	}
	for generation := range int64(9) {
		line.Append(at(generation))
	}
	expect(8, 0, 4)
	line.Back()
	line.Append(at(9))
	expect(7, 2, 4)
	if line.Rewind() || line.Back() {
		t.Error("claims to have what it forgot")
	}
	expect(6, 3, 4)
	line.Forward()
	line.Push(at(20))
	expect(20, 0, 3)
	line.Push(at(21))
	expect(21, 0, 4)
}
