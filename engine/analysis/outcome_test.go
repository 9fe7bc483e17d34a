package analysis_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"life/engine"
	"life/engine/analysis"
	"life/engine/cells"
)

// placed joins some patterns. Each is followed by the x and y of its top-left corner,
// as in placed(t, "glider", 0, 0, "block", -9, -9).
func placed(t *testing.T, parts ...any) (all cells.Set) {
	t.Helper()
	for part := range slices.Chunk(parts, 3) {
		all = all.Union(pattern(t, part[0].(string)).PlacedAt(cells.Point{X: int64(part[1].(int)), Y: int64(part[2].(int))}))
	}
	return all
}

func foresee(t *testing.T, p analysis.Pattern, limit int64) analysis.Outcome {
	t.Helper()
	return must(analysis.Foresee(t.Context(), p, limit, engine.Options{}))(t)
}

func TestForesee(t *testing.T) {
	const (
		replicator   = "x = 5, y = 5\n2b3o$bo2bo$o3bo$o2bo$3o!"
		switchEngine = "x = 6, y = 4\nbobo$o$bo2bo$3b3o!"
		// A switch engine that lays blocks, from ten cells.
		tenCells = "x = 8, y = 6\n6bo$4bob2o$4bobo$4bo$2bo$obo!"
	)
	for _, c := range []struct {
		name, rule string
		cells      cells.Set
		limit      int64
		want       string
	}{
		{"nothing", "life", cells.Set{}, 10, "extinct 0 0"},
		{"diehard", "life", pattern(t, "diehard"), 1000, "extinct 130 0"},
		{"a glider", "life", pattern(t, "glider"), 1000, "spaceship, c/4 diagonal 0 5"},
		{"on a torus", "life:T8,8", pattern(t, "glider"), 1000, "oscillator, period 32 0 5"},
		{"a methuselah", "life", pattern(t, "r-pentomino"), 1103, "ash from generation 1103 1103 116"},
		{"a last spark that leaves the population alone", "life", pattern(t, switchEngine), 5000, "ash from generation 3911 3911 842"},
		{"too soon", "life", pattern(t, "r-pentomino"), 1102, "unknown 0 <nil>"},
		{"a glider leaves a block", "life", placed(t, "glider", 0, 0, "block", -9, -9), 100, "ash from generation 0 0 9"},
		{"two gliders fly close", "life", placed(t, "glider", 0, 0, "glider", 5, 0, "block", -9, -9), 100, "ash from generation 0 0 14"},
		{"it will pass one", "life", placed(t, "glider", 0, 0, "block", 5020, 5000), 100, "ash from generation 0 0 9"},
		{"it will hit one", "life", placed(t, "glider", 0, 0, "block", 5000, 5000), 10_000, "unknown 0 <nil>"},
		{"it will hit one in an age", "life", placed(t, "glider", 0, 0, "block", 1<<30, 1<<30), 1000, "unknown 0 <nil>"},
		{"ships will cross", "life", placed(t, "glider", 0, 0, "lwss", -4000, 4000), 1000, "unknown 0 <nil>"},
		{"two periods", "life", placed(t, "pulsar", 0, 0, "pentadecathlon", 40, 0, "blinker", 0, 40), 10, "oscillator, period 30 0 63"},
		{"a gun", "life", pattern(t, "gosper-gun"), 1000, "gun, period 30 0 <nil>"},
		{"a gun beside another period", "life", placed(t, "gosper-gun", 0, 0, "x = 6, y = 6\n3o$3o$3o$3b3o$3b3o$3b3o!", -30, 0), 2000, "gun, period 30 0 <nil>"},
		{"a gun aimed at a block", "life", placed(t, "gosper-gun", 0, 0, "block", 5014, 5000), 2000, "unknown 0 <nil>"},
		{"a glider aimed at a gun", "life", placed(t, "gosper-gun", 0, 0, "glider", -4990, -5000), 2000, "unknown 0 <nil>"},
		{"a ship that will cross a stream", "life", placed(t, "gosper-gun", 0, 0, "lwss", -9000, 3000), 2000, "unknown 0 <nil>"},
		{"a puffer", "life", pattern(t, tenCells), 10_000, "puffer, c/12 diagonal 0 <nil>"},
		{"a puffer aimed at blocks", "life", placed(t, tenCells, 0, 0, "block", -9000, -9000, "block", 9000, 9000, "block", 9000, -9000, "block", -9000, 9000), 4000, "unknown 0 <nil>"},
		{"a replicator", "highlife", pattern(t, replicator), 2000, "unknown 0 <nil>"},
		{"decaying states", "/2/3", pattern(t, "x = 2, y = 2, rule = /2/3\n2A$2B!"), 100, "spaceship, c orthogonal 0 4"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			o := foresee(t, under(t, c.rule, c.cells), c.limit)
			if got := fmt.Sprint(o.Phrase(), " ", o.Lifespan, " ", o.FinalPopulation); got != c.want {
				t.Errorf("got %s, want %s", got, c.want)
			}
		})
	}
}

func TestADistantCollisionIsWaitedFor(t *testing.T) {
	p := under(t, "life", placed(t, "glider", 0, 0, "block", 5000, 5000))
	o := foresee(t, p, analysis.DefaultHorizon)
	if o.Kind != analysis.Extinct || step(t, p, o.Lifespan-1).Cells.Empty() || !step(t, p, o.Lifespan).Cells.Empty() {
		t.Errorf("got %s at %d", o.Kind, o.Lifespan)
	}
}

func TestTheBudgetEndsAlikeWithEveryEngine(t *testing.T) {
	t.Parallel()
	p := under(t, "B1/S012345678", pattern(t, "block"))
	o := foresee(t, p, analysis.DefaultHorizon)
	other := must(analysis.Foresee(t.Context(), p, analysis.DefaultHorizon, engine.Options{Algorithm: engine.Dense, Siblings: 2}))(t)
	if o.Kind != analysis.Unknown || o.GaveUpAt == nil || !reflect.DeepEqual(o, other) {
		t.Errorf("got %+v and %+v", o, other)
	}
}

// The population and the objects that an outcome reports must still be there much later.
func TestOutcomesOfSoupsHold(t *testing.T) {
	for _, notation := range []string{"life", "highlife", "B3/S2-i34q", "B2/S34H", "B34/S34/4", "B0123478/S01234678", "B013568/S01"} {
		t.Run(notation, func(t *testing.T) {
			t.Parallel()
			random := rand.New(rand.NewPCG(15, 1))
			settled := 0
			for range 8 {
				var b cells.Builder
				for y := range int64(8) {
					b.AddWords(cells.Point{Y: y}, []uint64{random.Uint64() & 0xff})
				}
				p := under(t, notation, b.Set())
				o := foresee(t, p, 600)
				if !o.Settles() {
					continue
				}
				settled++
				const common = 2 * 2 * 2 * 2 * 3 * 3 * 5 * 7 // a multiple of the periods that occur
				first := step(t, p, o.Lifespan)
				later := step(t, first, 4*common)
				if first.Cells.Population().Cmp(o.FinalPopulation) != 0 || later.Cells.Population().Cmp(o.FinalPopulation) != 0 {
					t.Errorf("%+v has %s cells, and later %s", o, first.Cells.Population(), later.Cells.Population())
				}
				if o.Kind == analysis.Ash {
					checkLifespan(t, p, o)
				}
				if census, _ := new(analysis.Census).Count(t.Context(), later, engine.Options{}); !maps.Equal(census, o.Objects) {
					t.Errorf("%+v later holds %v", o, census)
				}
			}
			if settled == 0 {
				t.Error("no soup settled")
			}
		})
	}
}

// checkLifespan compares the census at the lifespan, and just before it, with the final objects.
func checkLifespan(t *testing.T, p analysis.Pattern, o analysis.Outcome) {
	t.Helper()
	if o.Objects == nil {
		return
	}
	if census := censusOf(t, step(t, p, o.Lifespan)); !maps.Equal(census, o.Objects) {
		t.Errorf("%+v holds %v at its lifespan", o, census)
	}
	if o.Lifespan > 0 && maps.Equal(censusOf(t, step(t, p, o.Lifespan-1)), o.Objects) {
		t.Errorf("%+v had settled sooner", o)
	}
}

func TestStats(t *testing.T) {
	for _, c := range []struct{ pattern, rule, want string }{
		{"pentadecathlon", "life", "12 40 22.4 1"},
		{"blinker", "life", "3 3 4 0.8 B3/S2 B345678/S02345678"},
		{"block", "life", "4 4 0 0 B/S3 B345678/S012345678"},
		{"glider", "life", "5 5 4 - B3/S23 B3678/S0235678"},
		{"x = 2, y = 2, rule = /2/3\n2A$2B!", "/2/3", "4 4 6 -"},
	} {
		cycle := must(analysis.Settle(t.Context(), under(t, c.rule, pattern(t, c.pattern)), 100, engine.Options{}))(t)
		s := must(cycle.Stats(t.Context(), engine.Options{}))(t)
		volatility := "-"
		if s.Volatility != nil {
			volatility = fmt.Sprint(*s.Volatility)
		}
		if got := fmt.Sprintln(s.MinPopulation, s.MaxPopulation, s.Heat, volatility, s.MinRule, s.MaxRule); got[:len(c.want)] != c.want {
			t.Errorf("%s: got %swant %s", c.pattern, got, c.want)
		}
	}
}

// A glider that flies towards a block makes the box shrink for a long time. That must not
// be taken as proof that the pattern never settles, if the collision lies within the limit.
func TestSettleLooksPastShrinking(t *testing.T) {
	p := analysis.Pattern{Cells: placed(t, "glider", 0, 0, "block", 20_000, 20_000)}
	for limit, want := range map[int64]analysis.Fate{70_000: analysis.Unsettled, 80_100: analysis.Extinct} {
		if got := must(analysis.Settle(t.Context(), p, limit, engine.Options{}))(t).Fate(); got != want {
			t.Errorf("within %d generations the fate is %s, not %s", limit, got, want)
		}
	}
}

func TestAHugeShipIsNotSplit(t *testing.T) {
	var fleet cells.Builder
	glider := pattern(t, "glider")
	for i := range int64(67_500) {
		one := glider.PlacedAt(cells.Point{X: i % 300 * 10, Y: i / 300 * 10})
		fleet.AddSet(one, one.Bounds())
	}
	c := analysis.Cycle{First: analysis.Pattern{Cells: fleet.Set()}, Period: 4, Move: cells.Point{X: 1, Y: 1}}
	if o := must(c.Outcome(t.Context(), "", engine.Options{}))(t); o.Kind != analysis.Spaceship || o.Objects != nil {
		t.Errorf("got %s with the objects %v", o.Kind, o.Objects)
	}
}
