package cells

import "math/bits"

// A State is what a cell holds. States above Alive are the stages of decay,
// or whatever a rule table makes of them.
type State uint8

// The states of a two-state rule.
const (
	Dead State = iota
	Alive
)

// MaxPlanes is how many bit planes the highest State needs.
const MaxPlanes = 9

// Bits returns s as it is stored, bit p for plane p. Plane 0 marks live cells,
// which are all that neighbours see; the planes above it count decay in binary.
func (s State) Bits() uint {
	if s <= Alive {
		return uint(s)
	}
	return uint(s-1) << 1
}

// PlanesFor returns how many bit planes a rule with this many states needs.
func PlanesFor(states int) int { return bits.Len(State(states - 1).Bits()) }

// StateOf is the inverse of [State.Bits].
func StateOf(planeBits uint) State {
	if planeBits <= 1 {
		return State(planeBits)
	}
	return State(planeBits>>1) + 1
}

// highestIn returns the highest state in one word of each plane. It goes down from the
// top plane, and keeps only the cells that have the highest bits so far.
func highestIn(word []uint64) State {
	var planeBits uint
	candidates := ^uint64(0)
	for p := len(word) - 1; p >= 0; p-- {
		if candidates&word[p] != 0 {
			candidates &= word[p]
			planeBits |= 1 << p
		}
	}
	return StateOf(planeBits)
}

// A Span is a stretch of one row, 64 cells a word. Bit i of word j, in every
// plane, belongs to the cell i+64j to the right of Start.
type Span struct {
	Start  Point
	Planes [][]uint64 // of equal length; see [State.Bits]
}

// Len returns the span's length in words.
func (s Span) Len() int { return len(s.Planes[0]) }

// Occupied returns the cells of word j that are not dead.
func (s Span) Occupied(j int) uint64 {
	var word uint64
	for _, plane := range s.Planes {
		word |= plane[j]
	}
	return word
}

// State returns the state of the cell i to the right of Start.
func (s Span) State(i int) State {
	var planeBits uint
	for p, plane := range s.Planes {
		planeBits |= uint(plane[i>>6]>>(i&63)&1) << p
	}
	return StateOf(planeBits)
}

// Paint adds one plane of s to row, a line of bits whose first cell is in
// column left. Cells beyond either end of row are left out.
func (s Span) Paint(row []uint64, left int64, plane int) {
	if plane >= len(s.Planes) {
		return
	}
	offset := s.Start.X - left
	at := offset >> 6
	shift := uint(offset & 63)
	var carry uint64
	// A negative index is huge as a uint64, so each comparison checks both ends of row.
	for _, word := range s.Planes[plane] {
		if uint64(at) < uint64(len(row)) {
			row[at] |= word<<shift | carry
		}
		carry = word >> (64 - shift)
		at++
	}
	if uint64(at) < uint64(len(row)) {
		row[at] |= carry
	}
}

func (s Span) isEmpty() bool {
	for j := range s.Len() {
		if s.Occupied(j) != 0 {
			return false
		}
	}
	return true
}

// inState returns the cells of word j that hold the given state.
func (s Span) inState(j int, state State) uint64 {
	match := ^uint64(0)
	want := state.Bits()
	for p, plane := range s.Planes {
		// This is all ones if the state's bit is 0, and so inverts the plane without a branch.
		invert := uint64(want>>p&1) - 1
		match &= plane[j] ^ invert
	}
	return match
}

// A Run is a stretch of one row whose cells share a state.
type Run struct {
	Start Point
	Len   int64
	State State
}

// runs yields the span's longest runs of cells that are not dead. It returns false if
// yield has asked it to stop.
func (s Span) runs(yield func(Run) bool) bool {
	var open Run // the latest run, which the next word may continue
	for j := range s.Len() {
		for rest := s.Occupied(j); rest != 0; {
			first := bits.TrailingZeros64(rest)
			state := Alive
			same := rest // the word's cells that have this state
			if len(s.Planes) > 1 {
				state = s.State(j<<6 + first)
				same = s.inState(j, state)
			}
			length := bits.TrailingZeros64(^(same >> first))
			rest &= ^uint64(0) << (first + length)
			x := s.Start.X + int64(j<<6+first)
			if state == open.State && x == open.Start.X+open.Len {
				open.Len += int64(length)
				continue
			}
			if open.Len > 0 && !yield(open) {
				return false
			}
			open = Run{Point{x, s.Start.Y}, int64(length), state}
		}
	}
	return open.Len == 0 || yield(open)
}

// A clipper cuts spans to a range of columns, reusing its buffers.
type clipper struct{ planes [][]uint64 }

// clip returns the part of s in columns left up to right, if any.
func (c *clipper) clip(s Span, left, right int64) (Span, bool) {
	// The range is measured in cells from the span's start.
	from, to := left-s.Start.X, right-s.Start.X
	length := int64(s.Len()) << 6
	if from <= 0 && to >= length {
		return s, true
	}
	from, to = max(from, 0), min(to, length)
	if from >= to {
		return Span{}, false
	}
	if c.planes == nil {
		c.planes = make([][]uint64, len(s.Planes))
	}
	for p, plane := range s.Planes {
		c.planes[p] = append(c.planes[p][:0], plane[from>>6:(to+63)>>6]...)
		words := c.planes[p]
		words[0] &= ^uint64(0) << (from & 63)
		words[len(words)-1] &= ^uint64(0) >> (-to & 63)
	}
	return Span{Point{s.Start.X + from&^63, s.Start.Y}, c.planes}, true
}
