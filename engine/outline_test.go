package engine

import (
	"context"
	"errors"
	"math"
	"runtime"
	"strings"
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

func TestRelayGivesEveryGeneration(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	const length = 2*(firstLeg+secondLeg) + firstLeg + 5
	exploding := must(rule.Parse("B1/S1"))(t)
	for name, f := range map[string]Frame{
		"a gun":  {Cells: drawn(gosperGun), Generation: 7},
		"a soup": {Cells: soup(5, cells.Box(-60, -50, 130, 110), 2)},
		"a pattern that outgrows the second universe": {Cells: drawn("x").Union(drawn("x").Translate(cells.Point{X: 5000})), Rule: exploding},
	} {
		u, plain := must(Load(f, Options{}))(t), must(Load(f, Options{}))(t)
		relay := u.Relay(t.Context(), length)
		if relay.legs == nil {
			t.Errorf("%s has no second universe", name)
		}
		for age := range length {
			got, want := must(relay.Next(t.Context()))(t), must(plain.outlineAt(t.Context(), plain.Generation()+1))(t)
			if got.Generation != want.Generation || got.Cells.Bounds() != want.Cells.Bounds() || got.Cells.Count() != want.Cells.Count() ||
				age == 2*firstLeg && !got.Cells.Equal(want.Cells) {
				t.Fatalf("%s differs at generation %d", name, want.Generation)
			}
		}
		relay.Close()
		u.Close()
		plain.Close()
	}
}

func TestRelayCanBeLeftEarly(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	u := must(Load(Frame{Cells: drawn(gosperGun)}, Options{}))(t)
	defer u.Close()
	ctx, cancel := context.WithCancel(t.Context())
	relay := u.Relay(ctx, math.MaxInt64)
	defer relay.Close()
	for range firstLeg + 1 {
		must(relay.Next(ctx))(t)
	}
	cancel()
	if _, err := relay.Next(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled relay gave the error %v", err)
	}
}

func TestRelayNamesTheStepPastTheLastGeneration(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	u := must(Load(Frame{Cells: drawn("xxx"), Generation: math.MaxInt64 - 807}, Options{}))(t)
	defer u.Close()
	relay := u.Relay(t.Context(), 2000)
	defer relay.Close()
	for range 807 {
		must(relay.Next(t.Context()))(t)
	}
	if _, err := relay.Next(t.Context()); err == nil || !strings.Contains(err.Error(), "807 plus 1 ") {
		t.Errorf("got the error %v", err)
	}
}
