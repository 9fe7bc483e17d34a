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
	in := func(yield func(Frame, error) bool) {
		if yield(Frame{}, nil) {
			yield(Frame{}, failure)
		}
	}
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
		close(input) // If the loop had waited for the source, synctest would have reported a deadlock.
	})
}

func TestParallelRetriesAloneWhatRanOutOfMemory(t *testing.T) {
	needsAllMemory := func(_ context.Context, _ Frame, options engine.Options) (int, error) {
		if options.Siblings > 0 {
			return 0, &engine.MemoryError{Limit: 1}
		}
		return 1, nil
	}
	done := 0
	for n, err := range Parallel(t.Context(), Of(Frame{}, Frame{}, Frame{}), engine.Options{}, needsAllMemory) {
		if err != nil {
			t.Fatal(err)
		}
		done += n
	}
	if done != 3 {
		t.Errorf("%d of 3 frames were done", done)
	}
}
