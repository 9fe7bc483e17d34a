package ruletable

import "slices"

// A builder makes a diagram in which equal nodes are shared. Level 0 asks the first question.
// A node is a list of children, and is known by its number within its level. Once the budget
// is spent, the nodes mean nothing.
type builder struct {
	budget
	states int
	places []int      // by level: the place that it asks about
	nodes  []interner // by level
}

func newBuilder(states int, places []int, byteLimit int) *builder {
	b := &builder{budget: budget{byteLimit: byteLimit}, states: states, places: slices.Clone(places)}
	for range places {
		b.nodes = append(b.nodes, interner{budget: &b.budget})
	}
	return b
}

// node returns the number of the node that has these children.
func (b *builder) node(level int, children []uint32) uint32 {
	number, _ := b.nodes[level].intern(children)
	return number
}

// addGraph adds the nodes of another diagram that asks the same questions in the same order.
// That diagram's nodes are numbered below count, and childOf follows an answer from one of them.
func (b *builder) addGraph(root uint32, count int, childOf func(level int, node uint32, state int) uint32) {
	added := make([]uint32, count) // by the other diagram's node: 0, or 1 more than our number for it
	var add func(level int, node uint32) uint32
	add = func(level int, node uint32) uint32 {
		if level == len(b.places) {
			return node // After the last question, the child is the next state.
		}
		if added[node] == 0 && !b.spent() {
			var room [maxStates]uint32
			children := room[:b.states]
			for state := range children {
				children[state] = add(level+1, childOf(level, node, state))
			}
			added[node] = b.node(level, children) + 1
		}
		return added[node] - 1
	}
	add(0, root)
}

// reorder makes the levels ask about the given places, in that order.
func (b *builder) reorder(places []int) {
	for level, place := range places {
		for at := slices.Index(b.places, place); at > level && !b.spent(); at-- {
			b.swap(at - 1)
		}
	}
}

// swap exchanges the questions of a level and the next one. Nodes of the upper level that
// differed before still differ, so they keep their numbers and the level above needs no change.
func (b *builder) swap(level int) {
	upper := b.nodes[level]
	lower := b.nodes[level+1]
	b.nodes[level] = interner{budget: &b.budget}
	b.nodes[level+1] = interner{budget: &b.budget}
	b.places[level], b.places[level+1] = b.places[level+1], b.places[level]

	children := make([]uint32, b.states)
	grandchildren := make([]uint32, b.states*b.states) // a row for each answer to the question that is now first
	for node := 0; node < upper.count() && !b.spent(); node++ {
		for oldFirst, child := range upper.list(uint32(node)) {
			for oldSecond, grandchild := range lower.list(child) {
				grandchildren[oldSecond*b.states+oldFirst] = grandchild
			}
		}
		for state := range children {
			children[state] = b.node(level+1, grandchildren[state*b.states:][:b.states])
		}
		b.node(level, children)
		b.steps += len(grandchildren) / 4
	}
	b.bytes -= bytesPerNumber * (len(upper.items) + len(lower.items))
}

// dependsOn reports whether the state of a place ever changes the answer.
func (b *builder) dependsOn(place int) bool {
	level := slices.Index(b.places, place)
	if level < 0 {
		return false
	}
	for children := range slices.Chunk(b.nodes[level].items, b.states) {
		if slices.Min(children) != slices.Max(children) {
			return true
		}
	}
	return false
}

// diagram returns the diagram whose root is the only node of level 0. It leaves out the
// corners if they never matter.
func (b *builder) diagram() Diagram {
	withCorners := slices.ContainsFunc(corners, b.dependsOn)
	l := layout{builder: b, asked: questions(withCorners)}
	size := 0
	for _, level := range b.nodes {
		l.offsets = append(l.offsets, make([]uint32, level.count()))
		size += len(level.items)
	}
	l.entries = make([]uint32, 0, size)
	l.place(0, 0)
	return Diagram{Nodes: l.entries, Corners: withCorners, states: b.states}
}

// A layout puts a builder's nodes into one slice, in the order in which a walk from the root
// meets them. That order does not depend on how they were built, so equal rules give equal slices.
type layout struct {
	*builder
	asked   []int      // the places that the finished diagram asks about
	offsets [][]uint32 // by level and node: 0 until it is placed, and then 1 more than its offset
	entries []uint32
}

// place returns the offset of a node, after placing it and its descendants if they are new.
func (l *layout) place(level int, node uint32) uint32 {
	if level == len(l.places) {
		return node // After the last question, the child is the next state.
	}
	if l.offsets[level][node] != 0 {
		return l.offsets[level][node] - 1
	}
	children := l.nodes[level].list(node)
	if !slices.Contains(l.asked, l.places[level]) {
		return l.place(level+1, children[0])
	}
	offset := len(l.entries)
	l.offsets[level][node] = uint32(offset + 1)
	l.entries = l.entries[:offset+len(children)]
	for state, child := range children {
		if state > 0 && child == children[state-1] {
			l.entries[offset+state] = l.entries[offset+state-1]
		} else {
			l.entries[offset+state] = l.place(level+1, child)
		}
	}
	return uint32(offset)
}
