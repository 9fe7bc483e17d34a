package library

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"life/engine"
	"life/engine/analysis"
	"life/engine/cells"
	"life/internal/catalogue"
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
	for _, p := range All() {
		if !isAsDescribed(t, p) {
			t.Errorf("%s is not a %s", p.Name, p.About)
		}
	}
}

func TestEachNamedObjectIsAnInputWithItsCanonicalCode(t *testing.T) {
	listed := All()
	for object := range catalogue.All() {
		p, _ := Find(object.Name)
		if !slices.Contains(listed, p) {
			t.Fatalf("%s is not listed", object.Name)
		}
		code := must(analysis.Apgcode(t.Context(), p.Frame().Pattern(), engine.Options{}))(t)
		if code != object.Apgcode {
			t.Errorf("%s has the code %s, but is kept as %s", object.Name, code, object.Apgcode)
		}
	}
}

func TestEachListedNameFindsItsOwnPattern(t *testing.T) {
	listed := map[string]bool{}
	for _, p := range All() {
		if found, _ := Find(p.Name); found != p || listed[p.Name] {
			t.Errorf("%s is listed twice, or finds %s", p.Name, found.Name)
		}
		listed[p.Name] = true
	}
}

func TestGunsAreFoundByTheirFullNames(t *testing.T) {
	for name, want := range map[string]string{"Gosper glider gun": "gosper-gun", "simkinglidergun": "simkin-gun"} {
		if found, _ := Find(name); found.Name != want {
			t.Errorf("%q finds %q, want %q", name, found.Name, want)
		}
	}
}

// isAsDescribed runs a pattern to check a description such as "gun, period 30".
func isAsDescribed(t *testing.T, p Pattern) bool {
	kind, detail, _ := strings.Cut(p.About, ", ")
	n := int64(1) // the period or the lifespan; a still life gives neither
	if words := strings.Fields(detail); len(words) > 1 {
		n = must(strconv.ParseInt(words[1], 10, 64))(t)
	}
	start := p.Frame()
	after := func(generations int64) cells.Set {
		return must(engine.Step(t.Context(), start.Frame, generations, engine.Options{}))(t).Cells
	}
	// growth returns how many cells are gained in some generations from a given one.
	growth := func(from, generations int64) int64 {
		return after(from+generations).Population().Int64() - after(from).Population().Int64()
	}
	switch kind {
	case "gun":
		const gliderCells = 5
		box := start.Cells.Bounds()
		return after(n).Clip(box).Equal(after(2*n).Clip(box)) && growth(2*n, n) == gliderCells
	case "ant of Langtons-Ant":
		const onHighway = 12_000 // a generation
		const cellsPerPeriod = 12
		return growth(onHighway, n) == cellsPerPeriod && growth(onHighway, 9*n) == 9*cellsPerPeriod
	case "oscillator of WireWorld":
		repeatsAfter := func(generations int64) bool { return after(2 * n).Equal(after(2*n + generations)) }
		return repeatsAfter(n) && !repeatsAfter(n/2) && !repeatsAfter(2)
	case "methuselah":
		// From its lifespan on, and no sooner, the population repeats.
		const period = 12
		return growth(n, period) == 0 && growth(n+1, period) == 0 && growth(n-1, period) != 0
	}
	cycle := must(analysis.Settle(t.Context(), start.Pattern(), n, engine.Options{}))(t)
	return strings.HasPrefix(kind, string(cycle.Fate())) && cycle.Period == n && cycle.First.Generation == 0
}
