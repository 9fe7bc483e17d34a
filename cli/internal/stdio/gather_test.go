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

func TestGatheredLinesWaitForNoOthers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var out recorder
		g := Gather(&out)
		write := func(lines ...string) (err error) {
			for _, line := range lines {
				_, err = io.WriteString(g, line)
			}
			time.Sleep(gatherFor)
			synctest.Wait()
			return err
		}
		if err := errors.Join(write("a", "b", "c"), write("d")); err != nil || !slices.Equal(out.writes, []string{"a", "bc", "d"}) {
			t.Errorf("got %q, %v", out.writes, err)
		}
		out.err = io.ErrClosedPipe
		if err := write("e", "f"); !errors.Is(err, out.err) || !errors.Is(g.Flush(), out.err) {
			t.Errorf("a failed write gave %v", err)
		}
	})
}
