package draw

import (
	"cmp"
	"fmt"
	"image/color"
)

// namedLines is how many runs get a look and a legend entry of their own. Any
// further runs share one.
const namedLines = 6

// lineSymbols draw the lines of a text plot that has several. They are ASCII, and
// need no colour, so that they can be told apart in a pipe too.
const lineSymbols = "*o+x#@."

// lineColours returns a colour for each of a plot's lines. The last is a grey, for
// the runs that share an entry.
func (t Theme) lineColours() [namedLines + 1]color.RGBA {
	c := t.colours()
	grey := blend(c.paper, c.live, 35)
	if t == Dark {
		return [...]color.RGBA{c.accent, c.decay, c.conway, rgb(0xd98cff), c.live, rgb(0xf2d94e), grey}
	}
	return [...]color.RGBA{c.accent, c.decay, c.conway, rgb(0xa832c4), c.live, rgb(0xc29b00), grey}
}

// legend returns the text that goes under the chart, an entry for each line. A
// plot of one run has an entry only if it has a caption.
func (p *Plot) legend() (entries []string) {
	if len(p.series) == 1 && !p.Caption {
		return nil
	}
	for i, s := range p.series {
		const longestName = 32
		name := shortened(s.name, longestName)
		if len(p.series) > 1 {
			name = cmp.Or(name, fmt.Sprint("pattern ", i+1))
		}
		counts := fmt.Sprintf("generation %d, population %s", s.latest.generation, s.population)
		switch {
		case s.runs > 1:
			entries = append(entries, fmt.Sprintf("%d more patterns", s.runs))
		case !p.Caption:
			entries = append(entries, name)
		case name == "":
			entries = append(entries, counts)
		default:
			entries = append(entries, name+", "+counts)
		}
	}
	return entries
}
