package engine

import (
	"context"
	"errors"
	"time"

	"life/engine/cells"
	"life/engine/internal/hashlife"
	"life/engine/internal/kernel"
	"life/engine/internal/memory"
	"life/engine/internal/parallel"
	"life/engine/internal/tiles"
)

// A handover runs tiles or HashLife, whichever is proving faster.
//
// Tiles have a steady pace, which tells how long the rest of the work would
// take them. HashLife may be far slower or immeasurably faster, and only trying
// tells which. So now and then it gets a stake: a small part of the time that
// tiles would still need. Its time is charged to the stake, and each generation
// it gains is credited at the tiles' pace. If the stake runs out, tiles resume.
// HashLife keeps what it has learnt for its next turn.
type handover struct {
	kernel     *kernel.Kernel
	pool       *parallel.Pool
	limit      memory.Limit
	only       Algorithm // or Auto
	generation int64

	tiles *tiles.Plane // nil while HashLife has the pattern
	hash  *hashlife.Plane

	// Times are in seconds.
	pace      float64 // of tiles, for one generation
	tileTime  float64 // all that tiles have had
	nextTrial float64 // the tileTime at which HashLife gets a turn
	stake     float64
	balance   float64
}

// Rough costs for each byte of a pattern's flat size, in seconds.
const (
	paceGuess    = 0.1e-9
	handoverCost = 80e-9
)

// In seconds: the tiles' time before any trial, and work too short to be worth one.
const firstTrial, shortJob = 0.001, 0.04

func (h *handover) load(set cells.Set) error {
	h.nextTrial = firstTrial
	if h.only == Tiles || h.only == Auto && !set.IsTree() {
		if err := h.toTiles(set); err == nil || h.only == Tiles {
			return err
		}
	}
	h.pace = paceGuess * float64(set.FlatSize())
	return h.toHashLife(set, firstTrial+handoverCost*float64(min(set.Size(), set.FlatSize())))
}

func (h *handover) toTiles(set cells.Set) (err error) {
	if !h.limit.Allows(set.FlatSize()) {
		return h.limit.Exceeded()
	}
	h.tiles, err = tiles.New(h.kernel, h.pool, h.limit, set, h.generation)
	// Both must fit in one limit, and tiles may grow into most of it.
	if err == nil && h.hash != nil && !h.limit.Allows(8*h.hash.Size()) {
		h.hash.Close()
		h.hash = nil
	}
	return err
}

func (h *handover) toHashLife(set cells.Set, stake float64) error {
	if h.hash == nil {
		h.hash = hashlife.New(h.kernel, h.limit)
	}
	if err := h.hash.Load(set, h.generation); err != nil {
		return err
	}
	if h.tiles != nil {
		h.tiles.Close()
	}
	h.tiles, h.stake, h.balance = nil, stake, stake
	return nil
}

func (h *handover) current() algorithm {
	if h.tiles != nil {
		return h.tiles
	}
	return h.hash
}

func (h *handover) Advance(ctx context.Context, n int64, deadline time.Time) (int64, error) {
	start := time.Now()
	if h.only == Auto {
		untilReview := h.balance
		if h.tiles != nil {
			untilReview = h.nextTrial - h.tileTime
		}
		deadline = start.Add(time.Duration(min(max(untilReview, firstTrial), deadline.Sub(start).Seconds()) * 1e9))
	}
	done, err := h.current().Advance(ctx, n, deadline)
	h.generation += done
	if h.only != Auto {
		return done, err
	}
	if _, outOfMemory := errors.AsType[*MemoryError](err); outOfMemory {
		return done, h.lastResort(err)
	}
	if spent := time.Since(start).Seconds(); h.tiles != nil {
		h.reviewTiles(spent, done, n-done)
	} else {
		h.reviewHashLife(spent, done)
	}
	return done, err
}

// lastResort leaves the rest to the other algorithm, when one ran out of memory.
func (h *handover) lastResort(failure error) error {
	set, err := h.Cells()
	switch {
	case err != nil:
	case h.tiles != nil:
		h.only, err = HashLife, h.toHashLife(set, 0)
	default:
		h.only, err = Tiles, h.toTiles(set)
	}
	if err != nil {
		return failure
	}
	return nil
}

func (h *handover) reviewTiles(spent float64, done, left int64) {
	h.tileTime += spent
	h.pace = spent / float64(max(done, 1))
	if h.tileTime < h.nextTrial {
		return
	}
	// The stake grows with what there is to gain, but a failed trial never costs
	// much more than the tiles have had.
	remaining := h.pace * float64(left)
	stake := max(min(remaining/8, h.tileTime), min(remaining/1024, 16*h.tileTime))
	// Moving the pattern there and back must be a small price too. Unless the end
	// is very far off, tiles first get the time that a soup needs to calm down.
	cost := handoverCost * float64(h.tiles.Size()) / 3
	const visitsPerTile = 2500 // some sixteen times that cost, by a measure that a busy machine cannot skew
	if remaining < shortJob || h.tiles.Activity()*float64(left) < visitsPerTile || h.tileTime < 2*cost && remaining < 10_000*cost {
		return
	}
	h.nextTrial = 3*h.tileTime + cost
	if set, err := h.Cells(); err != nil || h.toHashLife(set, stake) != nil {
		h.only = Tiles
	}
}

func (h *handover) reviewHashLife(spent float64, done int64) {
	h.balance -= spent
	if done > 0 {
		// Old winnings lapse, or a pattern that turns chaotic would never leave.
		gain := h.pace * float64(done)
		h.balance = min(h.balance+gain, h.stake+4*gain)
	}
	if h.balance > 0 {
		return
	}
	set, err := h.Cells()
	if cost := handoverCost * float64(set.FlatSize()); err == nil && cost > 4*h.stake {
		// The pattern has grown: tiles would be slower now, and costly to load.
		h.stake *= 2
		h.balance, h.pace = h.stake, max(h.pace, paceGuess*float64(set.FlatSize()))
	} else if err != nil || h.toTiles(set) != nil {
		h.only = HashLife
	}
}

func (h *handover) Cells() (cells.Set, error) { return h.current().Cells() }

func (h *handover) Close() {
	if h.tiles != nil {
		h.tiles.Close()
	}
	if h.hash != nil {
		h.hash.Close()
	}
}
