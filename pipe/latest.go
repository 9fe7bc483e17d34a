package pipe

import (
	"context"
	"sync"
	"time"
)

// Latest is [Hold] for a stream that may come from a watched file. It reads
// such a stream ahead, so that a new save takes over at once, and drops the
// frames of older saves. While a bad save stands, so does the last frame.
// A gate with an Idle method is told when a save's frames have stopped coming.
func Latest(ctx context.Context, in Stream, gate Gate) Stream {
	return func(yield func(Frame, error) bool) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		b := &backlog{arrived: make(chan struct{}, 1), left: make(chan struct{}, 1)}
		go b.fill(ctx, in)
		shown, halted := int64(-1), false // the revision, and whether a fault has followed it
		for ctx.Err() == nil {
			notice, f, waiting, ended := b.peek(ctx)
			switch {
			case notice != nil:
				halted = notice.Cause != nil && shown > 0
				if !yield(Frame{}, notice) {
					return
				}
			case f != nil && (!halted || ended || f.Revision != shown):
				halted = false
				if f.Revision != shown {
					gate.Start()
				} else if err := gate.Wait(waiting); err != nil && waiting.Err() != nil {
					continue
				} else if err != nil {
					yield(Frame{}, err)
					return
				}
				shown = f.Revision
				if b.remove(f) && !yield(*f, nil) {
					return
				}
			case ended:
				if b.err != nil {
					yield(Frame{}, b.err)
				}
				return
			default:
				b.await(ctx, gate, shown > 0)
			}
		}
		yield(Frame{}, ctx.Err())
	}
}

// A backlog is the frames that have been read and not yet shown.
type backlog struct {
	mu        sync.Mutex
	frames    []*Frame
	bytes     int64
	notice    *Notice
	interrupt context.CancelFunc // ends the wait for the first frame
	ended     bool
	err       error

	arrived, left chan struct{}
}

const maxBacklog = 32 << 20

func frameBytes(f *Frame) int64 { return f.Cells.Size() + 512 }

func signal(c chan struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

// peek returns what is next, and a context that ends if something overtakes it.
func (b *backlog) peek(ctx context.Context) (notice *Notice, f *Frame, waiting context.Context, ended bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.overtake()
	waiting, b.interrupt = context.WithCancel(ctx)
	notice, b.notice = b.notice, nil
	if len(b.frames) > 0 {
		f = b.frames[0]
	}
	return notice, f, waiting, b.ended
}

// await returns when something arrives. A stream does not mark the end of a
// save's run, so a long silence stands for it.
func (b *backlog) await(ctx context.Context, gate Gate, watched bool) {
	const silence = 500 * time.Millisecond
	if idler, ok := gate.(interface{ Idle() }); ok && watched {
		defer time.AfterFunc(silence, idler.Idle).Stop()
	}
	select {
	case <-b.arrived:
	case <-ctx.Done():
	}
}

func (b *backlog) overtake() {
	if b.interrupt != nil {
		b.interrupt()
	}
}

// remove takes f off the front, unless a new save has done so.
func (b *backlog) remove(f *Frame) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	if len(b.frames) == 0 || b.frames[0] != f {
		return false
	}
	b.frames[0], b.frames, b.bytes = nil, b.frames[1:], b.bytes-frameBytes(f)
	signal(b.left)
	return true
}

func (b *backlog) fill(ctx context.Context, in Stream) {
	// A new save's frames queue behind the old ones, so reading must go on even
	// when the backlog is full. Then it reads in bursts, and keeps only the newest.
	const burst, rest = 15 * time.Millisecond, 50 * time.Millisecond
	var (
		restAt  time.Time
		failure error
	)
	for f, err := range in {
		notice, passing := AsNotice(err)
		if err != nil && !passing || ctx.Err() != nil {
			failure = err
			break
		}
		waiting, full := b.add(&f, notice)
		if full && time.Now().After(restAt) {
			time.Sleep(rest)
			restAt = time.Now().Add(burst)
		}
		for ; !passing && f.Revision == 0 && waiting > 1 && ctx.Err() == nil; waiting = b.length() {
			select {
			case <-b.left:
			case <-ctx.Done():
			}
		}
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.ended, b.err = true, failure
	signal(b.arrived)
}

func (b *backlog) length() int {
	b.mu.Lock()
	defer b.mu.Unlock()
	return len(b.frames)
}

func (b *backlog) add(f *Frame, notice *Notice) (waiting int, full bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	defer signal(b.arrived)
	last := len(b.frames) - 1
	switch {
	case notice != nil:
		b.notice = notice
		b.overtake()
		return len(b.frames), false
	case last >= 0 && f.Revision > 0 && f.Revision != b.frames[last].Revision:
		b.frames, b.bytes, b.notice = nil, 0, nil
		b.overtake()
	case last > 0 && f.Revision > 0 && b.bytes > maxBacklog:
		b.frames, b.bytes, full = b.frames[:last], b.bytes-frameBytes(b.frames[last]), true
	}
	b.frames, b.bytes = append(b.frames, f), b.bytes+frameBytes(f)
	return len(b.frames), full
}
