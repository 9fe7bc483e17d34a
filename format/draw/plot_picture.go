package draw

import (
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"io"
	"math"
)

// The place of a chart in its picture, in pixels.
const (
	chartLeft, chartTop     = 88, 44
	chartWidth, chartHeight = 600, 310
)

func plotSize() image.Point { return image.Pt(chartLeft+chartWidth+44, chartTop+chartHeight+56) }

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
	return labels
}

// trace visits the points of a chart's lines, and says which of them start one.
func (c chart) trace(visit func(x, y float64, starts bool)) {
	for i, s := range c.samples {
		starts := i == 0 || c.samples[i-1].run != s.run
		if starts || s != c.samples[i-1] {
			visit(chartLeft+c.x(s.generation, chartWidth), chartTop+c.y(s.population, chartHeight), starts)
		}
	}
}

// SVG writes the plot as a picture.
func (p *Plot) SVG(w io.Writer, theme Theme) error {
	c := p.chart()
	out := newSVG(w, plotSize(), "population against generation", theme.palette())
	var grid, line []byte
	for _, y := range c.gridLines() {
		grid = fmt.Appendf(grid, "M%d %d.5h%d", chartLeft, y, chartWidth)
	}
	c.trace(func(x, y float64, starts bool) {
		if starts {
			line = fmt.Appendf(line, "M%.1f %.1fh0", x, y)
		} else {
			line = fmt.Appendf(line, "L%.1f %.1f", x, y)
		}
	})
	out.path(`stroke="%s"`, lineInk, grid)
	out.labels(c.labels(), "sans-serif")
	out.path(`fill="none" stroke="%s" stroke-width="1.5" stroke-linejoin="round" stroke-linecap="round"`, accentInk, line)
	return out.end()
}

// PNG writes the plot as a picture.
func (p *Plot) PNG(w io.Writer, theme Theme) error {
	c := p.chart()
	inks := theme.palette()
	img := image.NewRGBA(image.Rectangle{Max: plotSize()})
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
	paint(img.Rect, accentInk, c.lineMask())
	return png.Encode(w, img)
}

// lineMask draws the lines on a finer grid, so that their edges are smooth.
func (c chart) lineMask() *image.Alpha {
	const fine = 4      // points across and down each pixel
	const thickness = 6 // of a line, in those points
	mask := image.NewAlpha(image.Rectangle{Max: plotSize()})
	inked := make([]bool, len(mask.Pix)*fine*fine)
	var from image.Point
	c.trace(func(x, y float64, starts bool) {
		to := image.Pt(int(math.Round(x*fine)), int(math.Round(y*fine)))
		if starts {
			from = to
		}
		line := to.Sub(from)
		steps := max(line.X, line.Y, -line.Y, 1)
		for i := range steps + 1 {
			// The pen is a square. Each point that it newly covers darkens its pixel.
			corner := from.Add(line.Mul(i).Div(steps)).Sub(image.Pt(thickness/2, thickness/2))
			for j := range thickness * thickness {
				x, y := corner.X+j%thickness, corner.Y+j/thickness
				if seen := &inked[y*mask.Stride*fine+x]; !*seen {
					*seen = true
					mask.Pix[y/fine*mask.Stride+x/fine] += 255 / fine / fine
				}
			}
		}
		from = to
	})
	return mask
}
