package pipe

import (
	"errors"
	"slices"
	"testing"

	"life/engine"
	"life/engine/rule"
)

func TestAheadKeepsOrderAndErrors(t *testing.T) {
	fault := errors.New("bad frame")
	var want, got []int64
	in := func(yield func(Frame, error) bool) {
		for generation := range int64(200) {
			want = append(want, generation)
			yield(Frame{Frame: engine.Frame{Generation: generation}}, nil)
		}
		yield(Frame{}, fault)
	}
	err := Each(Ahead(t.Context(), in), func(f Frame) error {
		got = append(got, f.Generation)
		return nil
	})
	if !errors.Is(err, fault) || !slices.Equal(got, want) {
		t.Errorf("got generations %v and then the error %v", got, err)
	}
}

func TestAheadHoldsFewLargeFrames(t *testing.T) {
	large := Frame{Frame: engine.Frame{Rule: rule.Rule{}.WithGrid(rule.Grid{Cols: 1000, Rows: 1000})}}
	made := 0
	ended := make(chan struct{})
	endless := func(yield func(Frame, error) bool) {
		defer close(ended)
		made++
		for yield(large, nil) {
			made++
		}
	}
	for range Ahead(t.Context(), endless) {
		break
	}
	<-ended
	if made > 2 {
		t.Errorf("%d large frames were made for a reader that took one", made)
	}
}
