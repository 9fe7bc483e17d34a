package analysis

import (
	"cmp"
	"math/big"
	"slices"

	"life/engine/cells"
	"life/internal/geometry"
	"life/internal/integer"
)

// A Velocity is a displacement in a number of generations, in lowest terms.
//
// Deprecated: It serves the proofs of this package. Use the Move and Period of a [Cycle].
type Velocity struct {
	Move   cells.Point
	Period int64
}

// Velocity returns how fast the cycle moves.
//
// Deprecated: Use the cycle's Move and Period, or [Cycle.Speed].
func (c Cycle) Velocity() Velocity {
	divisor := integer.GCD(integer.GCD(c.Move.X, c.Move.Y), c.Period)
	if divisor == 0 {
		// The zero Cycle, which stands for no cycle, has nothing to reduce.
		return Velocity{}
	}
	return Velocity{cells.Point{X: c.Move.X / divisor, Y: c.Move.Y / divisor}, c.Period / divisor}
}

// back returns a box that holds r when it is moved back by n generations' travel,
// which need not be a whole number of cells.
func (v Velocity) back(r cells.Rect, n int64) cells.Rect {
	if v.Period == 0 {
		// The zero Velocity stands still.
		return r
	}
	x, y := -v.Move.X*n, -v.Move.Y*n
	return cells.Rect{
		Min: r.Min.Add(cells.Point{X: integer.Quotient(x, v.Period), Y: integer.Quotient(y, v.Period)}),
		Max: r.Max.Sub(cells.Point{X: integer.Quotient(-x, v.Period), Y: integer.Quotient(-y, v.Period)}),
	}
}

// relativeTo returns the direction in which v moves as seen from w.
func (v Velocity) relativeTo(w Velocity) cells.Point {
	return geometry.Times(v.Move, w.Period).Sub(geometry.Times(w.Move, v.Period))
}

// A Path is a box that moves steadily, and holds an object in all its phases.
//
// Deprecated: It serves the proofs of this package. Use [Foresee] to learn whether objects meet.
type Path struct {
	Box      cells.Rect // now
	Velocity Velocity
}

// After returns the path as it is n generations later.
func (p Path) After(n int64) Path { return Path{p.Velocity.back(p.Box, -n), p.Velocity} }

// Avoids reports whether no cell of p will ever share a neighbour with one of q,
// under a rule of the given range.
func (p Path) Avoids(q Path, reach int) bool {
	return staysApart(p.Box, q.Box, reach, p.Velocity.relativeTo(q.Velocity))
}

// staysApart reports whether a keeps more than twice reach from b, however far it
// goes in any mix of the directions.
//
// That is so if a line lies between the boxes, and no direction leads towards it.
// If there is such a line, there is one along an axis or along one of the directions.
func staysApart(a, b cells.Rect, reach int, directions ...cells.Point) bool {
	a = a.Grow(2 * int64(reach))
	// These bound the displacements from a cell of b to a cell of a.
	one := cells.Point{X: 1, Y: 1}
	least := a.Min.Sub(b.Max.Sub(one))
	most := a.Max.Sub(one).Sub(b.Min)

	// The normal is at right angles to the line, and points from b towards a.
	separates := func(normal cells.Point) bool {
		nearest := least
		if normal.X < 0 {
			nearest.X = most.X
		}
		if normal.Y < 0 {
			nearest.Y = most.Y
		}
		approaches := func(d cells.Point) bool { return dotSign(normal, d) < 0 }
		return dotSign(normal, nearest) > 0 && !slices.ContainsFunc(directions, approaches)
	}
	hasLineAlong := func(d cells.Point) bool {
		return separates(cells.Point{X: -d.Y, Y: d.X}) || separates(cells.Point{X: d.Y, Y: -d.X})
	}
	if hasLineAlong(cells.Point{X: 1}) || hasLineAlong(cells.Point{Y: 1}) {
		return true
	}
	return slices.ContainsFunc(directions, hasLineAlong)
}

// dotSign returns the sign of a dot product, which may not fit in 64 bits.
func dotSign(a, b cells.Point) int {
	const safe = 1 << 30
	small := cells.Box(-safe, -safe, 2*safe, 2*safe)
	if a.In(small) && b.In(small) {
		return cmp.Compare(a.X*b.X+a.Y*b.Y, 0)
	}
	x := new(big.Int).Mul(big.NewInt(a.X), big.NewInt(b.X))
	y := new(big.Int).Mul(big.NewInt(a.Y), big.NewInt(b.Y))
	return x.Add(x, y).Sign()
}

func abs(n int64) int64 { return max(n, -n) }

// lcm returns the least common multiple. It returns 0 if either number is 0, or if
// the result would be past 2^62.
func lcm(a, b int64) int64 {
	if a == 0 || b == 0 || a/integer.GCD(a, b) > 1<<62/b {
		return 0
	}
	return a / integer.GCD(a, b) * b
}
