package hashlife

import (
	"runtime"
	"time"
)

// This file passes work from busy workers to idle ones.
//
// An idle worker sets its request field to the highest level that it can take, and
// spins. Between batches, a busy worker looks for such requests. It answers one by
// setting the field to beingAnswered, copying squares into the idle worker's batch,
// and then setting the field to answered. The idle worker may withdraw its request
// until then. Both use compare-and-swap, so only one of the two can happen.

// These values of [worker.request] are not levels, which are positive.
const (
	notAsking     = 0
	beingAnswered = -1
	answered      = -2
)

// spinLimit is how long a waiting worker spins before it leaves its core to others.
const spinLimit = 200 * time.Microsecond

// workUntilStopped solves the squares that other workers give it, until the round stops.
func (w *worker) workUntilStopped(level int) {
	neverSolved := uint64(pending)
	w.await(&neverSolved, level)
}

// await waits for a result that another worker has claimed. It reports false if
// the round stops first.
//
// Meanwhile it asks for other work, of the given level or below. Its batches of higher
// levels are in use, and a larger square might need one that this worker has claimed.
func (w *worker) await(result *uint64, level int) bool {
	for isPending(result) {
		if w.round.stopped.Load() {
			return false
		}
		if w.round.idleWorkers.Load() > 0 {
			w.shareWork(level)
		}
		if w.askForWork(result, level) {
			w.solveClaimed(w.receivedLevel)
		}
	}
	return true
}

// askForWork posts a request and waits a short while. It reports whether work was
// received. It gives up early if the awaited result arrives or the round stops.
func (w *worker) askForWork(awaited *uint64, level int) (received bool) {
	r := w.round
	start := time.Now()
	w.request.Store(int32(level))
	r.idleWorkers.Add(1)
	w.spinForAnswer(awaited, start)

	withdrawn := w.request.CompareAndSwap(int32(level), notAsking)
	if withdrawn {
		r.idleWorkers.Add(-1)
		if isPending(awaited) {
			r.backOff(start)
		}
	} else {
		// Another worker has taken the request, and may still be copying squares.
		for w.request.Load() != answered {
			r.backOff(start)
		}
	}
	r.recordWait(time.Since(start))
	return !withdrawn
}

// spinForAnswer spins while the request is open and still of use, for spinLimit at most.
func (w *worker) spinForAnswer(awaited *uint64, start time.Time) {
	const spinsPerClockReading = 256
	for spins := 1; w.request.Load() > notAsking; spins++ {
		if !isPending(awaited) || w.round.stopped.Load() {
			return
		}
		if spins%spinsPerClockReading == 0 && time.Since(start) > spinLimit {
			return
		}
	}
}

// backOff sleeps a little if a wait has lasted longer than spinLimit.
func (r *round) backOff(waitStart time.Time) {
	if time.Since(waitStart) <= spinLimit {
		return
	}
	select {
	case <-r.done:
		runtime.Gosched()
	case <-time.After(spinLimit):
	}
}

// recordWait adds one wait to the round's timing.
func (r *round) recordWait(waited time.Duration) {
	r.waited.Add(int64(waited))
	if waited > spinLimit {
		r.stalled.Add(int64(waited))
	}
}

// shareWork answers the requests of idle workers. Each gets squares of the highest
// level that it can take and this worker can spare, since those are the most work.
func (w *worker) shareWork(currentLevel int) {
	for _, other := range w.round.workers {
		request := other.request.Load()
		for level := int(request); level >= currentLevel; level-- {
			keep := w.squaresToKeep(level, currentLevel)
			if keep >= len(w.batches[level].waiting) {
				continue
			}
			if other.request.CompareAndSwap(request, beingAnswered) {
				w.handOver(other, level, keep)
			}
			break
		}
	}
}

// squaresToKeep returns how many waiting squares of a level the worker does not give
// away. That is half of them, except that it never runs out of work at the level
// that it is on.
func (w *worker) squaresToKeep(level, currentLevel int) int {
	waiting := len(w.batches[level].waiting)
	if level > currentLevel {
		return waiting / 2
	}
	// Solving this many blocks takes less time than handing some over. A square of
	// the next level up counts as four of them.
	const minBlocks = 64
	minSquares := minBlocks >> (2 * (level - w.round.blockLevel))
	return max((waiting+1)/2, minSquares)
}

// handOver answers other's request with all but the first keep waiting squares of a level.
func (w *worker) handOver(other *worker, level, keep int) {
	from, to := &w.batches[level], &other.batches[level]
	to.claimed = append(to.claimed[:0], from.waiting[keep:]...)
	from.waiting = from.waiting[:keep]
	other.receivedLevel = level
	w.round.idleWorkers.Add(-1)
	other.request.Store(answered)
}
