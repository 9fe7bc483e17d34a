package format

import (
	"errors"
	"strings"
	"testing"
	"testing/iotest"

	"life/engine"
)

// faults are refused with a message that starts as given.
var faults = []struct{ text, want string }{
	{"hello world\n", "1:1: unknown format: 'h' is not a cell"},
	{"xo\nx?\n", "2:2: '?' is not a cell"},
	{"xo\txo\n", "1:3: a tab is not a cell"},
	{"~@\n@~\n", `1:1: it is unclear which cells are alive in a drawing made of "~@"`},
	{"0,1,0\n0,11,0\n", "2:3: this field is not one cell"},
	{"> .O.\n> .?.\n", "2:4: '?' is not a cell"},
	{"7 9\n010\n111\n", "1:1: the size is given as 7 by 9, but the drawing has 2 rows of 3 cells"},
	{"Glider: .O.\n..O\nOOO\n", "1:1: "},
	{"grid = [[0,1,0],\n[0,0,1],\n[1,1,1]]\n", "1:1: 'g' is not a cell"},
	{".O.\nhello world\nOOO\n", "2:1: 'h' is not a cell"},
	{"Dear all,\n-----\nsee the other file.\n", "1:1: unknown format"},
	{"5\n1 0\n2 1\n", "1:1: these pairs look like coordinates"},
	{"(1, 0)\n(2, 1)\n", "1:1: these pairs look like coordinates"},
	{"x,y\n1.5,0\n", "2:1: an x coordinate must be a whole number"},
	{"x,y\n#N/A,0\n", "2:1: this row starts with a spreadsheet's error"},
	{"#DIV/0!,1,0\n0,1,1\n", "1:1: this row starts with a spreadsheet's error"},
	{"about 0,1,0\n0,1,1\n", "1:1: this field is not one cell"},
	{"x,y,alive\n0,0,1\n", "1:1: a list of coordinates must have two columns"},
	{"generation 0, population 5\n····██\n██··██\n", "1:1: this is a picture for a terminal"},
	{"▄ █\n ▀▀\n", "1:1: this is a picture for a terminal"},
	{"yl144_1_16_afb5f3db909e60548f086e22ee3353ac\n", "1:1: this apgcode names an object without"},
	{"ov_s1000\n", "1:1: this apgcode names an object without"},
	{"xo\n.x\n", `2:1: '.' does not belong in a drawing made of "xo"`},
	{"..O\n#..O\n", `2:1: '#' does not belong in a drawing made of ".O"`},
	{"# rule=/2/3\nx3\n", "2:2: '3' is state 3, which rule /2/3 does not have"},
	{"# gen=-1\nx\n", "1:7: the generation must be from 0"},
	{"# gen=1 gen=2\nx\n", `1:9: the header gives "gen" twice`},
	{"# rng=18446744073709551616\nx\n", "1:7: rng must be from 0 to 2^64-1"},
	{"# rule=B9/S23\nx\n", "1:9: a cell has only 8 neighbours"},
	{"1 2\n3 4\n", "1:1: these pairs look like coordinates"},

	{"x = 3\n3o!\n", `1:6: expected "y", not the end of the line`},
	{"x = 3, y = 1\n3o?!\n", "2:3: '?' does not belong in RLE"},
	{"x = 3, y = 1\n0o!\n", "2:1: a count must be from 1"},
	{"x = 3, y = 1\noB!\n", "2:2: rule B3/S23 has no state 2"},
	{"x = 1, y = 1, rule = /2/99\np!\n", `2:2: expected a letter from "A" to "X"`},
	{"x = 1, y = 1, rule = LifeSuper\nAF!\n", "2:2: state 6 is a wall"},
	{"x = 1, y = 1, rule = Codd\nA!\n", `1:22: unknown rule "Codd"`},
	{"x = 1, y = 1, rule = Nonsense\no!\n", `1:22: unknown rule "Nonsense"`},
	{"x = 1, y = 1, rule = \x01o\no!\n", "1:22: expected"},
	{"x = 1, y = 1, rule = B2/S, rule = B3/S\no!\n", `1:28: the header gives "rule" twice`},
	{"#CXRLE Pos=1\no!\n", "1:13: expected a y coordinate"},

	{"#Life 1.06\n1\n", "2:2: expected a y coordinate"},
	{"#Life 1.06\n1 2 3\n", "2:5: expected the end of the line, not '3'"},
	{"#Life 1.06\n#P 5 5\n0 0\n", "2:1: Life 1.06 has no \"#P\" lines"},
	{".*\n#P 5 5\n**\n", "2:1: a line \"#P\" belongs to Life 1.05"},
	{"#Life 1.07\n", "1:7: this version of the Life format is not supported"},
	{"#Life 1.05\n#P 0 0\n.*?\n", `3:3: expected "." or "*", not '?'`},
	{"Version #1\n0 0\n", "1:1: invalid header"},
	{"#version=3.0\n", `1:10: version "3.0" of .seed is not supported`},
	{"#version=1.0\n-1 0\n", "2:1: a row must be from 0"},
	{"#version=2.0\n(o) blob: 1, 2\n", `2:5: expected "cell", "rectangle" or "ellipse"`},
	{"#version=2.0\n(o) rectangle: 1, 2\n", "2:20: expected a row"},

	{"[M2]\n*$\n4 0 0 0 2\n", "3:9: the number of an earlier node must be from 0 to 1"},
	{"[M2]\n*$\n5 1 0 0 0\n", "3:3: node 1 is of level 3, so it cannot be a quarter of level 5"},
	{"[M2]\n*********$\n", "2:9: a leaf has only 8 rows of 8 cells"},
	{"[M2]\n1 0 0 0 2\n", "2:9: rule B3/S23 has no state 2"},
	{"[M2]\n*$\n4 1 0 0\n", "3:8: expected the number of an earlier node"},
	{"[M2]\n#FRAMES 2 0 1^1\n", "2:1: Golly timelines are not supported"},

	{`{"cells":[[0,0]`, "1:1: the input is cut off"},
	{`{"rule":"B3/S23"}`, `1:1: the object has no "cells"`},
	{"{\n\"cells\":[[0.5,0]]}", `2:11: "cells" must be a list of [x, y]`},
	{`{"cells":[[1.5e0,0]]}`, `1:12: "cells" must be a list of [x, y]`},
	{`{"generation":-1,"cells":[]}`, `1:15: "generation" must be a whole number`},
	{`{"cells":[[0,0,2]]}`, "1:1: the pattern has cells in state 2"},
	{`{"rule":"/2/4","cells":[[0,0,2],[0,0,3]]}`, "1:1: a cell is listed twice"},
	{"xs5_33\n", "1:1: the code has 4 cells, but its prefix says 5"},
	{"xp2_7y\n", "1:7: expected a digit or a letter"},

	{"#MCell 4.00\n#GAME Vote for Life\n#RULE 56789\n#L A\n", `3:7: the rules of MCell's game "Vote for Life" are not supported`},
	{"#MCell 4.00\n#GAME Generations\n#L A\n", `1:1: MCell's game "Generations" needs a line "#RULE"`},
	{"#MCell 4.00\n#RULE /2/3\n#L AC\n", "3:5: rule /2/3 has no state 3"},
	{"#MCell 4.00\n#RULE 23/9\n", "2:10: a cell has only 8 neighbours"},
	{"#MCell 4.00\n#L A\n#RULE 23/36\n", "3:1: the rule must come before the cells"},
	{"#MCell 4.00\n#L 2o!\n", "2:5: 'o' does not belong in MCell's cells"},
	{"#MCell 4.00\n#L a.\n", `2:5: expected a letter from "A" to "X"`},
	{"#MCell 4.00\n#L A$\n3A\n", `3:1: every line of an MCell file starts with "#"`},
	{"#MCell 4.00\n#L A12", "1:1: the cells stop in the middle of a run"},
	{"#MCell 4.00\n#BOARD 9,9\n", `2:9: expected "x"`},
	{"#MCell 4.00\n#RULE 23/3:T8,8\n#BOARD 9x9\n", `1:1: both the rule and "#BOARD" give a grid`},
	{"#MCell 4.00\n#GOLLY Nowhere\n", "2:8: "},

	{"3D version=1 size=30 pos=1,1,1\nx=2 y=1 z=2 rule=3D5..7/6\n2o/2o!\n", "1:1: 3-D RLE files are not supported"},
	{"# notes\n@RULE WireWorld\n", "2:1: Golly rule tables are not supported"},
	{"\x89PNG\r\n\x1a\n\x00", "1:1: a PNG image is read only on request"},
	{"GIF89a\x01\x00", "1:1: GIF images are not supported"},
	{"\xff\xd8\xff\xe0\x00", "1:1: JPEG images are not supported"},
	{"BM\x10\x00", "1:1: bitmap images are not supported"},
	{"[[0,0],[2,1]]", "1:12: an array with no object around it must be rows of 0 and 1"},
	{"#CXRLE Gen=1,000\no!", `1:13: "Gen=1" does not end here`},
	{"#CXRLE Pos=1,2.5\no!", `1:15: "Pos=1,2" does not end here`},
	{"#CXRLE Gen=1e6\no!", `1:13: "Gen=1" does not end here`},
	{"x = 1, y = 1, rule = B3/S2-\no!", `1:28: expected Hensel letters after "-"`},
	{`[{"cells":[]}]`, "1:3: this is an array of frames"},
	{`[{"x":1}]`, "1:9: an object in this array must be one cell"},
	{`[{"x":1,"x":2}]`, "1:15: an object in this array must be one cell"},
	{`{"cells":[{"x":1,"y":0,"alive":false}]}`, "1:24: an object in this array must be one cell"},
	{`[{"x":0.5,"y":0}]`, `1:7: "cells" must be a list`},
	{"1 0\n2 1\nend\n", "3:1: expected an x coordinate"},
	{"7 9\n1\n", "1:1: the size is given as 7 by 9, but the drawing has 1 row of 1 cell"},
	{"dead alive dead and so on\nalive alive dead\n", "1:17: this field is not one cell"},
	{"xs2_1\n", "1:1: the code has 1 cell, but"},
	{"false,true,false\ntrue,true,ture\n", "2:11: this field is not one cell"},
	{"dead alvie dead\nalive alive dead\n", "1:6: this field is not one cell"},
	{"[\n{}\n]", "2:3: an object in this array must be one cell"},
	{"<svg>\n", "1:1: SVG images are not supported"},
	{"PK\x03\x04", "1:1: zip archives are not supported"},
	{csvHeader + "\n0,1,0,0,1,1\n", "1:1: csv summaries are not supported"},
	{"\xe4\xf6\xfc\n", "1:1: unknown format: the byte 0xe4 is not a cell"},
	{"x\x00o\x00\n\x00", "1:2: unknown format: this is binary data"},
}

func TestFaults(t *testing.T) {
	for _, c := range faults {
		for _, r := range []reading{readText(c.text), readFrom(iotest.OneByteReader(strings.NewReader(c.text)), ReadOptions{})} {
			if _, ok := errors.AsType[*Error](r.err); !ok || !strings.HasPrefix(r.String(), "input:"+c.want) {
				t.Errorf("%q\n got %v\nwant %s", c.text, r, c.want)
				break
			}
		}
	}
}

func TestExcerptIsClippedAroundTheFault(t *testing.T) {
	fault, _ := errors.AsType[*Error](readText("x = 1, y = 1\n" + strings.Repeat("bo", 100) + "\x1b[2J" + strings.Repeat("bo", 100)).err)
	want := "…o" + strings.Repeat("bo", 17) + "\ufffd[2J" + strings.Repeat("bo", 15) + "b…"
	if fault == nil || fault.Line != 2 || fault.Column != 201 || fault.Excerpt != want || fault.Caret != 36 {
		t.Errorf("got %#v", fault)
	}
}

func TestFramesBeforeAFailureAreKept(t *testing.T) {
	packed := gzipped("x\n--\nxx\n--\nxxx")
	const want = "xo x | xo xx | input: the gzip data is damaged or cut off: unexpected EOF"
	if got := readText(packed[:len(packed)-3]).String(); got != want {
		t.Errorf("got %s", got)
	}
}

func TestTextStaysText(t *testing.T) {
	const hostile = "a\x1b[2J\u009b\u202e\n# rule=B2/S\r--\n\x9dx = 1, y = 1"
	f := mustRead(t, "xox").Frame
	f.Name = hostile
	f.Author = hostile
	f.Comments = []string{hostile, "rule=B2/S", "=1", "XRLE Gen=5", "Name: b"}
	for _, format := range patternFormats() {
		text := mustWrite(t, format, f)
		back := mustRead(t, text)
		hasControls := strings.ContainsAny(text, "\x1b\u009b\u202e\r")
		readBack := engine.Frame{Cells: shapeOf(back.Cells), Rule: back.Rule, Generation: back.Generation}
		if hasControls || describe(readBack) != "xox" {
			t.Errorf("%s: %q", format, text)
		}
	}
	for _, text := range []string{
		"#N \x1b[2J\n#O \x1b\n#C \x1b\no!",
		`{"name":"\u001b","comments":["\u001b\n"],"\u001b":1,"cells":[]}`,
		"#version=\x1b\n",
		"# rule=a\x1b\nx",
		"# rule=B\x1b/\nx",
	} {
		r := readText(text)
		said := r.String() + strings.Join(r.warnings, "")
		for _, p := range r.frames {
			said += p.Name + p.Author + strings.Join(p.Comments, "")
		}
		if strings.ContainsAny(said, "\x1b\n") {
			t.Errorf("%q gives %q", text, said)
		}
	}
}
