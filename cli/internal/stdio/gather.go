package stdio

import (
	"io"
	"os"
	"sync"
	"time"
)

// A Gatherer joins short writes that come in quick succession, since a system
// call can take longer than a generation. The first write after a lull goes out
// at once. No write waits for longer than [gatherFor].
type Gatherer struct {
	mu       sync.Mutex
	out      io.Writer
	pending  []byte
	timerSet bool  // A timer will write what is pending.
	err      error // of the first write that failed
}

const (
	gatherFor   = time.Millisecond
	gatherBytes = 4 << 10
)

// Gather returns a writer to out. It must be flushed at the end.
func Gather(out io.Writer) *Gatherer { return &Gatherer{out: out} }

// Write writes p, now or soon. Its error may be that of an earlier write.
func (g *Gatherer) Write(p []byte) (int, error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.pending = append(g.pending, p...)
	if !g.timerSet || len(g.pending) >= gatherBytes {
		g.flush()
	}
	if !g.timerSet {
		g.timerSet = true
		time.AfterFunc(gatherFor, func() { _ = g.Flush() }) // The next call returns the error.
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
	g.timerSet = false
	return g.err
}

func (g *Gatherer) flush() {
	if g.err == nil && len(g.pending) > 0 {
		_, g.err = g.out.Write(g.pending)
	}
	g.pending = g.pending[:0]
}

// Apart reports whether the order of writes to a and b cannot show. It does show
// if they are the same pipe or regular file, as after 2>&1.
func Apart(a, b io.Writer) bool {
	infoA, infoB := stat(a), stat(b)
	if infoA == nil || infoB == nil {
		return false
	}
	isDevice := infoA.Mode()&os.ModeCharDevice != 0 // such as /dev/null
	return isDevice || !os.SameFile(infoA, infoB)
}
