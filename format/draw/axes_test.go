package draw

import "testing"

func TestAnEmptyCanvasGetsNoAxes(t *testing.T) {
	if got := (View{}).AddAxes(nil, Scene{}, 3, false); len(got) != 0 {
		t.Errorf("got %d lines", len(got))
	}
}
