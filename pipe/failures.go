package pipe

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"life/format"
)

// An InputError is a fault of one input, met in reading it or at a later stage.
// A stream outlives it, if its reader wants to go on.
type InputError struct {
	Origin *format.Origin
	Cause  error
	placed bool // the cause names the input already
}

func (e *InputError) Error() string {
	if e.placed || e.Origin.File == "" {
		return e.Cause.Error()
	}
	return fmt.Sprintf("%s: %v", e.Origin.File, e.Cause)
}

func (e *InputError) Unwrap() error { return e.Cause }

// Blame returns an error that f caused as one of its input, if that is known.
func Blame(f Frame, err error) error {
	if err == nil || f.Origin == nil || outlives(err) || errors.Is(err, errStopped) || errors.Is(err, context.Canceled) {
		return err
	}
	return &InputError{Origin: f.Origin, Cause: err}
}

// outlives reports whether a stream may go on after an error.
func outlives(err error) bool {
	_, isNotice := AsNotice(err)
	return isNotice || originOf(err) != nil
}

func originOf(err error) *format.Origin {
	if fault, ok := errors.AsType[*InputError](err); ok {
		return fault.Origin
	}
	return nil
}

// Failures let a stream's reader go on past bad inputs. Nil Failures allow none.
type Failures struct {
	Report  func(error)      // is called with the first fault of each
	Origins []*format.Origin // that have failed, in order
}

func (fs *Failures) allows(err error) bool { return fs != nil && originOf(err) != nil }

// Skip reports whether to pass over what a stream yielded: the fault of an input,
// or a later frame of the same.
func (fs *Failures) Skip(f Frame, err error) bool {
	if fs == nil {
		return false
	}
	origin := cmp.Or(originOf(err), f.Origin)
	isLatest := len(fs.Origins) > 0 && origin == fs.Origins[len(fs.Origins)-1]
	if fs.allows(err) && !isLatest {
		fs.Origins = append(fs.Origins, origin)
		fs.Report(err)
	}
	return fs.allows(err) || err == nil && isLatest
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

// capped keeps the warnings of many files from burying the result.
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
