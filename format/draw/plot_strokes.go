package draw

import (
	"image"
	"math"
	"slices"
)

// A stroke is what one pen draws in a plot's picture.
type stroke struct {
	line   int     // the index of its line, which gives the colour
	width  float64 // in pixels
	points []penPoint
}

// A penPoint is a place in a picture, in pixels.
type penPoint struct {
	x, y   float64
	starts bool // the pen is lifted on its way here
}

// strokes returns the chart's lines, in the order in which they are drawn. If there
// are several, each also has marks along it, and a swatch in the legend.
func (c chart) strokes() []stroke {
	const lineWidth, markWidth = 1.5, 6
	var lines, marks []stroke
	// The first line is drawn last, so that it lies on top.
	for i, samples := range slices.Backward(c.lines) {
		line := stroke{line: i, width: lineWidth, points: c.pointsOf(samples)}
		if c.hasSeveralLines() {
			y := legendTop + (float64(i)+0.5)*lineHeight
			inLegend := penPoint{x: chartLeft + swatchWidth/2, y: y, starts: true}
			marks = append(marks, stroke{line: i, width: markWidth, points: append(c.marksOn(line), inLegend)})
			line.points = append(line.points, penPoint{x: chartLeft, y: y, starts: true}, penPoint{x: chartLeft + swatchWidth, y: y})
		}
		lines = append(lines, line)
	}
	return append(lines, marks...)
}

func (c chart) pointsOf(samples []sample) (points []penPoint) {
	for i, s := range samples {
		starts := i == 0 || samples[i-1].run != s.run
		if starts || s != samples[i-1] {
			x := chartLeft + c.x(s.generation, chartWidth)
			y := chartTop + c.y(s.population, chartHeight)
			points = append(points, penPoint{x, y, starts})
		}
	}
	return points
}

// marksOn returns dots along a line, and one at its end. Each line has them at places
// of its own, so that it shows even where another lies on top of it.
func (c chart) marksOn(s stroke) (marks []penPoint) {
	const apart = 100.0 // pixels
	next := chartLeft + apart*(float64(s.line)+0.5)/float64(len(c.lines))
	for i, to := range s.points {
		for ; next <= to.x; next += apart {
			if !to.starts {
				from := s.points[i-1]
				y := from.y + (to.y-from.y)*(next-from.x)/(to.x-from.x)
				marks = append(marks, penPoint{x: next, y: y, starts: true})
			}
		}
	}
	last := s.points[len(s.points)-1]
	last.starts = true
	return append(marks, last)
}

// mask draws the stroke on a finer grid, so that its edges are smooth.
func (s stroke) mask(size image.Point) *image.Alpha {
	const fine = 4                   // points across and down each pixel
	thickness := int(s.width * fine) // in those points
	mask := image.NewAlpha(image.Rectangle{Max: size})
	inked := make([]bool, len(mask.Pix)*fine*fine)
	var from image.Point
	for _, point := range s.points {
		to := image.Pt(int(math.Round(point.x*fine)), int(math.Round(point.y*fine)))
		if point.starts {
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
	}
	return mask
}
