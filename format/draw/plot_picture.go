package draw

import (
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"io"
)

// The place of a chart in its picture, in pixels.
const (
	chartLeft, chartTop     = 88, 44
	chartWidth, chartHeight = 600, 310
)

// The legend lies under the chart and the numbers of its axis.
const (
	legendTop   = chartTop + chartHeight + 56
	swatchWidth = 24 // of the piece of line that starts an entry
)

func (c chart) size() image.Point {
	size := image.Pt(chartLeft+chartWidth+44, legendTop)
	for i, entry := range c.legend {
		size.X = max(size.X, c.legendLeft()+len([]rune(entry))*letterWidth+padding)
		size.Y = legendTop + (i+1)*lineHeight + padding
	}
	return size
}

// legendLeft returns where the text of the legend starts.
func (c chart) legendLeft() int {
	if c.hasSeveralLines() {
		return chartLeft + swatchWidth + padding
	}
	return chartLeft
}

// gridLines returns the heights of the lines across a chart, from population 0 up.
func (c chart) gridLines() (heights []int) {
	for i := range c.steps + 1 {
		heights = append(heights, chartTop+int(c.y(c.step*float64(i), chartHeight)))
	}
	return heights
}

func (c chart) labels() []label {
	const below = chartTop + chartHeight + padding
	labels := []label{
		{text: "population", at: image.Pt(chartLeft, padding), anchor: middle},
		{text: "generation", at: image.Pt(chartLeft+chartWidth/2, below+lineHeight), anchor: middle},
	}
	for i, y := range c.gridLines() {
		at := image.Pt(chartLeft-padding, y-lineHeight/2)
		labels = append(labels, label{text: number(c.step * float64(i)), at: at, anchor: end, faint: true})
	}
	step := int64(roundStep(float64(c.last - c.first)))
	for i := c.first / step; i <= c.last/step; i++ {
		if generation := i * step; generation >= c.first {
			at := image.Pt(chartLeft+int(c.x(generation, chartWidth)), below)
			labels = append(labels, label{text: number(float64(generation)), at: at, anchor: middle, faint: true})
		}
	}
	for i, entry := range c.legend {
		labels = append(labels, label{text: entry, at: image.Pt(c.legendLeft(), legendTop+i*lineHeight), anchor: start})
	}
	return labels
}

// SVG writes the plot as a picture.
func (p *Plot) SVG(w io.Writer, theme Theme) error {
	c := p.chart()
	inks, firstLineInk := plotPalette(theme)
	out := newSVG(w, c.size(), "population against generation", inks)
	var grid []byte
	for _, y := range c.gridLines() {
		grid = fmt.Appendf(grid, "M%d %d.5h%d", chartLeft, y, chartWidth)
	}
	out.path(`stroke="%s"`, lineInk, grid)
	out.labels(c.labels(), "sans-serif")
	for _, s := range c.strokes() {
		var path []byte
		for _, point := range s.points {
			if point.starts {
				path = fmt.Appendf(path, "M%.1f %.1fh0", point.x, point.y)
			} else {
				path = fmt.Appendf(path, "L%.1f %.1f", point.x, point.y)
			}
		}
		attributes := fmt.Sprintf(`fill="none" stroke="%%s" stroke-width="%g" stroke-linejoin="round" stroke-linecap="round"`, s.width)
		out.path(attributes, firstLineInk+ink(s.line), path)
	}
	return out.end()
}

// plotPalette returns a theme's inks, followed by one for each line of a plot.
func plotPalette(theme Theme) (inks palette, firstLineInk ink) {
	inks = theme.palette()
	firstLineInk = ink(len(inks.Palette))
	for _, colour := range theme.lineColours() {
		inks.Palette = append(inks.Palette, colour)
	}
	return inks, firstLineInk
}

// PNG writes the plot as a picture.
func (p *Plot) PNG(w io.Writer, theme Theme) error {
	c := p.chart()
	inks, firstLineInk := plotPalette(theme)
	img := image.NewRGBA(image.Rectangle{Max: c.size()})
	paint := func(r image.Rectangle, i ink, mask image.Image) {
		draw.DrawMask(img, r, image.NewUniform(inks.Palette[i]), image.Point{}, mask, r.Min, draw.Over)
	}
	paint(img.Rect, paperInk, nil)
	for _, y := range c.gridLines() {
		paint(image.Rect(chartLeft, y, chartLeft+chartWidth, y+1), lineInk, nil)
	}
	for _, l := range c.labels() {
		mask := l.mask()
		paint(mask.Rect, greyInk(l.strength()), mask)
	}
	for _, s := range c.strokes() {
		paint(img.Rect, firstLineInk+ink(s.line), s.mask(c.size()))
	}
	return png.Encode(w, img)
}
