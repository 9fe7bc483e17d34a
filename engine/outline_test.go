package engine

import (
	"context"
	"testing"

	"pgregory.net/rapid"

	"life/engine/cells"
	"life/engine/rule"
)

// checkOutlines takes the steps in two universes. The outlines of one must tell
// what the frames of the other do, and give the same cells even after it is closed.
func checkOutlines(t fataler, f Frame, steps []int64) {
	ctx := context.Background()
	outlined, plain := must(Load(f, Options{Algorithm: Tiles}))(t), must(Load(f, Options{Algorithm: Dense}))(t)
	defer plain.Close()
	var got, want []cells.Set
	for i, n := range steps {
		if err := outlined.Advance(ctx, n); err != nil {
			t.Fatal(err)
		}
		got, want = append(got, must(outlined.Outline())(t).Cells), append(want, must(plain.Next(ctx, n))(t).Cells)
		if got[i].Bounds() != want[i].Bounds() || got[i].Count() != want[i].Count() {
			t.Fatal(f.Rule, "at generation", plain.Generation(), "has", got[i].Count(), got[i].Bounds(), "not", want[i].Count(), want[i].Bounds())
		}
	}
	outlined.Close()
	for i := len(steps) - 1; i >= 0; i -= 1 + len(steps)/8 {
		if !got[i].Equal(want[i]) {
			t.Fatal(f.Rule, "has the wrong cells after step", i)
		}
		for j := max(i-6, 0); j < i; j++ {
			if got[i].Equal(got[j]) != want[i].Equal(want[j]) {
				t.Fatal(f.Rule, "misjudges a repeat between steps", j, i)
			}
		}
	}
}

func TestOutlinesMatchFrames(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		checkOutlines(t, randomFrame(t, nearRule(t)), rapid.SliceOfN(rapid.SampledFrom([]int64{1, 1, 1, 1, 0, 2, 4, 9}), 1, 30).Draw(t, "steps"))
	})
}

// In a long run tiles fall still, are freed and are used again elsewhere.
func TestOutlinesOfLongRuns(t *testing.T) {
	steps := make([]int64, 3*longestReplay)
	for i := range steps {
		steps[i] = 1
	}
	for _, notation := range []string{"B3/S23", "B3/S2-i34q", "B3/S23/C3"} {
		checkOutlines(t, Frame{Rule: must(rule.Parse(notation))(t), Cells: soup(5, cells.Box(-60, -50, 130, 110), 2)}, steps)
	}
	checkOutlines(t, Frame{Cells: drawn(gosperGun)}, steps)
	checkOutlines(t, Frame{Cells: drawn("xxx")}, steps)
}
