package lookup

import (
	"sync/atomic"

	"life/engine/rule/ruletable"
)

// With few states, a cell's neighbours fit in a code of 16 bits: four of up to 16
// states, or eight of up to 4, in reading order from the top bits down. Vectors make
// a row's codes at once, and one read of a flat table replaces the walk of a diagram.

// A flatTable has the next state at state<<16 + code. Making one takes a while, which
// a short job should not wait for. So it is made only after as many look-ups in the
// diagram as it has entries.
type flatTable struct {
	next atomic.Pointer[[]uint8] // nil until it is made
	// lookUpsLeft counts down to when it is made. It starts at 0 if the rule has too
	// many states for one.
	lookUpsLeft atomic.Int64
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

func (k *Kernel) planFlat() {
	neighbours, bits := codeShape(k.diagram)
	if states := k.rule.States(); canStepFlat && k.diagram.Nodes != nil && states <= 1<<bits {
		entries := states
		for range neighbours {
			entries *= states
		}
		k.flat.lookUpsLeft.Store(int64(entries))
	}
}

// countTowardFlat counts look-ups in the diagram, and makes the flat table once there
// have been enough.
func (k *Kernel) countTowardFlat(lookUps int64) {
	if k.flat.lookUpsLeft.Load() <= 0 {
		return
	}
	after := k.flat.lookUpsLeft.Add(-lookUps)
	before := after + lookUps
	// Of several goroutines, only the one that takes the count past 0 makes the table.
	if before > 0 && after <= 0 {
		k.flat.next.Store(new(k.tabulate()))
	}
}

// tabulate makes the flat table, by walking every path of the diagram.
func (k *Kernel) tabulate() []uint8 {
	// The diagram asks about the centre and then about each neighbour. These are the
	// digits of a code that hold those neighbours, where digit 0 is the lowest.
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
			entry := at | state<<(bits*digits[0])
			if len(digits) > 1 {
				fill(child, digits[1:], entry)
			} else {
				next[entry] = uint8(child)
			}
		}
	}
	centreDigit := 16 / bits // the centre's state lies just above the code
	fill(0, append([]int{centreDigit}, digits...), 0)
	return next
}
