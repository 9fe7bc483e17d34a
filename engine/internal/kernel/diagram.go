package kernel

import (
	"slices"

	"life/engine/rule"
)

// A diagram is a binary decision diagram: a table as a list of two-way
// switches, each worked by one cell of the 3×3 square. Evaluating them all with
// bitwise operations applies the table to four rows of vectors at a time.
//
// Values live in slots of that size. First come the inputs: six rows each of
// the cells to the west, the cells themselves and those to the east, so that
// any four rows in succession are one neighbour. Then come all-dead and
// all-alive, and a slot for each switch.
type diagram struct {
	muxes  []mux
	stages []stage
	result uint32
}

// A mux picks one of two slots, which are given as offsets in words.
type mux struct{ ifDead, ifAlive uint32 }

// A stage is a run of muxes that the same neighbour works.
type stage struct{ neighbour, muxes uint32 }

const (
	inputRows    = vectorsPerBlock + 2
	inputWords   = inputRows * vectorWords
	allDeadSlot  = 3 * inputWords
	allAliveSlot = allDeadSlot + blockWords
	firstMuxSlot = allAliveSlot + blockWords
)

func newSlots(muxes int) []uint64 {
	slots := make([]uint64, firstMuxSlot+muxes*blockWords)
	for i := range blockWords {
		slots[allAliveSlot+i] = ^uint64(0)
	}
	return slots
}

// newDiagram builds from the table's entries up. The order of the neighbours
// decides the diagram's size, so each stage takes the one that needs fewest muxes.
func newDiagram(t rule.Table) diagram {
	// values holds a slot for each arrangement of the neighbours that are left.
	values := make([]uint32, 512)
	for a := range values {
		if values[a] = allDeadSlot; t.Next(uint(a)) {
			values[a] = allAliveSlot
		}
	}
	var neighbours []uint32 // by bit of the arrangement, from SE to NW
	for i := range uint32(9) {
		neighbours = append(neighbours, (2-i%3)*inputWords+(2-i/3)*vectorWords)
	}
	var d diagram
	for len(neighbours) > 0 {
		var (
			best       int
			bestMuxes  []mux
			bestValues []uint32
		)
		for bit, neighbour := range neighbours {
			muxes, rest := switchOn(values, bit, neighbour, firstMuxSlot+uint32(len(d.muxes))*blockWords)
			if bit == 0 || len(muxes) < len(bestMuxes) {
				best, bestMuxes, bestValues = bit, muxes, rest
			}
		}
		if len(bestMuxes) > 0 {
			d.stages = append(d.stages, stage{neighbours[best], uint32(len(bestMuxes))})
			d.muxes = append(d.muxes, bestMuxes...)
		}
		values, neighbours = bestValues, slices.Delete(neighbours, best, best+1)
	}
	d.result = values[0]
	return d
}

// switchOn halves values by deciding one bit of their index.
func switchOn(values []uint32, bit int, neighbour, firstSlot uint32) (muxes []mux, rest []uint32) {
	for a, ifDead := range values {
		if a>>bit&1 != 0 {
			continue
		}
		m := mux{ifDead, values[a|1<<bit]}
		switch m {
		case mux{ifDead, ifDead}:
			rest = append(rest, ifDead)
		case mux{allDeadSlot, allAliveSlot}:
			rest = append(rest, neighbour)
		default:
			i := slices.Index(muxes, m)
			if i < 0 {
				i, muxes = len(muxes), append(muxes, m)
			}
			rest = append(rest, firstSlot+uint32(i)*blockWords)
		}
	}
	return muxes, rest
}

// evaluate returns the next state of the cells whose inputs are in slots.
func (d *diagram) evaluate(slots []uint64) *block {
	switchAll(slots, d.stages, d.muxes)
	return (*block)(slots[d.result:])
}

func switchAllGo(slots []uint64, stages []stage, muxes []mux) {
	at := firstMuxSlot
	for _, s := range stages {
		neighbour := (*block)(slots[s.neighbour:])
		for _, m := range muxes[:s.muxes] {
			out, ifDead, ifAlive := (*block)(slots[at:]), (*block)(slots[m.ifDead:]), (*block)(slots[m.ifAlive:])
			for i, alive := range neighbour {
				out[i] = ifDead[i]&^alive | ifAlive[i]&alive
			}
			at += blockWords
		}
		muxes = muxes[s.muxes:]
	}
}

func spreadColumnGo(slots, current []uint64, pitch int) {
	for i := range inputWords {
		slots[i], slots[inputWords+i], slots[2*inputWords+i] = shifted(current[i/vectorWords*pitch+i%vectorWords:])
	}
}

func spreadBlockGo(slots []uint64, b *block) {
	for x := range vectorWords {
		for row, word := range b.column(x) {
			i := row*vectorWords + x
			slots[i], slots[inputWords+i], slots[2*inputWords+i] = word<<1, word, word>>1
		}
	}
}
