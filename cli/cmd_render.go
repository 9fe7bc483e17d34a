package cli

import (
	"cmp"
	"context"
	"io"
	"sync"

	"life/cli/internal/terminal"
	"life/format"
	"life/pipe"
)

type renderCommand struct {
	filesArgument
	drawFlags
	To     choice[pictureKinds] `group:"Pictures:" placeholder:"KIND" help:"What to draw: PNG and SVG show the final frame, and GIF and PPM the whole run."`
	Output string               `group:"Pictures:" short:"o" placeholder:"FILE" help:"Write to FILE, as the kind that its extension names. DIR/ gets a file for each input, and {name}, {gen} and {n} are filled in."`
	pictureFlags
	paceFlags
	inputFlags
}

func (*renderCommand) Help() string {
	return `On a terminal, space pauses, the arrows pan, z and Z zoom, ? lists the other keys, and q quits.

Examples:

  life run glider.txt | life render --ghost
  life run --rule highlife -n 100 soup.rle | life render --conway
  life run -n 119 gosper-gun | life render --fps 15 --caption -o gun.gif
  life render block beehive loaf boat --sheet 4 -o still.png
  life run -n 5206 acorn | life render --plot`
}

func (c *renderCommand) settings() settings {
	return settings{files: c.Files}
}

func (c *renderCommand) run(s *session) error {
	kind, toFile := cmp.Or(string(c.To), pictureKind(c.Output), "text"), namesFile(c.Output)
	switch named := format.OfFile(c.Output); {
	case c.To != "" || kind != "text":
	case isOtherMedium(c.Output):
		return badUsage("name a .png, .gif or .svg file, or pipe --to ppm into ffmpeg", "pictures cannot be drawn as %s", extensionOf(c.Output))
	case named != "" && named != format.XO:
		return badUsage("use life convert -o "+c.Output, "%s names a pattern file, not a picture", c.Output)
	}
	painter, err := c.painter(s, c.drawFlags, c.paceFlags, kind, c.Output)
	if err != nil {
		return err
	}
	in, err := c.open(s, c.Files)
	if err != nil {
		return err
	}
	template, animates := pipe.Template(c.Output), kind == "text" && !c.Plot
	if toFile && pipe.IsTemplate(c.Output) {
		if !animates {
			return painter.writeFiles(s.ctx, template, in.stream())
		}
		return s.writeFiles(s.ctx, drawingFiles(s, template, kind, func(_ context.Context, frames pipe.Stream, out io.Writer) error {
			return c.animate(s, frames, false, out)
		}), in.stream())
	}
	in.source.Notices = animates
	frames := s.failures.Filter(in.stream())
	switch {
	case !animates && toFile:
		return painter.replace(frames, c.Output)
	case !animates:
		return painter.write(s.ctx, frames, s.stdout)
	case !toFile:
		return c.animate(s, frames, !in.usesStdin(), s.stdout)
	}
	file, err := s.create(c.Output)
	if err != nil {
		return err
	}
	return file.Commit(c.animate(s, frames, !in.usesStdin(), file))
}

func (c *renderCommand) animate(s *session, frames pipe.Stream, stdinIsFree bool, out io.Writer) error {
	controls := c.controls(s, usualRate(out), stdinIsFree)
	onTerminal := terminal.IsCapable(out)
	d := c.textDisplay(s, out, controls, false)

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
	return c.showToEnd(s, frames, d, controls)
}
