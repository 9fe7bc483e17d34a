package draw

import (
	"bufio"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"image/png"
	"io"
)

// A Page is a picture that has been laid out within the limits, and not yet drawn.
type Page struct {
	size    image.Point
	palette palette
	panels  []panel
}

// showing returns the page of one scene with another in its place, in the same view.
func (p Page) showing(s Scene) Page {
	p.panels = []panel{p.panels[0]}
	p.panels[0].Scene = s
	return p
}

// PNG writes the page.
func (p Page) PNG(w io.Writer) error { return png.Encode(w, p.paint()) }

// GIF writes the page as a picture that does not move.
func (p Page) GIF(w io.Writer) error { return gif.Encode(w, p.paint(), nil) }

// PPM writes the page as raw pixels. Video encoders read one after another.
func (p Page) PPM(w io.Writer) error {
	var inks [256]color.RGBA
	for i, c := range p.palette.Palette {
		inks[i] = c.(color.RGBA)
	}
	out := bufio.NewWriterSize(w, 1<<16) // it keeps the first error for Flush
	fmt.Fprintf(out, "P6\n%d %d\n255\n", p.size.X, p.size.Y)
	img, row := p.paint(), make([]byte, 3*p.size.X)
	for y := range p.size.Y {
		for x, i := range img.Pix[y*img.Stride:][:p.size.X] {
			row[3*x], row[3*x+1], row[3*x+2] = inks[i].R, inks[i].G, inks[i].B
		}
		_, _ = out.Write(row)
	}
	return out.Flush()
}

// A raster is a page's pixels.
type raster struct {
	*image.Paletted
	palette palette
}

func (p Page) paint() *image.Paletted {
	img := raster{image.NewPaletted(image.Rectangle{Max: p.size}, p.palette.Palette), p.palette}
	for _, panel := range p.panels {
		if panel.hexagons {
			img.hexagons(panel)
		} else {
			img.squares(panel)
		}
		for _, l := range panel.labels() {
			img.stamp(l.mask(), image.Point{}, liveInk, l.strength())
		}
	}
	return img.Paletted
}

func (img raster) fill(r image.Rectangle, i ink) {
	for y := r.Min.Y; y < r.Max.Y; y++ {
		row := img.Pix[y*img.Stride:][r.Min.X:r.Max.X]
		for x := range row {
			row[x] = i
		}
	}
}

// stamp inks the pixels of a mask. Only the live ink has shades, for smooth edges.
func (img raster) stamp(mask *image.Alpha, shift image.Point, i ink, strength int) {
	r := mask.Rect.Add(shift).Intersect(img.Rect)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		row := img.Pix[y*img.Stride:][r.Min.X:r.Max.X]
		for x, alpha := range mask.Pix[mask.PixOffset(r.Min.X-shift.X, y-shift.Y):][:len(row)] {
			onPaper := row[x] == paperInk || row[x] == lineInk
			if shade := greyInk(int(alpha) * strength / 255); i == liveInk && onPaper && shade != paperInk {
				row[x] = shade
			} else if alpha >= 128 {
				row[x] = i
			}
		}
	}
}

// square returns the pixels of a dot, within any lines or seams.
func (p panel) square(i int) image.Rectangle {
	corner := p.at.Add(p.place(i%p.cols, i/p.cols))
	square := image.Rectangle{corner, corner.Add(image.Pt(p.dotSize, p.dotSize))}
	if p.lines {
		square.Min = square.Min.Add(image.Pt(1, 1))
	}
	square.Min = square.Min.Add(image.Pt(p.seam, p.seam))
	return square.Sub(image.Pt(p.seam/2, p.seam/2))
}

func (img raster) squares(p panel) {
	if p.lines {
		img.fill(image.Rectangle{p.at, p.at.Add(p.size())}, lineInk)
	}
	for i, d := range p.sample(p.window, window.density) {
		if d == (dot{}) && !p.lines {
			continue
		}
		square := p.square(i)
		// A square too small for an outline is green only if nothing else is there.
		if inner := square.Inset(p.outlineWidth()); d.conway && (!inner.Empty() || !d.occupied()) {
			img.fill(square, conwayInk)
			square = inner
		}
		img.fill(square, img.palette.ink(d))
	}
}

// hexagonMask returns a dot's hexagon, narrower by so many pixels.
func (l layout) hexagonMask(narrower int) *image.Alpha {
	const samples = 4 // across and down each pixel
	width, height, tip := l.dotSize, l.rowHeight()+l.tip(), l.tip()
	mask := image.NewAlpha(image.Rect(0, 0, width, height).Inset(-1))
	for y := -samples; y < (height+1)*samples; y++ {
		for x := -samples; x < (width+1)*samples; x++ {
			// Twice the distance from the middle, scaled so that the full hexagon can be tested.
			dx, dy := max(2*x+1-width*samples, width*samples-2*x-1)*width, max(2*y+1-height*samples, height*samples-2*y-1)*width
			scale := (width - narrower) * samples
			if dx <= width*scale && dy*width+2*tip*dx <= height*width*scale {
				i := (y+samples)/samples*mask.Stride + (x+samples)/samples
				mask.Pix[i] = uint8(min(int(mask.Pix[i])+256/samples/samples, 255))
			}
		}
	}
	return mask
}

// hexagonGap returns the pixels between hexagons.
func (l layout) hexagonGap() int {
	if l.lines {
		return max(l.dotSize/24, 1)
	}
	return l.seam
}

func (img raster) hexagons(p panel) {
	whole, inner := p.hexagonMask(p.hexagonGap()), p.hexagonMask(p.hexagonGap()+2*p.outlineWidth())
	if p.lines {
		outer := p.hexagonMask(-1)
		p.eachHexagon(func(at image.Point, _ dot) { img.stamp(outer, at, lineInk, 100) })
	}
	p.eachHexagon(func(at image.Point, d dot) {
		switch {
		case d.conway:
			img.stamp(whole, at, conwayInk, 100)
			img.stamp(inner, at, img.palette.ink(d), 100)
		case d != dot{} || p.lines:
			img.stamp(whole, at, img.palette.ink(d), 100)
		}
	})
}
