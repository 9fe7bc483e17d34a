package engine

import "testing"

func TestTrialsUnderATable(t *testing.T) {
	for _, c := range []struct {
		why  string
		turn turn
		want Algorithm
	}{
		{"a short job", turn{0.02, 400, 5000}, Tiles},
		{"few generations, but slow ones", turn{0.02, 4, 5000}, HashLife},
		{"a long job, at once", turn{0.001, 300, 1 << 20}, HashLife},
	} {
		var p policy
		got := Tiles
		for i := 0; i < 8 && got == Tiles; i++ {
			got = p.afterChanges(c.turn, 3000, 1)
		}
		if got != c.want {
			t.Errorf("%s gets %s", c.why, got)
		}
	}
}
