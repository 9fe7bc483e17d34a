package ruletable

import (
	"math/bits"
	"slices"
)

// A stateSet has a bit for each state.
type stateSet [maxStates / 32]uint32

func (s *stateSet) add(state int) { s[state/32] |= 1 << (state % 32) }

// A compiler turns transitions into a diagram, as one turns a nondeterministic
// automaton into a deterministic one.
//
// A remainder is what a transition still asks of the cells not yet seen: a list of
// its result and then sets of states. A node of the diagram stands for the
// remainders that are still possible, in the order of the file. Under permute a
// remainder's sets are in no order, and a neighbour may use up any one that holds
// it. So the up to 8! arrangements of a transition are never listed.
type compiler struct {
	*builder
	permute bool
	used    []bool // by level: whether the neighbourhood has that place

	sets       interner
	members    [][]uint8 // of each set
	any        uint32    // the set of all states
	remainders interner
	facts      []remainder
	listed     []uint32 // remainders of whole transitions

	lists   []interner // by level: the lists of remainders met there
	nodes   [][]uint32 // and their nodes
	buckets [][][]uint32
	visit   uint32
}

type remainder struct {
	result  uint8
	certain bool   // it matches whatever is left
	visit   uint32 // when it was last met in a list
	moves   []move // nil until they are needed
}

// A move leads to a shorter remainder, for a cell in one of a set of states.
type move struct{ set, to uint32 }

func newCompiler(states int, places []int, permute bool) *compiler {
	c := &compiler{builder: newBuilder(states, questions(slices.Contains(places, nw))), permute: permute}
	c.sets.budget, c.remainders.budget = &c.budget, &c.budget
	for _, place := range c.places {
		c.used = append(c.used, slices.Contains(places, place))
		c.lists = append(c.lists, interner{budget: &c.budget})
		c.buckets = append(c.buckets, make([][]uint32, states))
	}
	c.nodes = make([][]uint32, len(c.places))
	var all stateSet
	for state := range states {
		var one stateSet
		one.add(state)
		c.set(one) // so the set of one state has that state's number
		all.add(state)
	}
	c.any = c.set(all)
	return c
}

func (c *compiler) set(s stateSet) uint32 {
	n, isNew := c.sets.intern(s[:])
	if isNew {
		var members []uint8
		for i, word := range s {
			for ; word != 0; word &= word - 1 {
				members = append(members, uint8(32*i+bits.TrailingZeros32(word)))
			}
		}
		c.members = append(c.members, members)
		c.bytes += cap(members)
	}
	return n
}

func (c *compiler) remainder(list []uint32) uint32 {
	n, isNew := c.remainders.intern(list)
	if isNew {
		certain := !slices.ContainsFunc(list[1:], func(set uint32) bool { return set != c.any })
		c.facts = append(c.facts, remainder{result: uint8(list[0]), certain: certain})
		c.bytes += 80
	}
	return n
}

// add appends a transition, given as a set for each place of the square.
func (c *compiler) add(square *[9]uint32, result uint8) {
	list := append(make([]uint32, 0, 10), uint32(result))
	for level, place := range c.places {
		if c.used[level] {
			list = append(list, square[place])
		}
	}
	if c.permute {
		slices.Sort(list[2:])
	}
	c.listed = append(c.listed, c.remainder(list))
	c.bytes += 8
}

func (c *compiler) movesOf(n uint32, level int) []move {
	if c.facts[n].moves != nil {
		return c.facts[n].moves
	}
	list, choices := c.remainders.list(n), 1
	if c.permute && level > 0 {
		choices = len(list) - 1
	}
	var moves []move
	for i := 1; i <= choices; i++ {
		if i == 1 || list[i] != list[i-1] {
			rest := append(append(make([]uint32, 0, 10), list[:i]...), list[i+1:]...)
			moves = append(moves, move{list[i], c.remainder(rest)})
		}
	}
	c.facts[n].moves = moves
	return moves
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
		return Diagram{}, errTooLarge
	}
	return c.diagram(), nil
}

// build returns the node for a list of remainders, which it spoils. The list must
// have one that matches.
func (c *compiler) build(level int, list []uint32) uint32 {
	if level == len(c.levels) || c.spent() {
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
	c.nodes[level] = append(c.nodes[level], c.node(level, children))
	return c.nodes[level][n]
}

// branch finds the child for each state of the cell that a level asks about.
func (c *compiler) branch(children []uint32, level int, list []uint32) {
	buckets := c.buckets[level]
	for state := range buckets {
		c.bytes -= 4 * cap(buckets[state])
		buckets[state] = buckets[state][:0]
	}
	held := 0
	for _, n := range list {
		for _, m := range c.movesOf(n, level) {
			for _, state := range c.members[m.set] {
				buckets[state] = append(buckets[state], m.to)
			}
			held += len(c.members[m.set])
		}
		if c.bytes+8*held > maxBytes {
			c.steps += maxSteps
			return
		}
	}
	c.steps += held
	var repeats [maxStates]bool // many states are alike to a neighbour
	for state, bucket := range buckets {
		c.bytes += 4 * cap(bucket)
		repeats[state] = state > 0 && slices.Equal(bucket, buckets[state-1])
	}
	for state, bucket := range buckets {
		if repeats[state] {
			children[state] = children[state-1]
		} else {
			children[state] = c.build(level+1, bucket)
		}
	}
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
