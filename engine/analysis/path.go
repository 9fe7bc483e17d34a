package analysis

import (
	"cmp"
	"math/big"
	"slices"

	"life/engine/cells"
)

// A Velocity is a displacement in a number of generations, in lowest terms.
type Velocity struct {
	Move   cells.Point
	Period int64
}

// Velocity returns how fast the cycle moves.
func (c Cycle) Velocity() Velocity {
	d := gcd(gcd(c.Move.X, c.Move.Y), c.Period)
	return Velocity{cells.Point{X: c.Move.X / d, Y: c.Move.Y / d}, c.Period / d}
}

// back returns a box that holds r when it is moved back by n generations' travel,
// which need not be a whole number of cells.
func (v Velocity) back(r cells.Rect, n int64) cells.Rect {
	x, y := -v.Move.X*n, -v.Move.Y*n
	return cells.Rect{
		Min: r.Min.Add(cells.Point{X: floorDiv(x, v.Period), Y: floorDiv(y, v.Period)}),
		Max: r.Max.Sub(cells.Point{X: floorDiv(-x, v.Period), Y: floorDiv(-y, v.Period)}),
	}
}

// from returns the direction in which v moves as seen from w.
func (v Velocity) from(w Velocity) cells.Point {
	return times(v.Move, w.Period).Sub(times(w.Move, v.Period))
}

// A Path is a box that moves steadily, and holds an object in all its phases.
type Path struct {
	Box      cells.Rect // now
	Velocity Velocity
}

// After returns the path as it is n generations later.
func (p Path) After(n int64) Path { return Path{p.Velocity.back(p.Box, -n), p.Velocity} }

// Avoids reports whether no cell of p will ever share a neighbour with one of q,
// under a rule of the given range.
func (p Path) Avoids(q Path, reach int) bool {
	return staysApart(p.Box, q.Box, reach, p.Velocity.from(q.Velocity))
}

// staysApart reports whether a keeps more than twice reach from b, however far
// it goes in any mix of the directions. That is so if some line lies between
// them which no direction leads towards, and such a line can be found along an
// axis or a direction.
func staysApart(a, b cells.Rect, reach int, directions ...cells.Point) bool {
	a = a.Grow(2 * int64(reach))
	one := cells.Point{X: 1, Y: 1}
	least, most := a.Min.Sub(b.Max.Sub(one)), a.Max.Sub(one).Sub(b.Min) // from a cell of b to one of a
	separates := func(normal cells.Point) bool {
		nearest := least
		if normal.X < 0 {
			nearest.X = most.X
		}
		if normal.Y < 0 {
			nearest.Y = most.Y
		}
		return dotSign(normal, nearest) > 0 && !slices.ContainsFunc(directions, func(d cells.Point) bool { return dotSign(normal, d) < 0 })
	}
	across := func(d cells.Point) bool {
		return separates(cells.Point{X: -d.Y, Y: d.X}) || separates(cells.Point{X: d.Y, Y: -d.X})
	}
	return across(cells.Point{X: 1}) || across(cells.Point{Y: 1}) || slices.ContainsFunc(directions, across)
}

// dotSign returns the sign of a dot product, which may not fit in 64 bits.
func dotSign(a, b cells.Point) int {
	const safe = 1 << 30
	if uint64(a.X+safe)|uint64(a.Y+safe)|uint64(b.X+safe)|uint64(b.Y+safe) < 2*safe {
		return cmp.Compare(a.X*b.X+a.Y*b.Y, 0)
	}
	x, y := big.NewInt(a.X), big.NewInt(a.Y)
	return x.Add(x.Mul(x, big.NewInt(b.X)), y.Mul(y, big.NewInt(b.Y))).Sign()
}

func times(p cells.Point, n int64) cells.Point { return cells.Point{X: p.X * n, Y: p.Y * n} }

func floorDiv(a, b int64) int64 { return (a - modulo(a, b)) / b }

func modulo(a, b int64) int64 { return (a%b + b) % b }

func gcd(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return max(a, -a)
}

// lcm returns 0 if either number is, or if the result would be past 2^62.
func lcm(a, b int64) int64 {
	if a == 0 || b == 0 || a/gcd(a, b) > 1<<62/b {
		return 0
	}
	return a / gcd(a, b) * b
}
