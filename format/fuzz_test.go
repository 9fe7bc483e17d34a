package format

import (
	"errors"
	"strings"
	"testing"
	"testing/iotest"
)

// fuzzReader checks that any text is either refused in plain words, or read as
// frames that every format writes and reads back the same.
func fuzzReader(f *testing.F, from Format) {
	for _, s := range samples {
		if format := readText(s.text).frames[0].Format; from == "" || format == from || from == Grid && (format == XO || format == Cells) || from == Seed && format == Seed1 {
			f.Add(s.text)
		}
	}
	for _, c := range faults {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		options := ReadOptions{From: from}
		r := readFrom(strings.NewReader(text), options)
		if fault, ok := errors.AsType[*Error](r.err); ok {
			if said := fault.Problem + fault.Excerpt + fault.Hint; Plain(said) != said {
				t.Errorf("the message is not plain text: %q", said)
			}
		}
		slow := readFrom(iotest.OneByteReader(strings.NewReader(text)), options)
		if r.err == nil && (slow.err != nil || len(slow.frames) != len(r.frames)) {
			t.Fatalf("whole it is %v, and a byte at a time %v", r, slow)
		}
		for i, p := range r.frames[:min(len(r.frames), 3)] {
			if r.err == nil && lostIn(RLE, slow.frames[i].Frame, p.Frame) != "" {
				t.Fatalf("whole it is %v, and a byte at a time %v", r, slow)
			}
			for _, format := range patternFormats {
				drawn := format == Grid || format == XO || format == Cells
				if format != Macrocell && populationExceeds(p.Frame, 2000) || drawn && p.Extent().Exceeds(20_000) || p.Cells.FlatSize() > 1<<20 && !p.Cells.IsTree() {
					continue // too slow to be worth it
				}
				if err := roundTrip(format, p.Frame); err != nil {
					t.Fatal(err)
				}
			}
		}
	})
}

func FuzzDetect(f *testing.F)    { fuzzReader(f, "") }
func FuzzDrawing(f *testing.F)   { fuzzReader(f, Grid) }
func FuzzRLE(f *testing.F)       { fuzzReader(f, RLE) }
func FuzzMacrocell(f *testing.F) { fuzzReader(f, Macrocell) }
func FuzzJSON(f *testing.F)      { fuzzReader(f, JSON) }
func FuzzSeed(f *testing.F)      { fuzzReader(f, Seed) }
func FuzzLife105(f *testing.F)   { fuzzReader(f, Life105) }
func FuzzLife106(f *testing.F)   { fuzzReader(f, Life106) }
func FuzzApgcode(f *testing.F)   { fuzzReader(f, Apgcode) }
