package engine

import (
	"context"
	"testing"

	"pgregory.net/rapid"

	"life/engine/cells"
)

func TestSettleAgreesWithLookingAtEveryGeneration(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := randomFrame(t, nearRule(t)+":T5,4")
		limit := rapid.Int64Range(1, 200).Draw(t, "limit")
		got := must(Settle(context.Background(), f, limit, Options{}))(t)
		history := History{Depth: int(limit)}
		period := history.Add(f)
		for age := int64(0); period == 0; age++ {
			// Dying out at the limit counts, though the repeat shows a generation later.
			justDiedOut := age == limit && f.Cells.Empty() && !f.Rule.BirthOnZero()
			if age >= limit && !justDiedOut {
				break
			}
			f = must(Step(context.Background(), f, 1, Options{}))(t)
			period = history.Add(f)
		}
		wrongPeriod := got.Period != period && !got.First.Cells.Empty()
		wrongStart := period > 0 && got.First.Generation != f.Generation-period
		if wrongPeriod || wrongStart {
			t.Fatalf("got period %d from %d, want %d up to %d", got.Period, got.First.Generation, period, f.Generation)
		}
	})
}

func union(sets ...cells.Set) (all cells.Set) {
	for _, set := range sets {
		all = all.Union(set)
	}
	return all
}

func TestCensusGivesCycles(t *testing.T) {
	f := Frame{Cells: union(drawn(rPentomino), drawn("xxx").Translate(cells.Point{X: 9}))}
	objects, unsettled, err := new(Census).Take(t.Context(), f, Options{})
	if err != nil || unsettled != 1 || len(objects) != 1 || objects[0].Period != 2 {
		t.Errorf("got %v, %d unsettled, %v", objects, unsettled, err)
	}
}
