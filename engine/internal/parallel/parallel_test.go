package parallel

import (
	"runtime"
	"testing"
)

func TestTheDefaultPoolHasNoMoreWorkersThanCoresOrThreads(t *testing.T) {
	cores := runtime.NumCPU()
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, c := range []struct{ threads, want int }{{1, 1}, {cores, cores}, {4 * cores, cores}} {
		runtime.GOMAXPROCS(c.threads)
		if got := NewPool(0).Size(); got != c.want {
			t.Errorf("%d threads on %d cores give %d workers, want %d", c.threads, cores, got, c.want)
		}
	}
}
