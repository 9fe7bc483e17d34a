package pipe

import (
	"context"
	"errors"
	"iter"
	"runtime"
	"sync"
	"time"

	"life/engine"
)

// Parallel yields what work makes of each frame, in order and as soon as it is
// ready. Small frames are worked on several at once, with a core each. A large
// one, and the first since it may be the only one, has the machine to itself.
//
// It returns only when all work has ended. Nothing can interrupt a source that is
// waiting for input, so that alone is left behind, to stop at its next frame.
func Parallel[T any](ctx context.Context, in Stream, options engine.Options,
	work func(context.Context, Frame, engine.Options) (T, error),
) iter.Seq2[T, error] {
	return ordered(ctx, in, isSmall, func(ctx context.Context, f Frame, siblings int) (T, error) {
		options := options
		options.Siblings = siblings
		result, err := work(ctx, f, options)
		return result, Blame(f, err)
	})
}

// Serial is [Parallel] for work that is too quick to be worth sharing out.
func Serial[T any](ctx context.Context, in Stream, options engine.Options,
	work func(context.Context, Frame, engine.Options) (T, error),
) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		for f, err := range in {
			var result T
			if err == nil {
				result, err = work(ctx, f, options)
				err = Blame(f, err)
			}
			if !yield(result, err) || err != nil && !outlives(err) {
				return
			}
		}
	}
}

func isSmall(f Frame) bool {
	const smallBytes, smallGrid = 16 << 10, 1 << 16
	grid := f.Rule.Grid()
	return f.Cells.FlatSize() <= smallBytes && grid.Cols*grid.Rows <= smallGrid
}

// A job is one item on its way through [ordered].
type job[In, Out any] struct {
	item     In
	siblings int // how many jobs may run with it, or 0 if it runs alone
	result   Out
	err      error
	done     chan struct{}
}

// ordered is [Parallel] for any items. If isSmall is nil, none runs alone.
func ordered[In, Out any](ctx context.Context, in iter.Seq2[In, error], isSmall func(In) bool,
	work func(ctx context.Context, item In, siblings int) (Out, error),
) iter.Seq2[Out, error] {
	return func(yield func(Out, error) bool) {
		// Jobs differ in length, so more are queued than can run.
		const queuedPerCore = 16
		cores := runtime.GOMAXPROCS(0)
		queue, waiting := make(chan *job[In, Out], queuedPerCore*cores), make(chan *job[In, Out], queuedPerCore*cores)
		ctx, cancel := context.WithCancel(ctx)
		var workers sync.WaitGroup
		defer func() {
			cancel()
			workers.Wait()
			drain(queue)
		}()
		startWorkers := sync.OnceFunc(func() { // which a single frame never needs
			for range cores {
				workers.Go(func() {
					for j := range until(ctx, waiting) {
						j.run(ctx, work)
					}
				})
			}
		})
		go feed(ctx, in, isSmall, cores, queue, waiting)

		for j := range until(ctx, queue) {
			if j.siblings > 0 {
				startWorkers()
			} else {
				j.run(ctx, work) // all before it are done, and the feeder waits
			}
			if !j.wait(ctx) {
				break
			}
			if _, tooTight := errors.AsType[*engine.MemoryError](j.err); tooTight && j.siblings > 0 {
				j.result, j.err = work(ctx, j.item, 0)
			}
			if !yield(j.result, j.err) || j.err != nil && !outlives(j.err) {
				return
			}
		}
		if err := ctx.Err(); err != nil {
			var none Out
			yield(none, err)
		}
	}
}

// feed puts a job for each item in the queue, which keeps their order, and hands
// it to the workers too unless it is to run alone.
func feed[In, Out any](ctx context.Context, in iter.Seq2[In, error], isSmall func(In) bool, cores int, queue, waiting chan<- *job[In, Out]) {
	defer close(queue)
	send := func(to chan<- *job[In, Out], j *job[In, Out]) bool {
		select {
		case to <- j:
			return ctx.Err() == nil
		case <-ctx.Done():
			return false
		}
	}
	first := true
	for item, err := range in {
		j := &job[In, Out]{item: item, err: err, done: make(chan struct{})}
		if err == nil && (isSmall == nil || !first && isSmall(item)) {
			j.siblings = cores
		}
		first = first && err != nil
		if !send(queue, j) || j.siblings > 0 && !send(waiting, j) || j.siblings == 0 && !j.wait(ctx) {
			return
		}
	}
}

// run does the job, unless it is an error from the source.
func (j *job[In, Out]) run(ctx context.Context, work func(context.Context, In, int) (Out, error)) {
	if j.err == nil {
		j.result, j.err = work(ctx, j.item, j.siblings)
	}
	close(j.done)
}

// wait reports false if ctx ends first.
func (j *job[In, Out]) wait(ctx context.Context) bool {
	select {
	case <-j.done:
		return true
	case <-ctx.Done():
		return false
	}
}

// until yields what a channel delivers, until it is closed or ctx ends.
func until[T any](ctx context.Context, c <-chan T) iter.Seq[T] {
	return func(yield func(T) bool) {
		for ctx.Err() == nil {
			select {
			case value, open := <-c:
				if !open || !yield(value) {
					return
				}
			case <-ctx.Done():
			}
		}
	}
}

// drain waits for the feeder to close the queue, unless its source is idle.
func drain[T any](queue <-chan T) {
	const idle = 100 * time.Millisecond
	for open, late := true, time.After(idle); open; {
		select {
		case _, open = <-queue:
		case <-late:
			return
		}
	}
}
