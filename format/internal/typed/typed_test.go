package typed

import (
	"slices"
	"strings"
	"testing"

	"life/engine/cells"
	"life/format/internal/syntax"
)

// drawingOf makes a drawing of some text, in which "/" ends a line.
func drawingOf(text string) *Drawing {
	var d Drawing
	for number, line := range strings.Split(text, "/") {
		kind := Row
		if strings.HasPrefix(line, "#") {
			kind = MaybeComment
		}
		d.Unusual = d.Unusual || !syntax.ConsistsOf([]byte(line), Alphabet)
		d.Add([]byte(line), kind, Source{Line: number})
	}
	return &d
}

// rowsOf draws all of a result in "x" and "o", with "/" between the rows.
func rowsOf(set cells.Set, size cells.Point) string {
	var rows []string
	for y := range size.Y {
		row := make([]byte, size.X)
		for x := range size.X {
			row[x] = "ox"[set.At(cells.Point{X: x, Y: y})]
		}
		rows = append(rows, string(row))
	}
	return strings.Join(rows, "/")
}

func TestGuess(t *testing.T) {
	for _, c := range []struct {
		name    string
		lines   string
		hints   Hints
		want    string // the rows, or the start of the error
		warning string // its start
	}{
		{name: "dots", lines: ".O./OOO", want: "oxo/xxx"},
		{name: "dashes", lines: "-*-/***", want: "oxo/xxx"},
		{name: "commas", lines: "0,1,0/1,1,1", want: "oxo/xxx"},
		{name: "empty fields", lines: ";x;/x;x;x", want: "oxo/xxx"},
		{name: "words", lines: "dead alive dead/alive alive alive", want: "oxo/xxx"},
		{name: "brackets", lines: "[0, 1, 0],/[1, 1, 1]", want: "oxo/xxx"},
		{name: "a size that widens the rows", lines: "2 4/ x/xxx", want: "oxoo/xxxo"},
		{name: "a comment", lines: "#--/.O./OOO", want: "oxo/xxx"},

		{name: "given symbols", lines: "~@~/@@@", hints: aliveAre("@"), want: "oxo/xxx"},
		{name: "# for dead cells", lines: "#@#/@@@", hints: aliveAre("@"), want: "oxo/xxx"},
		{name: "dead blanks", lines: "x o x", hints: Hints{BlanksAreDead: true}, want: "xooox"},

		{name: "gaps", lines: "x o x", want: "xox", warning: "reading the blanks as gaps"},
		{name: "a short row", lines: "010/1/111", want: "oxo/xoo/xxx", warning: "this row has 1 cell but"},
		{name: "numbered columns", lines: "1,2,3/0,1,0/1,1,1", want: "oxo/xxx", warning: "skipping this line"},
		{name: "no live symbol", lines: "~~", hints: aliveAre("@"), want: "oo", warning: "the pattern is empty"},

		{name: "unknown symbols", lines: "~@~/@@@", want: "in:1:1: it is unclear"},
		{name: "a typo", lines: ".O./O?O", want: "in:2:2: '?' is not a cell"},
		{name: "a wrong size", lines: "5 5/010/111", want: "in:1:1: the size is given as 5 by 5"},
	} {
		t.Run(c.name, func(t *testing.T) {
			c.hints.File = "in"
			c.hints.FirstLine = 1
			c.hints.Detected = true
			c.hints.First = true
			var builder cells.Builder
			result, err := Guess(drawingOf(c.lines), c.hints, &builder)
			if err != nil {
				if !strings.HasPrefix(err.Error(), c.want) {
					t.Errorf("got the error %q, want %s", err, c.want)
				}
				return
			}
			if got := rowsOf(builder.Set(), result.Size); got != c.want {
				t.Errorf("got %s, want %s", got, c.want)
			}

			var warnings string
			for _, warning := range result.Warnings {
				warnings += warning.Problem
			}
			if !strings.HasPrefix(warnings, c.warning) || c.warning == "" && warnings != "" {
				t.Errorf("got the warnings %q, want %q", warnings, c.warning)
			}
		})
	}
}

func aliveAre(symbols string) Hints { return Hints{Judge: Judge{Alive: symbols}} }

func TestBlocks(t *testing.T) {
	d := drawingOf("/xo/ox///xx/")
	want := []Block{{Top: 1, Rows: 2, Line: 1}, {Top: 5, Rows: 1, Line: 5}}
	if got := d.Blocks(); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if !d.EndsInBlockOf(1) || d.EndsInBlockOf(2) {
		t.Error("the last block should have one row")
	}
}
