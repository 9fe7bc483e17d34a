package format

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"life/engine"
	"life/engine/cells"
	"life/format/internal/limit"
)

// fullTree returns a macrocell file of a square of live cells.
func fullTree(level int) string {
	text := "[M2]\n" + strings.Repeat("********$", 8) + "\n"
	for n := 1; n+3 <= level; n++ {
		text += fmt.Sprintf("%d %d %[2]d %[2]d %[2]d\n", n+3, n)
	}
	return text
}

// bomb returns gzip data that unpacks to head and 256 MiB of filler.
func bomb(head, filler string) string {
	return gzipped(head) + strings.Repeat(gzipped(strings.Repeat(filler, 1<<20/len(filler))), 256)
}

func TestLimits(t *testing.T) {
	const tooMany, unpacks = "the pattern is past the limit of 268435456 cells", "input: one frame unpacks past the limit"
	for _, c := range []struct{ name, text, want string }{
		{"long run", "999999999999999o!", "1:16: " + tooMany},
		{"long decaying run", "x = 1, y = 1, rule = /2/256\n268435456yO!", "2:11: " + tooMany},
		{"40 digits", strings.Repeat("9", 40) + "o!", "1:19: a count must be from 1 to 2^61"},
		{"far right", "2000000000000000000bo!", "1:1: the pattern reaches past the limit of 2^60"},
		{"far down", "2000000000000000000$2000000000000000000$o!", "1:40: the pattern reaches past the limit of 2^60"},
		{"far cell", "#Life 1.06\n0 1152921504606846976\n", "2:3: a y coordinate must be from"},
		{"wide ellipse", "#version=2.0\n(o) ellipse: 0, 0, 1000000000, 1000000000\n", "2:1: " + tooMany},
		{"tall rectangle", "#version=2.0\n(o) rectangle: 0, 0, 100000000, 0\n", "2:1: " + tooMany},
		{"many rectangles", "#version=2.0\n" + strings.Repeat("(o) rectangle: 0, 0, 9999, 9999\n", 1000), "7:1: " + tooMany},
		{"huge grid", "x = 1, y = 1, rule = B3/S23:T1000000,1000000\no!", "1:29: a grid of 1000000 rows and 1000000 columns is past the limit"},
		{"deep tree", fullTree(9999), "62:1: a node's level must be from 1 to 62"},
		{"wide tree", fullTree(62), "1:1: the pattern reaches past the limit of 2^60"},
		{"long line", strings.Repeat("x", limit.Line+1), "1:1: the line is past the limit of 4194304 bytes"},
		{"blank lines between frames", "x\n--\n" + strings.Repeat("\n", limit.Comments+9) + "x\n", "3:1: the comments and blank lines are past the limit"},
		{"bomb of zeros", bomb("", "\x00"), "1:1: unknown format: this is binary data"},
		{"bomb of blanks", bomb("", " "), "1:1: the comments and blank lines are past the limit"},
		{"bomb of comments", bomb("", "#C a\n"), "1:1: the comments and blank lines are past the limit"},
		{"bomb of short rows", bomb("", "x\n"), "1048577:1: the drawing is past the limit"},
		{"bomb of long rows", bomb("", strings.Repeat("o", 4095)+"\n"), "16389:1: the drawing is past the limit"},
		{"bomb of dotted rows", bomb("", strings.Repeat(".", 4095)+"\n"), "16389:1: the drawing is past the limit"},
		{"bomb of cells", bomb("x = 0, y = 0\n", "bo"), unpacks},
		{"bomb of row ends", bomb("x = 0, y = 0\n", "$"), unpacks},
		{"bomb of states", bomb("x = 0, y = 0, rule = /2/3\n", "AB"), unpacks},
		{"bomb of blank lines", bomb("x = 0, y = 0\no", "\n"), unpacks},
		{"bomb after the end", bomb("o!\n", "a\n"), unpacks},
		{"bomb of coordinates", bomb("#Life 1.06\n", "0 0\n"), unpacks},
		{"bomb of seeds", bomb("#version=1.0\n", "0 0\n"), unpacks},
		{"bomb of leaves", bomb("[M2]\n", "$\n"), "the tree is past the limit"},
		{"bomb of JSON", bomb(`{"cells":[`, "[0,0],"), unpacks},
	} {
		t.Run(strings.ReplaceAll(c.name, " ", "_"), func(t *testing.T) {
			t.Parallel()
			if testing.Short() && strings.HasPrefix(c.name, "bomb") {
				t.Skip("slow")
			}
			if r := readText(c.text); r.err == nil || !strings.Contains(r.err.Error(), c.want) || r.warnings != nil {
				t.Errorf("got %v %q, want %s", r.err, r.warnings, c.want)
			}
		})
	}
}

func TestLargePatternsWithinTheLimits(t *testing.T) {
	for _, text := range []string{"o899999999bo900000000$o!", fullTree(60), "#Life 1.06\n-1152921504606846976 0\n1152921504606846975 5\n"} {
		for _, format := range patternFormats() {
			if err := roundTrip(format, mustRead(t, text).Frame); err != nil {
				t.Error(err)
			}
		}
	}
	if got := len(mustRead(t, strings.Repeat("#C a\n", limit.Comments/5-9)+"o!").Comments); got != limit.Comments/5-9 {
		t.Errorf("comments just within the limit are read as %d", got)
	}
	agar := "x = 0, y = 0\n" + strings.Repeat(strings.Repeat("bo", 2048)+"$", 4096) + "!"
	if got := mustRead(t, gzipped(agar)).Cells.Population().Int64(); got != 2048*4096 {
		t.Errorf("a gzipped agar on one long line has %d cells", got)
	}
}

func TestScatteredCellsRespectTheMemoryCap(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var b cells.Builder
	for range 5000 {
		b.Add(cells.Point{X: random.Int64N(1 << 50), Y: random.Int64N(1 << 50)}, cells.Alive)
	}
	f := engine.Frame{Cells: b.Set()}
	for most, fits := range map[int64]bool{8 << 20: false, 256 << 20: true} {
		var out strings.Builder
		w := NewWriter(&out)
		w.Engine.MaxMemory = most
		err := w.Write(t.Context(), f, Macrocell)
		if _, exceeded := errors.AsType[*engine.MemoryError](err); exceeded == fits || (out.Len() > 0) != fits {
			t.Errorf("within %d bytes it writes %d, with error %v", most, out.Len(), err)
		}
	}
}
