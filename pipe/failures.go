package pipe

import (
	"context"
	"errors"
	"fmt"

	"life/format"
)

// An InputError is a fault of one input, met in reading it or at a later stage.
// The stream goes on after it, unless its reader stops.
type InputError struct {
	Origin *format.Origin
	Cause  error
	placed bool // the cause names the input already
}

func (e *InputError) Error() string {
	if e.placed || e.Origin == nil || e.Origin.File == "" {
		return fmt.Sprint(e.Cause)
	}
	return fmt.Sprintf("%s: %v", e.Origin.File, e.Cause)
}

func (e *InputError) Unwrap() error { return e.Cause }

// Blame turns an error that f caused into an [*InputError], if f's input is known.
func Blame(f Frame, err error) error {
	if err == nil || f.Origin == nil || outlives(err) {
		return err
	}
	// It is no fault of the input that the stream was stopped.
	if errors.Is(err, errStopped) || errors.Is(err, context.Canceled) {
		return err
	}
	return &InputError{Origin: f.Origin, Cause: err}
}

// endsStream reports whether err is an error after which a stream must stop.
func endsStream(err error) bool { return err != nil && !outlives(err) }

// outlives reports whether a stream may go on after an error.
func outlives(err error) bool {
	_, isNotice := AsNotice(err)
	return isNotice || originOf(err) != nil
}

// originOf returns the input that err is a fault of, or nil.
func originOf(err error) *format.Origin {
	if fault, ok := errors.AsType[*InputError](err); ok {
		return fault.Origin
	}
	return nil
}

// Failures let a stream's reader go on past bad inputs. Nil Failures allow none.
type Failures struct {
	Report  func(error)      // if set, is called with the first fault of each input
	Origins []*format.Origin // the inputs that have failed, in order
}

func (fs *Failures) allows(err error) bool { return fs != nil && originOf(err) != nil }

// Skip reports whether to pass over what a stream yielded. That is so for the
// fault of an input, and for the later frames of that input.
func (fs *Failures) Skip(f Frame, err error) bool {
	if fs == nil {
		return false
	}
	if err == nil {
		return fs.failedLast(f.Origin)
	}
	origin := originOf(err)
	if origin == nil {
		return false
	}
	if !fs.failedLast(origin) {
		fs.Origins = append(fs.Origins, origin)
		if fs.Report != nil {
			fs.Report(err)
		}
	}
	return true
}

// failedLast reports whether origin is the latest input to have failed. A stream
// never returns to an earlier input, so the others need no check.
func (fs *Failures) failedLast(origin *format.Origin) bool {
	return len(fs.Origins) > 0 && origin == fs.Origins[len(fs.Origins)-1]
}

// Filter returns a stream without what [Failures.Skip] passes over.
func (fs *Failures) Filter(in Stream) Stream {
	if fs == nil {
		return in
	}
	return func(yield func(Frame, error) bool) {
		for f, err := range in {
			if !fs.Skip(f, err) && !yield(f, err) {
				return
			}
		}
	}
}

// capped returns a function that passes on only the first warnings, so that those
// of many files do not bury the result.
func capped(warn func(*format.Error)) func(*format.Error) {
	if warn == nil {
		return nil
	}
	const most = 100
	count := 0
	return func(warning *format.Error) {
		count++
		if count <= most {
			warn(warning)
		} else if count == most+1 {
			warn(&format.Error{Problem: fmt.Sprintf("there are more warnings than these %d, which are not shown", most)})
		}
	}
}
