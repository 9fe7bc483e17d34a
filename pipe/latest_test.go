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
				f.Generation, f.Revision = generation, 1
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
