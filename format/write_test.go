package format

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"life/engine"
	"life/engine/cells"
)

const (
	namedGlider = "# gen=4 x=-1 y=2 period=3 rng=0 rev=2\n#N Glider\n#O Guy\n#C small\noxo\noox\nxxx\n"
	onTorus     = "# rule=B36/S23:T4,3\n\noxx\n"
	decaying    = "# rule=/2/30\nx2o\u0119\n"
	nothing     = "# gen=1\n"
)

func TestExactBytes(t *testing.T) {
	for _, c := range []struct {
		format     Format
		text, want string
	}{
		{Grid, namedGlider, "# gen=4 rule=B3/S23 x=-1 y=2 pop=5 period=3 rng=0 rev=2\n#N Glider\n#O Guy\n#C small\noxo\noox\nxxx\n--\n"},
		{Grid, onTorus, "# gen=0 rule=B36/S23:T4,3 pop=2\noooo\noxxo\noooo\n--\n"},
		{Grid, decaying, "# gen=0 rule=/2/30 x=0 y=0 pop=3\nx2o\u0119\n--\n"},
		{Grid, nothing, "# gen=1 rule=B3/S23 x=0 y=0 pop=0\n--\n"},
		{RLE, namedGlider, "#CXRLE Pos=-1,2 Gen=4\n# period=3 rng=0 rev=2\n#N Glider\n#O Guy\n#C small\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"},
		{RLE, onTorus, "#CXRLE Pos=-1,0 Gen=0\nx = 2, y = 1, rule = B36/S23:T4,3\n2o!\n"},
		{RLE, decaying, "#CXRLE Pos=0,0 Gen=0\nx = 4, y = 1, rule = /2/30\nAB.pA!\n"},
		{RLE, nothing, "#CXRLE Pos=0,0 Gen=1\nx = 0, y = 0, rule = B3/S23\n!\n"},
		{RLE, strings.Repeat("xo", 34) + "x" + strings.Repeat("o", 12) + "x", "#CXRLE Pos=0,0 Gen=0\nx = 82, y = 1, rule = B3/S23\n" + strings.Repeat("ob", 34) + "o\n12bo!\n"},
		{Macrocell, namedGlider, "[M2] (life)\n#R B3/S23\n#G 4\n# period=3 rng=0 rev=2\n#N Glider\n#O Guy\n#C small\n$$$.......*$\n$*$.*$**$\n4 0 0 1 2\n#end\n"},
		{Macrocell, decaying, "[M2] (life)\n#R /2/30\n1 0 0 1 2\n1 0 0 0 25\n2 0 0 1 2\n3 0 0 3 0\n4 0 4 0 0\n#end\n"},
		{Macrocell, nothing, "[M2] (life)\n#R B3/S23\n#G 1\n#end\n"},
		{JSON, namedGlider, `{"generation":4,"population":5,"x":-1,"y":2,"cols":3,"rows":3,"rule":"B3/S23","period":3,"rng":0,"rev":2,` +
			`"name":"Glider","author":"Guy","comments":["small"],"cells":[[0,2],[1,3],[-1,4],[0,4],[1,4]]}` + "\n"},
		{JSON, decaying, `{"generation":0,"population":3,"x":0,"y":0,"cols":4,"rows":1,"rule":"/2/30","cells":[[0,0],[1,0,2],[3,0,25]]}` + "\n"},
		{XO, namedGlider + "--\n" + nothing, "oxo\noox\nxxx\n--\no\n"},
		{XO, onTorus, "oooo\noxxo\noooo\n"},
		{Cells, namedGlider + "--\n" + nothing, "!Name: Glider\n!Author: Guy\n!small\n.O.\n..O\nOOO\n--\n.\n"},
		{Seed, namedGlider, "#version=2.0\n(o) cell: 0, 0\n(o) cell: 0, 1\n(o) cell: 0, 2\n(o) cell: 1, 2\n(o) cell: 2, 1\n"},
		{Seed1, onTorus + "--\n" + nothing, "#version=1.0\n1 1\n1 2\n#version=1.0\n"},
		{Seed1, "#version=1.0\n7 3\n", "#version=1.0\n7 3\n"},
		{Life105, namedGlider, "#Life 1.05\n#D Name: Glider\n#D Author: Guy\n#D small\n#N\n#P -1 2\n.*\n..*\n***\n"},
		{Life105, "#r B36/S23\no80bo2$o!", "#Life 1.05\n#R 23/36\n#P 0 0\n*\n.\n*\n#P 80 0\n.*\n"},
		{Life106, namedGlider, "#Life 1.06\n0 2\n1 3\n-1 4\n0 4\n1 4\n"},
		{CSV, namedGlider + "--\n" + nothing, "generation,population,x,y,cols,rows\n4,5,-1,2,3,3\n1,0,0,0,0,0\n"},
		{Apgcode, "2o$2o!", "xs4_33\n"},
		{Apgcode, "b2o$o2bo$b2o!", "xs6_696\n"},
		{Apgcode, "3o!", "xp2_7\n"},
		{Apgcode, namedGlider, "xq4_153\n"},
		{Apgcode, "bo2bo$o$o3bo$4o!", "xq4_6frc\n"},
		{Apgcode, "2bo4bo$2ob4ob2o$2bo4bo!", "xp15_4r4z4r4\n"},
		{Apgcode, nothing, "xs0_0\n"},
	} {
		var frames []engine.Frame
		for _, p := range readText(c.text).frames {
			frames = append(frames, p.Frame)
		}
		if got := mustWrite(t, c.format, frames...); got != c.want {
			t.Errorf("%q as %s:\n got %q\nwant %q", c.text, c.format, got, c.want)
		}
	}
}

func TestApgcodesReadBack(t *testing.T) {
	for _, code := range []string{"xs4_33", "xs6_696", "xp2_7", "xq4_153", "xq4_6frc", "xp15_4r4z4r4", "xs0_0", "xs8_33yzy133"} {
		if got := mustWrite(t, Apgcode, mustRead(t, code).Frame); got != code+"\n" {
			t.Errorf("%s becomes %s", code, got)
		}
	}
}

func TestRefusedFramesWriteNothing(t *testing.T) {
	const farApart = "o899999999bo!"
	for _, c := range []struct {
		format     Format
		text, want string
	}{
		{XO, decaying, "xo cannot hold the decaying states of rule /2/30"},
		{Life105, decaying, "life105 cannot hold the decaying states of rule /2/30"},
		{Apgcode, "b2o$2o$bo!", "the pattern has no apgcode, since it does not come back to its own shape within 10000 generations"},
		{Apgcode, farApart, "a box 900000001 wide and 1 high is past the limit of 4194304 cells for an apgcode"},
		{XO, farApart, "a box of 1 row and 900000001 columns is past the limit of 67108864 cells, or 1048576 on a side, for xo"},
		{Grid, "o9000$9000bo!", "a box of 9001 rows and 9001 columns is past the limit of 67108864 cells, or 1048576 on a side, for grid"},
		{RLE, fullTree(15), "1073741824 live cells are past the limit of 268435456 for rle"},
		{JSON, fullTree(14), "268435456 live cells are past the limit of 67108864 for json"},
	} {
		text, err := write(c.format, mustRead(t, c.text).Frame)
		if fault, ok := errors.AsType[*Error](err); !ok || fault.Problem != c.want || text != "" {
			t.Errorf("%.40q as %s: wrote %.40q, and %v", c.text, c.format, text, err)
		}
	}
}

func TestLossWarnsOnce(t *testing.T) {
	for format, want := range map[Format][]string{
		XO: {"xo does not keep rule B36/S23:T4,3"}, Life105: {"life105 does not keep the grid :T4,3"}, RLE: nil, CSV: nil,
	} {
		var got []string
		w := NewWriter(&strings.Builder{})
		w.Warn = func(e *Error) { got = append(got, e.Error()) }
		for range 2 {
			if err := w.Write(t.Context(), mustRead(t, onTorus).Frame, format); err != nil {
				t.Fatal(err)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s warns %q", format, got)
		}
	}
}

func TestDefaultFormatMovesUp(t *testing.T) {
	for text, want := range map[string]Format{"o511$511bo!": Grid, "o512$511bo!": RLE, fullTree(13): RLE, fullTree(14): Macrocell} {
		if got := Grid.For(mustRead(t, text).Frame); got != want {
			t.Errorf("%.30q gives %s, want %s", text, got, want)
		}
	}
}

func TestDrawnExtentHasDeadMargins(t *testing.T) {
	for text, want := range map[string]cells.Rect{
		"ooo\noxo\nooo\n": cells.Box(0, 0, 3, 3), "....\n.O\n": cells.Box(0, 0, 4, 2), "x = 5, y = 1\no$o!": cells.Box(0, 0, 5, 2), onTorus: cells.Box(0, 0, 4, 3),
	} {
		if got := mustRead(t, text).Drawn; got != want {
			t.Errorf("%q is drawn in %v, want %v", text, got, want)
		}
	}
}

func TestWarningsThatGollyCannotOpen(t *testing.T) {
	for _, c := range []struct {
		format     Format
		text, want string
	}{
		{RLE, "#CXRLE Pos=2147483647,-2147483648\no!", ""},
		{RLE, "#CXRLE Pos=2147483647,0\n2o!", "past 2^31"},
		{Life106, "#CXRLE Pos=0,-2147483649\no!", "past 2^31"},
		{Macrocell, "#CXRLE Pos=9999999999,0\no!", ""},
		{RLE, "x = 1, y = 1, rule = bosco:K20*,20\no!", "range rule"},
		{Macrocell, "x = 1, y = 1, rule = bosco:T0,20\no!", "range rule"},
		{Grid, "x = 1, y = 1, rule = bosco:T0,20\no!", ""},
		{RLE, "x = 1, y = 1, rule = bosco:T20,20\no!", ""},
		{RLE, "x = 1, y = 1, rule = B3/S23:K20*,20\no!", ""},
	} {
		var warnings []string
		w := NewWriter(&strings.Builder{})
		w.Warn = func(e *Error) { warnings = append(warnings, e.Problem) }
		for range 2 {
			if err := w.Write(t.Context(), mustRead(t, c.text).Frame, c.format); err != nil {
				t.Fatal(err)
			}
		}
		if len(warnings) != min(len(c.want), 1) || !strings.Contains(strings.Join(warnings, ""), c.want) {
			t.Errorf("%q as %s warns %q", c.text, c.format, warnings)
		}
	}
}
