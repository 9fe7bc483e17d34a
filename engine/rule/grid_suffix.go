package rule

import "strings"

// grid reads a suffix such as T30+5,20 or K30*,20. The colon has been read already.
func (p *parser) grid() Grid {
	start := p.At
	topology := strings.IndexByte(strings.ToLower(topologyLetters), p.Peek())
	if topology < 0 {
		p.Expected("a grid: P, T, K, C or S")
		return Grid{}
	}
	p.At++
	g := Grid{Topology: Topology(topology)}

	width := p.gridSide("the grid's width", g)
	g.Shift = width.shift
	height := gridSide{length: width.length} // A single number gives a square.
	if p.Take(",") {
		height = p.gridSide("the grid's height", g)
	}
	p.FailWith(p.End())

	g.Cols, g.Rows = width.length, height.length
	if height.shift != 0 {
		g.Shift = height.shift
		g.Sideways = true
	}
	if g.Topology == KleinBottle {
		g.Sideways = !width.twisted // Golly twists the height if neither side has a "*".
	}
	if width.twisted && height.twisted {
		p.Fail(start, "a Klein bottle has a * after only one side, as in K30*,20")
	}
	if problem := g.problem(); problem != "" {
		p.Fail(start, "%s", problem)
	}
	if g.IsPlane() {
		return Grid{}
	}
	return g
}

// A gridSide is the width or the height in a suffix, such as 30*+1.
type gridSide struct {
	length  int64
	twisted bool
	shift   int64
}

// gridSide reads a side of g, which holds what has been read of the suffix so far.
func (p *parser) gridSide(what string, g Grid) (side gridSide) {
	side.length = int64(p.number(what, 0, MaxGridSide))
	afterLength := p.At
	side.twisted = g.Topology == KleinBottle && p.Take("*")
	if p.Take("+") {
		side.shift = int64(p.number("the shift", 0, MaxGridCells))
	} else if p.Take("-") {
		side.shift = -int64(p.number("the shift", 0, MaxGridCells))
	}
	if side.length > 0 {
		side.shift %= side.length
	}
	switch {
	case side.shift == 0:
	case g.Shift != 0:
		p.Fail(afterLength, "only one side can have a shift")
	case side.twisted:
		side.shift = 1 // As in Golly, every shift of a twisted side counts as 1.
	case g.Topology == KleinBottle:
		p.Fail(afterLength, "a Klein bottle can have a shift only on its twisted side")
	}
	return side
}
