package cli

import (
	"cmp"
	"context"
	"errors"
	"io"
	"path"

	"life/cli/internal/terminal"
	"life/engine/cells"
	"life/format"
	"life/format/draw"
	"life/pipe"
)

type pictureFlags struct {
	Plot      bool           `group:"Drawing:" help:"Chart the population instead of drawing the cells."`
	CellSize  whole          `group:"Pictures:" placeholder:"PIXELS" min:"1" max:"256" help:"The side of a cell. By default it suits the pattern."`
	GridLines bool           `group:"Pictures:" help:"Draw lines between cells of 3 pixels or more."`
	Theme     choice[themes] `group:"Pictures:" placeholder:"THEME" help:"The colours."`
	Caption   bool           `group:"Pictures:" help:"Write the name, generation and population underneath."`
	Sheet     whole          `group:"Pictures:" placeholder:"COLS" min:"1" max:"1000" help:"Draw all frames in one picture, COLS to a row."`
}

// A painter draws streams as pictures of one kind, or as plots.
type painter struct {
	pictureFlags
	session *session
	drawing drawFlags
	kind    string
	rate    float64
	warn    func(*format.Error)
}

// painter checks the flags for a kind of picture, which goes to the named output.
func (f pictureFlags) painter(s *session, drawing drawFlags, pace paceFlags, kind, output string) (painter, error) {
	p := painter{pictureFlags: f, session: s, drawing: drawing, kind: kind, rate: pace.MaxUpdate.or(drawingRate), warn: s.warn}
	isBinary := kind != "text" && kind != "svg"
	switch {
	case f.Plot && f.Sheet.given:
		return p, badUsage("drop one of them", "--plot and --sheet contradict each other")
	case f.Plot && p.isAnimated():
		return p, badUsage("use --to png or svg", "a plot is drawn as text, PNG or SVG, not %s", kind)
	case f.Sheet.given && kind == "text":
		return p, badUsage("name one with -o sheet.png", "--sheet needs a picture")
	case isBinary && !namesFile(output) && terminal.Is(s.stdout):
		return p, badUsage("write it to a file with -o picture."+kind, "not writing a binary %s to a terminal", kind)
	}
	return p, drawing.check()
}

// isAnimated reports whether the kind of picture shows every frame, and not only the last.
func (p painter) isAnimated() bool { return p.kind == "gif" || p.kind == "ppm" }

func (p painter) picture() draw.Picture {
	return draw.Picture{
		Theme:     draw.Theme(p.Theme),
		CellSize:  int(p.CellSize.value),
		GridLines: p.GridLines,
		Caption:   p.Caption,
		Fixed:     cells.Rect(p.drawing.View),
		Follow:    p.drawing.Follow,
		Axes:      p.drawing.Axes,
	}
}

func (p painter) writePage(page draw.Page, out io.Writer) error {
	switch p.kind {
	case "svg":
		return page.SVG(out)
	case "gif":
		return page.GIF(out)
	case "ppm":
		return page.PPM(out)
	}
	return page.PNG(out)
}

// A collector is a display that keeps scenes for a picture.
type collector func(s draw.Scene, startsRun bool) error

func (c collector) Show(s draw.Scene, startsRun bool) error { return c(s, startsRun) }
func (collector) Notice(string) error                       { return nil }

// A draft gathers scenes for one picture. It keeps only what that kind of picture needs.
type draft struct {
	painter
	patterns  patternCount
	last      draw.Scene
	animation draw.Animation
	plot      draw.Plot
}

func (p painter) draft() *draft {
	return &draft{
		painter:   p,
		animation: draw.Animation{Picture: p.picture(), Rate: p.rate},
		plot:      draw.Plot{Caption: p.Caption},
	}
}

func (d *draft) add(s draw.Scene, _ bool) error {
	d.patterns.add(s.Generation)
	d.last = s
	switch {
	case d.Plot:
		d.plot.Add(s.Frame)
	case d.Sheet.given || d.isAnimated():
		return d.animation.Add(s)
	}
	return nil
}

func (d *draft) write(ctx context.Context, out io.Writer) error {
	if d.Plot {
		return d.writePlot(out)
	}
	if d.kind == "gif" && !d.Sheet.given {
		return d.animation.GIF(ctx, out)
	}
	pages, err := d.pages()
	if err != nil {
		return err
	}
	for _, page := range pages {
		if err := d.writePage(page, out); err != nil {
			return err
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	return nil
}

func (d *draft) pages() ([]draw.Page, error) {
	switch {
	case d.Sheet.given:
		sheet, err := d.animation.Sheet(int(d.Sheet.value))
		return []draw.Page{sheet}, err
	case d.kind == "ppm":
		return d.animation.Pages()
	}
	if warning := d.patterns.loss(); warning != nil {
		d.warn(warning)
	}
	last, err := d.picture().Page(d.last)
	return []draw.Page{last}, err
}

func (d *draft) writePlot(out io.Writer) error {
	switch d.kind {
	case "svg":
		return d.plot.SVG(out, draw.Theme(d.Theme))
	case "png":
		return d.plot.PNG(out, draw.Theme(d.Theme))
	}
	// Leave a column so that no line wraps, and a row for the prompt.
	const mostRows = 24
	cols, rows := terminal.Size(out)
	text := string(d.plot.Text(cols-1, min(rows, mostRows)-1))
	if terminal.Is(out) && !terminal.TakesUnicode() {
		text = terminal.ASCII(text)
	}
	_, err := io.WriteString(out, text)
	return err
}

// show gives each frame's scene to add. On a sheet or a plot, a frame with no name
// takes its file's.
func (p painter) show(frames pipe.Stream, add collector) error {
	return p.drawing.show(p.session, pipe.Map(frames, func(f pipe.Frame) (pipe.Frame, error) {
		comesFromFile := f.Origin != nil && f.Origin.Stem != ""
		if (p.Sheet.given || p.Plot) && f.Name == "" && comesFromFile {
			f.Name = path.Base(f.Origin.Stem)
		}
		return f, nil
	}), add)
}

// errNoFrames keeps an empty stream from becoming an empty picture.
var errNoFrames = errors.New("there is no frame to draw")

// write draws a stream as one picture, or one video.
func (p painter) write(ctx context.Context, frames pipe.Stream, out io.Writer) error {
	if p.kind == "ppm" && !p.Sheet.given {
		film := draw.Film{Picture: p.picture(), Use: func(page draw.Page) error { return page.PPM(out) }}
		err := p.show(frames, func(s draw.Scene, _ bool) error { return film.Add(s) })
		return endFilm(&film, err)
	}
	d := p.draft()
	if err := p.show(frames, d.add); err != nil {
		return err
	}
	if d.patterns.count == 0 {
		return errNoFrames
	}
	return d.write(ctx, out)
}

// endFilm draws the frames that came before a stream's end or failure, unless
// there were too many or the work was cancelled. It returns the first error.
func endFilm(film *draw.Film, failure error) error {
	if errors.Is(failure, draw.ErrTooLong) || errors.Is(failure, context.Canceled) {
		return failure
	}
	return cmp.Or(failure, film.Cut())
}
