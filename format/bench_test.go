package format

import (
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"life/engine"
	"life/engine/cells"
)

// eachWorkload runs a benchmark on one large soup and on many small ones.
func eachWorkload(b *testing.B, run func(b *testing.B, format Format, frames []engine.Frame, text string)) {
	for _, format := range []Format{RLE, Grid} {
		for _, load := range []struct {
			name   string
			side   int64
			frames int
		}{{"soup", 2048, 1}, {"stream", 16, 10_000}} {
			b.Run(string(format)+"/"+load.name, func(b *testing.B) {
				f := engine.Frame{Cells: soup(rand.New(rand.NewPCG(1, 2)), cells.Box(0, 0, load.side, load.side), 0.5, 2)}
				frames := slices.Repeat([]engine.Frame{f}, load.frames)
				text := mustWrite(b, format, frames...)
				b.SetBytes(int64(len(text)))
				run(b, format, frames, text)
			})
		}
	}
}

func BenchmarkRead(b *testing.B) {
	eachWorkload(b, func(b *testing.B, _ Format, _ []engine.Frame, text string) {
		for b.Loop() {
			for _, err := range Read(strings.NewReader(text), ReadOptions{}) {
				if err != nil {
					b.Fatal(err)
				}
			}
		}
	})
}

func BenchmarkWrite(b *testing.B) {
	eachWorkload(b, func(b *testing.B, format Format, frames []engine.Frame, _ string) {
		w := NewWriter(io.Discard)
		for b.Loop() {
			for _, f := range frames {
				if err := w.Write(b.Context(), f, format); err != nil {
					b.Fatal(err)
				}
			}
		}
	})
}
