package cli

import (
	"os"
	"runtime/debug"

	"life/cli/internal/progress"
	"life/engine/soup"
	"life/internal/footprint"
	"life/internal/memorycap"
	"life/pipe"
)

// limitHeap has the garbage collector keep Go's heap within the cap on memory. It would
// otherwise let the heap grow to several times what is in use.
func limitHeap(maxMemory int64) {
	if os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	// With less than this, the collector would run all the time even for a small job.
	const least = 32 << 20
	debug.SetMemoryLimit(max(memorycap.Of(maxMemory), least))
}

// soups returns the soups of a recipe that have the given numbers. They are made
// within the cap on memory, and a slow one shows its progress.
func (s *session) soups(recipe soup.Recipe, numbers soup.Range) pipe.Stream {
	copies := int64(1)
	if recipe.Symmetry != soup.Asymmetric {
		copies = 3 // Each image of the random part is added to a copy of those before it.
	}
	return func(yield func(pipe.Frame, error) bool) {
		if err := footprint.Cap(s.engine.MaxMemory).CheckRandom(recipe.Box(), recipe.Probability, copies); err != nil {
			yield(pipe.Frame{}, err)
			return
		}
		meter := progress.New(s.stderr, s.atExit)
		defer meter.Finish()
		for i := range numbers.Soups {
			end := meter.Begin("making the soup")
			f := pipe.SoupOf(recipe, numbers.First+i)
			end()
			meter.FrameDone(true)
			if !yield(f, nil) {
				return
			}
		}
	}
}
