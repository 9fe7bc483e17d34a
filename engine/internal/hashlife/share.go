package hashlife

import (
	"runtime"
	"sync/atomic"
	"time"

	"life/engine/internal/kernel"
)

// A worker solves squares on one core.
type worker struct {
	finder
	round      *round
	stepper    kernel.Stepper
	batches    [levels]batch
	middles    []kernel.Leaf
	sinceClock int // squares solved since the clock was read

	_ cacheLine
	// request is the highest level of which the worker asks for squares, or one of
	// the values below. Whoever answers writes them in its batch of that level.
	request atomic.Int32
	given   int // the level of the answer
	_       cacheLine
}

const (
	notAsking = -iota
	beingAnswered
	answered
)

// count notes squares that were solved, and now and then looks at the clock.
func (w *worker) count(squares int) {
	w.sinceClock += squares
	if w.sinceClock > 4*batchSize {
		w.sinceClock = 0
		if time.Now().After(w.round.deadline) {
			w.round.stop()
		}
	}
}

// help works for the others until the round stops.
func (w *worker) help(level int) {
	never := uint64(pending)
	w.await(&never, level)
}

// await waits for a result that another worker has claimed, and reports false if
// the round stops first. Meanwhile it asks for work, of no higher a level: those
// batches are in use, and their squares might need one that this worker has claimed.
func (w *worker) await(future *uint64, level int) bool {
	for id(atomic.LoadUint64(future)) == pending {
		if w.round.stopped.Load() {
			return false
		}
		if w.round.idle.Load() > 0 {
			w.share(level)
		}
		if w.ask(future, level) {
			w.solveClaimed(w.given)
		}
	}
	return true
}

// patience is how long a worker spins before it leaves its core to others.
const patience = 200 * time.Microsecond

// ask reports whether work was given before the wait was over.
func (w *worker) ask(future *uint64, level int) bool {
	r, start := w.round, time.Now()
	w.request.Store(int32(level))
	r.idle.Add(1)
	const spinsPerClock = 256
	for i := 1; w.request.Load() > notAsking && id(atomic.LoadUint64(future)) == pending && !r.stopped.Load(); i++ {
		if i%spinsPerClock == 0 && time.Since(start) > patience {
			break
		}
	}
	given := !w.request.CompareAndSwap(int32(level), notAsking)
	if given {
		for w.request.Load() != answered {
			r.rest(start)
		}
	} else {
		r.idle.Add(-1)
		if id(atomic.LoadUint64(future)) == pending {
			r.rest(start)
		}
	}
	waited := time.Since(start)
	r.waited.Add(int64(waited))
	if waited > patience {
		r.stalled.Add(int64(waited))
	}
	return given
}

// rest sleeps a little, if a wait has lasted long.
func (r *round) rest(since time.Time) {
	if time.Since(since) > patience {
		select {
		case <-r.ended:
			runtime.Gosched()
		case <-time.After(patience):
		}
	}
}

// share gives each worker that asks half of the waiting squares of the highest level
// that it can take, which are the most work. The current level keeps at least one.
func (w *worker) share(current int) {
	for _, other := range w.round.workers {
		request := other.request.Load()
		for level := int(request); level >= current; level-- {
			b := &w.batches[level]
			kept := len(b.waiting) / 2
			if level == current {
				kept = max(len(b.waiting)-kept, fewest>>(2*(level-w.round.blockLevel)))
			}
			if kept >= len(b.waiting) {
				continue
			}
			if other.request.CompareAndSwap(request, beingAnswered) {
				gift := &other.batches[level].claimed
				*gift, other.given = append((*gift)[:0], b.waiting[kept:]...), level
				b.waiting = b.waiting[:kept]
				w.round.idle.Add(-1)
				other.request.Store(answered)
			}
			break
		}
	}
}

// fewest is how many blocks are less work than giving some away.
const fewest = 64
