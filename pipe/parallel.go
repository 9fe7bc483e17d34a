package pipe

import (
	"context"
	"errors"
	"iter"
	"runtime"

	"life/engine"
	"life/internal/ordered"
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
	run := func(ctx context.Context, t task) (T, error) {
		options := options
		options.Siblings = t.siblings
		result, err := work(ctx, t.frame, options)
		return result, Blame(t.frame, err)
	}
	type attempt struct {
		task   task
		result T
	}
	try := func(ctx context.Context, t task) (attempt, error) {
		result, err := run(ctx, t)
		return attempt{t, result}, err
	}
	return func(yield func(T, error) bool) {
		for a, err := range ordered.Map(ctx, tasks(in), ordered.Options[task]{Alone: task.runsAlone}, try) {
			// Siblings share the memory cap, so a frame that did not fit may fit alone.
			if _, outOfMemory := errors.AsType[*engine.MemoryError](err); outOfMemory && !a.task.runsAlone() {
				a.result, err = run(ctx, task{frame: a.task.frame})
			}
			if !yield(a.result, err) || endsStream(err) {
				return
			}
		}
	}
}

// A task is a frame with its share of the machine.
type task struct {
	frame    Frame
	siblings int // how many tasks may run at once, or 0 if this one runs alone
}

func (t task) runsAlone() bool { return t.siblings == 0 }

// tasks gives each frame its share of the machine, as [Parallel] describes.
func tasks(in Stream) iter.Seq2[task, error] {
	return func(yield func(task, error) bool) {
		cores := runtime.GOMAXPROCS(0)
		isFirst := true
		for f, err := range in {
			t := task{frame: f}
			if err == nil {
				if !isFirst && !isLarge(f) {
					t.siblings = cores
				}
				isFirst = false
			}
			if !yield(t, err) {
				return
			}
		}
	}
}

// isLarge reports whether a frame is worth all the cores, and too costly to hold many of.
func isLarge(f Frame) bool {
	const largeBytes = 16 << 10
	const largeGrid = 1 << 16 // cells
	grid := f.Rule.Grid()
	return f.Cells.FlatSize() > largeBytes || grid.Cols*grid.Rows > largeGrid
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
			if !yield(result, err) || endsStream(err) {
				return
			}
		}
	}
}
