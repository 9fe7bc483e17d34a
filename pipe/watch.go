package pipe

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"

	"life/pipe/filewatch"
	"life/pipe/internal/paths"
)

// Watch yields what run makes of a file's frames, and starts it again whenever
// the file's content or its rule table changes, cancelling the run in progress. Frames carry the
// number of their save. A fault in a save is a [*Notice], and the watch goes on.
func (s Source) Watch(ctx context.Context, name string, run func(context.Context, Stream) Stream) Stream {
	return func(yield func(Frame, error) bool) {
		if info, err := os.Stat(name); err != nil {
			yield(Frame{}, paths.Error(name, err))
			return
		} else if !info.Mode().IsRegular() {
			yield(Frame{}, fmt.Errorf("%s: only a regular file can be watched", name))
			return
		}
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		saves := make(chan filewatch.Save)
		go filewatch.Watch(ctx, name, saves)
		var (
			fault      error // of the latest content
			latest     filewatch.Save
			revision   int64
			tableSaved <-chan struct{}
		)
		for {
			var v filewatch.Save
			select {
			case v = <-saves:
			case <-tableSaved:
				v = latest
			case <-ctx.Done():
				yield(Frame{}, ctx.Err())
				return
			}
			switch {
			case v.Err != nil:
				v.Err = fmt.Errorf("%w; waiting for it", paths.Error(name, v.Err))
			case v.Revision == 0: // it is back as it was
				v.Err = fault
			default:
				latest, revision = v, revision+1
				v.Revision = revision
				v.Context, tableSaved = s.untilTableSaved(v.Context)
				fault = s.runSave(name, v, run, yield)
				if errors.Is(fault, errStopped) {
					return
				}
				if fault == nil {
					continue
				}
				v.Err = fault
			}
			if !yield(Frame{}, &Notice{v.Err}) {
				return
			}
		}
	}
}

// untilTableSaved starts reading tables afresh. When one of those that are then
// looked for is saved, the context ends and the channel is closed.
func (s Source) untilTableSaved(ctx context.Context) (context.Context, <-chan struct{}) {
	if s.Tables == nil {
		return ctx, nil
	}
	s.Tables.Forget()
	ctx, cancel := context.WithCancel(ctx)
	saved := make(chan struct{})
	go func() {
		defer cancel()
		if s.Tables.AwaitSave(ctx) {
			close(saved)
		}
	}()
	return ctx, saved
}

// runSave runs one save to its end, and returns its fault.
func (s Source) runSave(name string, v filewatch.Save, run func(context.Context, Stream) Stream, yield func(Frame, error) bool) error {
	// The whole file is checked first, so that a bad one shows nothing.
	frames := func(yield func(Frame, error) bool) { s.read(name, bytes.NewReader(v.Content), yield) }
	if err := Each(frames, func(Frame) error { return nil }); err != nil {
		return err
	}
	s.Warn = nil
	numbered := Map(frames, func(f Frame) (Frame, error) {
		f.Revision = v.Revision
		return f, v.Context.Err()
	})
	for f, err := range run(v.Context, numbered) {
		switch {
		case v.Context.Err() != nil:
			return nil
		case err != nil:
			return err
		case !yield(f, nil):
			return errStopped
		}
	}
	return nil
}
