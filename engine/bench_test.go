package engine

import (
	"testing"

	"life/engine/cells"
	"life/engine/rule"
)

// BenchmarkKernels steps a 1024² soup on one core. The rules are chaotic, so
// that nothing is skipped.
func BenchmarkKernels(b *testing.B) {
	const side, generations = 1024, 96
	for _, c := range []struct{ name, rule string }{
		{"conway", "B3/S23"}, {"counts", "B34/S34"}, {"hensel", "B34/S2-i34q"}, {"hexagonal", "B245/S3H"},
		{"generations", "345/2/4"}, {"square", "bosco"}, {"diamond", "R10,C0,M1,S111..221,B111..221,NN"},
		{"circle", "R5,C0,M1,S27..46,B27..36,NC"},
	} {
		for _, grid := range []struct{ name, suffix string }{{"torus", ":T1024,1024"}, {"plane", ""}} {
			f := Frame{Rule: must(rule.Parse(c.rule + grid.suffix))(b), Cells: soup(1, cells.Box(0, 0, side, side), 2)}
			b.Run(c.name+"/"+grid.name, func(b *testing.B) {
				for b.Loop() {
					must(Step(b.Context(), f, generations, Options{Siblings: 1}))(b)
				}
				b.ReportMetric(float64(b.N)*side*side*generations/b.Elapsed().Seconds()/1e9, "Gcells/s")
			})
		}
	}
}
