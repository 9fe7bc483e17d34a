package cli

import (
	"cmp"
	"context"
	"errors"
	"io"
	"path"

	"life/cli/internal/terminal"
	"life/engine/cells"
	"life/format/draw"
	"life/pipe"
)

type pictureFlags struct {
	Plot      bool           `group:"Drawing:" help:"Chart population against generation, as text, PNG or SVG."`
	CellSize  whole          `group:"Pictures:" placeholder:"PIXELS" min:"1" max:"256" help:"The side of a cell; by default it suits the pattern."`
	GridLines bool           `group:"Pictures:" help:"Draw lines between cells of 3 pixels or more."`
	Theme     choice[themes] `group:"Pictures:" placeholder:"THEME" help:"The colours."`
	Caption   bool           `group:"Pictures:" help:"Write the name, generation and population underneath."`
	Sheet     whole          `group:"Pictures:" placeholder:"COLS" min:"1" max:"1000" help:"Draw all frames in one picture, COLS to a row, with their names."`
}

// A painter draws streams as pictures of one kind, or as plots.
type painter struct {
	pictureFlags
	session *session
	drawing drawFlags
	kind    string
	rate    float64
}

// painter checks the flags for a kind of picture, which goes to the named output.
func (f pictureFlags) painter(s *session, drawing drawFlags, pace paceFlags, kind, output string) (painter, error) {
	p := painter{f, s, drawing, kind, pace.MaxUpdate.or(drawingRate)}
	switch {
	case f.Plot && f.Sheet.given:
		return p, badUsage("drop one of them", "--plot and --sheet contradict each other")
	case f.Plot && (kind == "gif" || kind == "ppm"):
		return p, badUsage("use --to png or svg", "a plot is drawn as text, PNG or SVG, not %s", kind)
	case f.Sheet.given && kind == "text":
		return p, badUsage("name one with -o sheet.png", "--sheet needs a picture")
	case kind != "text" && kind != "svg" && !namesFile(output) && terminal.Is(s.stdout):
		return p, badUsage("write it to a file with -o picture."+kind, "not writing a binary %s to a terminal", kind)
	}
	return p, drawing.check()
}

func (p painter) picture() draw.Picture {
	return draw.Picture{
		Theme: draw.Theme(p.Theme), CellSize: int(p.CellSize.value), GridLines: p.GridLines, Caption: p.Caption,
		Fixed: cells.Rect(p.drawing.View), Follow: p.drawing.Follow, Axes: p.drawing.Axes,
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

// A draft is what one file needs of the scenes so far.
type draft struct {
	painter
	last      draw.Scene
	animation draw.Animation
	plot      draw.Plot
}

func (p painter) draft() *draft {
	return &draft{painter: p, animation: draw.Animation{Picture: p.picture(), Rate: p.rate}}
}

func (d *draft) add(s draw.Scene, _ bool) error {
	d.last = s
	if d.Plot {
		d.plot.Add(s.Frame)
	} else if d.Sheet.given || d.kind == "gif" || d.kind == "ppm" {
		return d.animation.Add(s)
	}
	return nil
}

func (d *draft) write(ctx context.Context, out io.Writer) error {
	var (
		pages = make([]draw.Page, 1)
		err   error
	)
	switch {
	case d.Plot && d.kind == "svg":
		return d.plot.SVG(out, draw.Theme(d.Theme))
	case d.Plot && d.kind == "png":
		return d.plot.PNG(out, draw.Theme(d.Theme))
	case d.Plot:
		cols, rows := terminal.Size(out)
		_, err = out.Write(d.plot.Text(cols-1, min(rows, 24)-1))
		return err
	case d.Sheet.given:
		pages[0], err = d.animation.Sheet(int(d.Sheet.value))
	case d.kind == "gif":
		return d.animation.GIF(ctx, out)
	case d.kind == "ppm":
		pages, err = d.animation.Pages()
	default:
		pages[0], err = d.picture().Page(d.last)
	}
	for i := 0; i < len(pages) && err == nil; i++ {
		err = cmp.Or(d.writePage(pages[i], out), ctx.Err())
	}
	return err
}

// show gives each frame's scene to add. On a sheet, a frame with no name takes its file's.
func (p painter) show(frames pipe.Stream, add collector) error {
	return p.drawing.show(p.session, pipe.Map(frames, func(f pipe.Frame) (pipe.Frame, error) {
		if p.Sheet.given && f.Name == "" && f.Origin != nil && f.Origin.Stem != "" {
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
		return endFilm(&film, p.show(frames, func(s draw.Scene, _ bool) error { return film.Add(s) }))
	}
	d, err := p.draft(), errNoFrames
	failure := p.show(frames, func(s draw.Scene, startsRun bool) error {
		err = d.add(s, startsRun)
		return err
	})
	if failure != nil || err != nil {
		return cmp.Or(failure, err)
	}
	return d.write(ctx, out)
}

// endFilm draws the frames that came before a stream's end or failure, unless
// there were too many.
func endFilm(film *draw.Film, failure error) error {
	if errors.Is(failure, draw.ErrTooLong) || errors.Is(failure, context.Canceled) {
		return failure
	}
	return cmp.Or(failure, film.Cut())
}
