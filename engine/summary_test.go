package engine

import (
	"context"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"life/engine/cells"
	"life/engine/rule"
)

// checkSummaries takes the steps in two universes. The summaries of one must agree
// with the cells of the other.
func checkSummaries(t fataler, f Frame, steps []int64) {
	ctx := context.Background()
	tiled := must(Load(f, Options{Algorithm: Tiles}))(t)
	defer tiled.Close()
	plain := must(Load(f, Options{Algorithm: Dense}))(t)
	defer plain.Close()

	var (
		summaries []cells.Summary
		sets      []cells.Set
	)
	for i, n := range steps {
		if err := tiled.Advance(ctx, n); err != nil {
			t.Fatal(err)
		}
		got, ok := tiled.Summary()
		want := must(plain.Next(ctx, n))(t).Cells
		if !ok || got.Bounds != want.Bounds() || got.Population != want.Count() {
			t.Fatal(f.Rule, "at generation", plain.Generation(), "has", got, ok, "not", want.Bounds(), want.Count())
		}
		for j := max(i-6, 0); j < i; j++ {
			if (got == summaries[j]) != want.Equal(sets[j]) {
				t.Fatal(f.Rule, "misjudges a repeat between steps", j, i)
			}
		}
		summaries = append(summaries, got)
		sets = append(sets, want)
	}
}

func TestSummariesMatchFrames(t *testing.T) {
	steps := rapid.SliceOfN(rapid.SampledFrom([]int64{1, 1, 1, 1, 0, 2, 4, 9}), 1, 30)
	rapid.Check(t, func(t *rapid.T) {
		checkSummaries(t, randomFrame(t, nearRule(t)), steps.Draw(t, "steps"))
	})
}

func TestSummariesOfTablesMatchFrames(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		checkSummaries(t, randomTableFrame(t, ""), []int64{0, 1, 1, 1, 1, 2, 1, 1, 4, 1})
	})
}

// In a long run tiles fall still, are freed and are used again elsewhere.
func TestSummariesOfLongRuns(t *testing.T) {
	steps := append([]int64{0}, slices.Repeat([]int64{1}, 1500)...)
	for _, notation := range []string{"B3/S23", "B3/S2-i34q", "B3/S23/C3"} {
		f := Frame{Rule: must(rule.Parse(notation))(t), Cells: soup(5, cells.Box(-60, -50, 130, 110), 2)}
		checkSummaries(t, f, steps)
	}
	checkSummaries(t, Frame{Cells: drawn(gosperGun)}, steps)
	checkSummaries(t, Frame{Cells: drawn("xxx")}, steps)
}
