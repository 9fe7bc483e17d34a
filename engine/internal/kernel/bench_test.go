package kernel

import "testing"

// BenchmarkBackEnds times the loops alone, on cells that stay in the cache. They
// take as long on any cells. Tiles and leaves go as many generations as they can.
func BenchmarkBackEnds(b *testing.B) {
	const cols, rows, batch = 1024, 32, 16
	for _, c := range []struct{ name, rule string }{{"conway", "B3/S23"}, {"counts", "B34/S34"}, {"hensel", "B34/S2-i34q"}} {
		for _, backEnd := range append(assemblyBackEnds(), &portable) {
			k := newBitwise(parse(b, c.rule), backEnd)
			s, l, ctx := k.newStepper(), k.LayoutFor(cols), b.Context()
			plane := func() [][]uint64 { return [][]uint64{make([]uint64, 1<<12)[l.Lead:]} }
			next, current := plane(), plane()
			groups, squares, leaves := []*Group{{}}, make([][4]uint32, batch), make([]Leaf, batch)
			for _, loop := range []struct {
				name  string
				cells int // that it gives, times the generations
				run   func()
			}{
				{"rows", cols * rows, func() { s.Rows(ctx, next, current, l, rows, 0) }},
				{"tiles", batch * TileSide * TileSide * TileRim, func() {
					groups[0].Woken = 0x1e1e1e1e00 // four rows of four
					s.Tiles(next[0][1:], current[0][1:], groups, 0, TileRim)
				}},
				{"leaves", batch * LeafSide * LeafSide * LeafSide / 2, func() { s.Leaves(leaves, leaves, squares, 0, LeafSide/2) }},
			} {
				b.Run(c.name+"/"+loop.name+"/"+backEnd.name, func(b *testing.B) {
					loop.run() // makes the stepper's buffers
					for b.Loop() {
						loop.run()
					}
					b.ReportMetric(float64(loop.cells), "cells/op")
				})
			}
		}
	}
}
