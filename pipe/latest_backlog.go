package pipe

import (
	"context"
	"sync"
	"time"
)

// A backlog is the frames that [Latest] has read and not yet shown.
type backlog struct {
	mu        sync.Mutex
	frames    []*Frame
	bytes     int64              // that the frames take
	notice    *Notice            // the latest, until it is taken
	interrupt context.CancelFunc // ends the context that peek last returned
	ended     bool
	err       error // that ended the stream

	arrived chan struct{} // is signalled when anything is added, or the stream ends
	removed chan struct{} // is signalled when a frame is taken
}

func newBacklog() *backlog {
	return &backlog{
		interrupt: func() {},
		arrived:   make(chan struct{}, 1),
		removed:   make(chan struct{}, 1),
	}
}

// maxBacklog is how many bytes of frames a backlog holds before it drops some.
const maxBacklog = 32 << 20

// frameBytes estimates the memory that a frame takes.
func frameBytes(f *Frame) int64 {
	const besidesCells = 512
	return f.Cells.Size() + besidesCells
}

// signal wakes whoever waits on c, now or next. It never blocks.
func signal(c chan struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

// A front is what comes next in a backlog.
type front struct {
	notice  *Notice         // if any
	frame   *Frame          // if any
	current context.Context // ends when a notice or a new save comes before the frame
	ended   bool            // nothing more will arrive
	err     error           // that ended the stream
}

// peek returns what comes next. It takes the notice, but leaves the frame.
func (b *backlog) peek(ctx context.Context) front {
	b.mu.Lock()
	defer b.mu.Unlock()
	next := front{notice: b.notice, ended: b.ended, err: b.err}
	b.notice = nil
	if len(b.frames) > 0 {
		next.frame = b.frames[0]
	}
	b.interrupt()
	next.current, b.interrupt = context.WithCancel(ctx)
	return next
}

// remove takes f off the front. It reports false if a new save has dropped f already.
func (b *backlog) remove(f *Frame) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	if len(b.frames) == 0 || b.frames[0] != f {
		return false
	}
	b.frames[0] = nil // so that the frame can be collected
	b.frames = b.frames[1:]
	b.bytes -= frameBytes(f)
	signal(b.removed)
	return true
}

// fill reads the whole stream into the backlog.
func (b *backlog) fill(ctx context.Context, in Stream) {
	// A new save's frames queue behind the old ones, so reading must go on even
	// when the backlog is full. It then reads in bursts, to spare the processor.
	const burst = 15 * time.Millisecond
	const rest = 50 * time.Millisecond
	var restAt time.Time
	for f, err := range in {
		notice, isNotice := AsNotice(err)
		failed := err != nil && !isNotice
		if failed || ctx.Err() != nil {
			b.end(err)
			return
		}
		if isNotice {
			b.addNotice(notice)
			continue
		}
		if full := b.add(&f); full && time.Now().After(restAt) {
			time.Sleep(rest)
			restAt = time.Now().Add(burst)
		}
		// A stream that is not watched has no new saves, so it need not be read far ahead.
		if f.Revision == 0 {
			b.awaitRoom(ctx)
		}
	}
	b.end(nil)
}

// awaitRoom returns when at most one frame waits.
func (b *backlog) awaitRoom(ctx context.Context) {
	for b.length() > 1 && ctx.Err() == nil {
		select {
		case <-b.removed:
		case <-ctx.Done():
		}
	}
}

func (b *backlog) length() int {
	b.mu.Lock()
	defer b.mu.Unlock()
	return len(b.frames)
}

func (b *backlog) end(err error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.ended = true
	b.err = err
	signal(b.arrived)
}

func (b *backlog) addNotice(notice *Notice) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.notice = notice
	b.interrupt()
	signal(b.arrived)
}

// add adds a frame. The first frame of a new save drops all that came before it.
// If the backlog is full, the frame takes the place of the last one.
func (b *backlog) add(f *Frame) (full bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	watched := f.Revision > 0
	last := len(b.frames) - 1
	switch {
	case watched && last >= 0 && f.Revision != b.frames[last].Revision:
		b.frames = nil
		b.bytes = 0
		b.notice = nil
		b.interrupt()
	case watched && last > 0 && b.bytes > maxBacklog:
		full = true
		b.bytes -= frameBytes(b.frames[last])
		b.frames = b.frames[:last]
	}
	b.frames = append(b.frames, f)
	b.bytes += frameBytes(f)
	signal(b.arrived)
	return full
}
