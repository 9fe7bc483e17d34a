package check

import (
	"strings"
	"testing"

	"life/engine/cells"
	"life/engine/rule"
	"life/format"
)

func caseOfSize(rows, cols int64) testCase {
	return testCase{rule: rule.Rule{}.WithGrid(rule.Grid{Rows: rows, Cols: cols}), rows: rows, cols: cols}
}

func drawn(a *answer) string {
	return strings.Join(panel{cells: a.cells, box: cells.Box(0, 0, a.cols, a.rows)}.lines(Symbols{})[1:], "/")
}

func TestTheLastGridIsFound(t *testing.T) {
	const want = "oxoo/oooo/xxox"
	for _, c := range []struct {
		name, output string
		dialect      Dialect
	}{
		{name: "plain", output: "oxoo\noooo\nxxox\n"},
		{name: "no last line end, CRLF", output: "oxoo\r\noooo\r\nxxox"},
		{name: "titles", output: "Life 3 by 4\nGeneration 0:\nxxxx\nxxxx\nxxxx\n\nGeneration 1:\noxoo\noooo\nxxox\n\nDone.\n4\n"},
		{name: "no gaps", output: "xxxx\nxxxx\nxxxx\noxoo\noooo\nxxox\n"},
		{name: "spaced", output: "o x o o \no o o o \nx x o x \n"},
		{name: "numbers above digits", output: "3 4\n1\n0100\n0000\n1101\n"},
		{name: "other symbols", output: ".#..\n....\n##.#\n"},
		{name: "in a frame", output: "+----+\n|.*..|\n|....|\n|**.*|\n+----+\n"},
		{name: "in a drawn box", output: "┌────┐\n│.*..│\n│....│\n│**.*│\n└────┘\n"},
		{name: "an empty line after each row", output: "oxoo\n\noooo\n\nxxox\n\n"},
		{name: "the same, in named symbols", output: ".@..\n\n....\n\n@@.@\n\n", dialect: Dialect{Symbols: Symbols{'.', '@'}}},
		{name: "NumPy", output: "[[0 1 0 0]\n [0 0 0 0]\n [1 1 0 1]]\n"},
		{name: "a list of lists", output: "[[0, 1, 0, 0], [0, 0, 0, 0], [1, 1, 0, 1]]\n"},
		{name: "dashes", output: "-X--\n----\nXX-X\n"},
		{name: "colours", output: "\x1b]0;Life\a\x1b[2J\x1b[Ho\x1b[1;32mx\x1b[0moo\noooo\nxxox\x1b[K\n"},
		{name: "RLE", output: "x = 4, y = 3\nbo2$2obo!\n"},
		{name: "RLE on its grid", output: "#CXRLE Pos=-2,-1\nx = 4, y = 3, rule = B3/S23:P4,3\nbo2$2obo!\n"},
		{name: "seed", output: "#version=1.0\n2 1\n0 0\n0 1\n0 3\n"},
		{name: "coordinates", output: "1 0\n0 2\n1 2\n3 2\n", dialect: Dialect{From: format.Life106}},
		{name: "named symbols", output: "t=1\n░ █ ░ ░\n░ ░ ░ ░\n█ █ ░ █\n", dialect: Dialect{Symbols: Symbols{'░', '█'}}},
		{name: "o is alive", output: "xoxx\nxxxx\nooxo\n", dialect: Dialect{Symbols: Symbols{'x', 'o'}}},
		{name: "blanks", output: "@@@@\n@@@@\n@@@@\n\n @  \n    \n@@ @\n\n", dialect: Dialect{Symbols: Symbols{' ', '@'}}},
		{name: "blanks with gaps", output: "  @     \n        \n@ @   @ \n", dialect: Dialect{Symbols: Symbols{' ', '@'}}},
		{name: "a line of stars", output: "*********\n.*..\n....\n**.*\n*********\n"},
		{name: "a list without its header", output: "1 0\n0 2\n1 2\n3 2\n", dialect: Dialect{To: format.Life106}},
		{name: "blanks left out", output: "after:\n @\n\n@@ @\n\n", dialect: Dialect{Symbols: Symbols{' ', '@'}}},
	} {
		a, err := c.dialect.read([]byte(c.output), caseOfSize(3, 4))
		if err != nil {
			t.Errorf("%s: %v", c.name, err)
		} else if got := drawn(a); got != want {
			t.Errorf("%s: got %s, want %s", c.name, got, want)
		}
	}
}

func TestAnEmptyGridMayBeInCapitals(t *testing.T) {
	a, err := Dialect{To: format.XO}.read([]byte("OOOO\nOOOO\nOOOO\n"), caseOfSize(3, 4))
	if err != nil || !a.cells.Empty() {
		t.Errorf("got %v and %v, want no cells", a, err)
	}
}

func TestAGridOfAnotherSizeIsNoAnswer(t *testing.T) {
	for name, output := range map[string]string{
		"a row too many":                 "oooo\noxoo\noooo\nxxox\n",
		"a column too many":              "oxooo\nooooo\nxxoxo\n",
		"a short grid after a whole one": "oxoo\noooo\nxxox\nnext:\noxoo\noooo\n",
		"an RLE of the cells' box":       "x = 2, y = 2\n2o$2o!\n",
		"another grid":                   "# rule=B3/S23:P3,4\nooo\nooo\nooo\nooo\n--\n",
		"other symbols after the input":  "oxoo\noooo\nxxox\nnext:\n_@__\n____\n@@_@\n",
		"nothing":                        "",
		"words":                          "ok\nok\nok\n",
	} {
		c := caseOfSize(3, 4)
		if a, err := (Dialect{}).read([]byte(output), c); err == nil && a.fits(c) {
			t.Errorf("%s was read as %s", name, drawn(a))
		}
	}
}
