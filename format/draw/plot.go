package draw

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"life/engine"
)

// A Plot charts population against generation, a line for each run. If there are
// several, a legend names them. Its memory is bounded, however long the stream is.
type Plot struct {
	// Caption adds the name, final generation and population of each run underneath.
	Caption bool

	series []series
}

// Add adds the stream's next frame.
func (p *Plot) Add(f engine.Frame) {
	startsRun := len(p.series) == 0 || f.Generation <= p.latest().latest.generation
	if startsRun {
		if len(p.series) <= namedLines {
			p.series = append(p.series, series{})
		}
		p.latest().name = f.Name
		p.latest().runs++
	}
	p.latest().add(f)
}

func (p *Plot) latest() *series { return &p.series[len(p.series)-1] }

// A chart is a plot with its axes chosen.
type chart struct {
	lines       [][]sample // at least one, and none is empty
	legend      []string   // empty, or an entry for each line
	first, last int64      // generations
	step        float64    // the population between one labelled line and the next
	steps       int        // from 0 up to the top line
}

func (p *Plot) chart() chart {
	c := chart{legend: p.legend(), first: math.MaxInt64, last: math.MinInt64}
	for _, s := range p.series {
		c.lines = append(c.lines, s.samples())
	}
	if len(c.lines) == 0 {
		c.lines = [][]sample{{{}}} // A plot of no frames is one point, at the origin.
	}
	highest := 1.0
	for _, s := range slices.Concat(c.lines...) {
		c.first = min(c.first, s.generation)
		c.last = max(c.last, s.generation)
		highest = max(highest, s.population)
	}
	c.step = roundStep(highest)
	c.steps = int(math.Ceil(highest / c.step))
	return c
}

func (c chart) hasSeveralLines() bool { return len(c.lines) > 1 }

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
