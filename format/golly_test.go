package format

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"life/engine"
	"life/engine/cells"
	"life/engine/rule"
	"life/engine/rule/ruletable"
)

const gollyPatterns, gollyRules = "/usr/share/golly/Patterns", "/usr/share/golly/Rules/"

func needGolly(t *testing.T) {
	t.Helper()
	if _, err := exec.LookPath("bgolly"); err != nil {
		t.Skip("bgolly is not installed")
	}
}

// golly steps a file with bgolly. Only its macrocell output has a position, and
// it cannot write that for a range rule or for birth on 0.
func golly(t *testing.T, path, algorithm, extension string, generations int64, table *ruletable.Table) engine.Frame {
	t.Helper()
	out := filepath.Join(t.TempDir(), "out"+extension)
	log, err := exec.CommandContext(t.Context(), "bgolly", "-q", "-q", "-s", gollyRules, "-a", algorithm, "-m", fmt.Sprint(generations), "-o", out, path).CombinedOutput()
	if _, missing := os.Stat(out); err != nil || missing != nil {
		t.Fatalf("bgolly: %v\n%s", err, log)
	}
	r := readFrom(strings.NewReader(contentOf(t, out)), ReadOptions{Table: table, Tables: gollyTables{}})
	if r.err != nil {
		t.Fatal(r)
	}
	return r.frames[0].Frame
}

// gollyTables finds the tables that come with Golly.
type gollyTables struct{}

func (gollyTables) Places() []string { return []string{gollyRules} }

func (gollyTables) Resolve(name string) (rule.Rule, bool, error) {
	text, missing := os.ReadFile(gollyRules + name + ".rule")
	if missing != nil {
		return rule.Rule{}, false, nil //nolint:nilerr // it is not found
	}
	t, err := ruletable.Parse(string(text))
	if err != nil {
		return rule.Rule{}, false, err
	}
	return rule.FromTable(t), true, nil
}

func saved(t *testing.T, f engine.Frame, format Format) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "in."+string(format))
	if err := os.WriteFile(path, []byte(mustWrite(t, format, f)), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

var vonNeumannsRules = []string{"JvN29", "Nobili32", "Hutton32"}

func isVonNeumanns(r rule.Rule) bool {
	return r.RuleTable() != nil && slices.Contains(vonNeumannsRules, r.RuleTable().Name())
}

// A soup soon loses most of its signals, so a large one is compared after a single step too.
func TestVonNeumannSoupsAgainstGolly(t *testing.T) {
	needGolly(t)
	for i, name := range vonNeumannsRules {
		for _, grid := range []string{"", ":T60,50"} {
			t.Run(name+grid, func(t *testing.T) {
				t.Parallel()
				f := engine.Frame{Rule: mustRule(t, name+grid)}
				area := cells.Box(0, 0, 300, 300).Intersect(engine.Area(f.Rule.Grid()))
				f.Cells = soup(rand.New(rand.NewPCG(2, uint64(i))), area, 0.9, f.Rule.States())
				path := saved(t, f, RLE)
				agreesWithGolly(t, f, path, 1, false)
				agreesWithGolly(t, f, path, 8, false)
			})
		}
	}
}

// agreesWithGolly steps f, which is what the file holds, both here and there.
func agreesWithGolly(t *testing.T, f engine.Frame, path string, n int64, marked bool) (positioned bool) {
	t.Helper()
	algorithm, extension := "HashLife", ".mc"
	switch {
	case isVonNeumanns(f.Rule):
		algorithm = "JvN"
	case marked, f.Rule.Family() == rule.RuleTable:
		algorithm = "RuleLoader"
	case f.Rule.Range() > 1, strings.Contains(path, "Larger-than-Life"): // where one file has range 1
		algorithm, extension = "Larger than Life", ".rle"
	case f.Rule.States() > 2:
		algorithm = "Generations"
	case f.Rule.BirthOnZero():
		algorithm, extension = "QuickLife", ".rle"
	}
	got, want := mustStep(t, f, n), golly(t, path, algorithm, extension, f.Generation+n, f.Rule.RuleTable())
	positioned = extension == ".mc"
	if !positioned {
		got.Cells, want.Cells = shapeOf(got.Cells), shapeOf(want.Cells)
	}
	want.Generation = got.Generation
	if !got.Cells.Equal(want.Cells) {
		t.Errorf("after %d generations:\n%s\nbgolly has\n%s", n, describe(got), describe(want))
	}
	return positioned
}

func TestGollyCollection(t *testing.T) {
	needGolly(t)
	var paths []string
	if err := filepath.WalkDir(gollyPatterns, func(path string, _ fs.DirEntry, err error) error {
		if format := OfFile(path); format == RLE || format == Macrocell || format == MCell {
			paths = append(paths, path)
		}
		return err
	}); err != nil {
		t.Skip(err)
	}
	var lock sync.Mutex
	counts := map[string]int{}
	t.Cleanup(func() { t.Log(len(paths), counts) })
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			outcome := checkGollyFile(t, path)
			lock.Lock()
			defer lock.Unlock()
			counts[string(OfFile(path))+" "+outcome]++
		})
	}
}

func checkGollyFile(t *testing.T, path string) (outcome string) {
	r := readFrom(strings.NewReader(contentOf(t, path)), ReadOptions{File: path, Tables: gollyTables{}})
	if r.err != nil {
		t.Fatal(r)
	}
	f := r.frames[0].Frame // Golly reads no further
	if testing.Short() && (f.Rule.Range() > 100 || populationExceeds(f, 100_000)) {
		t.Skip("slow")
	}
	generations := int64(100)
	if f.Rule.Family() == rule.RuleTable && populationExceeds(f, 10_000) && os.Getenv("LIFE_CORPUS") == "" {
		generations = 4 // bgolly takes seconds over each of these
	}
	marked := strings.Contains(strings.Join(r.warnings, ""), "LifeHistory")
	if !marked && r.warnings != nil {
		t.Error(r.warnings)
	}
	if marked {
		withMarks := readFrom(strings.NewReader(contentOf(t, path)), ReadOptions{Table: ruletable.BuiltIn("LifeHistory")})
		agreesWithGolly(t, withMarks.frames[0].Frame, path, 100, false)
	}
	switch positioned := agreesWithGolly(t, f, path, generations, marked); {
	case marked:
		return "same with marks and without"
	case f.Rule.Family() == rule.RuleTable:
		return "same under a table"
	case positioned:
		return "same"
	}
	return "same shape"
}

func TestSoupsAgainstGolly(t *testing.T) {
	needGolly(t)
	rules := []string{
		"B3/S23", "B03/S23", "B013/S0124", "B0123478/S34678", "B02/S1V", "B01/S1234V", "B02/S12H", "B02-a3/S1e23",
		"W30", "W110", "W254", "R1,C0,S1-2,B2,NX", "R1,C0,S1,B1-2,N3", "R1,C0,S1-2,B2,N@9c",
		"B2o/S2m34H", "B2-p3o4m/S13-o4p/C4H", "B2-a/S12", "B2ce3aiy4w/S1c2-k3-q4nt5r6k7e", "B13/S012V", "B2/S34H", "/2/3", "345/2/4", "2/13/21", "12/2-a34/256", "12/24/4H", "1/13/5V",
		"MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA",
		"MAPBRYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAQA", "MAPFgFoF2gXgH5oF4B+gH4A6A", "MAPaHmXFg",
	}
	for _, grid := range []string{
		"P31,20", "T31,20", "T30+5,21", "T30-7,21", "T31,20+3", "T31,20-1", "K31*,20", "K31,20*", "K30*+1,21", "K31,20*+1", "K30*+3,20",
		"C31,20", "S25", "T0,20", "T31,0", "P0,21", "P30,0",
	} {
		rules = append(rules, "B3/S23:"+grid, "B2-a/S12:"+grid, "345/2/4:"+grid, "B2/S34H:"+grid, "W30:"+grid)
	}
	for _, grid := range []string{"", ":T40,31", ":P41,30"} {
		for _, notation := range []string{
			"R5,C0,M1,S34..58,B34..45,NM", "R2,C0,M0,S3..6,B4..5,NN", "R3,C0,M1,S10..20,B11..15,NC", "R2,C5,M1,S5..12,B6..9,NM", "R4,C255,M0,S9..25,B12..20,NC", "R3,C3,M1,S5..12,B6..9,NN",
		} {
			rules = append(rules, notation+grid)
		}
	}
	for i, notation := range rules {
		t.Run(strings.ReplaceAll(notation[max(len(notation)-40, 0):], "/", "_"), func(t *testing.T) {
			t.Parallel()
			f := engine.Frame{Rule: mustRule(t, notation), Name: "soup", Comments: []string{"a comment"}, Revision: 2}
			f.Cells = soup(rand.New(rand.NewPCG(1, uint64(i))), cells.Box(-3, -5, 50, 50).Intersect(engine.Area(f.Rule.Grid())), 0.45, f.Rule.States())
			agreesWithGolly(t, f, saved(t, f, RLE), 7, false)
			if f.Rule.BirthOnZero() {
				agreesWithGolly(t, f, saved(t, f, RLE), 12, false)
			}
			// bgolly steps even its own macrocell files wrongly under a lopsided MAP rule.
			f = mustStep(t, f, 3)
			if f.Rule.Range() == 1 && !f.Rule.BirthOnZero() && !strings.HasPrefix(f.Rule.String(), "MAP") {
				agreesWithGolly(t, f, saved(t, f, Macrocell), 20, false)
			} else {
				agreesWithGolly(t, f, saved(t, f, RLE), 4, false)
			}
		})
	}
}
