package analysis

import (
	"context"
	"iter"
	"math/big"
)

// A counter is a [Universe] that can count its cells for far less than reading them.
type counter interface {
	// NextPopulation advances one generation and returns the population there.
	NextPopulation(ctx context.Context) (*big.Int, error)
}

// nextPopulation advances u by one generation, and counts its cells in the cheapest way that it has.
func nextPopulation(ctx context.Context, u Universe) (*big.Int, error) {
	if c, ok := u.(counter); ok {
		return c.NextPopulation(ctx)
	}
	f, err := u.Next(ctx, 1)
	return f.Cells.Population(), err
}

// phases yields n generations in a row, starting with f, and how far each is from it.
func (s *stepper) phases(f Pattern, n int64) iter.Seq2[int64, Pattern] {
	return func(yield func(int64, Pattern) bool) {
		if n < 1 || s.err != nil {
			return
		}
		if !yield(0, f) || n == 1 {
			return
		}
		for next := range s.run(f, 1) {
			age := next.Generation - f.Generation
			if !yield(age, next) || age == n-1 {
				return
			}
		}
	}
}

// populations counts the cells of n generations in a row, starting with f, and
// returns the last of those too.
func (s *stepper) populations(f Pattern, n int64) (counts []int64, last Pattern) {
	if s.err != nil {
		return nil, f
	}
	var u Universe
	u, s.err = s.engine.Open(f)
	if s.err != nil {
		return nil, f
	}
	defer u.Close()
	counts = []int64{population(f)}
	for int64(len(counts)) < n {
		var count *big.Int
		count, s.err = nextPopulation(s.ctx, u)
		if s.err != nil {
			return nil, f
		}
		counts = append(counts, capped(count))
	}
	last, s.err = u.Next(s.ctx, 0)
	return counts, last
}
