package hashlife

// collect drops the squares that root does not need, and returns root's new id.
// It keeps their results as well, unless those leave too little room.
func (p *Plane) collect(root id) id {
	root = p.compact(root, true)
	if p.fills(4) {
		root = p.compact(root, false)
	}
	for _, w := range p.workers {
		w.nodeLot, w.leafLot, w.starved = lot{}, lot{}, false
	}
	p.full, p.justCollected = false, true
	return root
}

// compact slides the squares that are kept to the front of their arrays. It
// needs no memory: the indexes are rebuilt anyway, so meanwhile their slots say
// which squares are kept, and then where each went.
func (s *store) compact(root id, keepResults bool) id {
	nodes, leaves := s.nodes.Items[:s.nodeIndex.used()], s.leaves.Items[:s.leafIndex.used()*s.planes]
	nodeTo, leafTo := s.nodeIndex.slots.Items, s.leafIndex.slots.Items
	clear(nodeTo)
	clear(leafTo)
	destination := func(n id) *uint64 {
		if n&leafBit != 0 {
			return &leafTo[int(n&^leafBit)/s.planes]
		}
		return &nodeTo[n]
	}

	var mark func(n id)
	mark = func(n id) {
		if n == 0 || *destination(n) != 0 {
			return
		}
		*destination(n) = 1
		if n&leafBit != 0 {
			return
		}
		if !keepResults || nodes[n].future&stampBits == 0 {
			nodes[n].future = 0
		}
		mark(id(nodes[n].future))
		for _, child := range nodes[n].children {
			mark(child)
		}
	}
	mark(root)

	keptLeaves, keptNodes := s.planes, 1
	for at := s.planes; at < len(leaves); at += s.planes {
		if to := &leafTo[at/s.planes]; *to != 0 {
			*to = uint64(id(keptLeaves) | leafBit)
			keptLeaves += copy(leaves[keptLeaves:], leaves[at:at+s.planes])
		}
	}
	for n := range nodes {
		if nodeTo[n] != 0 {
			nodeTo[n], nodes[keptNodes] = uint64(keptNodes), nodes[n]
			keptNodes++
		}
	}
	s.nodeIndex.taken.Store(int64(keptNodes))
	s.leafIndex.taken.Store(int64(keptLeaves / s.planes))
	for i := range keptNodes {
		n := &nodes[i]
		n.future = n.future&stampBits | *destination(id(n.future))
		for q, child := range n.children {
			n.children[q] = id(*destination(child))
		}
	}
	root = id(*destination(root))
	s.reindex()
	return root
}

func (s *store) reindex() {
	clear(s.nodeIndex.slots.Items)
	for n := 1; n < s.nodeIndex.used(); n++ {
		s.nodeIndex.insert(hashQuad(&s.nodes.Items[n].children) | uint64(n))
	}

	clear(s.leafIndex.slots.Items)
	for at := s.planes; at < s.leafIndex.used()*s.planes; at += s.planes {
		s.leafIndex.insert(hashLeaf(s.leaves.Items[at:at+s.planes]) | uint64(at))
	}
}
