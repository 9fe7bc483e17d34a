package engine

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"life/engine/cells"
	"life/engine/internal/oracle"
	"life/engine/rule"
	"life/engine/rule/ruletable"
)

func randomTableFrame(t *rapid.T, suffix string) Frame {
	kind := rapid.SampledFrom(oracle.TableKinds).Draw(t, "kind")
	states := rapid.SampledFrom([]int{2, 3, 4, 5, 9}).Draw(t, "states")
	if strings.HasPrefix(kind, "one") {
		states = rapid.SampledFrom([]int{3, 18, 130, 256}).Draw(t, "many states")
	}
	table := must(ruletable.Parse(oracle.RandomTable(rapid.Uint64().Draw(t, "table"), kind, states)))(t)
	f := randomFrame(t, fmt.Sprintf("23/3/%d%s", states, suffix))
	f.Rule = rule.FromTable(table).WithGrid(f.Rule.Grid())
	return f
}

func TestTablesMatchOracle(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) { checkAgainstOracle(t, randomTableFrame(t, ""), 12, Auto, Dense, Tiles, HashLife) })
	rapid.Check(t, func(t *rapid.T) { checkAgainstOracle(t, randomTableFrame(t, gridSuffix(t)), 6, Auto, Dense) })
}

// stateLetters are the letters of RLE for the states 0 to 5.
const stateLetters = ".ABCDE"

// squareAsRLE writes a square of cells under the rule Random. Package format cannot be
// used here, since it imports this one.
func squareAsRLE(set cells.Set, side int64) []byte {
	text := []byte("x = 0, y = 0, rule = Random\n")
	for y := range side {
		for x := range side {
			text = append(text, stateLetters[set.At(cells.Point{X: x, Y: y})])
		}
		text = append(text, '$')
	}
	return append(text, "!\n"...)
}

// cellsOfRLE reads what bgolly has written under the rule Random.
func cellsOfRLE(text string) cells.Set {
	_, body, _ := strings.Cut(text, "Random")
	body = strings.NewReplacer("b", ".", "o", "A").Replace(body)
	var (
		b  cells.Builder
		at cells.Point
	)
	for _, run := range regexp.MustCompile(`(\d*)([.$A-X])`).FindAllStringSubmatch(body, -1) {
		length, err := strconv.ParseInt(run[1], 10, 64)
		if err != nil {
			length = 1 // The run has no count.
		}
		if run[2] == "$" {
			at = cells.Point{Y: at.Y + length}
			continue
		}
		b.AddRun(cells.Run{Start: at, Len: length, State: cells.State(strings.Index(stateLetters, run[2]))})
		at.X += length
	}
	return b.Set()
}

// The oracle shares the compiled table, so it takes bgolly to judge the compiler.
func TestTablesMatchGolly(t *testing.T) {
	if _, err := exec.LookPath("bgolly"); err != nil {
		t.Skip("bgolly is not installed")
	}
	const side, generations = 24, 3
	folder := t.TempDir()
	for seed := range uint64(3 * len(oracle.TableKinds)) {
		kind := oracle.TableKinds[seed/3]
		states := []int{2, 3, 6}[seed%3]
		if kind == "Moore permute" && states > 2 {
			states = 3 // bgolly lists every arrangement, which takes too long with more.
		}
		text := oracle.RandomTable(seed, kind, states)
		f := Frame{Rule: rule.FromTable(must(ruletable.Parse(text))(t)), Cells: soup(seed, cells.Box(0, 0, side, side), states)}
		in := filepath.Join(folder, "in.rle")
		out := filepath.Join(folder, "out.rle")
		if err := os.WriteFile(filepath.Join(folder, "Random.rule"), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(in, squareAsRLE(f.Cells, side), 0o600); err != nil {
			t.Fatal(err)
		}
		must(exec.Command("bgolly", "-a", "RuleLoader", "-s", folder+"/", "-m", strconv.Itoa(generations), "-o", out, in).Output())(t)
		want := cellsOfRLE(string(must(os.ReadFile(out))(t))).PlacedAt(cells.Point{})
		for _, a := range []Algorithm{Dense, Tiles, HashLife} {
			if got := must(Step(t.Context(), f, generations, Options{Algorithm: a}))(t); !got.Cells.PlacedAt(cells.Point{}).Equal(want) {
				t.Errorf("%s differs from bgolly under\n%s", a, text)
			}
		}
	}
}

// Large soups bring in several cores, sweeps and collections.
func TestEnginesAgreeOnLargeTableSoups(t *testing.T) {
	f := Frame{Rule: rule.FromTable(ruletable.BuiltIn("LifeHistory")), Cells: soup(7, cells.Box(-150, -100, 300, 230), 2)}
	want := must(Step(t.Context(), f, 150, Options{Algorithm: Dense}))(t).Cells
	for _, options := range []Options{{Algorithm: Tiles}, {Algorithm: HashLife, MaxMemory: 6 << 20}, {}} {
		if got := must(Step(t.Context(), f, 150, options))(t); !got.Cells.Equal(want) {
			t.Errorf("%+v differs", options)
		}
	}
	if _, err := Step(t.Context(), f, 150, Options{Algorithm: Tiles, MaxMemory: 100 << 10}); !errors.As(err, new(*MemoryError)) {
		t.Errorf("with too little memory: %v", err)
	}
}

// An ant on a small torus repeats, so a far generation takes no longer than a near one.
func TestTablesSkipRepeats(t *testing.T) {
	var ant cells.Builder
	ant.Add(cells.Point{}, 2)
	f := Frame{Rule: rule.FromTable(ruletable.BuiltIn("Langtons-Ant")).WithGrid(rule.Grid{Topology: rule.Torus, Cols: 4, Rows: 3}), Cells: ant.Set()}
	const far = 1e15 + 7
	got := must(Step(t.Context(), f, far, Options{}))(t)
	want := must(Step(t.Context(), f, far, Options{Algorithm: Dense}))(t)
	if !got.Cells.Equal(want.Cells) {
		t.Error("the engines differ")
	}
}

func TestTableThatFillsSpace(t *testing.T) {
	r := rule.FromTable(must(ruletable.Parse("@RULE Fill\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n000002\n222221\n"))(t))
	if _, err := Step(t.Context(), Frame{Rule: r}, 1, Options{}); !errors.Is(err, rule.ErrNeedsFiniteGrid) {
		t.Errorf("on the plane: %v", err)
	}
	f := Frame{Rule: r.WithGrid(rule.Grid{Cols: 70, Rows: 40})}
	if got := must(Step(t.Context(), f, 2, Options{}))(t).Cells; got.Empty() || !got.Equal(oracle.Step(f.Rule, f.Cells, 0, 2)) {
		t.Error("a finite grid is wrong")
	}
}
