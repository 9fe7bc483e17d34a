package soup

import (
	"context"
	"fmt"
	"iter"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"life/engine/analysis"
	"life/engine/internal/kernel"
	"life/engine/rule"
)

// MaxSearchCells limits the random part of the soups in a search.
const MaxSearchCells = 1 << 16

// A Search runs soups until they settle.
type Search struct {
	recipe Recipe
	rule   rule.Rule
	kernel kernel.TileKernel
	sieve  analysis.Sieve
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
		return nil, fmt.Errorf("%d rows of %d cells are past the limit of %d for the soups of a search", recipe.Rows, recipe.Cols, MaxSearchCells)
	}
	if err := r.Runnable(); err != nil {
		return nil, err
	}
	return &Search{recipe: recipe, rule: r, kernel: kernel.For(r)}, nil
}

// NewResult returns the result of no soups, to which those from first on can be added.
func (s *Search) NewResult(first uint64) *Result { return newResult(s.rule.String(), s.recipe, first) }

// A batch is some soups that one core runs.
type batch struct {
	Range
	result *Result
	err    error
	done   chan struct{}
}

// Run searches on every core, and yields the results of one range of soups after
// another. Where those ranges end varies, but their sum does not.
func (s *Search) Run(ctx context.Context, soups Range) iter.Seq2[*Result, error] {
	return func(yield func(*Result, error) bool) {
		// One soup can take as long as thousands, so the others may run far ahead.
		const queuedPerCore = 64
		cores := runtime.GOMAXPROCS(0)
		queue, waiting := make(chan *batch, queuedPerCore*cores), make(chan *batch)
		ctx, cancel := context.WithCancel(ctx)
		var (
			workers      sync.WaitGroup
			toBeat, size atomic.Int64
		)
		defer workers.Wait()
		defer cancel()
		toBeat.Store(-1)
		size.Store(1)
		for range cores {
			workers.Go(func() {
				r := s.newRunner()
				defer r.plane.Close()
				for b := range waiting {
					start := time.Now()
					b.result, b.err = r.runBatch(ctx, b.Range, &toBeat)
					size.Store(nextSize(int64(b.Soups), time.Since(start)))
					close(b.done)
				}
			})
		}
		go func() {
			defer close(queue)
			defer close(waiting)
			for left := soups; left.Soups > 0; {
				b := &batch{Range: Range{left.First, min(left.Soups, uint64(size.Load()))}, done: make(chan struct{})}
				select {
				case queue <- b:
					waiting <- b
				case <-ctx.Done():
					return
				}
				left = Range{left.First + b.Soups, left.Soups - b.Soups}
			}
		}()
		var longest Result
		for b := range queue {
			<-b.done
			if !yield(b.result, b.err) || b.err != nil {
				return
			}
			longest.addLives(b.result.Longest...)
			toBeat.Store(longest.lifeToBeat())
		}
		if err := ctx.Err(); err != nil {
			yield(nil, err)
		}
	}
}

// nextSize keeps batches long enough to be worth handing out, and short enough to show progress.
func nextSize(size int64, took time.Duration) int64 {
	const aim, most = 10 * time.Millisecond, 256
	if took > aim {
		return max(size/2, 1)
	}
	return min(2*size, most)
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
