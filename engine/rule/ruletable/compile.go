package ruletable

import (
	"math/bits"
	"slices"
)

// A stateSet has a bit for each state.
type stateSet [maxStates / 32]uint32

func (s *stateSet) add(state int)      { s[state/32] |= 1 << (state % 32) }
func (s *stateSet) has(state int) bool { return s[uint8(state)/32]>>(uint8(state)%32)&1 != 0 }

// A compiler turns transitions into a diagram, as one turns a nondeterministic
// automaton into a deterministic one.
//
// A remainder is what a transition still asks of the cells not yet seen: a set of
// states and a shorter remainder, or at last only its result. A node of the diagram
// stands for the remainders that are still possible, in the order of the file. Under
// permute a remainder's sets are sorted, and a neighbour may use up any one that
// holds it. So the up to 8! arrangements of a transition are never listed.
type compiler struct {
	*builder
	permute bool
	used    []bool // by level: whether the neighbourhood has that place

	sets       interner
	singledOut []stateSet // by each set: its members or the other states, whichever are fewer
	any        uint32     // the set of all states
	remainders interner
	facts      []remainder
	choices    [][]uint32 // under permute, the moves of each remainder once they are needed
	listed     []uint32   // remainders of whole transitions

	lists   []interner // by level: the lists of remainders met there
	nodes   [][]uint32 // and their nodes
	buckets [][][]uint32
	visit   uint32
}

type remainder struct {
	result  uint8
	certain bool   // it matches whatever is left
	visit   uint32 // when it was last met in a list
}

func newCompiler(states int, places []int, permute bool, mostBytes int) *compiler {
	c := &compiler{builder: newBuilder(states, questions(slices.Contains(places, nw)), mostBytes), permute: permute}
	c.sets.budget, c.remainders.budget = &c.budget, &c.budget
	for _, place := range c.places {
		c.used = append(c.used, slices.Contains(places, place))
		c.lists = append(c.lists, interner{budget: &c.budget})
		c.buckets = append(c.buckets, make([][]uint32, states))
	}
	c.nodes = make([][]uint32, len(c.places))
	var all stateSet
	for state := range states { // a state's number is also that of its set, and of it as a result
		var one stateSet
		one.add(state)
		c.set(one)
		c.remainders.intern([]uint32{uint32(state)})
		c.facts = append(c.facts, remainder{result: uint8(state), certain: true})
		all.add(state)
	}
	c.any = c.set(all)
	return c
}

func (c *compiler) set(s stateSet) uint32 {
	n, isNew := c.sets.intern(s[:])
	if isNew {
		members := 0
		for _, word := range s {
			members += bits.OnesCount32(word)
		}
		if 2*members > c.states {
			for i := range s {
				s[i] = ^s[i]
			}
		}
		c.singledOut = append(c.singledOut, s)
		c.bytes += 64
	}
	return n
}

// remainder returns the one that asks for a state of a set, and then for the rest.
func (c *compiler) remainder(set, rest uint32) uint32 {
	n, isNew := c.remainders.intern([]uint32{set, rest})
	if isNew {
		c.facts = push(c.facts, remainder{result: c.facts[rest].result, certain: c.facts[rest].certain && set == c.any})
		c.bytes += 16
	}
	return n
}

// add appends a transition, given as a set for each place of the square.
func (c *compiler) add(square *[9]uint32, result uint8) {
	sets := make([]uint32, 0, len(square))
	for level, place := range c.places {
		if c.used[level] {
			sets = append(sets, square[place])
		}
	}
	if c.permute {
		slices.Sort(sets[1:])
	}
	n := uint32(result)
	for _, set := range slices.Backward(sets) {
		n = c.remainder(set, n)
	}
	c.listed = push(c.listed, n)
	c.bytes += 8
}

// moves returns pairs of a set and the remainder that a cell of that set leaves.
func (c *compiler) moves(n uint32, inAnyOrder bool) []uint32 {
	if inAnyOrder {
		return c.choicesOf(n)
	}
	return c.remainders.list(n)
}

func (c *compiler) choicesOf(n uint32) []uint32 {
	for len(c.choices) <= int(n) {
		c.choices = push(c.choices, nil)
		c.bytes += 48
	}
	if c.choices[n] == nil && int(n) >= c.states {
		moves := slices.Clone(c.remainders.list(n))
		for later := range slices.Chunk(c.choicesOf(moves[1]), 2) {
			if later[0] != moves[0] {
				moves = append(moves, later[0], c.remainder(moves[0], later[1]))
			}
		}
		c.choices[n] = moves
		c.bytes += 4 * cap(moves)
	}
	return c.choices[n]
}

// compile returns the diagram of the transitions that were added.
func (c *compiler) compile() (Diagram, error) {
	for state := range c.states { // a cell that matches nothing stays as it is
		square := [9]uint32(slices.Repeat([]uint32{c.any}, 9))
		square[centre] = uint32(state)
		c.add(&square, uint8(state))
	}
	c.build(0, c.listed)
	if c.spent() {
		return Diagram{}, c.excess()
	}
	return c.diagram(), nil
}

// build returns the node for a list of remainders, which it spoils. The list must
// have one that matches.
func (c *compiler) build(level int, list []uint32) uint32 {
	if c.spent() {
		return 0
	} else if level == len(c.levels) {
		return uint32(c.facts[list[0]].result)
	}
	list = c.simplify(list)
	n, isNew := c.lists[level].intern(list)
	if !isNew {
		return c.nodes[level][n]
	}
	var room [maxStates]uint32
	children := room[:c.states]
	if c.used[level] {
		c.branch(children, level, list)
	} else {
		child := c.build(level+1, list)
		for state := range children {
			children[state] = child
		}
	}
	c.nodes[level] = push(c.nodes[level], c.node(level, children))
	return c.nodes[level][n]
}

// branch finds the child for each state of the cell that a level asks about.
func (c *compiler) branch(children []uint32, level int, list []uint32) {
	inAnyOrder := c.permute && level > 0
	distinct, alike := c.distinguish(make([]int, 0, maxStates), list, inAnyOrder)
	buckets := c.buckets[level]
	held, room := 0, roomOf(buckets)
	for _, n := range list {
		for moves := c.moves(n, inAnyOrder); len(moves) > 0; moves = moves[2:] {
			if state := moves[0]; int(state) < c.states {
				buckets[state] = append(buckets[state], moves[1])
				held++
				continue
			}
			set := (*stateSet)(c.sets.list(moves[0]))
			for _, state := range distinct {
				if set.has(state) {
					buckets[state] = append(buckets[state], moves[1])
				}
			}
			held += len(distinct)
		}
		if c.bytes+8*held > c.mostBytes {
			c.bytes += 8 * held
			return
		}
	}
	c.steps += held
	c.bytes += roomOf(buckets) - room
	for _, state := range distinct {
		children[state] = c.build(level+1, buckets[state])
	}
	if c.spent() {
		return
	}
	for state, bucket := range buckets {
		if len(bucket) == 0 {
			children[state] = children[alike]
		}
		buckets[state] = bucket[:0]
	}
}

// roomOf returns the bytes of the buckets, with what they left behind as they grew.
func roomOf(buckets [][]uint32) (bytes int) {
	for _, bucket := range buckets {
		bytes += 8 * cap(bucket)
	}
	return bytes
}

// distinguish appends the states that some remainder singles out, and one that
// stands for all the others.
func (c *compiler) distinguish(distinct []int, list []uint32, inAnyOrder bool) (_ []int, alike int) {
	var singledOut stateSet
	for _, n := range list {
		for moves := c.moves(n, inAnyOrder); len(moves) > 0 && !c.spent(); moves = moves[2:] {
			for i, word := range c.singledOut[moves[0]][:(c.states+31)/32] {
				singledOut[i] |= word
			}
		}
	}
	alike = -1
	for state := range c.states {
		if alike < 0 && !singledOut.has(state) {
			alike = state
		}
		if singledOut.has(state) || state == alike {
			distinct = append(distinct, state)
		}
	}
	return distinct, alike
}

// simplify drops the remainders that cannot matter, and sorts those whose order
// cannot, so that more lists that mean the same are equal.
func (c *compiler) simplify(list []uint32) []uint32 {
	c.visit++
	kept, run := list[:0], 0 // the remainders from kept[run] on have one result
	for _, n := range list {
		r := &c.facts[n]
		if r.visit == c.visit {
			continue
		}
		r.visit = c.visit
		if len(kept) > run && c.facts[kept[run]].result != r.result {
			slices.Sort(kept[run:])
			run = len(kept)
		}
		if r.certain {
			return append(kept[:run], n)
		}
		kept = append(kept, n)
	}
	return kept
}
