package cli

import (
	"cmp"
	"context"
	"io"
	"sync"

	"life/cli/internal/terminal"
	"life/format"
	"life/pipe"
	"life/pipe/atomicfile"
)

type renderCommand struct {
	filesArgument
	drawFlags
	To     choice[pictureKinds] `group:"Pictures:" placeholder:"KIND" help:"What to draw. A PNG or an SVG shows the final frame."`
	Output string               `group:"Pictures:" short:"o" placeholder:"FILE" help:"Write to FILE, as the kind that its extension names."`
	pictureFlags
	paceFlags
	inputFlags
	memoryFlag
}

func (*renderCommand) Help() string {
	return `On a terminal, space pauses, ? lists the other keys, and q quits.

Examples:

  life run glider.txt | life render --ghost
  life run -n 119 gosper-gun | life render --fps 15 --caption -o gun.gif
  life render block beehive loaf boat --sheet 4 -o still.png
  life run -n 5206 acorn | life render --plot`
}

func (c *renderCommand) settings() settings {
	// Only text can be mistaken for a pattern when its folder is read again.
	if kind, _ := c.kind(); kind != "text" && pipe.IsTemplate(c.Output) {
		return settings{engine: c.options(), files: c.Files}
	}
	return settings{engine: c.options(), output: c.Output, files: c.Files}
}

// kind returns what to draw: that of --to, else that of the output's extension, else text.
func (c *renderCommand) kind() (string, error) {
	if kind := cmp.Or(string(c.To), pictureKind(c.Output)); kind != "" {
		return kind, nil
	}
	if isOtherMedium(c.Output) {
		return "", badUsage("name a .png, .gif or .svg file, or pipe --to ppm into ffmpeg", "pictures cannot be drawn as %s", extensionOf(c.Output))
	}
	// The extension of xo is .txt, which suits a drawing too.
	if named := format.OfFile(c.Output); named != "" && named != format.XO {
		return "", badUsage("use life convert -o "+c.Output, "%s names a pattern file, not a picture", c.Output)
	}
	return "text", nil
}

func (c *renderCommand) run(s *session) error {
	kind, err := c.kind()
	if err != nil {
		return err
	}
	painter, err := c.painter(s, c.drawFlags, c.paceFlags, kind, c.Output)
	if err != nil {
		return err
	}
	in, err := c.open(s, c.Files)
	if err != nil {
		return err
	}
	isOneFile := namesFile(c.Output) && !pipe.IsTemplate(c.Output)
	if isOneFile && s.isInput(c.Output) {
		return lossOfInput(c.Output, "a picture")
	}
	if kind == "text" && !c.Plot {
		return c.writeText(s, in)
	}
	if pipe.IsTemplate(c.Output) {
		return painter.writeFiles(s.ctx, pipe.Template(c.Output), in.stream())
	}
	frames := s.failures.Filter(in.stream())
	if namesFile(c.Output) {
		if !c.Plot && !c.Sheet.given {
			frames = s.warnIfMeantAsFolder(c.Output, frames)
		}
		return painter.replace(frames, c.Output)
	}
	return painter.write(s.ctx, frames, s.stdout)
}

// writeText draws every frame as text, on stdout or in the output files.
func (c *renderCommand) writeText(s *session, in input) error {
	if pipe.IsTemplate(c.Output) {
		writeOne := func(_ context.Context, frames pipe.Stream, file *atomicfile.File, _ func(*format.Error)) error {
			return c.animate(s, frames, false, file)
		}
		return s.writeFiles(s.ctx, drawingFiles(s, pipe.Template(c.Output), "text", writeOne), in.stream())
	}
	in.source.Notices = true
	frames := s.failures.Filter(in.stream())
	stdinIsFree := !in.usesStdin()
	if !namesFile(c.Output) {
		return c.animate(s, frames, stdinIsFree, s.stdout)
	}
	file, err := s.create(c.Output)
	if err != nil {
		return err
	}
	frames = s.warnIfMeantAsFolder(c.Output, frames)
	return file.Commit(c.animate(s, frames, stdinIsFree, file))
}

func (c *renderCommand) animate(s *session, frames pipe.Stream, stdinIsFree bool, out io.Writer) error {
	controls := c.controls(s, usualRate(out), stdinIsFree)
	wantsKeys := terminal.IsCapable(out) || c.Step
	d := c.textDisplay(s, out, controls, false)

	// An earlier stage that wants the keys has claimed them by its first frame, so
	// wait for that. Such a stage also sets the pace, unless --fps does.
	claim := sync.OnceFunc(func() {
		if !wantsKeys {
			return
		}
		if takenByAnother := controls.Claim(); takenByAnother && !c.MaxUpdate.given {
			controls.Pacer.Unpace()
		}
	})
	frames = pipe.Map(frames, func(f pipe.Frame) (pipe.Frame, error) {
		claim()
		return f, nil
	})
	if rate, _ := controls.Pacer.State(); rate > 0 || wantsKeys {
		frames = pipe.Latest(s.ctx, frames, controls)
	}
	return c.showToEnd(s, frames, d, controls)
}
