package pipe

import (
	"fmt"
	"strings"
	"testing"

	"life/engine"
	"life/format"
)

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func TestBuiltinsAreWhatTheySay(t *testing.T) {
	for _, b := range Builtins() {
		kind, detail, _ := strings.Cut(b.About, ", ")
		var (
			word string
			n    int64 = 1
		)
		_, _ = fmt.Sscan(detail, &word, &n)
		after := func(n int64) engine.Frame {
			return must(engine.Step(t.Context(), b.Frame().Frame, n, engine.Options{}))(t)
		}
		population := func(n int64) int64 { return after(n).Cells.Population().Int64() }
		var holds bool
		switch kind {
		case "gun":
			holds = after(n).Cells.Clip(b.Frame().Cells.Bounds()).Equal(after(2*n).Cells.Clip(b.Frame().Cells.Bounds())) &&
				population(3*n) == population(2*n)+5
		case "methuselah": // from its lifespan on, and no sooner, the population repeats
			holds = population(n) == population(n+12) && population(n+1) == population(n+13) && population(n-1) != population(n+11)
		default:
			found := must((&Survey{Fates: true, Generations: 100}).Examine(t.Context(), b.Frame(), engine.Options{}))(t)
			holds = strings.HasPrefix(kind, string(found.Fate())) && found.Cycle.Period == n && found.Cycle.First.Generation == 0
		}
		if !holds {
			t.Errorf("%s is not a %s", b.Name, b.About)
		}
	}
}

func TestCommonNamesAreCanonical(t *testing.T) {
	for _, known := range commonNames {
		for f, err := range format.Read(strings.NewReader(known.code), format.ReadOptions{}) {
			found := must((&Survey{Fates: true, Generations: 100}).Examine(t.Context(), must(f, err)(t), engine.Options{}))(t)
			if found.Apgcode != known.code {
				t.Errorf("%s is %s, not %s", known.name, found.Apgcode, known.code)
			}
		}
	}
}

func TestSpeed(t *testing.T) {
	for want, c := range map[string][3]int64{
		"c/4 diagonal": {-1, 1, 4}, "c/2 orthogonal": {0, 2, 4}, "2c/5 orthogonal": {-2, 0, 5}, "c orthogonal": {1, 0, 1}, "(2,1)c/6 oblique": {1, -2, 6},
	} {
		var f Finding
		f.Cycle.Move.X, f.Cycle.Move.Y, f.Cycle.Period = c[0], c[1], c[2]
		if got := f.Speed(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
