package pipe

import (
	"context"
	"time"
)

// Latest is [Hold] for a stream that may come from a watched file. It reads such
// a stream ahead, so that a new save takes over at once, and drops the frames of
// older saves. After a bad save it yields no frames until the notice is withdrawn
// or a good save comes, so the last frame stays on show.
//
// If the gate has an Idle method, that is called when a save's frames have stopped
// coming. A nil gate holds nothing back.
func Latest(ctx context.Context, in Stream, gate Gate) Stream {
	if gate == nil {
		gate = &Pacer{}
	}
	return func(yield func(Frame, error) bool) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		b := newBacklog()
		go b.fill(ctx, in)
		shown := int64(-1) // the revision of the latest frame; 0 if the stream is not watched
		halted := false    // whether a bad save has followed that revision
		for ctx.Err() == nil {
			next := b.peek(ctx)
			isNewSave := next.frame != nil && next.frame.Revision != shown
			mayGoOn := !halted || isNewSave || next.ended
			switch {
			case next.notice != nil:
				halted = next.notice.Cause != nil && shown > 0
				if !yield(Frame{}, next.notice) {
					return
				}
			case next.frame != nil && mayGoOn:
				halted = false
				if isNewSave {
					gate.Start()
				} else if err := gate.Wait(next.current); err != nil {
					if next.current.Err() != nil {
						continue // Something newer came during the wait.
					}
					yield(Frame{}, err)
					return
				}
				shown = next.frame.Revision
				if b.remove(next.frame) && !yield(*next.frame, nil) {
					return
				}
			case next.ended:
				if next.err != nil {
					yield(Frame{}, next.err)
				}
				return
			default:
				awaitArrival(ctx, b, gate, shown > 0)
			}
		}
		yield(Frame{}, ctx.Err())
	}
}

// awaitArrival returns when something arrives in the backlog. A watched stream does
// not mark the end of a save's run, so the gate is told that it is idle after a silence.
func awaitArrival(ctx context.Context, b *backlog, gate Gate, watched bool) {
	const silence = 500 * time.Millisecond
	if idler, ok := gate.(interface{ Idle() }); ok && watched {
		timer := time.AfterFunc(silence, idler.Idle)
		defer timer.Stop()
	}
	select {
	case <-b.arrived:
	case <-ctx.Done():
	}
}
