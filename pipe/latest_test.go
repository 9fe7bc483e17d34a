package pipe

import (
	"errors"
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

func TestABadSaveHaltsTheFramesThatWereReadAhead(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		watched := func(yield func(Frame, error) bool) {
			for generation := range int64(4) {
				var f Frame
				f.Generation = generation
				f.Revision = 1
				yield(f, nil)
			}
			time.Sleep(1500 * time.Millisecond)
			yield(Frame{}, &Notice{errors.New("bad save")})
			time.Sleep(time.Minute)
			yield(Frame{}, &Notice{})
			time.Sleep(time.Minute)
		}
		var shownAt []time.Duration
		start := time.Now()
		for _, err := range Latest(t.Context(), watched, NewPacer(1, false)) {
			if err == nil {
				shownAt = append(shownAt, time.Since(start).Truncate(time.Second)/time.Second)
			}
		}
		if want := []time.Duration{0, 1, 61, 62}; !slices.Equal(shownAt, want) {
			t.Errorf("frames were shown after %d seconds, want %d", shownAt, want)
		}
	})
}

func TestLatestDropsOlderSaves(t *testing.T) {
	t.Parallel()
	started := make(chan struct{})
	in := func(yield func(Frame, error) bool) {
		var f Frame
		f.Revision = 1
		// The first save's run is longer than the backlog can hold.
		for generation := range 2 * maxBacklog / frameBytes(&f) {
			f.Generation = generation
			if !yield(f, nil) {
				return
			}
			<-started
		}
		f.Revision = 2
		f.Generation = 0
		yield(f, nil)
	}
	var got []int64
	for f, err := range Latest(t.Context(), in, NewPacer(0, true)) {
		if err != nil {
			t.Fatal(err)
		}
		got = append(got, f.Revision)
		if len(got) == 1 {
			close(started)
		}
	}
	if !slices.Equal(got, []int64{1, 2}) {
		t.Errorf("a paused stream showed the saves %v", got)
	}
}
