package format

import (
	"math"
	"math/bits"
	"slices"
	"strconv"

	"life/engine"
	"life/engine/cells"
	"life/engine/scan"
)

// Macrocell lists the nodes of a quadtree, children first, numbered from 1.

const (
	macrocellHeader = "[M2] (life)"
	macrocellEnd    = "#end" // lets a reader pass the frame on without waiting for the next
)

func isMacrocellEnd(line []byte) bool {
	return len(line) == len(macrocellEnd) && scan.HasPrefix(line, macrocellEnd)
}

// macrocellCentre is the top-left cell of the root's south-east quadrant.
var macrocellCentre = cells.Point{Y: 1}

// A macrocell is one line of the tree. Those smaller than a leaf, which only
// multi-state files have, keep their states in small: 4×4, a byte each.
type macrocell struct {
	node  cells.Node
	level uint8
	used  bool
	small [16]cells.State
}

// bytesPerNode is roughly what a macrocell and its node in the tree take.
const bytesPerNode = 64

type treeReader struct {
	*reader
	tree  cells.TreeBuilder
	nodes []macrocell
}

func readMacrocell(r *reader) error {
	t := treeReader{reader: r, nodes: []macrocell{{used: true}}}
	cutOff := false // it began as ours do, and has not ended so
	err := r.eachLine(func(f *scan.Scanner) error {
		switch line := f.Rest(); {
		case signature(line) == Macrocell:
			cutOff = string(line) == macrocellHeader
		case isMacrocellEnd(line):
			cutOff = false
			return errEndOfFrame
		case line[0] == '#':
			return t.readRemark(f)
		case scan.IsDigit(line[0]):
			t.readBranch(f)
		default:
			t.readLeaf(f)
		}
		if !r.hasRoom(int64(len(t.nodes)) * bytesPerNode) {
			f.Fail(0, "the tree is past the limit of %d nodes for so short a file", freeStorage/bytesPerNode)
		}
		return f.Err
	})
	if err != nil {
		return err
	}
	root := t.nodes[len(t.nodes)-1]
	if cutOff || slices.ContainsFunc(t.nodes[:len(t.nodes)-1], func(n macrocell) bool { return !n.used }) {
		if err := r.missingEnd(cutOff, "tree", ": no root or \"#end\" ends it"); err != nil {
			return err
		}
	}
	if 0 < root.level && root.level < cells.LeafLevel {
		var leaf cells.Leaf
		root.paint(&leaf, 4-1<<(root.level-1), 4-1<<(root.level-1))
		root.node = t.tree.Leaf(leaf)
	}
	r.placeAt(t.tree.Set(root.node), macrocellCentre.Sub(gollyCorner(r.Rule.Grid())))
	return nil
}

func (t *treeReader) readRemark(f *scan.Scanner) error {
	if text, ok := cutTag(f.Text[f.At:], "R"); ok {
		return t.readRule(f.Text, len(f.Text)-len(trimStart(text)))
	}
	if _, ok := cutTag(f.Text[f.At:], "G"); ok {
		f.Need("#G")
		t.Generation = f.Number("the generation", 0, math.MaxInt64)
		return f.End()
	}
	if f.Take("#FRAME") {
		f.Fail(0, "Golly timelines are not supported")
		return f.Err
	}
	return t.reader.readRemark(f.Text)
}

func (t *treeReader) readLeaf(f *scan.Scanner) {
	var leaf cells.Leaf
	for x, y := 0, 0; f.At < len(f.Text); f.At++ {
		switch c := f.Text[f.At]; {
		case c == '$':
			x, y = 0, y+1
		case c != '.' && c != '*':
			f.Expected(`".", "*" or "$"`)
			return
		case x >= 8 || y >= 8:
			f.Fail(f.At, "a leaf has only 8 rows of 8 cells")
			return
		case c == '*':
			leaf[0] |= 1 << (8*y + x)
			fallthrough
		default:
			x++
		}
	}
	t.nodes = append(t.nodes, macrocell{node: t.tree.Leaf(leaf), level: cells.LeafLevel})
}

func (t *treeReader) readBranch(f *scan.Scanner) {
	parent := macrocell{level: uint8(f.Number("a node's level", 1, cells.MaxLevel))}
	var (
		children cells.Quadrants
		leaf     cells.Leaf
	)
	for q := range children {
		f.Done()
		at, x, y := f.At, q%2<<(parent.level-1), q/2<<(parent.level-1)
		if parent.level == 1 {
			state, err := t.stateOf(int(f.Number("a state", 0, 255)), at)
			parent.small[4*y+x] = state
			f.FailWith(err)
			continue
		}
		n := f.Number("the number of an earlier node", 0, int64(len(t.nodes)-1))
		child := &t.nodes[n]
		child.used = true
		switch {
		case n == 0:
		case child.level != parent.level-1:
			f.Fail(at, "node %d is of level %d, so it cannot be a quarter of level %d", n, child.level, parent.level)
		case parent.level == 2:
			copy(parent.small[4*y+x:], child.small[:2])
			copy(parent.small[4*y+x+4:], child.small[4:6])
		case parent.level == cells.LeafLevel:
			child.paint(&leaf, x, y)
		default:
			children[q] = child.node
		}
	}
	if f.End() != nil {
		return
	}
	if parent.level > cells.LeafLevel {
		parent.node = t.tree.Branch(children)
	} else {
		parent.node = t.tree.Leaf(leaf)
	}
	t.nodes = append(t.nodes, parent)
}

// paint draws a node that is smaller than a leaf.
func (m *macrocell) paint(leaf *cells.Leaf, x, y int) {
	for i, state := range m.small {
		if state != cells.Dead {
			leaf.Add(x+i%4, y+i/4, state)
		}
	}
}

type treeWriter struct {
	*Writer
	tree       *cells.Tree
	manyStates bool
	numbers    []int          // of the lines written, by node
	small      map[[5]int]int // likewise for squares smaller than a leaf
	lines      int
}

func writeMacrocell(w *Writer, f engine.Frame) error {
	tree, err := w.Engine.Tree(f.Cells, macrocellCentre.Sub(gollyCorner(f.Rule.Grid())))
	if err != nil {
		return err
	}
	w.printf("%s\n#R %s\n", macrocellHeader, f.Rule)
	if f.Generation != 0 {
		w.printf("#G %d\n", f.Generation)
	}
	w.writeProvenance(f)
	w.writeRemarks(f)
	w.writeTable(f, false)
	t := treeWriter{Writer: w, tree: tree, manyStates: f.Rule.States() > 2, numbers: make([]int, tree.Len()), small: map[[5]int]int{}}
	t.node(tree.Root())
	w.printf("%s\n", macrocellEnd)
	return nil
}

// node writes a node unless it has been already, and returns its number.
func (t *treeWriter) node(n cells.Node, level int) int {
	if n == 0 || t.numbers[n] != 0 || !t.more() {
		return t.numbers[n]
	}
	if level > cells.LeafLevel {
		line := [5]int{level}
		for q, child := range t.tree.Children(n) {
			line[q+1] = t.node(child, level-1)
		}
		t.numbers[n] = t.branch(line)
	} else if leaf := t.tree.Leaf(n); t.manyStates {
		t.numbers[n] = t.square(&leaf, 0, 0, level)
	} else {
		t.numbers[n] = t.leaf(leaf[0])
	}
	return t.numbers[n]
}

func (t *treeWriter) leaf(word uint64) int {
	for ; word != 0; word >>= 8 {
		for x := range bits.Len8(uint8(word)) {
			t.out = append(t.out, ".*"[word>>x&1])
		}
		t.out = append(t.out, '$')
	}
	return t.endLine()
}

// square writes part of a multi-state leaf. At level 0 its number is its state.
func (t *treeWriter) square(leaf *cells.Leaf, x, y, level int) int {
	if level == 0 {
		return int(leaf.State(x, y))
	}
	line := [5]int{level}
	for q := range 4 {
		line[q+1] = t.square(leaf, x+q%2<<(level-1), y+q/2<<(level-1), level-1)
	}
	if line != [5]int{level} && t.small[line] == 0 {
		t.small[line] = t.branch(line)
	}
	return t.small[line]
}

func (t *treeWriter) branch(line [5]int) int {
	for _, n := range line {
		t.out = append(strconv.AppendInt(t.out, int64(n), 10), ' ')
	}
	t.out = t.out[:len(t.out)-1]
	return t.endLine()
}

func (t *treeWriter) endLine() int {
	t.out = append(t.out, '\n')
	t.lines++
	return t.lines
}
