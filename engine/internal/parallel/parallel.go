// Package parallel shares out rounds of work that last only microseconds.
//
// Waking a sleeping goroutine takes longer than such a round, so helpers spin
// between rounds, and quit when none has come for a while. The caller works
// too and never waits for a helper that has not begun, so a busy machine costs
// no more than working alone.
package parallel

import (
	"runtime"
	"sync/atomic"
	"time"
)

// A Pool runs one round at a time. It needs no closing.
type Pool struct {
	round   atomic.Pointer[round]
	present []atomic.Bool // by worker; worker 0 is the caller
}

type round struct {
	job    func(worker, part int)
	shares []share
	left   atomic.Int64
}

// A share is the parts that a worker takes first. Getting the same ones each
// round keeps their memory in its cache.
type share struct {
	next atomic.Int64
	end  int64
	_    [48]byte // fills the cache line
}

// NewPool returns a pool of the given size, or of one worker a core if that is 0.
func NewPool(size int) *Pool {
	if size == 0 {
		size = runtime.GOMAXPROCS(0)
	}
	return &Pool{present: make([]atomic.Bool, size)}
}

// Size returns the number of workers.
func (p *Pool) Size() int { return len(p.present) }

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
	r := &round{job: job, shares: make([]share, workers)}
	r.left.Store(int64(parts))
	for i := range r.shares {
		r.shares[i].next.Store(int64(i * parts / workers))
		r.shares[i].end = int64((i + 1) * parts / workers)
	}
	p.round.Store(r)
	for worker := 1; worker < workers; worker++ {
		if !p.present[worker].Load() {
			p.present[worker].Store(true)
			go p.help(worker)
		}
	}
	r.work(0)
	for spins := 1; r.left.Load() > 0; spins++ {
		if spins%spinsPerYield == 0 {
			runtime.Gosched()
		}
	}
}

const (
	spinsPerYield = 1 << 15
	idleTimeout   = 200 * time.Microsecond
)

func (r *round) work(worker int) {
	var done int64
	for i := range r.shares {
		s := &r.shares[(worker+i)%len(r.shares)]
		for part := s.next.Add(1) - 1; part < s.end; part = s.next.Add(1) - 1 {
			r.job(worker, int(part))
			done++
		}
	}
	r.left.Add(-done)
}

func (p *Pool) help(worker int) {
	defer p.present[worker].Store(false)
	var last *round
	var idleSince time.Time
	for spins := 1; ; spins++ {
		if r := p.round.Load(); r != last && worker < len(r.shares) {
			r.work(worker)
			last, spins = r, 0
		} else if spins == spinsPerYield {
			idleSince = time.Now()
		} else if spins%spinsPerYield == 0 && time.Since(idleSince) > idleTimeout {
			return
		}
	}
}
