package kernel

import (
	"sync/atomic"

	"life/engine/rule/ruletable"
)

// With few states, a cell's neighbours fit in a code of 16 bits: four of up to 16
// states, or eight of up to 4, in reading order from the top bits down. Vectors make
// a row's codes at once, and one read of a flat table replaces the walk of a diagram.

// A flatTable has the next state at state<<16 + code. It is made only once walking
// the diagram has cost as much, so that a short job starts at once.
type flatTable struct {
	next   atomic.Pointer[[]uint8]
	unpaid atomic.Int64 // look-ups until it is made; not above 0 if there can be none
}

//nolint:unused // Only the assembly reads its fields.
type flatScratch struct {
	woken  Mask
	before [patchCells]uint8
	codes  [patchCells]uint16
}

// codeShape returns how many neighbours a code has, and the bits of each.
func codeShape(d *ruletable.Diagram) (neighbours, bits int) {
	if d.Corners {
		return 8, 2
	}
	return 4, 4
}

func (k *Lookup) planFlat() {
	neighbours, bits := codeShape(k.diagram)
	if states := k.rule.States(); canStepFlat && states <= 1<<bits {
		entries := states
		for range neighbours {
			entries *= states
		}
		k.flat.unpaid.Store(int64(entries))
	}
}

// payForFlat counts look-ups in the diagram toward making the flat table.
func (k *Lookup) payForFlat(lookUps int64) {
	if k.flat.unpaid.Load() <= 0 {
		return
	}
	if left := k.flat.unpaid.Add(-lookUps); left <= 0 && left+lookUps > 0 {
		k.flat.next.Store(new(k.tabulate()))
	}
}

func (k *Lookup) tabulate() []uint8 {
	// The digit of a code that each question after the centre asks about, from the lowest.
	digits := []int{3, 2, 1, 0}
	if k.diagram.Corners {
		digits = []int{7, 5, 2, 0, 6, 4, 3, 1}
	}
	states := k.rule.States()
	_, bits := codeShape(k.diagram)
	next := make([]uint8, states<<16)
	var fill func(node uint32, digits []int, at int)
	fill = func(node uint32, digits []int, at int) {
		for state, child := range k.diagram.Nodes[node:][:states] {
			if entry := at | state<<(bits*digits[0]); len(digits) > 1 {
				fill(child, digits[1:], entry)
			} else {
				next[entry] = uint8(child)
			}
		}
	}
	fill(0, append([]int{16 / bits}, digits...), 0)
	return next
}
