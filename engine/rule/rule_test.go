package rule

import (
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

const conwayMap = "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA"

// lopsided differs from Conway's rule in one arrangement, so no other notation states it.
var lopsided = strings.Replace(conwayMap, "MAPA", "MAPQ", 1)

// spellings maps each rule, as it is printed, to other ways of writing it.
var spellings = map[string][]string{
	"B3/S23": {
		"b3s23", "S23/B3", "23/3", "Life", "B3_S23", " B3 / S23 ", "B3/23", "23/3/2", "B3/S2aceikn3", "B3/S23:P0,0",
		conwayMap, conwayMap + "==", "R1,C0,M0,S2..3,B3..3,NM", "R1,C2,M1,S3..4,B3..3,NC", "1,3,3,3,4",
	},
	"B2/S":                        {"/2", "B2", "Seeds"},
	"B3678/S34678":                {"Day & Night"},
	"B1/S0V":                      {"R1,C0,M1,S1..1,B1..1,NN", "b1s0v"},
	"B245/S3H":                    {"3/245h", "B2omp45/S3pmoH"},
	"JvN29":                       {"jvn29", "JvN-29"},
	"B2-a/S12":                    {"B2nkiec/S12"},
	"B4aceikny/S":                 {"B4-qjrtwz/S"},
	"/2/3":                        {"B2/S/C3", "B2/S/3", "g3b2s", "brianbrain"},
	"2-a/1e/4":                    {"B1e/S2-a/C4"},
	"12/3/5V":                     {"R1,C5,M0,S1..2,B3..3,NN"},
	"B1/SV":                       {"MAPYICAAA"},
	"R5,C0,M1,S34..58,B34..45,NM": {"bosco", "r5,c1,m1,s34..58,b34..45,nm", "5,34,45,34,58"},
	"R4,C0,M1,S41..81,B41..81,NM": {},
	"R2,C0,M1,S0..0,B3..4,NM":     {},
	"R2,C7,M0,S6..9,B7..8,NC":     {"R2,C7,S6-7,8-9,B7,8,NC"},
	"R2,C0,S6-9,12,B7-8,NN":       {"R2,C2,S12,6-9,B7-8,NN"},
	"R2,C0,S,B3,NM":               {"R2,C0,S,B3"},
	"R2,C0,S1,3,B2,NN":            {"R2,C0,S1,3,B2,N2", "R2,C0,S1,3,B2,N@23BDC4"},
	"R2,C0,S1,3,B2,N@891891":      {"r2,c2,s1,3,b2,n@891891H"},
	"R3,C4,M1,S3..5,B2..3,NH":     {},
	"R3,C0,S1,3,B2,N#:T20,20":     {},
	"B2/S1H":                      {"R1,C0,S1,B2,NA", "R1,C0,S1,B2,NH", "R1,C0,S1,B2,N@db"},
	"B2/S1V":                      {"R1,C0,S1,B2,NB", "R1,C0,S1,B2,N+", "R1,C0,S1,B2,N2"},
	"B4c5e6ei7e8/S":               {"R1,C0,S,B4,NX", "R1,C0,S,B4,ND"},
	"W110":                        {"w110", "W0110"},
	"W0:T8,8":                     {},
	lopsided:                      {},
	lopsided + "/9":               {},
	"B3/S23:T30,30":               {"Life:t30", "B3/S23:T30+30,30"},
	"B3/S23:T30+5,20":             {},
	"B3/S23:T30,20-2":             {},
	"B3/S23:P0,20":                {},
	"B3/S23:K30*+1,20":            {"B3/S23:K30*+3,20"},
	"B3/S23:K30,20*":              {"B3/S23:K30,20"},
	"B3/S23:C30,20":               {},
	"B3/S23:S30":                  {"B3/S23:S30,30"},
}

func mustParse(t *testing.T, text string) Rule {
	t.Helper()
	r, err := Parse(text)
	if err != nil {
		t.Fatalf("Parse(%q): %v", text, err)
	}
	return r
}

func TestSpellings(t *testing.T) {
	for want, others := range spellings {
		for _, text := range append(others, want) {
			if r := mustParse(t, text); r.String() != want || !r.Equal(mustParse(t, want)) {
				t.Errorf("Parse(%q) = %s, want %s", text, r, want)
			}
		}
	}
	for name, notation := range Names() {
		if got := mustParse(t, name).String(); got != notation {
			t.Errorf("%s is %s, want %s", name, got, notation)
		}
	}
}

func TestEqualIgnoresWhetherTheCellIsCounted(t *testing.T) {
	bosco := mustParse(t, "bosco")
	if !bosco.Equal(mustParse(t, "R5,C0,S33-57,B34-45,NM")) || bosco.Equal(mustParse(t, "R5,C0,S34-58,B34-45,NM")) {
		t.Error("M1 does not shift survival by one")
	}
}

func TestReplaceKeepsTheGrid(t *testing.T) {
	torus := mustParse(t, "B3/S23:T8,9")
	for text, want := range map[string]string{"highlife": "B36/S23:T8,9", "B2/S:P4,4": "B2/S:P4,4", "B2/S:P0": "B2/S"} {
		if got, err := torus.Replace(text); err != nil || got.String() != want {
			t.Errorf("Replace(%q) = %s, %v; want %s", text, got, err, want)
		}
	}
}

var faults = []struct {
	text    string
	kind    Kind
	offset  int
	problem string
}{
	{"", Malformed, 0, "expected a rule"},
	{"B39/S23", Malformed, 2, "only 8 neighbours"},
	{"B3/S23x", Malformed, 6, "not 'x'"},
	{"B3/B23", Malformed, 3, "birth twice"},
	{"B1a/S", Malformed, 2, "not a Hensel letter"},
	{"B25/S1V", Malformed, 2, "only 4 neighbours"},
	{"23", Malformed, 2, "the end of the rule"},
	{"/2/257", Malformed, 3, "from 2 to 256"},
	{"R501,C0,S1,B1", Malformed, 1, "from 1 to 500"},
	{"R2,C0,M0,S1..13,B1..1,NN", Malformed, 13, "from 1 to 12"},
	{"MAPabc", Malformed, 3, "86 base64"},
	{"B3/S23:Q5", Malformed, 7, "P, T, K, C or S"},
	{"B3/S23:K5*,5*", Malformed, 7, "only one side"},
	{"B2o/S2m34", Malformed, 2, "not a Hensel letter"},
	{"B1o/S2H", Malformed, 2, "not a hexagonal letter"},
	{"B2o/S2aH", Malformed, 6, "not a hexagonal letter"},
	{"B2o/S7H", Malformed, 5, "only 6 neighbours"},
	{"B2o/S2VH", Malformed, 7, `the suffix "H"`},
	{"B3/S23Investigator", Unsupported, 0, "Investigator rules"},
	{"StateInvestigator", Unknown, 0, "unknown rule"},
	{"r5b34t45s33t57", Unsupported, 0, "Catagolue"},
	{"g4r5b34t45s33t57", Unsupported, 0, "Catagolue"},
	{"B3/S23:T0+1,5", Malformed, 7, "unbounded"},
	{"B3/S23:T5+1,5+1", Malformed, 13, "only one side"},
	{"B3/S23:T999999,999999", Malformed, 7, "past the limit"},
	{"hilife", Unknown, 0, `unknown rule "hilife"`},
	{"Banks-IV", Unknown, 0, "unknown rule"},
	{"W111", Malformed, 1, "must be even"},
	{"W256", Malformed, 1, "from 0 to 254"},
	{"W110/3", Malformed, 4, "the end of the rule"},
	{"R2,C0,S9,B1,NX", Malformed, 7, "from 0 to 8"},
	{"R2,C0,S1,B1,NZ", Malformed, 13, "one of the neighbourhoods"},
	{"R2,C0,S1,B1,N@89189", Malformed, 19, "6 hex digits at range 2, not 5"},
	{"R2,C0,S1,B1,N@8918910", Malformed, 20, "6 hex digits at range 2, not 7"},
	{"R2,C0,S1,B1,NL", Unsupported, 13, "triangular"},
	{"R2,C0,S1,B1,N@891891L", Unsupported, 20, "triangular"},
	{"B456/S12XL", Unsupported, 0, "triangular"},
	{"12/2/3LE", Unsupported, 0, "triangular"},
	{"R1,C0,S1,B1,NW123401323", Unsupported, 13, "weighted"},
	{"R3,C2,M0,S24..31,B24..28,NG", Unsupported, 26, "Gaussian"},
	{"3D4..7/5", Unsupported, 0, "three-dimensional"},
	{"B2a/S2H", Unsupported, 6, "Hensel letters"},
}

func TestFaults(t *testing.T) {
	for _, want := range faults {
		_, err := Parse(want.text)
		got, ok := errors.AsType[*Error](err)
		if !ok {
			t.Errorf("Parse(%q) gives %v, want an *Error", want.text, err)
			continue
		}
		if got.Kind != want.kind || got.Offset != want.offset || !strings.Contains(got.Problem, want.problem) {
			t.Errorf("Parse(%q) = %#v, want %+v", want.text, got, want)
		}
	}
}

func TestRunnable(t *testing.T) {
	for _, text := range []string{"B0/S8", "R2,C0,S1,B0:P3,3", "bosco:T11,0", "B3/S23:T1,1"} {
		if err := mustParse(t, text).Runnable(); err != nil {
			t.Errorf("%s: %v", text, err)
		}
	}
	for text, want := range map[string]string{
		"R2,C0,S1,B0":  "birth on 0",
		"/0/3":         "birth on 0",
		"bosco:T10,11": "overlaps itself",
		"bosco:S40":    "not supported",
	} {
		err := mustParse(t, text).Runnable()
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func TestHenselLettersMatchGolly(t *testing.T) {
	corpus := os.Getenv("LIFE_CORPUS")
	if corpus == "" {
		t.Skip("LIFE_CORPUS is not set")
	}
	table, err := os.ReadFile(filepath.Join(corpus, "hensel.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	// The file numbers the neighbours clockwise from N. These are their bits in an arrangement.
	clockwise := [8]uint{7, 6, 3, 0, 1, 2, 5, 8}
	for _, line := range strings.Split(strings.TrimSpace(string(table)), "\n")[2:] {
		fields := strings.Split(line, "\t")
		want := map[uint]bool{}
		for mask := range strings.FieldsSeq(fields[2]) {
			ring, _ := strconv.Atoi(mask)
			var arrangement uint
			for i, bit := range clockwise {
				arrangement |= uint(ring>>i&1) << bit
			}
			want[arrangement] = true
		}
		if mustParse(t, "B"+fields[0]+"/S").Table() != TableOf(func(a uint) bool { return want[a] }) {
			t.Errorf("%s is wrong", fields[0])
		}
	}
}

func TestHexagonalLetters(t *testing.T) {
	// Each picture goes once round the hexagon: N, E, SE, S, W and NW.
	ring := [6]uint{7, 3, 0, 1, 5, 8} // their bits in an arrangement
	for letters, pictures := range map[string][]string{
		"2o": {"xx...."}, "2m": {"x.x..."}, "2p": {"x..x.."},
		"3o": {"xxx..."}, "3m": {"xx.x..", "xx..x."}, "3p": {"x.x.x."},
		"4o": {"..xxxx"}, "4m": {".x.xxx"}, "4p": {".xx.xx"},
		"2-o": {"x.x...", "x..x.."},
	} {
		born := map[uint]bool{}
		for _, picture := range pictures {
			for turn := range 6 {
				var arrangement uint
				for i, cell := range picture {
					if cell == 'x' {
						arrangement |= 1 << ring[(i+turn)%6]
					}
				}
				born[arrangement] = true
			}
		}
		const notNeighbours = 0b001_000_100
		want := TableOf(func(arrangement uint) bool { return born[arrangement&^notNeighbours] })
		r := mustParse(t, "B"+letters+"/SH")
		if r.Table() != want || !mustParse(t, r.String()).Equal(r) {
			t.Errorf("%s is wrong, or is printed wrongly as %s", letters, r)
		}
	}
}

func FuzzParse(f *testing.F) {
	for want, others := range spellings {
		for _, text := range append(others, want) {
			f.Add(text)
		}
	}
	for _, fault := range faults {
		f.Add(fault.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		r, err := Parse(text)
		if err != nil {
			if fault, ok := errors.AsType[*Error](err); !ok || fault.Offset < 0 || fault.Offset > len(text) {
				t.Fatalf("%#v has no place in %q", err, text)
			}
			return
		}
		if again := mustParse(t, r.String()); !again.Equal(r) || again.String() != r.String() {
			t.Fatalf("%q prints as %s, which reads as %s", text, r, again)
		}
	})
}

func TestFamilies(t *testing.T) {
	for notation, want := range map[string]Family{
		conwayMap:       Totalistic,
		"345/2/4H":      Totalistic,
		"1,3,3,3,4":     Totalistic,
		"tlife":         NonTotalistic,
		lopsided + "/3": NonTotalistic,
		"bosco":         LargerThanLife,
	} {
		if r, err := Parse(notation); err != nil || r.Family() != want {
			t.Errorf("%s is of family %d, want %d (%v)", notation, r.Family(), want, err)
		}
	}
}

// notations is a Resolver that maps each name to the notation of a rule.
type notations map[string]string

func (n notations) Resolve(name string) (Rule, bool, error) {
	if n[name] == "" {
		return Rule{}, false, nil
	}
	r, err := Parse(n[name])
	return r, true, err
}

func (notations) Places() []string { return []string{"here", "there"} }

func TestNamesResolve(t *testing.T) {
	names := notations{"Mine": "B36/S23", "life": "B2/S", "Broken": "B9"}
	for text, want := range map[string]string{
		"Mine:T8,6":      "B36/S23:T8,6",
		"life":           "B3/S23",
		"Broken":         "a cell has only 8 neighbours",
		"Yours":          `unknown rule "Yours": there is no Yours.rule in here, there`,
		"wireworld:T8,6": "WireWorld:T8,6",
	} {
		r, err := Rule{}.ReplaceUsing(text, names)
		got := r.String()
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%q gives %s, want %s", text, got, want)
		}
	}
}
