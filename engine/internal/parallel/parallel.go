// Package parallel shares out rounds of work that last only microseconds.
//
// Worker 0 is the goroutine that calls [Pool.Run], and the other workers run in the
// background. Waking a sleeping goroutine takes longer than a round, so these spin
// between rounds, and quit when none has come for a while.
//
// The caller takes over any part that no other worker has begun. So on a busy
// machine, where the others get no core, a round takes no longer than it would alone.
package parallel

import (
	"runtime"
	"sync/atomic"
	"time"
)

// A Pool runs one round at a time. It needs no closing.
type Pool struct {
	round   atomic.Pointer[round]
	running []atomic.Bool // for each worker, whether its goroutine exists
}

// A round is one call of [Pool.Run].
type round struct {
	job        func(worker, part int)
	shares     []share
	unfinished atomic.Int64 // how many parts are not done yet
}

// A share is the parts that a worker takes first. Getting the same ones each
// round keeps their memory in its cache.
type share struct {
	next atomic.Int64
	end  int64
	_    [48]byte // fills the cache line
}

// NewPool returns a pool of the given size. If that is 0, the pool gets a worker for
// each core, or GOMAXPROCS workers if that is fewer.
func NewPool(size int) *Pool {
	if size == 0 {
		// Workers spin while they wait. If there were more of them than cores, they
		// would take the cores from the very workers that they are waiting for.
		size = min(runtime.GOMAXPROCS(0), runtime.NumCPU())
	}
	return &Pool{running: make([]atomic.Bool, size)}
}

// Size returns the number of workers.
func (p *Pool) Size() int { return len(p.running) }

// Run calls job once for each part, and returns when all are done. No two
// calls with the same worker overlap.
func (p *Pool) Run(parts int, job func(worker, part int)) {
	workers := min(parts, p.Size())
	if workers <= 1 {
		for part := range parts {
			job(0, part)
		}
		return
	}
	r := newRound(parts, workers, job)
	p.round.Store(r)
	for worker := 1; worker < workers; worker++ {
		if !p.running[worker].Load() {
			p.running[worker].Store(true)
			go p.runWorker(worker)
		}
	}
	r.work(0)
	r.wait()
}

// newRound divides the parts evenly among the workers.
func newRound(parts, workers int, job func(worker, part int)) *round {
	r := &round{job: job, shares: make([]share, workers)}
	r.unfinished.Store(int64(parts))
	for i := range r.shares {
		r.shares[i].next.Store(int64(i * parts / workers))
		r.shares[i].end = int64((i + 1) * parts / workers)
	}
	return r
}

// wait spins until the parts that other workers have begun are done.
func (r *round) wait() {
	for spins := 1; r.unfinished.Load() > 0; spins++ {
		if spins%spinsPerCheck == 0 {
			runtime.Gosched()
		}
	}
}

const (
	// spinsPerCheck is how often a spinning worker yields or reads the clock.
	spinsPerCheck = 1 << 15
	// idleTimeout is how long a background worker waits for a round before it quits.
	idleTimeout = 200 * time.Microsecond
)

// work does the parts of a worker's own share, and then any that are left in the others.
func (r *round) work(worker int) {
	var done int64
	for i := range r.shares {
		s := &r.shares[(worker+i)%len(r.shares)]
		for part := s.next.Add(1) - 1; part < s.end; part = s.next.Add(1) - 1 {
			r.job(worker, int(part))
			done++
		}
	}
	r.unfinished.Add(-done)
}

// runWorker takes part in each new round, until none has come for idleTimeout.
func (p *Pool) runWorker(worker int) {
	defer p.running[worker].Store(false)
	var lastRound *round
	var idleSince time.Time
	for spins := 1; ; spins++ {
		r := p.round.Load()
		switch {
		case r != lastRound && worker < len(r.shares):
			r.work(worker)
			lastRound = r
			spins = 0
		case spins == spinsPerCheck:
			idleSince = time.Now()
		case spins%spinsPerCheck == 0 && time.Since(idleSince) > idleTimeout:
			return
		}
	}
}
