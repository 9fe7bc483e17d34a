package hashlife

// collect is the garbage collector. It drops the squares that root does not need, and
// returns root's new id. Every other id becomes invalid.
//
// It keeps the results of the squares that stay, unless that leaves too little room.
func (p *Plane) collect(root id) id {
	root = p.compact(root, true)
	if p.isFullerThan(25) {
		root = p.compact(root, false)
	}
	for _, w := range p.workers {
		w.reservedNodes = reservation{}
		w.reservedLeaves = reservation{}
		w.outOfRoom = false
	}
	p.full = false
	p.justCollected = true
	return root
}

// A compaction slides the squares that are still needed to the front of their arrays.
//
// It runs when memory is short, so it allocates none. The indexes must be rebuilt
// afterwards in any case, and until then their slots serve as forwarding tables.
type compaction struct {
	*store
	keepResults bool
	// These have an entry for each square. It is 0 if the square is garbage. Otherwise
	// it is 1 after marking, and the square's new id after the square has moved.
	nodeForwarding, leafForwarding []uint64
}

// compact keeps only the squares that can be reached from root, and returns root's new id.
func (s *store) compact(root id, keepResults bool) id {
	c := compaction{
		store:          s,
		keepResults:    keepResults,
		nodeForwarding: s.nodeIndex.slots.Items,
		leafForwarding: s.leafIndex.slots.Items,
	}
	clear(c.nodeForwarding)
	clear(c.leafForwarding)
	c.mark(root)
	c.moveLeaves()
	*c.forwarding(pairMark) = uint64(pairMark)
	c.moveNodes()
	c.updateIDs()
	root = id(*c.forwarding(root))
	s.rebuildIndexes()
	// What is known of the nodes' motion is under their old ids, and is quick to find again.
	clear(s.directions.Items)
	clear(s.lanes.Items)
	return root
}

// forwarding returns a square's entry in the forwarding tables.
func (c *compaction) forwarding(n id) *uint64 {
	if isLeaf(n) {
		return &c.leafForwarding[int(n&^leafBit)/c.leafLength]
	}
	return &c.nodeForwarding[n]
}

// mark marks n, and every square that it refers to, as needed.
func (c *compaction) mark(n id) {
	if n == 0 || n == pairMark || *c.forwarding(n) != 0 {
		return
	}
	*c.forwarding(n) = 1
	if isLeaf(n) {
		return
	}
	node := &c.nodes.Items[n]
	if hasResult := node.result&tagBits != 0; hasResult && c.keepResults {
		c.mark(id(node.result))
	} else {
		node.result = 0
	}
	for _, child := range node.children {
		c.mark(child)
	}
}

func (c *compaction) moveLeaves() {
	leaves := c.leaves.Items
	kept := 1 // The empty leaf stays first.
	for i, marked := range c.leafForwarding[:c.leafIndex.used()] {
		if marked == 0 {
			continue
		}
		from, to := i*c.leafLength, kept*c.leafLength
		copy(leaves[to:], leaves[from:from+c.leafLength])
		c.leafForwarding[i] = uint64(id(to) | leafBit)
		kept++
	}
	c.leafIndex.reserved.Store(int64(kept))
}

func (c *compaction) moveNodes() {
	nodes := c.nodes.Items
	kept := 1 // The empty node stays first.
	for n, marked := range c.nodeForwarding[:c.nodeIndex.used()] {
		if marked == 0 {
			continue
		}
		nodes[kept] = nodes[n]
		c.nodeForwarding[n] = uint64(kept)
		kept++
	}
	c.nodeIndex.reserved.Store(int64(kept))
}

// updateIDs points the children and result of each node at their new places.
func (c *compaction) updateIDs() {
	for i := range c.nodeIndex.used() {
		node := &c.nodes.Items[i]
		node.result = node.result&tagBits | *c.forwarding(id(node.result))
		for q, child := range node.children {
			node.children[q] = id(*c.forwarding(child))
		}
	}
}

// rebuildIndexes enters every square but the empty ones in its index.
func (s *store) rebuildIndexes() {
	clear(s.nodeIndex.slots.Items)
	for n := 1; n < s.nodeIndex.used(); n++ {
		s.nodeIndex.insert(hashQuad(&s.nodes.Items[n].children) | uint64(n))
	}

	clear(s.leafIndex.slots.Items)
	for i := 1; i < s.leafIndex.used(); i++ {
		offset := i * s.leafLength
		s.leafIndex.insert(hashLeaf(s.leafCells(id(offset))) | uint64(offset))
	}
}
