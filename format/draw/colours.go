package draw

import "image/color"

// stateColours returns a colour for each state. The scene's own come first, and
// its rule table gives the rest. A transparent one stands for the colour of the
// theme or the terminal.
func (s Scene) stateColours() []color.RGBA {
	table := s.Rule.RuleTable()
	if table == nil {
		return s.Colours
	}
	colours := make([]color.RGBA, table.States())
	anyGiven := false
	for state := range colours {
		c, given := table.Colour(state)
		if given {
			anyGiven = true
		} else if state > 1 {
			c = hue(state)
		}
		colours[state] = c
	}
	// A table's colours were chosen to show on Golly's dark grey. If it gives any,
	// the dead and live states must not take the theme's colours.
	for state, usual := range []color.RGBA{rgb(0x303030), hue(1)} {
		if anyGiven && colours[state].A == 0 {
			colours[state] = usual
		}
	}
	copy(colours, s.Colours)
	return colours
}

// hue returns a colour for a state. Each state is a golden angle further round the
// colour wheel, which keeps it far from the states just before.
func hue(state int) color.RGBA {
	const goldenAngle = 137 // degrees
	const darkest, brightest = 40, 230
	// A channel is brightest at its peak on the wheel, and fades with the distance from it.
	channel := func(peak int) uint8 {
		angle := (state*goldenAngle + 360 - peak) % 360
		distance := min(angle, 360-angle)
		return uint8(min(max(360-8*distance/3, darkest), brightest))
	}
	return color.RGBA{R: channel(0), G: channel(120), B: channel(240), A: 0xff}
}
