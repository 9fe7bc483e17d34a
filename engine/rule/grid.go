package rule

import (
	"fmt"

	"life/internal/integer"
	"life/internal/plural"
)

// Limits on a grid. They exist because a finite grid is stored whole while it runs.
const (
	MaxGridSide  = 1 << 20
	MaxGridCells = 1 << 30
)

// A Topology says what lies beyond a grid's edges.
type Topology uint8

// The topologies, in the order of their letters in a suffix: P, T, K, C and S.
const (
	DeadEdges    Topology = iota // every cell beyond the edges is dead
	Torus                        // opposite edges join
	KleinBottle                  // opposite edges join, one pair reversed
	CrossSurface                 // opposite edges join, both pairs reversed
	Sphere                       // top joins left, and bottom joins right
)

const topologyLetters = "PTKCS"

// A Grid is the space that a pattern lives in. Its top-left cell is (0, 0).
// The zero Grid is the unbounded plane.
type Grid struct {
	Topology   Topology
	Cols, Rows int64 // 0 is unbounded on that axis

	// One pair of joined edges can be shifted, and a Klein bottle also reverses that
	// pair. It is the left and right edges if Sideways is set, and otherwise the top and bottom.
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
	var join string // how the special pair of edges is joined, such as "*+1"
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

// problem says what is wrong with g. It returns "" if nothing is.
func (g Grid) problem() string {
	shiftedLength := g.Cols
	if g.Sideways {
		shiftedLength = g.Rows
	}
	sidesFit := min(g.Cols, g.Rows) >= 0 && max(g.Cols, g.Rows) <= MaxGridSide
	shifted := g.Shift != 0
	canBeUnbounded := (g.Topology == DeadEdges || g.Topology == Torus) && !shifted
	switch {
	case !sidesFit || g.Cols*g.Rows > MaxGridCells:
		return fmt.Sprintf("a grid of %s is past the limit of %d cells a side and %d in all",
			plural.Size(g.Rows, g.Cols), MaxGridSide, MaxGridCells)
	case !g.Finite() && !canBeUnbounded:
		return "only dead edges and a torus with no shift can have an unbounded side"
	case g.Topology == Sphere && g.Cols != g.Rows:
		return "a sphere must be square"
	case shifted && g.Topology != Torus && g.Topology != KleinBottle:
		return "only a torus or a Klein bottle can have a shift"
	case shifted && g.Topology == KleinBottle && shiftedLength%2 != 0:
		return "a Klein bottle can have a shift only on a side of even length"
	}
	return ""
}

// Locate returns the cell of the grid that is seen at (x, y), which may lie
// beyond its edges. It reports false if no cell is seen there.
func (g Grid) Locate(x, y int64) (gridX, gridY int64, ok bool) {
	insideX := x == modulo(x, g.Cols)
	insideY := y == modulo(y, g.Rows)
	switch {
	case insideX && insideY:
		return x, y, true
	case g.Topology == DeadEdges:
		return 0, 0, false
	case g.Sideways:
		// With the axes exchanged, the special pair of edges is the top and bottom.
		g.Cols, g.Rows = g.Rows, g.Cols
		g.Sideways = false
		gridY, gridX, ok = g.Locate(y, x)
		return gridX, gridY, ok
	case g.Topology == Torus:
		return modulo(x+laps(y, g.Rows)*g.Shift, g.Cols), modulo(y, g.Rows), true
	case g.Topology == KleinBottle:
		if laps(y, g.Rows)%2 != 0 {
			x = g.Cols - 1 - g.Shift - x
		}
		return modulo(x, g.Cols), modulo(y, g.Rows), true
	}

	// A sphere and a cross-surface only run rules of range 1, so (x, y) is just past an edge.
	edgeX := min(max(x, 0), g.Cols-1)
	edgeY := min(max(y, 0), g.Rows-1)
	switch {
	case !insideX && !insideY: // A corner cell is its own diagonal neighbour.
		return edgeX, edgeY, true
	case g.Topology == Sphere:
		return edgeY, edgeX, true
	}
	return g.Cols - 1 - edgeX, g.Rows - 1 - edgeY, true
}

// modulo wraps n onto a side of the given length. A length of 0 is unbounded, and leaves n as it is.
func modulo(n, length int64) int64 {
	if length == 0 {
		return n
	}
	return integer.Modulo(n, length)
}

// laps returns how many times modulo wraps n round the side. It is negative if n is.
func laps(n, length int64) int64 { return (n - modulo(n, length)) / max(length, 1) }
