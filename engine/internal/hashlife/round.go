package hashlife

import (
	"sync/atomic"
	"time"
)

// A round is one attempt at a step. It lasts until the result is known, time is up
// or the store must grow. All the workers share it.
type round struct {
	exponent   int // the step is 2^exponent generations
	generation int64
	phase      int // see [kernel.Kernel.Phase]
	blockLevel int
	deadline   time.Time
	workers    []*worker
	done       chan struct{} // closed by stop, to wake sleeping workers; nil if the round is not shared

	_           cacheLinePadding
	stopped     atomic.Bool
	idleWorkers atomic.Int32 // how many workers are asking for work
	waited      atomic.Int64 // in nanoseconds; see [timing]
	stalled     atomic.Int64 // in nanoseconds; see [timing]
	_           cacheLinePadding
}

// tag returns the upper half of [node.result] for this round's squares of a level.
// It is never 0, and it encodes the length of the step and the phase that it starts in.
//
// A square of level k can go no further than 2^(k-2) generations. So its tag is the
// same for all longer steps, and its result serves them all.
func (r *round) tag(level int) uint64 {
	exponent := min(r.exponent, level-2)
	return uint64((exponent+1)<<1|r.phase) << 32
}

// stop ends the round. Any worker may call it, and more than once.
func (r *round) stop() {
	alreadyStopped := r.stopped.Swap(true)
	if !alreadyStopped && r.done != nil {
		close(r.done)
	}
}

// resultOf returns the result of root, unless time or memory runs out first. It
// starts a new round each time that the store has had to grow.
func (p *Plane) resultOf(root id, level int, deadline time.Time) (result id, solved bool) {
	r := &p.round
	r.exponent = p.exponent
	r.generation = p.generation
	r.phase = p.kernel.Phase(p.generation)
	r.blockLevel = p.blockLevel
	r.deadline = deadline
	if p.isPair(root) {
		level++ // A pair is one level above its layers.
	}
	for !p.full {
		squares := []id{root}
		if p.runRound(squares, level) {
			return squares[0], true
		}
		if !p.mustGrow() {
			break // The round stopped because time was up.
		}
		p.growStore()
		if time.Now().After(deadline) {
			break
		}
	}
	return 0, false
}

// runRound does what [worker.solve] does, with as many workers as are of use.
func (p *Plane) runRound(squares []id, level int) (solved bool) {
	r := &p.round
	r.stopped.Store(false)
	if !p.shouldShare() {
		r.workers = p.firstWorkers(1)
		r.done = nil
		return r.workers[0].solve(squares, level)
	}

	r.workers = p.firstWorkers(p.concurrency.workers)
	r.done = make(chan struct{})
	start := time.Now()
	p.pool.Run(len(r.workers), func(_, part int) {
		w := r.workers[part]
		w.concurrent = len(r.workers) > 1
		if part == 0 {
			solved = w.solve(squares, level)
			r.stop()
		} else {
			w.workUntilStopped(level)
		}
		w.concurrent = false
	})
	p.concurrency.record(timing{
		elapsed: time.Since(start),
		waited:  time.Duration(r.waited.Swap(0)),
		stalled: time.Duration(r.stalled.Swap(0)),
	})
	return solved
}

// defaultMinSlotsToShare is the size of the node index from which a pattern is
// large enough for several workers.
const defaultMinSlotsToShare = 1 << 17

// shouldShare reports whether the next round may have more than one worker.
func (p *Plane) shouldShare() bool {
	isLarge := p.nodeIndex.len() >= p.minSlotsToShare
	// Every worker reserves some room in the store. So one worker alone makes the
	// last try before the memory is declared too small.
	isLastTry := p.justCollected && p.exponent == 0
	return p.concurrency.maxWorkers > 1 && isLarge && !isLastTry
}

// firstWorkers returns the first n workers, and makes those that do not exist yet.
func (p *Plane) firstWorkers(n int) []*worker {
	for len(p.workers) < n {
		p.workers = append(p.workers, &worker{
			finder:  finder{store: &p.store},
			round:   &p.round,
			stepper: p.kernel.NewStepper(),

			nextClockReading: squaresPerClockReading,
		})
	}
	return p.workers[:n]
}

// growStore makes room after a worker has run out of it, and reports whether it
// could. If it could not, the plane is full.
func (p *Plane) growStore() bool {
	if !p.full {
		p.full = !p.grow()
	}
	for _, w := range p.workers {
		w.outOfRoom = p.full
	}
	return !p.full
}
