package cli

import (
	"encoding/hex"
	"fmt"
	"image/color"
	"io"
	"os"
	"strings"

	"github.com/alecthomas/kong"
	"golang.org/x/image/colornames"

	"life/cli/internal/terminal"
	"life/cli/internal/viewer"
	"life/engine"
	"life/engine/cells"
	"life/format/draw"
	"life/internal/plural"
	"life/pipe"
)

type colourFlag struct {
	Color choice[colourModes] `group:"Drawing:" placeholder:"WHEN" help:"When to use colour."`
}

func (f colourFlag) usesColour(onTerminal bool) bool {
	switch f.Color {
	case "always":
		return true
	case "never":
		return false
	}
	return onTerminal && os.Getenv("NO_COLOR") == ""
}

// drawFlags say what is drawn, and how.
type drawFlags struct {
	Ghost  bool           `group:"Drawing:" help:"Shade the cells that died in the last three frames."`
	Conway bool           `group:"Drawing:" help:"Outline where Conway's rule would have live cells."`
	View   viewValue      `group:"Drawing:" placeholder:"X,Y,COLS,ROWS" help:"Draw only this box. With blanks between the numbers, their order is TOP LEFT ROWS COLS."`
	Style  choice[styles] `group:"Drawing:" placeholder:"STYLE" help:"What to draw with."`
	Follow bool           `group:"Drawing:" help:"Let the view travel with a spaceship."`
	Axes   bool           `group:"Drawing:" help:"Number the rows and columns."`
	Loop   bool           `group:"Drawing:" help:"On a terminal, start again at the end."`
	Colors coloursValue   `group:"Drawing:" placeholder:"DEAD,ALIVE,…" help:"A colour for each state, as #rrggbb or a name."`
	colourFlag
}

func (f drawFlags) check() error {
	if f.Follow && !cells.Rect(f.View).Empty() {
		return badUsage("drop one of them", "--follow and --view contradict each other")
	}
	return nil
}

type coloursValue struct{ byState []color.RGBA }

func (v *coloursValue) Decode(ctx *kong.DecodeContext) error {
	var text string
	if err := ctx.Scan.PopValueInto("colours", &text); err != nil {
		return err
	}
	v.byState = nil
	for name := range strings.SplitSeq(text, ",") {
		colour, ok := parseColour(strings.ToLower(strings.TrimSpace(name)))
		if !ok {
			return fmt.Errorf("%q is not a colour: give #rrggbb, or a name of CSS such as navy", strings.TrimSpace(name))
		}
		v.byState = append(v.byState, colour)
	}
	if n := len(v.byState); n < 2 || n > 256 {
		return fmt.Errorf("give 2 to 256 colours, the dead one first, not %d", n)
	}
	return nil
}

// parseColour reads a name of CSS, #rrggbb or #rgb, in lower case. The # may be left out.
func parseColour(text string) (color.RGBA, bool) {
	if colour, ok := colornames.Map[text]; ok {
		return colour, true
	}
	if text == "rebeccapurple" {
		// The package has the names of SVG, to which CSS has added only this one.
		text = "#663399"
	}
	digits := strings.TrimPrefix(text, "#")
	if len(digits) == len("rgb") {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	rgb, err := hex.DecodeString(digits)
	if err != nil || len(rgb) != 3 {
		return color.RGBA{}, false
	}
	return color.RGBA{R: rgb[0], G: rgb[1], B: rgb[2], A: 255}, true
}

type viewValue cells.Rect

func (v *viewValue) Decode(ctx *kong.DecodeContext) error {
	const farthest = 1e18
	if text := ctx.Scan.Peek().String(); strings.Contains(text, ",") {
		ctx.Scan.Pop()
		box, err := parseNumbers(text, "X,Y,COLS,ROWS")
		if err != nil {
			return err
		}
		*v = viewValue(cells.Box(box[0], box[1], box[2], box[3]))
		return nil
	}
	var top, left, rows, cols int64
	for _, part := range []struct {
		name  string
		least int64
		value *int64
	}{
		{"TOP", -farthest, &top},
		{"LEFT", -farthest, &left},
		{"ROWS", 1, &rows},
		{"COLS", 1, &cols},
	} {
		n, err := popBetween(ctx, part.name, part.least, farthest)
		if err != nil {
			return err
		}
		*part.value = n
	}
	*v = viewValue(cells.Box(left, top, cols, rows))
	return nil
}

// A display shows scenes, and the notices between them.
type display interface {
	Show(s draw.Scene, startsRun bool) error
	Notice(message string) error
}

// show sets the scene for each frame of a stream, and hands it to a display.
func (f drawFlags) show(s *session, frames pipe.Stream, d display) error {
	maker := draw.SceneMaker{
		Ghosts:  f.Ghost,
		Conway:  f.Conway,
		Colours: f.Colors.byState,
		Engine:  engine.Options{MaxMemory: s.engine.MaxMemory},
		Warn:    s.warn,
	}
	defer maker.Close()
	for frame, err := range frames {
		if notice, ok := pipe.AsNotice(err); ok {
			if err := d.Notice(notice.Error()); err != nil {
				return err
			}
			continue
		}
		if err != nil {
			return err
		}
		scene, startsRun, err := maker.Scene(s.ctx, frame.Frame)
		if err != nil {
			return err
		}
		scene.Format = frame.Format
		if err := d.Show(scene, startsRun); err != nil {
			return err
		}
	}
	return nil
}

// showToEnd shows a stream as text. It then waits for as long as the viewer loops
// or the user is working its keys.
func (f drawFlags) showToEnd(s *session, frames pipe.Stream, d display, c *viewer.Controls) error {
	if err := f.show(s, frames, d); err != nil {
		return err
	}
	return c.Linger(s.ctx)
}

// textDisplay animates if out is a terminal, and otherwise prints frame after
// frame. Set alone if no other stage of the pipe may write to out.
func (f drawFlags) textDisplay(s *session, out io.Writer, c *viewer.Controls, alone bool) display {
	style := draw.Style(f.Style.explicit())
	fixed := cells.Rect(f.View)
	if terminal.IsCapable(out) {
		camera := draw.Camera{Style: style, Fixed: fixed, Follow: f.Follow}
		return c.Animate(out, viewer.Options{Camera: camera, Colour: f.usesColour(true), Axes: f.Axes, Loop: f.Loop, Alone: alone})
	}
	return &viewer.Printer{
		Printer: draw.Printer{Style: style, Fixed: fixed, Colour: f.usesColour(false), Follow: f.Follow, Axes: f.Axes},
		Out:     out,
		Grown: func(view cells.Rect) {
			s.note(fmt.Sprintf("the view has grown to %s of %s; --follow or --view keeps it small",
				plural.Count(view.Rows(), "row"), plural.Count(view.Cols(), "cell")))
		},
	}
}

// usualRate returns the default pace of drawing to out.
func usualRate(out io.Writer) float64 {
	if terminal.Is(out) {
		return drawingRate
	}
	return 0
}

// ownDisplay returns the display for a stream that this process makes. There is no
// earlier stage that might want the keys, so it claims them at once.
func (f drawFlags) ownDisplay(s *session, c *viewer.Controls) display {
	if terminal.IsCapable(s.stdout) && !c.Pauses() {
		c.Claim()
	}
	return f.textDisplay(s, s.stdout, c, true)
}
