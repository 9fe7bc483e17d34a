package lookup

import (
	"encoding/binary"
	"math/bits"

	"life/engine/cells"
)

// PatchSide is the side of a [Patch].
const PatchSide = 32

const patchCells = PatchSide * PatchSide

// A Patch is a square of cells in reading order, a byte each. The cells at its edge
// are read as neighbours, but never stepped.
type Patch struct {
	_     [64]uint8 // zeros, since vectors read past both ends of the cells
	Cells [patchCells]uint8
	_     [64]uint8

	// Changed has the cells that changed in the last generation. At the start, that
	// is every cell that is not in state 0.
	Changed Mask
	// West and East have a bit for each row that changed next to that edge.
	West, East uint32
	// Awake says whether anything changed.
	Awake bool
}

// Put changes a cell.
func (p *Patch) Put(cell int, state uint8) {
	p.Cells[cell] = state
	p.Awake = true
	p.Changed[cell/64] |= 1 << (cell % 64)
	rowBit := uint32(1) << (cell / PatchSide)
	switch cell % PatchSide {
	case 1:
		p.West |= rowBit
	case PatchSide - 2:
		p.East |= rowBit
	}
}

// Occupied returns the cells that are not in state 0.
func (p *Patch) Occupied() (m Mask) {
	for i := range m {
		states := (*[64]uint8)(p.Cells[64*i:])
		for from := 0; from < len(states); from += 8 {
			m[i] |= toBits(notZero(binary.LittleEndian.Uint64(states[from:]))) << from
		}
	}
	return m
}

// A Mask has a bit for each cell of a patch. Each word holds two rows.
type Mask [patchCells / 64]uint64

// MaskOf returns the cells of a patch that lie in r.
func MaskOf(r cells.Rect) (m Mask) {
	r = r.Intersect(cells.Box(0, 0, PatchSide, PatchSide))
	for y := r.Min.Y; y < r.Max.Y; y++ {
		m[y/2] |= (1<<r.Cols() - 1) << (y%2*PatchSide + r.Min.X)
	}
	return m
}

// Has reports whether a cell is in m.
func (m *Mask) Has(cell int) bool { return m[cell>>6]>>(cell&63)&1 != 0 }

// Step takes the cells in a mask one generation on. It looks up only those that
// changed in the last generation, or have a neighbour that did. The mask must not
// include the patch's edge.
func (s *Stepper) Step(p *Patch, within *Mask) {
	if table := s.flat.next.Load(); table != nil {
		s.LookUps += stepFlat(p, within, &(*table)[0], s.diagram.Corners, &s.scratch)
		return
	}
	var woken Mask
	lookUps := woken.setToNear(&p.Changed, within, s.diagram.Corners)
	// Each pass is a loop of its own. No look-up then waits for the result of the
	// one before it, so the processor can work on several at once.
	list := woken.list(&s.found)
	switch {
	case s.diagram.Nodes == nil:
		s.lookUpWithoutNodes(p, list)
	case s.diagram.Corners:
		s.lookUp8(p, list)
	default:
		s.lookUp4(p, list)
	}
	p.apply(p.changesAmong(list))
	s.LookUps += lookUps
	s.countTowardFlat(int64(lookUps))
}

// setToNear sets m to the cells of within that are in changed or beside a cell that
// is, and returns how many those are. Corners says whether diagonal cells count.
func (m *Mask) setToNear(changed, within *Mask, corners bool) (count int) {
	// These are the cells that wake those above and below them. There is an empty word
	// at each end.
	var vertical [len(m) + 2]uint64
	for i, word := range changed {
		// A bit that is shifted out of its row lands on the edge, which within lacks.
		m[i] = word | word<<1 | word>>1
		vertical[i+1] = word
		if corners {
			vertical[i+1] = m[i]
		}
	}
	for i := range m {
		fromAbove := vertical[i] >> PatchSide
		fromOtherRow := bits.RotateLeft64(vertical[i+1], PatchSide)
		fromBelow := vertical[i+2] << PatchSide
		m[i] = (m[i] | fromAbove | fromOtherRow | fromBelow) & within[i]
		count += bits.OnesCount64(m[i])
	}
	return count
}

// apply makes the changes of one generation, given as in [Stepper.found].
func (p *Patch) apply(changes []uint32) {
	p.Changed = Mask{}
	p.Awake = len(changes) > 0
	for _, change := range changes {
		cell := change >> 8 % patchCells
		p.Cells[cell] = uint8(change)
		p.Changed[cell/64] |= 1 << (cell % 64)
	}
	var west, east uint32
	for i, word := range &p.Changed {
		west |= columnOf(word, 1) << (2 * i)
		east |= columnOf(word, PatchSide-2) << (2 * i)
	}
	p.West = west
	p.East = east
}

// columnOf returns two bits: those of column x in the two rows of a word of a mask.
func columnOf(word uint64, x int) uint32 {
	upper := word >> x & 1
	lower := word >> (PatchSide + x) & 1
	return uint32(upper | lower<<1)
}

// A window is the cells from the north-west neighbour of a cell to its south-east one.
type window [2*PatchSide + 3]uint8

func (w *window) row(y int) *[3]uint8 { return (*[3]uint8)(w[y*PatchSide:]) }

// windowOf returns the window around the cell of an entry of [Stepper.found].
func (p *Patch) windowOf(entry uint32) *window { return (*window)(p.Cells[entry>>8-PatchSide-1:]) }

// list writes an entry of [Stepper.found] for each cell of m. Its next state is left at 0.
func (m *Mask) list(buffer *[patchCells]uint32) []uint32 {
	var count uint32
	for i, word := range m {
		for ; word != 0; word &= word - 1 {
			cell := 64*i + bits.TrailingZeros64(word)
			buffer[count%patchCells] = uint32(cell) << 8
			count++
		}
	}
	return buffer[:count]
}

// lookUp4 fills in the next state of each entry, under a table of four neighbours.
func (s *Stepper) lookUp4(p *Patch, list []uint32) {
	diagram := *s.diagram
	for i, entry := range list {
		w := p.windowOf(entry)
		list[i] = entry | uint32(diagram.Next4(w.row(0), w.row(1), w.row(2)))
	}
}

// lookUp8 is lookUp4 for eight neighbours. A loop of its own lets each look-up be inlined.
func (s *Stepper) lookUp8(p *Patch, list []uint32) {
	diagram := *s.diagram
	for i, entry := range list {
		w := p.windowOf(entry)
		list[i] = entry | uint32(diagram.Next8(w.row(0), w.row(1), w.row(2)))
	}
}

// lookUpWithoutNodes is lookUp4 for a table that is too large to have been compiled.
func (s *Stepper) lookUpWithoutNodes(p *Patch, list []uint32) {
	for i, entry := range list {
		w := p.windowOf(entry)
		list[i] = entry | uint32(s.diagram.Next(w.row(0), w.row(1), w.row(2)))
	}
}

// changesAmong drops the entries whose next state is their present one. It writes every
// entry, and lengthens the list only for a change. That takes no branch, which the
// processor could not predict.
func (p *Patch) changesAmong(list []uint32) []uint32 {
	var count uint32
	for _, entry := range list {
		list[count] = entry
		difference := uint8(entry) ^ p.Cells[entry>>8%patchCells]
		count += (uint32(difference) + 0xff) >> 8 // This adds 1 unless the difference is 0.
	}
	return list[:count]
}
