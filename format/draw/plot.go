package draw

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"life/engine"
)

// A Plot charts population against generation, a line for each run. However
// long the stream, it keeps a bounded number of samples: the lowest and highest
// of each stretch.
type Plot struct {
	stretches []stretch
	length    int // frames in a stretch, less one
	filled    int // and in the last
	latest    sample
}

type sample struct {
	generation int64
	population float64
	run        int
}

// A stretch is its two extreme samples, in order.
type stretch [2]sample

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
	const most = 2048
	population, _ := f.Cells.Population().Float64()
	if f.Generation <= p.latest.generation {
		p.latest.run++
	}
	p.latest.generation, p.latest.population = f.Generation, population
	single := stretch{p.latest, p.latest}
	if last := len(p.stretches) - 1; last >= 0 && p.filled < p.length {
		p.stretches[last] = p.stretches[last].join(single)
		p.filled++
		return
	}
	if len(p.stretches) == most {
		for i := range most / 2 {
			p.stretches[i] = p.stretches[2*i].join(p.stretches[2*i+1])
		}
		p.stretches, p.length = p.stretches[:most/2], 2*p.length+1
	}
	p.stretches, p.filled = append(p.stretches, single), 0
}

// A chart is a plot with its axes chosen.
type chart struct {
	samples     []sample
	first, last int64
	step        float64 // between the lines of population
	steps       int
}

func (p *Plot) chart() chart {
	c := chart{first: p.latest.generation, last: p.latest.generation}
	highest := 1.0
	for _, s := range append(p.stretches[:len(p.stretches):len(p.stretches)], stretch{p.latest, p.latest}) {
		c.samples = append(c.samples, s[0], s[1])
		c.first, c.last = min(c.first, s[0].generation, s[1].generation), max(c.last, s[0].generation, s[1].generation)
		highest = max(highest, s[0].population, s[1].population)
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

func (c chart) x(generation int64, width int) float64 {
	return float64(generation-c.first) * float64(width) / float64(max(c.last-c.first, 1))
}

func (c chart) y(population float64, height int) float64 {
	return (c.step*float64(c.steps) - population) * float64(height) / c.step / float64(c.steps)
}

func number(n float64) string {
	if n < 1e7 {
		return strconv.FormatFloat(n, 'f', 0, 64)
	}
	return strings.Replace(strconv.FormatFloat(n, 'g', 3, 64), "e+", "e", 1)
}

// Text draws the plot in braille, within the given numbers of characters.
func (p *Plot) Text(cols, rows int) []byte {
	c := p.chart()
	margin := 0
	for i := range c.steps + 1 {
		margin = max(margin, len(number(c.step*float64(i))))
	}
	// Each labelled line falls on a row of its own.
	cols, rows = max(cols-margin-2, 8), max((rows-4)/c.steps, 1)*c.steps+1
	canvas := NewCanvas(cols, rows)
	place := func(s sample) (int, int) {
		return int(math.Round(c.x(s.generation, 2*cols-1))), int(math.Round(c.y(s.population, 4*(rows-1)))) + 2
	}
	for i, s := range c.samples {
		x1, y1 := place(s)
		x0, y0 := x1, y1
		if i > 0 && c.samples[i-1].run == s.run {
			x0, y0 = place(c.samples[i-1])
		}
		n := max(x1-x0, y1-y0, y0-y1, 1)
		for t := range n + 1 {
			x, y := x0+(x1-x0)*t/n, y0+(y1-y0)*t/n
			g := &canvas[y/4][x/2]
			g.Rune = max(g.Rune, brailleBlank) | brailleBits[x%2*4+y%4]
		}
	}
	text := []byte("population\n")
	for y := range canvas {
		label, axis := "", "│"
		if between := (rows - 1) / c.steps; y%between == 0 {
			label, axis = number(c.step*float64(c.steps-y/between)), "┤"
		}
		text = fmt.Appendf(text, "%*s %s%s\n", margin, label, axis, strings.TrimRight(string(canvas.AppendRow(nil, y)), " "))
	}
	first, last := strconv.FormatInt(c.first, 10), strconv.FormatInt(c.last, 10)
	const name = "generation"
	gap := max(cols-len(first)-len(last)-len(name), 2)
	return fmt.Appendf(text, "%*s └%s\n%*s  %s%*s%s%*s%s\n", margin, "", strings.Repeat("─", cols), margin, "", first, gap/2, "", name, gap-gap/2, "", last)
}
