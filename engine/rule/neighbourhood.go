package rule

import (
	"fmt"
	"math"
	"math/bits"
	"strings"
)

// A Shape is the outline of a neighbourhood.
type Shape uint8

// The shapes of neighbourhoods. Those that are hexagonal leave out NE and SW.
const (
	Square      Shape = iota // Moore's
	Diamond                  // von Neumann's
	Circle                   // closer than the range plus a half
	Hexagon                  // a square without its NE and SW corners
	Euclidean                // no further than the range
	OddSquares               // of a chessboard, those of the other colour
	EvenSquares              // and those of the cell's own
	Cross                    // the cell's row and column
	Saltire                  // its diagonals
	Star                     // a cross and a saltire
	Hash                     // the rows and columns beside its own
	Asterisk                 // the three axes of a hexagon
	Tripod                   // north, west and south-east
	Custom                   // the cells of a mask
)

// shapeLetters holds the letter that follows N, by Shape.
const shapeLetters = "MNCH2BD+X*#A3@"

const hexDigits = "0123456789abcdef"

// A Neighbourhood is the cells around a cell that a rule counts.
type Neighbourhood struct {
	Shape Shape
	Range int
	// Mask is for [Custom] alone. It has a bit for each cell within the range but
	// the middle one, in reading order, as lower-case hex digits.
	Mask string
}

// Has reports whether the cell at an offset is a neighbour. No cell is its own.
func (n Neighbourhood) Has(dx, dy int) bool {
	r, x, y := n.Range, max(dx, -dx), max(dy, -dy)
	if x > r || y > r || x+y == 0 {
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
		return dx == 0 && dy < 0 || dy == 0 && dx < 0 || dx == dy && dx > 0
	case Custom:
		i := (dy+r)*(2*r+1) + dx + r
		if i > 2*r*(r+1) {
			i--
		}
		return strings.IndexByte(hexDigits, n.Mask[i/4])<<(i%4)&8 != 0
	default:
		left, right := n.Row(dy)
		return left <= dx && dx <= right
	}
}

// Row returns the first and last columns, relative to a cell, of its
// neighbourhood in the row dy below it. For the shapes after [Euclidean], which
// have gaps, it is the whole range: [Neighbourhood.Has] tells their cells.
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

// Size returns how many neighbours a cell has, itself left out.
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

// canonical returns the first shape that has n's cells.
func (n Neighbourhood) canonical() Neighbourhood {
	size := n.Size()
	for shape := range n.Shape {
		if other := (Neighbourhood{Shape: shape, Range: n.Range}); other.Size() == size && other.includes(n) {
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

// notation returns the last part of a range rule.
func (n Neighbourhood) notation() string { return "N" + shapeLetters[n.Shape:n.Shape+1] + n.Mask }

// refusedShapes names the neighbourhoods that Golly has and we lack, by letter.
var refusedShapes = map[byte]string{'l': "triangular", 'w': "weighted", 'g': "Gaussian weighted"}

// shape reads what follows the N of a range rule.
func (s *parser) shape(n *Neighbourhood) {
	shape := strings.IndexByte(strings.ToLower(shapeLetters), s.Peek())
	if shape < 0 {
		s.refuseShape()
		s.Expected("one of the neighbourhoods " + strings.Join(strings.Split(shapeLetters, ""), " "))
		return
	}
	s.At++
	n.Shape = Shape(shape)
	if n.Shape != Custom {
		return
	}
	rest := s.Rest()
	digits := len(rest) - len(strings.TrimLeft(string(rest), hexDigits+"ABCDEF"))
	if digits != n.maskLength() {
		s.Fail(s.At+min(digits, n.maskLength()), "N@ takes %d hex digits at range %d, not %d", n.maskLength(), n.Range, digits)
		return
	}
	n.Mask = strings.ToLower(string(rest[:digits]))
	s.At += digits
	s.Take("H") // asks viewers to draw hexagons, and changes no cell's future
	s.refuseShape()
}

func (s *parser) refuseShape() {
	if name, ok := refusedShapes[s.Peek()]; ok {
		s.unsupported(name + " neighbourhoods")
	}
}
