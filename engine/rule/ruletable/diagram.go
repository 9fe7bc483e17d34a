package ruletable

import (
	"fmt"
	"hash/maphash"
	"slices"
	"unsafe"
)

// The places of a 3×3 square, in reading order.
const (
	nw = iota
	north
	ne
	west
	centre
	east
	sw
	south
	se
)

// A Diagram gives a cell's next state. A node is an offset in Nodes, where it has
// an entry for each state: the next node or, after the last question, the answer. The
// root is node 0.
type Diagram struct {
	Nodes   []uint32
	Corners bool // whether it asks about the diagonal neighbours
	states  int
}

// questions returns the places that a diagram asks about, in order. The centre
// comes first because most transitions are for one state of it, and asking it
// last would multiply their nodes rather than add them.
func questions(corners bool) []int {
	if corners {
		return []int{centre, nw, ne, sw, se, north, west, east, south}
	}
	return []int{centre, north, west, east, south}
}

// Next returns the next state of the cell in the middle of three rows of three.
func (d *Diagram) Next(above, row, below *[3]uint8) uint8 {
	if d.Corners {
		return d.Next8(above, row, below)
	}
	return d.Next4(above, row, below)
}

// Next4 is Next for a diagram without corners. It is small enough to be inlined.
func (d *Diagram) Next4(above, row, below *[3]uint8) uint8 {
	t := d.Nodes
	return uint8(t[t[t[t[t[row[1]]+uint32(above[1])]+uint32(row[0])]+uint32(row[2])]+uint32(below[1])])
}

// Next8 is Next for a diagram with corners.
func (d *Diagram) Next8(above, row, below *[3]uint8) uint8 {
	t := d.Nodes
	n := t[t[t[t[t[row[1]]+uint32(above[0])]+uint32(above[2])]+uint32(below[0])]+uint32(below[2])]
	return uint8(t[t[t[t[n+uint32(above[1])]+uint32(row[0])]+uint32(row[2])]+uint32(below[1])])
}

// A budget bounds the work of compiling.
type budget struct{ bytes, steps, mostBytes int }

func (b *budget) spent() bool { return b.bytes > b.mostBytes || b.steps > maxSteps }

// excess returns the error for a budget that is spent.
func (b *budget) excess() error {
	if b.bytes > b.mostBytes && b.mostBytes < maxBytes {
		return ErrMemory
	}
	return fmt.Errorf("compiling the table would pass the limit of %d MiB, or of %d million steps", maxBytes>>20, maxSteps/1_000_000)
}

// An interner numbers lists of numbers from 0, giving equal lists one number.
type interner struct {
	*budget
	items []uint32
	ends  []uint32 // of each list in items
	slots []uint32 // a hash table of numbers plus 1
}

var seed = maphash.MakeSeed()

func (x *interner) list(n uint32) []uint32 {
	if n == 0 {
		return x.items[:x.ends[0]]
	}
	return x.items[x.ends[n-1]:x.ends[n]]
}

// slot returns where a list is, or else belongs.
func (x *interner) slot(list []uint32) *uint32 {
	hash := maphash.Bytes(seed, unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(list))), 4*len(list)))
	for ; ; hash++ {
		if slot := &x.slots[hash&uint64(len(x.slots)-1)]; *slot == 0 || slices.Equal(x.list(*slot-1), list) {
			return slot
		}
	}
}

// intern returns the number of a list, and whether it is new.
func (x *interner) intern(list []uint32) (uint32, bool) {
	if 2*len(x.ends) >= len(x.slots) {
		x.slots = make([]uint32, max(4*len(x.slots), 256))
		for n := range uint32(len(x.ends)) {
			*x.slot(x.list(n)) = n + 1
		}
	}
	const stepsPerLookUp, bytesPerList = 8, 32
	x.steps += stepsPerLookUp + len(list)/8
	slot := x.slot(list)
	if *slot != 0 {
		return *slot - 1, false
	}
	x.items = push(x.items, list...)
	x.ends = push(x.ends, uint32(len(x.items)))
	x.bytes += 8*len(list) + bytesPerList
	*slot = uint32(len(x.ends))
	return *slot - 1, true
}

// push is append, but doubles a full slice, which leaves less garbage.
func push[T any](s []T, more ...T) []T {
	if len(s)+len(more) > cap(s) {
		s = append(make([]T, 0, 2*len(s)+len(more)), s...)
	}
	return append(s, more...)
}

// A builder makes diagrams in which equal nodes are one. Its nodes are numbered
// within their level, where level 0 asks the first question. Once its budget is
// spent they mean nothing.
type builder struct {
	budget
	states int
	places []int // that each level asks about
	levels []interner
}

func newBuilder(states int, places []int, mostBytes int) *builder {
	b := &builder{budget: budget{mostBytes: mostBytes}, states: states, places: slices.Clone(places), levels: make([]interner, len(places))}
	for i := range b.levels {
		b.levels[i].budget = &b.budget
	}
	return b
}

func (b *builder) node(level int, children []uint32) uint32 {
	n, _ := b.levels[level].intern(children)
	return n
}

// swap exchanges the questions of a level and the next. The nodes of that level
// keep their numbers, since different functions stay different.
func (b *builder) swap(level int) {
	upper, lower := b.levels[level], b.levels[level+1]
	b.levels[level], b.levels[level+1] = interner{budget: &b.budget}, interner{budget: &b.budget}
	b.places[level], b.places[level+1] = b.places[level+1], b.places[level]
	outer, square := make([]uint32, b.states), make([]uint32, b.states*b.states)
	for n := uint32(0); int(n) < len(upper.ends) && !b.spent(); n++ {
		for i, child := range upper.list(n) {
			for j, grandchild := range lower.list(child) {
				square[j*b.states+i] = grandchild
			}
		}
		for j := range outer {
			outer[j] = b.node(level+1, square[j*b.states:][:b.states])
		}
		b.node(level, outer)
		b.steps += len(square) / 4
	}
	b.bytes -= 8 * (len(upper.items) + len(lower.items))
}

// reorder makes the levels ask about the given places.
func (b *builder) reorder(places []int) {
	for level, place := range places {
		for at := slices.Index(b.places, place); at > level && !b.spent(); at-- {
			b.swap(at - 1)
		}
	}
}

// asks reports whether the answer can depend on a place.
func (b *builder) asks(place int) bool {
	level := slices.Index(b.places, place)
	if level < 0 {
		return false
	}
	for children := range slices.Chunk(b.levels[level].items, b.states) {
		if slices.Min(children) != slices.Max(children) {
			return true
		}
	}
	return false
}

// diagram returns the diagram of the only node of level 0, without the corners if
// they do not matter. Nodes are laid out as a walk from the root meets them.
func (b *builder) diagram() Diagram {
	d := Diagram{states: b.states, Corners: slices.ContainsFunc([]int{nw, ne, sw, se}, b.asks)}
	asked := questions(d.Corners)
	offsets, size := make([][]uint32, len(b.levels)), 0 // plus 1
	for level := range offsets {
		offsets[level] = make([]uint32, len(b.levels[level].ends))
		size += len(b.levels[level].items)
	}
	d.Nodes = make([]uint32, 0, size)
	var place func(level int, n uint32) uint32
	place = func(level int, n uint32) uint32 {
		if level == len(b.levels) {
			return n
		}
		if offsets[level][n] != 0 {
			return offsets[level][n] - 1
		}
		children := b.levels[level].list(n)
		if !slices.Contains(asked, b.places[level]) {
			return place(level+1, children[0])
		}
		at := len(d.Nodes)
		d.Nodes, offsets[level][n] = d.Nodes[:at+len(children)], uint32(at+1)
		for state, child := range children {
			if state > 0 && child == children[state-1] {
				d.Nodes[at+state] = d.Nodes[at+state-1]
			} else {
				d.Nodes[at+state] = place(level+1, child)
			}
		}
		return uint32(at)
	}
	place(0, 0)
	return d
}

// builder is the inverse of [builder.diagram].
func (d *Diagram) builder() *builder {
	b := newBuilder(d.states, questions(d.Corners), maxBytes)
	numbers := make([]uint32, len(d.Nodes)/d.states) // plus 1
	var add func(level int, at uint32) uint32
	add = func(level int, at uint32) uint32 {
		if level == len(b.levels) {
			return at
		}
		number := &numbers[int(at)/d.states]
		if *number == 0 {
			children := make([]uint32, d.states)
			for state := range children {
				children[state] = add(level+1, d.Nodes[int(at)+state])
			}
			*number = b.node(level, children) + 1
		}
		return *number - 1
	}
	add(0, 0)
	return b
}

// Keeps reports whether every cell has the same next state when each place i of its
// 3×3 square, in reading order, is moved to the place to[i], or is lost if that is
// negative. It reports false if finding out would pass the limits of compiling.
func (t *Table) Keeps(to [9]int) bool {
	if known, ok := t.symmetries.Load(to); ok {
		return known.(bool)
	}
	kept := t.diagram.keeps(to)
	t.symmetries.Store(to, kept)
	return kept
}

func (d *Diagram) keeps(to [9]int) bool {
	b := d.builder()
	asked := slices.DeleteFunc(slices.Clone(b.places), func(place int) bool { return !b.asks(place) })
	for level, place := range b.places {
		if !slices.Contains(asked, place) {
			continue
		}
		if !slices.Contains(asked, to[place]) {
			return false
		}
		b.places[level] = to[place]
	}
	b.reorder(questions(d.Corners))
	return !b.spent() && slices.Equal(b.diagram().Nodes, d.Nodes)
}
