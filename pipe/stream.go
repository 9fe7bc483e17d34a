// Package pipe connects frames to the world: sources that make a [Stream],
// stages that change one, and sinks that write one.
package pipe

import (
	"cmp"
	"errors"
	"iter"

	"life/format"
)

// A Frame is a generation with the format that it came from.
type Frame = format.Pattern

// A Stream yields frames one at a time. An error ends it, unless it is a [*Notice]
// or an [*InputError].
type Stream = iter.Seq2[Frame, error]

// A Notice is a fault that a stream reports and then goes on from, such as a bad
// save of a watched file. A notice with a nil Cause withdraws the one before it.
type Notice struct{ Cause error }

func (n *Notice) Error() string {
	if n.Cause == nil {
		return ""
	}
	return n.Cause.Error()
}

// AsNotice returns err if it is a notice.
func AsNotice(err error) (*Notice, bool) { return errors.AsType[*Notice](err) }

// Of returns a stream of the given frames.
func Of(frames ...Frame) Stream {
	return func(yield func(Frame, error) bool) {
		for _, f := range frames {
			if !yield(f, nil) {
				return
			}
		}
	}
}

// Concat returns one stream after another.
func Concat(streams ...Stream) Stream {
	return func(yield func(Frame, error) bool) {
		for _, in := range streams {
			for f, err := range in {
				if !yield(f, err) || endsStream(err) {
					return
				}
			}
		}
	}
}

// errStopped unwinds a stage whose reader has had enough.
var errStopped = errors.New("the stream's reader stopped")

// expand replaces each frame by those that stage emits for it.
func expand(in Stream, stage func(f Frame, emit func(Frame) error) error) Stream {
	return func(yield func(Frame, error) bool) {
		emit := func(f Frame) error {
			if !yield(f, nil) {
				return errStopped
			}
			return nil
		}
		for f, err := range in {
			if err == nil {
				err = Blame(f, stage(f, emit))
			}
			if err == nil {
				continue
			}
			if errors.Is(err, errStopped) {
				return
			}
			if !yield(Frame{}, err) || endsStream(err) {
				return
			}
		}
	}
}

// Map replaces each frame by what change makes of it.
func Map(in Stream, change func(Frame) (Frame, error)) Stream {
	return expand(in, func(f Frame, emit func(Frame) error) error {
		f, err := change(f)
		if err != nil {
			return err
		}
		return emit(f)
	})
}

// Last keeps a stream's final frame.
func Last(in Stream) Stream { return lastOf(in, false) }

// LastOfEach keeps the final frame of each input.
func LastOfEach(in Stream) Stream { return lastOf(in, true) }

func lastOf(in Stream, eachInput bool) Stream {
	return func(yield func(Frame, error) bool) {
		var last *Frame
		for f, err := range in {
			if eachInput && last != nil {
				inputEnded := cmp.Or(originOf(err), f.Origin) != last.Origin
				if inputEnded && !yield(*last, nil) {
					return
				}
				// It is dropped even if its input goes on, since that may be with an error.
				last = nil
			}
			if err == nil {
				last = &f
				continue
			}
			// Only the fault of one input lets the stream go on, to the next input.
			if !yield(Frame{}, err) || originOf(err) == nil {
				return
			}
		}
		if last != nil {
			yield(*last, nil)
		}
	}
}

// Each calls use with every frame, up to the first error.
func Each(in Stream, use func(Frame) error) error {
	for f, err := range in {
		if err == nil {
			err = use(f)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
