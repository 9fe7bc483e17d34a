package ruletable

// parseTree reads a @TREE section: a diagram already, but one that asks about the centre last.
func parseTree(s *section, mostBytes int) (Diagram, error) {
	lines, values, rest, err := s.settings("num_states", "num_neighbors", "num_nodes")
	if err != nil {
		return Diagram{}, err
	}
	states, err := lines[0].numberIn(values[0], "a number of states", 2, maxStates)
	if err != nil {
		return Diagram{}, err
	}
	if values[1].text != "4" && values[1].text != "8" {
		return Diagram{}, lines[1].errorAt(values[1].at, "a tree has 4 or 8 neighbors, not %.20q", values[1].text)
	}
	count, err := lines[2].numberIn(values[2], "a number of nodes", 1, MaxFileSize)
	if err != nil {
		return Diagram{}, err
	}
	if count != len(rest) {
		return Diagram{}, lines[2].errorAt(values[2].at, "the tree has %d nodes, not %d", len(rest), count)
	}
	order := questions(values[1].text == "8")
	nodes, err := parseNodes(rest, states, len(order))
	if err != nil {
		return Diagram{}, err
	}

	b := newBuilder(states, append(order[1:len(order):len(order)], centre), mostBytes)
	numbers := make([]uint32, len(nodes)) // in b, plus 1
	var add func(level int, n uint32) uint32
	add = func(level int, n uint32) uint32 {
		if level == len(order) {
			return n
		}
		if numbers[n] == 0 && !b.spent() {
			children := nodes[n][1:]
			for state, child := range children {
				children[state] = add(level+1, child)
			}
			numbers[n] = b.node(level, children) + 1
		}
		return numbers[n] - 1
	}
	add(0, uint32(len(nodes)-1))
	b.reorder(order)
	if b.spent() {
		return Diagram{}, s.head.errorOf(b.excess())
	}
	return b.diagram(), nil
}

// parseNodes returns the numbers of each line: a depth, which is 1 for the last
// question, and a child for each state.
func parseNodes(lines []line, states, rootDepth int) ([][]uint32, error) {
	nodes := make([][]uint32, 0, len(lines))
	var words []word
	for _, l := range lines {
		words = l.words(words)
		if len(words) != states+1 {
			return nil, l.errorAt(len(l.code), "a node has %d numbers, its depth and one for each state, not %d", states+1, len(words))
		}
		depth, err := l.numberIn(words[0], "a depth", 1, rootDepth)
		if err != nil {
			return nil, err
		}
		what, most := "a state", states-1
		if depth > 1 {
			what, most = "an earlier node", len(nodes)-1
		}
		if most < 0 {
			return nil, l.errorAt(words[0].at, "the first node must have depth 1")
		}
		node := append(make([]uint32, 0, len(words)), uint32(depth))
		for _, w := range words[1:] {
			child, err := l.numberIn(w, what, 0, most)
			if err != nil {
				return nil, err
			}
			if depth > 1 && int(nodes[child][0]) != depth-1 {
				return nil, l.errorAt(w.at, "node %d has depth %d, but a child of this one must have depth %d", child, nodes[child][0], depth-1)
			}
			node = append(node, uint32(child))
		}
		nodes = append(nodes, node)
	}
	if int(nodes[len(nodes)-1][0]) != rootDepth {
		return nil, lines[len(lines)-1].errorAt(0, "the last node is the root, and must have depth %d", rootDepth)
	}
	return nodes, nil
}
