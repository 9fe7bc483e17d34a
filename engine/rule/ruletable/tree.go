package ruletable

import "slices"

// A @TREE section is a diagram already. It differs from ours in asking about the centre last,
// and in that its equal nodes need not be shared.

// A treeNode is one line of a tree.
type treeNode struct {
	depth    int      // 1 for the last question, 2 for the one before, and so on
	children []uint32 // by state: the next state at depth 1, and otherwise the number of an earlier node
}

// compileTree returns the diagram of a @TREE section.
func compileTree(s *section, byteLimit int) (Diagram, error) {
	settings, lines, err := s.settings("num_states", "num_neighbors", "num_nodes")
	if err != nil {
		return Diagram{}, err
	}
	states, err := settings[0].number("a number of states", 2, maxStates)
	if err != nil {
		return Diagram{}, err
	}
	neighbours := settings[1].value.text
	if neighbours != "4" && neighbours != "8" {
		return Diagram{}, settings[1].errorAtValue("a tree has 4 or 8 neighbors, not %.20q", neighbours)
	}
	count, err := settings[2].number("a number of nodes", 1, MaxFileSize)
	if err != nil {
		return Diagram{}, err
	}
	if count != len(lines) {
		return Diagram{}, settings[2].errorAtValue("the tree has %d nodes, not %d", len(lines), count)
	}
	ourOrder := questions(neighbours == "8")
	nodes, err := parseNodes(lines, states, len(ourOrder))
	if err != nil {
		return Diagram{}, err
	}

	treeOrder := slices.Concat(ourOrder[1:], []int{centre})
	b := newBuilder(states, treeOrder, byteLimit)
	root := uint32(len(nodes) - 1)
	b.addGraph(root, len(nodes), func(_ int, node uint32, state int) uint32 { return nodes[node].children[state] })
	b.reorder(ourOrder)
	if b.spent() {
		return Diagram{}, s.head.wrap(b.excess())
	}
	return b.diagram(), nil
}

// parseNodes reads a node from each line. The last node is the root.
func parseNodes(lines []line, states, rootDepth int) ([]treeNode, error) {
	nodes := make([]treeNode, 0, len(lines))
	var words []word
	for _, l := range lines {
		words = l.words(words)
		if len(words) != states+1 {
			return nil, l.errorAt(len(l.code), "a node has %d numbers, its depth and one for each state, not %d", states+1, len(words))
		}
		depth, err := l.parseNumber(words[0], "a depth", 1, rootDepth)
		if err != nil {
			return nil, err
		}
		if depth > 1 && len(nodes) == 0 {
			return nil, l.errorAt(words[0].at, "the first node must have depth 1")
		}
		children, err := parseChildren(l, words[1:], depth, nodes)
		if err != nil {
			return nil, err
		}
		nodes = append(nodes, treeNode{depth, children})
	}
	if nodes[len(nodes)-1].depth != rootDepth {
		return nil, lines[len(lines)-1].errorAt(0, "the last node is the root, and must have depth %d", rootDepth)
	}
	return nodes, nil
}

// parseChildren reads the children of a node, which has a word for each state.
func parseChildren(l line, words []word, depth int, earlier []treeNode) ([]uint32, error) {
	what := "a state"
	most := len(words) - 1
	if depth > 1 {
		what = "an earlier node"
		most = len(earlier) - 1
	}
	children := make([]uint32, len(words))
	for state, w := range words {
		child, err := l.parseNumber(w, what, 0, most)
		if err != nil {
			return nil, err
		}
		if depth > 1 && earlier[child].depth != depth-1 {
			return nil, l.errorAt(w.at, "node %d has depth %d, but a child of this one must have depth %d", child, earlier[child].depth, depth-1)
		}
		children[state] = uint32(child)
	}
	return children, nil
}
