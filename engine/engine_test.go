package engine

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"life/engine/cells"
	"life/engine/internal/oracle"
	"life/engine/rule"
)

func TestMain(m *testing.M) {
	// Properties are seeded; pass -rapid.seed to explore further.
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.nofailfile", "true")
	os.Exit(m.Run())
}

type fataler interface{ Fatal(args ...any) }

// must(f())(t) returns the value of f, and ends the test if f fails.
func must[T any](value T, err error) func(fataler) T {
	return func(t fataler) T {
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

// drawn reads rows of x and o, separated by slashes.
func drawn(picture string) cells.Set {
	var b cells.Builder
	for y, row := range strings.Split(picture, "/") {
		for x, c := range row {
			if c == 'x' {
				b.Add(cells.Point{X: int64(x), Y: int64(y)}, cells.Alive)
			}
		}
	}
	return b.Set()
}

const (
	glider     = "oox/xox/oxx"
	rPentomino = "oxx/xxo/oxo"
	acorn      = "oxooooo/oooxooo/xxooxxx"
	gosperGun  = "                        x/                      x x/            xx      xx            xx/" +
		"           x   x    xx            xx/xx        x     x   xx/xx        x   x xx    x x/" +
		"          x     x       x/           x   x/            xx"
)

// soup fills half of an area at random. Half of those cells are alive, and the rest have
// any state but dead.
func soup(seed uint64, area cells.Rect, states int) cells.Set {
	var b cells.Builder
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			seed = seed*6364136223846793005 + 1442695040888963407
			if seed>>63 == 0 {
				continue
			}
			state := cells.Alive
			if seed>>62&1 == 1 {
				state += cells.State(seed >> 40 % uint64(states-1))
			}
			b.Add(cells.Point{X: x, Y: y}, state)
		}
	}
	return b.Set()
}

// checkAgainstOracle advances in several uneven steps.
func checkAgainstOracle(t *rapid.T, f Frame, longest int64, algorithms ...Algorithm) {
	var universes []*Universe
	for _, a := range algorithms {
		u := must(Load(f, Options{Algorithm: a}))(t)
		defer u.Close()
		universes = append(universes, u)
	}
	want := f.Cells
	for _, n := range rapid.SliceOfN(rapid.Int64Range(1, longest), 1, 3).Draw(t, "steps") {
		want = oracle.Step(f.Rule, want, universes[0].Generation(), n)
		for i, u := range universes {
			if got := must(u.Next(context.Background(), n))(t); !got.Cells.Equal(want) {
				t.Fatalf("%q is wrong under %s at generation %d", algorithms[i], f.Rule, got.Generation)
			}
		}
	}
}

func TestPlaneMatchesOracle(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := randomFrame(t, nearRule(t))
		algorithms := []Algorithm{Auto, Dense, Tiles, HashLife}
		if StreamLife.check(f.Rule) == nil {
			algorithms = append(algorithms, StreamLife)
		}
		checkAgainstOracle(t, f, 17, algorithms...)
	})
}

func TestStreamLifeRefusesRulesWhoseLayersCannotBeKeptApart(t *testing.T) {
	for notation, want := range map[string]string{
		"B3/S23/C3":     "two states",
		"WireWorld":     "two states",
		"B01245/S0125":  "no birth on 0",
		"B3/S23:T20,20": "on the plane",
	} {
		_, err := Load(Frame{Rule: must(rule.Parse(notation))(t)}, Options{Algorithm: StreamLife})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", notation, err)
		}
	}
}

func TestGridsMatchOracle(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) { checkAgainstOracle(t, randomFrame(t, nearRule(t)+gridSuffix(t)), 17, Auto) })
}

func TestRangeRulesMatchOracle(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) { checkAgainstOracle(t, randomFrame(t, rangeRule(t)+gridSuffix(t)), 2, Auto) })
	rapid.Check(t, func(t *rapid.T) { checkAgainstOracle(t, randomFrame(t, rangeRule(t)), 2, Auto) })
}

// Counts above 16 bits, and margins of several words, need a long range.
func TestEveryShapeMatchesOracle(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for shape, letter := range shapeLetters {
		for _, reach := range []int{1, 2, 3, 12} {
			n := rule.Neighbourhood{Shape: rule.Shape(shape), Range: reach}
			for letter == '@' && len(n.Mask) < reach*(reach+1) {
				n.Mask += fmt.Sprintf("%x", random.IntN(16))
			}
			// Under parity, a single cell that is counted wrongly shows.
			var odd rule.Counts
			for count := 1; count <= n.Size(); count += 2 {
				odd = append(odd, rule.Interval{Min: count, Max: count})
			}
			r, err := rule.Rule{}.WithCounting(rule.Counting{Neighbourhood: n, Birth: odd, Survival: odd})
			if err != nil {
				t.Fatal(err)
			}
			var soup cells.Builder
			for range 30 {
				soup.Add(cells.Point{X: 60 + random.Int64N(8), Y: random.Int64N(8)}, cells.Alive)
			}
			f := Frame{Rule: r, Cells: soup.Set()}
			got, err := Step(t.Context(), f, 1, Options{})
			if err != nil || !got.Cells.Equal(oracle.Step(r, f.Cells, 0, 1)) {
				t.Errorf("N%c at range %d differs from the oracle (%v)", letter, reach, err)
			}
		}
	}
}

func TestLongRangesMatchOracle(t *testing.T) {
	for _, notation := range []string{"R64,C0,S0-30,B28-31,NM", "R150,C0,S1-29,B30-40,NC", "R190,C0,S1-29,B30-40,NN"} {
		f := Frame{Rule: must(rule.Parse(notation + ":P12,5"))(t), Cells: soup(1, cells.Box(0, 0, 12, 5), 2)}
		if got := must(Step(t.Context(), f, 1, Options{}))(t); !got.Cells.Equal(oracle.Step(f.Rule, f.Cells, 0, 1)) {
			t.Errorf("%s is wrong", notation)
		}
	}
	// Each cell of a full torus has 257²-1 neighbours.
	f := Frame{Rule: must(rule.Parse("R128,C0,S66048,B0,NM:T260,260"))(t)}
	if got := must(Step(t.Context(), f, 2, Options{}))(t); got.Cells.Population().Int64() != 260*260 {
		t.Errorf("%d cells survive on a full torus", got.Cells.Population())
	}
}

func TestComposition(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		notation := rapid.OneOf(rapid.Custom(nearRule), rapid.Custom(rangeRule)).Draw(t, "rule")
		if rapid.Bool().Draw(t, "bounded") {
			notation += gridSuffix(t)
		}
		f := randomFrame(t, notation)
		ctx := context.Background()
		a, b := rapid.Int64Range(0, 150).Draw(t, "a"), rapid.Int64Range(0, 150).Draw(t, "b")
		twice := must(Step(ctx, must(Step(ctx, f, a, Options{}))(t), b, Options{}))(t)
		if once := must(Step(ctx, f, a+b, Options{}))(t); !once.Cells.Equal(twice.Cells) || once.Generation != twice.Generation {
			t.Fatalf("%d then %d generations differ from %d", a, b, a+b)
		}
	})
}

// A tile is skipped when it repeats, which must hold however the steps are cut,
// and when odd generations follow another table than even ones.
func TestTilesSkipOnlyWhatRepeats(t *testing.T) {
	times := func(count int, step int64) []int64 { return slices.Repeat([]int64{step}, count) }
	steps := slices.Concat(times(30, 1), times(6, 3), []int64{100, 37}, times(5, 1), times(2, 2), times(5, 1), times(5, 2), times(5, 3))
	for _, notation := range []string{"B3/S23", "B2-a/S12", "B3/S23/C3", "B014-k567/S13", "B0134-k67/S0", "B0234-k56/S12"} {
		for seed := range uint64(24) {
			f := Frame{Rule: must(rule.Parse(notation))(t), Cells: soup(seed, cells.Box(20, 20, 3+int64(seed/4), 1+int64(seed%4)), 2)}
			tiled := must(Load(f, Options{Algorithm: Tiles}))(t)
			plain := must(Load(f, Options{Algorithm: Dense}))(t)
			for _, n := range steps {
				if !must(tiled.Next(t.Context(), n))(t).Cells.Equal(must(plain.Next(t.Context(), n))(t).Cells) {
					t.Fatalf("%s, soup %d, differs at generation %d", notation, seed, plain.Generation())
				}
			}
			tiled.Close()
			plain.Close()
		}
	}
}

// Large soups bring in several cores, sweeps, collections and changes of algorithm.
func TestEnginesAgreeOnLargeSoups(t *testing.T) {
	for _, notation := range []string{"B3/S23", "B36/S23", "B3/S2-i34q", "B3/S23/C3", "B01245/S0125"} {
		f := Frame{Rule: must(rule.Parse(notation))(t), Cells: soup(7, cells.Box(-150, -100, 400, 330), 2)}
		const n = 301
		want := must(Step(t.Context(), f, n, Options{Algorithm: Dense, Siblings: 1}))(t).Cells
		asTree := must(Step(t.Context(), f, 1, Options{Algorithm: HashLife}))(t)
		for _, options := range []Options{{Algorithm: Dense}, {Algorithm: Tiles}, {Algorithm: HashLife, MaxMemory: 6 << 20}, {}} {
			if got := must(Step(t.Context(), asTree, n-1, options))(t); !got.Cells.Equal(want) {
				t.Errorf("%s differs with %+v", notation, options)
			}
		}
	}
}

func TestTorusAgreesOnOneCoreAndAll(t *testing.T) {
	for _, notation := range []string{"B3/S23:T700,515", "345/2/4:P700,515", "B3/S23:K700*,515", "bosco:T700,515"} {
		f := Frame{Rule: must(rule.Parse(notation))(t)}
		f.Cells = soup(3, f.Extent(), 2)
		u := must(Load(f, Options{Siblings: 1}))(t)
		for range 21 {
			must(u.Next(t.Context(), 1))(t)
		}
		if !must(Step(t.Context(), f, 21, Options{}))(t).Cells.Equal(must(u.Frame())(t).Cells) {
			t.Errorf("%s differs", notation)
		}
		u.Close()
	}
}

// A nearly empty grid is stepped as islands, which meet its edges and seams,
// and may grow until it is not.
func TestSparseGridsAgreeWithDense(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		notation := rapid.SampledFrom([]string{"B3/S23", "B3/S23", "B36/S23", "B2/S", "/2/3", "B3/S2-i34q", "R2,C0,S5-9,B6-8,NM"}).Draw(t, "rule")
		size := rapid.SampledFrom([]cells.Point{{X: 1500, Y: 1001}, {X: 20_000, Y: 70}, {X: 130, Y: 9000}}).Draw(t, "size")
		suffix := fmt.Sprintf(":%s%d,%d", rapid.SampledFrom([]string{"T", "T", "P"}).Draw(t, "kind"), size.X, size.Y)
		f := Frame{Rule: must(rule.Parse(notation + suffix))(t)}
		near := func(side int64) int64 {
			return (side + rapid.Int64Range(-90, 90).Draw(t, "offset")%side) % side
		}
		var pieces []cells.Set
		for range rapid.IntRange(1, 4).Draw(t, "pieces") {
			piece := drawn(rapid.SampledFrom([]string{glider, rPentomino, "xxo/xox/xoo", "x  x/    x/x   x/ xxxx", "xxx/xxx/xxx"}).Draw(t, "piece"))
			pieces = append(pieces, piece.Translate(cells.Point{X: near(size.X), Y: near(size.Y)}))
		}
		f.Cells = union(pieces...).Clip(f.Extent())
		n := rapid.SampledFrom([]int64{1, 33, 70, 400}).Draw(t, "n")
		want := must(Step(context.Background(), f, n, Options{Algorithm: Dense}))(t)
		if !must(Step(context.Background(), f, n, Options{}))(t).Cells.Equal(want.Cells) {
			t.Fatalf("%s differs", f.Rule)
		}
	})
}

// Some lone cells make the grid start dense. They die at once, so it must move to islands.
func TestAGliderLapsALargeTorusAtOnce(t *testing.T) {
	f := Frame{Rule: must(rule.Parse("B3/S23:T900,899"))(t)}
	f.Cells = union(drawn(glider), drawn(strings.Repeat("//        x", 400)))
	const n, moves int64 = 1e18, 1e18 / 4
	if got := must(Step(t.Context(), f, n, Options{}))(t).Cells; !got.Equal(drawn(glider).Translate(cells.Point{X: moves % 900, Y: moves % 899})) {
		t.Errorf("it is at %v", got.Bounds())
	}
}

func TestKnownPopulations(t *testing.T) {
	for _, c := range []struct {
		picture, rule string
		n             int64
		want          string
	}{
		{rPentomino, "life", 1103, "116"},
		{acorn, "life", 5206, "633"},
		{acorn, "life", 1e15, "633"},
		{gosperGun, "life", 1e12, "166666666713"},
		{glider, "life", 1e18, "5"},
		{glider, "life:T50,70", 1e18, "5"},
		{"x  x/    x/x   x/ xxxx", "life:T0,20", 1e18, "9"},
		{"x", "replicator", 1<<40 - 1, "2014876366023648950091776"}, // (5×4^k + (-2)^(k+1)) / 3
	} {
		f := Frame{Rule: must(rule.Parse(c.rule))(t), Cells: drawn(c.picture)}
		if got := must(Step(t.Context(), f, c.n, Options{}))(t).Cells.Population().String(); got != c.want {
			t.Errorf("%s under %s has %s cells after %d, want %s", c.picture, c.rule, got, c.n, c.want)
		}
	}
}

func TestWorkThatCannotFitFails(t *testing.T) {
	f := Frame{Rule: must(rule.Parse("B34/S34"))(t), Cells: soup(1, cells.Box(0, 0, 200, 200), 2)}
	for _, a := range []Algorithm{Auto, Dense, Tiles, HashLife, StreamLife} {
		u := must(Load(f, Options{Algorithm: a, MaxMemory: 200 << 10}))(t)
		if _, ok := errors.AsType[*MemoryError](u.Advance(t.Context(), 1e9)); !ok {
			t.Errorf("%q did not run out of memory", a)
		}
		if want := must(Step(t.Context(), f, u.Generation(), Options{}))(t); !must(u.Frame())(t).Cells.Equal(want.Cells) {
			t.Errorf("%q lost the last generation that it reached", a)
		}
		u.Close()
	}
}

// A soup as a tree is many times its size in tiles, or in HashLife itself.
func TestTurningIntoATreeKeepsToTheCap(t *testing.T) {
	if testing.Short() {
		t.Skip("the soup is large")
	}
	f := Frame{Cells: soup(1, cells.Box(0, 0, 3400, 3400), 2)}
	_, err := Step(t.Context(), f, 1, Options{Algorithm: HashLife, MaxMemory: 32 << 20})
	if _, ok := errors.AsType[*MemoryError](err); !ok {
		t.Errorf("got %v", err)
	}
}

func TestCancellingKeepsTheGenerationReached(t *testing.T) {
	for _, notation := range []string{"B34/S34", "B34/S34:T300,300", "bosco:T300,300", "B34/S34:T300,0"} {
		f := Frame{Rule: must(rule.Parse(notation))(t), Cells: soup(1, cells.Box(0, 0, 300, 300), 2)}
		ctx, cancel := context.WithCancel(t.Context())
		u := must(Load(f, Options{Progress: func(int64) { go cancel() }}))(t)
		if err := u.Advance(ctx, 1e15); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: got %v", notation, err)
		}
		if want := must(Step(t.Context(), f, u.Generation(), Options{}))(t); !must(u.Frame())(t).Cells.Equal(want.Cells) {
			t.Errorf("%s is wrong after cancelling", notation)
		}
		u.Close()
		cancel()
	}
}
