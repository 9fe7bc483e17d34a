// Package changes steps a rule table by looking only at the cells beside one that
// changed in the last generation. It serves every grid.
//
// The grid is cut into tiles of 30×30 cells, a byte each. A tile has a copy of the
// ring of cells around it, so it takes a generation on its own, on any core. Then
// the changes along its border are copied to the tiles beside it, which wakes them.
//
// Where a grid's edges are joined, the cells just beyond them are copies too.
//
// A pattern that repeats skips ahead; see package skip.
package changes

import (
	"context"
	"slices"
	"time"

	"life/engine/cells"
	"life/engine/internal/lookup"
	"life/engine/internal/memory"
	"life/engine/internal/parallel"
	"life/engine/internal/skip"
)

// A Pattern is a set of cells being stepped.
type Pattern struct {
	store
	kernel     *lookup.Kernel
	pool       *parallel.Pool
	workers    []*lookup.Stepper
	generation int64
	visited    []*tile // the tiles that were stepped in the last generation
	lookUps    int     // the work of the last generation, counted in look-ups

	skipper skip.Skipper
	saved   savedCopy
}

// A savedCopy is an earlier generation. Comparing cells is slow, so two numbers come
// with them that tell most generations apart quickly.
type savedCopy struct {
	cells   cells.Set
	lookUps int
	hash    uint64
}

// lookUpsPerVisit is how many look-ups take as long as the visit to a tile itself. That
// is also about as long as package tiles takes for a visit under Conway's rule.
const lookUpsPerVisit = 48

// New returns a pattern that holds set, within the area of its rule's grid. Under
// the rule, empty space must stay empty.
func New(k *lookup.Kernel, pool *parallel.Pool, limit memory.Limit, set cells.Set, area cells.Rect) (*Pattern, error) {
	p := &Pattern{kernel: k, pool: pool, workers: make([]*lookup.Stepper, pool.Size())}
	p.store = store{limit: limit, grid: k.Rule().Grid(), area: area, tiles: map[cells.Point]*tile{}}
	for i := range p.workers {
		p.workers[i] = k.NewPatchStepper()
	}
	const firstSave = 1024 // Reading the cells takes as long as many generations.
	p.skipper = skip.New(0, firstSave, p.save, p.matchesSaved)
	return p, p.load(set)
}

// Advance steps up to n generations, stopping early once the deadline passes,
// and returns how many it stepped.
func (p *Pattern) Advance(_ context.Context, n int64, deadline time.Time) (int64, error) {
	start, end := p.generation, p.generation+n
	const lookUpsPerClockReading = 1 << 15
	for work := 0; p.generation < end; {
		if len(p.active) == 0 {
			// Nothing has changed, so nothing ever will.
			p.generation = end
			break
		}
		if err := p.makeRoom(); err != nil {
			return p.generation - start, err
		}
		p.step()
		periods, length := p.skipper.Periods(p.generation, end-p.generation)
		p.generation += periods * length
		work += p.lookUps
		if work > lookUpsPerClockReading {
			work = 0
			if time.Now().After(deadline) {
				break
			}
		}
	}
	return p.generation - start, nil
}

// step takes the active tiles one generation on.
func (p *Pattern) step() {
	const lookUpsPerPart = 2048
	p.visited, p.active = p.active, p.visited[:0]
	count := len(p.visited)
	parts := min(p.lookUps/lookUpsPerPart, count, 4*p.pool.Size())
	if parts < 2 {
		visit(p.workers[0], p.visited)
	} else {
		p.pool.Run(parts, func(worker, part int) {
			visit(p.workers[worker], p.visited[part*count/parts:(part+1)*count/parts])
		})
	}
	p.lookUps = lookUpsPerVisit * len(p.visited)
	for _, w := range p.workers {
		p.lookUps += w.LookUps
		w.LookUps = 0
	}
	for _, t := range p.visited {
		if t.Awake {
			p.active = append(p.active, t)
		}
	}
	p.share()
	p.generation++

	// Tiles that lie together should be visited together, and by one core.
	const generationsPerSort = 256
	if p.generation%generationsPerSort == 0 {
		slices.SortFunc(p.active, inReadingOrder)
	}
}

func visit(s *lookup.Stepper, tiles []*tile) {
	for _, t := range tiles {
		s.Step(&t.Patch, t.own)
	}
}

// hash covers only the active tiles. It does not depend on their order.
func (p *Pattern) hash() (sum uint64) {
	for _, t := range p.active {
		sum += t.hash()
	}
	return sum
}

func (p *Pattern) save() {
	p.saved = savedCopy{cells: p.set(), lookUps: p.lookUps, hash: p.hash()}
}

func (p *Pattern) matchesSaved(int64) bool {
	return p.lookUps == p.saved.lookUps && p.hash() == p.saved.hash && p.saved.cells.Equal(p.set())
}

// Cells returns the pattern.
func (p *Pattern) Cells() (cells.Set, error) { return p.set(), nil }

// Len returns the number of tiles in use.
func (p *Pattern) Len() int { return len(p.tiles) }

// Activity returns the work of a generation for each tile in use, counted in
// visits to a tile under Conway's rule.
func (p *Pattern) Activity() float64 {
	return float64(p.lookUps) / lookUpsPerVisit / float64(max(len(p.tiles), 1))
}

// Close does nothing: the pattern's memory is all in Go's heap.
func (p *Pattern) Close() {}
