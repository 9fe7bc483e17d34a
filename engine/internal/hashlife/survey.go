package hashlife

// A survey looks at a sample of the nodes that plain HashLife has made, to find out how
// many are crossings. A crossing has spaceships that fly in opposite directions, and
// nothing else. Those are the squares that StreamLife would not have needed.
type survey struct {
	*worker
	known map[quad]traffic // by the children of a square
}

// A traffic is what the blocks in a square do.
type traffic struct {
	flights   directions // in which some block moves
	hasOthers bool       // some block does not move in any direction
}

func (t traffic) isCrossing() bool {
	return !t.hasOthers && t.flights&(t.flights>>len(axes)) != 0
}

// minCrossingShare is the part of the nodes that must be crossings for StreamLife to win.
const minCrossingShare = 0.75

// makesMostlyCrossings reports whether the newer half of the nodes seems to reach minCrossingShare.
func (p *Plane) makesMostlyCrossings() bool {
	const (
		sampleSize = 128
		maxOthers  = sampleSize * (1 - minCrossingShare)
	)
	s := survey{worker: p.workers[0], known: map[quad]traffic{}}
	lastOlder := id(p.nodeIndex.used() / 2) // The ids count up.
	var crossings, others int
	// The index is in the order of the hashes, so its first nodes are a fair sample.
	for _, slot := range p.nodeIndex.slots.Items {
		n := id(slot)
		if n <= lastOlder {
			continue
		}
		if s.trafficIn(p.nodes.Items[n].children).isCrossing() {
			crossings++
		} else {
			others++
		}
		if others > maxOthers {
			return false
		}
		if crossings+others == sampleSize {
			return true
		}
	}
	return false
}

// trafficIn returns the traffic in the square with these children, which need not be stored.
func (s *survey) trafficIn(children quad) traffic {
	t, isKnown := s.known[children]
	if isKnown || children == (quad{}) {
		return t
	}
	if isBlock := isLeaf(children[nw] | children[ne] | children[sw] | children[se]); isBlock {
		t = s.blockTraffic(children)
	} else {
		t = s.trafficOfParts(children)
	}
	s.known[children] = t
	return t
}

func (s *survey) blockTraffic(leaves quad) traffic {
	d := s.blockDirections(leaves)
	if isUnclear := d&forwards != 0 && d&backwards != 0; isUnclear {
		return traffic{} // The block has cells only near its edges.
	}
	return traffic{flights: d, hasOthers: d == 0}
}

// trafficOfParts adds up the traffic in the nine parts of a square.
func (s *survey) trafficOfParts(corners quad) (sum traffic) {
	var parts [9]quad
	for q, corner := range corners {
		parts[q] = s.nodes.Items[corner].children
	}
	fillBetween((*[5]quad)(parts[len(corners):]), s.nodes.Items, &corners)
	for _, part := range parts {
		t := s.trafficIn(part)
		if t.hasOthers {
			return t
		}
		sum.flights |= t.flights
	}
	return sum
}
