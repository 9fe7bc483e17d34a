package soup

import "testing"

func BenchmarkSearch(b *testing.B) {
	b.ReportAllocs()
	search(b, Recipe{Rows: 16, Cols: 16, Probability: 0.5}, "life", Range{0, uint64(b.N)})
}
