package cli

import (
	"cmp"
	"context"
	"io"
	"iter"
	"strings"
	"sync"
	"time"

	"life/format"
	"life/format/draw"
	"life/pipe"
	"life/pipe/atomicfile"
)

// replace draws a stream into the named file. One from a watched file has no end,
// so its latest save is drawn whenever the frames stop coming for a moment.
func (p painter) replace(frames pipe.Stream, name string) error {
	s := p.session
	file, err := s.create(name)
	if err != nil {
		return err
	}
	next, stop := iter.Pull2(frames)
	defer stop()
	f, fault, more := next()
	all := func(yield func(pipe.Frame, error) bool) {
		for more && yield(f, fault) {
			f, fault, more = next()
		}
	}
	if f.Revision == 0 {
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

	mu    sync.Mutex
	draft *draft
	fault error       // of the draft
	timer *time.Timer // nil unless the file is out of date
	since time.Time   // it has been
}

func (l *liveFile) add(s draw.Scene, startsRun bool) error {
	const lull, longestWait = 20 * time.Millisecond, time.Second
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.draft == nil || s.Revision != l.draft.last.Revision {
		l.draft, l.fault = l.painter.draft(), nil
	}
	if l.fault != nil { // which is told once
		return nil
	}
	l.fault = l.draft.add(s, startsRun)
	if l.timer == nil {
		l.since, l.timer = time.Now(), time.AfterFunc(lull, func() {
			if err := l.flush(); err != nil && l.session.ctx.Err() == nil {
				l.session.explain("", err, "")
			}
		})
	} else if time.Since(l.since) < longestWait {
		l.timer.Reset(lull)
	}
	return nil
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

func (l *liveFile) flush() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.timer == nil {
		return nil
	}
	l.timer.Stop()
	l.timer = nil
	if l.fault != nil {
		return l.fault
	}
	file, err := l.session.create(l.name)
	if err == nil {
		err = file.Commit(l.draft.write(l.session.ctx, file))
	}
	l.fault = err
	return err
}

// writeFiles draws the frames of each file that a template names. Where each
// frame has its own, those of a run share a view.
func (p painter) writeFiles(ctx context.Context, template pipe.Template, frames pipe.Stream) error {
	files := drawingFiles(p.session, template, p.kind, p.write)
	if template.NumbersFrames() && !p.Plot && !p.Sheet.given {
		var pages sync.Map
		frames = p.paged(frames, &pages)
		files = drawingFiles(p.session, template, p.kind, func(_ context.Context, frames pipe.Stream, out io.Writer) error {
			var page any
			err := pipe.Each(frames, func(f pipe.Frame) error {
				page, _ = pages.LoadAndDelete(f.Revision)
				return nil
			})
			if err != nil {
				return err
			}
			return p.writePage(page.(draw.Page), out)
		})
	}
	return p.session.writeFiles(ctx, files, frames)
}

// paged holds frames back until their run's view is known. Each then has a page,
// which is stored under a number that takes the place of its revision.
func (p painter) paged(frames pipe.Stream, pages *sync.Map) pipe.Stream {
	return func(yield func(pipe.Frame, error) bool) {
		var (
			waiting []pipe.Frame
			number  int64
			stopped bool
		)
		film := draw.Film{Picture: p.picture(), Use: func(page draw.Page) error {
			f := waiting[0]
			number++
			f.Revision, waiting = number, waiting[1:]
			pages.Store(number, page)
			stopped = !yield(f, nil)
			if stopped {
				return context.Canceled
			}
			return nil
		}}
		err := p.show(p.session.failures.Filter(pipe.Map(frames, func(f pipe.Frame) (pipe.Frame, error) {
			waiting = append(waiting, f)
			return f, nil
		})), func(s draw.Scene, startsRun bool) error {
			if startsRun {
				if err := film.Cut(); err != nil {
					return err
				}
			}
			return film.Add(s)
		})
		if !stopped {
			err = endFilm(&film, err)
		}
		if err != nil && !stopped {
			yield(pipe.Frame{}, err)
		}
	}
}

// drawingFiles returns a sink that draws the frames of each file.
func drawingFiles(s *session, template pipe.Template, kind string, write func(context.Context, pipe.Stream, io.Writer) error) pipe.Files {
	return pipe.Files{
		Template: template, Failures: s.failures, Warn: s.warn,
		Extension: func(pipe.Frame) string { return "." + strings.Replace(kind, "text", "txt", 1) },
		Commit: func(ctx context.Context, file *atomicfile.File, frames pipe.Stream, _ func(*format.Error)) error {
			return file.Commit(write(ctx, frames, file))
		},
	}
}
