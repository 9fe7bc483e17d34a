package pipe

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"

	"life/pipe/internal/paths"
	"life/pipe/internal/saves"
)

// Watch yields what run makes of a file's frames. Whenever the file's content or
// its rule table changes, it cancels the run in progress and starts another.
// If run is nil, it yields the frames as they are.
//
// Frames carry the number of their save. A fault in a save is a [*Notice], and the
// watch goes on.
func (s Source) Watch(ctx context.Context, name string, run func(context.Context, Stream) Stream) Stream {
	if run == nil {
		run = func(_ context.Context, in Stream) Stream { return in }
	}
	return func(yield func(Frame, error) bool) {
		if err := checkWatchable(name); err != nil {
			yield(Frame{}, err)
			return
		}
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		news := make(chan saves.Save)
		go saves.Watch(ctx, name, news)
		var (
			latest     saves.Save // the latest that had content
			fault      error      // of that content
			revision   int64      // counts the saves of the file and of its tables
			tableSaved <-chan struct{}
		)
		for {
			var save saves.Save
			select {
			case save = <-news:
			case <-tableSaved:
				save = latest
			case <-ctx.Done():
				yield(Frame{}, ctx.Err())
				return
			}
			var notice Notice
			switch {
			case save.Err != nil:
				notice.Cause = fmt.Errorf("%w; waiting for it", paths.Error(name, save.Err))
			case save.Revision == 0:
				// The file is back as it was, and so is its fault, if it had one.
				notice.Cause = fault
			default:
				latest = save
				revision++
				save.Revision = revision
				save.Context, tableSaved = s.untilTableSaved(save.Context)
				fault = s.runSave(name, save, run, yield)
				if errors.Is(fault, errStopped) {
					return
				}
				if fault == nil {
					continue
				}
				notice.Cause = fault
			}
			if !yield(Frame{}, &notice) {
				return
			}
		}
	}
}

func checkWatchable(name string) error {
	info, err := os.Stat(name)
	if err != nil {
		return paths.Error(name, err)
	}
	if !info.Mode().IsRegular() {
		return fmt.Errorf("%s: only a regular file can be watched", name)
	}
	return nil
}

// untilTableSaved forgets the rule tables read so far, and watches those that are
// looked for from now on. When one is saved, the context ends and the channel is closed.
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
func (s Source) runSave(name string, save saves.Save, run func(context.Context, Stream) Stream, yield func(Frame, error) bool) error {
	// The whole file is checked first, so that a bad one shows nothing.
	frames := func(yield func(Frame, error) bool) { s.read(name, bytes.NewReader(save.Content), yield) }
	if err := Each(frames, func(Frame) error { return nil }); err != nil {
		return err
	}
	s.Warn = nil // The check has given the warnings already.
	numbered := Map(frames, func(f Frame) (Frame, error) {
		f.Revision = save.Revision
		return f, save.Context.Err()
	})
	for f, err := range run(save.Context, numbered) {
		switch {
		case save.Context.Err() != nil:
			return nil
		case err != nil:
			return err
		case !yield(f, nil):
			return errStopped
		}
	}
	return nil
}
