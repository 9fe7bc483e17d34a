package cli

import (
	"cmp"
	"context"
	"io"
	"strings"
	"sync"

	"life/cli/internal/terminal"
	"life/engine/cells"
	"life/format"
	"life/format/draw"
	"life/pipe"
	"life/pipe/atomicfile"
)

type renderCommand struct {
	filesArgument
	drawFlags
	Plot      bool                 `group:"Drawing:" help:"Chart population against generation, as text or SVG."`
	To        choice[pictureKinds] `group:"Pictures:" placeholder:"KIND" help:"What to draw: PNG and SVG show the final frame, and GIF the whole run."`
	Output    string               `group:"Pictures:" short:"o" placeholder:"FILE" help:"Write to FILE, as the kind that its extension names. DIR/ gets a file for each input, and {name}, {gen} and {n} are filled in."`
	CellSize  whole                `group:"Pictures:" placeholder:"PIXELS" min:"1" max:"256" help:"The side of a cell; by default it suits the pattern."`
	GridLines bool                 `group:"Pictures:" help:"Draw lines between cells of 3 pixels or more."`
	Theme     choice[themes]       `group:"Pictures:" placeholder:"THEME" help:"The colours."`
	paceFlags
	inputFlags
}

func (*renderCommand) Help() string {
	return `On a terminal, space pauses, n steps, + and - change the speed, and q quits.

Examples:

  life run glider.txt | life render --ghost
  life run --rule highlife -n 100 soup.rle | life render --conway
  life new gosper-gun | life run -n 119 | life render --fps 15 -o gun.gif
  life new acorn | life run -n 5206 | life render --plot`
}

func (c *renderCommand) run(s *session) error {
	kind, toFile := cmp.Or(string(c.To), pictureKind(c.Output), "text"), namesFile(c.Output)
	switch isBinary := kind == "png" || kind == "gif"; {
	case c.To == "" && isOtherMedium(c.Output):
		return badUsage("name a .png, .gif or .svg file", "pictures cannot be drawn as %s", extensionOf(c.Output))
	case c.To == "" && format.OfFile(c.Output) != "" && format.OfFile(c.Output) != format.XO:
		return badUsage("use life convert -o "+c.Output, "%s names a pattern file, not a picture", c.Output)
	case isBinary && c.Plot:
		return badUsage("use --to svg", "a plot is drawn as text or SVG, not %s", kind)
	case isBinary && !toFile && terminal.Is(s.stdout):
		return badUsage("write it to a file with -o picture."+kind, "not writing a binary %s to a terminal", kind)
	}
	in, err := c.open(s, c.Files)
	if err != nil {
		return err
	}
	if toFile && pipe.IsTemplate(c.Output) {
		return s.writeFiles(s.ctx, c.files(s, kind), in.stream())
	}
	in.source.Notices = kind == "text" && !c.Plot
	frames := s.failures.Filter(in.stream())
	if !toFile {
		return c.render(s, frames, !in.usesStdin(), kind, s.stdout)
	}
	file, err := s.create(c.Output)
	if err != nil {
		return err
	}
	return file.Commit(c.render(s, frames, !in.usesStdin(), kind, file))
}

// files returns a sink that draws each file's frames as one picture.
func (c *renderCommand) files(s *session, kind string) pipe.Files {
	return pipe.Files{
		Template: pipe.Template(c.Output), Failures: s.failures,
		Extension: func(pipe.Frame) string { return "." + strings.Replace(kind, "text", "txt", 1) },
		Commit: func(_ context.Context, file *atomicfile.File, frames pipe.Stream, _ func(*format.Error)) error {
			return file.Commit(c.render(s, frames, false, kind, file))
		},
	}
}

func (c *renderCommand) render(s *session, frames pipe.Stream, stdinIsFree bool, kind string, out io.Writer) error {
	picture := draw.Picture{Theme: draw.Theme(c.Theme), CellSize: int(c.CellSize.value), GridLines: c.GridLines, Fixed: cells.Rect(c.View)}
	switch {
	case c.Plot:
		return c.plot(frames, kind, out)
	case kind == "text":
		return c.animate(s, frames, stdinIsFree, out)
	case kind == "gif":
		animation := draw.Animation{Picture: picture, Rate: c.MaxUpdate.or(drawingRate)}
		if err := c.show(s, frames, collector(animation.Add)); err != nil {
			return err
		}
		return animation.GIF(s.ctx, out)
	}
	var last draw.Scene
	if err := c.show(s, frames, collector(func(scene draw.Scene) error { last = scene; return nil })); err != nil {
		return err
	}
	if kind == "svg" {
		return picture.SVG(out, last)
	}
	return picture.PNG(out, last)
}

// A collector is a display that keeps scenes for a picture.
type collector func(draw.Scene) error

func (c collector) Show(s draw.Scene, _ bool) error { return c(s) }
func (collector) Notice(string) error               { return nil }

func (c *renderCommand) plot(frames pipe.Stream, kind string, out io.Writer) error {
	var plot draw.Plot
	if err := pipe.Each(frames, func(f pipe.Frame) error { plot.Add(f.Frame); return nil }); err != nil {
		return err
	}
	if kind == "svg" {
		return plot.SVG(out, draw.Theme(c.Theme))
	}
	cols, rows := terminal.Size(out)
	_, err := out.Write(plot.Text(cols-1, min(rows, 24)-1))
	return err
}

func (c *renderCommand) animate(s *session, frames pipe.Stream, stdinIsFree bool, out io.Writer) error {
	controls := c.controls(s, usualRate(out), stdinIsFree)
	onTerminal := terminal.IsCapable(out)
	d := c.textDisplay(out, controls)

	// An earlier stage that wants the keys has them by its first frame. Then the
	// pace is that stage's too.
	claim := sync.OnceFunc(func() {
		if (onTerminal || c.Step) && controls.Claim() && !c.MaxUpdate.given {
			controls.Pacer.Unpace()
		}
	})
	frames = pipe.Map(frames, func(f pipe.Frame) (pipe.Frame, error) {
		claim()
		return f, nil
	})
	if rate, _ := controls.Pacer.State(); rate > 0 || c.Step || onTerminal {
		frames = pipe.Latest(s.ctx, frames, controls)
	}
	return c.show(s, frames, d)
}
