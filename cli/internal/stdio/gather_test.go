package stdio

import (
	"errors"
	"io"
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

type recorder struct {
	writes []string
	err    error
}

func (r *recorder) Write(p []byte) (int, error) {
	r.writes = append(r.writes, string(p))
	return len(p), r.err
}

// writeQuickly writes lines with no time between them, and then lets the timer fire.
func writeQuickly(g *Gatherer, lines ...string) error {
	defer synctest.Wait()
	defer time.Sleep(gatherFor)
	for _, line := range lines {
		if _, err := io.WriteString(g, line); err != nil {
			return err
		}
	}
	return nil
}

func TestOnlyWritesInQuickSuccessionAreJoined(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var out recorder
		g := Gather(&out)
		for _, burst := range [][]string{{"a", "b", "c"}, {"d"}} {
			if err := writeQuickly(g, burst...); err != nil {
				t.Fatal(err)
			}
		}
		if want := []string{"a", "bc", "d"}; !slices.Equal(out.writes, want) {
			t.Errorf("got %q, want %q", out.writes, want)
		}
	})
}

func TestAFailedWriteIsReportedAndRemembered(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := Gather(&recorder{err: io.ErrClosedPipe})
		if err := writeQuickly(g, "a"); !errors.Is(err, io.ErrClosedPipe) {
			t.Errorf("Write returned %v", err)
		}
		if err := g.Flush(); !errors.Is(err, io.ErrClosedPipe) {
			t.Errorf("Flush returned %v", err)
		}
	})
}
