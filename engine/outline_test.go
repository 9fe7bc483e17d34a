package engine

import (
	"context"
	"errors"
	"math"
	"strings"
	"testing"

	"life/engine/rule"
	"life/engine/rule/ruletable"
)

func outlineAfter(t *testing.T, f Frame, n int64) Frame {
	u := must(Load(f, Options{Algorithm: Tiles}))(t)
	defer u.Close()
	if err := u.Advance(t.Context(), n); err != nil {
		t.Fatal(err)
	}
	return must(u.Outline())(t)
}

// The two rules are run by different algorithms, which hash their cells differently.
func TestOutlinesOfEqualCellsAreEqualUnderAnyRule(t *testing.T) {
	block := drawn("xx/xx")
	life := outlineAfter(t, Frame{Cells: block}, 1)
	history := outlineAfter(t, Frame{Cells: block, Rule: rule.FromTable(ruletable.BuiltIn("LifeHistory"))}, 1)
	if !life.Cells.Equal(history.Cells) {
		t.Error("a block under Life differs from a block under LifeHistory")
	}
}

func TestAnOutlineHoldsItsCellsAndCountsThem(t *testing.T) {
	gun := Frame{Cells: drawn(gosperGun)}
	got := outlineAfter(t, gun, 300).Cells
	want := must(Step(t.Context(), gun, 300, Options{Algorithm: Dense}))(t).Cells
	if got.Size() < want.FlatSize() {
		t.Errorf("it counts as %d bytes, and its cells take %d", got.Size(), want.FlatSize())
	}
	if !got.Equal(want) {
		t.Error("it has the wrong cells")
	}
}

func TestRelayGivesEveryGeneration(t *testing.T) {
	want := Frame{Cells: drawn(gosperGun), Generation: 7}
	u := must(Load(want, Options{}))(t)
	defer u.Close()
	const length = 100
	relay := u.Relay(t.Context(), length)
	defer relay.Close()
	for range length {
		want = must(Step(t.Context(), want, 1, Options{Algorithm: Dense}))(t)
		got := must(relay.Next(t.Context()))(t)
		if got.Generation != want.Generation || !got.Cells.Equal(want.Cells) {
			t.Fatalf("it differs at generation %d", want.Generation)
		}
	}
}

func TestRelayCanBeCancelled(t *testing.T) {
	u := must(Load(Frame{Cells: drawn(gosperGun)}, Options{}))(t)
	defer u.Close()
	ctx, cancel := context.WithCancel(t.Context())
	relay := u.Relay(ctx, math.MaxInt64)
	defer relay.Close()
	must(relay.Next(ctx))(t)
	cancel()
	if _, err := relay.Next(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled relay gave the error %v", err)
	}
}

func TestRelayNamesTheStepPastTheLastGeneration(t *testing.T) {
	u := must(Load(Frame{Cells: drawn("xxx"), Generation: math.MaxInt64 - 7}, Options{}))(t)
	defer u.Close()
	relay := u.Relay(t.Context(), 2000)
	defer relay.Close()
	for range 7 {
		must(relay.Next(t.Context()))(t)
	}
	if _, err := relay.Next(t.Context()); err == nil || !strings.Contains(err.Error(), "807 plus 1 ") {
		t.Errorf("got the error %v", err)
	}
}
