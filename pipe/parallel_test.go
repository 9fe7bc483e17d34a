package pipe

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"life/engine"
)

func generationOf(_ context.Context, f Frame, _ engine.Options) (int64, error) {
	return f.Generation, nil
}

func TestParallelPassesOnAnErrorFromUpstream(t *testing.T) {
	failure := &engine.MemoryError{Limit: 1}
	in := func(yield func(Frame, error) bool) { _ = yield(Frame{}, nil) && yield(Frame{}, failure) }
	var last error
	for _, err := range Parallel(t.Context(), in, engine.Options{}, generationOf) {
		last = err
	}
	if !errors.Is(last, failure) {
		t.Errorf("the stream ended with %v", last)
	}
}

func TestParallelLeavesNothingRunning(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var running atomic.Int64
		endless := func(yield func(Frame, error) bool) {
			running.Add(1)
			defer running.Add(-1)
			for f := (Frame{}); yield(f, nil); {
				f.Generation++
			}
		}
		slow := func(_ context.Context, f Frame, _ engine.Options) (int64, error) {
			running.Add(1)
			defer running.Add(-1)
			time.Sleep(time.Duration(1+f.Generation%3) * time.Second)
			return f.Generation, nil
		}
		var want int64
		for got, err := range Parallel(t.Context(), endless, engine.Options{}, slow) {
			if got != want || err != nil {
				t.Fatalf("got %d, %v; want %d", got, err, want)
			}
			want++
			if want == 100 {
				break
			}
		}
		if n := running.Load(); n != 0 {
			t.Errorf("%d goroutines are still at work", n)
		}
	})
}

func TestParallelDoesNotWaitForAnIdleSource(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		input := make(chan struct{})
		idle := func(yield func(Frame, error) bool) {
			yield(Frame{}, nil)
			<-input
		}
		for range Parallel(t.Context(), idle, engine.Options{}, generationOf) {
			synctest.Wait()
			break
		}
		close(input) // had it waited, synctest would report a deadlock
	})
}
