package cells

import "math"

// The operations here take time in proportion to their sets' storage. If either
// set is a tree then so is the result, and no tree is expanded.

// Union returns the cells that are in s or t. Where both have one, t's state wins.
func (s Set) Union(t Set) Set {
	return s.combine(t, func(_, inT uint64) (uint64, uint64) { return ^inT, inT })
}

// Xor returns the cells that are in s or t, but not in both.
func (s Set) Xor(t Set) Set {
	return s.combine(t, func(inS, inT uint64) (uint64, uint64) { return ^inT, ^inS })
}

// Intersect returns the cells of s that are in t too, in any state.
func (s Set) Intersect(t Set) Set {
	return s.combine(t, func(_, inT uint64) (uint64, uint64) { return inT, 0 })
}

// Minus returns the cells of s that are not in t.
func (s Set) Minus(t Set) Set {
	return s.combine(t, func(_, inT uint64) (uint64, uint64) { return ^inT, 0 })
}

// An operator is given which of 64 cells each of two sets has. It returns which
// to take from each.
type operator func(inS, inT uint64) (fromS, fromT uint64)

// words applies the operator to one word of each plane.
func (op operator) words(s, t Leaf) (result Leaf) {
	var inS, inT uint64
	for p := range result {
		inS |= s[p]
		inT |= t[p]
	}
	fromS, fromT := op(inS, inT)
	for p := range result {
		result[p] = s[p]&fromS | t[p]&fromT
	}
	return result
}

// combineWithEmpty applies the operator to two sets or nodes of which at least one is
// empty. The result is then the other one as it stands, or is empty too.
func combineWithEmpty[T comparable](op operator, s, t T) T {
	// Asking about one cell shows whether the operator keeps a cell that only one side has.
	fromS, _ := op(1, 0)
	_, fromT := op(0, 1)
	var empty T
	switch {
	case s != empty && fromS&1 != 0:
		return s
	case t != empty && fromT&1 != 0:
		return t
	}
	return empty
}

func (s Set) combine(t Set, op operator) Set {
	switch {
	case s.Empty() || t.Empty():
		return combineWithEmpty(op, s, t)
	case !s.IsTree() && !t.IsTree():
		return combineRows(s.rowsAt(s.origin), t.rowsAt(s.origin), op).Translate(s.origin)
	}
	// Both trees need the same centre. The larger keeps its own, since it would cost more to shift.
	centre := s.origin
	if !s.IsTree() || t.IsTree() && t.Size() > s.Size() {
		centre = t.origin
	}
	return combineTrees(s.Tree(centre), t.Tree(centre), op).Translate(centre)
}

// A cursor visits the words of some rows in reading order.
type cursor struct {
	*rows
	stretch int   // the index of the current stretch
	offset  int32 // of the current word in that stretch
}

// place returns the current word's row, and its column divided by 64. After the
// last word, the row is [math.MaxInt64].
func (c *cursor) place() (y, word int64) {
	if c.stretch == len(c.stretches) {
		return math.MaxInt64, 0
	}
	return c.stretches[c.stretch].y, c.stretches[c.stretch].word + int64(c.offset)
}

// earlierPlace returns the place of whichever cursor comes first in reading order.
func earlierPlace(a, b *cursor) (y, word int64) {
	y, word = a.place()
	otherY, otherWord := b.place()
	if otherIsFirst := otherY < y || otherY == y && otherWord < word; otherIsFirst {
		return otherY, otherWord
	}
	return y, word
}

// take returns the index and the cells of the current word and moves on, if that word
// lies at the given place. Otherwise the rows have no cells there, and it returns zeros.
func (c *cursor) take(y, word int64) (index int32, occupied uint64) {
	if atY, atWord := c.place(); atY != y || atWord != word {
		return 0, 0
	}
	s := &c.stretches[c.stretch]
	index = s.from + c.offset
	c.offset++
	if c.offset == s.length {
		c.stretch++
		c.offset = 0
	}
	return index, Span{Planes: c.planes}.Occupied(int(index))
}

// word returns a word of a plane. A plane above the highest reads as empty.
func (r *rows) word(plane int, index int32) uint64 {
	if plane >= len(r.planes) {
		return 0
	}
	return r.planes[plane][index]
}

// extend records the place of a word that the caller is about to append to each plane.
// That place must come after all the others in reading order.
func (b *Builder) extend(y, word int64) {
	if n := len(b.stretches); n > 0 {
		if last := &b.stretches[n-1]; last.y == y && last.end() == word {
			last.length++
			return
		}
	}
	b.stretches = append(b.stretches, stretch{y: y, word: word, from: int32(len(b.planes[0])), length: 1})
}

// combineRows walks through both sets at once, as a merge does.
func combineRows(s, t *rows, op operator) Set {
	var b Builder
	b.Reserve(len(s.stretches)+len(t.stretches), len(s.planes[0])+len(t.planes[0]))
	b.needPlanes(max(len(s.planes), len(t.planes)))
	atS := &cursor{rows: s}
	atT := &cursor{rows: t}
	for {
		y, word := earlierPlace(atS, atT)
		if y == math.MaxInt64 {
			return b.Set()
		}
		i, inS := atS.take(y, word)
		j, inT := atT.take(y, word)
		fromS, fromT := op(inS, inT)
		fromS &= inS
		fromT &= inT
		if fromS|fromT != 0 {
			b.extend(y, word)
			for p := range b.planes {
				b.planes[p] = append(b.planes[p], s.word(p, i)&fromS|t.word(p, j)&fromT)
			}
		}
	}
}

func combineTrees(s, t *Tree, op operator) Set {
	var (
		b       TreeBuilder
		made    = map[[2]Node]Node{}
		combine func(s, t Quadrants, level int) Node
	)
	// combine returns the square whose quadrants, of the given level, combine those of s and t.
	combine = func(s, t Quadrants, level int) Node {
		var children Quadrants
		for q := range children {
			pair := [2]Node{s[q], t[q]}
			n, known := made[pair]
			switch {
			case known:
			case s[q] == 0 || t[q] == 0:
				n = combineWithEmpty(op, s[q], t[q])
			case level == LeafLevel:
				n = b.Leaf(op.words(b.tree.Leaf(s[q]), b.tree.Leaf(t[q])))
			default:
				n = combine(b.tree.Children(s[q]), b.tree.Children(t[q]), level-1)
			}
			children[q] = n
			made[pair] = n
		}
		return b.Branch(children)
	}
	_, levelOfS := s.Root()
	_, levelOfT := t.Root()
	level := max(levelOfS, levelOfT) - 1
	return b.Set(combine(s.quadrantsIn(&b, level), t.quadrantsIn(&b, level), level))
}
