package engine

import (
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"time"

	"life/engine/cells"
	"life/engine/internal/memory"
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

	until int64 // see [Options.Until]
}

func (o Options) limit() memory.Limit { return memory.Limit{Bytes: o.MaxMemory, Shares: o.Siblings} }

// A MemoryError says that the work does not fit in [Options.MaxMemory].
type MemoryError = memory.ExceededError

// A Universe is a pattern being stepped. It serves one goroutine at a time.
// Closing it frees its memory at once; otherwise that waits for a garbage collection.
type Universe struct {
	options   Options
	algorithm algorithm // nil until the first step
	frame     Frame
	stale     bool // frame.Cells is behind the algorithm
	closed    bool
	cleanup   runtime.Cleanup // closes the algorithm, whose large arrays are outside Go's heap
}

var errClosed = errors.New("the universe is closed")

// Load returns a universe that holds f.
func Load(f Frame, options Options) (*Universe, error) {
	if err := errors.Join(f.Rule.Runnable(), f.Check()); err != nil {
		return nil, err
	}
	if err := options.Algorithm.check(f.Rule); err != nil {
		return nil, err
	}
	return &Universe{options: options, frame: f}, nil
}

// start gives the pattern to an algorithm, unless one has it already.
func (u *Universe) start() error {
	if u.algorithm != nil {
		return nil
	}
	a, err := newAlgorithm(u.frame, u.options)
	if err == nil {
		u.own(a)
	} else if a != nil {
		a.Close()
	}
	return err
}

// own makes a the universe's algorithm, to be closed with it or once it is dropped.
func (u *Universe) own(a algorithm) {
	u.algorithm = a
	u.cleanup = runtime.AddCleanup(u, algorithm.Close, a)
}

// timeSlice is how long an algorithm works before it returns, so that the context
// can be checked and progress reported.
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
	if n == 0 {
		return nil
	}
	if err := u.start(); err != nil {
		return err
	}
	for first := true; n > 0; first = false {
		if err := ctx.Err(); err != nil {
			return err
		}
		// One generation often takes less time than reading the clock. So it is first
		// tried with a deadline that has passed, and gets a real one only if that fails.
		var deadline time.Time
		if n > 1 || !first {
			deadline = time.Now().Add(timeSlice)
		}
		done, err := u.algorithm.Advance(ctx, n, deadline)
		u.frame.Generation += done
		if done > 0 {
			u.stale = true
			u.frame.dropRemarks()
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
		u.frame.Cells = set
		u.stale = false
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
	u.algorithm = nil
	u.closed = true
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
