package kernel

import (
	"context"
	"testing"
)

// BenchmarkBackEnds times the inner loops alone, on cells that stay in the cache. The
// cells are all dead, since the loops take the same time whatever they are given.
func BenchmarkBackEnds(b *testing.B) {
	rules := []struct{ name, notation string }{{"conway", "B3/S23"}, {"counts", "B34/S34"}, {"hensel", "B34/S2-i34q"}}
	for _, r := range rules {
		for _, backEnd := range append(assemblyBackEnds(), &portable) {
			k := newBitwise(parse(b, r.notation), backEnd)
			for _, loop := range innerLoops(b.Context(), k) {
				b.Run(r.name+"/"+loop.name+"/"+backEnd.name, func(b *testing.B) {
					loop.run() // The first call allocates the stepper's buffers.
					for b.Loop() {
						loop.run()
					}
					b.ReportMetric(float64(loop.cells), "cells/op")
				})
			}
		}
	}
}

type innerLoop struct {
	name  string
	cells int // the cells that one run produces, times the generations that it steps
	run   func()
}

// innerLoops returns a loop each for rows, tiles and leaves. The last two step as many
// generations as they can.
func innerLoops(ctx context.Context, k *bitwise) []innerLoop {
	const cols, rows = 1024, 32
	const batch = 16
	s := k.newStepper()
	layout := k.LayoutFor(cols)
	plane := func() [][]uint64 { return [][]uint64{make([]uint64, 1<<12)[layout.Lead:]} }
	next, current := plane(), plane()
	groups := []*Group{{}}
	squares := make([][4]uint32, batch)
	leaves := make([]Leaf, batch)
	return []innerLoop{
		{"rows", cols * rows, func() {
			s.Rows(ctx, next, current, layout, rows, 0)
		}},
		{"tiles", batch * TileSide * TileSide * TileRim, func() {
			groups[0].Woken = 0x1e1e1e1e00 // four rows of four tiles
			s.Tiles(next[0][1:], current[0][1:], groups, 0, TileRim)
		}},
		{"leaves", batch * LeafSide * LeafSide * LeafSide / 2, func() {
			s.Leaves(leaves, leaves, squares, 0, LeafSide/2)
		}},
	}
}
