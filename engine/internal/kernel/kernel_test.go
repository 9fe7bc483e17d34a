package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"

	"life/engine/rule"
)

func parse(t testing.TB, notation string) rule.Rule {
	r, err := rule.Parse(notation)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// stepRows returns each row of a random grid, one generation on.
func stepRows(t *testing.T, k Kernel, cols, rows int) (result []uint64) {
	random := rand.New(rand.NewPCG(1, 2))
	l := k.LayoutFor(cols)
	var next, current [][]uint64
	for range k.Planes() {
		plane := make([]uint64, (rows+2*l.Reach+SpareRows)*l.Pitch)
		for y := range rows + 2*l.Reach {
			for x := range l.Words + 2*l.Margin {
				plane[y*l.Pitch+x] = random.Uint64()
			}
		}
		current = append(current, plane)
		next = append(next, make([]uint64, len(plane)))
	}
	k.NewStepper().Rows(t.Context(), next, current, l, rows, 1)
	for _, plane := range next {
		for y := range rows {
			result = append(result, plane[(y+l.Reach)*l.Pitch+l.Margin:][:l.Words]...)
		}
	}
	return result
}

// stepTiles returns some random tiles, stepped, and their groups.
func stepTiles(k TileKernel, n int) ([]uint64, [18]Group) {
	var directory Directory
	random := rand.New(rand.NewPCG(1, 2))
	size := k.Planes() * TileWords
	next := make([]uint64, len(directory)*size)
	current := make([]uint64, len(directory)*size)
	for i := range directory {
		directory[i] = uint32(i * size)
	}
	for tile := range slices.Chunk(current, TileWords) {
		for y := range random.IntN(TileSide + 1) {
			AddTileRow(tile, y, random.Uint64()>>(40+random.IntN(24)))
		}
	}
	// Each group has two tiles far apart, so that what one wakes does not hide the other.
	var (
		groups [18]Group
		all    []*Group
	)
	entry := func(i int) int { return (i/6%6+1)*DirectorySide + i%6 + 1 }
	for i := range groups {
		groups[i] = Group{Directory: directory, Woken: 1<<entry(i) | 1<<entry(i+18)}
		all = append(all, &groups[i])
	}
	k.NewTileStepper().Tiles(next, current, all, 1, n)
	return next, groups
}

// stepLeaves returns the middles of two squares of random leaves, n generations on.
func stepLeaves(k Kernel, n int) []Leaf {
	random := rand.New(rand.NewPCG(1, 2))
	planes := uint32(k.Planes())
	store := make([]Leaf, 5*planes)
	for i := range store {
		store[i] = Leaf{random.Uint64(), random.Uint64(), random.Uint64(), random.Uint64()}
	}
	out := make([]Leaf, 2*planes)
	k.NewStepper().Leaves(out, store, [][4]uint32{{0, planes, 2 * planes, 3 * planes}, {4 * planes, 0, 0, planes}}, 1, n)
	return out
}

// measures returns the measures that a back end gives some random tiles.
func measures(t *testing.T, b *backEnd) []Measure {
	var directory Directory
	for i := range directory {
		directory[i] = uint32(i * TileWords)
	}
	store, _ := stepTiles(newBitwise(parse(t, "B3/S23"), &portable), TileRim)
	all := make([]Measure, len(directory))
	b.measure(all, store, &directory, ^uint64(1))
	return all
}

func TestBackEndsAgreeWithPortable(t *testing.T) {
	if len(assemblyBackEnds()) == 0 {
		t.Skip("only the portable back end runs here")
	}
	notations := []string{
		// These are rules of counts, and the last two have birth on 0.
		"B3/S23", "B368/S0245", "B12457/S13678", "B0123478/S01234678", "B026/S1",
		// These need a network of gates.
		"B3/S2-i34q", "B245/S3H", "B0134-k67/S0",
		// These have decaying states.
		"345/2/4", "23/3/256",
		// These have longer ranges, with counts of each width.
		"bosco", "R10,C3,M1,S111..221,B111..221,NN", "R5,C0,M1,S27..46,B27..36,NC", "R130,C0,S34000-34100,B33900-34050,NM",
		"R6,C0,S20-26,B22-25,N*", "R12,C0,S220-240,B225-235,NH", "R2,C0,S3-5,B4,N@891c91",
	}
	for _, b := range assemblyBackEnds() {
		if !slices.Equal(measures(t, b), measures(t, &portable)) {
			t.Errorf("%s gives other measures", b.name)
		}
		for _, notation := range notations {
			t.Run(b.name+" "+notation, func(t *testing.T) {
				r := parse(t, notation)
				got, want := newBitwise(r, b), newBitwise(r, &portable)
				compareRows(t, got, want)
				if r.Range() == 1 {
					compareTilesAndLeaves(t, got, want)
				}
			})
		}
	}
}

func compareRows(t *testing.T, got, want Kernel) {
	// The sizes end at every place in a vector and in an unrolled loop.
	for words := 1; words <= widestVector+1; words++ {
		cols, rows := 64*words, words+words%2*columnHeight
		if !slices.Equal(stepRows(t, got, cols, rows), stepRows(t, want, cols, rows)) {
			t.Errorf("a grid of %d×%d cells differs", cols, rows)
		}
	}
}

func compareTilesAndLeaves(t *testing.T, got, want TileKernel) {
	for n := 1; n <= TileRim; n++ {
		gotTiles, gotGroups := stepTiles(got, n)
		wantTiles, wantGroups := stepTiles(want, n)
		if !slices.Equal(gotTiles, wantTiles) || gotGroups != wantGroups {
			t.Errorf("tiles differ after %d generations", n)
		}
		if !slices.Equal(stepLeaves(got, 2*n), stepLeaves(want, 2*n)) {
			t.Errorf("leaves differ after %d generations", 2*n)
		}
	}
}

func TestRulesThatTakeTurnsAreCompiledOnce(t *testing.T) {
	first, second := For(parse(t, "tlife")), For(parse(t, "highlife"))
	if For(parse(t, "B3/S2-i34q")) != first || For(parse(t, "23/36")) != second {
		t.Error("a rule was compiled again")
	}
	for side := range int64(2 * recentKernels) {
		For(rule.Rule{}.WithGrid(rule.Grid{Cols: side}))
	}
	if len(recent.kernels) != recentKernels {
		t.Errorf("%d kernels are kept", len(recent.kernels))
	}
}
