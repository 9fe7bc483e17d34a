package ruletable

import "slices"

// A compiler turns transitions into a diagram, in the way that one turns a
// nondeterministic automaton into a deterministic one.
//
// The diagram asks about one cell at each level. After some of the questions, a transition
// has either failed or still asks something of the remaining cells. That is its remainder.
// A remainder is a set of states for the next cell, followed by a shorter remainder. The
// shortest remainder is just the transition's result. A node of the diagram stands for a
// list of the remainders that are still possible, in the order of the file.
//
// Under permute, the sets of a remainder are sorted, and a neighbour may use up any set that
// has its state. So the 40,320 orders of eight neighbours never have to be listed.
//
// Sets, remainders and lists are known by their numbers, which interners give them. The set
// of a single state, and the remainder that is that state as a result, have the state's number.
type compiler struct {
	*builder
	permute bool
	levels  []compilerLevel

	sets       interner
	minorities []stateSet // by set: its states, or the states that it lacks if those are fewer
	everyState uint32     // the set of all states

	remainders interner
	facts      []remainderFacts // by remainder
	choices    [][]uint32       // by remainder: its moves under permute, or nil until they are needed
	whole      []uint32         // the remainder of each case before any question is asked

	listNumber uint32 // counts the lists that have been simplified
}

// A compilerLevel is what the compiler keeps for one question of the diagram.
type compilerLevel struct {
	matters bool       // whether the table's neighbourhood has the place that is asked about
	lists   interner   // the lists of remainders that have been met at this level
	nodes   []uint32   // the node for each of those lists
	buckets [][]uint32 // by state: room for the list that follows that answer
}

type remainderFacts struct {
	result   uint8
	certain  bool   // whether it matches whatever the remaining cells are
	lastList uint32 // the listNumber of the last list in which it was met
}

// compile returns the diagram of a list of transitions. It reports false if the diagram
// would pass the limits.
func compile(list *transitionList, byteLimit int) (_ Diagram, fits bool) {
	c := newCompiler(list, byteLimit)
	setOf := make([]uint32, len(list.variables))
	for term, v := range list.variables {
		setOf[term] = c.set(v.set)
	}
	err := list.expand(&c.budget, func(s *square, result uint8) {
		var sets [9]uint32
		for place, term := range s {
			sets[place] = setOf[term]
		}
		c.add(&sets, result)
	})
	if err != nil {
		return Diagram{}, false
	}
	c.addDefaults()
	c.build(0, c.whole)
	if c.spent() {
		return Diagram{}, false
	}
	return c.diagram(), true
}

func newCompiler(list *transitionList, byteLimit int) *compiler {
	ring := list.neighbourhood.ring
	c := &compiler{builder: newBuilder(list.states, questions(list.neighbourhood.hasCorners()), byteLimit), permute: list.symmetry == permute}
	c.sets.budget = &c.budget
	c.remainders.budget = &c.budget
	for _, place := range c.places {
		c.levels = append(c.levels, compilerLevel{
			matters: place == centre || slices.Contains(ring, place),
			lists:   interner{budget: &c.budget},
			buckets: make([][]uint32, list.states),
		})
	}
	var all stateSet
	for state := range list.states {
		c.set(list.variables[state].set)
		c.remainders.intern([]uint32{uint32(state)})
		c.facts = append(c.facts, remainderFacts{result: uint8(state), certain: true})
		all.add(uint8(state))
	}
	c.everyState = c.set(all)
	return c
}

// set returns the number of a set.
func (c *compiler) set(s stateSet) uint32 {
	number, isNew := c.sets.intern(s[:])
	if !isNew {
		return number
	}
	minority := s
	if 2*s.size() > c.states {
		for i := range minority {
			minority[i] = ^minority[i]
		}
	}
	c.minorities = append(c.minorities, minority)
	c.bytes += 2 * 4 * len(minority)
	return number
}

// remainder returns the remainder that asks for a state of the set, and then for the rest.
func (c *compiler) remainder(set, rest uint32) uint32 {
	number, isNew := c.remainders.intern([]uint32{set, rest})
	if isNew {
		certain := set == c.everyState && c.facts[rest].certain
		c.facts = push(c.facts, remainderFacts{result: c.facts[rest].result, certain: certain})
		const bytesPerFact = 16
		c.bytes += bytesPerFact
	}
	return number
}

// add appends a case of a transition, which is given as a set for each place of the square.
func (c *compiler) add(byPlace *[9]uint32, result uint8) {
	sets := make([]uint32, 0, len(byPlace))
	for level, place := range c.places {
		if c.levels[level].matters {
			sets = append(sets, byPlace[place])
		}
	}
	if c.permute {
		slices.Sort(sets[1:])
	}
	remainder := uint32(result)
	for _, set := range slices.Backward(sets) {
		remainder = c.remainder(set, remainder)
	}
	c.whole = push(c.whole, remainder)
	c.bytes += bytesPerNumber
}

// addDefaults appends the cases that leave a cell as it is when nothing else matches.
func (c *compiler) addDefaults() {
	byPlace := [9]uint32(slices.Repeat([]uint32{c.everyState}, 9))
	for state := range c.states {
		byPlace[centre] = uint32(state)
		c.add(&byPlace, uint8(state))
	}
}

// moves returns the ways in which a remainder can accept the cell that a level asks about.
// They are pairs of numbers: a set, and the remainder that is left by a cell in that set.
func (c *compiler) moves(remainder uint32, level int) []uint32 {
	if c.permute && level > 0 {
		return c.movesInAnyOrder(remainder)
	}
	return c.remainders.list(remainder)
}

// movesInAnyOrder returns a move for each different set in a remainder, and not only for its first.
func (c *compiler) movesInAnyOrder(remainder uint32) []uint32 {
	for len(c.choices) <= int(remainder) {
		c.choices = push(c.choices, nil)
		const bytesPerSlice = 48
		c.bytes += bytesPerSlice
	}
	isResult := int(remainder) < c.states
	if isResult || c.choices[remainder] != nil {
		return c.choices[remainder]
	}
	moves := slices.Clone(c.remainders.list(remainder))
	firstSet := moves[0]
	for later := range slices.Chunk(c.movesInAnyOrder(moves[1]), 2) {
		// A cell that uses up a later set leaves the first set still to be matched.
		if laterSet := later[0]; laterSet != firstSet {
			moves = append(moves, laterSet, c.remainder(firstSet, later[1]))
		}
	}
	c.choices[remainder] = moves
	c.bytes += 4 * cap(moves)
	return moves
}
