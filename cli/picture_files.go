package cli

import (
	"context"
	"iter"
	"os"
	"path/filepath"

	"life/format"
	"life/format/draw"
	"life/internal/ordered"
	"life/internal/outputs"
	"life/pipe"
	"life/pipe/atomicfile"
)

// writeFiles draws frames into the files that a template names.
func (p painter) writeFiles(ctx context.Context, template pipe.Template, frames pipe.Stream) error {
	if template.NumbersFrames() && !p.Plot && !p.Sheet.given {
		return p.writeFilePerFrame(ctx, template, frames)
	}
	write := func(ctx context.Context, frames pipe.Stream, file *atomicfile.File, warn func(*format.Error)) error {
		ofFile := p
		ofFile.warn = warn
		return ofFile.write(ctx, frames, file)
	}
	return p.session.writeFiles(ctx, drawingFiles(p.session, template, p.kind, write), frames)
}

// writeFilePerFrame draws each frame in a file of its own. The frames of a run
// share a view, so their pages are laid out in order. The slow part, turning
// each page into a file, is done on all cores.
func (p painter) writeFilePerFrame(ctx context.Context, template pipe.Template, frames pipe.Stream) error {
	p.session.prepareForFiles()
	write := func(_ context.Context, file pageFile) (pageFile, error) { return file, p.writePageFile(file) }
	for file, err := range ordered.Map(ctx, p.pageFiles(template, frames), ordered.Options[pageFile]{}, write) {
		if err != nil {
			return err
		}
		if warning := file.patterns.loss(); warning != nil {
			warning.File = file.name
			p.warn(warning)
		}
	}
	return nil
}

// A pageFile is a file, and the page that it is to hold.
type pageFile struct {
	name     string
	page     draw.Page // of the last frame that lands in the file
	patterns patternCount
}

// pageFiles yields each file that a template names, once its last frame has come.
func (p painter) pageFiles(template pipe.Template, frames pipe.Stream) iter.Seq2[pageFile, error] {
	var origins []*format.Origin
	for _, in := range p.session.inputs {
		origins = append(origins, &in.Origin)
	}
	router := outputs.NewRouter(outputs.Template(template), func(pipe.Frame) string { return "." + p.kind }, origins)
	return func(yield func(pageFile, error) bool) {
		var open pageFile
		// finish passes on the open file, if there is one, and reports whether to go on.
		finish := func() bool { return open.name == "" || yield(open, nil) }
		for paged, err := range p.layOut(frames) {
			if err == nil && p.session.failures.Skip(paged.frame, nil) {
				continue
			}
			var name string
			starts := true
			if err == nil {
				name, starts, err = router.Route(paged.frame)
				err = pipe.Blame(paged.frame, err)
			}
			if starts {
				if !finish() {
					return
				}
				open = pageFile{name: name}
			}
			if err != nil && !p.session.failures.Skip(paged.frame, err) {
				yield(pageFile{}, err)
				return
			}
			open.page = paged.page
			open.patterns.add(paged.frame.Generation)
		}
		finish()
	}
}

func (p painter) writePageFile(f pageFile) error {
	if err := p.session.checkNotSaved(f.name); err != nil {
		return err
	}
	folder, _ := filepath.Split(f.name)
	// The dot makes a valid path of an empty folder name too.
	if err := os.MkdirAll(folder+".", 0o777); err != nil {
		return err
	}
	file, err := atomicfile.Create(f.name)
	if err != nil {
		return err
	}
	return file.Commit(p.writePage(f.page, file))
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
type fileDrawer func(ctx context.Context, frames pipe.Stream, file *atomicfile.File, warn func(*format.Error)) error

// drawingFiles returns a sink that draws the frames of each file.
func drawingFiles(s *session, template pipe.Template, kind string, write fileDrawer) pipe.Files {
	extension := "." + kind
	if kind == "text" {
		extension = ".txt"
	}
	isInput := s.inputFilter()
	return pipe.Files{
		Template:  template,
		Failures:  s.failures,
		Warn:      s.warn,
		Extension: func(pipe.Frame) string { return extension },
		Commit: func(ctx context.Context, file *atomicfile.File, frames pipe.Stream, warn func(*format.Error)) error {
			if isInput(file.Name()) {
				return file.Commit(lossOfInput(file.Name(), "a picture"))
			}
			return file.Commit(write(ctx, frames, file, warn))
		},
	}
}
