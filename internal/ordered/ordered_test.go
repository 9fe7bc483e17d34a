package ordered

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

// endless yields 0, 1, 2 and so on.
func endless(yield func(int, error) bool) {
	n := 0
	for yield(n, nil) {
		n++
	}
}

func TestResultsKeepTheirOrderOnSoManyWorkers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		seconds := []int{3, 2, 1, 1, 2, 3}
		sleep := func(_ context.Context, n int) (int, error) {
			time.Sleep(time.Duration(n) * time.Second)
			return n, nil
		}
		for workers, want := range map[int]time.Duration{1: 12 * time.Second, 2: 7 * time.Second, 6: 3 * time.Second} {
			start := time.Now()
			var got []int
			for n := range Map(t.Context(), Items(seconds), Options[int]{Workers: workers}, sleep) {
				got = append(got, n)
			}
			if took := time.Since(start); took != want || !slices.Equal(got, seconds) {
				t.Errorf("%d workers gave %v in %v, want %v in %v", workers, got, took, seconds, want)
			}
		}
	})
}

func TestErrorsComeInTheirTurn(t *testing.T) {
	items := func(yield func(int, error) bool) {
		yield(1, nil)
		yield(2, errors.New("unread"))
		yield(3, nil)
	}
	fail := func(_ context.Context, n int) (int, error) { return n, fmt.Errorf("job %d", n) }
	var got []string
	for _, err := range Map(t.Context(), items, Options[int]{}, fail) {
		got = append(got, err.Error())
	}
	if want := []string{"job 1", "unread", "job 3"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestStoppingEndsEveryJob(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var running atomic.Int64
		work := func(ctx context.Context, n int) (int, error) {
			running.Add(1)
			defer running.Add(-1)
			if n > 0 {
				<-ctx.Done()
			}
			time.Sleep(time.Second)
			return n, nil
		}
		for range Map(t.Context(), endless, Options[int]{Workers: 4}, work) {
			break
		}
		if n := running.Load(); n != 0 {
			t.Errorf("%d jobs are still running", n)
		}
	})
}

func TestCancellingYieldsTheContextsError(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var last error
	for _, err := range Map(ctx, endless, Options[int]{}, func(context.Context, int) (int, error) { return 0, nil }) {
		cancel()
		last = err
	}
	if !errors.Is(last, context.Canceled) {
		t.Errorf("the results ended with %v", last)
	}
}

func TestWorkersStayNearASlowCaller(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var done atomic.Int64
		count := func(context.Context, int) (int64, error) { return done.Add(1), nil }
		for range Map(t.Context(), endless, Options[int]{Workers: 2, QueuedPerWorker: 3}, count) {
			synctest.Wait()
			break
		}
		if got := done.Load(); got != 1+2*3 {
			t.Errorf("%d jobs were done, want the one taken and six queued", got)
		}
	})
}

func TestAnItemCanRunAlone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		isLarge := func(n int) bool { return n > 9 }
		work := func(_ context.Context, n int) (int, error) {
			time.Sleep(time.Duration(n) * time.Second)
			return n, nil
		}
		start := time.Now()
		var got []time.Duration
		for range Map(t.Context(), Items([]int{1, 2, 10, 1, 2}), Options[int]{Workers: 8, Alone: isLarge}, work) {
			got = append(got, time.Since(start)/time.Second)
		}
		if want := []time.Duration{1, 2, 12, 13, 14}; !slices.Equal(got, want) {
			t.Errorf("results came after %d seconds, want %d", got, want)
		}
	})
}
