// The race detector turns off an optimisation of append, and so doubles some allocations.

//go:build !race

package footprint_test

import (
	"errors"
	"runtime"
	"testing"

	"life/engine"
	"life/engine/cells"
	"life/engine/soup"
	"life/internal/footprint"
)

// allocated returns the bytes that work asks of the heap, its garbage included.
func allocated(work func()) int64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return int64(after.TotalAlloc - before.TotalAlloc)
}

// checkForecast fails unless check refuses a cap well below what the work took, and
// allows one well above it.
func checkForecast(t *testing.T, name string, took int64, check func(footprint.Cap) error) {
	t.Helper()
	if _, refused := errors.AsType[*engine.MemoryError](check(footprint.Cap(took * 2 / 3))); !refused {
		t.Errorf("%s: took %d bytes, but was allowed two thirds of that", name, took)
	}
	if err := check(footprint.Cap(took * 3 / 2)); err != nil {
		t.Errorf("%s: took %d bytes, but %v", name, took, err)
	}
}

func TestForecastsAreNearTheTruth(t *testing.T) {
	for name, recipe := range map[string]soup.Recipe{
		"row":    {Cols: 1 << 18, Rows: 1, Probability: 1},
		"dense":  {Cols: 2048, Rows: 2048, Probability: 0.5},
		"sparse": {Cols: 2048, Rows: 2048, Probability: 0.01},
	} {
		var set cells.Set
		took := allocated(func() { set = recipe.Make(1) })
		if recipe.Rows > 1 {
			checkForecast(t, "making "+name, took, func(c footprint.Cap) error { return c.CheckRandom(recipe.Box(), recipe.Probability, 1) })
		}

		took = set.Size() + allocated(func() { set.Orient(cells.Transpose) })
		checkForecast(t, "turning "+name, took, func(c footprint.Cap) error { return c.CheckTurn(set, cells.Transpose) })

		moved := set.Translate(cells.Point{X: 3, Y: recipe.Rows})
		took = set.Size() + allocated(func() { set.Union(moved) })
		checkForecast(t, "doubling "+name, took, func(c footprint.Cap) error { return c.CheckCombine(set, moved) })
	}
}
