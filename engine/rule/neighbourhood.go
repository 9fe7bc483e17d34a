package rule

import (
	"fmt"
	"math"
	"math/bits"
	"strings"
)

// A Shape is the outline of a neighbourhood.
type Shape uint8

// The shapes of neighbourhoods. A hexagonal grid is stored as a square one in which the
// cells to the NE and SW are not neighbours.
const (
	Square      Shape = iota // Moore's
	Diamond                  // von Neumann's
	Circle                   // closer than the range plus a half
	Hexagon                  // a square without its NE and SW corners
	Euclidean                // no further than the range
	OddSquares               // the squares of a chessboard that have the other colour
	EvenSquares              // the squares of a chessboard that have the cell's own colour
	Cross                    // the cell's row and column
	Saltire                  // the cell's diagonals
	Star                     // a cross and a saltire
	Hash                     // the rows and columns beside the cell's own
	Asterisk                 // the three axes of a hexagon
	Tripod                   // north, west and south-east
	Custom                   // the cells of a mask
)

// shapeLetters has the letter of each Shape, which follows N in a rule such as R2,C0,S1,B2,NM.
const shapeLetters = "MNCH2BD+X*#A3@"

const hexDigits = "0123456789abcdef"

// A Neighbourhood is the cells around a cell that a rule counts.
type Neighbourhood struct {
	Shape Shape
	Range int
	// Mask is empty unless the shape is [Custom]. It is lower-case hex digits, with a bit
	// for each cell within the range, in reading order. The middle cell has no bit.
	Mask string
}

// Has reports whether the cell at an offset is a neighbour. A cell is not its own neighbour.
func (n Neighbourhood) Has(dx, dy int) bool {
	x, y := max(dx, -dx), max(dy, -dy)
	if x > n.Range || y > n.Range || x+y == 0 {
		return false
	}
	switch n.Shape {
	case OddSquares:
		return (x+y)%2 == 1
	case EvenSquares:
		return (x+y)%2 == 0
	case Cross:
		return x == 0 || y == 0
	case Saltire:
		return x == y
	case Star:
		return x == 0 || y == 0 || x == y
	case Hash:
		return x == 1 || y == 1
	case Asterisk:
		return x == 0 || y == 0 || dx == dy
	case Tripod:
		north := dx == 0 && dy < 0
		west := dy == 0 && dx < 0
		southEast := dx == dy && dx > 0
		return north || west || southEast
	case Custom:
		return n.maskHas(dx, dy)
	default:
		left, right := n.Row(dy)
		return left <= dx && dx <= right
	}
}

func (n Neighbourhood) maskHas(dx, dy int) bool {
	side := 2*n.Range + 1
	bit := (dy+n.Range)*side + dx + n.Range
	if middle := side * side / 2; bit > middle {
		bit-- // The middle cell has no bit.
	}
	digit := strings.IndexByte(hexDigits, n.Mask[bit/4])
	return digit&(0b1000>>(bit%4)) != 0
}

// Row returns the first and last columns of a cell's neighbourhood in the row dy below
// the cell, as offsets from it. The shapes after [Euclidean] have gaps in their rows, so
// for them Row returns the whole range, and [Neighbourhood.Has] must pick out the cells.
func (n Neighbourhood) Row(dy int) (left, right int) {
	reach := n.Range
	switch n.Shape {
	case Diamond:
		reach -= max(dy, -dy)
	case Circle:
		reach = int(math.Sqrt(float64(n.Range*(n.Range+1) - dy*dy)))
	case Euclidean:
		reach = int(math.Sqrt(float64(n.Range*n.Range - dy*dy)))
	case Hexagon:
		return -reach + max(dy, 0), reach + min(dy, 0)
	default:
	}
	return -reach, reach
}

// Size returns how many neighbours a cell has, not counting itself.
func (n Neighbourhood) Size() (size int) {
	switch n.Shape {
	case OddSquares, EvenSquares:
		return 2 * n.Range * (n.Range + 1)
	case Cross, Saltire:
		return 4 * n.Range
	case Star, Hash:
		return 8 * n.Range
	case Asterisk:
		return 6 * n.Range
	case Tripod:
		return 3 * n.Range
	case Custom:
		for _, digit := range n.Mask {
			size += bits.OnesCount(uint(strings.IndexRune(hexDigits, digit)))
		}
		return size
	default:
		for dy := -n.Range; dy <= n.Range; dy++ {
			left, right := n.Row(dy)
			size += right - left + 1
		}
		return size - 1
	}
}

// maskLength returns how many digits n's mask has.
func (n Neighbourhood) maskLength() int {
	if n.Shape != Custom {
		return 0
	}
	return n.Range * (n.Range + 1)
}

func (n Neighbourhood) check() error {
	switch {
	case n.Range < 1 || n.Range > MaxRange:
		return &Error{Problem: fmt.Sprintf("the range must be from 1 to %d, not %d", MaxRange, n.Range)}
	case n.Shape > Custom:
		return &Error{Problem: fmt.Sprintf("there is no shape %d", n.Shape)}
	case len(n.Mask) != n.maskLength() || strings.Trim(n.Mask, hexDigits) != "":
		return &Error{Problem: fmt.Sprintf("the neighbourhood's mask must be %d lower-case hex digits", n.maskLength())}
	}
	return nil
}

// canonical returns the first shape that has the same cells as n. At small ranges, several do.
func (n Neighbourhood) canonical() Neighbourhood {
	size := n.Size()
	for shape := range n.Shape {
		other := Neighbourhood{Shape: shape, Range: n.Range}
		if other.Size() == size && other.includes(n) {
			return other
		}
	}
	return n
}

func (n Neighbourhood) includes(other Neighbourhood) bool {
	for dy := -n.Range; dy <= n.Range; dy++ {
		for dx := -n.Range; dx <= n.Range; dx++ {
			if other.Has(dx, dy) && !n.Has(dx, dy) {
				return false
			}
		}
	}
	return true
}

// arrangement returns the bits of a 3×3 arrangement that are neighbours.
func (n Neighbourhood) arrangement() (mask uint) {
	for i := range 9 {
		mask <<= 1
		if n.Has(i%3-1, i/3-1) {
			mask++
		}
	}
	return mask
}

// notation returns the last part of a range rule, such as "NM".
func (n Neighbourhood) notation() string { return "N" + shapeLetters[n.Shape:n.Shape+1] + n.Mask }
