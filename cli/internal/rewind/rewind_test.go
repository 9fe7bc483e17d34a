package rewind

import (
	"errors"
	"strings"
	"testing"

	"life/engine"
	"life/engine/cells"
	"life/format"
)

func frameOf(t *testing.T, rule, rle string) engine.Frame {
	t.Helper()
	for f, err := range format.Read(strings.NewReader("x = 0, y = 0, rule = "+rule+"\n"+rle), format.ReadOptions{}) {
		if err != nil {
			t.Fatal(err)
		}
		return f.Frame
	}
	t.Fatal("there is no frame")
	return engine.Frame{}
}

const glider = "bo$2bo$3o!"

func TestObjectsGoBack(t *testing.T) {
	for _, c := range []struct {
		name, rule, rle string
		n               int64
	}{
		{"nothing", "B3/S23", "!", 7},
		{"a glider", "B3/S23", glider, 1e12 + 1},
		{"a blinker, a block and a glider", "B3/S23", "bo$2bo$3o8$9b3o4b2o$16b2o!", 1e18},
		{"gliders that are about to collide", "B3/S23", "bo$2bo$3o2$3b3o$3bo$4bo!", 1e12 + 3},
		{"gliders that touch", "B3/S23", "bo$2bo$3o$3b3o$3bo$4bo!", 41},
		{"a glider that is about to hit a block", "B3/S23", "bo$2bo$3o2$3b2o$3b2o!", 41},
		{"ships with sparks, head on", "B3/S23", "o2bo3bo2bo$4bobo$o3bobo3bo$b4ob4o!", 41},
		{"a glider on a torus", "B3/S23:T20,15", glider, 1001},
		{"a glider on a shifted torus", "B3/S23:T9+2,8", glider, 2001},
		{"a glider on a Klein bottle", "B3/S23:K10*,9", glider, 1001},
		{"a glider on a cylinder", "B3/S23:T0,9", glider, 1001},
		{"stripes round a torus", "B3/S23:T4,4", "4o2$4o!", 5},
		{"a rule with decay", "B2/S/C3", "AB$AB!", 1e12},
		{"a background that alternates", "B01/S", "!", 3},
	} {
		t.Run(c.name, func(t *testing.T) {
			f := frameOf(t, c.rule, c.rle)
			f.Generation = c.n
			earlier, ok, err := Objects(t.Context(), f, c.n, engine.Options{})
			if !ok || err != nil {
				t.Fatalf("got %v, %v", ok, err)
			}
			later, err := engine.Step(t.Context(), engine.Frame{Cells: earlier, Rule: f.Rule}, c.n, engine.Options{})
			if err != nil || !later.Cells.Equal(f.Cells) {
				t.Errorf("the answer does not lead to the input (%v)", err)
			}
		})
	}
}

// The engine could never step this far on a torus. A glider goes round this one in 240 generations.
func TestManyLapsOfATorus(t *testing.T) {
	f := frameOf(t, "B3/S23:T20,15", glider)
	earlier, ok, err := Objects(t.Context(), f, 240e15+4, engine.Options{})
	if !ok || err != nil {
		t.Fatalf("got %v, %v", ok, err)
	}
	later, err := engine.Step(t.Context(), engine.Frame{Cells: earlier, Rule: f.Rule}, 4, engine.Options{})
	if err != nil || !later.Cells.Equal(f.Cells) {
		t.Errorf("the answer is not four generations before the input (%v)", err)
	}
}

func TestWhatCannotGoBack(t *testing.T) {
	for _, c := range []struct{ name, rule, rle string }{
		{"the R-pentomino", "B3/S23", "b2o$2o$bo!"},
		{"a glider that has come out of a block", "B3/S23", "2o$2o20$22bo$23bo$21b3o!"},
		{"a glider that has come through a dead edge", "B3/S23:P30,30", glider},
		{"ships that would explode if they met", "B2/S", "bo40bo$o42bo$o42bo$bo40bo!"},
	} {
		if _, ok, err := Objects(t.Context(), frameOf(t, c.rule, c.rle), 1e12, engine.Options{}); ok || err != nil {
			t.Errorf("%s: got %v, %v", c.name, ok, err)
		}
	}
}

func TestPastTheLimitOfCoordinates(t *testing.T) {
	f := frameOf(t, "B3/S23", glider)
	f.Cells = f.Cells.PlacedAt(cells.Everywhere().Min)
	if _, _, err := Objects(t.Context(), f, 100, engine.Options{}); !errors.Is(err, cells.ErrTooFar) {
		t.Errorf("got %v", err)
	}
}
