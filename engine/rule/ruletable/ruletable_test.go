package ruletable_test

import (
	"errors"
	"fmt"
	"image/color"
	"os"
	"strings"
	"testing"

	"life/engine/internal/oracle"
	"life/engine/rule/ruletable"
)

func parse(t *testing.T, text string) *ruletable.Table {
	t.Helper()
	table, err := ruletable.Parse(text)
	if err != nil {
		t.Fatalf("%v in\n%.400s", err, text)
	}
	return table
}

func table(states int, neighbourhood, symmetries, body string) string {
	return fmt.Sprintf("@RULE Test\n@TABLE\nn_states:%d\nneighborhood:%s\nsymmetries:%s\n%s", states, neighbourhood, symmetries, body)
}

// declare gives each name the states from first to last.
func declare(names string, first, last int) (text string) {
	for _, name := range names {
		text += fmt.Sprintf("var %c={%d", name, first)
		for state := first + 1; state <= last; state++ {
			text += fmt.Sprint(",", state)
		}
		text += "}\n"
	}
	return text
}

func TestBuiltInTablesAreGollys(t *testing.T) {
	for _, name := range ruletable.BuiltInNames() {
		ours := ruletable.BuiltIn(strings.ToUpper(name))
		if ours.Name() != name || !ours.IsBuiltIn() {
			t.Errorf("asking for %s gives %s", name, ours.Name())
		}
		text, err := os.ReadFile("/usr/share/golly/Rules/" + name + ".rule")
		if err == nil && !ours.Equal(parse(t, string(text))) {
			t.Errorf("%s differs from Golly's file", name)
		}
	}
}

func TestTransitions(t *testing.T) {
	d := parse(t, table(4, "vonNeumann", "rotate4", "var a={1,2}\nvar b={a,3}\n0,a,0,a,0,a\n0,b,0,a,0,3\n1,2,3,0,0,0\n")).Diagram()
	for _, c := range []struct {
		why                                    string
		centre, north, east, south, west, want uint8
	}{
		{"a bound variable, and the first match", 0, 2, 0, 2, 0, 2},
		{"two variables are free of each other", 0, 2, 0, 1, 0, 3},
		{"a turn", 1, 0, 2, 3, 0, 0},
		{"no mirror image, and so no change", 1, 0, 3, 2, 0, 1},
	} {
		got := d.Next(&[3]uint8{3, c.north, 3}, &[3]uint8{c.west, c.centre, c.east}, &[3]uint8{3, c.south, 3})
		if got != c.want {
			t.Errorf("%s: got %d, want %d", c.why, got, c.want)
		}
	}
}

func TestTypedFilesMeanTheSame(t *testing.T) {
	clean := table(3, "vonNeumann", "rotate4", "0,1,0,0,0,2\n2,0,0,0,0,1\n")
	for _, text := range []string{
		strings.ReplaceAll(clean, "\n", "\r\n"),
		strings.ReplaceAll(clean, "\n", "\r"),
		strings.ReplaceAll(clean, "\n", " # why\n\n"),
		strings.ReplaceAll(clean, ",", ""),
		strings.ReplaceAll(clean, ",", ",\u00a0"),
		strings.ReplaceAll(clean, ",", "\t"),
		strings.ReplaceAll(clean, ":", " = "),
		strings.ToLower(clean),
		"\ufeff\n" + clean + "@ICONS\ncircles\n@TREE\nignored",
		table(3, "Moore", "rotate4", declare("abcd", 0, 2)+"0,1,a,0,b,0,c,0,d,2\n2,0,a,0,b,0,c,0,d,1\n"),
	} {
		if !parse(t, text).Equal(parse(t, clean)) {
			t.Errorf("%q differs", text)
		}
	}
}

func TestErrorsHaveTheirPlace(t *testing.T) {
	const tree = "@RULE T\n@TREE\nnum_states=2\nnum_neighbors=4\n"
	// Each error is given as its line, its offset in that line, and some of its words.
	for text, want := range map[string]string{
		"n_states:2":           "1:0 starts with @RULE",
		"@RULE ../x\n@TABLE":   "1:6 the rule's name",
		"@RULE T\n@COLORS":     "1:0 no @TABLE or @TREE",
		"@RULE T\n@TABLE\n0,0": "3:0 expected n_states",

		table(257, "Moore", "none", ""):                                "3:9 from 2 to 256",
		table(2, "Margolus", "none", ""):                               "4:13 vonNeumann",
		table(2, "vonNeumann", "rotate8", ""):                          "5:11 symmetries of vonNeumann",
		table(2, "oneDimensional", "none", "0,1,2,1"):                  "6:4 from 0 to 1",
		table(2, "oneDimensional", "none", "0,1,a,1"):                  "6:4 no variable",
		table(2, "oneDimensional", "none", "0,1,1"):                    "6:5 has 4 entries",
		table(2, "oneDimensional", "none", "01101"):                    "6:4 has 4 entries",
		table(2, "oneDimensional", "none", "0,{0,1},1"):                "6:2 needs a name",
		table(2, "oneDimensional", "none", "var a\x1b={0}"):            "6:5 no place",
		table(2, "oneDimensional", "none", "var a={0,1}\n0,0,1,a"):     "7:6 among the inputs",
		table(2, "oneDimensional", "none", "0011\nsymmetries:reflect"): "7:0 given on line 5",

		tree + "num_nodes=2\n1 0 1":        "5:10 has 1 nodes",
		tree + "num_nodes=2\n1 0 1\n2 0 1": "7:4 an earlier node",
		tree + "num_nodes=2\n1 0 1\n3 0 0": "7:2 must have depth 2",
		tree + "num_nodes=2\n1 0 1\n2 0 0": "7:0 the root",
	} {
		_, err := ruletable.Parse(text)
		place, problem, _ := strings.Cut(want, " ")
		e, ok := errors.AsType[*ruletable.Error](err)
		if !ok || fmt.Sprint(e.Line, ":", e.Offset) != place || !strings.Contains(e.Problem, problem) {
			t.Errorf("%q gives %+v, want %s", text, err, want)
		}
	}
}

func TestPermuteIsNotExpanded(t *testing.T) {
	d := parse(t, table(256, "Moore", "permute", declare("abc", 100, 255)+"0,1,2,3,4,5,a,b,c,9\n")).Diagram()
	for west, want := range map[uint8]uint8{100: 9, 99: 0} {
		got := d.Next(&[3]uint8{200, 5, 4}, &[3]uint8{west, 0, 1}, &[3]uint8{3, 255, 2})
		if got != want {
			t.Errorf("with %d to the west the next state is %d, want %d", west, got, want)
		}
	}
}

func TestLimits(t *testing.T) {
	for _, text := range []string{
		table(256, "Moore", "none", declare("abcd", 0, 255)+"0,a,b,c,d,a,b,c,d,1\n"),
		strings.Repeat("#", ruletable.MaxFileSize+1),
	} {
		if _, err := ruletable.Parse(text); err == nil || !strings.Contains(err.Error(), "the limit") {
			t.Errorf("%.60q gives %v", text, err)
		}
	}
}

func TestColours(t *testing.T) {
	coloured := parse(t, table(4, "Moore", "none", "@COLORS\n0 0 200  100 0 0 blue to red\n3 1 2 3 # dark\n9 9 9 9\n"))
	for state, want := range []color.RGBA{{}, {0, 0, 200, 255}, {50, 0, 100, 255}, {1, 2, 3, 255}, {}} {
		if got, _ := coloured.Colour(state); got != want {
			t.Errorf("state %d is %v, want %v", state, got, want)
		}
	}
}

func TestSymmetriesComeFromTheTransitions(t *testing.T) {
	quarterTurn := [9]int{2, 5, 8, 1, 4, 7, 0, 3, 6}
	mirror := [9]int{2, 1, 0, 5, 4, 3, 8, 7, 6}
	sixthTurn := [9]int{1, 5, -1, 0, 4, 8, -1, 3, 7}
	for text, want := range map[string][3]bool{
		table(3, "vonNeumann", "rotate4", "012001"):                      {true, false, false},
		table(3, "vonNeumann", "none", "010002\n001002\n000102\n000012"): {true, true, false},
		table(3, "Moore", "reflect_horizontal", "0120000001"):            {false, true, false},
		table(3, "hexagonal", "rotate6", "01200001"):                     {false, false, true},
		table(3, "hexagonal", "rotate3", "01200001"):                     {false, false, false},
	} {
		parsed := parse(t, text)
		got := [3]bool{parsed.Keeps(quarterTurn), parsed.Keeps(mirror), parsed.Keeps(sixthTurn)}
		if got != want {
			t.Errorf("%q: got %v, want %v", text, got, want)
		}
	}
}

func fuzz(f *testing.F, kinds []string) {
	for i, kind := range kinds {
		f.Add(oracle.RandomTable(uint64(i), kind, 3) + "@COLORS\n1 2 3 4\n")
	}
	f.Fuzz(func(t *testing.T, text string) {
		first, err := ruletable.Parse(text)
		if err != nil {
			e, ok := errors.AsType[*ruletable.Error](err)
			if !ok || e.Line < 1 || e.Offset < 0 || e.Offset > len(e.Text) {
				t.Fatalf("the error %#v has no place", err)
			}
			return
		}
		if again := parse(t, first.Text()); again.Text() != first.Text() || !again.Equal(first) {
			t.Fatal("the table's own text gives another table")
		}
		highest := uint8(first.States() - 1)
		row := &[3]uint8{highest, 1, 0}
		if next := first.Diagram().Next(row, row, row); next > highest {
			t.Fatalf("the diagram gives state %d, but the highest is %d", next, highest)
		}
		if identity := [9]int{0, 1, 2, 3, 4, 5, 6, 7, 8}; !first.Keeps(identity) {
			t.Fatal("the diagram changes when it is built again")
		}
	})
}

// The last two of the oracle's kinds are trees.
func FuzzTable(f *testing.F) { fuzz(f, oracle.TableKinds[:len(oracle.TableKinds)-2]) }
func FuzzTree(f *testing.F)  { fuzz(f, oracle.TableKinds[len(oracle.TableKinds)-2:]) }
