package cli

import (
	"fmt"
	"image/color"
	"io"
	"os"
	"strconv"
	"strings"

	"github.com/alecthomas/kong"
	"golang.org/x/image/colornames"

	"life/cli/internal/terminal"
	"life/cli/internal/viewer"
	"life/engine"
	"life/engine/cells"
	"life/format/draw"
	"life/pipe"
)

type colourFlag struct {
	Color choice[colourModes] `group:"Drawing:" placeholder:"WHEN" help:"Whether to use colour."`
}

func (f colourFlag) usesColour(onTerminal bool) bool {
	return f.Color == "always" || f.Color != "never" && onTerminal && os.Getenv("NO_COLOR") == ""
}

// drawFlags say what is drawn, and how.
type drawFlags struct {
	Ghost  bool           `group:"Drawing:" help:"Shade the cells that were alive in the last three frames."`
	Conway bool           `group:"Drawing:" help:"Outline in green where Conway's rule would have cells."`
	View   viewValue      `group:"Drawing:" placeholder:"TOP LEFT ROWS COLS" help:"The part to draw."`
	Style  choice[styles] `group:"Drawing:" placeholder:"STYLE" help:"The characters to draw with."`
	Follow bool           `group:"Drawing:" help:"Let the view travel with a spaceship."`
	Axes   bool           `group:"Drawing:" help:"Number the rows and columns, as the input's format does."`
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

func parseColour(text string) (colour color.RGBA, ok bool) {
	if colour, ok := colornames.Map[text]; ok {
		return colour, true
	}
	hex := strings.TrimPrefix(text, "#")
	if text == "rebeccapurple" { // the one name that CSS has added to those of SVG
		hex = "663399"
	} else if len(hex) == len("rgb") {
		hex = string([]byte{hex[0], hex[0], hex[1], hex[1], hex[2], hex[2]})
	}
	rgb, err := strconv.ParseUint(hex, 16, 24)
	return color.RGBA{uint8(rgb >> 16), uint8(rgb >> 8), uint8(rgb), 255}, err == nil && len(hex) == len("rrggbb")
}

type viewValue cells.Rect

func (v *viewValue) Decode(ctx *kong.DecodeContext) error {
	var n [4]int64
	for i, name := range [...]string{"TOP", "LEFT", "ROWS", "COLS"} {
		least := int64(1)
		if i < 2 {
			least = -maxGenerations
		}
		var err error
		n[i], err = popBetween(ctx, name, least, maxGenerations)
		if err != nil {
			return err
		}
	}
	*v = viewValue(cells.Box(n[1], n[0], n[3], n[2]))
	return nil
}

// A display shows scenes, and the notices between them.
type display interface {
	Show(s draw.Scene, startsRun bool) error
	Notice(message string) error
}

// show sets the scene for each frame of a stream, and hands it to a display.
func (f drawFlags) show(s *session, frames pipe.Stream, d display) error {
	stage := draw.SceneMaker{Ghosts: f.Ghost, Conway: f.Conway, Engine: engine.Options{MaxMemory: s.engine.MaxMemory}, Warn: s.warn, Colours: f.Colors.byState}
	defer stage.Close()
	for frame, err := range frames {
		if notice, ok := pipe.AsNotice(err); ok {
			err = d.Notice(notice.Error())
		} else if err == nil {
			var scene draw.Scene
			var first bool
			scene, first, err = stage.Scene(s.ctx, frame.Frame)
			if err == nil {
				scene.Format = frame.Format
				err = d.Show(scene, first)
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// showToEnd is show for text. A viewer stays if it loops, or is being used.
func (f drawFlags) showToEnd(s *session, frames pipe.Stream, d display, c *viewer.Controls) error {
	if err := f.show(s, frames, d); err != nil {
		return err
	}
	return c.Linger(s.ctx)
}

// textDisplay animates if out is a terminal, and otherwise prints frame after
// frame. It is alone if no other stage may write there.
func (f drawFlags) textDisplay(s *session, out io.Writer, c *viewer.Controls, alone bool) display {
	style, fixed := draw.Style(f.Style.explicit()), cells.Rect(f.View)
	if terminal.IsCapable(out) {
		camera := draw.Camera{Style: style, Fixed: fixed, Follow: f.Follow}
		return c.Animate(out, viewer.Options{Camera: camera, Colour: f.usesColour(true), Axes: f.Axes, Loop: f.Loop, Alone: alone})
	}
	return &viewer.Printer{
		Printer: draw.Printer{Style: style, Fixed: fixed, Colour: f.usesColour(false), Follow: f.Follow, Axes: f.Axes},
		Out:     out,
		Grown: func(view cells.Rect) {
			s.note(fmt.Sprintf("the view has grown to %d rows of %d cells; --follow or --view keeps it small", view.Rows(), view.Cols()))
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

// ownDisplay is for a stream that this process makes, so no earlier stage wants the keys.
func (f drawFlags) ownDisplay(s *session, c *viewer.Controls) display {
	if terminal.IsCapable(s.stdout) && !c.Pauses() {
		c.Claim()
	}
	return f.textDisplay(s, s.stdout, c, true)
}
