package format

import (
	"strings"
	"testing"

	"life/engine/cells"
)

func TestJSONTakesWholeNumbersAsJqWritesThem(t *testing.T) {
	const text = `{"generation":1e+17,"cells":[[1E+6,-2.5e+16]]}`
	want := cells.Box(1_000_000, -25_000_000_000_000_000, 1, 1)
	var got Pattern
	for f, err := range Read(strings.NewReader(text), ReadOptions{}) {
		if err != nil {
			t.Fatal(err)
		}
		got = f
	}
	if got.Generation != 100_000_000_000_000_000 || got.Cells.Bounds() != want {
		t.Errorf("read generation %d with cells in %v", got.Generation, got.Cells.Bounds())
	}
}
