package cli

import (
	"cmp"
	"iter"
	"sync"
	"time"

	"life/format/draw"
	"life/pipe"
)

// replace draws a stream into the named file. A stream from life watch has no end,
// so its latest save is drawn whenever the frames stop coming for a moment.
func (p painter) replace(frames pipe.Stream, name string) error {
	s := p.session
	file, err := s.create(name)
	if err != nil {
		return err
	}
	next, stop := iter.Pull2(frames)
	defer stop()
	// Only the first frame can tell which kind of stream this is.
	first, firstErr, hasFirst := next()
	all := func(yield func(pipe.Frame, error) bool) {
		if !hasFirst || !yield(first, firstErr) {
			return
		}
		for {
			f, err, ok := next()
			if !ok || !yield(f, err) {
				return
			}
		}
	}
	if isWatched := first.Revision != 0; !isWatched {
		return file.Commit(p.write(s.ctx, all, file))
	}
	file.Discard()
	live := liveFile{painter: p, name: name}
	return live.finish(p.show(all, live.add))
}

// A liveFile is the picture of the latest save of a watched file.
type liveFile struct {
	painter
	name string

	mu         sync.Mutex
	draft      *draft      // of the latest save
	fault      error       // why that draft cannot be drawn
	timer      *time.Timer // will write the file; nil if that is up to date
	staleSince time.Time   // when the file fell out of date
}

// The file is written after a lull in the frames, or after longestWait without one.
const (
	lull        = 20 * time.Millisecond
	longestWait = time.Second
)

func (l *liveFile) add(s draw.Scene, startsRun bool) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.draft == nil || s.Revision != l.draft.last.Revision {
		l.draft = l.painter.draft()
		l.fault = nil
	}
	if l.fault != nil {
		// Skip the rest of this save, so that its fault is reported only once.
		return nil
	}
	l.fault = l.draft.add(s, startsRun)
	switch {
	case l.timer == nil:
		l.staleSince = time.Now()
		l.timer = time.AfterFunc(lull, l.flushAndReport)
	case time.Since(l.staleSince) < longestWait:
		l.timer.Reset(lull)
	}
	return nil
}

// flushAndReport prints a fault instead of ending the command, since the next save may mend it.
func (l *liveFile) flushAndReport() {
	err := l.flush()
	if err != nil && l.session.ctx.Err() == nil {
		l.session.printError(err)
	}
}

// finish brings the file up to date, unless the stream has failed.
func (l *liveFile) finish(failure error) error {
	if failure == nil {
		failure = l.flush()
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.fault = cmp.Or(failure, l.fault)
	return l.fault
}

// flush writes the file if it is out of date.
func (l *liveFile) flush() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.timer == nil {
		return nil
	}
	l.timer.Stop()
	l.timer = nil
	if l.fault == nil {
		l.fault = l.writeDraft()
	}
	return l.fault
}

func (l *liveFile) writeDraft() error {
	file, err := l.session.create(l.name)
	if err != nil {
		return err
	}
	return file.Commit(l.draft.write(l.session.ctx, file))
}
