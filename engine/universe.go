package engine

import (
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"time"

	"life/engine/cells"
	"life/engine/internal/changes"
	"life/engine/internal/islands"
	"life/engine/internal/kernel"
	"life/engine/internal/lookup"
	"life/engine/internal/memory"
	"life/engine/internal/parallel"
	"life/engine/rule"
)

// An Algorithm is a way of stepping.
type Algorithm string

// The algorithms that can be asked for.
const (
	Auto     Algorithm = ""         // whichever is fastest
	Dense    Algorithm = "dense"    // every cell of a grid, or of a box around each island; any rule
	Tiles    Algorithm = "tiles"    // only where cells change; range 1 on the plane
	HashLife Algorithm = "hashlife" // remembers squares; range 1 on the plane
)

// Options tune a universe. They never change its results.
type Options struct {
	Algorithm Algorithm
	MaxMemory int64 // in bytes; 0 is half of the machine's
	// Siblings is how many universes run at once, if several. Then each uses one
	// core, and its share of MaxMemory.
	Siblings int
	// Progress, if set, is called every few milliseconds of a long advance.
	Progress func(generation int64)

	until int64 // a generation that is expected to be reached
}

// A MemoryError says that the work does not fit in [Options.MaxMemory].
type MemoryError = memory.ExceededError

// An algorithm holds a pattern and steps it.
type algorithm interface {
	// Advance steps at most n generations and returns how many it did, even with
	// an error. It returns soon after the deadline, perhaps having done none.
	Advance(ctx context.Context, n int64, deadline time.Time) (int64, error)
	Cells() (cells.Set, error)
	Close()
}

// A Universe is a pattern being stepped. It serves one goroutine at a time.
// Closing it frees its memory at once; otherwise that waits for a garbage collection.
type Universe struct {
	options   Options
	algorithm algorithm // nil until the first step
	frame     Frame
	stale     bool   // frame.Cells is behind the algorithm
	known     *Frame // the latest whose cells were read
	closed    bool
	cleanup   runtime.Cleanup // closes the algorithm, whose large arrays are outside Go's heap
}

var errClosed = errors.New("the universe is closed")

// Load returns a universe that holds f.
func Load(f Frame, options Options) (*Universe, error) {
	if err := errors.Join(f.Rule.Runnable(), f.Check()); err != nil {
		return nil, err
	}
	switch a := options.Algorithm; a {
	case Auto, Dense:
	case Tiles, HashLife:
		if !suitsTiles(f) {
			return nil, fmt.Errorf("the %s engine runs only rules of range 1 on the plane, not %s", a, f.Rule)
		}
	default:
		return nil, fmt.Errorf("unknown engine %q", a)
	}
	return &Universe{options: options, frame: f, known: &f}, nil
}

func suitsTiles(f Frame) bool { return f.Rule.Range() == 1 && f.Rule.Grid().IsPlane() }

func kernelFor(r rule.Rule) kernel.Kernel {
	if lookup.Suits(r) {
		return lookup.For(r)
	}
	return kernel.For(r)
}

func (u *Universe) start() (algorithm, error) {
	f, k := u.frame, kernelFor(u.frame.Rule)
	limit := memory.Limit{Bytes: u.options.MaxMemory, Shares: u.options.Siblings}
	pool := parallel.NewPool(min(u.options.Siblings, 1))
	switch {
	case lookup.Suits(f.Rule) && u.options.Algorithm == Auto && !f.Rule.Grid().IsPlane() && !f.Rule.BirthOnZero():
		return changes.New(lookup.For(f.Rule), pool, limit, f.Cells, Area(f.Rule.Grid()))
	case f.Rule.Grid().Finite():
		g := &finiteGrid{kernel: k, pool: pool, limit: limit, start: f.Generation, generation: f.Generation}
		g.islandsAllowed = u.options.Algorithm == Auto && islands.Suits(f.Rule)
		return g, g.load(f.Cells)
	case suitsTiles(f) && u.options.Algorithm != Dense:
		p := &plane{kernel: k, pool: pool, limit: limit, forced: u.options.Algorithm, generation: f.Generation, until: u.options.until}
		return p, p.load(f.Cells)
	case !limit.Allows(f.Cells.FlatSize()):
		return nil, limit.Exceeded()
	}
	return islands.New(k, pool, limit, f.Cells, f.Generation), nil
}

// own makes a the universe's algorithm, to be closed with it or once it is dropped.
func (u *Universe) own(a algorithm) {
	u.algorithm, u.cleanup = a, runtime.AddCleanup(u, algorithm.Close, a)
}

// timeSlice is how long an algorithm works before it is asked to look up.
const timeSlice = 20 * time.Millisecond

// Advance steps n generations. After an error the universe holds the last
// generation that it reached.
func (u *Universe) Advance(ctx context.Context, n int64) error {
	if u.closed {
		return errClosed
	}
	if n < 0 || n > math.MaxInt64-u.frame.Generation {
		return fmt.Errorf("generation %d plus %d is past the limit of 2^63", u.frame.Generation, n)
	}
	if n > 0 && u.algorithm == nil {
		a, err := u.start()
		if err != nil {
			if a != nil {
				a.Close()
			}
			return err
		}
		u.own(a)
	}
	for first := true; n > 0; first = false {
		if err := ctx.Err(); err != nil {
			return err
		}
		// One generation is often quicker than reading the clock, so it first gets no time to spare.
		var deadline time.Time
		if n > 1 || !first {
			deadline = time.Now().Add(timeSlice)
		}
		done, err := u.algorithm.Advance(ctx, n, deadline)
		u.frame.Generation += done
		if done > 0 {
			u.stale, u.frame.Author, u.frame.Comments, u.frame.Period = true, "", nil, 0
		}
		n -= done
		if err != nil {
			return err
		}
		if u.options.Progress != nil {
			u.options.Progress(u.frame.Generation)
		}
	}
	return nil
}

// Generation returns the generation that the universe has reached.
func (u *Universe) Generation() int64 { return u.frame.Generation }

// Frame returns the current generation. Stepping keeps a frame's name and drops
// its author, comments and period.
func (u *Universe) Frame() (Frame, error) {
	if u.closed {
		return Frame{}, errClosed
	}
	if u.stale {
		set, err := u.algorithm.Cells()
		if err == nil && !set.Bounds().In(cells.Everywhere()) {
			err = cells.ErrTooFar
		}
		if err != nil {
			return Frame{}, err
		}
		u.frame.Cells, u.stale = set, false
		u.known = new(u.frame)
	}
	return u.frame, nil
}

// Next advances n generations and returns the frame there.
func (u *Universe) Next(ctx context.Context, n int64) (Frame, error) {
	if err := u.Advance(ctx, n); err != nil {
		return Frame{}, err
	}
	return u.Frame()
}

// Close frees the universe's memory. After it, advancing or asking for a frame is an error.
func (u *Universe) Close() {
	if u.algorithm != nil {
		u.cleanup.Stop()
		u.algorithm.Close()
	}
	u.algorithm, u.closed = nil, true
}

// Step returns f as it is n generations later.
func Step(ctx context.Context, f Frame, n int64, options Options) (Frame, error) {
	u, err := Load(f, options)
	if err != nil {
		return Frame{}, err
	}
	defer u.Close()
	return u.Next(ctx, n)
}
