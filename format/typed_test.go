package format

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/iotest"

	"life/engine/cells"

	"life/format/internal/limit"
)

// typedSamples are files as people type them; see samples.
var typedSamples = []sample{
	// Symbols and separators.
	{"010\n001\n111\n", "matrix " + glider, ""},
	{".1.\n..1\n111\n", "matrix " + glider, ""},
	{".0.\n..0\n000\n", "cells " + glider, ""},
	{",1,\n,,1\n1,1,1\n", "matrix " + glider, ""},
	{",1,\n1,1,1\n", "matrix oxo/xxx", ""},
	{"--\n-X\nXX\n", "xo at 0,1 ox/xx", ""},
	{"#-\n##\n--\n#-\n", "xo xo/xx/oo/xo", ""},
	{"###-\n#---\n", "xo xxx/xoo", ""},
	{"#___\n###_\n", "xo xoo/xxx", ""},
	{"_o_\n__o\nooo\n", "xo " + glider, ""},
	{"###\n#--\n-#-\n", "xo xxx/xoo/oxo", ""},
	{"###\n#--\n###\n", "xo xxx/xoo/xxx", ""},
	{"#,#,#\n#,,\n,#,\n", "matrix xxx/xoo/oxo", ""},
	{"#-----\nxo\n#-----\nxx\n", "xo xo/xx", ""},
	{"#-----\n# rule=B36/S23\nxx\n", "grid B36/S23 xx", ""},
	{"#-\n--\n-#\n", "xo xo/oo/ox", ""},
	{"1 1\n1 1\n", "matrix xx/xx", ""},
	{"1\n1\n1\n", "matrix x/x/x", ""},
	{"0 0\n0 0\n", "matrix empty", ""},
	{"true\nfalse\nTRUE\n", "matrix x/o/x", ""},
	{"x\tx\n\tx\n", "matrix xx/ox", ""},
	{",o,\n,,o\no,o,o\n", "matrix " + glider, ""},
	{"0 1\t0\n0  0  1\n1 1 1\n", "matrix " + glider, ""},
	{"0.000000000000000000e+00 1.000000000000000000e+00 0\n1.0 1. 0.\n0.0 1.00 0\n", "matrix ox/xx/ox", ""},
	{"|.O.|\n|..O|\n|OOO|\n", "cells " + glider, ""},
	{"+---+\n| x |\n|  x|\n|xxx|\n+---+\n", "xo " + glider, ""},
	{"\".O.\",\n\"..O\",\n\"OOO\"\n", "cells " + glider, ""},
	{"[0, 1, 0]\n[0, 0, 1]\n[1, 1, 1]\n", "matrix " + glider, ""},
	{"| 0 | 1 | 0 |\n|---|---|---|\n| 0 | 0 | 1 |\n| 1 | 1 | 1 |\n", "matrix " + glider, ""},
	{"\t.O.\n\t..O\n\tOOO\n", "cells " + glider, ""},
	{"# rule=/2/3\n0 1 2\n", "grid /2/3 at 1,0 x2", ""},
	{"0 1 0\n0 0 1\n1 1 1\n--\n1 1 1\n", "matrix " + glider + " | matrix xxx", ""},

	{"Dead,ALIVE,dead\nalive,alive,dead\n", "matrix ox/xx", ""},
	{"Alive: 2\n110\n", "matrix xx", "1:1: skipping text"},

	// Rows that could be lost or shifted.
	{"012\n.#.\n..#\n###\n", "cells " + glider, "1:1: skipping this line, which numbers the columns"},
	{"oxo\n\noox\n\nxxx\n", "xo oxo/ooo/oox/ooo/xxx", "2:1: reading the blank line after each row"},
	{".#.\n..#\n### glider\n", "cells at 1,0 xo/ox", "3:1: reading this line as a comment"},
	{"#*#\n***\n", "xo xxx", "1:1: reading this line as a comment"},
	{".O.\n  ..O\n", "cells at 1,0 xooo/ooox", "2:1: reading the blanks before this row"},

	// Two readings.
	{". O .\n. . O\nO O O\n", "matrix " + glider, "1:1: reading the blanks as gaps"},
	{". O\n.   O\nO O O\n", "matrix " + glider, "1:1: reading the blanks as gaps"},
	{"x x\n  x\n", "xo xox/oox", ""},
	{"0 1\n1 0\n", "matrix ox/xo", "1:1: reading these pairs as rows"},
	{"0 1 0\n0 1\n1 1 1\n", "matrix oxo/oxo/xxx", "2:1: this row has 2 cells but another has 3"},
	{"010\n001\n\n111\n", "matrix " + glider, "3:1: skipping this blank line"},
	{"0,1,0\n,,\n1,1,1\n", "matrix oxo/ooo/xxx", "2:1: reading this line of empty fields"},
	{".O.\n\n..O\n\nOOO\n", "cells oxo/ooo/oox/ooo/xxx", "2:1: reading the blank line after each row"},

	// Sizes, titles and labels.
	{"3\n010\n001\n111\n", "matrix " + glider, ""},
	{"3x3\n###\n#..\n.#.\n", "cells xxx/xoo/oxo", ""},
	{"10\n1\n1111111111\n", "matrix xxxxxxxxxx", ""},
	{"2 2\n1 1\n1 1\n", "matrix xx/xx", ""},
	{"3 9\n x\n  x\nxxx\n", "xo " + glider, ""},
	{"p4\n.O.\n..O\nOOO\n", "cells " + glider, "1:1: skipping text"},
	{"Glider\n***\n*..\n.*.\n", "cells xxx/xoo/oxo", "1:1: skipping text"},
	{"Glider\n******\n.*.\n..*\n***\n", "cells " + glider, "1:1: skipping text"},
	{"Glider\n---\n.O.\n..O\nOOO\n---\n", "cells " + glider, "1:1: skipping text"},
	{"Glider\n\n###\n#..\n.#.\n", "cells xxx/xoo/oxo", "1:1: skipping text"},
	{"Block\n##\n##\n", "xo xx/xx", "1:1: skipping text"},
	{"**********\n* Glider *\n**********\nx = 3, y = 3\nbo$2bo$3o!\n", "rle " + glider, "1:1: skipping text"},
	{"#N Glider\n#C a comment that was\nwrapped in the mail\nx = 3, y = 3\nbo$2bo$3o!\n", "rle " + glider, "3:1: skipping text"},
	{"My pattern\n#Life 1.06\n0 0\n", "life106 x", "1:1: skipping text"},
	{".O.\n..O\nOOO\nIt moves.\n", "cells " + glider, "4:1: skipping text"},
	{"0,1,2\n0,1,0\n0,0,1\n1,1,1\n", "matrix " + glider, "1:1: skipping this line, which numbers the columns"},
	{"Blinker\n***\n", "xo xxx", "1:1: skipping text"},
	{"```\nxx\n```\nMore to come\n\n---\n", "xo xx", "4:1: skipping text"},
	{"[quote]x = 1, y = 1, rule = B2/S\no![/quote]\n", "rle B2/S x", ""},
	{"---\n-*-\n***\n---\n", "xo at 0,1 oxo/xxx", ""},
	{"A;B;C\n0;1;0\n0;0;1\n1;1;1\n", "matrix " + glider, "1:1: skipping text"},

	// Markup.
	{"```rle\nbo$2bo$3o!\n```\n\n```\nxx\n```\n", "rle " + glider + " | xo xx", ""},
	{"`````\n#Life 1.06\n0 0\n`````\n", "life106 x", ""},
	{"[CODE].O.\n..O\nOOO[/CODE]\n", "cells " + glider, ""},
	{"```bo$2bo$3o!```\n", "rle " + glider, ""},
	{"```json\n{\"cells\":[[0,0]]}\n```\n", "json x", ""},
	{"> > x = 3, y = 3\n>> bo$2bo$\n>\n> 3o!\n", "rle " + glider, ""},
	{"x\u00a0=\u00a03,\u00a0y = 3,\u00a0rule =\u00a0B36/S23\nbo$\u00a02bo$3o!\n", "rle B36/S23 " + glider, ""},
	{"[[ ZOOM 4 ]]\nx = 3, y = 3\n[[ GPS 2 ]]\nbo$\n[[ LOOP 8 ]]\n2bo$3o!\n[[ AUTOSTART ]]\n", "rle " + glider, ""},
	{".O.\n..O\nOOO\n[[ THEME Blues ]]\n", "cells " + glider, ""},

	// Coordinates.
	{"\"Y\";\"X\"\n\"0\";\"1\"\n;\n-1;2;\n", "life106 at 1,-1 ox/xo", ""},
	{"x,y\n1.0,1.200000000000000000e+01\n", "life106 at 1,12 x", ""},
	{"My report,\n,\nx,y\n1,0\n", "life106 at 1,0 x", "1:1: skipping text"},
	{"0E+00,1,1\n", "matrix at 1,0 xx", ""},
	{"column row\n1 0\n", "life106 at 1,0 x", ""},
	{"(x, y)\n(1, 0),\n(2, 0)\n", "life106 at 1,0 xx", ""},
	{"Live cells\nx,y\n1,0\n", "life106 at 1,0 x", "1:1: skipping text"},

	{"x,y\n[(1, 0), (2, 0)]\n", "life106 at 1,0 xx", ""},
	{"x,y\n2 2\n1 1\n", "life106 at 1,1 xo/ox", "2:1: reading the first pair as a cell"},
	{"#Life 1.06\n2 2\n1 1\n", "life106 at 1,1 xo/ox", ""},

	// JSON.
	{`[{"y":0,"X":1}, {"x":0,"y":1}]` + "\n", "json ox/xo", ""},
	{`{"cells":[{"x":1,"y":1},{"x":1,"y":1}]}` + "\n", "json at 1,1 x", ""},
	{"[\n [\n  false,\n  true\n ],\n [\n  true,\n  true\n ],\n [true, true]\n]\n", "matrix ox/xx/xx", ""},
	{"[[0 1 0]\n [0 0 1]\n [1 1 1]]\n", "matrix " + glider, ""},
	{"[[False, True, False],\n [False, False, True],\n [True, True, True],\n]\n", "matrix " + glider, ""},
	{"[\".O.\", \"..O\", \"OOO\"]\n", "matrix " + glider, ""},
	{"[[\"\",\"x\",\"\"],[\"x\",\"x\",\"\"]]\n", "matrix ox/xx", ""},
	{`{"cells":[[false,true,false],[false,false,true],[true,true,true]]}` + "\n", "json " + glider, ""},
	{`{"cells":[[1,0,0,2]],"rule":"/2/3"}` + "\n", "json /2/3 xoo2", ""},
	{`{"cells":[[1,1],[1,1]]}` + "\n", "json at 1,1 x", `1:1: reading "cells" as a list`},
	{`{"cells":[[0,0],[1,0],[0,1],[1,1]]}` + "\n", "json xx/xx", ""},

	// Comments.
	{"# Rule: B36/S23\nxx\n", "xo xx", "1:1: the rule B36/S23 is only in a comment"},
	{"#C rule highlife\nx = 2, y = 1\n2o!\n", "rle xx", "1:1: the rule B36/S23 is only in a comment"},
	{"#C Rule: B36/S23\nx = 2, y = 1, rule = B36/S23\n2o!\n", "rle B36/S23 xx", ""},
	{"!Rule: B3/S23\n!rules are fun\nOO\n", "cells xx", ""},
	{"# N=2).\nx = 2, y = 1\n2o!\n", "rle xx", ""},

	{"3o! 12 found\no!\n2o$2o!\n", "rle xxx | rle x | rle xx/xx", ""},
	{"P1 3 3 010001\n111\nP1\n# note\n2\n1\n1 1 # end\n", "pbm " + glider + " | pbm xx", ""},
}

// A style is one way to type a table.
type style struct {
	alive, dead  string
	separator    string // between cells
	quote        string // around each cell
	indent       string // before each row
	rowEnd       string // after each row
	title        string
	size         string    // the line or lines above the rows that give it
	margin       string    // before every line, as in a quoted mail
	fences       [2]string // above and below everything else
	doubleSpaced bool
	lineEnd      string
}

func randomStyle(random *rand.Rand, cols, rows int) style {
	pair := pick(random, [2]string{"x", "o"}, [2]string{"X", "O"}, [2]string{"O", "."}, [2]string{"*", "."}, [2]string{"#", "."},
		[2]string{"1", "0"}, [2]string{"1", "0"}, [2]string{"1", "."}, [2]string{"0", "."}, [2]string{"#", "-"}, [2]string{"o", "_"}, [2]string{"*", "-"},
		[2]string{"TRUE", "FALSE"}, [2]string{"X", ""})
	s := style{alive: pair[0], dead: pair[1], separator: pick(random, "", "", " ", "  ", "\u00a0", "\t", ",", ", ", ";", "|", " | ")}
	if s.dead == "" {
		s.separator = pick(random, ",", ";", ", ")
	} else if len(s.alive) > 1 && s.separator == "" {
		s.separator = " "
	}
	if strings.ContainsAny(s.separator, ",;") {
		s.quote = pick(random, "", "", `"`)
		if s.dead != "" {
			s.rowEnd = pick(random, "", "", s.separator)
		}
	}
	s.indent = pick(random, "", "", "", "\t", "\t\t")
	s.title = pick(random, "", "", "Generation 1:\n", "My pattern\n\n", "Gosper gun\n==========\n",
		"=== LWSS ===\n", "# a comment\n", "Two lines\nof title.\n", "滑翔机\n")
	s.size = pick(random, "", "", "", fmt.Sprintf("%d %d\n", rows, cols), fmt.Sprintf("%d,%d\n", cols, rows),
		fmt.Sprintf("%d\n%d\n", rows, cols), fmt.Sprintf("%dx%d\n\n", cols, rows))
	s.margin = pick(random, "", "", "", "> ", "> > ")
	s.fences = pick(random, [2]string{}, [2]string{}, [2]string{"```text\n", "```\n"},
		[2]string{"[code]\n", "[/code]\n"}, [2]string{"Try this:\n```\n", "```\nHave fun.\n"})
	s.doubleSpaced = s.alive == "1" && random.IntN(4) == 0
	s.lineEnd = pick(random, "\n", "\n", "\r\n", "\r\r\n", " \n")
	return s
}

func (s style) typeOut(set cells.Set) string {
	text := s.fences[0] + s.title + s.size
	for row := range strings.SplitSeq(picture(set), "/") {
		var fields []string
		for _, c := range row {
			fields = append(fields, s.quote+map[rune]string{'x': s.alive, 'o': s.dead}[c]+s.quote)
		}
		text += s.indent + strings.Join(fields, s.separator) + s.rowEnd + "\n"
		if s.doubleSpaced {
			text += "\n"
		}
	}
	var lines string
	for line := range strings.Lines(text + s.fences[1]) {
		lines += s.margin + strings.TrimSuffix(line, "\n") + s.lineEnd
	}
	return lines
}

func TestTablesInEveryStyle(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	failures := 0
	for n := 0; n < 5000 && failures < 8; n++ {
		box := cells.Box(0, 0, 3+random.Int64N(10), 3+random.Int64N(10))
		want := soup(random, box, pick(random, 0.2, 0.5, 0.8), 2)
		if want.Bounds() != box || want.Population().Int64() == box.Cols()*box.Rows() {
			continue
		}
		s := randomStyle(random, int(box.Cols()), int(box.Rows()))
		text := s.typeOut(want)
		r := readFrom(pick(random, iotest.HalfReader, iotest.OneByteReader)(strings.NewReader(text)), ReadOptions{})
		if r.err != nil || len(r.frames) != 1 || !r.frames[0].Cells.Equal(want) || r.frames[0].Drawn != box {
			t.Errorf("%q\n got %v %q\nwant %s", text, r, r.warnings, picture(want))
			failures++
		}
	}
}

func TestATypoInARowIsNeverSkipped(t *testing.T) {
	for _, rows := range []string{".O....\n..O...\nOOO...\n.....O\n", "0 1 0 0\n0 0 1 0\n1 1 1 0\n", "0,1,0,0\n0,0,1,0\n1,1,1,0\n", "-#--\n--#-\n###-\n", "0100\n0010\n1110\n"} {
		for _, title := range []string{"", "My title\n"} {
			for at := range len(rows) {
				for _, typo := range []string{"?", "q", "7", "ab"} {
					start := strings.LastIndexByte(rows[:at], '\n') + 1
					if rows[at] == '\n' || rows[start] == '#' && typo == "ab" { // which makes a comment
						continue
					}
					text := title + rows[:at] + typo + rows[at+1:]
					if r := readText(text); r.err == nil {
						t.Errorf("%q reads as %v %q", text, r, r.warnings)
					}
				}
			}
		}
	}
}

func TestARowWithARemarkIsNotSkipped(t *testing.T) {
	for _, text := range []string{"010\n001\n111 # base\n", "OOO glider\nO..\n.O.\n", "0 1 0\n0 0 1\n1 1 1 the base\n"} {
		if r := readText(text); r.err == nil {
			t.Errorf("%q reads as %v", text, r)
		}
	}
}

func TestLabelsAndCountsAreSkipped(t *testing.T) {
	for _, c := range []struct {
		from       Format
		text, want string
		warnings   int
	}{
		{"", ",0,1,2\n0,0,1,0\n1,0,0,1\n2,1,1,1\n", "matrix " + glider, 2},
		{"", `"","V1","V2","V3"` + "\n\"1\",0,1,0\n\"2\",0,0,1\n\"3\",1,1,1\n", "matrix " + glider, 2},
		{"", "Generation 1:\n1 3\n.*.\n\nGeneration 2:\n1 3\n**.\n", "cells at 1,0 x | cells xx", 1},
		{Life106, "1\n2 3\n", "life106 at 2,3 x", 1},
		{Seed1, "1\n2 3\n", "seed1 at 3,-3 x", 1},
	} {
		if r := readFrom(strings.NewReader(c.text), ReadOptions{From: c.from}); r.String() != c.want || len(r.warnings) != c.warnings {
			t.Errorf("%q: got %v %q, want %s", c.text, r, r.warnings, c.want)
		}
	}
}

func TestWarningsAreCapped(t *testing.T) {
	r := readText(strings.Repeat("# colour=red gen=1\nx\n--\n", 100))
	if len(r.frames) != 100 || len(r.warnings) != limit.Warnings+1 || !strings.Contains(r.warnings[limit.Warnings], "more warnings") {
		t.Errorf("got %d frames and %q", len(r.frames), r.warnings)
	}
}

func TestStrictRefusesWhatWarns(t *testing.T) {
	for _, s := range samples {
		r := readFrom(strings.NewReader(s.text), ReadOptions{Strict: true})
		asExpected := r.err == nil
		if s.warning != "" {
			asExpected = r.err != nil && strings.Contains(r.err.Error(), s.warning)
		}
		if r.warnings != nil || !asExpected {
			t.Errorf("%q: got %v %q, want %q", s.text, r, r.warnings, s.warning)
		}
	}
}
