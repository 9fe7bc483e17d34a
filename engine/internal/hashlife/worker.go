package hashlife

import (
	"sync/atomic"
	"time"

	"life/engine/cells"
	"life/engine/internal/kernel"
)

// A worker solves squares on one core.
type worker struct {
	finder
	round   *round
	stepper kernel.Stepper
	batches [maxLevels]batch // one for each level of the recursion
	middles []kernel.Leaf    // the buffer that the kernel writes to

	pairBatches []pairBatch // like batches, for StreamLife; nil until it is needed
	block       [1]quad     // the buffer in which a single block goes to the kernel
	strips      []strip     // a buffer for the lanes of a pair

	solved           int64 // how many squares the worker has solved
	passes           int64 // how many of those were pairs in which two streams pass each other
	nextClockReading int64 // the value of solved at which it looks at the clock again

	// Other workers write these fields; see share.go.
	_             cacheLinePadding
	request       atomic.Int32
	receivedLevel int // the level of the squares that answered the request
	_             cacheLinePadding
}

// maxLevels is above the level of any root, even with empty space added around it.
const maxLevels = 2 * cells.MaxLevel

// batchSize is how many squares of a level are worked on together.
const batchSize = 128

// A batch is a worker's scratch space for one level of the recursion.
type batch struct {
	claimed []id   // the squares that this worker must solve
	waiting []id   // the part of claimed that it has not begun
	quads   []quad // the children of squares that are about to be looked up
	parts   []id   // squares of the next level down, or their results
}

// solve replaces each square by its result. It reports false if the round stopped first.
func (w *worker) solve(squares []id, level int) bool {
	w.claim(squares, level)
	if !w.solveClaimed(level) {
		return false
	}
	nodes := w.nodes.Items
	for i, n := range squares {
		result := &nodes[n].result
		if isPending(result) && !w.await(result, level) {
			return false
		}
		squares[i] = id(atomic.LoadUint64(result))
	}
	return true
}

// claim lists the squares whose results are neither known nor claimed. It marks
// them as pending, so that each is solved only once.
func (w *worker) claim(squares []id, level int) {
	b := &w.batches[level]
	tag := w.round.tag(level)
	nodes := w.nodes.Items

	// The first pass has no branch, so that its cache misses overlap. It writes
	// every square to the list, but counts only those that need solving.
	candidates := resized(b.claimed, len(squares))
	count := 0
	for _, n := range squares {
		candidates[count] = n
		hasOtherTag := oneIfNonZero((atomic.LoadUint64(&nodes[n].result) ^ tag) & tagBits)
		hasCells := oneIfNonZero(uint64(n))
		count += hasOtherTag & hasCells
	}

	// A square may be listed twice, or another worker may have claimed it by now.
	claimed := candidates[:0]
	for _, n := range candidates[:count] {
		result := &nodes[n].result
		old := atomic.LoadUint64(result)
		if old&tagBits != tag && w.compareAndSwap(result, old, tag|uint64(pending)) {
			claimed = append(claimed, n)
		}
	}
	b.claimed = claimed
}

// solveClaimed finds the results of a level's claimed squares, except those that it
// gives to idle workers. If the round stops first, it drops its claims and reports false.
func (w *worker) solveClaimed(level int) bool {
	b := &w.batches[level]
	tag := w.round.tag(level)
	b.waiting = b.claimed
	for len(b.waiting) > 0 {
		if w.round.idleWorkers.Load() > 0 {
			w.shareWork(level)
		}
		squares := b.waiting[:min(len(b.waiting), batchSize)]
		b.waiting = b.waiting[len(squares):]

		var results []id
		if !w.round.stopped.Load() {
			results = w.computeResults(squares, level)
		}
		if results == nil || w.outOfRoom {
			w.round.stop()
			w.dropClaims(squares)
			w.dropClaims(b.waiting)
			b.waiting = nil
			return false
		}
		nodes := w.nodes.Items
		for i, n := range squares {
			w.compareAndSwap(&nodes[n].result, tag|uint64(pending), tag|uint64(results[i]))
		}
		w.countSolved(len(squares))
	}
	return true
}

// dropClaims removes the tags of claimed squares, so that the next round can claim
// them again. They stay pending, or a worker that awaits one would read a wrong result.
func (w *worker) dropClaims(squares []id) {
	for _, n := range squares {
		atomic.StoreUint64(&w.nodes.Items[n].result, uint64(pending))
	}
}

// countSolved counts solved squares. Every few batches, it stops the round if time is up.
func (w *worker) countSolved(squares int) {
	w.solved += int64(squares)
	if w.solved <= w.nextClockReading {
		return
	}
	w.nextClockReading = w.solved + squaresPerClockReading
	if time.Now().After(w.round.deadline) {
		w.round.stop()
	}
}

const squaresPerClockReading = 4 * batchSize
