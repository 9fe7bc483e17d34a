package draw

import (
	"fmt"
	"image/color"
	"math"

	"life/engine/cells"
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
	faintInk        = firstDecayInk + shades
)

func rgb(hex uint32) color.RGBA {
	return color.RGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 255}
}

// blend goes the given percentage of the way from one colour to another.
func blend(from, to color.RGBA, percent int) color.RGBA {
	channel := func(a, b uint8) uint8 { return uint8(int(a) + (int(b)-int(a))*percent/100) }
	return color.RGBA{channel(from.R, to.R), channel(from.G, to.G), channel(from.B, to.B), 255}
}

// A palette is the inks of a theme, and of the states that have their own.
type palette struct {
	color.Palette
	states []ink // from the first state above the live one
}

func (t Theme) palette(colours ...color.RGBA) palette {
	paper, live, conway, accent, decay := rgb(0xffffff), rgb(0x1c2530), rgb(0x16a34a), rgb(0x2f6fde), rgb(0xe8590c)
	if t == Dark {
		paper, live, conway, accent, decay = rgb(0x11161d), rgb(0xe8eef5), rgb(0x3ddc74), rgb(0x5b9dff), rgb(0xff8a3d)
	}
	if len(colours) > 0 && colours[cells.Dead].A != 0 {
		paper = colours[cells.Dead]
	}
	if len(colours) > 1 && colours[cells.Alive].A != 0 {
		live = colours[cells.Alive]
	}
	inks := color.Palette{paper, blend(paper, live, 12), conway, accent}
	for _, percent := range [MaxGhosts]int{55, 32, 15} {
		inks = append(inks, blend(paper, accent, percent))
	}
	// Even one cell in a large square must show.
	for i := range shades {
		inks = append(inks, blend(paper, live, 40+60*i/(shades-1)))
	}
	for i := range shades {
		inks = append(inks, blend(paper, decay, 100-85*i/(shades-1)))
	}
	p := palette{Palette: append(inks, blend(paper, live, 26))}
	// Once a picture's 256 inks are taken, a state gets the nearest.
	for _, c := range colours[min(len(colours), 2):] {
		if len(p.Palette) < 256 && p.Convert(c) != c {
			p.Palette = append(p.Palette, c)
		}
		p.states = append(p.states, ink(p.Index(c)))
	}
	return p
}

func (p palette) hex(i ink) string {
	r, g, b, _ := p.Palette[i].RGBA()
	return fmt.Sprintf("#%02x%02x%02x", r>>8, g>>8, b>>8)
}

// greyInk returns the ink nearest to so many percent of the way from paper to live.
func greyInk(percent int) ink {
	switch {
	case percent < 6:
		return paperInk
	case percent < 19:
		return lineInk
	case percent < 33:
		return faintInk
	}
	return firstDensityInk + ink(max(percent-38, 0)*(shades-1)/60)
}

func (p palette) ink(d dot) ink {
	switch {
	case d.decay > 0 && int(d.state-2) < len(p.states):
		return p.states[d.state-2]
	case d.density > 0:
		return firstDensityInk + d.density - 1
	case d.decay > 0:
		return firstDecayInk + d.decay - 1
	case d.ghost > 0:
		return firstGhostInk + d.ghost - 1
	}
	return paperInk
}

// tint gives dots the terminal's nearest colours to those of their states, and
// returns the one for the dead.
func tint(dots []dot, colours []color.RGBA) (paper Colour) {
	tints := make([]Colour, len(colours))
	for state, c := range colours {
		if c.A != 0 {
			tints[state] = nearestColour(c)
		}
	}
	for i, d := range dots {
		if d.occupied() && int(d.state) < len(tints) {
			dots[i].tint = tints[d.state]
		}
	}
	return tints[cells.Dead]
}

// nearestColour leaves out a terminal's first 16, which depend on its theme.
func nearestColour(c color.RGBA) Colour {
	const first, cube, greys = 16, 216, 24
	levels := [...]uint8{0, 95, 135, 175, 215, 255}
	nearest, least := 0, math.MaxInt
	for i := range cube + greys {
		r, g, b := levels[i/36%6], levels[i/6%6], levels[i%6]
		if i >= cube {
			r = uint8(8 + 10*(i-cube))
			g, b = r, r
		}
		dr, dg, db := int(r)-int(c.R), int(g)-int(c.G), int(b)-int(c.B)
		if distance := dr*dr + dg*dg + db*db; distance < least {
			nearest, least = i, distance
		}
	}
	return Colour(first + nearest)
}
