// Package tiles steps a pattern on the plane, working only where it changes.
//
// The plane is cut into tiles of 24×24 cells. To visit a tile is to fill in a rim
// of four cells from its neighbours, and then step it by up to four generations.
// The number of generations is the stride. A round visits every tile that is awake,
// and a visit that changes a tile wakes it, and the neighbours that can see the
// change, for the next round.
//
// Each tile has two buffers, which take turns to be the current one. So a visit
// overwrites what the tile held two visits ago, and sees whether that changed.
// If it did not, for the tile and for its rim, then the next visit would only
// write what the other buffer holds already, and is skipped. Still lifes and
// oscillators of period 2, 4 and 8 cost nothing that way. Under a rule that is slow
// to apply, tiles have a third buffer, which skips the periods that divide 12.
//
// Tiles are grouped in chunks of 6×6. A chunk notes which tiles are awake in one
// word, with a border of bits for the tiles of the chunks around it. It also notes
// which tiles have changed, so that [Plane.Summary] reads only those.
package tiles

import (
	"context"
	"slices"
	"time"

	"life/engine/cells"
	"life/engine/internal/kernel"
	"life/engine/internal/memory"
	"life/engine/internal/parallel"
)

// A Plane holds a pattern being stepped.
type Plane struct {
	kernel     kernel.TileKernel
	pool       *parallel.Pool
	workers    []*worker
	generation int64

	store
	current int // the offset of the current buffer within each tile

	active      []*chunk // the chunks that have a tile to visit
	newlyActive []*chunk // the chunks that a neighbour has just woken
	visits      int      // how many tiles this round visits
	stride      int      // how many generations a visit steps, or 0 if none is chosen yet
	fullRounds  int      // how many more rounds must visit every tile
	rounds      int      // how many rounds there have been

	// measures has an entry for each TileWords words of the store. It is empty
	// until the first call of Summary.
	measures []kernel.Measure
}

// A worker holds what one goroutine needs to visit tiles.
type worker struct {
	kernel.TileStepper
	groups []*kernel.Group
}

// New returns a plane that holds set.
func New(k kernel.TileKernel, pool *parallel.Pool, limit memory.Limit, set cells.Set, generation int64) (*Plane, error) {
	p := &Plane{
		kernel:     k,
		pool:       pool,
		workers:    make([]*worker, pool.Size()),
		generation: generation,
		store: store{
			limit:       limit,
			buffers:     buffersFor(k),
			bufferWords: k.Planes() * kernel.TileWords,
			chunks:      map[cells.Point]*chunk{},
		},
	}
	if err := p.load(set); err != nil {
		p.Close()
		return nil, err
	}
	return p, nil
}

// buffersFor returns how many buffers a tile gets. A third one is worth its memory
// only if the visits that it saves are slow.
func buffersFor(k kernel.TileKernel) int {
	if k.Cost() > 2 {
		return 3
	}
	return 2
}

// Advance steps up to n generations, stopping early once the deadline passes,
// and returns how many it stepped.
func (p *Plane) Advance(_ context.Context, n int64, deadline time.Time) (int64, error) {
	const visitsPerClockReading = 512
	start := p.generation
	end := start + n
	visitsSinceClock := 0
	for p.generation < end {
		remaining := end - p.generation
		if stride := p.strideFor(remaining); stride != p.stride {
			p.setStride(stride)
		}
		if err := p.schedule(); err != nil {
			return p.generation - start, err
		}
		if p.visits == 0 {
			p.skipRounds(remaining / int64(p.stride))
			continue
		}
		p.visitAll()
		p.generation += int64(p.stride)
		p.current = p.nextOffset()

		visitsSinceClock += p.visits
		if visitsSinceClock > visitsPerClockReading {
			visitsSinceClock = 0
			if time.Now().After(deadline) {
				break
			}
		}
	}
	return p.generation - start, nil
}

// strideFor returns the stride to use when so many generations remain. After a
// change of stride every tile must be visited once for each buffer, so a stride
// of 1 is kept if only a few generations are asked for.
func (p *Plane) strideFor(remaining int64) int {
	if p.stride == 1 && remaining < 2*kernel.TileRim {
		return 1
	}
	return int(min(remaining, kernel.TileRim))
}

// skipRounds passes over rounds in which no tile is awake. Only the choice of the
// current buffer changes in those.
func (p *Plane) skipRounds(rounds int64) {
	p.generation += rounds * int64(p.stride)
	for range rounds % int64(p.buffersInUse()) {
		p.current = p.nextOffset()
	}
}

// buffersInUse returns how many buffers take turns. With an odd stride, three
// buffers would compare generations that are an odd number apart. Every blinker
// would then stay awake, and a rule with B0 would have its two phases mixed up.
func (p *Plane) buffersInUse() int {
	if p.stride%2 == 1 {
		return 2
	}
	return p.buffers
}

// nextOffset returns the offset, within each tile, of the buffer that is written next.
func (p *Plane) nextOffset() int {
	if next := p.current + p.bufferWords; next < p.buffersInUse()*p.bufferWords {
		return next
	}
	return 0
}

// bufferNumber returns offset/bufferWords, which is 0, 1 or 2, without a slow division.
func (p *Plane) bufferNumber(offset int) int {
	pastFirst := min(offset, 1)
	pastSecond := min(max(offset-p.bufferWords, 0), 1)
	return pastFirst + pastSecond
}

// currentBuffer returns the buffer that holds a tile's cells in the current generation.
func (p *Plane) currentBuffer(c *chunk, entry int) []uint64 {
	return p.words.Items[int(c.Directory[entry])+p.current:][:p.bufferWords]
}

// visitAll steps the scheduled tiles, on several cores if there are enough tiles.
func (p *Plane) visitAll() {
	const costPerPart = 96
	parts := p.visits * p.kernel.Cost() / costPerPart
	if p.stride == 1 {
		// Each generation is being read, perhaps by a process that needs the other cores.
		parts /= 16
	}
	parts = min(parts, len(p.active), 4*p.pool.Size())
	if parts < 2 {
		p.visit(0, p.active)
		return
	}
	p.pool.Run(parts, func(worker, part int) {
		from := part * len(p.active) / parts
		to := (part + 1) * len(p.active) / parts
		p.visit(worker, p.active[from:to])
	})
}

// visit has one worker step the woken tiles of some chunks.
func (p *Plane) visit(workerID int, chunks []*chunk) {
	if p.workers[workerID] == nil {
		p.workers[workerID] = &worker{TileStepper: p.kernel.NewTileStepper()}
	}
	w := p.workers[workerID]
	next := p.nextOffset()
	buffer := p.bufferNumber(next)

	// A batch is small enough to be still in the cache when its tallies are marked.
	const batchSize = 32
	for batch := range slices.Chunk(chunks, batchSize) {
		w.groups = w.groups[:0]
		for _, c := range batch {
			w.groups = append(w.groups, &c.Group)
		}
		w.Tiles(p.words.Items[next:], p.words.Items[p.current:], w.groups, p.generation, p.stride)
		for _, c := range batch {
			c.tallies[buffer].changed |= c.Changed
		}
	}
}

// Activity returns the work that one generation takes, divided by the number of
// tiles in use. The unit of work is one visit under Conway's rule.
func (p *Plane) Activity() float64 {
	return float64(p.visits*p.kernel.Cost()) / float64(kernel.TileRim*max(p.tileCount, 1))
}

// Len returns the number of tiles in use.
func (p *Plane) Len() int { return p.tileCount }

// Close frees the plane's memory.
func (p *Plane) Close() { p.words.Free() }
