package forms

import (
	"context"
	"iter"

	"life/engine/analysis"
)

// Generations yields n generations in a row, starting with first. It ends after an error.
func Generations(ctx context.Context, first analysis.Pattern, n int64, engine analysis.Engine) iter.Seq2[analysis.Pattern, error] {
	return func(yield func(analysis.Pattern, error) bool) {
		if n < 1 {
			return
		}
		u, err := engine.Open(first)
		if err != nil {
			yield(analysis.Pattern{}, err)
			return
		}
		defer u.Close()
		if !yield(first, nil) {
			return
		}
		for range n - 1 {
			next, err := u.Next(ctx, 1)
			if !yield(next, err) || err != nil {
				return
			}
		}
	}
}
