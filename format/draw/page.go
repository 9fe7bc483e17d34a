package draw

import (
	"bufio"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"image/png"
	"io"
)

// A Page is a picture that has been laid out within the limits, and not yet drawn.
// The zero Page has nothing to draw, and its methods fail.
type Page struct {
	size    image.Point
	palette palette
	panels  []panel
}

var errNoScene = errors.New("there is no scene to draw")

// showing returns a page of one scene with s in that scene's place, in the same view.
func (p Page) showing(s Scene) Page {
	p.panels = []panel{p.panels[0]}
	p.panels[0].Scene = s
	return p
}

// PNG writes the page.
func (p Page) PNG(w io.Writer) error {
	if len(p.panels) == 0 {
		return errNoScene
	}
	return png.Encode(w, p.paint())
}

// GIF writes the page as a picture that does not move.
func (p Page) GIF(w io.Writer) error {
	if len(p.panels) == 0 {
		return errNoScene
	}
	return gif.Encode(w, p.paint(), nil)
}

// PPM writes the page as raw pixels. Video encoders read one after another.
func (p Page) PPM(w io.Writer) error {
	if len(p.panels) == 0 {
		return errNoScene
	}
	var inks [256]color.RGBA
	for i, c := range p.palette.Palette {
		inks[i] = c.(color.RGBA)
	}
	out := bufio.NewWriterSize(w, 1<<16) // It keeps the first error for Flush.
	fmt.Fprintf(out, "P6\n%d %d\n255\n", p.size.X, p.size.Y)
	img := p.paint()
	row := make([]byte, 3*p.size.X)
	for y := range p.size.Y {
		for x, i := range img.Pix[y*img.Stride:][:p.size.X] {
			row[3*x] = inks[i].R
			row[3*x+1] = inks[i].G
			row[3*x+2] = inks[i].B
		}
		_, _ = out.Write(row)
	}
	return out.Flush()
}
