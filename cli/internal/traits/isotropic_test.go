package traits

import (
	"math/rand/v2"
	"testing"

	"life/engine"
	"life/engine/analysis"
	"life/engine/cells"
	"life/engine/rule"
	"life/internal/maprule"
)

// transitions returns the arrangements of each of the 102 transitions. They come from
// the parser of Hensel's notation, so that the code under test has no part in them.
func transitions(t *testing.T) map[string]rule.Table {
	all := map[string]rule.Table{}
	const letters = "aceijknqrtwyz"
	for count := '0'; count <= '8'; count++ {
		for i := range letters {
			condition := string(count)
			if count != '0' && count != '8' {
				condition += letters[i : i+1]
			}
			for _, notation := range []string{"B" + condition + "/S", "B/S" + condition} {
				if r, err := rule.Parse(notation); err == nil {
					all[notation] = r.Table()
				}
			}
		}
	}
	if len(all) != 102 {
		t.Fatalf("there are %d transitions", len(all))
	}
	return all
}

// runsAlike reports whether the engine takes a cycle through the same phases under another rule.
func runsAlike(t *testing.T, c analysis.Cycle, other rule.Rule) bool {
	own := frameOf(c.First)
	for range c.Period {
		changed := own
		changed.Rule = other
		own = must(engine.Step(t.Context(), own, 1, engine.Options{}))(t)
		if !must(engine.Step(t.Context(), changed, 1, engine.Options{}))(t).Cells.Equal(own.Cells) {
			return false
		}
	}
	return true
}

// checkRange checks that a cycle runs alike at both ends of its range, and not one transition beyond.
func checkRange(t *testing.T, c analysis.Cycle, transitions map[string]rule.Table) {
	t.Helper()
	own := c.First.Rule
	found := must(IsotropicRange(t.Context(), c, engine.Options{}))(t)
	if !runsAlike(t, c, found.Min) || !runsAlike(t, c, found.Max) {
		t.Fatalf("a cycle of %s runs differently under %s or %s", own, found.Min, found.Max)
	}
	fewest, most := found.Min.Table(), found.Max.Table()
	for name, transition := range transitions {
		decidesBackground := name == "B0/S" || name == "B/S8" && own.BirthOnZero()
		if decidesBackground && !own.Grid().Finite() {
			continue
		}
		lower := rule.TableOf(func(a uint) bool { return fewest.Next(a) && !transition.Next(a) })
		if lower != fewest && runsAlike(t, c, maprule.Of(lower).WithGrid(own.Grid())) {
			t.Errorf("a cycle of %s does not need %s of %s", own, name, found.Min)
		}
		higher := rule.TableOf(func(a uint) bool { return most.Next(a) || transition.Next(a) })
		if higher != most && runsAlike(t, c, maprule.Of(higher).WithGrid(own.Grid())) {
			t.Errorf("a cycle of %s allows %s beyond %s", own, name, found.Max)
		}
	}
}

func TestTheGliderNeedsAllOfItsRangeAndNoMore(t *testing.T) {
	glider := cycleOf(t, builtIn(t, "glider", "life"))
	checkRange(t, glider, transitions(t))
	if found := must(IsotropicRange(t.Context(), glider, engine.Options{}))(t); found.Max.BirthOnZero() {
		t.Errorf("%s would fill the plane", found.Max)
	}
}

func TestRangesOfSoupsOnEveryKindOfGrid(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	all := transitions(t)
	for _, notation := range []string{
		"B3/S2-i34q", "B2/S013V", "B3/S23:P6,5", "B3/S23:T6,5", "B3/S23:T6+2,5", "B3/S23:T6,0", "B3/S23:P0,5",
		"B3/S23:K6*,5", "B3/S23:C6,5", "B3/S23:S6", "B3/S012345678:T6,5", "B013/S23:P6,5",
		"B0123478/S01234678", "B01245/S0125",
	} {
		r := must(rule.Parse(notation))(t)
		var cycle analysis.Cycle
		for tries := 0; cycle.Period == 0 || cycle.First.Cells.Empty(); tries++ {
			if tries == 100 {
				t.Fatalf("no soup of %s leaves a cycle", notation)
			}
			cycle = cycleOf(t, engine.Frame{Cells: soup(random, 6, 5, 2), Rule: r})
		}
		checkRange(t, cycle, all)
	}
}

func TestTheRangeOfAHugeTreeIsThatOfItsParts(t *testing.T) {
	toad := builtIn(t, "toad", "life")
	toad.Cells = toad.Cells.Translate(cells.Point{X: 6, Y: 7})
	want := must(IsotropicRange(t.Context(), cycleOf(t, toad), engine.Options{}))(t)
	huge := analysis.Cycle{First: hugeTree(toad).Pattern(), Period: 2}
	got := must(IsotropicRange(t.Context(), huge, engine.Options{}))(t)
	if !got.Min.Equal(want.Min) || !got.Max.Equal(want.Max) {
		t.Errorf("the range is %v, want %v", got, want)
	}
}

func TestOnlyIsotropicRulesOfTwoStatesHaveARange(t *testing.T) {
	for _, notation := range []string{"23/3/3", "B/S23H", "R2,C0,M0,S3..3,B9..9,NM", lopsidedLife().String()} {
		cycle := cycleOf(t, builtIn(t, "block", notation))
		if found := must(IsotropicRange(t.Context(), cycle, engine.Options{}))(t); found != nil {
			t.Errorf("under %s the range is %v", notation, found)
		}
	}
}
