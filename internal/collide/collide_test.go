package collide

import (
	"runtime"
	"slices"
	"strings"
	"testing"

	"life/engine"
	"life/engine/analysis"
	"life/engine/cells"
	"life/internal/forms"
)

// drawn reads rows that are parted by "/", with "x" for a live cell.
func drawn(rows string) cells.Set {
	var b cells.Builder
	for y, row := range strings.Split(rows, "/") {
		for x, symbol := range row {
			if symbol == 'x' {
				b.Add(cells.Point{X: int64(x), Y: int64(y)}, cells.Alive)
			}
		}
	}
	return b.Set()
}

const (
	glider     = "..x/x.x/.xx"
	lwss       = "x..x/....x/x...x/.xxxx"
	block      = "xx/xx"
	blinker    = "xxx"
	beehive    = ".xx/x..x/.xx"
	boat       = "xx/x.x/.x"
	eater      = "xx/x.x/..x/..xx"
	jam        = "...xx/..x..x/x..x.x/x...x/x/...x/.xx"
	rPentomino = ".xx/xx/.x"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func collisions(t *testing.T, a, b analysis.Pattern, options Options) (all []cells.Set) {
	t.Helper()
	visitor := must(NewVisitor(t.Context(), b, engine.Options{}))
	for both, err := range must(visitor.Meet(t.Context(), a, options)).Collisions(t.Context()) {
		all = append(all, must(both, err))
	}
	return all
}

func conway(rows string) analysis.Pattern { return analysis.Pattern{Cells: drawn(rows)} }

func TestKnownCounts(t *testing.T) {
	for _, c := range []struct {
		a                 string
		all, leaveNothing int
	}{{glider, 71, 28}, {block, 6, 3}, {blinker, 12, 3}, {beehive, 13, 4}, {boat, 25, 8}} {
		all := collisions(t, conway(c.a), conway(glider), Options{Generations: 100})
		leaveNothing := 0
		for _, both := range all {
			if must(engine.Step(t.Context(), engine.Frame{Cells: both}, 600, engine.Options{})).Cells.Empty() {
				leaveNothing++
			}
		}
		if len(all) != c.all || leaveNothing != c.leaveNothing {
			t.Errorf("%s has %d collisions, of which %d leave nothing; want %d and %d", c.a, len(all), leaveNothing, c.all, c.leaveNothing)
		}
	}
}

func TestEaterEatsGlider(t *testing.T) {
	eats := func(both cells.Set) bool {
		later := must(engine.Step(t.Context(), engine.Frame{Cells: both}, 20, engine.Options{}))
		return later.Cells.Equal(both.Minus(drawn(glider)))
	}
	if !slices.ContainsFunc(collisions(t, conway(glider), conway(eater), Options{Generations: 100, Survives: true}), eats) {
		t.Error("in no collision does the eater eat the glider")
	}
}

func TestCommutesWithTurning(t *testing.T) {
	t.Parallel()
	// The R-pentomino has no symmetry, so no two placements are one collision, and each must turn with it.
	options := Options{Generations: 3}
	plain := collisions(t, conway(rPentomino), conway(glider), options)
	for o := range cells.Orientations {
		move := func(set cells.Set) cells.Set { return set.Orient(o).Translate(cells.Point{X: 1 << 59, Y: -9}) }
		a := analysis.Pattern{Cells: move(drawn(rPentomino))}
		b := analysis.Pattern{Cells: drawn(glider).Orient(o)}
		got := map[string]bool{}
		for _, both := range collisions(t, a, b, options) {
			got[forms.Key(both)] = true
		}
		isMissing := func(both cells.Set) bool { return !got[forms.Key(move(both))] }
		if len(got) == 0 || len(got) != len(plain) || slices.ContainsFunc(plain, isMissing) {
			t.Errorf("the %d collisions in orientation %d are not the %d turned", len(got), o, len(plain))
		}

		a = analysis.Pattern{Cells: move(drawn(glider))}
		if count := len(collisions(t, a, b, options)); count != 71 {
			t.Errorf("two gliders have %d collisions in orientation %d", count, o)
		}
	}
}

func TestOrderIsTheSameOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, a := range []string{lwss, blinker, rPentomino} {
		runtime.GOMAXPROCS(1)
		alone := collisions(t, conway(a), conway(glider), Options{Generations: 8})
		runtime.GOMAXPROCS(5)
		shared := collisions(t, conway(a), conway(glider), Options{Generations: 8})
		if len(alone) == 0 || !slices.EqualFunc(alone, shared, cells.Set.Equal) {
			t.Errorf("the collisions of %s come in another order", a)
		}
	}
}
