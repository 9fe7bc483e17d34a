package library

import (
	"fmt"
	"strings"
	"testing"

	"life/engine"
	"life/engine/analysis"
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
	for _, b := range All() {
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
		case "ant of Langtons-Ant": // each period leaves 12 more cells
			holds = population(12_000+n) == population(12_000)+12 && population(12_000+9*n) == population(12_000)+9*12
		case "oscillator of WireWorld":
			holds = after(2*n).Cells.Equal(after(3*n).Cells) && !after(2*n).Cells.Equal(after(2*n+n/2).Cells) && !after(2*n).Cells.Equal(after(2*n+2).Cells)
		case "methuselah": // from its lifespan on, and no sooner, the population repeats
			holds = population(n) == population(n+12) && population(n+1) == population(n+13) && population(n-1) != population(n+11)
		default:
			c := must(analysis.Settle(t.Context(), b.Frame().Pattern(), 100, engine.Options{}))(t)
			holds = strings.HasPrefix(kind, string(c.Fate())) && c.Period == n && c.First.Generation == 0
		}
		if !holds {
			t.Errorf("%s is not a %s", b.Name, b.About)
		}
	}
}
