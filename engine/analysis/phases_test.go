package analysis_test

import (
	"maps"
	"math/rand/v2"
	"testing"

	"life/engine"
	"life/engine/analysis"
	"life/engine/cells"
)

// checkEveryPhase fails unless each phase of a cycle has the census of the cycle's outcome.
// Of a long cycle it checks a sample.
func checkEveryPhase(t *testing.T, c analysis.Cycle) {
	t.Helper()
	want := must(c.Outcome(t.Context(), "", engine.Options{}))(t).Objects
	var census analysis.Census
	for age := int64(0); age < c.Period; age += 1 + c.Period/24 {
		f := step(t, c.First, age)
		objects := must(census.Objects(t.Context(), f, engine.Options{}))(t)
		var all cells.Set
		for _, object := range objects {
			all = all.Xor(object.Cells)
		}
		if !all.Equal(f.Cells) {
			t.Fatalf("the objects of %v do not hold each cell once at generation %d", want, f.Generation)
		}
		if got := must(census.Count(t.Context(), f, engine.Options{}))(t); !maps.Equal(got, want) {
			t.Fatalf("generation %d holds %v, want %v", f.Generation, got, want)
		}
	}
}

func TestObjectsThatMeetInSomePhasesHaveOneCensus(t *testing.T) {
	for name, c := range map[string]struct{ rule, apgcode string }{
		"touching without a reaction": {"B3/S2-i34q", "xp160_y19a7zyg3465zza62czyce59"},
		"a spark between two objects": {"B013468/S02", "xp4_hah"},
		"sparks that make a blinker":  {"life", "xp10_3542usz6512310gh11zy0ojdwdjo"},
		"two periods that react":      {"life", "xp48_0681hh4xv3w2czswg0nx88923033z252gv046"},
		"a spark that another made":   {"life", "xp92_66yb7pe4y266y666y3e9byb66zooybo6s8y8syas4kyboozyd11yq11"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := under(t, c.rule, pattern(t, c.apgcode))
			cycle := must(analysis.Recur(t.Context(), p, analysis.MaxCensusPeriod, engine.Options{}))(t)
			if cycle.Period < 2 {
				t.Fatalf("its period is %d", cycle.Period)
			}
			checkEveryPhase(t, cycle)
		})
	}
}

// Oscillators are put close together at random. Some of the pairs repeat, with or without
// a reaction, and the others leave ash that often does.
func TestACensusIsTheSameInEveryPhase(t *testing.T) {
	for notation, parts := range map[string][]string{
		"life":        {"pentadecathlon", "xp8_gk2gb3z11", "toad", "beacon", "blinker", "block"},
		"B013468/S02": {"xp4_25", "xp2_3"},
		"B2/S34H":     {"xp2_3", "xp3_15", "xp4_111"},
	} {
		t.Run(notation, func(t *testing.T) {
			t.Parallel()
			random := rand.New(rand.NewPCG(25, 2))
			checked := 0
			for try := 0; try < 200 && checked < 12; try++ {
				var set cells.Set
				for range 2 + try%2 {
					part := under(t, notation, pattern(t, parts[random.IntN(len(parts))]))
					turned := step(t, part, 2*random.Int64N(8)).Cells.Orient(cells.Orientation(random.IntN(8)))
					set = set.Union(turned.PlacedAt(cells.Point{X: random.Int64N(12), Y: random.Int64N(12)}))
				}
				cycle := must(analysis.Settle(t.Context(), under(t, notation, set), 60, engine.Options{}))(t)
				if cycle.Period > 1 {
					checkEveryPhase(t, cycle)
					checked++
				}
			}
			if checked == 0 {
				t.Error("nothing oscillated")
			}
		})
	}
}
