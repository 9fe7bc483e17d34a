package ruletable

import "slices"

// A @TREE section is a diagram already. It differs from ours in asking about the centre last,
// and in that its equal nodes need not be shared.

// A treeNode is one line of a tree.
type treeNode struct {
	depth    int      // 1 for the last question, 2 for the one before, and so on
	children []uint32 // by state: the next state at depth 1, and otherwise the number of an earlier node
}

// A tree is a @TREE section as it was written. It can serve as a [fallback].
type tree struct {
	states int
	order  []int // the places that it asks about
	nodes  []treeNode
}

var treeSettings = []string{"num_states", "num_neighbors", "num_nodes"}

// loadTree fills in t from a @TREE section.
func (t *Table) loadTree(s *section, o Options) error {
	parsed, err := parseTree(s, o)
	if err != nil {
		return err
	}
	withCorners := slices.Contains(parsed.order, northWest)
	t.declared = noSymmetry
	t.neighbourhood = vonNeumann
	if withCorners {
		t.neighbourhood = moore
	}

	b := newBuilder(parsed.states, parsed.order, o.diagramLimit())
	b.addGraph(parsed.root(), len(parsed.nodes), func(_ int, node uint32, state int) uint32 {
		return parsed.nodes[node].children[state]
	})
	b.reorder(questions(withCorners))
	if b.spent() {
		t.diagram = Diagram{Corners: withCorners, states: parsed.states, fallback: parsed}
	} else {
		t.diagram = b.diagram()
	}
	return nil
}

func (t *tree) root() uint32 { return uint32(len(t.nodes) - 1) }

func (t *tree) next(cells [9]uint8) uint8 {
	node := t.root()
	for _, place := range t.order {
		node = t.nodes[node].children[cells[place]]
	}
	return uint8(node)
}

func (t *tree) size() int { return 4 * t.states * len(t.nodes) }

func parseTree(s *section, o Options) (*tree, error) {
	settings, lines, err := s.settings(o, treeSettings...)
	if err != nil {
		return nil, err
	}
	states, err := settings[0].number("a number of states", 2, maxStates)
	if err != nil {
		return nil, err
	}
	neighbours := settings[1].value.text
	if neighbours != "4" && neighbours != "8" {
		return nil, settings[1].errorAtValue("a tree has 4 or 8 neighbors, not %.20q", neighbours)
	}
	count, err := settings[2].number("a number of nodes", 1, MaxFileSize)
	if err != nil {
		return nil, err
	}
	if count != len(lines) {
		return nil, settings[2].errorAtValue("the tree has %d nodes, not %d", len(lines), count)
	}
	order := slices.Concat(questions(neighbours == "8")[1:], []int{centre})
	nodes, err := parseNodes(lines, states, len(order))
	return &tree{states: states, order: order, nodes: nodes}, err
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
