package ruletable

import "slices"

// build returns the node for a list of remainders, and overwrites the list. Whatever the
// remaining cells are, some remainder in the list must match them.
func (c *compiler) build(level int, list []uint32) uint32 {
	if c.spent() {
		return 0
	}
	if level == len(c.levels) {
		return uint32(c.facts[list[0]].result)
	}
	this := &c.levels[level]
	list = c.simplify(list)
	number, isNew := this.lists.intern(list)
	if !isNew {
		return this.nodes[number]
	}
	var room [maxStates]uint32
	children := room[:c.states]
	if this.matters {
		c.branch(children, level, list)
	} else {
		child := c.build(level+1, list)
		for state := range children {
			children[state] = child
		}
	}
	this.nodes = push(this.nodes, c.node(level, children))
	return this.nodes[number]
}

// branch finds the child for each state of the cell that a level asks about. In a table of
// many states, most of them behave alike at any one node, so their child is built only once.
func (c *compiler) branch(children []uint32, level int, list []uint32) {
	distinct, ordinary := c.distinctStates(make([]uint8, 0, maxStates), level, list)
	c.fillBuckets(level, list, distinct)
	buckets := c.levels[level].buckets
	for _, state := range distinct {
		children[state] = c.build(level+1, buckets[state])
	}
	if c.spent() {
		return
	}
	for state, bucket := range buckets {
		if len(bucket) == 0 {
			children[state] = children[ordinary]
		}
		buckets[state] = bucket[:0]
	}
}

// distinctStates appends the states that need a child of their own. A state that is in the
// minority of no set is ordinary, and all ordinary states lead to the same child. The first of
// them is appended to stand for the others, and is also returned. If there is none, that is -1.
func (c *compiler) distinctStates(distinct []uint8, level int, list []uint32) (_ []uint8, ordinary int) {
	var special stateSet
	wordsInUse := (c.states + 31) / 32
	for _, remainder := range list {
		for moves := c.moves(remainder, level); len(moves) > 0 && !c.spent(); moves = moves[2:] {
			for i, word := range c.minorities[moves[0]][:wordsInUse] {
				special[i] |= word
			}
		}
	}
	ordinary = -1
	for state := range c.states {
		isSpecial := special.has(uint8(state))
		if !isSpecial && ordinary < 0 {
			ordinary = state
		}
		if isSpecial || state == ordinary {
			distinct = append(distinct, uint8(state))
		}
	}
	return distinct, ordinary
}

// fillBuckets puts in the bucket of each distinct state the remainders that a cell in that
// state leaves. It stops early, with the budget spent, if they would take too much memory.
func (c *compiler) fillBuckets(level int, list []uint32, distinct []uint8) {
	buckets := c.levels[level].buckets
	bytesBefore := bytesOf(buckets)
	added := 0 // at most this many
	for _, remainder := range list {
		for moves := c.moves(remainder, level); len(moves) > 0; moves = moves[2:] {
			set := moves[0]
			rest := moves[1]
			if isOneState := int(set) < c.states; isOneState {
				buckets[set] = append(buckets[set], rest)
				added++
				continue
			}
			members := (*stateSet)(c.sets.list(set))
			for _, state := range distinct {
				if members.has(state) {
					buckets[state] = append(buckets[state], rest)
				}
			}
			added += len(distinct)
		}
		if c.bytes+bytesPerNumber*added > c.byteLimit {
			c.bytes += bytesPerNumber * added
			return
		}
	}
	c.steps += added
	c.bytes += bytesOf(buckets) - bytesBefore
}

func bytesOf(buckets [][]uint32) (bytes int) {
	for _, bucket := range buckets {
		bytes += bytesPerNumber * cap(bucket)
	}
	return bytes
}

// simplify rewrites a list in place, so that more lists that mean the same are equal and
// share a node. It drops repeated remainders, and those that follow one that is certain to match.
// It sorts each run of remainders that have the same result, since their order cannot matter.
func (c *compiler) simplify(list []uint32) []uint32 {
	c.listNumber++
	kept := list[:0]
	runStart := 0
	for _, remainder := range list {
		facts := &c.facts[remainder]
		if facts.lastList == c.listNumber {
			continue
		}
		facts.lastList = c.listNumber
		endsRun := len(kept) > runStart && c.facts[kept[runStart]].result != facts.result
		if endsRun {
			slices.Sort(kept[runStart:])
			runStart = len(kept)
		}
		if facts.certain {
			// The rest of its run gives the same result, and so can go too.
			return append(kept[:runStart], remainder)
		}
		kept = append(kept, remainder)
	}
	return kept
}
