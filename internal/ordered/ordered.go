// Package ordered works on several items at once, and gives their results in the
// order of the items.
//
// One goroutine reads the items and makes a job of each. It puts every job in two
// queues. The workers take jobs from one, and finish them in any order. The caller
// takes the same jobs from the other, and waits for each in turn.
package ordered

import (
	"cmp"
	"context"
	"iter"
	"runtime"
	"sync"
	"time"
)

// Options say how the work is shared. The zero value suits most work.
type Options[In any] struct {
	// Workers is how many items are worked on at once. 0 means one for each core.
	Workers int
	// QueuedPerWorker limits how far the workers get ahead of a slow job or a slow
	// caller, and so how many results wait in memory. 0 means 16.
	QueuedPerWorker int
	// Alone, if set, picks the items that need the whole machine. Such an item
	// starts when all earlier results have been taken, and no later item is read
	// until its work has ended.
	Alone func(In) bool
}

// Map yields what work makes of each item, in order and as soon as it is ready.
// An error, whether from the items or from work, is yielded in its turn. It is for
// the caller to stop there or to go on. If ctx ends, its error is yielded last.
//
// When the caller stops, the context given to work is cancelled, and the loop ends
// only when every call of work has returned. Nothing can interrupt a source of
// items that is waiting for input, so that is left to stop at its next item.
func Map[In, Out any](ctx context.Context, items iter.Seq2[In, error], options Options[In],
	work func(context.Context, In) (Out, error),
) iter.Seq2[Out, error] {
	return func(yield func(Out, error) bool) {
		ctx, cancel := context.WithCancel(ctx)
		p := newPool(options, work)
		defer p.wait()
		defer cancel()
		go p.read(ctx, items)

		for j := range receive(ctx, p.inOrder) {
			if j.shared {
				p.startWorkers(ctx)
			} else {
				p.run(ctx, j)
			}
			if !j.wait(ctx) {
				break
			}
			if !yield(j.result, j.err) {
				return
			}
		}
		if err := ctx.Err(); err != nil {
			var none Out
			yield(none, err)
		}
	}
}

// Items yields the elements of a slice in the form that [Map] takes.
func Items[In any](items []In) iter.Seq2[In, error] {
	return func(yield func(In, error) bool) {
		for _, item := range items {
			if !yield(item, nil) {
				return
			}
		}
	}
}

// A job is one item on its way to a result.
type job[In, Out any] struct {
	item   In
	shared bool // a worker runs it; otherwise the caller's goroutine does
	result Out
	err    error
	done   chan struct{} // closed once result and err are set
}

// wait waits for the job to be done. It reports false if ctx ends first.
func (j *job[In, Out]) wait(ctx context.Context) bool {
	select {
	case <-j.done:
		return true
	case <-ctx.Done():
		return false
	}
}

// A pool is the queues and the workers of one loop over [Map].
type pool[In, Out any] struct {
	Options[In]
	work       func(context.Context, In) (Out, error)
	inOrder    chan *job[In, Out] // every job, for the caller
	forWorkers chan *job[In, Out] // the shared jobs again
	started    bool
	running    sync.WaitGroup
}

func newPool[In, Out any](options Options[In], work func(context.Context, In) (Out, error)) *pool[In, Out] {
	options.Workers = cmp.Or(options.Workers, runtime.GOMAXPROCS(0))
	queued := options.Workers * cmp.Or(options.QueuedPerWorker, 16)
	return &pool[In, Out]{
		Options:    options,
		work:       work,
		inOrder:    make(chan *job[In, Out], queued),
		forWorkers: make(chan *job[In, Out], queued),
	}
}

// read queues a job for each item.
func (p *pool[In, Out]) read(ctx context.Context, items iter.Seq2[In, error]) {
	defer close(p.inOrder)
	for item, err := range items {
		j := &job[In, Out]{item: item, err: err, done: make(chan struct{})}
		alone := err == nil && p.Alone != nil && p.Alone(item)
		j.shared = err == nil && !alone
		if !send(ctx, p.inOrder, j) {
			return
		}
		if j.shared {
			send(ctx, p.forWorkers, j)
		} else {
			j.wait(ctx)
		}
		if ctx.Err() != nil {
			return
		}
	}
}

// startWorkers starts the workers, unless they are running already.
func (p *pool[In, Out]) startWorkers(ctx context.Context) {
	if p.started {
		return
	}
	p.started = true
	for range p.Workers {
		p.running.Go(func() {
			for j := range receive(ctx, p.forWorkers) {
				p.run(ctx, j)
			}
		})
	}
}

// run does a job. One that only carries an error from the source needs no work.
func (p *pool[In, Out]) run(ctx context.Context, j *job[In, Out]) {
	if j.err == nil {
		j.result, j.err = p.work(ctx, j.item)
	}
	close(j.done)
}

// wait waits for the workers and the source of a cancelled pool to end.
func (p *pool[In, Out]) wait() {
	p.running.Wait()
	awaitSource(p.inOrder)
}

// awaitSource waits for the goroutine that reads the items to close its queue.
// It gives up after a moment, since that goroutine may be blocked in reading a pipe.
func awaitSource[T any](queue <-chan T) {
	timeout := time.After(100 * time.Millisecond)
	for {
		select {
		case _, open := <-queue:
			if !open {
				return
			}
		case <-timeout:
			return
		}
	}
}

// send puts a value in a channel. It reports false if ctx has ended.
func send[T any](ctx context.Context, c chan<- T, value T) bool {
	select {
	case c <- value:
	case <-ctx.Done():
	}
	return ctx.Err() == nil
}

// receive yields what a channel delivers, until it is closed or ctx ends.
func receive[T any](ctx context.Context, c <-chan T) iter.Seq[T] {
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
