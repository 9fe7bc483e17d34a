package format

import (
	"errors"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"
)

// fuzzReader checks that any text is either refused in plain words, or read as
// frames that every format writes and reads back the same.
func fuzzReader(f *testing.F, options ReadOptions) {
	from := options.From
	for _, s := range samples {
		format := readText(s.text).frames[0].Format
		sharesReader := from == Grid && (format == XO || format == Cells) || from == Seed && format == Seed1
		if from == "" || format == from || sharesReader {
			f.Add(s.text)
		}
	}
	for _, c := range faults {
		f.Add(c.text)
	}
	f.Add(tinyPNG(f))
	f.Add("P4\n3 3\n\x40\x20\xe0")
	f.Fuzz(func(t *testing.T, text string) {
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
			for _, format := range patternFormats() {
				drawn := format.Traits().Drawing
				tooManyCells := format != Macrocell && populationExceeds(p.Frame, 2000)
				tooWideToDraw := drawn && p.Extent().Exceeds(20_000)
				tooScattered := p.Cells.FlatSize() > 1<<20 && !p.Cells.IsTree()
				if tooManyCells || tooWideToDraw || tooScattered {
					continue // too slow to be worth it
				}
				if err := roundTrip(format, p.Frame); err != nil {
					t.Fatal(err)
				}
			}
		}
	})
}

func FuzzDetect(f *testing.F)  { fuzzReader(f, ReadOptions{}) }
func FuzzDrawing(f *testing.F) { fuzzReader(f, ReadOptions{From: Grid}) }
func FuzzCarriedTable(f *testing.F) {
	const table = "@RULE T\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n0202\n"
	carried := "#@ " + strings.ReplaceAll(table, "\n", "\n#@ ") + "\n"
	f.Add("x = 1, y = 1, rule = T\nB!\n" + table)
	f.Add("# gen=0 rule=T x=0 y=0 pop=1\n" + carried + "2\n--\n")
	f.Add("[M2]\n#R T\n" + carried + "1 0 0 0 2\n")
	f.Add(`{"rule":"T","cells":[[0,0,2]],"table":` + strconv.Quote(table) + "}")
	f.Fuzz(func(t *testing.T, text string) {
		for _, p := range readFrom(strings.NewReader(text), ReadOptions{}).frames {
			if p.Rule.RuleTable() == nil || p.Extent().Exceeds(1<<12) {
				continue
			}
			for _, format := range []Format{Grid, RLE, Macrocell, JSON} {
				if again := mustRead(t, mustWrite(t, format, p.Frame)); !again.Rule.Equal(p.Rule) || !again.Cells.Equal(p.Cells) {
					t.Errorf("%s loses the table or the cells", format)
				}
			}
		}
	})
}

func FuzzRLE(f *testing.F)       { fuzzReader(f, ReadOptions{From: RLE}) }
func FuzzMacrocell(f *testing.F) { fuzzReader(f, ReadOptions{From: Macrocell}) }
func FuzzJSON(f *testing.F)      { fuzzReader(f, ReadOptions{From: JSON}) }
func FuzzSeed(f *testing.F)      { fuzzReader(f, ReadOptions{From: Seed}) }
func FuzzLife105(f *testing.F)   { fuzzReader(f, ReadOptions{From: Life105}) }
func FuzzLife106(f *testing.F)   { fuzzReader(f, ReadOptions{From: Life106}) }
func FuzzApgcode(f *testing.F)   { fuzzReader(f, ReadOptions{From: Apgcode}) }
func FuzzMatrix(f *testing.F)    { fuzzReader(f, ReadOptions{From: Matrix}) }
func FuzzPBM(f *testing.F)       { fuzzReader(f, ReadOptions{From: PBM}) }
func FuzzPNG(f *testing.F)       { fuzzReader(f, ReadOptions{From: PNG}) }
func FuzzMCell(f *testing.F)     { fuzzReader(f, ReadOptions{From: MCell}) }
func FuzzAlive(f *testing.F)     { fuzzReader(f, ReadOptions{Alive: "#@é"}) }

// Pieces of the samples, spliced at random, reach further than a short fuzzing run.
func TestSplicedSamplesReadAlikeInAnyPieces(t *testing.T) {
	random := rand.New(rand.NewPCG(11, 12))
	for range 5000 {
		var text string
		for range 1 + random.IntN(4) {
			sample := pick(random, typedSamples...).text
			if random.IntN(4) == 0 {
				sample = pick(random, standardSamples...).text
			}
			from := random.IntN(len(sample)) * random.IntN(2)
			text += sample[from:from+1+random.IntN(len(sample)-from)] + pick(random, "", "\n", "\n", "\t", "\u00a0", ",")
		}
		options := ReadOptions{From: pick(random, "", "", "", "", Matrix, XO, Life106, PBM), Alive: pick(random, "", "", "", "#", "1 ", ",|")}
		whole, slow := readFrom(strings.NewReader(text), options), readFrom(iotest.OneByteReader(strings.NewReader(text)), options)
		if whole.String() != slow.String() {
			t.Fatalf("%q with %+v is %v, and a byte at a time %v", text, options, whole, slow)
		}
	}
}
