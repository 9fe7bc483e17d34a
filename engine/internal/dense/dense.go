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

	seenPlanes int
	window     cells.Rect
	cols, rows int
	layout     kernel.Layout
	edges      edges
	depth      int // generations that a band can take alone
	bandRows   int
	slabRows   int
	wide       bool // for the present call of Advance
	generation int64

	words         memory.Array[uint64]
	current, next planes
	saved         planes // the skipper's copy
	skipper       skip.Skipper
}

type worker struct {
	kernel.Stepper
	bands    [2]planes
	to, from [][]uint64
}

// planes are rows of words, margins included, for each bit plane.
type planes struct {
	words [][]uint64
	top   int // the row that they start with
}

// New returns a grid with nothing loaded.
func New(k kernel.Kernel, pool *parallel.Pool, limit memory.Limit) *Grid {
	g := &Grid{kernel: k, pool: pool, limit: limit, workers: make([]*worker, pool.Size()), seenPlanes: 1}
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
	g.window, g.cols, g.rows = window, int(window.Cols()), int(window.Rows())
	g.generation = generation
	g.layout = g.kernel.LayoutFor(g.cols)
	g.edges = edgesOf(g.kernel.Rule().Grid(), window)
	g.planBands()
	const roundsBeforeSaving = 8
	g.skipper = skip.New(generation, roundsBeforeSaving*int64(g.depth), g.save, g.matchesSaved)

	margin := g.depth * g.layout.Reach
	size := (g.rows + 2*margin + kernel.SpareRows) * g.layout.Pitch
	total := g.layout.Lead + 3*g.kernel.Planes()*size
	clear(g.words.Items)
	if !g.limit.Allows(g.words.Size(total)+g.layout.ScratchSize()+g.edges.size(g.rows, g.layout.Reach)) || !g.words.Reserve(total) {
		return g.limit.Exceeded()
	}
	g.words.Items = g.words.Items[:total]
	all := slices.Collect(slices.Chunk(g.words.Items[g.layout.Lead:], size))
	n := len(all) / 3
	g.current, g.next, g.saved = planes{all[:n], -margin}, planes{all[n : 2*n], -margin}, planes{all[2*n:], -margin}

	for span := range set.Spans(window) {
		for p := range g.current.words {
			span.Paint(g.cellsOf(g.current, p, int(span.Start.Y-window.Min.Y)), window.Min.X, p)
		}
	}
	g.fillSides(g.current, 0, g.rows)
	g.edges.link(g)
	return nil
}

func (g *Grid) planBands() {
	const (
		deepest       = 8
		rowsPerBand   = 128
		wordsPerShare = 1024 // the least that is worth another core's while
		wordsPerRound = 1 << 24
		wordsPerSlab  = 1800 // two fit in 32 KiB
		thinnestSlab  = 32
	)
	words := g.rows * g.layout.Words
	shares := min(g.pool.Size(), words*g.layout.Reach/wordsPerShare)
	g.depth = 1
	if g.layout.Reach > 1 {
		// Sliding sums have to warm up over a whole neighbourhood for each band.
		shares = min(shares, g.rows/(2*g.layout.Reach))
	} else if !g.edges.twisted {
		g.depth = max(1, min(deepest, g.rows, wordsPerRound/words))
	}
	if shares > 1 {
		// With several bands each, a core that falls behind is helped out.
		shares *= max(1, g.rows/(shares*max(rowsPerBand, 48*g.layout.Reach)))
	}
	shares = max(shares, 1)
	g.bandRows = (g.rows + shares - 1) / shares
	// Each slab adds up two rows again, which pays only if the cache is the limit.
	g.slabRows = wordsPerSlab / g.layout.Pitch
	if g.depth == 1 || !g.layout.Wide || g.slabRows < thinnestSlab {
		g.slabRows = g.bandRows + 2*g.depth
	}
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
	// Reading the cells out takes as long as dozens of generations, and should
	// not be slowed for the sake of fewer.
	const worthWide = 64
	g.wide = g.layout.Wide && n >= worthWide
	start := g.generation
	for end := start + n; g.generation < end; {
		depth := int(min(end-g.generation, int64(g.depth)))
		g.fillEnds()
		g.pool.Run((g.rows+g.bandRows-1)/g.bandRows, func(worker, band int) {
			g.stepBand(ctx, worker, band*g.bandRows, min((band+1)*g.bandRows, g.rows), depth)
		})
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

// stepBand writes the rows from top up to bottom, depth generations on. Each
// slab goes through all of them before the next is begun. It moves up a row for
// each, so it reads only rows that are ready, and overwrites none still needed.
func (g *Grid) stepBand(ctx context.Context, id, top, bottom, depth int) {
	if g.workers[id] == nil {
		g.workers[id] = &worker{Stepper: g.kernel.NewStepper()}
	}
	w, layout := g.workers[id], g.layout
	layout.Wide = g.wide
	first, last := top-depth, bottom+depth // of the rows that are read
	for i := range min(depth-1, len(w.bands)) {
		band := w.bands[i].resize(g.layout, len(g.current.words), g.bandRows+2*g.depth+kernel.SpareRows, first)
		for _, y := range [...]int{-1, g.rows} {
			if !g.edges.wrapsY && first <= y && y < last {
				for p := range g.seen(band) {
					clear(g.row(band, p, y))
				}
			}
		}
	}
	for slab := first + 1; slab < last-1; slab += g.slabRows {
		from := &g.current
		for step := range depth {
			to := &g.next
			if step < depth-1 {
				to = &w.bands[step%2]
			}
			start, end := max(slab-step, first+1+step), min(slab+g.slabRows, last-1)-step
			if !g.edges.wrapsY {
				start, end = max(start, 0), min(end, g.rows)
			}
			if start < end {
				w.to, w.from = g.startingAt(w.to, to, start-g.layout.Reach), g.startingAt(w.from, from, start-g.layout.Reach)
				w.Rows(ctx, w.to, w.from, layout, end-start, g.generation+int64(step))
				g.fillSides(*to, start, end)
			}
			from = to
		}
	}
}

func (p *planes) resize(l kernel.Layout, count, rows, top int) planes {
	if size := rows * l.Pitch; len(p.words) == 0 || len(p.words[0]) < size {
		p.words = slices.Collect(slices.Chunk(make([]uint64, l.Lead+count*size)[l.Lead:], size))
	}
	p.top = top
	return *p
}

// startingAt returns each plane from row y on, reusing buffer.
func (g *Grid) startingAt(buffer [][]uint64, in *planes, y int) [][]uint64 {
	buffer = buffer[:0]
	for _, plane := range in.words {
		buffer = append(buffer, plane[(y-in.top)*g.layout.Pitch:])
	}
	return buffer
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
			a, b := g.cellsOf(g.current, p, y), g.cellsOf(g.saved, p, y)
			if !slices.Equal(a[:last], b[:last]) || (a[last]^b[last])&g.lastWordMask() != 0 {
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
