package soup

import (
	"maps"
	"reflect"
	"runtime"
	"slices"
	"testing"

	"life/engine/analysis"
	"life/engine/cells"
	"life/engine/rule"
)

func TestSymmetries(t *testing.T) {
	type shape struct {
		orientations int64 // how many leave a soup as it is
		cols, rows   int64 // of a soup whose random part is 16×16
	}
	want := map[string]shape{
		"C1": {1, 16, 16}, "C2_1": {2, 31, 31}, "C2_2": {2, 31, 32}, "C2_4": {2, 32, 32}, "C4_1": {4, 31, 31}, "C4_4": {4, 32, 32},
		"D2_+1": {2, 16, 31}, "D2_+2": {2, 16, 32}, "D2_x": {2, 16, 16}, "D4_+1": {4, 31, 31}, "D4_+2": {4, 31, 32}, "D4_+4": {4, 32, 32},
		"D4_x1": {4, 31, 31}, "D4_x4": {4, 32, 32}, "D8_1": {8, 31, 31}, "D8_4": {8, 32, 32},
	}
	for _, name := range Symmetries() {
		for _, rows := range []int64{16, 11} {
			recipe := Recipe{Symmetry: Symmetry(name), Rows: rows, Cols: 16, Probability: 0.5}
			soup := recipe.Make(1)
			var kept int64
			for o := range cells.Orientations {
				if soup.Orient(o).PlacedAt(cells.Point{}).Equal(soup) {
					kept++
				}
			}
			box := soup.Bounds()
			if box != recipe.Box() {
				t.Errorf("%s with %d rows fills %v, want %v", name, rows, box, recipe.Box())
			}
			if kept != want[name].orientations {
				t.Errorf("%s with %d rows is kept by %d orientations, want %+v", name, rows, kept, want[name])
			}
			if got := (shape{kept, box.Cols(), box.Rows()}); rows == 16 && got != want[name] {
				t.Errorf("%s is %+v, want %+v", name, got, want[name])
			}
		}
	}
}

func TestValuesWithUnsetFieldsDoNotPanic(t *testing.T) {
	unsized := Recipe{Root: new("a")}
	sized := Recipe{Root: new("a"), Rows: RootSide, Cols: RootSide, Probability: 0.5}
	if !unsized.Make(1).Equal(sized.Make(1)) {
		t.Error("a root without a size makes another soup")
	}
	part := search(t, sized, "life", Range{0, 2})
	sum := Result{Rule: part.Rule, Recipe: sized}
	if err := sum.Add(part); err != nil || !maps.Equal(sum.Census, part.Census) {
		t.Errorf("adding to an empty result gave %v, %v", sum.Census, err)
	}
}

func search(t testing.TB, recipe Recipe, notation string, soups Range) *Result {
	t.Helper()
	r, err := rule.Parse(notation)
	if err != nil {
		t.Fatal(err)
	}
	s, err := NewSearch(recipe, r)
	if err != nil {
		t.Fatal(err)
	}
	result := s.NewResult(soups.First)
	for part, err := range s.Run(t.Context(), soups) {
		if err == nil {
			err = result.Add(part)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return result
}

func TestASearchAgreesWithOutcomes(t *testing.T) {
	for notation, symmetry := range map[string]Symmetry{
		"life":        "C1",
		"B3/S23":      "D4_+1",
		"highlife":    "C1",
		"B3/S2-i34q":  "C2_2",
		"B2/S34H":     "C1",
		"B013568/S01": "C1",
	} {
		t.Run(notation, func(t *testing.T) {
			t.Parallel()
			recipe := Recipe{Symmetry: symmetry, Rows: 7, Cols: 7, Probability: 0.5}
			got := search(t, recipe, notation, Range{5, 25})
			r, _ := rule.Parse(notation)
			want := newResult(got.Rule, recipe, 5)
			for n := range got.Soups {
				limit := int64(analysis.DefaultHorizon)
				if slices.Contains(got.Unsettled, 5+n) {
					limit = 200 // An explosion would take the whole budget.
				}
				o, err := analysis.Foresee(t.Context(), analysis.Pattern{Cells: recipe.Make(5 + n), Rule: r}, limit, oneCore)
				if err != nil {
					t.Fatal(err)
				}
				want.addSoup(ending{o.Objects, o.Lifespan, o.Growth > 0})
			}
			if !reflect.DeepEqual(got, want) || len(got.Census) == 0 {
				t.Errorf("got  %+v\nwant %+v", got, want)
			}
		})
	}
}

func TestPartsOnAnyCoresAddUpToTheWhole(t *testing.T) {
	recipe := Recipe{Symmetry: Asymmetric, Rows: 10, Cols: 10, Probability: 0.5}
	whole := search(t, recipe, "life", Range{100, 300})
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(7))
	sum := search(t, recipe, "life", Range{300, 100})
	if err := sum.Add(search(t, recipe, "life", Range{100, 50})); err != nil || !slices.Equal(sum.Ranges, []Range{{100, 50}, {300, 100}}) {
		t.Fatalf("got %v, %v", sum.Ranges, err)
	}
	census := maps.Clone(sum.Census)
	if err := sum.Add(search(t, recipe, "life", Range{299, 2})); err == nil || !maps.Equal(census, sum.Census) {
		t.Errorf("an overlap gave %v", err)
	}
	if err := sum.Add(search(t, recipe, "life", Range{150, 150})); err != nil || !reflect.DeepEqual(sum, whole) {
		t.Errorf("got  %+v, %v\nwant %+v", sum, err, whole)
	}
}

func TestSoupsThatNeverSettleAreLeft(t *testing.T) {
	var tenCells cells.Builder // These grow into a switch engine, which is a puffer.
	for y, row := range []uint64{0x40, 0xd0, 0x50, 0x10, 0x04, 0x05} {
		tenCells.AddWords(cells.Point{Y: int64(y)}, []uint64{row})
	}
	recipe := Recipe{Symmetry: Asymmetric, Rows: 16, Cols: 16, Probability: 0.5}
	s, _ := NewSearch(recipe, rule.Rule{})
	if e, err := s.newRunner().settle(t.Context(), tenCells.Set(), -1); err != nil || !e.grows || e.objects != nil {
		t.Errorf("a puffer gave %+v, %v", e, err)
	}
	mirrored := Recipe{Symmetry: "D2_+1", Rows: 16, Cols: 16, Probability: 0.5}
	if r := search(t, mirrored, "life", Range{1308, 1}); !slices.Equal(r.Growing, []uint64{1308}) {
		t.Errorf("two puffers that fly apart gave %+v", r)
	}
	if r := search(t, recipe, "B2/S", Range{0, 3}); !slices.Equal(r.Unsettled, []uint64{0, 1, 2}) || r.UnsettledCount != 3 || len(r.Census) > 0 {
		t.Errorf("an explosion gave %+v", r)
	}
}
