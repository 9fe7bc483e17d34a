package analysis_test

import (
	"context"
	"testing"

	"life/engine"
	"life/engine/analysis"
	"life/engine/cells"
)

// A lookCounter is an engine that counts how many frames are asked of it.
type lookCounter struct {
	engine.Options
	looks *int
}

func (c lookCounter) Until(int64) analysis.Engine { return c }

func (c lookCounter) Open(p analysis.Pattern) (analysis.Universe, error) {
	u, err := c.Options.Open(p)
	return countedUniverse{u, c.looks}, err
}

type countedUniverse struct {
	analysis.Universe
	looks *int
}

func (u countedUniverse) Next(ctx context.Context, n int64) (analysis.Pattern, error) {
	*u.looks++
	return u.Universe.Next(ctx, n)
}

func TestAPatternThatIsBackAtTheLimitNeedsNoSearch(t *testing.T) {
	// The glider comes round the cylinder once in each period, and has moved along it by then.
	const (
		rows   = 30_001
		period = 4 * rows
	)
	start := under(t, "life:T0,30001", pattern(t, "glider"))
	for _, c := range []struct {
		limit   int64
		isQuick bool
	}{{period, true}, {12 * period, true}, {period + 1, false}} {
		var looks int
		cycle := must(analysis.Settle(t.Context(), start, c.limit, lookCounter{looks: &looks}))(t)
		if cycle.Period != period || cycle.Move != (cells.Point{X: rows}) || cycle.First.Generation != 0 {
			t.Errorf("limit %d: period %d and move %v, from generation %d", c.limit, cycle.Period, cycle.Move, cycle.First.Generation)
		}
		if isQuick := looks < 500; isQuick != c.isQuick {
			t.Errorf("limit %d: it took %d looks", c.limit, looks)
		}
	}
}
