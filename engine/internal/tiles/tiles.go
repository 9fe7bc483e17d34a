// Package tiles steps a pattern on the plane, working only where it changes.
//
// The plane is cut into tiles of 24×24 cells. A visit fills in a rim of four
// cells from the tile's neighbours, which is enough to step it four generations.
//
// Each tile has two buffers, which take turns to be the current one. So a visit
// overwrites what the tile held two visits ago, and sees whether that changed.
// If it did not, for the tile and for its rim, then the next visit would only
// write what the other buffer holds already, and is skipped. Still lifes and
// oscillators of period 2, 4 and 8 cost nothing that way. Where visits are dear
// a third buffer is worth its memory: it skips the periods that divide 12.
//
// Tiles are grouped in chunks of 6×6. A chunk notes which tiles to visit in one
// word, with a border of bits for the tiles of the chunks around it.
//
// It also notes which tiles have changed, so that a [Plane.Summary] of each
// generation costs only what changed in it.
package tiles

import (
	"context"
	"math/bits"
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

	active    []*chunk // those with a tile to visit
	woken     []*chunk // scratch for the next such list
	visits    int      // tiles to visit in them
	stride    int      // generations a visit
	unsettled int      // rounds that must yet visit every tile
	rounds    int

	measures []kernel.Measure // by offset in the store, once there has been a summary
}

type worker struct {
	kernel.TileStepper
	groups []*kernel.Group
}

// New returns a plane that holds set.
func New(k kernel.TileKernel, pool *parallel.Pool, limit memory.Limit, set cells.Set, generation int64) (*Plane, error) {
	p := &Plane{kernel: k, pool: pool, workers: make([]*worker, pool.Size()), generation: generation}
	p.store = store{limit: limit, buffers: 2, bufferWords: k.Planes() * kernel.TileWords, chunks: map[cells.Point]*chunk{}}
	if k.Cost() > 2 {
		p.buffers++
	}
	if err := p.load(set); err != nil {
		p.Close()
		return nil, err
	}
	return p, nil
}

// Advance steps up to n generations, stopping early once the deadline passes,
// and returns how many it stepped.
func (p *Plane) Advance(_ context.Context, n int64, deadline time.Time) (int64, error) {
	start, end := p.generation, p.generation+n
	const visitsPerClockReading = 512
	for work := 0; p.generation < end; {
		left := end - p.generation
		// Changing the stride costs a round of every tile for each buffer.
		stride := int(min(left, kernel.TileRim))
		if p.stride == 1 && left < 2*kernel.TileRim {
			stride = 1
		}
		if stride != p.stride {
			p.restart(stride)
		}
		if err := p.schedule(); err != nil {
			return p.generation - start, err
		}
		if p.visits == 0 {
			rounds := left / int64(stride)
			p.generation += rounds * int64(stride)
			for range rounds % int64(p.buffersInTurn()) {
				p.current = p.spare()
			}
			continue
		}
		p.visitAll()
		p.generation += int64(stride)
		p.current = p.spare()
		work += p.visits
		if work > visitsPerClockReading {
			work = 0
			if time.Now().After(deadline) {
				break
			}
		}
	}
	return p.generation - start, nil
}

// buffersInTurn leaves out a third buffer if a turn of all would be an odd number
// of generations. That would visit every blinker, and mix the phases of a rule with B0.
func (p *Plane) buffersInTurn() int {
	if p.stride%2 == 1 {
		return 2
	}
	return p.buffers
}

// spare returns the offset of the buffer that is written next.
func (p *Plane) spare() int {
	if next := p.current + p.bufferWords; next < p.buffersInTurn()*p.bufferWords {
		return next
	}
	return 0
}

// bufferAt returns the number of the buffer at an offset, which takes no division.
func (p *Plane) bufferAt(offset int) int {
	return min(offset, 1) + min(max(offset-p.bufferWords, 0), 1)
}

// buffer returns the current buffer of a tile.
func (p *Plane) buffer(c *chunk, entry int) []uint64 {
	return p.words.Items[int(c.Directory[entry])+p.current:][:p.bufferWords]
}

// restart begins a new stride. What is known about changes holds only for the
// old one, so every cell is treated as newly arrived on an empty plane.
func (p *Plane) restart(stride int) {
	p.stride, p.unsettled = stride, p.buffers
	for _, c := range p.list {
		for buffer := range c.tallies {
			c.tallies[buffer].changed |= c.held
		}
		for entry := range entries(c.held) {
			tile := p.tile(c, entry)
			clear(tile[:p.current])
			clear(tile[p.current+p.bufferWords:])
			c.WakeFor(entry, p.buffer(c, entry))
		}
	}
}

// schedule turns the tiles that were woken into the next round's visits.
func (p *Plane) schedule() error {
	if p.unsettled > 0 {
		p.active = append(p.active[:0], p.inOrder()...)
		for _, c := range p.active {
			c.Woken |= c.held
			c.listed = true
		}
	}
	for _, c := range p.active {
		if c.Woken&^inside != 0 {
			p.wakeNeighbours(c)
		}
	}
	p.active = append(p.active, p.woken...)
	p.woken = p.woken[:0]

	// A tile made here is empty, so a failure leaves the pattern whole.
	kept := p.active[:0]
	p.visits = 0
	for _, c := range p.active {
		c.listed = c.Woken != 0
		if !c.listed {
			continue
		}
		for entry := range entries(c.Woken &^ c.held) {
			if err := p.makeTile(c, entry); err != nil {
				p.stride = 0
				return err
			}
		}
		p.visits += bits.OnesCount64(c.Woken)
		kept = append(kept, c)
	}
	p.active = kept
	p.unsettled = max(p.unsettled-1, 0)

	// Chunks that lie together should be visited together, and by one core.
	const roundsPerSort = 64
	p.rounds++
	if p.rounds%roundsPerSort == 0 {
		sortChunks(p.active)
		p.sweep()
	}
	return nil
}

// wakeNeighbours hands the border of c's woken tiles to the chunks they are in.
func (p *Plane) wakeNeighbours(c *chunk) {
	for border := c.Woken &^ inside; border != 0; {
		side := sides[bits.TrailingZeros64(border)]
		neighbour := c.around[side.direction]
		if neighbour == nil {
			neighbour = p.chunkAt(c.at.Add(offsetOf(side.direction)))
		}
		neighbour.Woken |= bits.RotateLeft64(border&side.entries, side.shift)
		border &^= side.entries
		if !neighbour.listed {
			neighbour.listed = true
			p.woken = append(p.woken, neighbour)
		}
	}
	c.Woken &= inside
}

// visitAll steps the scheduled tiles, on several cores if there are enough.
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
		p.visit(worker, p.active[part*len(p.active)/parts:(part+1)*len(p.active)/parts])
	})
}

func (p *Plane) visit(id int, chunks []*chunk) {
	if p.workers[id] == nil {
		p.workers[id] = &worker{TileStepper: p.kernel.NewTileStepper()}
	}
	w := p.workers[id]
	spare := p.spare()
	buffer := p.bufferAt(spare)
	const chunksAtOnce = 32 // which are still in the cache afterwards
	for some := range slices.Chunk(chunks, chunksAtOnce) {
		w.groups = w.groups[:0]
		for _, c := range some {
			w.groups = append(w.groups, &c.Group)
		}
		w.Tiles(p.words.Items[spare:], p.words.Items[p.current:], w.groups, p.generation, p.stride)
		for _, c := range some {
			c.tallies[buffer].changed |= c.Changed
		}
	}
}

// Activity returns the work of a generation for each tile in use, counted in
// visits under Conway's rule.
func (p *Plane) Activity() float64 {
	return float64(p.visits*p.kernel.Cost()) / float64(kernel.TileRim*max(p.live, 1))
}

// Len returns the number of tiles in use.
func (p *Plane) Len() int { return p.live }

// Close frees the plane's memory.
func (p *Plane) Close() { p.words.Free() }
