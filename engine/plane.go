package engine

import (
	"context"
	"errors"
	"time"

	"life/engine/cells"
	"life/engine/internal/changes"
	"life/engine/internal/hashlife"
	"life/engine/internal/kernel"
	"life/engine/internal/lookup"
	"life/engine/internal/memory"
	"life/engine/internal/parallel"
	"life/engine/internal/tiles"
)

// A plane runs tiles or HashLife. It times them for its [policy], and moves the
// pattern as that decides. HashLife keeps what it has learnt for its next turn.
type plane struct {
	kernel     kernel.Kernel
	pool       *parallel.Pool
	limit      memory.Limit
	generation int64
	until      int64 // as in the options

	policy  policy
	forced  Algorithm // by the options or for lack of memory; or else Auto
	active  Algorithm
	wanted  Algorithm     // for the next turn, if there is one
	reading time.Duration // spent on HashLife's cells since its last turn
	tiles   tiled         // nil unless they are active
	hash    *hashlife.Plane
}

// A tiled algorithm works only where cells change: package tiles or, for a rule
// table, package changes.
type tiled interface {
	algorithm
	Len() int
	Activity() float64
	Summary() cells.Summary
}

func (p *plane) newTiles(set cells.Set) (tiled, error) {
	r := p.kernel.Rule()
	if lookup.Suits(r) {
		return changes.New(lookup.For(r), p.pool, p.limit, set, cells.Everywhere())
	}
	return tiles.New(kernel.For(r), p.pool, p.limit, set, p.generation)
}

func (p *plane) load(set cells.Set) error {
	if p.forced == Tiles || p.forced == Auto && !set.IsTree() {
		if err := p.loadTiles(set); err == nil || p.forced == Tiles {
			return err
		}
	}
	return p.loadHashLife(set)
}

func (p *plane) loadTiles(set cells.Set) error {
	if !p.limit.Allows(set.FlatSize()) {
		return p.limit.Exceeded()
	}
	loaded, err := p.newTiles(set)
	if err != nil {
		return err
	}
	// Both must fit in one limit, and tiles may grow into most of it.
	if p.hash != nil && !p.limit.Allows(8*p.hash.Size()) {
		p.hash.Close()
		p.hash = nil
	}
	p.tiles, p.active, p.wanted = loaded, Tiles, Tiles
	return nil
}

func (p *plane) loadHashLife(set cells.Set) error {
	if p.hash == nil {
		p.hash = hashlife.New(p.kernel, p.pool, p.limit)
	}
	if err := p.hash.Load(set, p.generation); err != nil {
		return err
	}
	if p.tiles != nil {
		p.tiles.Close()
	}
	p.tiles, p.active, p.wanted, p.reading = nil, HashLife, HashLife, 0
	return nil
}

// switchOver moves the pattern to the other algorithm, if it can, and reports whether it did.
func (p *plane) switchOver() bool {
	set, err := p.Cells()
	if p.active == Tiles {
		return err == nil && p.loadHashLife(set) == nil
	}
	return err == nil && p.loadTiles(set) == nil
}

func (p *plane) current() algorithm {
	if p.active == Tiles {
		return p.tiles
	}
	return p.hash
}

func (p *plane) Advance(ctx context.Context, n int64, deadline time.Time) (int64, error) {
	// Before tiles hand over, they take the odd generations, which are dear to HashLife.
	handingOver := p.active == Tiles && p.wanted == HashLife && n%hashlife.ShortStep > 0
	if handingOver {
		n %= hashlife.ShortStep
	} else if p.wanted != p.active && !p.switchOver() {
		p.forced, p.wanted = p.active, p.active
	}
	if p.forced != Auto {
		return p.current().Advance(ctx, n, deadline)
	}
	// A single generation of tiles can lead to no trial, and may be quicker than the clock.
	timed := n > 1 && !handingOver || p.active == HashLife
	var start time.Time
	if timed {
		start = time.Now()
		length := min(p.policy.turnLength(p.active), max(deadline.Sub(start), 0).Seconds())
		deadline = start.Add(time.Duration(length * float64(time.Second)))
	}
	done, err := p.current().Advance(ctx, n, deadline)
	p.generation += done
	if _, outOfMemory := errors.AsType[*MemoryError](err); outOfMemory {
		if p.switchOver() {
			p.forced, err = p.active, nil
		}
		return done, err
	}
	if timed {
		p.wanted, p.reading = p.decide(turn{(time.Since(start) + p.reading).Seconds(), done, max(n-done, p.until-p.generation)}), 0
	}
	return done, err
}

func (p *plane) decide(t turn) Algorithm {
	if lookup.Suits(p.kernel.Rule()) && p.active == Tiles {
		return p.policy.afterChanges(t, float64(p.tiles.Len()), p.tiles.Activity())
	}
	if p.active == Tiles {
		return p.policy.afterTiles(t, float64(p.tiles.Len()), p.tiles.Activity())
	}
	const tilesPerBlock = 2 // a tile is smaller, and those beside a change are visited too
	return p.policy.afterHashLife(t, func() float64 { return tilesPerBlock * p.hash.Blocks() })
}

// Cells counts against HashLife, which converts the whole pattern each time.
func (p *plane) Cells() (cells.Set, error) {
	if p.active == Tiles {
		return p.tiles.Cells()
	}
	defer func(start time.Time) { p.reading += time.Since(start) }(time.Now())
	return p.hash.Cells()
}

func (p *plane) Close() {
	if p.tiles != nil {
		p.tiles.Close()
	}
	if p.hash != nil {
		p.hash.Close()
	}
}
