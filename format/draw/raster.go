package draw

import "image"

// A raster is a page's pixels.
type raster struct {
	*image.Paletted
	palette palette
}

func (p Page) paint() *image.Paletted {
	img := p.blank()
	p.paintOn(img)
	return img
}

// blank returns pixels of the page's size, all of them paper.
func (p Page) blank() *image.Paletted {
	return image.NewPaletted(image.Rectangle{Max: p.size}, p.palette.Palette)
}

// paintOn draws the page on blank pixels.
func (p Page) paintOn(pixels *image.Paletted) {
	img := raster{pixels, p.palette}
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
}

func (img raster) fill(r image.Rectangle, i ink) {
	if r.Empty() {
		return
	}
	row := func(y int) []ink { return img.Pix[y*img.Stride:][r.Min.X:r.Max.X] }
	first := row(r.Min.Y)
	for x := range first {
		first[x] = i
	}
	for y := r.Min.Y + 1; y < r.Max.Y; y++ {
		copy(row(y), first)
	}
}

// stamp inks the pixels of a mask, moved by shift. The live ink has shades, so its
// edges on paper are smooth, and strength says how dark it is, in percent. Any other
// ink takes the pixels that the mask covers at least half of.
func (img raster) stamp(mask *image.Alpha, shift image.Point, i ink, strength int) {
	r := mask.Rect.Add(shift).Intersect(img.Rect)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		row := img.Pix[y*img.Stride:][r.Min.X:r.Max.X]
		for x, alpha := range mask.Pix[mask.PixOffset(r.Min.X-shift.X, y-shift.Y):][:len(row)] {
			onPaper := row[x] == paperInk || row[x] == lineInk
			shade := greyInk(int(alpha) * strength / 255)
			if i == liveInk && onPaper && shade != paperInk {
				row[x] = shade
			} else if alpha >= 128 {
				row[x] = i
			}
		}
	}
}

// square returns the pixels of dot number i, within any lines or seams.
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
		// Conway's cells are outlined. In a square too small for that, the outline
		// would hide a live cell, so it is left out there.
		inner := square.Inset(p.outlineWidth())
		hidesCell := inner.Empty() && d.occupied()
		if d.conway && !hidesCell {
			img.fill(square, conwayInk)
			square = inner
		}
		img.fill(square, img.palette.ink(d))
	}
}

// hexagonMask returns a dot's hexagon, narrower by so many pixels. It tests several
// points in each pixel, so that the edges are smooth.
func (l layout) hexagonMask(narrower int) *image.Alpha {
	const samples = 4 // across and down each pixel
	const alphaPerSample = 256 / samples / samples
	width := l.dotSize
	height := l.rowHeight() + l.tip()
	// fromMiddle returns how far a sample is from the middle of a side, in half samples.
	fromMiddle := func(sample, side int) int {
		distance := 2*sample + 1 - side*samples
		return max(distance, -distance)
	}
	halfWidth := (width - narrower) * samples // in half samples too

	mask := image.NewAlpha(image.Rect(0, 0, width, height).Inset(-1))
	for y := -samples; y < (height+1)*samples; y++ {
		for x := -samples; x < (width+1)*samples; x++ {
			dx := fromMiddle(x, width)
			dy := fromMiddle(y, height)
			withinSides := dx <= halfWidth
			withinSlopes := dy*width+2*l.tip()*dx <= height*halfWidth
			if withinSides && withinSlopes {
				i := (y+samples)/samples*mask.Stride + (x+samples)/samples
				mask.Pix[i] = uint8(min(int(mask.Pix[i])+alphaPerSample, 255))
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
	whole := p.hexagonMask(p.hexagonGap())
	inner := p.hexagonMask(p.hexagonGap() + 2*p.outlineWidth())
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
