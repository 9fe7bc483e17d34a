package cli

import (
	"io"
	"os"

	"github.com/alecthomas/kong"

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
	colourFlag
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
	stage := draw.SceneMaker{Ghosts: f.Ghost, Conway: f.Conway, Engine: engine.Options{MaxMemory: s.engine.MaxMemory}, Warn: s.warn}
	defer stage.Close()
	for frame, err := range frames {
		if notice, ok := pipe.AsNotice(err); ok {
			err = d.Notice(notice.Error())
		} else if err == nil {
			var scene draw.Scene
			var first bool
			scene, first, err = stage.Scene(s.ctx, frame.Frame)
			if err == nil {
				err = d.Show(scene, first)
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// textDisplay animates if out is a terminal, and otherwise prints frame after frame.
func (f drawFlags) textDisplay(out io.Writer, c *viewer.Controls) display {
	style, fixed := draw.Style(f.Style.explicit()), cells.Rect(f.View)
	if !terminal.IsCapable(out) {
		return &viewer.Printer{Out: out, Printer: draw.Printer{Style: style, Fixed: fixed, Colour: f.usesColour(false)}}
	}
	return c.Animate(out, draw.Camera{Style: style, Fixed: fixed}, f.usesColour(true))
}

// usualRate returns the default pace of drawing to out.
func usualRate(out io.Writer) float64 {
	if terminal.Is(out) {
		return drawingRate
	}
	return 0
}

// draw shows a stream that this process makes, so no earlier stage wants the keys.
func (f drawFlags) draw(s *session, frames pipe.Stream, c *viewer.Controls) error {
	if terminal.IsCapable(s.stdout) && !c.Pauses() {
		c.Claim()
	}
	return f.show(s, frames, f.textDisplay(s.stdout, c))
}
