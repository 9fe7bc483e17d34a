package format

import (
	"math"
	"math/bits"
	"slices"

	"life/engine"
	"life/engine/cells"
	"life/format/internal/limit"
	"life/format/internal/syntax"
	"life/internal/scan"
)

// Macrocell lists the nodes of a quadtree, children first, numbered from 1. A node
// of level n is a square of 2^n cells a side, and number 0 is an empty one. With two
// states, a leaf is a drawing of 8×8 cells. With more, the tree goes down to level 1,
// whose four children are states.

const macrocellOpening = "[M2] (life)"

func isMacrocellHeader(line []byte) bool { return scan.HasPrefix(line, "[M2]") }

// macrocellCentre returns the top-left cell of the root's south-east quadrant.
func macrocellCentre(f engine.Frame) cells.Point {
	return gollyOrigin(f.Rule.Grid()).Add(cells.Point{Y: 1})
}

// quadrantCorner returns where one of the four children lies in a node of the given level.
func quadrantCorner(quadrant, level int) (x, y int) {
	half := 1 << (level - 1)
	return quadrant % 2 * half, quadrant / 2 * half
}

// A macrocell is one line of the tree.
type macrocell struct {
	node  cells.Node
	level uint8
	used  bool              // a later node has it as a child
	small [4][4]cells.State // the cells, by row, of a node that is smaller than a leaf
}

// paint draws a node that is smaller than a leaf.
func (m *macrocell) paint(leaf *cells.Leaf, left, top int) {
	for y, row := range m.small {
		for x, state := range row {
			if state != cells.Dead {
				leaf.Add(left+x, top+y, state)
			}
		}
	}
}

type treeReader struct {
	*draft
	tree      cells.TreeBuilder
	nodes     []macrocell // by number
	awaitsEnd bool        // it began as ours do, so the end comment must follow
}

func readMacrocell(d *draft) error {
	r := treeReader{draft: d, nodes: []macrocell{{used: true}}}
	if err := d.eachLine(r.readLine); err != nil {
		return err
	}
	last := len(r.nodes) - 1
	hasOrphans := slices.ContainsFunc(r.nodes[:last], func(n macrocell) bool { return !n.used })
	if r.awaitsEnd || hasOrphans {
		if err := d.missingEnd(r.awaitsEnd, "tree", `: no root or "#end" ends it`); err != nil {
			return err
		}
	}

	root := r.nodes[last]
	if 0 < root.level && root.level < cells.LeafLevel {
		// A root that is smaller than a leaf goes in the middle of one.
		var leaf cells.Leaf
		margin := (8 - 1<<root.level) / 2
		root.paint(&leaf, margin, margin)
		root.node = r.tree.Leaf(leaf)
	}
	d.placeAt(r.tree.Set(root.node), macrocellCentre(d.Frame))
	return nil
}

func (r *treeReader) readLine(s *scan.Scanner) error {
	const bytesPerNode = 64 // roughly, for a macrocell and its node in the tree
	switch line := s.Rest(); {
	case scan.IsDigit(line[0]):
		r.readBranch(s)
	case isMacrocellHeader(line):
		r.awaitsEnd = string(line) == macrocellOpening
	case isEndComment(line):
		r.awaitsEnd = false
		return errEndOfFrame
	case line[0] == '#':
		return r.readOwnRemark(s)
	default:
		r.readLeaf(s)
	}
	if !r.collected.HasRoom(int64(len(r.nodes)) * bytesPerNode) {
		s.Fail(0, "the tree is past the limit of %d nodes for so short a file", limit.FreeStorage/bytesPerNode)
	}
	return s.Err
}

// readOwnRemark knows the remarks that only macrocell has, and passes on the others.
func (r *treeReader) readOwnRemark(s *scan.Scanner) error {
	if text, ok := syntax.CutTag(s.Rest(), "R"); ok {
		return r.readRule(s.Text, len(s.Text)-len(syntax.TrimStart(text)))
	}
	if _, ok := syntax.CutTag(s.Rest(), "G"); ok {
		s.Need("#G")
		r.Generation = s.Number("the generation", 0, math.MaxInt64)
		return s.End()
	}
	if s.Take("#FRAME") {
		s.Fail(0, "Golly timelines are not supported")
		return s.Err
	}
	return r.readRemark(s.Text)
}

// readLeaf reads a line such as ".*$..*$***$".
func (r *treeReader) readLeaf(s *scan.Scanner) {
	var leaf cells.Leaf
	for x, y := 0, 0; s.At < len(s.Text); s.At++ {
		switch c := s.Text[s.At]; {
		case c == '$':
			x, y = 0, y+1
		case c != '.' && c != '*':
			s.Expected(`".", "*" or "$"`)
			return
		case x >= 8 || y >= 8:
			s.Fail(s.At, "a leaf has only 8 rows of 8 cells")
			return
		default:
			if c == '*' {
				leaf[0] |= 1 << (8*y + x)
			}
			x++
		}
	}
	r.nodes = append(r.nodes, macrocell{node: r.tree.Leaf(leaf), level: cells.LeafLevel})
}

// readBranch reads a line such as "4 0 1 2 3": a level, and four children.
func (r *treeReader) readBranch(s *scan.Scanner) {
	level := int(s.Number("a node's level", 1, cells.MaxLevel))
	parent := macrocell{level: uint8(level)}
	var (
		children cells.Quadrants
		leaf     cells.Leaf
	)
	for quadrant := range children {
		syntax.SkipBlanks(s)
		offset := s.At
		x, y := quadrantCorner(quadrant, level)
		if level == 1 {
			state, err := r.StateOf(int(s.Number("a state", 0, 255)), offset)
			s.FailWith(err)
			parent.small[y][x] = state
			continue
		}
		number := s.Number("the number of an earlier node", 0, int64(len(r.nodes)-1))
		child := &r.nodes[number]
		child.used = true
		switch {
		case number == 0:
		case int(child.level) != level-1:
			s.Fail(offset, "node %d is of level %d, so it cannot be a quarter of level %d", number, child.level, level)
		case level == 2:
			copy(parent.small[y][x:], child.small[0][:2])
			copy(parent.small[y+1][x:], child.small[1][:2])
		case level == cells.LeafLevel:
			child.paint(&leaf, x, y)
		default:
			children[quadrant] = child.node
		}
	}
	if s.End() != nil {
		return
	}
	if level > cells.LeafLevel {
		parent.node = r.tree.Branch(children)
	} else {
		parent.node = r.tree.Leaf(leaf)
	}
	r.nodes = append(r.nodes, parent)
}

// A branchLine is the line for a node that is not a leaf.
type branchLine struct {
	level    int
	children [4]int // their numbers, or at level 1 their states
}

type treeWriter struct {
	*Writer
	tree       *cells.Tree
	manyStates bool
	lines      int                // written so far
	numbers    []int              // of the lines written, by node
	small      map[branchLine]int // likewise for squares within a leaf
}

func writeMacrocell(w *Writer, f engine.Frame) error {
	tree, err := w.Engine.Tree(f.Cells, macrocellCentre(f))
	if err != nil {
		return err
	}
	w.printf("%s\n#R %s\n", macrocellOpening, f.Rule)
	if f.Generation != 0 {
		w.printf("#G %d\n", f.Generation)
	}
	w.writeProvenance(f)
	w.writeRemarks(f)
	w.writeTable(f)
	t := treeWriter{Writer: w, tree: tree, manyStates: f.Rule.States() > 2, numbers: make([]int, tree.Len()), small: map[branchLine]int{}}
	t.writeNode(tree.Root())
	w.print(endComment + "\n")
	return nil
}

// writeNode writes a node unless it has been already, and returns its number.
func (t *treeWriter) writeNode(n cells.Node, level int) int {
	if n == 0 || t.numbers[n] != 0 || !t.more() {
		return t.numbers[n]
	}
	if level > cells.LeafLevel {
		line := branchLine{level: level}
		for quadrant, child := range t.tree.Children(n) {
			line.children[quadrant] = t.writeNode(child, level-1)
		}
		t.numbers[n] = t.writeBranch(line)
	} else if leaf := t.tree.Leaf(n); t.manyStates {
		t.numbers[n] = t.writeSquare(&leaf, 0, 0, level)
	} else {
		t.numbers[n] = t.writeLeaf(leaf[0])
	}
	return t.numbers[n]
}

// writeLeaf draws a word whose bytes are rows. It leaves out dead cells at the ends.
func (t *treeWriter) writeLeaf(word uint64) int {
	for ; word != 0; word >>= 8 {
		for x := range bits.Len8(uint8(word)) {
			t.out = append(t.out, ".*"[word>>x&1])
		}
		t.print("$")
	}
	return t.endLine()
}

// writeSquare writes part of a multi-state leaf. At level 0 its number is its state.
func (t *treeWriter) writeSquare(leaf *cells.Leaf, left, top, level int) int {
	if level == 0 {
		return int(leaf.State(left, top))
	}
	line := branchLine{level: level}
	for quadrant := range line.children {
		x, y := quadrantCorner(quadrant, level)
		line.children[quadrant] = t.writeSquare(leaf, left+x, top+y, level-1)
	}
	if isEmpty := line.children == [4]int{}; isEmpty {
		return 0
	}
	if t.small[line] == 0 {
		t.small[line] = t.writeBranch(line)
	}
	return t.small[line]
}

func (t *treeWriter) writeBranch(line branchLine) int {
	t.printNumber("", int64(line.level))
	for _, child := range line.children {
		t.printNumber(" ", int64(child))
	}
	return t.endLine()
}

// endLine returns the number of the node that the line has.
func (t *treeWriter) endLine() int {
	t.print("\n")
	t.lines++
	return t.lines
}
