package rule

import (
	"fmt"
	"strings"
)

// Limits on a grid. A finite one is stored whole while it runs.
const (
	MaxGridSide  = 1 << 20
	MaxGridCells = 1 << 30
)

// A Topology says what lies beyond a grid's edges.
type Topology uint8

// The topologies, in the order of their letters in a suffix: P, T, K, C and S.
const (
	DeadEdges    Topology = iota
	Torus                 // opposite edges join
	KleinBottle           // opposite edges join, one pair reversed
	CrossSurface          // opposite edges join, both pairs reversed
	Sphere                // top joins left, and bottom joins right
)

const topologyLetters = "PTKCS"

// A Grid is the space that a pattern lives in. Its top-left cell is (0, 0).
// The zero Grid is the unbounded plane.
type Grid struct {
	Topology   Topology
	Cols, Rows int64 // 0 is unbounded on that axis

	// One pair of edges can be shifted, or on a Klein bottle reversed: the left
	// and right if Sideways is set, and otherwise the top and bottom.
	Shift    int64
	Sideways bool
}

// Finite reports whether both axes are bounded.
func (g Grid) Finite() bool { return g.Cols > 0 && g.Rows > 0 }

// IsPlane reports whether neither axis is bounded.
func (g Grid) IsPlane() bool { return g.Cols == 0 && g.Rows == 0 }

// String returns the grid as a rule's suffix, which is empty for the plane.
func (g Grid) String() string {
	if g.IsPlane() {
		return ""
	}
	if g.Topology == Sphere {
		return fmt.Sprintf(":S%d", g.Cols)
	}
	var join string
	if g.Topology == KleinBottle {
		join = "*"
	}
	if g.Shift != 0 {
		join += fmt.Sprintf("%+d", g.Shift)
	}
	if g.Sideways {
		return fmt.Sprintf(":%c%d,%d%s", topologyLetters[g.Topology], g.Cols, g.Rows, join)
	}
	return fmt.Sprintf(":%c%d%s,%d", topologyLetters[g.Topology], g.Cols, join, g.Rows)
}

// Check returns an [*Error] if g is not a grid, or is past the limits.
func (g Grid) Check() error {
	if problem := g.problem(); problem != "" {
		return &Error{Problem: problem}
	}
	return nil
}

func (g Grid) problem() string {
	joined := g.Cols
	if g.Sideways {
		joined = g.Rows
	}
	switch {
	case min(g.Cols, g.Rows) < 0 || max(g.Cols, g.Rows) > MaxGridSide || g.Cols*g.Rows > MaxGridCells:
		return fmt.Sprintf("a grid of %d rows and %d columns is past the limit of %d cells a side and %d in all",
			g.Rows, g.Cols, MaxGridSide, MaxGridCells)
	case !g.Finite() && (g.Topology > Torus || g.Shift != 0):
		return "only dead edges and a torus with no shift can have an unbounded side"
	case g.Topology == Sphere && g.Cols != g.Rows:
		return "a sphere must be square"
	case g.Shift != 0 && g.Topology != Torus && g.Topology != KleinBottle:
		return "only a torus or a Klein bottle can have a shift"
	case g.Shift != 0 && g.Topology == KleinBottle && joined%2 != 0:
		return "a Klein bottle can have a shift only on a side of even length"
	}
	return ""
}

// Locate returns the cell of the grid that is seen at (x, y), which may lie
// beyond its edges. It reports false where there is none.
func (g Grid) Locate(x, y int64) (gridX, gridY int64, ok bool) {
	w, h := g.Cols, g.Rows
	insideX, insideY := x == modulo(x, w), y == modulo(y, h)
	switch {
	case insideX && insideY:
		return x, y, true
	case g.Topology == DeadEdges:
		return 0, 0, false
	case g.Sideways:
		g.Cols, g.Rows, g.Sideways = h, w, false
		gridY, gridX, ok = g.Locate(y, x)
		return gridX, gridY, ok
	case g.Topology == Torus:
		return modulo(x+laps(y, h)*g.Shift, w), modulo(y, h), true
	case g.Topology == KleinBottle:
		if laps(y, h)%2 != 0 {
			x = w - 1 - g.Shift - x
		}
		return modulo(x, w), modulo(y, h), true
	}
	nearX, nearY := min(max(x, 0), w-1), min(max(y, 0), h-1)
	switch {
	case !insideX && !insideY: // a corner is its own neighbour
		return nearX, nearY, true
	case g.Topology == Sphere:
		return nearY, nearX, true
	}
	return w - 1 - nearX, h - 1 - nearY, true
}

// modulo wraps n onto a side, which may be unbounded.
func modulo(n, side int64) int64 {
	if side == 0 {
		return n
	}
	return (n%side + side) % side
}

// laps counts how often modulo wraps n.
func laps(n, side int64) int64 { return (n - modulo(n, side)) / max(side, 1) }

// grid reads a suffix, after its colon.
func (s *parser) grid() Grid {
	start := s.At
	topology := strings.IndexByte(strings.ToLower(topologyLetters), s.Peek())
	if topology < 0 {
		s.Expected("a grid: P, T, K, C or S")
		return Grid{}
	}
	s.At++
	g := Grid{Topology: Topology(topology)}
	twists := 0
	side := func(what string, sideways bool) int64 {
		length := int64(s.number(what, 0, MaxGridSide))
		at := s.At
		twisted := g.Topology == KleinBottle && s.Take("*")
		var shift int64
		if s.Take("+") {
			shift = int64(s.number("the shift", 0, MaxGridCells))
		} else if s.Take("-") {
			shift = -int64(s.number("the shift", 0, MaxGridCells))
		}
		if length > 0 {
			shift %= length
		}
		switch {
		case shift != 0 && g.Shift != 0:
			s.Fail(at, "only one side can have a shift")
		case shift != 0 && g.Topology == KleinBottle && !twisted:
			s.Fail(at, "a Klein bottle can have a shift only on its twisted side")
		case twisted:
			twists++
			g.Sideways, g.Shift = sideways, min(shift*shift, 1) // every shift is the same as 1
		case shift != 0:
			g.Sideways, g.Shift = sideways, shift
		}
		return length
	}
	g.Cols = side("the grid's width", false)
	g.Rows = g.Cols
	if s.Take(",") {
		g.Rows = side("the grid's height", true)
	}
	s.FailWith(s.End())
	if twists > 1 {
		s.Fail(start, "a Klein bottle has a * after only one side, as in K30*,20")
	} else if g.Topology == KleinBottle && twists == 0 {
		g.Sideways = true // as Golly reads it
	}
	if problem := g.problem(); problem != "" {
		s.Fail(start, "%s", problem)
	}
	if g.IsPlane() {
		return Grid{}
	}
	return g
}
