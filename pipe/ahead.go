package pipe

import "context"

// Ahead makes the next frames of a stream on another core, while the caller has one.
// Like [Parallel], it leaves behind a source that is waiting for input.
func Ahead(ctx context.Context, in Stream) Stream {
	return func(yield func(Frame, error) bool) {
		const smallFrames = 32
		ctx, cancel := context.WithCancel(ctx)
		ready := make(chan *job[Frame, Frame], smallFrames)
		defer drain(ready)
		defer cancel()
		go makeAhead(ctx, in, ready)
		var batch []*job[Frame, Frame]
		for first := range until(ctx, ready) {
			// Taking all that are ready wakes the maker once, which costs as much as a small frame.
			batch = append(batch[:0], first)
			for range len(ready) {
				batch = append(batch, <-ready)
			}
			for _, j := range batch {
				close(j.done)
				if !yield(j.result, j.err) {
					return
				}
			}
		}
		if err := ctx.Err(); err != nil {
			yield(Frame{}, err)
		}
	}
}

// makeAhead goes on after a large frame only once that has been taken.
func makeAhead(ctx context.Context, in Stream, ready chan<- *job[Frame, Frame]) {
	defer close(ready)
	for f, err := range in {
		j, small := &job[Frame, Frame]{result: f, err: err, done: make(chan struct{})}, isSmall(f)
		select {
		case ready <- j:
		case <-ctx.Done():
		}
		if ctx.Err() != nil || !small && !j.wait(ctx) {
			return
		}
	}
}
