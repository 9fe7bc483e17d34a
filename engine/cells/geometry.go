package cells

import "errors"

// MaxCoordinate bounds every cell's distance from the axes. It leaves room for
// a pattern to travel at light speed for 10^18 generations, and keeps sums and
// differences of coordinates clear of overflow.
const MaxCoordinate = 1 << 60

// ErrTooFar is the error for a cell beyond [MaxCoordinate].
var ErrTooFar = errors.New("the pattern reaches past the limit of 2^60 cells from the origin")

// Everywhere returns the rectangle of all valid coordinates.
func Everywhere() Rect {
	return Rect{Point{-MaxCoordinate, -MaxCoordinate}, Point{MaxCoordinate, MaxCoordinate}}
}

// A Point is a cell's position. X grows to the right and Y grows downward.
type Point struct{ X, Y int64 }

// Add returns p moved by q.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Sub returns the displacement from q to p.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// In reports whether p lies in r.
func (p Point) In(r Rect) bool {
	return r.Min.X <= p.X && p.X < r.Max.X && r.Min.Y <= p.Y && p.Y < r.Max.Y
}

// A Rect is half-open: it holds Min and stops short of Max.
type Rect struct{ Min, Max Point }

// Box returns the rectangle of the given size whose top-left cell is (x, y).
func Box(x, y, cols, rows int64) Rect { return Rect{Point{x, y}, Point{x + cols, y + rows}} }

// Cols returns r's width.
func (r Rect) Cols() int64 { return r.Max.X - r.Min.X }

// Rows returns r's height.
func (r Rect) Rows() int64 { return r.Max.Y - r.Min.Y }

// Empty reports whether r holds no cell.
func (r Rect) Empty() bool { return r.Min.X >= r.Max.X || r.Min.Y >= r.Max.Y }

// Exceeds reports whether r holds more than n cells, without overflowing.
func (r Rect) Exceeds(n int64) bool { return !r.Empty() && r.Cols() > n/r.Rows() }

// Add returns r moved by p.
func (r Rect) Add(p Point) Rect { return Rect{r.Min.Add(p), r.Max.Add(p)} }

// Grow returns r with a margin of n cells on every side.
func (r Rect) Grow(n int64) Rect { return Rect{r.Min.Sub(Point{n, n}), r.Max.Add(Point{n, n})} }

// In reports whether every cell of r lies in s.
func (r Rect) In(s Rect) bool {
	if r.Empty() {
		return true
	}
	return s.Min.X <= r.Min.X && r.Max.X <= s.Max.X && s.Min.Y <= r.Min.Y && r.Max.Y <= s.Max.Y
}

// Union returns the smallest rectangle that holds both r and s.
func (r Rect) Union(s Rect) Rect {
	switch {
	case r.Empty():
		return s
	case s.Empty():
		return r
	}
	return Rect{
		Point{min(r.Min.X, s.Min.X), min(r.Min.Y, s.Min.Y)},
		Point{max(r.Max.X, s.Max.X), max(r.Max.Y, s.Max.Y)},
	}
}

// Intersect returns the cells that r and s share, or the zero Rect.
func (r Rect) Intersect(s Rect) Rect {
	shared := Rect{
		Point{max(r.Min.X, s.Min.X), max(r.Min.Y, s.Min.Y)},
		Point{min(r.Max.X, s.Max.X), min(r.Max.Y, s.Max.Y)},
	}
	if shared.Empty() {
		return Rect{}
	}
	return shared
}

// An Orientation is one of the eight symmetries of a square. Zero is the identity.
type Orientation uint8

// Orientations is how many there are: range over it to visit each.
const Orientations Orientation = 8

// Each orientation is a set of these, applied in this order.
const (
	FlipX Orientation = 1 << iota
	FlipY
	Transpose
)

// Apply returns where o takes the cell p. It turns about the top-left corner
// of the cell (0, 0), so a flip exchanges columns 0 and -1.
func (o Orientation) Apply(p Point) Point {
	if o&FlipX != 0 {
		p.X = -1 - p.X
	}
	if o&FlipY != 0 {
		p.Y = -1 - p.Y
	}
	if o&Transpose != 0 {
		p.X, p.Y = p.Y, p.X
	}
	return p
}
