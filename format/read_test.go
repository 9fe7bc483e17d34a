package format

import (
	"errors"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf16"
)

const glider = "oxo/oox/xxx"

// A sample is read as want, with a warning only if one is given.
type sample struct{ text, want, warning string }

var samples = append(standardSamples, typedSamples...)

var standardSamples = []sample{
	// Drawings.
	{"oxo\noox\nxxx\n", "xo " + glider, ""},
	{" X\n  X\nXXX\n", "xo " + glider, ""},
	{"OXO\nOOX\nXXX\n", "xo " + glider, ""},
	{".O\n..O\nOOO\n", "cells " + glider, ""},
	{".*.\n..*\n***\n", "cells " + glider, ""},
	{" *\n  *\n***\n", "xo " + glider, ""},
	{".x.\n..x\nxxx\n", "cells " + glider, ""},
	{".X.\n..X\nXXX\n", "cells " + glider, ""},
	{".o.\n..o\nooo\n", "cells " + glider, ""},
	{".#.\n..#\n###\n", "cells " + glider, ""},
	{"###\n#..\n.#.\n", "cells xxx/xoo/oxo", ""},
	{"# a glider\n###\n#..\n.#.\n", "cells xxx/xoo/oxo", `2:1: reading this line of "#" as a row of cells`},
	{"# ...\nxo\n#....\nxx\n", "xo xo/xx", ""},
	{"xx\n# rule=B36/S23\n", "grid B36/S23 xx", ""},
	{"##\n##\n", "xo xx/xx", ""},
	{"#####\n# a banner\n#\n#####\nxox\n# between\nxxx\n", "xo xox/xxx", ""},
	{"\nox\n\nox\n", "xo at 1,1 x/o/x", ""},
	{"ooo\no o\n", "xo empty", `1:1: the pattern is empty, because "o" stands for`},
	{"OO\nOO\n", "xo xx/xx", `1:1: reading "O" as alive`},
	{"!Name: block\nOO\nOO\n", "cells xx/xx", ""},
	{"!\n! two rows\nO\n\n.O\n", "cells xo/oo/ox", ""},
	{"x\n--\nxx\n", "xo x | xo xx", ""},
	{"!a\nO.\n!Name: b\nOO\n", "cells x | cells xx", ""},
	{"!a\nO.\n! b.cells\n! by me\nOO\n", "cells x | cells xx", "3:1: reading these comments as the start of another pattern"},
	{"!a\nO.\n! the next row\nOO\n", "cells xo/xx", "3:1: reading the rows above and below this comment as one pattern"},
	{"3o! 2o$2o!\n", "rle xxx", `1:4: skipping text that looks like cells`},
	{"# rule=B36/S23\nxx\n", "grid B36/S23 xx", ""},
	{"#RULE = b36/s23, GEN = 3\nxx\n", "grid B36/S23 gen 3 xx", ""},
	{"# gen=4 rule=B3/S23 x=-1 y=2 pop=9\nxx\n--\n", "grid gen 4 at -1,2 xx", ""},
	{"# gen=0 rule=B3/S23 x=0 y=0 pop=0\n--\n", "grid empty", ""},
	{"# gen=1\nx\n# gen=2\nxx\n", "grid gen 1 x | grid gen 2 xx", ""},
	{"# rule=/2/20\nx2\u010ao9\n", "grid /2/20 x2\u010ao9", ""},
	{"# pop=5\nxx\n", "grid xx", "1:1: the frame may have been cut off"},
	{"# colour=red gen=1\nxx\n", "grid gen 1 xx", `1:3: unknown header key "colour"`},
	{"# rule=B36/S23 is nice\nxx\n", "xo xx", "1:1: reading this line as a comment"},
	{"# rule=B3/S23:T2,2\nxox\n", "grid B3/S23:T2,2 x", "1:1: dropping the cells that lie outside"},

	// MCell.
	{"#MCell 4.00\n#GAME Life\n#RULE 23/36\n#SPEED 20\n#D a glider\n#L .A$..A$\n#L 3A\n", "mcl B36/S23 " + glider, ""},
	{"#mcell 2.0\n\n#game LIFE\n#l .B$2.aC$AXA\n", "mcl " + glider, ""},
	{"#MCell 4.00\n#GAME Generations\n#RULE /2/256\n#L A2Ba\n#L Aj\n#L O\n", "mcl /2/256 x22\u0119\u01ff", ""},
	{"#MCell 4.00\n#L A1\n#D between\n#L 0.A\n#MCell 4.00\n#L A\n#N next\nx = 2, y = 1\n2o!\n", "mcl xoooooooooox | mcl x | rle xx", ""},
	{"#MCell 4.00\n#WRAP 1\n#BOARD 10x8\n#L 3A$.A\n", "mcl B3/S23:T10,8 at 4,3 xxx/oxo", ""},
	{"#MCell 4.00\n#BOARD 11x9\n#WRAP 0\n#L 4A$.A\n", "mcl B3/S23:P11,9 at 4,4 xxxx/oxoo", ""},
	{"#MCell 4.00\n#GAME Rules table\n#GOLLY Seeds\n#RULE 1,0,0,\n#RULE 0,3\n#L 2A\n", "mcl B2/S xx", ""},
	{"#MCell 4.00\n#DIV #NOISE,act=1\n#L A\n", "mcl x", `2:1: skipping a line with the unknown keyword "DIV"`},
	{"# MCell drew this\nxx\n", "xo xx", ""},

	// RLE.
	{"x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n", "rle " + glider, ""},
	{"X=3,Y=3,RULE=b36/s23\n.A$2.A$3A!\n", "rle B36/S23 " + glider, ""},
	{"x = 1, y = 4\no3$o!\n", "rle x/o/o/x", ""},
	{"4o!\n", "rle xxxx", ""},
	{"x = 3, y = 1\n3o!\nx = 2, y = 2\n2o$2o!\n", "rle xxx | rle xx/xx", ""},
	{"x = 0, y = 0\no$$o2!\n", "rle x/o/x", ""},
	{"x = 99, y = 1\n b o $ 2b\n  o$3\no!\n", "rle " + glider, ""},
	{"x = 1, y = 1\n1\n2o!\n", "rle xxxxxxxxxxxx", ""},
	{"  #C wow!\n  x = 3, y = 3\n  bo$2bo$3o! That was it.\nGoodbye!\n", "rle " + glider, ""},
	{"x = 3, y = 3, rule = B3/S23 bo$2bo$3o!\n", "rle " + glider, ""},
	{"x = 3, y = 3 bo$2bo$3o!\n", "rle " + glider, ""},
	{"x = 3, y = 3\nbx$2b\ny$\nxzo!\n", "rle " + glider, ""},
	{"x = 3, y = 3\nbo$\n#C a note!\n2bo$3o!\n", "rle " + glider, ""},
	{"!Name: glider\nx = 3, y = 3\nbo$2bo$3o!\n", "rle " + glider, ""},
	{"#CXRLE Pos=-1,-2 Gen=7\nx = 1, y = 1\no!\n", "rle gen 7 at -1,-2 x", ""},
	{"#CXRLE \x01 Gen=7\no!\n", "rle gen 7 x", ""},
	{"#P 3 4\n#r 23/36\nx = 1, y = 1\no!\n", "rle B36/S23 at 3,4 x", ""},
	{"x = 1, y = 1\n#r B36/S23\n#CXRLE Pos=5,5\no!\n", "rle B36/S23 at 5,5 x", ""},
	{"x = 1, y = 1\no!!\n! a note\nx = the speed\n{see above}\n# period=4\n", "rle x", ""},
	{"x = 0, y = 0\nx = 1, y = 1\no!\n", "rle empty | rle x", "1:1: the pattern may have been cut off"},
	{"#R -3 4\no!\n", "rle at -3,4 x", ""},
	{"x = 1, y = 1, rule = R2,C0,S6-9,12,B7-8,NN\no!\n", "rle R2,C0,S6-9,12,B7-8,NN x", ""},
	{"x = 3, y = 1, rule = B3/S23:T10,8\n3o!\n", "rle B3/S23:T10,8 at 4,4 xxx", ""},
	{"x = 0, y = 0, rule = B3/S23:T10,8\n3o!\n", "rle B3/S23:T10,8 xxx", ""},
	{"x = 11, y = 1, rule = B3/S23:T10,8\n3o!\n", "rle B3/S23:T10,8 xxx", ""},
	{"x = 4, y = 1, rule = /2/256\nABpAyO!\n", "rle /2/256 x2\u0119\u01ff", ""},
	{"x = 0, y = 0\n!\nx = 1, y = 1\no!\n", "rle empty | rle x", ""},
	{"o!\nsome words\n#N next\nx = 2, y = 1\n2o!\n", "rle x | rle xx", ""},
	{"bo$2bo$3o\n", "rle " + glider, `1:1: the pattern may have been cut off: no "!"`},
	{"x = 1, y = 1\no\n#N next\nx = 2, y = 1\n2o!\n", "rle x | rle xx", "1:1: the pattern may have been cut off"},
	{"x = 1, y = 1\no!\n2o$2o!\n", "rle x", `3:1: skipping text that looks like cells`},
	{"x = 5, y = 1, rule = LifeHistory\nABCDE!\n", "rle xoxox", "1:1: reading LifeHistory as B3/S23"},
	{"x = 1, y = 1, color = red\no!\n", "rle x", `1:15: unknown header key "color"`},

	// Life 1.05 and 1.06.
	{"#Life 1.06\n1 0\n2 1\n0 2\n", "life106 oxo/oox/xoo", ""},
	{"#LIFE 1.06\n#D note\n\n-1 -1\n +0,\t-1\n", "life106 at -1,-1 xx", ""},
	{"#Life 1.06\n# rule=B36/S23\n0 0\n", "life106 B36/S23 x", ""},
	{"#Life 1.05\n#D glider\n#N\n#P -1 -1\n.*\n..*\n***\n", "life105 at -1,-1 " + glider, ""},
	{"#life 1.05\n#r 23/36\n#p 0 0\n*\n.\n\n*\n#P 2 0\n*\n", "life105 B36/S23 xox/ooo/xoo", ""},
	{"#P 0 0\n*\n#P 2 1\n*\n", "life105 xoo/oox", ""},
	{"#Life\n#R 23/36\n**\n", "life105 B36/S23 xx", ""},
	{"#Life 1.06\n#R B3/S23:T8,8\n-1 -1\n", "life106 B3/S23:T8,8 at 3,3 x", ""},
	{"#Life 1.05\n#R 23/36\n#Life 1.05\n*\n", "life105 B36/S23 empty | life105 x", ""},

	// Seeds.
	{"#version=1.0\n0 2\n1 0\n", "seed1 at 0,-2 xoo/oox", ""},
	{"#Version = 2.0\n(O) Cell : 1 2 \n", "seed at 2,-2 x", ""},
	{"#version=2.0\n(o) rectangle: 2, 2, 0, 0\n(x) cell: 1, 1\n", "seed at 0,-3 xxx/xox/xxx", ""},
	{"#version=2.0\n(o) ellipse: 1, 1, 4, 8\n", "seed at 1,-5 oxxxxxxo/xxxxxxxx/xxxxxxxx/oxxxxxxo", ""},
	{"#version=2.0\n#version=1.0\n0 0\n", "seed empty | seed1 at 0,-1 x", ""},
	{"#version=1.0\n# rule=B2/S\n0 0\n", "seed1 at 0,-1 x", "2:1: skipping this header"},

	// Macrocell.
	{"[M2] (golly 3.3)\n#R B36/S23\n#G 9\n.*$..*$***$\n4 0 0 0 1\n", "mc B36/S23 gen 9 at 0,1 " + glider, ""},
	{"[m2]\n#r /2/3\n1 0 1 2 0\n2 0 0 0 1\n", "mc /2/3 at 0,1 ox/2o", ""},
	{"[M2] (life)\n#R B3/S23\n# period=2\n*$\n4 0 0 0 1\n#end\n[M2] (life)\n#end\n", "mc at 0,1 x | mc empty", ""},
	{"[M2] (life)\n*$\n4 0 0 0 1\n[M2] (golly)\n", "mc at 0,1 x | mc empty", "1:1: the tree may have been cut off"},

	// JSON and apgcodes.
	{`{"cells":[[1,0],[2,1],[0,2],[1,2],[2,2]]}` + "\n", "json " + glider, ""},
	{"{\n \"cells\": [\n  [-1, 0, 2]\n ],\n \"name\": \"}\\\"\",\n \"rule\": \"/2/3\", \"generation\": 2\n}{\"cells\":[]}\n", "json /2/3 gen 2 at -1,0 2 | json empty", ""},
	{`{"generation":0.0,"cells":[[1.0,0.00],[2,1],[0,2],[1,2],[2,2]]}` + "\n", "json " + glider, ""},
	{`{"cells":[],"size":1}` + "\n", "json empty", `1:20: unknown key "size"`},
	{"# gen=5\n{\"cells\":[]}\n", "json empty", "1:1: skipping this header"},
	{"xq4_153\nXS4_33\n", "apgcode xxx/oox/oxo | apgcode xx/xx", ""},
	{"xp2_1w1x1y01z1\n", "apgcode xooxoooxoooox/ooooooooooooo/ooooooooooooo/ooooooooooooo/ooooooooooooo/xoooooooooooo", ""},
}

func inUTF16(text string, high, low int) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + text)) {
		data = append(data, byte(unit>>high), byte(unit>>low))
	}
	return string(data)
}

func endingIn(ends ...string) func(string) string {
	return func(text string) (changed string) {
		for i, line := range strings.Split(strings.TrimSuffix(text, "\n"), "\n") {
			end := ends[i%len(ends)]
			if line == "" && strings.HasSuffix(changed, "\r") {
				end = "\r" // an LF would make it part of the line end before
			}
			changed += line + end
		}
		return changed
	}
}

// spellings are the ways in which editors and shells save the same text.
var spellings = map[string]func(string) string{
	"plain":           endingIn("\n"),
	"CRLF":            endingIn("\r\n"),
	"CR CR LF":        endingIn("\r\r\n"),
	"CR":              endingIn("\r"),
	"mixed":           endingIn("\r", "\r\n", "\n"),
	"trailing blanks": endingIn(" \t\n"),
	"no last newline": func(text string) string { return strings.TrimSuffix(text, "\n") },
	"DOS end":         func(text string) string { return text + "\x1a" },
	"BOM":             func(text string) string { return "\ufeff" + text },
	"UTF-16LE":        func(text string) string { return inUTF16(endingIn("\r\n")(text), 0, 8) },
	"UTF-16BE":        func(text string) string { return inUTF16(text, 8, 0) },
	"gzip":            gzipped,
	"gzip of UTF-16":  func(text string) string { return gzipped(inUTF16(text, 0, 8)) },
}

func TestSamplesInEverySpelling(t *testing.T) {
samples:
	for _, s := range samples {
		for name, spell := range spellings {
			text := spell(s.text)
			for _, r := range []reading{readText(text), readFrom(iotest.OneByteReader(strings.NewReader(text)), ReadOptions{})} {
				warnings := strings.Join(r.warnings, "\n")
				if r.String() != s.want || len(r.warnings) != min(len(s.warning), 1) || !strings.Contains(warnings, s.warning) {
					t.Errorf("%q (%s)\n got %v %q\nwant %s %q", s.text, name, r, warnings, s.want, s.warning)
					continue samples
				}
			}
		}
	}
}

func TestNameAndFromGuideDetection(t *testing.T) {
	for _, c := range []struct {
		options    ReadOptions
		text, want string
	}{
		{ReadOptions{File: "a.CELLS.gz"}, "OO\n", "cells xx"},
		{ReadOptions{File: "a.lif"}, "1 2\n", "life106 at 1,2 x"},
		{ReadOptions{File: "a.lif"}, "3 2\n010\n111\n", "matrix oxo/xxx"},
		{ReadOptions{File: "a.seed"}, "0 1 0\n1 1 1\n", "matrix oxo/xxx"},
		{ReadOptions{File: "a.seed"}, "0 1\n1 1\n", "a.seed:1:1: invalid header: a .seed file must start with its version"},
		{ReadOptions{File: "a.rle"}, "xo\n", "xo x"},
		{ReadOptions{File: "a.txt"}, "2o!\n", "rle xx"},
		{ReadOptions{From: RLE}, "ooo!\n", "rle xxx"},
		{ReadOptions{From: RLE}, "[M2]\n", "input:1:1: '[' does not belong in RLE"},
		{ReadOptions{From: Seed1}, "1 2\n", "seed1 at 2,-2 x"},
		{ReadOptions{From: Life105}, "*\n.*\n", "life105 xo/ox"},
		{ReadOptions{From: JSON}, "xo\n", "input:1:1: malformed JSON: expected '{', not 'x'"},
		{ReadOptions{From: XO}, ". O\nO .\n", "cells oox/xoo"},
		{ReadOptions{From: Matrix}, ". O\nO .\n", "matrix ox/xo"},
		{ReadOptions{From: Matrix}, ".O\n\nO.\n", "matrix ox/xo"},
		{ReadOptions{From: Matrix}, `{"cells":[[0,1,0],[0,0,1],[1,1,1]]}`, "json " + glider},
		{ReadOptions{From: Life106}, "(1, 2)\n", "life106 at 1,2 x"},
		{ReadOptions{From: Seed1}, "1;2,\n", "seed1 at 2,-2 x"},
		{ReadOptions{Alive: "+"}, "+++\n+--\n+--+\n", "xo xxxo/xooo/xoox"},
		{ReadOptions{Alive: "o"}, "xo\nox\n", "xo ox/xo"},
		{ReadOptions{Alive: "A"}, "DAD\nDDA\nAAA\n", "xo " + glider},
		{ReadOptions{Alive: "@%"}, "a@b\ncde\n%@%\n", "xo oxo/ooo/xxx"},
		{ReadOptions{Alive: "#"}, "# a note\n##~\n#~#\n~#~\n", "xo xxo/xox/oxo"},
		{ReadOptions{Alive: "⬛"}, "⬜\ufe0f⬛\ufe0f\n⬛⬜\n", "xo ox/xo"},
		{ReadOptions{Alive: "■"}, "□ ■\n■ □\n", "matrix ox/xo"},
		{ReadOptions{Alive: "0"}, "0,1,1\n1,0,1\n", "matrix xo/ox"},
		{ReadOptions{Alive: "!"}, "!.\n.!\n", "cells xo/ox"},
		{ReadOptions{RuleGiven: true}, "# Rule: B36/S23\nx\n", "xo x"},
		{ReadOptions{From: CSV}, "xo\n", `format "csv" cannot be read`},
	} {
		if r := readFrom(strings.NewReader(c.text), c.options); r.String() != c.want || r.warnings != nil {
			t.Errorf("%q with %+v: got %v %q, want %s", c.text, c.options, r, r.warnings, c.want)
		}
	}
}

func TestCommentsKeepTheirOrder(t *testing.T) {
	if got := mustRead(t, "#####\n# title #\n###\n# end\nxox\n").Comments; strings.Join(got, "/") != "####/title #/##/end" {
		t.Errorf("got %q", got)
	}
}

func TestRemarks(t *testing.T) {
	for _, text := range []string{
		"#N Caf\xe9\n#O Jos\xe9\n#C one\n#c two\no!",
		"#N Café\n#O José\n#D one\n# two\nx",
		"!Name: Caf\xe9\n!author: José\n!one\n! two\nO",
		"#Life 1.05\n#D Name: Café\n#D Author: José\n#D one\n#C two\n*",
		`{"name":"Caf` + "\xe9" + `","author":"Jos\u00e9","comments":["one","two"],"cells":[]}`,
	} {
		p := mustRead(t, text)
		if got := p.Name + "/" + p.Author + "/" + strings.Join(p.Comments, "/"); got != "Café/José/one/two" {
			t.Errorf("%q has remarks %s", text, got)
		}
	}
}

func TestInputWithNoPattern(t *testing.T) {
	for _, text := range []string{"", "\n \n", "\ufeff", "# only\n#\n# comments\n", "#E a notice\n", gzipped("")} {
		if r := readText(text); !errors.Is(r.err, ErrEmpty) {
			t.Errorf("%q: %v", text, r)
		}
	}
}

func TestSmallInputsThatBrokeOtherPrograms(t *testing.T) {
	for _, c := range []struct {
		text string
		n    int64
		want string
	}{
		{"4o!", 2, "gen 2 at 0,-1 oxxo/xoox/oxxo"},
		{"x = 2, y = 1, rule = B2/S\n2o!", 1, "B2/S gen 1 at 0,-1 xx/oo/xx"},
		{"x = 2, y = 1, rule = /2\n2o!", 1, "B2/S gen 1 at 0,-1 xx/oo/xx"},
		{"x = 1, y = 1, rule = B03/S23\no!", 1, "B03/S23 gen 1 at -1,-1 xxx/xxx/xxx"},
		{"x = 1, y = 1, rule = B03/S23\no!", 2, "B03/S23 gen 2 at -1,-1 oxo/xxx/oxo"},
	} {
		if got := describe(mustStep(t, mustRead(t, c.text).Frame, c.n)); got != c.want {
			t.Errorf("%q becomes %s, want %s", c.text, got, c.want)
		}
	}
	const listed = "#Life 1.06\n1 0\n2 1\n0 2\n"
	if got := mustWrite(t, Life106, mustRead(t, mustWrite(t, RLE, mustRead(t, listed).Frame)).Frame); got != listed {
		t.Errorf("through RLE it becomes %q", got)
	}
}
