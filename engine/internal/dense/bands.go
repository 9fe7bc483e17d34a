package dense

import (
	"context"
	"slices"

	"life/engine/internal/kernel"
)

// A worker is what one core needs to step a band.
type worker struct {
	kernel.Stepper
	bands    [2]planes  // take turns to hold the generations between the first and the last
	to, from [][]uint64 // buffers for the arguments of [kernel.Stepper.Rows]
}

// planBands sets depth, bandRows and slabRows for the grid's size.
func (g *Grid) planBands() {
	const (
		deepest       = 8
		rowsPerBand   = 128
		wordsPerBand  = 1024    // Less work than this is not worth giving to another core.
		wordsPerRound = 1 << 24 // More work than this would delay the next look at the clock.
		wordsPerSlab  = 1800    // Two slabs fit in a cache of 32 KiB.
		thinnestSlab  = 32
	)
	words := g.rows * g.layout.Words
	bands := min(g.pool.Size(), words*g.layout.Reach/wordsPerBand)
	g.depth = 1
	if g.layout.Reach > 1 {
		// Sliding sums have to warm up over a whole neighbourhood for each band.
		bands = min(bands, g.rows/(2*g.layout.Reach))
	} else if !g.edges.twisted {
		g.depth = max(1, min(deepest, g.rows, wordsPerRound/words))
	}
	if bands > 1 {
		// With several bands for each core, the others can help one that falls behind.
		bands *= max(1, g.rows/(bands*max(rowsPerBand, 48*g.layout.Reach)))
	}
	bands = max(bands, 1)
	g.bandRows = (g.rows + bands - 1) / bands

	// Each slab adds up two rows a second time. That pays only if the kernel is so fast
	// that it waits for the cache. Otherwise the whole band is one slab.
	g.slabRows = wordsPerSlab / g.layout.Pitch
	slabsPay := g.depth > 1 && g.layout.Wide && g.slabRows >= thinnestSlab
	if !slabsPay {
		g.slabRows = g.bandRows + 2*g.depth
	}
}

// stepBands writes the whole of g.next, depth generations on.
func (g *Grid) stepBands(ctx context.Context, depth int) {
	bands := (g.rows + g.bandRows - 1) / g.bandRows
	g.pool.Run(bands, func(id, band int) {
		if g.workers[id] == nil {
			g.workers[id] = &worker{Stepper: g.kernel.NewStepper()}
		}
		top := band * g.bandRows
		g.stepBand(ctx, g.workers[id], top, min(top+g.bandRows, g.rows), depth)
	})
}

// stepBand writes the rows from top up to bottom, depth generations on. Each slab goes
// through all those generations before the next slab is begun. A slab moves up by a row
// with each generation, so it reads only rows that are ready, and overwrites none that
// the next slab needs.
func (g *Grid) stepBand(ctx context.Context, w *worker, top, bottom, depth int) {
	layout := g.layout
	layout.Wide = g.wide
	firstRead := top - depth
	endRead := bottom + depth
	for i := range min(depth-1, len(w.bands)) {
		g.prepareBand(&w.bands[i], firstRead, endRead)
	}

	for slab := firstRead + 1; slab < endRead-1; slab += g.slabRows {
		from := &g.current
		for step := range depth {
			to := &g.next
			if step < depth-1 {
				to = &w.bands[step%2]
			}
			start := max(slab-step, firstRead+1+step)
			end := min(slab+g.slabRows, endRead-1) - step
			if !g.edges.wrapsY {
				start = max(start, 0)
				end = min(end, g.rows)
			}
			if start < end {
				w.to = g.startingAt(w.to, to, start-layout.Reach)
				w.from = g.startingAt(w.from, from, start-layout.Reach)
				w.Rows(ctx, w.to, w.from, layout, end-start, g.generation+int64(step))
				g.fillSides(*to, start, end)
			}
			from = to
		}
	}
}

// prepareBand makes one of a worker's buffers ready for the rows from top up to bottom.
func (g *Grid) prepareBand(band *planes, top, bottom int) {
	size := (g.bandRows + 2*g.depth + kernel.SpareRows) * g.layout.Pitch
	if len(band.words) == 0 || len(band.words[0]) < size {
		words := make([]uint64, g.layout.Lead+len(g.current.words)*size)
		band.words = slices.Collect(slices.Chunk(words[g.layout.Lead:], size))
	}
	band.top = top
	if g.edges.wrapsY {
		return
	}
	// The rows just beyond a dead edge are read but never written, and the buffer may
	// still have another band's cells there.
	for _, y := range [...]int{-1, g.rows} {
		if top <= y && y < bottom {
			for p := range g.seen(*band) {
				clear(g.row(*band, p, y))
			}
		}
	}
}

// startingAt returns each plane from row y on, reusing buffer.
func (g *Grid) startingAt(buffer [][]uint64, in *planes, y int) [][]uint64 {
	buffer = buffer[:0]
	for _, plane := range in.words {
		buffer = append(buffer, plane[(y-in.top)*g.layout.Pitch:])
	}
	return buffer
}
