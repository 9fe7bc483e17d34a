package kernel

import (
	"encoding/binary"
	"math/bits"

	"life/engine/cells"
)

// PatchSide is the side of a [Patch].
const PatchSide = 32

const patchCells = PatchSide * PatchSide

// A Patch is a square of cells in reading order, a byte each. Those at its edge
// can only be neighbours.
type Patch struct {
	_       [64]uint8 // vectors reach into these zeros
	Cells   [patchCells]uint8
	_       [64]uint8
	Changed Mask // in the last generation. At the start, that is every cell not in state 0.
	// West and East have a bit for each row that changed next to that edge.
	West, East uint32
	Awake      bool // whether anything changed
}

// Put changes a cell.
func (p *Patch) Put(cell int, state uint8) {
	p.Cells[cell], p.Awake = state, true
	p.Changed[cell/64] |= 1 << (cell % 64)
	column := uint32(1) << (cell % PatchSide)
	p.West |= column >> 1 & 1 << (cell / PatchSide)
	p.East |= column >> (PatchSide - 2) & 1 << (cell / PatchSide)
}

// Occupied returns the cells that are not in state 0.
func (p *Patch) Occupied() (m Mask) {
	for i := range m {
		for from, cells := 0, (*[64]uint8)(p.Cells[64*i:]); from < len(cells); from += 8 {
			m[i] |= toBits(notZero(binary.LittleEndian.Uint64(cells[from:]))) << from
		}
	}
	return m
}

// A Mask has a bit for each cell of a patch.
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

// A PatchStepper runs a [Lookup] for one goroutine.
type PatchStepper struct {
	*Lookup
	found   [patchCells]uint32 // the changes: a cell above a byte of its next state
	block   Patch
	scratch flatScratch
	rows    [3][]uint8

	// LookUps counts the cells that have been looked up.
	LookUps int
}

// NewPatchStepper returns a stepper for one goroutine.
func (k *Lookup) NewPatchStepper() *PatchStepper { return &PatchStepper{Lookup: k} }

// Step takes the cells in a mask one generation on, where a neighbour or they
// themselves changed. The mask must be clear of the edge.
func (s *PatchStepper) Step(p *Patch, within *Mask) {
	if table := s.flat.next.Load(); table != nil {
		s.LookUps += stepFlat(p, within, &(*table)[0], s.diagram.Corners, &s.scratch)
		return
	}
	before := s.LookUps
	// Bits that spill from one row to the next land on the edge.
	var woken Mask
	var across [len(woken) + 2]uint64
	var corners uint64
	if s.diagram.Corners {
		corners = ^corners
	}
	for i, word := range &p.Changed {
		woken[i] = word | word<<1 | word>>1
		across[i+1] = word | woken[i]&corners
	}
	for i := range woken {
		woken[i] = (woken[i] | across[i]>>32 | bits.RotateLeft64(across[i+1], 32) | across[i+2]<<32) & within[i]
		s.LookUps += bits.OnesCount64(woken[i])
	}
	var n int
	if s.diagram.Corners {
		n = s.find8(p, &woken)
	} else {
		n = s.find4(p, &woken)
	}
	p.Changed, p.West, p.East, p.Awake = Mask{}, 0, 0, n > 0
	for _, change := range s.found[:n] {
		cell := change >> 8 % patchCells
		p.Cells[cell] = uint8(change)
		p.Changed[cell/64] |= 1 << (cell % 64)
	}
	for i, word := range &p.Changed {
		p.West |= uint32(word>>1&1|word>>PatchSide&2) << (2 * i)
		p.East |= uint32(word>>(PatchSide-2)&1|word>>(2*PatchSide-3)&2) << (2 * i)
	}
	s.payForFlat(int64(s.LookUps - before))
}

// A window is the cells from the north-west neighbour of a cell to its south-east one.
type window [2*PatchSide + 3]uint8

func (w *window) row(y int) *[3]uint8 { return (*[3]uint8)(w[y*PatchSide:]) }

// find4 lists the woken cells that change. It writes each, and keeps it or not
// without a branch, which could not be predicted.
func (s *PatchStepper) find4(p *Patch, woken *Mask) int {
	d, n := *s.diagram, uint32(0)
	for i, word := range woken {
		for ; word != 0; word &= word - 1 {
			cell := 64*i + bits.TrailingZeros64(word)
			w := (*window)(p.Cells[cell-PatchSide-1:])
			next := d.Next4(w.row(0), w.row(1), w.row(2))
			s.found[n%patchCells] = uint32(cell)<<8 | uint32(next)
			n += (uint32(next^w[PatchSide+1]) + 0xff) >> 8
		}
	}
	return int(n)
}

// find8 is find4 with corners. A loop of its own lets each look-up be inlined.
func (s *PatchStepper) find8(p *Patch, woken *Mask) int {
	d, n := *s.diagram, uint32(0)
	for i, word := range woken {
		for ; word != 0; word &= word - 1 {
			cell := 64*i + bits.TrailingZeros64(word)
			w := (*window)(p.Cells[cell-PatchSide-1:])
			next := d.Next8(w.row(0), w.row(1), w.row(2))
			s.found[n%patchCells] = uint32(cell)<<8 | uint32(next)
			n += (uint32(next^w[PatchSide+1]) + 0xff) >> 8
		}
	}
	return int(n)
}
