package draw

import "image/color"

// stateColours returns the scene's colours, and those of its rule table after
// them. One that is transparent keeps the colour of the theme or the terminal.
func (s Scene) stateColours() []color.RGBA {
	t := s.Rule.RuleTable()
	if t == nil {
		return s.Colours
	}
	colours, anyGiven := make([]color.RGBA, t.States()), false
	for state := range colours {
		c, given := t.Colour(state)
		if !given && state > 1 {
			c = hue(state)
		}
		colours[state], anyGiven = c, anyGiven || given
	}
	// A table's colours were chosen to show on Golly's dark grey.
	for state, usual := range []color.RGBA{rgb(0x303030), hue(1)} {
		if anyGiven && colours[state].A == 0 {
			colours[state] = usual
		}
	}
	copy(colours, s.Colours)
	return colours
}

// hue returns a colour far from those of the states just before, by the golden angle.
func hue(state int) color.RGBA {
	channel := func(peak int) uint8 {
		away := (state*137 + 540 - peak) % 360 // 180 at the peak
		return uint8(min(max(360-8*max(away-180, 180-away)/3, 40), 230))
	}
	return color.RGBA{channel(0), channel(120), channel(240), 0xff}
}
