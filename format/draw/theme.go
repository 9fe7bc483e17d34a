package draw

import (
	"fmt"
	"image/color"
)

// A Theme is a set of colours for pictures.
type Theme string

// The themes.
const (
	Light Theme = "light"
	Dark  Theme = "dark"
)

// An ink is an entry of a theme's palette.
type ink = uint8

const (
	paperInk ink = iota
	lineInk
	conwayInk
	accentInk
	firstGhostInk
	firstDensityInk = firstGhostInk + MaxGhosts
	liveInk         = firstDensityInk + shades - 1
	firstDecayInk   = liveInk + 1
)

func rgb(hex uint32) color.RGBA {
	return color.RGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 255}
}

// blend goes the given percentage of the way from one colour to another.
func blend(from, to color.RGBA, percent int) color.RGBA {
	channel := func(a, b uint8) uint8 { return uint8(int(a) + (int(b)-int(a))*percent/100) }
	return color.RGBA{channel(from.R, to.R), channel(from.G, to.G), channel(from.B, to.B), 255}
}

func (t Theme) palette() color.Palette {
	paper, live, conway, accent, decay := rgb(0xffffff), rgb(0x1c2530), rgb(0x16a34a), rgb(0x2f6fde), rgb(0xe8590c)
	if t == Dark {
		paper, live, conway, accent, decay = rgb(0x11161d), rgb(0xe8eef5), rgb(0x3ddc74), rgb(0x5b9dff), rgb(0xff8a3d)
	}
	palette := color.Palette{paper, blend(paper, live, 12), conway, accent}
	for _, percent := range [MaxGhosts]int{55, 32, 15} {
		palette = append(palette, blend(paper, accent, percent))
	}
	// Even one cell in a large square must show.
	for i := range shades {
		palette = append(palette, blend(paper, live, 40+60*i/(shades-1)))
	}
	for i := range shades {
		palette = append(palette, blend(paper, decay, 100-85*i/(shades-1)))
	}
	return palette
}

func (d dot) ink() ink {
	switch {
	case d.density > 0:
		return firstDensityInk + d.density - 1
	case d.decay > 0:
		return firstDecayInk + d.decay - 1
	case d.ghost > 0:
		return firstGhostInk + d.ghost - 1
	}
	return paperInk
}

func hex(c color.Color) string {
	r, g, b, _ := c.RGBA()
	return fmt.Sprintf("#%02x%02x%02x", r>>8, g>>8, b>>8)
}
