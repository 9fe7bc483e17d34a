package format

import (
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"testing/synctest"

	"life/engine"
	"life/engine/cells"
)

var selfContained = []Format{Grid, RLE, Macrocell, JSON}

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

func randomFrame(t *testing.T, random *rand.Rand) engine.Frame {
	notation := pick(random, "B3/S23", "B3/S23", "B/S", "B03/S2", "B2-a/S12", "B2/S34H", "/2/3", "345/2/12", "/2/256",
		"R5,C0,M1,S34..58,B34..45,NM", "R2,C40,S6-9,12,B7-8,NN", "MAPaHmXFg")
	notation += pick(random, "", "", "", "", ":P70,9", ":T1,1", ":T7+2,9", ":T7,9-2", ":K8*+1,5", ":K8,5*", ":C9,6", ":S11", ":T0,7", ":P7,0")
	f := engine.Frame{Rule: mustRule(t, notation), Generation: pick[int64](random, 0, 1, 1e18)}
	offset := func() int64 { return pick[int64](random, 0, 0, 1, -3, -64, 63, 1<<40, -1<<59) }
	box := cells.Box(offset(), offset(), pick[int64](random, 1, 3, 64, 65, 200), pick[int64](random, 1, 2, 9, 20))
	if area := engine.Area(f.Rule.Grid()); f.Rule.Grid().Finite() {
		box = area
	} else {
		box = box.Intersect(area)
	}
	f.Cells = soup(random, box, pick(random, 0, 0.01, 0.5, 0.99, 1), f.Rule.States())
	if random.IntN(3) == 0 && !f.Cells.Empty() { // a tree
		f.Cells = mustRead(t, mustWrite(t, Macrocell, f)).Cells
	}
	texts := []string{"", "", "plain", "é 生", "x = 1, y = 2", "gen=5", "--", "Name: a", "3o!", "#", "end", `"}\`, "..O"}
	f.Name, f.Author = pick(random, texts...), pick(random, texts...)
	for range random.IntN(3) {
		f.Comments = append(f.Comments, pick(random, append(texts, "  indented", "\ttab")...))
	}
	if random.IntN(2) == 0 {
		f.Period = random.Int64N(3)
		f.RNG = new(random.Uint64())
		f.Revision = random.Int64N(3)
	}
	return f
}

func TestStreamsRoundTrip(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 400 {
		frames := make([]engine.Frame, 1+random.IntN(3))
		for i := range frames {
			frames[i] = randomFrame(t, random)
		}
		for _, format := range patternFormats() {
			if err := roundTrip(format, frames...); err != nil {
				t.Fatal(err)
			}
		}
	}
}

// Each engine stores cells in its own way, which must not show.
func TestBytesDoNotDependOnStorage(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 10))
	for range 300 {
		asTree := randomFrame(t, random)
		asRows := asTree
		asTree.Cells = mustRead(t, mustWrite(t, Macrocell, asTree)).Cells
		asRows.Cells = mustRead(t, mustWrite(t, JSON, asTree)).Cells
		for _, format := range All() {
			var fromTree, fromRows strings.Builder
			if format == Apgcode || NewWriter(&fromRows).Write(t.Context(), asRows, format) != nil {
				continue
			}
			if err := NewWriter(&fromTree).Write(t.Context(), asTree, format); err != nil || fromTree.String() != fromRows.String() {
				t.Fatalf("%s from a tree (%v):\n%s\nfrom rows:\n%s", format, err, &fromTree, &fromRows)
			}
		}
	}
}

func TestMixedStreamsWithNotices(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for range 400 {
		var (
			out             strings.Builder
			want            []Pattern
			sent, delivered []string
		)
		w := NewWriter(&out)
		for range 5 {
			p := Pattern{Frame: randomFrame(t, random), Format: pick(random, append(selfContained, Seed, Seed1, Life105, Life106)...)}
			if w.Write(t.Context(), p.Frame, p.Format) == nil {
				want = append(want, p)
			}
			if random.IntN(4) == 0 && w.Notice(t.Context(), "a bad\nsave") == nil {
				sent = append(sent, "a bad save")
			}
		}
		source := pick(random, iotest.OneByteReader, iotest.HalfReader, iotest.DataErrReader)(strings.NewReader(out.String()))
		r := readFrom(source, ReadOptions{Notice: func(text string) { delivered = append(delivered, text) }})
		if len(want) > 0 && r.err != nil || r.warnings != nil || len(r.frames) != len(want) || !slices.Equal(sent, delivered) {
			t.Fatalf("%.2000s\nreads as %.2000v %q with notices %q", &out, r, r.warnings, delivered)
		}
		for i, p := range want {
			if lost := lostIn(p.Format, r.frames[i].Frame, p.Frame); lost != "" || r.frames[i].Format != p.Format {
				t.Fatalf("frame %d, %s, loses %s in\n%.2000s", i, p.Format, lost, &out)
			}
		}
	}
}

// A reader that waits for more than the frame deadlocks, which synctest reports.
func TestNoReaderWaitsForTheNextFrame(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		random := rand.New(rand.NewPCG(9, 10))
		in, out := io.Pipe()
		arrived := make(chan error, 1)
		go func() {
			for _, err := range Read(in, ReadOptions{}) {
				arrived <- err
			}
		}()
		w := NewWriter(out)
		for range 400 {
			if err := w.Write(t.Context(), randomFrame(t, random), pick(random, selfContained...)); err != nil {
				t.Fatal(err)
			}
			if err := <-arrived; err != nil {
				t.Fatal(err)
			}
		}
		_ = out.Close()
	})
}
