package ruletable

// A Diagram gives a cell's next state by asking for the state of one cell after another.
//
// A node is an offset in Nodes, where it has an entry for each state. The entry is the
// node that asks the next question or, after the last question, the answer. The root is node 0.
//
// Some tables would need too many nodes. The Diagram of such a table has none, and only
// [Diagram.Next] works on it, by searching the table's transitions for each cell.
type Diagram struct {
	Nodes    []uint32
	Corners  bool // whether it asks about the diagonal neighbours
	states   int
	fallback fallback // nil if there are nodes
}

// A fallback is a slower form of a table, for when its diagram would be too large.
type fallback interface {
	// next returns the next state of the centre, given the state in each place.
	next(cells [9]uint8) uint8
	// size returns about how many bytes it holds.
	size() int
}

var corners = []int{northWest, northEast, southWest, southEast}

// questions returns the places that a diagram asks about, in order. The centre comes first
// because most transitions are for one state of it. If it came last, the nodes would have
// to follow the transitions of every state at once, and there would be far more of them.
func questions(withCorners bool) []int {
	if withCorners {
		return []int{centre, northWest, northEast, southWest, southEast, north, west, east, south}
	}
	return []int{centre, north, west, east, south}
}

// Next returns the next state of the cell in the middle of three rows of three.
func (d *Diagram) Next(above, row, below *[3]uint8) uint8 {
	if d.fallback != nil {
		return d.fallback.next([9]uint8{
			above[0], above[1], above[2],
			row[0], row[1], row[2],
			below[0], below[1], below[2],
		})
	}
	if d.Corners {
		return d.Next8(above, row, below)
	}
	return d.Next4(above, row, below)
}

// The next two methods run for every cell that is stepped. Their look-ups are nested because
// the compiler inlines only small functions, and a statement for each would be too large.

// Next4 is [Diagram.Next] for a diagram that has nodes, and no corners.
func (d *Diagram) Next4(above, row, below *[3]uint8) uint8 {
	n := d.Nodes
	return uint8(n[n[n[n[n[row[1]]+uint32(above[1])]+uint32(row[0])]+uint32(row[2])]+uint32(below[1])])
}

// Next8 is [Diagram.Next] for a diagram that has nodes and corners.
func (d *Diagram) Next8(above, row, below *[3]uint8) uint8 {
	n := d.Nodes
	afterCorners := n[n[n[n[n[row[1]]+uint32(above[0])]+uint32(above[2])]+uint32(below[0])]+uint32(below[2])]
	return uint8(n[n[n[n[afterCorners+uint32(above[1])]+uint32(row[0])]+uint32(row[2])]+uint32(below[1])])
}
