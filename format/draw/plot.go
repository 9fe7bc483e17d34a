package draw

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"life/engine"
)

// A Plot charts population against generation, a line for each run. It keeps a
// bounded number of samples, however long the stream is. To do so it cuts the
// stream into stretches, and keeps only the lowest and the highest sample of each.
type Plot struct {
	stretches []stretch
	halvings  int // how often stretches have been joined in pairs; each holds 2^halvings frames
	filled    int // frames in the last stretch
	latest    sample
}

type sample struct {
	generation int64
	population float64
	run        int
}

// A stretch is its two extreme samples, in order.
type stretch [2]sample

// join returns the stretch that covers s and then t.
func (s stretch) join(t stretch) stretch {
	all := [...]sample{s[0], s[1], t[0], t[1]}
	low, high := 0, 0
	for i, candidate := range all {
		if candidate.population < all[low].population {
			low = i
		}
		if candidate.population >= all[high].population {
			high = i
		}
	}
	return stretch{all[min(low, high)], all[max(low, high)]}
}

// Add adds the stream's next frame.
func (p *Plot) Add(f engine.Frame) {
	const mostStretches = 2048
	if f.Generation <= p.latest.generation {
		p.latest.run++
	}
	p.latest.generation = f.Generation
	p.latest.population, _ = f.Cells.Population().Float64()
	single := stretch{p.latest, p.latest}
	if last := len(p.stretches) - 1; last >= 0 && p.filled < 1<<p.halvings {
		p.stretches[last] = p.stretches[last].join(single)
		p.filled++
		return
	}
	if len(p.stretches) == mostStretches {
		for i := range mostStretches / 2 {
			p.stretches[i] = p.stretches[2*i].join(p.stretches[2*i+1])
		}
		p.stretches = p.stretches[:mostStretches/2]
		p.halvings++
	}
	p.stretches = append(p.stretches, single)
	p.filled = 1
}

// A chart is a plot with its axes chosen.
type chart struct {
	samples     []sample
	first, last int64   // generations
	step        float64 // the population between one labelled line and the next
	steps       int     // from 0 up to the top line
}

func (p *Plot) chart() chart {
	c := chart{first: p.latest.generation, last: p.latest.generation}
	for _, s := range p.stretches {
		c.samples = append(c.samples, s[0], s[1])
	}
	// The line ends at the latest sample, even if that is no extreme of its stretch.
	c.samples = append(c.samples, p.latest)
	highest := 1.0
	for _, s := range c.samples {
		c.first = min(c.first, s.generation)
		c.last = max(c.last, s.generation)
		highest = max(highest, s.population)
	}
	c.step = roundStep(highest)
	c.steps = int(math.Ceil(highest / c.step))
	return c
}

// roundStep returns 1, 2 or 5 times a power of ten, so that at most six span the length.
func roundStep(length float64) float64 {
	for power := 1.0; ; power *= 10 {
		for _, step := range [...]float64{power, 2 * power, 5 * power} {
			if length <= 6*step {
				return step
			}
		}
	}
}

// x returns how far across a chart of the given width a generation lies.
func (c chart) x(generation int64, width int) float64 {
	return float64(generation-c.first) * float64(width) / float64(max(c.last-c.first, 1))
}

// y returns how far down a chart of the given height a population lies.
func (c chart) y(population float64, height int) float64 {
	return (c.step*float64(c.steps) - population) * float64(height) / c.step / float64(c.steps)
}

// number writes a number for an axis, such as 5000 or 2.5e07.
func number(n float64) string {
	if n < 1e7 {
		return strconv.FormatFloat(n, 'f', 0, 64)
	}
	return strings.Replace(strconv.FormatFloat(n, 'g', 3, 64), "e+", "e", 1)
}

// Text draws the plot in braille, within the given numbers of characters.
func (p *Plot) Text(cols, rows int) []byte {
	c := p.chart()
	margin := 0 // for the populations
	for i := range c.steps + 1 {
		margin = max(margin, len(number(c.step*float64(i))))
	}
	cols = max(cols-margin-len(" |"), 8)
	// Each labelled line falls on a row of its own. The lowest takes one row, and
	// the title and the lower axis take three.
	rowsPerStep := max((rows-4)/c.steps, 1)
	canvas := c.braille(cols, rowsPerStep*c.steps+1)

	text := []byte("population\n")
	for y := range canvas {
		label := ""
		axis := "│"
		if y%rowsPerStep == 0 {
			label = number(c.step * float64(c.steps-y/rowsPerStep))
			axis = "┤"
		}
		line := strings.TrimRight(string(canvas.AppendRow(nil, y)), " ")
		text = fmt.Appendf(text, "%*s %s%s\n", margin, label, axis, line)
	}
	indent := strings.Repeat(" ", margin)
	text = fmt.Appendf(text, "%s └%s\n", indent, strings.Repeat("─", cols))
	return fmt.Appendf(text, "%s  %s\n", indent, c.generationsLine(cols))
}

// braille draws the chart's lines. A character has two dots across and four down.
func (c chart) braille(cols, rows int) Canvas {
	canvas := NewCanvas(cols, rows)
	place := func(s sample) (x, y int) {
		const middleOfRow = 2
		x = int(math.Round(c.x(s.generation, 2*cols-1)))
		y = int(math.Round(c.y(s.population, 4*(rows-1)))) + middleOfRow
		return x, y
	}
	for i, s := range c.samples {
		x1, y1 := place(s)
		x0, y0 := x1, y1
		if i > 0 && c.samples[i-1].run == s.run {
			x0, y0 = place(c.samples[i-1])
		}
		steps := max(x1-x0, y1-y0, y0-y1, 1)
		for step := range steps + 1 {
			x := x0 + (x1-x0)*step/steps
			y := y0 + (y1-y0)*step/steps
			g := &canvas[y/4][x/2]
			g.Rune = max(g.Rune, brailleBlank) | brailleBits[x%2*4+y%4]
		}
	}
	return canvas
}

// generationsLine returns the text under the chart, such as "0    generation    500".
func (c chart) generationsLine(cols int) string {
	const name = "generation"
	first := strconv.FormatInt(c.first, 10)
	last := strconv.FormatInt(c.last, 10)
	gap := max(cols-len(first)-len(last)-len(name), 2)
	return first + strings.Repeat(" ", gap/2) + name + strings.Repeat(" ", gap-gap/2) + last
}
