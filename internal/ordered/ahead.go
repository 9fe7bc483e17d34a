package ordered

import (
	"context"
	"iter"
)

// Ahead yields the items as they are, but reads them on another goroutine while
// the caller is busy. After an item that isLarge, it reads on only when the caller
// has taken that one. It stops as [Map] does.
//
// Map could do this with work that changes nothing. But passing each item through
// a worker made "life transform" about a third slower on a stream of gliders.
func Ahead[T any](ctx context.Context, items iter.Seq2[T, error], isLarge func(T) bool) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		const queued = 32
		ctx, cancel := context.WithCancel(ctx)
		ready := make(chan *job[T, T], queued)
		defer awaitSource(ready)
		defer cancel()
		go readAhead(ctx, items, isLarge, ready)

		var batch []*job[T, T]
		for first := range receive(ctx, ready) {
			// Waking the reader costs as much as a small item does. Taking all that
			// are ready wakes it once for the whole batch.
			batch = append(batch[:0], first)
			for range len(ready) {
				batch = append(batch, <-ready)
			}
			for _, j := range batch {
				close(j.done)
				if !yield(j.item, j.err) {
					return
				}
			}
		}
		if err := ctx.Err(); err != nil {
			var none T
			yield(none, err)
		}
	}
}

// readAhead queues a job for each item. Such a job is done when the caller takes it.
func readAhead[T any](ctx context.Context, items iter.Seq2[T, error], isLarge func(T) bool, ready chan<- *job[T, T]) {
	defer close(ready)
	for item, err := range items {
		j := &job[T, T]{item: item, err: err, done: make(chan struct{})}
		mustWait := isLarge(item)
		if !send(ctx, ready, j) {
			return
		}
		if mustWait && !j.wait(ctx) {
			return
		}
	}
}
