package changes

import (
	"cmp"
	"iter"
	"math/bits"
	"slices"
	"unsafe"

	"life/engine/cells"
	"life/engine/internal/lookup"
	"life/engine/internal/memory"
	"life/engine/rule"
	"life/internal/integer"
)

const (
	pitch = lookup.PatchSide // the cells from one row of a patch to the next
	side  = pitch - 2        // the side of the square that a tile owns
)

// inside is all of a patch but the ring at its edge.
var inside = lookup.MaskOf(cells.Box(1, 1, side, side))

// A tile owns the cells of a patch, except for the ring at its edge. The ring holds
// copies of cells that other tiles own.
type tile struct {
	lookup.Patch // It is awake for as long as the tile is among the active ones.

	isPacked bool // whether packed is up to date
	tally    tally
	packed   []uint64     // the cells that it owns as bit planes: for each word of a mask, a word of each plane
	own      *lookup.Mask // the cells inside it that are on the grid
	copies   []edgeCopy
	around   [9]*tile    // its neighbours by direction; see [offsetOf]
	at       cells.Point // its place, counted in tiles
}

// markChanged notes that the tile's packed cells and tally are out of date.
func (t *tile) markChanged() {
	t.isPacked = false
	t.tally.fresh = false
}

// An edgeCopy says where a cell at the edge of a grid is seen beyond an edge.
type edgeCopy struct {
	cell int
	to   cells.Point
}

// A store holds the tiles.
type store struct {
	limit  memory.Limit
	grid   rule.Grid
	area   cells.Rect
	tiles  map[cells.Point]*tile
	list   []*tile // the same tiles, for going through them quickly
	active []*tile // those in which a cell has changed
	copies int     // how many edge copies all the tiles have room for
	swept  int     // how many tiles were left when empty ones were last freed
}

// offsetOf returns the step in a direction. Directions number the cells of a 3×3 square
// in reading order, so 0 is north-west, 4 is the centre, and 8-d is the opposite of d.
func offsetOf(direction int) cells.Point {
	return cells.Point{X: int64(direction%3 - 1), Y: int64(direction/3 - 1)}
}

func inReadingOrder(a, b *tile) int {
	return cmp.Or(cmp.Compare(a.at.Y, b.at.Y), cmp.Compare(a.at.X, b.at.X))
}

// corner returns where the first cell of the patch lies.
func (t *tile) corner() cells.Point { return cells.Point{X: t.at.X*side - 1, Y: t.at.Y*side - 1} }

// locate returns the tile that owns a cell, and the cell's place in it.
func locate(p cells.Point) (at cells.Point, cell int) {
	column, x := integer.Divide(p.X, side)
	row, y := integer.Divide(p.Y, side)
	return cells.Point{X: column, Y: row}, int((y+1)*pitch + x + 1)
}

// tileAt returns the tile at a place, and makes it if there is none.
func (s *store) tileAt(at cells.Point) *tile {
	if t := s.tiles[at]; t != nil {
		return t
	}
	t := &tile{at: at, own: &inside}
	for direction := range t.around {
		if neighbour := s.tiles[at.Add(offsetOf(direction))]; neighbour != nil {
			t.around[direction] = neighbour
			neighbour.around[8-direction] = t
		}
	}
	s.tiles[at] = t
	s.list = append(s.list, t)

	box := cells.Box(at.X*side, at.Y*side, side, side)
	touchesEdge := !s.grid.IsPlane() && !box.Grow(1).In(s.area)
	if touchesEdge {
		t.own = new(lookup.MaskOf(box.Intersect(s.area).Add(cells.Point{}.Sub(t.corner()))))
		s.findCopies(t)
	}
	return t
}

// findCopies lists the places beyond the grid's edges where t's cells are seen. If a cell
// sees a neighbour across an edge, that neighbour sees the cell too. So it is enough to
// look back from each such neighbour.
func (s *store) findCopies(t *tile) {
	for cell := range len(t.Cells) {
		if !t.own.Has(cell) {
			continue
		}
		p := t.corner().Add(cells.Point{X: int64(cell % pitch), Y: int64(cell / pitch)})
		found := map[cells.Point]bool{}
		for _, neighbour := range s.acrossEdges(p) {
			for beyond, seen := range s.acrossEdges(neighbour) {
				if seen == p && !found[beyond] {
					found[beyond] = true
					t.copies = append(t.copies, edgeCopy{cell, beyond})
				}
			}
		}
	}
	s.copies += cap(t.copies)
}

// acrossEdges yields each place beside p that is beyond the grid, and the cell that is seen there.
func (s *store) acrossEdges(p cells.Point) iter.Seq2[cells.Point, cells.Point] {
	return func(yield func(beyond, seen cells.Point) bool) {
		for direction := range 9 {
			beyond := p.Add(offsetOf(direction))
			if beyond.In(s.area) {
				continue
			}
			if x, y, ok := s.grid.Locate(beyond.X, beyond.Y); ok && !yield(beyond, cells.Point{X: x, Y: y}) {
				return
			}
		}
	}
}

func (s *store) wake(t *tile) {
	if !t.Awake {
		t.Awake = true
		t.markChanged()
		s.active = append(s.active, t)
	}
}

func (s *store) put(t *tile, cell int, state uint8) {
	s.wake(t)
	t.Put(cell, state)
}

// share copies the changes in the active tiles to wherever else those cells are seen.
func (s *store) share() {
	if s.copies > 0 {
		s.shareAcrossEdges()
	}
	for _, t := range s.active {
		t.markChanged()
		const inner = 1<<(pitch-1) - 2 // the bits of a row or a column, without its two ends
		if rows := t.West & inner; rows != 0 {
			s.shareColumn(t, rows, 1, -1)
		}
		if rows := t.East & inner; rows != 0 {
			s.shareColumn(t, rows, side, 1)
		}
		if columns := t.Changed[0] >> pitch & inner; columns != 0 {
			above := s.wakeNeighbour(t, 0, -1)
			*above.row(side + 1) = *t.row(1)
			above.Changed[len(above.Changed)-1] |= columns << pitch
		}
		if columns := t.Changed[len(t.Changed)-1] & inner; columns != 0 {
			below := s.wakeNeighbour(t, 0, 1)
			*below.row(0) = *t.row(side)
			below.Changed[0] |= columns
		}
	}
}

func (s *store) shareAcrossEdges() {
	for _, t := range s.active {
		for _, c := range t.copies {
			if t.Changed.Has(c.cell) {
				at, cell := locate(c.to)
				s.put(s.tileAt(at), cell, t.Cells[c.cell])
			}
		}
	}
}

// row returns row y of the patch, without its ends.
func (t *tile) row(y int) *[side]uint8 { return (*[side]uint8)(t.Cells[y*pitch+1:]) }

// shareColumn copies some rows of column x to the ring of the tile dx away. The cells at
// the top and the bottom of the column are seen by a diagonal neighbour too.
func (s *store) shareColumn(t *tile, rows uint32, x, dx int) {
	to := x - side*dx
	if rows>>1&1 != 0 {
		s.wakeNeighbour(t, dx, -1).Put((side+1)*pitch+to, t.Cells[pitch+x])
	}
	if rows>>side&1 != 0 {
		s.wakeNeighbour(t, dx, 1).Put(to, t.Cells[side*pitch+x])
	}
	beside := s.wakeNeighbour(t, dx, 0)
	for ; rows != 0; rows &= rows - 1 {
		start := uint(bits.TrailingZeros32(rows)) * pitch
		beside.Cells[start+uint(to)] = t.Cells[start+uint(x)]
		beside.Changed[start/64] |= 1 << ((start + uint(to)) % 64)
	}
}

func (s *store) wakeNeighbour(t *tile, dx, dy int) *tile {
	direction := 3*dy + dx + 4
	neighbour := t.around[direction]
	if neighbour == nil {
		neighbour = s.tileAt(t.at.Add(offsetOf(direction)))
	}
	s.wake(neighbour)
	return neighbour
}

// fits reports whether the tiles are within the limit on memory.
func (s *store) fits() bool {
	// The extra bytes are for its packed cells, and its entries in the map and the lists.
	const tileBytes = int(unsafe.Sizeof(tile{})) + 640
	return s.limit.Allows(int64(len(s.tiles)*tileBytes + s.copies*int(unsafe.Sizeof(edgeCopy{}))))
}

// makeRoom frees the empty tiles that moving objects leave behind, once there may
// be enough of them to pay for looking, and checks the limit.
func (s *store) makeRoom() error {
	hasGrown := len(s.tiles) >= s.swept+s.swept/2+64
	if !hasGrown && s.fits() {
		return nil
	}
	s.list = slices.DeleteFunc(s.list, func(t *tile) bool {
		if t.Patch != (lookup.Patch{}) {
			return false
		}
		for direction, neighbour := range t.around {
			if neighbour != nil {
				neighbour.around[8-direction] = nil
			}
		}
		s.copies -= cap(t.copies)
		delete(s.tiles, t.at)
		return true
	})
	s.swept = len(s.tiles)
	if !s.fits() {
		return s.limit.Exceeded()
	}
	return nil
}
