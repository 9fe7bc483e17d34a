package engine

import "testing"

func TestTrialsUnderATable(t *testing.T) {
	for _, c := range []struct {
		why  string
		turn turn
		want Algorithm
	}{
		{"a short job", turn{seconds: 0.02, done: 400, left: 5000}, Tiles},
		{"few generations, but slow ones", turn{seconds: 0.02, done: 4, left: 5000}, HashLife},
		{"a long job, at once", turn{seconds: 0.001, done: 300, left: 1 << 20}, HashLife},
	} {
		p := hashLifePolicy()
		p.underTable = true
		got := Tiles
		for i := 0; i < 8 && got == Tiles; i++ {
			got = p.afterTiles(c.turn, 3000, 1)
		}
		if got != c.want {
			t.Errorf("%s gets %s", c.why, got)
		}
	}
}
