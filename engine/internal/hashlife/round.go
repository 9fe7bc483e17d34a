package hashlife

import (
	"sync/atomic"
	"time"

	"life/engine/cells"
)

// A round is one attempt at a step, which lasts until the result is known, time
// is up or the store must grow.
type round struct {
	exponent   int
	generation int64
	phase      int
	blockLevel int
	deadline   time.Time
	workers    []*worker
	ended      chan struct{} // wakes workers that sleep

	_       cacheLine
	stopped atomic.Bool
	idle    atomic.Int32 // how many workers ask for work
	waited  atomic.Int64 // nanoseconds, in all
	stalled atomic.Int64 // of those, in long waits
	_       cacheLine
}

// stamp tells results of different steps apart. A square too small for the
// whole step goes as far as it can, so its result serves every longer step.
func (r *round) stamp(level int) uint64 {
	return uint64((min(r.exponent, level-2)+1)<<1|r.phase) << 32
}

// stop ends the round.
func (r *round) stop() {
	if !r.stopped.Swap(true) && r.ended != nil {
		close(r.ended)
	}
}

// sharedSlots is the size of index from which a pattern is worth several workers.
const sharedSlots = 1 << 17

// levels bounds the level of a root with room around it.
const levels = 2 * cells.MaxLevel

// hire returns n workers.
func (p *Plane) hire(n int) []*worker {
	for len(p.workers) < n {
		p.workers = append(p.workers, &worker{finder: finder{store: &p.store}, round: &p.round, stepper: p.kernel.NewStepper()})
	}
	return p.workers[:n]
}

// resultOf returns the result of root, unless time or memory runs out first.
func (p *Plane) resultOf(root id, level int, deadline time.Time) (result id, solved bool) {
	r := &p.round
	r.exponent, r.generation, r.phase = p.exponent, p.generation, p.kernel.Phase(p.generation)
	r.blockLevel, r.deadline = p.blockLevel, deadline
	for !p.full {
		square := []id{root}
		if p.runRound(square, level) {
			return square[0], true
		}
		if !p.nodeIndex.ranOut() && !p.leafIndex.ranOut() || p.feed() && time.Now().After(deadline) {
			break
		}
	}
	return 0, false
}

// runRound is [worker.solve] for as many workers as will help.
func (p *Plane) runRound(squares []id, level int) (solved bool) {
	r := &p.round
	r.stopped.Store(false)
	// Each worker keeps some places to itself, so the last try for room is made by one.
	lastTry := p.justCollected && p.exponent == 0
	if p.nodeIndex.len() < p.sharedSlots || p.crew.most == 1 || lastTry {
		r.workers, r.ended = p.hire(1), nil
		return r.workers[0].solve(squares, level)
	}
	r.workers, r.ended = p.hire(p.crew.size), make(chan struct{})
	start := time.Now()
	p.pool.Run(len(r.workers), func(_, part int) {
		w := r.workers[part]
		w.shared = len(r.workers) > 1
		if part == 0 {
			solved = w.solve(squares, level)
			r.stop()
		} else {
			w.help(level)
		}
		w.shared = false
	})
	p.crew.record(time.Since(start), time.Duration(r.waited.Swap(0)), time.Duration(r.stalled.Swap(0)))
	return solved
}

// feed grows the store for the workers that starved, or else finds it full.
func (p *Plane) feed() bool {
	p.full = p.full || !p.grow()
	for _, w := range p.workers {
		w.starved = p.full
	}
	return !p.full
}
