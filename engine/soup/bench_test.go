package soup

import (
	"testing"

	"life/engine/rule"
)

func BenchmarkSoup(b *testing.B) {
	s, err := NewSearch(Recipe{Rows: 16, Cols: 16, Probability: 0.5}, rule.Rule{})
	if err != nil {
		b.Fatal(err)
	}
	r := s.newRunner()
	defer r.plane.Close()
	b.ReportAllocs()
	for n := uint64(0); b.Loop(); n++ {
		const toBeat = 9000 // as it is after some thousands of soups
		if _, err := r.settle(b.Context(), s.recipe.Make(n), toBeat); err != nil {
			b.Fatal(err)
		}
	}
}
