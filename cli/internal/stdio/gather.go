package stdio

import (
	"io"
	"os"
	"sync"
	"time"
)

// A Gatherer joins short writes that come in quick succession, since a system
// call can take longer than a generation. The first after a lull goes out at
// once, and no other waits for more than [gatherFor].
type Gatherer struct {
	mu      sync.Mutex
	out     io.Writer
	pending []byte
	open    bool // a timer will write what is pending
	err     error
}

const gatherFor, gatherBytes = time.Millisecond, 4 << 10

// Gather returns a writer to out. It must be flushed at the end.
func Gather(out io.Writer) *Gatherer { return &Gatherer{out: out} }

// Write returns the error of any earlier write too.
func (g *Gatherer) Write(p []byte) (int, error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.pending = append(g.pending, p...)
	if !g.open || len(g.pending) >= gatherBytes {
		g.flush()
	}
	if !g.open {
		g.open = true
		time.AfterFunc(gatherFor, func() { _ = g.Flush() }) // the error is kept for the next call
	}
	if g.err != nil {
		return 0, g.err
	}
	return len(p), nil
}

// Flush writes what is pending.
func (g *Gatherer) Flush() error {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.flush()
	g.open = false
	return g.err
}

func (g *Gatherer) flush() {
	if g.err == nil && len(g.pending) > 0 {
		_, g.err = g.out.Write(g.pending)
	}
	g.pending = g.pending[:0]
}

// Apart reports whether a and b are files that are not one pipe or one regular
// file, in which the order of their writes would show.
func Apart(a, b io.Writer) bool {
	var infos [2]os.FileInfo
	for i, w := range []io.Writer{a, b} {
		file, ok := w.(*os.File)
		if !ok {
			return false
		}
		info, err := file.Stat()
		if err != nil {
			return false
		}
		infos[i] = info
	}
	return !os.SameFile(infos[0], infos[1]) || infos[0].Mode()&os.ModeCharDevice != 0
}
