package pipe

import (
	"context"
	"errors"
	"iter"
	"runtime"
	"sync"

	"life/engine"
)

// Parallel yields what work makes of each frame, in order and as soon as it is
// ready. Small frames are worked on several at once, with a core each. A large
// one, and the first since it may be the only one, has the machine to itself.
func Parallel[T any](ctx context.Context, in Stream, options engine.Options,
	work func(context.Context, Frame, engine.Options) (T, error),
) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		cores := runtime.GOMAXPROCS(0)
		// Jobs differ in length, so more are queued than can run.
		const queuedPerCore = 16
		p := pool[T]{options: options, work: work, queue: make(chan *job[T], queuedPerCore*cores), cores: make(chan struct{}, cores)}
		go p.feed(ctx, in)
		for j := range p.queue {
			<-j.done
			if _, tooTight := errors.AsType[*engine.MemoryError](j.err); tooTight && j.shared {
				j.result, j.err = work(ctx, j.frame, options)
			}
			if _, passing := AsNotice(j.err); !yield(j.result, j.err) || j.err != nil && !passing {
				return
			}
		}
		if err := ctx.Err(); err != nil {
			var none T
			yield(none, err)
		}
	}
}

type job[T any] struct {
	frame  Frame
	shared bool // it had only its share of the machine
	result T
	err    error
	done   chan struct{}
}

type pool[T any] struct {
	options engine.Options
	work    func(context.Context, Frame, engine.Options) (T, error)
	queue   chan *job[T]  // in the order of the stream
	cores   chan struct{} // holds one token for each job that is running
}

func isSmall(f Frame) bool {
	const smallBytes, smallGrid = 16 << 10, 1 << 16
	grid := f.Rule.Grid()
	return f.Cells.FlatSize() <= smallBytes && grid.Cols*grid.Rows <= smallGrid
}

func (p *pool[T]) feed(ctx context.Context, in Stream) {
	defer close(p.queue)
	var running sync.WaitGroup
	var previous *job[T]
	for f, err := range in {
		j := &job[T]{frame: f, err: err, shared: previous != nil && isSmall(f), done: make(chan struct{})}
		select {
		case p.queue <- j:
		case <-ctx.Done():
			return
		}
		previous = j
		switch {
		case err != nil:
			close(j.done)
		case j.shared:
			running.Go(func() {
				p.cores <- struct{}{}
				p.run(ctx, j, cap(p.cores))
				<-p.cores
			})
		default:
			running.Wait()
			p.run(ctx, j, 0)
		}
	}
}

func (p *pool[T]) run(ctx context.Context, j *job[T], siblings int) {
	options := p.options
	options.Siblings = siblings
	j.result, j.err = p.work(ctx, j.frame, options)
	close(j.done)
}
