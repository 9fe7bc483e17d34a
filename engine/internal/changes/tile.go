package changes

import (
	"cmp"
	"iter"
	"math/bits"
	"math/rand/v2"
	"unsafe"

	"life/engine/cells"
	"life/engine/internal/kernel"
	"life/engine/internal/memory"
	"life/engine/rule"
)

const (
	pitch = kernel.PatchSide
	side  = pitch - 2
)

var (
	inside = kernel.MaskOf(cells.Box(1, 1, side, side))
	core   = kernel.MaskOf(cells.Box(2, 2, side-2, side-2)) // that no other tile sees
)

// A tile owns the cells of a patch, but for the ring at its edge.
type tile struct {
	listed bool         // in the store's active tiles
	own    *kernel.Mask // its cells that are in the grid
	salt   uint64
	copies []edgeCopy
	around [9]*tile // by direction, in reading order
	at     cells.Point
	kernel.Patch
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
	active []*tile // those in which a cell has changed
	copies int     // in all the tiles
	swept  int     // tiles after the last sweep
}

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
	x, y := (p.X%side+side)%side, (p.Y%side+side)%side
	return cells.Point{X: (p.X - x) / side, Y: (p.Y - y) / side}, int((y+1)*pitch + x + 1)
}

func (s *store) tileAt(at cells.Point) *tile {
	if t := s.tiles[at]; t != nil {
		return t
	}
	t := &tile{at: at, own: &inside, salt: rand.Uint64() | 1}
	for direction := range t.around {
		if neighbour := s.tiles[at.Add(offsetOf(direction))]; neighbour != nil {
			t.around[direction], neighbour.around[8-direction] = neighbour, t
		}
	}
	s.tiles[at] = t
	if box := cells.Box(at.X*side, at.Y*side, side, side); !s.grid.IsPlane() && !box.Grow(1).In(s.area) {
		t.own = new(kernel.MaskOf(box.Intersect(s.area).Add(cells.Point{}.Sub(t.corner()))))
		s.findCopies(t)
	}
	return t
}

// findCopies relies on cells that are neighbours across an edge seeing each other.
func (s *store) findCopies(t *tile) {
	for cell := range len(t.Cells) {
		if !t.own.Has(cell) {
			continue
		}
		p, found := t.corner().Add(cells.Point{X: int64(cell % pitch), Y: int64(cell / pitch)}), map[cells.Point]bool{}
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

// put changes a cell, and wakes its tile.
func (s *store) put(t *tile, cell int, state uint8) {
	t.Cells[cell] = state
	t.Changed.Add(cell)
	if !t.listed {
		t.listed = true
		s.active = append(s.active, t)
	}
}

// share copies the changes in the active tiles to wherever else those cells are seen.
func (s *store) share() {
	if s.copies > 0 {
		for _, t := range s.active {
			for _, c := range t.copies {
				if t.Changed.Has(c.cell) {
					at, cell := locate(c.to)
					s.put(s.tileAt(at), cell, t.Cells[c.cell])
				}
			}
		}
	}
	for _, t := range s.active {
		for i, word := range &t.Changed {
			for word &= inside[i] &^ core[i]; word != 0; word &= word - 1 {
				s.shareCell(t, 64*i+bits.TrailingZeros64(word))
			}
		}
	}
}

// toward gives -1 for the first row or column of a tile, and 1 for the last.
var toward = [pitch]int{1: -1, side: 1}

func (s *store) shareCell(t *tile, cell int) {
	dx, dy := toward[cell%pitch], toward[cell/pitch]
	if dx != 0 && dy != 0 {
		s.shareWith(t, cell, dx, 0)
		s.shareWith(t, cell, 0, dy)
	}
	s.shareWith(t, cell, dx, dy)
}

func (s *store) shareWith(t *tile, cell, dx, dy int) {
	direction := 3*dy + dx + 4
	neighbour := t.around[direction]
	if neighbour == nil {
		neighbour = s.tileAt(t.at.Add(offsetOf(direction)))
	}
	s.put(neighbour, cell-side*(dy*pitch+dx), t.Cells[cell])
}

func (s *store) fits() bool {
	const tileBytes = int(unsafe.Sizeof(tile{})) + 256 // with its entries in the map and the lists
	return s.limit.Allows(int64(len(s.tiles)*tileBytes + s.copies*int(unsafe.Sizeof(edgeCopy{}))))
}

// makeRoom frees the empty tiles that moving objects leave behind, once there may
// be enough of them to pay for looking, and checks the limit.
func (s *store) makeRoom() error {
	if len(s.tiles) < s.swept+s.swept/2+64 && s.fits() {
		return nil
	}
	for at, t := range s.tiles {
		if t.listed || t.Patch != (kernel.Patch{}) {
			continue
		}
		for direction, neighbour := range t.around {
			if neighbour != nil {
				neighbour.around[8-direction] = nil
			}
		}
		s.copies -= cap(t.copies)
		delete(s.tiles, at)
	}
	s.swept = len(s.tiles)
	if !s.fits() {
		return s.limit.Exceeded()
	}
	return nil
}
