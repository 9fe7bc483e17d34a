package draw

import (
	"fmt"
	"iter"
	"math"
	"strconv"
	"strings"
)

// Text draws the plot within the given numbers of characters. One run is drawn in
// braille, and each of several with a symbol of its own.
func (p *Plot) Text(cols, rows int) []byte {
	c := p.chart()
	margin := 0 // for the populations
	for i := range c.steps + 1 {
		margin = max(margin, len(number(c.step*float64(i))))
	}
	cols = max(cols-margin-len(" |"), 8)
	// Each labelled line falls on a row of its own. The lowest takes one row, and
	// the title and the lower axis take three.
	rowsPerStep := max((rows-4-len(c.legend))/c.steps, 1)
	canvas := NewCanvas(cols, rowsPerStep*c.steps+1)
	if c.hasSeveralLines() {
		c.drawSymbols(canvas)
	} else {
		c.drawBraille(canvas)
	}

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
	text = fmt.Appendf(text, "%s  %s\n", indent, c.generationsLine(cols))
	for i, entry := range c.legend {
		if c.hasSeveralLines() {
			entry = lineSymbols[i:i+1] + " " + entry
		}
		text = fmt.Appendf(text, "%s  %s\n", indent, entry)
	}
	return text
}

// drawBraille draws the chart's only line. A character has two dots across and four down.
func (c chart) drawBraille(canvas Canvas) {
	const middleOfRow = 2
	for x, y := range c.dots(c.lines[0], 2*len(canvas[0])-1, 4*(len(canvas)-1)) {
		y += middleOfRow
		g := &canvas[y/4][x/2]
		g.Rune = max(g.Rune, brailleBlank) | brailleBits[x%2*4+y%4]
	}
}

// drawSymbols draws each line with its symbol. Lines that run together take turns
// from column to column, so that none is hidden.
func (c chart) drawSymbols(canvas Canvas) {
	type place struct{ x, y int }
	symbolsAt := map[place]string{}
	for i, line := range c.lines {
		symbol := lineSymbols[i : i+1]
		for x, y := range c.dots(line, len(canvas[0])-1, len(canvas)-1) {
			if at := (place{x, y}); !strings.HasSuffix(symbolsAt[at], symbol) {
				symbolsAt[at] += symbol
			}
		}
	}
	for at, symbols := range symbolsAt {
		canvas[at.y][at.x].Rune = rune(symbols[at.x%len(symbols)])
	}
}

// dots yields the dots of a line, from (0, 0) at the top left to (right, bottom).
func (c chart) dots(line []sample, right, bottom int) iter.Seq2[int, int] {
	place := func(s sample) (x, y int) {
		return int(math.Round(c.x(s.generation, right))), int(math.Round(c.y(s.population, bottom)))
	}
	return func(yield func(x, y int) bool) {
		for i, s := range line {
			x1, y1 := place(s)
			x0, y0 := x1, y1
			if i > 0 && line[i-1].run == s.run {
				x0, y0 = place(line[i-1])
			}
			steps := max(x1-x0, y1-y0, y0-y1, 1)
			for step := range steps + 1 {
				if !yield(x0+(x1-x0)*step/steps, y0+(y1-y0)*step/steps) {
					return
				}
			}
		}
	}
}

// generationsLine returns the text under the chart, such as "0    generation    500".
func (c chart) generationsLine(cols int) string {
	const name = "generation"
	first := strconv.FormatInt(c.first, 10)
	last := strconv.FormatInt(c.last, 10)
	gap := max(cols-len(first)-len(last)-len(name), 2)
	return first + strings.Repeat(" ", gap/2) + name + strings.Repeat(" ", gap-gap/2) + last
}
