package soup

import (
	"context"
	"fmt"
	"iter"
	"runtime"
	"sync/atomic"
	"time"

	"life/engine/analysis"
	"life/engine/internal/kernel"
	"life/engine/rule"
	"life/internal/ordered"
	"life/internal/plural"
)

// MaxSearchCells limits the random part of the soups in a search.
const MaxSearchCells = 1 << 16

// A Search runs soups until they settle.
type Search struct {
	recipe Recipe
	rule   rule.Rule
	kernel kernel.TileKernel
	sieve  analysis.Sieve //nolint:staticcheck // It is deprecated for other programs, but exists for this search.
}

// NewSearch returns a search, or the reason why there can be none.
func NewSearch(recipe Recipe, r rule.Rule) (*Search, error) {
	switch {
	case !r.Grid().IsPlane():
		return nil, fmt.Errorf("a search needs the plane, where ships escape, not the grid of %s", r)
	case r.States() > 2:
		return nil, fmt.Errorf("a search names objects by apgcode, which cannot hold the %d states of rule %s", r.States(), r)
	case r.Range() > 1:
		return nil, fmt.Errorf("a search runs only rules of range 1, not %s", r)
	case recipe.Cols*recipe.Rows > MaxSearchCells:
		return nil, fmt.Errorf("%s of %s are past the limit of %d for the soups of a search",
			plural.Count(recipe.Rows, "row"), plural.Count(recipe.Cols, "cell"), MaxSearchCells)
	}
	if err := r.Runnable(); err != nil {
		return nil, err
	}
	return &Search{recipe: recipe, rule: r, kernel: kernel.For(r)}, nil
}

// NewResult returns the result of no soups, to which those from first on can be added.
func (s *Search) NewResult(first uint64) *Result { return newResult(s.rule.String(), s.recipe, first) }

// Run searches on every core, and yields the results of one range of soups after
// another. Where those ranges end varies, but their sum does not.
func (s *Search) Run(ctx context.Context, soups Range) iter.Seq2[*Result, error] {
	return func(yield func(*Result, error) bool) {
		// A runner is costly to make, so each batch borrows one of these.
		cores := runtime.GOMAXPROCS(0)
		runners := make(chan *runner, cores)
		for range cores {
			r := s.newRunner()
			defer r.plane.Close()
			runners <- r
		}

		var batchSize atomic.Int64
		batchSize.Store(1)
		// Only a lifespan past this one can be among the longest, so no other need be exact.
		var toBeat atomic.Int64
		toBeat.Store(-1)
		work := func(ctx context.Context, batch Range) (*Result, error) {
			r := <-runners
			defer func() { runners <- r }()
			start := time.Now()
			result, err := r.runBatch(ctx, batch, &toBeat)
			batchSize.Store(nextSize(int64(batch.Soups), time.Since(start)))
			return result, err
		}

		// One soup can take as long as thousands, so the others may run far ahead.
		options := ordered.Options[Range]{Workers: cores, QueuedPerWorker: 64}
		var longest Result
		for result, err := range ordered.Map(ctx, batches(soups, &batchSize), options, work) {
			if !yield(result, err) || err != nil {
				return
			}
			longest.addLives(result.Longest...)
			toBeat.Store(longest.lifeToBeat())
		}
	}
}

// batches cuts a range of soups into pieces. Their size may change along the way.
func batches(soups Range, size *atomic.Int64) iter.Seq2[Range, error] {
	return func(yield func(Range, error) bool) {
		left := soups
		for left.Soups > 0 {
			batch := Range{First: left.First, Soups: min(left.Soups, uint64(size.Load()))}
			if !yield(batch, nil) {
				return
			}
			left.First += batch.Soups
			left.Soups -= batch.Soups
		}
	}
}

// nextSize keeps batches long enough to be worth handing out, and short enough to show progress.
func nextSize(size int64, took time.Duration) int64 {
	const aim = 10 * time.Millisecond
	const largest = 256
	if took > aim {
		return max(size/2, 1)
	}
	return min(2*size, largest)
}

func (r *runner) runBatch(ctx context.Context, soups Range, toBeat *atomic.Int64) (*Result, error) {
	result := r.NewResult(soups.First)
	for i := range soups.Soups {
		e, err := r.settle(ctx, r.recipe.Make(soups.First+i), max(toBeat.Load(), result.lifeToBeat()))
		if err != nil {
			return nil, err
		}
		result.addSoup(e)
	}
	return result, nil
}
