package cli

import (
	"context"
	"iter"
	"sync"

	"life/format"
	"life/format/draw"
	"life/pipe"
	"life/pipe/atomicfile"
)

// writeFiles draws frames into the files that a template names.
func (p painter) writeFiles(ctx context.Context, template pipe.Template, frames pipe.Stream) error {
	if template.NumbersFrames() && !p.Plot && !p.Sheet.given {
		return p.writeFilePerFrame(ctx, template, frames)
	}
	write := func(ctx context.Context, frames pipe.Stream, file *atomicfile.File) error {
		return p.write(ctx, frames, file)
	}
	return p.session.writeFiles(ctx, drawingFiles(p.session, template, p.kind, write), frames)
}

// writeFilePerFrame draws each frame in a file of its own. The frames of a run
// share a view, so their pages are laid out in order. The slow part, turning
// each page into a file, is done on all cores.
func (p painter) writeFilePerFrame(ctx context.Context, template pipe.Template, frames pipe.Stream) error {
	var pages pagesByFile
	write := func(_ context.Context, frames pipe.Stream, file *atomicfile.File) error {
		// If several frames land in one file the last is drawn, so wait for them all.
		if err := pipe.Each(frames, func(pipe.Frame) error { return nil }); err != nil {
			return err
		}
		return p.writePage(pages.take(file.Name()), file)
	}
	files := drawingFiles(p.session, template, p.kind, write)

	// Files says where each frame goes before it asks for the next one.
	var latest draw.Page
	files.Routed = func(name string) { pages.put(name, latest) }
	laidOut := func(yield func(pipe.Frame, error) bool) {
		for paged, err := range p.layOut(frames) {
			latest = paged.page
			if !yield(paged.frame, err) {
				return
			}
		}
	}
	return p.session.writeFiles(ctx, files, laidOut)
}

// pagesByFile holds the pages that wait to be drawn, by the names of their files.
type pagesByFile struct {
	mu    sync.Mutex
	pages map[string]draw.Page
}

func (p *pagesByFile) put(name string, page draw.Page) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.pages == nil {
		p.pages = map[string]draw.Page{}
	}
	p.pages[name] = page
}

func (p *pagesByFile) take(name string) draw.Page {
	p.mu.Lock()
	defer p.mu.Unlock()
	page := p.pages[name]
	delete(p.pages, name)
	return page
}

// A pagedFrame is a frame and the page that shows it.
type pagedFrame struct {
	frame pipe.Frame
	page  draw.Page
}

// layOut gives each frame its page. Frames are held back until their run's view is known.
func (p painter) layOut(frames pipe.Stream) iter.Seq2[pagedFrame, error] {
	return func(yield func(pagedFrame, error) bool) {
		var waiting []pipe.Frame // the frames that have no page yet, oldest first
		queued := pipe.Map(frames, func(f pipe.Frame) (pipe.Frame, error) {
			waiting = append(waiting, f)
			return f, nil
		})

		stopped := false
		passOn := func(page draw.Page) error {
			oldest := waiting[0]
			waiting = waiting[1:]
			if !yield(pagedFrame{oldest, page}, nil) {
				stopped = true
				return context.Canceled
			}
			return nil
		}
		film := draw.Film{Picture: p.picture(), Use: passOn}

		err := p.show(p.session.failures.Filter(queued), func(s draw.Scene, startsRun bool) error {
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
			yield(pagedFrame{}, err)
		}
	}
}

// A fileDrawer draws the frames of one file. It does not commit the file.
type fileDrawer func(context.Context, pipe.Stream, *atomicfile.File) error

// drawingFiles returns a sink that draws the frames of each file.
func drawingFiles(s *session, template pipe.Template, kind string, write fileDrawer) pipe.Files {
	extension := "." + kind
	if kind == "text" {
		extension = ".txt"
	}
	return pipe.Files{
		Template:  template,
		Failures:  s.failures,
		Warn:      s.warn,
		Extension: func(pipe.Frame) string { return extension },
		Commit: func(ctx context.Context, file *atomicfile.File, frames pipe.Stream, _ func(*format.Error)) error {
			return file.Commit(write(ctx, frames, file))
		},
	}
}
