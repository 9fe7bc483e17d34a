package engine

import (
	"errors"
	"math"
	"runtime"
	"strings"
	"testing"
	"time"

	"life/engine/cells"
	"life/engine/rule"
)

func TestTravellingPastTheLimitIsAnError(t *testing.T) {
	var wall cells.Builder
	for y := range int64(65) {
		wall.AddRun(cells.Run{Start: cells.Point{Y: y}, Len: 32, State: 2})
		wall.AddRun(cells.Run{Start: cells.Point{X: 32, Y: y}, Len: 32, State: cells.Alive})
	}
	wave := Frame{Rule: must(rule.Parse("R32,C3,S,B1-4224,NM:T0,65"))(t), Cells: wall.Set()}
	if got := must(Step(t.Context(), wave, 1<<54, Options{}))(t).Cells.Bounds().Min.X; got != 1<<59 {
		t.Errorf("within the limit, the wave is at %d", got)
	}
	for _, c := range []struct {
		frame     Frame
		n         int64
		algorithm Algorithm
	}{
		{wave, 1 << 55, Auto}, {wave, 1 << 59, Auto}, {wave, math.MaxInt64, Auto},
		{Frame{Cells: drawn(glider)}, math.MaxInt64, Auto},
		{Frame{Cells: drawn(glider)}, math.MaxInt64, Dense},
		{Frame{Cells: drawn(glider).Translate(cells.Point{X: cells.MaxCoordinate - 3})}, 40, Tiles},
	} {
		if got, err := Step(t.Context(), c.frame, c.n, Options{Algorithm: c.algorithm}); !errors.Is(err, cells.ErrTooFar) {
			t.Errorf("%s, %d generations by %q: got %v, %v", c.frame.Rule, c.n, c.algorithm, got.Cells.Bounds(), err)
		}
	}
}

func TestAClosedUniverseRefusesWork(t *testing.T) {
	u := must(Load(Frame{Cells: drawn(glider)}, Options{}))(t)
	if err := u.Advance(t.Context(), 4); err != nil {
		t.Fatal(err)
	}
	u.Close()
	u.Close()
	if _, err := u.Frame(); !errors.Is(err, errClosed) {
		t.Errorf("Frame gave %v", err)
	}
	if err := u.Advance(t.Context(), 1); !errors.Is(err, errClosed) {
		t.Errorf("Advance gave %v", err)
	}
}

func TestAnUnknownAlgorithmIsRefused(t *testing.T) {
	if _, err := Load(Frame{}, Options{Algorithm: "quicklife"}); err == nil || !strings.Contains(err.Error(), `unknown engine "quicklife"`) {
		t.Errorf("got %v", err)
	}
}

// A closeReporter tells when its algorithm is closed.
type closeReporter struct {
	algorithm
	closed chan struct{}
}

func (c closeReporter) Close() { close(c.closed) }

func TestADroppedUniverseIsClosed(t *testing.T) {
	closed := make(chan struct{})
	new(Universe).own(closeReporter{closed: closed})
	for range 1000 {
		runtime.GC()
		select {
		case <-closed:
			return
		case <-time.After(10 * time.Millisecond):
		}
	}
	t.Error("its algorithm stays open")
}

func TestASpaceshipLeavesNoMemoryBehind(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	u := must(Load(Frame{Cells: drawn(glider)}, Options{Algorithm: Tiles}))(t)
	defer u.Close()
	heapAfter := func(n int64) int64 {
		for range n {
			if err := u.Advance(t.Context(), 1); err != nil {
				t.Fatal(err)
			}
		}
		runtime.GC()
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	early := heapAfter(1e4)
	if grown := heapAfter(2e5) - early; grown > 100<<10 {
		t.Errorf("the heap grew by %d bytes", grown)
	}
}
