package find

import (
	"life/engine/cells"
	"life/internal/integer"
)

// leafSide is the side of the smallest square of a tree.
const leafSide = 1 << cells.LeafLevel

// A patch is a part of a form that one pass over the haystack can test. It reaches one
// leaf's side in each direction from its middle, so a small needle is a single patch.
type patch struct {
	middle cells.Point // from the form's anchor; a multiple of leafSide on both axes
	probes []probe
}

// A probe asks for one cell to be in a state. Its place is counted from the top-left
// corner of its patch.
type probe struct {
	x, y  uint8
	state cells.State
}

// patchesOf cuts a form into patches. The cells of the border must be dead.
func patchesOf(form, border cells.Set) (patches []patch) {
	const side = 2 * leafSide
	anchor := anchorOf(form)
	indexOf := map[cells.Point]int{}
	add := func(p cells.Point, state cells.State) {
		column, x := integer.Divide(p.X-anchor.X+leafSide, side)
		row, y := integer.Divide(p.Y-anchor.Y+leafSide, side)
		middle := cells.Point{X: column * side, Y: row * side}
		i, known := indexOf[middle]
		if !known {
			i = len(patches)
			indexOf[middle] = i
			patches = append(patches, patch{middle: middle})
		}
		patches[i].probes = append(patches[i].probes, probe{uint8(x), uint8(y), state})
	}
	// Most of a haystack is dead, so live cells rule out more candidates, and go first.
	for p, state := range form.All() {
		add(p, state)
	}
	for p := range border.All() {
		add(p, cells.Dead)
	}
	return patches
}

// A block is 3×3 squares of the haystack, by row and then by column. For a square of
// candidates, it has all that a patch can see from there. Its middle square is the one
// in which the patch's middle lies, for the top-left candidate.
type block [3][3]cells.Node

// A sifter tests one patch. As in HashLife, it answers each question only once, so its
// time follows the number of different squares and not the number of cells.
type sifter struct {
	haystack
	patch
	candidates *cells.Tree
	kept       cells.TreeBuilder
	answers    map[question]cells.Node
}

type question struct {
	candidates cells.Node
	block      block
}

// sift returns the candidates at which a patch matches, measured from the haystack's
// centre. The candidates must be cells of the haystack, in a tree with the same centre.
func (h haystack) sift(candidates *cells.Tree, p patch) cells.Set {
	s := sifter{haystack: h, patch: p, candidates: candidates, answers: map[question]cells.Node{}}
	root, level := candidates.Root()
	level--
	var quadrants cells.Quadrants
	for q, quadrant := range candidates.Children(root) {
		// The north-west quadrant is square (-1, -1), and its block starts one square before that.
		left := int64(q&1) - 2 + p.middle.X>>level
		top := int64(q>>1) - 2 + p.middle.Y>>level
		var b block
		for y := range int64(3) {
			for x := range int64(3) {
				b[y][x] = h.squareAt(left+x, top+y, level)
			}
		}
		quadrants[q] = s.square(quadrant, b, level)
	}
	return s.kept.Set(s.kept.Branch(quadrants))
}

// squareAt returns the square of a level that lies so many squares from the centre.
func (h haystack) squareAt(x, y int64, level int) cells.Node {
	node, rootLevel := h.tree.Root()
	depth := rootLevel - level
	half := int64(1) << (depth - 1)
	x += half
	y += half
	if min(x, y) < 0 || max(x, y) >= 2*half {
		return 0
	}
	for bit := depth - 1; bit >= 0; bit-- {
		node = h.tree.Children(node)[2*(y>>bit&1)+x>>bit&1]
	}
	return node
}

// square returns those candidates of one square that match.
func (s *sifter) square(candidates cells.Node, b block, level int) cells.Node {
	if candidates == 0 {
		return 0
	}
	if level == cells.LeafLevel {
		return s.kept.Leaf(cells.Leaf{s.leaf(candidates, b)})
	}
	if answer, known := s.answers[question{candidates, b}]; known {
		return answer
	}
	var quadrants cells.Quadrants
	for q, quadrant := range s.candidates.Children(candidates) {
		if quadrant == 0 {
			continue
		}
		// The patch's middle may lie in the second half of the block's middle square.
		left := 1 + q&1 + int(s.middle.X>>(level-1)&1)
		top := 1 + q>>1 + int(s.middle.Y>>(level-1)&1)
		quadrants[q] = s.square(quadrant, s.within(b, left, top), level-1)
	}
	answer := s.kept.Branch(quadrants)
	s.answers[question{candidates, b}] = answer
	return answer
}

// within returns the block that starts at a column and row of the 6×6 children of b.
func (s *sifter) within(b block, left, top int) (inner block) {
	for y := top; y < top+3; y++ {
		for x := left; x < left+3; x++ {
			inner[y-top][x-left] = s.tree.Children(b[y/2][x/2])[2*(y%2)+x%2]
		}
	}
	return inner
}

// leaf tests the 64 places of a leaf at once, and returns a bit for each that matches.
func (s *sifter) leaf(candidates cells.Node, b block) (matching uint64) {
	for _, plane := range s.candidates.Leaf(candidates) {
		matching |= plane
	}
	for plane := 0; plane < s.planes && matching != 0; plane++ {
		var words [3][3]uint64
		for y, row := range b {
			for x, node := range row {
				words[y][x] = s.tree.Leaf(node)[plane]
			}
		}
		for _, p := range s.probes {
			seen := window(&words, p.x, p.y)
			if p.state.Bits()>>plane&1 == 0 {
				seen = ^seen
			}
			matching &= seen
			if matching == 0 {
				break
			}
		}
	}
	return matching
}

// window returns the 8×8 cells that start at a column and row of 3×3 leaves.
func window(words *[3][3]uint64, x, y uint8) uint64 {
	const everyRow = 0x0101010101010101
	column, dx := x/leafSide, x%leafSide
	row, dy := y/leafSide, y%leafSide
	fromWest := uint64(0xff) >> dx * everyRow
	join := func(west, east uint64) uint64 { return (west>>dx)&fromWest | (east<<(leafSide-dx))&^fromWest }
	north := join(words[row][column], words[row][column+1])
	south := join(words[row+1][column], words[row+1][column+1])
	return north>>(leafSide*dy) | south<<(64-leafSide*dy)
}
