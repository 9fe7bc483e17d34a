// Package dense steps every cell of a rectangle, a bit for each.
//
// The rows have a margin on all four sides. Before a generation the margins
// are filled with whatever the grid's topology puts beyond its edges, so the
// kernel needs to know nothing about edges.
//
// The rows are cut into bands, which the cores share. A band that starts with
// d extra rows above and below can take d generations on its own, losing a row
// at each end each time. That keeps its work in one core's cache, and makes the
// cores meet d times less often. For the fastest kernels a band is in turn cut
// into slabs, small enough for the nearest cache.
//
// A finite grid must repeat in the end, and then it skips ahead; see package skip.
package dense

import (
	"context"
	"slices"
	"time"

	"life/engine/cells"
	"life/engine/internal/kernel"
	"life/engine/internal/memory"
	"life/engine/internal/parallel"
	"life/engine/internal/skip"
	"life/engine/rule"
)

// A Grid is a rectangle of cells being stepped.
type Grid struct {
	kernel  kernel.Kernel
	pool    *parallel.Pool
	limit   memory.Limit
	workers []*worker

	window     cells.Rect // the part of the rule's grid that it holds
	cols, rows int
	layout     kernel.Layout
	edges      edges
	seenPlanes int // how many planes a cell's neighbours can see
	generation int64

	depth    int // the generations that a band can take on its own
	bandRows int
	slabRows int
	wide     bool // whether the present call of Advance uses the longest vectors

	words         memory.Array[uint64] // holds current, next and saved
	current, next planes
	saved         planes // the skipper's copy
	skipper       skip.Skipper
}

// planes are rows of words, margins included, for each bit plane.
type planes struct {
	words [][]uint64
	top   int // the row that they start with
}

// New returns a grid with nothing loaded.
func New(k kernel.Kernel, pool *parallel.Pool, limit memory.Limit) *Grid {
	g := &Grid{kernel: k, pool: pool, limit: limit, workers: make([]*worker, pool.Size()), seenPlanes: 1}
	// Other rules count only the neighbours that are alive, which are in plane 0.
	if k.Rule().Family() == rule.RuleTable {
		g.seenPlanes = k.Planes()
	}
	return g
}

// Load replaces g's contents. The cells beyond the window count as dead, except
// along an axis of the rule's grid that it spans. It must span a twisted grid.
func (g *Grid) Load(set cells.Set, window cells.Rect, generation int64) error {
	if !g.limit.Allows(window.Cols()) || !g.limit.Allows(window.Rows()) {
		return g.limit.Exceeded()
	}
	g.window = window
	g.cols = int(window.Cols())
	g.rows = int(window.Rows())
	g.generation = generation
	g.layout = g.kernel.LayoutFor(g.cols)
	g.edges = edgesOf(g.kernel.Rule().Grid(), window)
	g.planBands()
	const roundsBeforeSaving = 8
	g.skipper = skip.New(generation, roundsBeforeSaving*int64(g.depth), g.save, g.matchesSaved)
	if err := g.allocate(); err != nil {
		return err
	}

	for span := range set.Spans(window) {
		for p := range g.current.words {
			span.Paint(g.cellsOf(g.current, p, int(span.Start.Y-window.Min.Y)), window.Min.X, p)
		}
	}
	g.fillSides(g.current, 0, g.rows)
	g.edges.link(g)
	return nil
}

// allocate makes three empty copies of the grid: current, next and saved.
func (g *Grid) allocate() error {
	const copies = 3
	margin := g.depth * g.layout.Reach
	count := g.kernel.Planes()
	planeWords := (g.rows + 2*margin + kernel.SpareRows) * g.layout.Pitch
	total := g.layout.Lead + copies*count*planeWords

	clear(g.words.Items)
	bytes := g.words.Size(total) + g.layout.ScratchSize() + g.edges.size(g.rows, g.layout.Reach)
	if !g.limit.Allows(bytes) || !g.words.Reserve(total) {
		return g.limit.Exceeded()
	}
	g.words.Items = g.words.Items[:total]
	all := slices.Collect(slices.Chunk(g.words.Items[g.layout.Lead:], planeWords))
	g.current = planes{words: all[:count], top: -margin}
	g.next = planes{words: all[count : 2*count], top: -margin}
	g.saved = planes{words: all[2*count:], top: -margin}
	return nil
}

// row returns row y of plane p, with its margins.
func (g *Grid) row(in planes, p, y int) []uint64 {
	return in.words[p][(y-in.top)*g.layout.Pitch:][:g.layout.Pitch]
}

// cellsOf returns row y of plane p, without its margins.
func (g *Grid) cellsOf(in planes, p, y int) []uint64 {
	return g.row(in, p, y)[g.layout.Margin:][:g.layout.Words]
}

// Advance steps up to n generations, stopping early once the deadline passes,
// and returns how many it stepped.
func (g *Grid) Advance(ctx context.Context, n int64, deadline time.Time) (int64, error) {
	// The longest vectors lower the processor's clock. That slows the reading of the cells
	// afterwards, which takes as long as dozens of generations.
	const worthWide = 64
	g.wide = g.layout.Wide && n >= worthWide
	start := g.generation
	for end := start + n; g.generation < end; {
		depth := int(min(end-g.generation, int64(g.depth)))
		g.fillEnds()
		g.stepBands(ctx, depth)
		if err := ctx.Err(); err != nil {
			return g.generation - start, err
		}
		g.current, g.next = g.next, g.current
		g.generation += int64(depth)
		if g.kernel.Rule().Grid().Finite() {
			periods, length := g.skipper.Periods(g.generation, end-g.generation)
			g.generation += periods * length
		}
		if time.Now().After(deadline) {
			break
		}
	}
	return g.generation - start, nil
}

func (g *Grid) save() {
	for p, plane := range g.current.words {
		copy(g.saved.words[p], plane)
	}
}

func (g *Grid) matchesSaved(int64) bool {
	last := g.layout.Words - 1
	for y := range g.rows {
		for p := range g.current.words {
			now := g.cellsOf(g.current, p, y)
			then := g.cellsOf(g.saved, p, y)
			lastWordDiffers := (now[last]^then[last])&g.lastWordMask() != 0
			if lastWordDiffers || !slices.Equal(now[:last], then[:last]) {
				return false
			}
		}
	}
	return true
}

// lastWordMask selects the bits of a row's last word that are cells.
func (g *Grid) lastWordMask() uint64 { return ^uint64(0) >> (-g.cols & 63) }

// Close frees the grid's memory.
func (g *Grid) Close() { g.words.Free() }
