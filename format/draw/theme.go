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

// palette returns the theme's inks, in the order of their constants. It adds the
// given colours, one for each state from the dead one up.
func (t Theme) palette(states ...color.RGBA) palette {
	c := t.colours()
	if len(states) > 0 && states[cells.Dead].A != 0 {
		c.paper = states[cells.Dead]
	}
	if len(states) > 1 && states[cells.Alive].A != 0 {
		c.live = states[cells.Alive]
	}
	inks := color.Palette{c.paper, blend(c.paper, c.live, 12), c.conway, c.accent}
	for _, percent := range [MaxGhosts]int{55, 32, 15} {
		inks = append(inks, blend(c.paper, c.accent, percent))
	}
	// Densities start at 40 percent, since even one cell in a large square must show.
	for i := range shades {
		inks = append(inks, blend(c.paper, c.live, 40+60*i/(shades-1)))
	}
	for i := range shades {
		inks = append(inks, blend(c.paper, c.decay, 100-85*i/(shades-1)))
	}
	inks = append(inks, blend(c.paper, c.live, 26)) // faintInk

	p := palette{Palette: inks}
	for _, state := range states[min(len(states), 2):] {
		// Once a picture's 256 inks are taken, a state gets the nearest.
		if len(p.Palette) < 256 && p.Convert(state) != state {
			p.Palette = append(p.Palette, state)
		}
		p.states = append(p.states, ink(p.Index(state)))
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

// nearestColour returns the terminal's colour that is most like c. It leaves out
// the first 16, which depend on the terminal's theme.
func nearestColour(c color.RGBA) Colour {
	var nearest Colour
	least := math.MaxInt
	for i := firstCubeColour; i < 256; i++ {
		if distance := squaredDistance(terminalColour(i), c); distance < least {
			nearest = Colour(i)
			least = distance
		}
	}
	return nearest
}

// After a terminal's first 16 colours come a cube of 6×6×6, and then 24 greys.
const (
	firstCubeColour = 16
	firstGreyColour = firstCubeColour + 6*6*6
)

// terminalColour returns colour number n of a terminal, from 16 to 255.
func terminalColour(n int) color.RGBA {
	if n >= firstGreyColour {
		level := uint8(8 + 10*(n-firstGreyColour))
		return color.RGBA{R: level, G: level, B: level, A: 255}
	}
	levels := [...]uint8{0, 95, 135, 175, 215, 255}
	i := n - firstCubeColour
	return color.RGBA{R: levels[i/36], G: levels[i/6%6], B: levels[i%6], A: 255}
}

func squaredDistance(a, b color.RGBA) int {
	red := int(a.R) - int(b.R)
	green := int(a.G) - int(b.G)
	blue := int(a.B) - int(b.B)
	return red*red + green*green + blue*blue
}

// themeColours are those from which all of a theme's inks are mixed.
type themeColours struct{ paper, live, conway, accent, decay color.RGBA }

func (t Theme) colours() themeColours {
	if t == Dark {
		return themeColours{paper: rgb(0x11161d), live: rgb(0xe8eef5), conway: rgb(0x3ddc74), accent: rgb(0x5b9dff), decay: rgb(0xff8a3d)}
	}
	return themeColours{paper: rgb(0xffffff), live: rgb(0x1c2530), conway: rgb(0x16a34a), accent: rgb(0x2f6fde), decay: rgb(0xe8590c)}
}
