package ruletable_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"life/engine/rule/ruletable"
)

// parseNamed reads a table as a file called Test would be read. It returns each warning as
// its line, its offset in that line, and its words.
func parseNamed(t *testing.T, text string) (*ruletable.Table, []string) {
	t.Helper()
	var warnings []string
	options := ruletable.Options{Name: "Test", Warn: func(w *ruletable.Error) {
		warnings = append(warnings, fmt.Sprintf("%d:%d %s", w.Line, w.Offset, w.Problem))
	}}
	table, err := options.Parse(text)
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	return table, warnings
}

func TestLooseFormsAreReadWithAWarning(t *testing.T) {
	clean := table(3, "vonNeumann", "none", "var a={1,2}\n0,a,0,0,0,2\n100002\n")
	for _, c := range []struct{ old, loose, warning string }{
		{"@RULE Test\n@TABLE\n", "# a .table file\n", ""},
		{"@RULE Test\n", "", ""},
		{"@RULE Test", "@RULE test", ""},
		{"@RULE", "From the forum:\n@RULE", "1:0 skipping the text before @RULE"},
		{"Test", "Test by somebody", "1:11 skipping the text after the rule's name"},
		{"Test", "Other", `1:6 the table calls itself "Other"`},
		{":3", ":3 states", "3:11 skipping the text after the number"},
		{":3", ":3;", `3:10 reading "3;" as 3`},
		{"2}", "2]", `6:10 reading "2]" as 2`},
		{"0,2\n", "0,2;\n", `7:11 reading "2;" as 2`},
		{"0,2\n", "0,2 grows {a} caf\xe9\n", "7:12 skipping the text after the transition"},
		{"0,2\n", "0,2 1\n", "7:12 skipping the text after the transition"},
		{"100002", "100002 ages", "8:7 skipping the text after the transition"},
		{"100002", "100002//ages", "8:6 skipping the text after the transition"},
	} {
		got, warnings := parseNamed(t, strings.Replace(clean, c.old, c.loose, 1))
		if !got.Equal(parse(t, clean)) || !strings.EqualFold(got.Name(), "Test") {
			t.Errorf("%q gives another table, called %s", c.loose, got.Name())
		}
		all := strings.Join(warnings, "\n")
		if len(warnings) > 1 || !strings.HasPrefix(all, c.warning) || c.warning == "" && all != "" {
			t.Errorf("%q gives the warnings %q, want %q", c.loose, warnings, c.warning)
		}
		if again, warnings := parseNamed(t, got.Text()); again.Text() != got.Text() || warnings != nil {
			t.Errorf("%q leaves its mark on the table's text: %q", c.loose, got.Text())
		}
	}
}

func TestBareTree(t *testing.T) {
	const tree = "num_states=2\nnum_neighbors=4\nnum_nodes=5\n1 0 0\n2 0 0\n3 1 1\n4 2 2\n5 3 3\n"
	if got, _ := parseNamed(t, "# Every cell dies.\n"+tree); got.Text() != "@RULE Test\n@TREE\n"+tree {
		t.Errorf("got %q", got.Text())
	}
}

func TestCoveredTransitionsAreNamed(t *testing.T) {
	// The variables take lines 6 to 9, so the two transitions are lines 10 and 11.
	variables := declare("ab", 0, 2) + declare("xy", 1, 2)
	for _, c := range []struct {
		symmetry, earlier, later string
		covered                  bool
	}{
		{"none", "0,1,0,0,0,1", "0,1,0,0,0,2", true},
		{"none", "0,1,0,0,0,1", "0,0,1,0,0,2", false},
		{"rotate4", "0,1,0,0,0,1", "0,0,1,0,0,2", true},
		{"rotate4", "0,1,2,0,0,1", "0,2,1,0,0,2", false},
		{"rotate4reflect", "0,1,2,0,0,1", "0,2,1,0,0,2", true},
		{"permute", "0,1,2,0,0,1", "0,1,0,2,0,2", true},
		{"none", "0,a,0,0,0,1", "0,x,0,0,0,2", true},
		{"none", "0,x,0,0,0,1", "0,a,0,0,0,2", false},
		{"none", "a,1,0,0,0,a", "x,1,0,0,0,0", true},
		{"none", "0,a,a,0,0,1", "0,x,x,0,0,2", true},
		{"none", "0,a,a,0,0,1", "0,2,2,0,0,2", true},
		{"none", "0,a,a,0,0,1", "0,x,y,0,0,2", false},
		{"none", "0,a,a,0,0,1", "0,1,2,0,0,2", false},
		{"permute", "0,a,x,1,0,1", "0,0,1,b,2,2", true},
		{"permute", "0,a,x,1,0,1", "0,0,1,b,0,2", false},
	} {
		_, got := parseNamed(t, table(3, "vonNeumann", c.symmetry, variables+c.earlier+"\n"+c.later+"\n"))
		var want []string
		if c.covered {
			want = []string{"11:0 this transition can never match, because line 10 comes first and covers it: " + c.earlier}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%+v gives %q", c, got)
		}
	}
}
