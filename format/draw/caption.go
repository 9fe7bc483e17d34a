package draw

import (
	"fmt"
	"image"
)

// A caption says what is written under a scene.
type caption struct {
	name       bool
	generation bool
	counts     bool // the generation and the population
	centred    bool // otherwise the counts start in one place, so that they hold still in an animation
	width      int  // of the longest counts, in characters
}

// setTiles gives each panel a tile at the origin, with room for its axes and its
// caption. It returns the size of the tiles, which is the same for all. A tile with
// a caption is no narrower than given.
func (p Picture) setTiles(panels []panel, text caption, narrowest int) image.Point {
	var inner image.Point // the room for the dots
	for _, panel := range panels {
		inner.X = max(inner.X, panel.size().X)
		inner.Y = max(inner.Y, panel.size().Y)
	}
	var before, after image.Point
	if p.Axes {
		before, after = axisMargins(panels)
	}
	size := inner.Add(before).Add(after)

	if lines, characters := text.measure(panels); lines > 0 {
		needed := max(characters*letterWidth+2*padding, narrowest)
		before.X += max(needed-size.X, 0) / 2
		size.X = max(size.X, needed)
		size.Y += lines*lineHeight + 2*padding
	}
	for i := range panels {
		panels[i].tile = image.Rectangle{Max: size}
		panels[i].caption = text
		panels[i].at = before.Add(inner.Sub(panels[i].size()).Div(2))
	}
	return size
}

// axisMargins returns the room that the numbers on the axes need: left of and above
// the dots, and right of and below them.
func axisMargins(panels []panel) (before, after image.Point) {
	for _, panel := range panels {
		across, down := panel.axes(panel.window)
		before.X = max(before.X, down.width()*letterWidth+2*padding)
		after.X = max(after.X, across.width()*letterWidth/2+padding)
	}
	before.Y = lineHeight + padding
	after.Y = lineHeight + padding
	return before, after
}

// measure returns the room that the panels' captions need, and sets c.width.
func (c *caption) measure(panels []panel) (lines, characters int) {
	const longestName = 24 // A longer name is cut short, and does not widen its tile.
	for _, panel := range panels {
		labels := c.lines(panel.Scene)
		lines = len(labels)
		for i, l := range labels {
			n := len([]rune(l.text))
			if i == 0 && c.name {
				n = min(n, longestName)
			} else {
				c.width = max(c.width, n)
			}
			characters = max(characters, n)
		}
	}
	return lines, characters
}

func (c caption) lines(s Scene) (lines []label) {
	if c.name {
		lines = append(lines, label{text: s.Name})
	}
	if c.counts {
		lines = append(lines, label{text: counts(s), faint: c.name})
	} else if c.generation {
		lines = append(lines, label{text: fmt.Sprint("generation ", s.Generation), faint: c.name})
	}
	return lines
}

func counts(s Scene) string {
	return fmt.Sprintf("generation %d, population %s", s.Generation, s.Cells.Population())
}

const padding = 8 // round text, in pixels

// labels returns the panel's caption and the numbers on its axes.
func (p panel) labels() []label {
	if p.hasAxes {
		return append(p.captionLabels(), p.axisLabels()...)
	}
	return p.captionLabels()
}

func (p panel) captionLabels() []label {
	labels := p.caption.lines(p.Scene)
	room := (p.tile.Dx() - 2*padding) / letterWidth
	for i := range labels {
		l := &labels[i]
		l.text = shortened(l.text, room)
		l.at.X = p.tile.Min.X + p.tile.Dx()/2
		l.at.Y = p.tile.Max.Y - padding - (len(labels)-i)*lineHeight
		l.anchor = middle
		isName := i == 0 && p.caption.name
		if !isName && !p.caption.centred {
			// The line starts where the longest would, if that were centred.
			longest := max(min(p.caption.width, room), len([]rune(l.text)))
			l.at.X -= longest * letterWidth / 2
			l.anchor = start
		}
	}
	return labels
}

func (p panel) axisLabels() (labels []label) {
	across, down := p.axes(p.window)
	// The columns are numbered beside row 0, which is at the top or at the bottom.
	row := 0
	y := -lineHeight - padding/4
	if p.countsUpward() {
		row = p.rows - 1
		y = p.size().Y + padding/4
	}
	colsApart := (across.width()+1)*letterWidth/p.dotSize + 1
	for _, t := range across.ticks(colsApart) {
		if x := p.place(t.dot, row).X + p.dotSize/2; 0 <= x && x <= p.size().X {
			labels = append(labels, label{text: t.text, at: p.at.Add(image.Pt(x, y)), anchor: middle, faint: true})
		}
	}
	rowsApart := (lineHeight-1)/p.rowHeight() + 1
	for _, t := range down.ticks(rowsApart) {
		y := p.place(0, t.dot).Y + (p.rowHeight()+p.tip()-lineHeight)/2
		labels = append(labels, label{text: t.text, at: p.at.Add(image.Pt(-padding, y)), anchor: end, faint: true})
	}
	return labels
}
