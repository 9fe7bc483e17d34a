package traits

import (
	"math/rand/v2"
	"testing"

	"life/engine"
	"life/engine/analysis"
	"life/engine/cells"
	"life/engine/rule"
	"life/internal/catalogue"
	"life/internal/maprule"
	"life/pipe/library"
)

// must wraps a call that should succeed, as in must(rule.Parse("life"))(t).
func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

// builtIn returns a built-in pattern under a rule.
func builtIn(t *testing.T, name, notation string) engine.Frame {
	t.Helper()
	p, found := library.Find(name)
	if !found {
		t.Fatalf("no pattern is called %s", name)
	}
	return engine.Frame{Cells: p.Frame().Cells, Rule: must(rule.Parse(notation))(t)}
}

// cycleOf returns the cycle that f falls into, which has period 0 if there is none soon.
func cycleOf(t *testing.T, f engine.Frame) analysis.Cycle {
	t.Helper()
	return must(analysis.Settle(t.Context(), f.Pattern(), 200, engine.Options{}))(t)
}

// soup fills half of a box at (0, 0) with random states.
func soup(random *rand.Rand, cols, rows int64, states int) cells.Set {
	var b cells.Builder
	for i := range cols * rows {
		if random.IntN(2) == 0 {
			b.Add(cells.Point{X: i % cols, Y: i / cols}, cells.State(1+random.IntN(states-1)))
		}
	}
	return b.Set()
}

func TestMod(t *testing.T) {
	for _, c := range []struct {
		name, rule string
		mod        int64
	}{
		{"block", "life", 1},
		{"blinker", "life", 1},
		{"toad", "life", 2},
		{"clock", "life", 1},
		{"revolver", "life", 1},
		{"glider", "life", 2},
		{"lwss", "life", 2},
		{"pulsar", "life", 3},
		{"pinwheel", "life", 1},
		{"tumbler", "life", 7},
		{"pentadecathlon", "life", 15},
		{"queen bee shuttle", "life", 15},
		{"loafer", "life", 7},
		{"glider", "B3/S23:T8,8", 2},
		{"glider", "B3/S23:T7,0", 2},
		{"blinker", "B3/S23:T5,9", 1},
	} {
		cycle := cycleOf(t, builtIn(t, c.name, c.rule))
		if got := must(Mod(t.Context(), cycle, engine.Options{}))(t); got != c.mod {
			t.Errorf("the mod of %s under %s is %d, want %d", c.name, c.rule, got, c.mod)
		}
	}
}

func TestModOnATorusIsTheSameFromEveryPhase(t *testing.T) {
	glider := builtIn(t, "glider", "B3/S23:T6,6")
	for generation := range int64(24) {
		cycle := cycleOf(t, must(engine.Step(t.Context(), glider, generation, engine.Options{}))(t))
		if got := must(Mod(t.Context(), cycle, engine.Options{}))(t); got != 2 {
			t.Errorf("from generation %d the mod is %d", generation, got)
		}
	}
}

// lopsidedLife is Conway's rule but for one arrangement of seven neighbours, so it has no symmetry.
func lopsidedLife() rule.Rule {
	const onlyTwoDead = 0b001_111_111
	conway := rule.Rule{}.Table()
	return maprule.Of(rule.TableOf(func(a uint) bool { return conway.Next(a) || a == onlyTwoDead }))
}

func TestModUsesOnlyTheSymmetriesOfTheRule(t *testing.T) {
	glider := builtIn(t, "glider", "life")
	glider.Rule = lopsidedLife()
	if got := must(Mod(t.Context(), cycleOf(t, glider), engine.Options{}))(t); got != 4 {
		t.Errorf("the mod is %d, want the period", got)
	}
}

func nameOf(t *testing.T, f engine.Frame) string {
	t.Helper()
	code := must(cycleOf(t, f).ApgcodeOnPlane(t.Context(), engine.Options{}))(t)
	return Name(code, f.Rule)
}

func TestNameInOtherRules(t *testing.T) {
	for _, c := range []struct{ pattern, rule, want string }{
		{"glider", "highlife", "glider"},
		{"glider", "B36/S23:T8,8", "glider"},
		{"block", "23/3/5", "block"},
		{"block", "B3678/S34678", "block"},
		{"block", "R2,C0,M0,S3..3,B9..9,NM", "block"},
		{"block", "B/S012345678", "block"},
		// Under this rule nothing changes, so the glider's cells are a still life.
		{"glider", "B/S012345678", ""},
	} {
		if got := nameOf(t, builtIn(t, c.pattern, c.rule)); got != c.want {
			t.Errorf("%s under %s is named %q, want %q", c.pattern, c.rule, got, c.want)
		}
	}
}

func TestAnEqualCodeIsNotEnoughForAName(t *testing.T) {
	// Under this rule the toad's cells turn into their mirror image and back.
	const toad = "xp2_7e"
	f := builtIn(t, "toad", "B3a/S4ar")
	if code := must(cycleOf(t, f).Apgcode(t.Context(), engine.Options{}))(t); code != toad {
		t.Fatalf("the code is %s", code)
	}
	if name := Name(toad, f.Rule); name != "" {
		t.Errorf("it is named %q", name)
	}
}

func TestNamesHoldInEveryOrientationOfALopsidedRule(t *testing.T) {
	for _, name := range []string{"glider", "eater", "toad"} {
		for o := range cells.Orientations {
			f := engine.Frame{Cells: builtIn(t, name, "life").Cells.Orient(o), Rule: lopsidedLife()}
			if got := nameOf(t, f); got != name {
				t.Errorf("%s in orientation %d is named %q", name, o, got)
			}
		}
	}
}

func TestEveryObjectCanBeNamedInAnotherRule(t *testing.T) {
	for object := range catalogue.All() {
		if got := nameIfAlike(builtIn(t, object.Name, "life").Cells, rule.Rule{}); got != object.Name {
			t.Errorf("%s is named %q", object.Name, got)
		}
	}
}
