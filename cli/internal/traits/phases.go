package traits

import (
	"context"

	"life/engine"
	"life/engine/analysis"
)

// eachPhase calls visit with n generations in a row, starting with first.
func eachPhase(ctx context.Context, first analysis.Pattern, n int64, options engine.Options, visit func(analysis.Pattern)) error {
	u, err := options.ForParts().Open(first)
	if err != nil {
		return err
	}
	defer u.Close()
	visit(first)
	for range n - 1 {
		phase, err := u.Next(ctx, 1)
		if err != nil {
			return err
		}
		visit(phase)
	}
	return nil
}
