// Package hashlife steps a pattern on the plane by remembering what became of
// every square it has seen. This is Gosper's algorithm.
//
// # The algorithm
//
// The pattern is a quadtree in which equal squares are stored once. A square of level
// k has a side of 2^k cells. Nothing outside it can reach its middle, the square of half
// its side, within 2^(k-2) generations. So what the middle holds by then depends on the
// square alone. That is called the square's result, and is stored with it. To solve a
// square is to find its result, from the results of smaller squares; see result.go.
// A regular pattern meets the same squares again and again, so it can take steps that
// are exponentially long.
//
// The smallest squares are leaves, of 16×16 cells, or 8×8 for a rule table. All larger
// ones are nodes. A node of four leaves is a block, and the kernel finds its result.
//
// # Batches
//
// Nearly all the time goes in waiting for hash tables in main memory. So squares are
// solved in batches, whose look-ups are all started before any is awaited; see find.go.
// Squares refer to each other by 32-bit ids, so the arrays that hold them have no
// pointers for Go's garbage collector to scan.
//
// # Workers
//
// Workers share one store, and take no lock. A new square enters the index by a
// compare-and-swap. A worker claims a square by another before it solves it, so nothing
// is stored or solved twice. A worker that has nothing to do, or must wait for another's
// result, asks the others for work; see share.go. A square waits only for smaller
// ones, so workers cannot wait in a circle. The ids depend on timing, but the cells do not.
//
// # Rounds
//
// Work goes in rounds, during which no array moves. A round can be abandoned at any
// point: when time is up, or the store must grow or be collected. The results found
// so far stay, so the next round resumes where it left off.
//
// # Streams
//
// Streams of gliders that pass each other defeat all this. For those a plane can keep
// its pattern in two layers, which is called StreamLife; see layers.go. A [Chooser]
// finds out when that is worth it.
package hashlife

import (
	"context"
	"math/bits"
	"time"

	"life/engine/cells"
	"life/engine/internal/kernel"
	"life/engine/internal/memory"
	"life/engine/internal/parallel"
)

const (
	// firstExponent limits the first step of a new pattern, to 2^firstExponent generations.
	firstExponent = 5
	// maxFirstTreeExponent limits that of a pattern that was loaded from a tree.
	maxFirstTreeExponent = 8
)

// ShortStep is the length of the shortest step that is worth its cost. If a run is not
// a multiple of it, the remainder takes up to five more steps. Those come at the end,
// when the pattern is likely to be at its largest.
const ShortStep = 1 << firstExponent

// A Plane holds a pattern being stepped.
type Plane struct {
	kernel     kernel.Kernel
	blockLevel int // the level of a node whose children are leaves
	store

	// full is set once the store could not grow. From then until the next garbage
	// collection, the ids that are returned mean nothing.
	full          bool
	justCollected bool // no step has been completed since the last collection

	workers         []*worker
	concurrency     concurrency
	round           round
	minSlotsToShare int // with a smaller node index than this, one worker does everything

	root       id
	level      int         // of the root
	centre     cells.Point // of the root
	generation int64

	// The current step is 2^exponent generations. maxExponent rises by one at a time, so
	// that progress shows. It falls when a step needs more memory than there is.
	exponent, maxExponent int
	justLoadedTree        bool // the pattern was loaded from a tree, and no step has been tried
}

// New returns an empty plane.
func New(k kernel.Kernel, pool *parallel.Pool, limit memory.Limit) *Plane {
	return newPlane(k, pool, limit, false)
}

// NewLayered returns an empty plane that runs StreamLife. The rule must suit that; see [SuitsLayers].
func NewLayered(k kernel.Kernel, pool *parallel.Pool, limit memory.Limit) *Plane {
	return newPlane(k, pool, limit, true)
}

func newPlane(k kernel.Kernel, pool *parallel.Pool, limit memory.Limit, isLayered bool) *Plane {
	p := &Plane{
		kernel:          k,
		blockLevel:      k.LeafLevel() + 1,
		concurrency:     newConcurrency(pool.Size()),
		minSlotsToShare: defaultMinSlotsToShare,
	}
	leafLength := k.Planes()
	if p.hasSmallLeaves() {
		leafLength = kernel.SmallLeaves(k.Planes())
	}
	p.isLayered = isLayered
	p.init(limit, pool, leafLength)
	p.firstWorkers(1) // The first worker also stores squares between rounds.
	return p
}

// Advance takes one step of up to n generations, and returns its length. That is 0
// if the deadline came first, or if garbage had to be collected. The caller then tries again.
func (p *Plane) Advance(_ context.Context, n int64, deadline time.Time) (int64, error) {
	if p.root == 0 {
		p.generation += n
		return n, nil
	}
	p.chooseExponent(n)
	root, level := p.paddedRoot()
	root, solved := p.resultOf(root, level, deadline)
	if solved {
		root, level = p.trim(root, level-1)
	}
	switch {
	case p.full:
		return 0, p.recoverFromFull()
	case !solved:
		return 0, nil
	}

	step := int64(1) << p.exponent
	p.root = root
	p.level = level
	p.generation += step
	p.justCollected = false
	if p.isFullerThan(50) {
		p.root = p.collect(p.root)
	} else {
		p.maxExponent = max(p.maxExponent, p.exponent+1)
	}
	return step, nil
}

// chooseExponent sets the length of the next step, given that n generations remain.
// It takes the lowest bit of n first: 96 generations are a step of 32 and one of 64.
func (p *Plane) chooseExponent(n int64) {
	// A very short step costs as much as a longer one, so those are left to the end.
	if n >= ShortStep {
		n -= n % ShortStep
	}
	// Each new length of step costs a pass over the whole tree. A pattern that came as
	// a tree is likely to be large and regular, so in a long run it skips the shortest.
	if p.justLoadedTree {
		p.maxExponent = min(max(bits.Len64(uint64(n/64)), firstExponent), maxFirstTreeExponent)
		p.justLoadedTree = false
	}
	p.exponent = min(bits.TrailingZeros64(uint64(n)), p.maxExponent)
}

// recoverFromFull follows a step that filled the store. It collects garbage, and halves
// the step. It fails if even a step of one generation did not fit in a store with no garbage.
func (p *Plane) recoverFromFull() error {
	hadGarbage := !p.justCollected
	p.root = p.collect(p.root)
	if p.exponent == 0 && !hadGarbage {
		return p.limit.Exceeded()
	}
	p.maxExponent = max(p.exponent-1, 0)
	return nil
}

// paddedRoot returns the root with empty space around it. There is enough that the
// pattern cannot grow out of the result during the step.
func (p *Plane) paddedRoot() (root id, level int) {
	root = p.root
	level = max(p.level+2, p.exponent+3)
	for range level - p.level {
		root = p.pad(root)
	}
	return root, level
}

// pad returns the square of twice the side that has n in its middle, and is otherwise empty.
func (p *Plane) pad(n id) id {
	if p.isPair(n) {
		l := p.layersOf(n)
		return p.makePair(layers{p.pad(l[0]), p.pad(l[1])})
	}
	var padded quad
	children := p.nodes.Items[n].children
	for q, child := range children {
		padded[q] = p.makeNode(onlyChild(opposite(q), child))
	}
	return p.makeNode(padded)
}

// trim undoes [Plane.pad] for as long as all the cells of a square are in its middle.
func (p *Plane) trim(n id, level int) (id, int) {
	for ; level > p.blockLevel; level-- {
		middle, holdsAll := p.middleOf(n)
		if !holdsAll {
			break
		}
		n = middle
	}
	return n, level
}

// middleOf returns the middle of a square, if that holds all of its cells.
func (p *Plane) middleOf(n id) (middle id, holdsAll bool) {
	if p.isPair(n) {
		l := p.layersOf(n)
		first, holdsFirst := p.middleOf(l[0])
		second, holdsSecond := p.middleOf(l[1])
		return p.makePair(layers{first, second}), holdsFirst && holdsSecond
	}
	var children quad
	for q, child := range p.nodes.Items[n].children {
		grandchildren := p.nodes.Items[child].children
		children[q] = grandchildren[opposite(q)]
		if grandchildren != onlyChild(opposite(q), children[q]) {
			return 0, false
		}
	}
	return p.makeNode(children), true
}

// onlyChild returns a quad that is empty except in quadrant q.
func onlyChild(q int, child id) (children quad) {
	children[q] = child
	return children
}

// Size returns the bytes that the plane may take before it grows again.
func (p *Plane) Size() int64 {
	return p.size(p.nodeIndex.len(), p.leafIndex.len())
}

// Blocks counts the squares of 32×32 cells that hold a cell. It visits each
// distinct square of the pattern once. A square with cells of both layers counts twice.
func (p *Plane) Blocks() float64 {
	const countedLevel = 5
	counts := map[id]float64{0: 0}
	var count func(n id, level int) float64
	count = func(n id, level int) float64 {
		if n != 0 && level <= countedLevel {
			return 1
		}
		total, known := counts[n]
		if !known {
			for _, child := range p.nodes.Items[n].children {
				total += count(child, level-1)
			}
			counts[n] = total
		}
		return total
	}
	l := p.rootLayers()
	return count(l[0], p.level) + count(l[1], p.level)
}

// Close frees the plane's memory.
func (p *Plane) Close() { p.free() }
