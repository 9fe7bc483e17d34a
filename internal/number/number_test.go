package number

import "testing"

func TestParse(t *testing.T) {
	for text, want := range map[string]string{
		"010": "10", "1_000": "1000", "2^10": "1024", "-2^3": "-8",
		"1e6": "1000000", "1e+06": "1000000", "1E+006": "1000000", "-2.5e+03": "-2500",
		"1.000000e+00": "1", "100e-02": "1",
	} {
		if got, ok := Parse(text); !ok || got.String() != want {
			t.Errorf("%s: got %v, want %s", text, got, want)
		}
	}
	for _, text := range []string{"", "1e", "1e+", "1e++6", "1e+-6", "1e-06", "1.5e+00", "1e+65", "2^-1", "0x10", "1/2"} {
		if got, ok := Parse(text); ok {
			t.Errorf("%q was read as %v", text, got)
		}
	}
}
