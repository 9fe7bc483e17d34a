// Package marks deals with rules such as LifeHistory and B36/S23Super. They are two-state
// rules, with further states that only mark cells. The odd states are alive.
package marks

import (
	"strings"

	"life/engine/cells"
	"life/engine/rule"
)

// BaseRule returns the two-state rule behind such a rule, if text names one. The text may have a grid suffix.
func BaseRule(text string) (base rule.Rule, marked bool) {
	name, _, _ := strings.Cut(text, ":")
	suffix := text[len(name):]
	name = strings.TrimSpace(name)
	for _, ending := range []string{"history", "super"} {
		stem := len(name) - len(ending)
		if stem <= 0 || !strings.EqualFold(name[stem:], ending) {
			continue
		}
		if base, err := rule.Parse(name[:stem] + suffix); err == nil && base.States() == 2 {
			return base, true
		}
	}
	return rule.Rule{}, false
}

// UsualName returns the text of a rule, with "B3/S23History" spelt as the table "LifeHistory" is.
func UsualName(text string) string {
	name, _, _ := strings.Cut(text, ":")
	base, marked := BaseRule(name)
	isHistory := strings.HasSuffix(strings.ToLower(strings.TrimSpace(name)), "history")
	if marked && isHistory && base.Equal(rule.Rule{}) {
		return "LifeHistory" + text[len(name):]
	}
	return text
}

// IsMarked reports whether r is the table of such a rule.
func IsMarked(r rule.Rule) bool {
	if r.RuleTable() == nil {
		return false
	}
	_, marked := BaseRule(r.RuleTable().Name())
	return marked
}

// AreLost reports whether a pattern loses its marks when one rule replaces another.
func AreLost(from, to rule.Rule) bool { return from.States() > 2 && to.States() == 2 && IsMarked(from) }

// evenPlane is the plane of a set that has the cells in even states; see [cells.State.Bits].
const evenPlane = 1

// Drop returns the cells of set that are in odd states, as live ones.
func Drop(set cells.Set) cells.Set {
	switch {
	case set.Planes() == 1:
		return set
	case set.IsTree():
		return oddCellsOfTree(set)
	}
	var (
		b   cells.Builder
		row []uint64
	)
	for span := range set.Spans(set.Bounds()) {
		row = row[:0]
		for i, even := range span.Planes[evenPlane] {
			row = append(row, span.Occupied(i)&^even)
		}
		b.AddWords(span.Start, row)
	}
	return b.Set()
}

// oddCellsOfTree rebuilds each node once, since a tree may have too many cells to visit.
func oddCellsOfTree(set cells.Set) cells.Set {
	var b cells.TreeBuilder
	tree := set.Tree(set.Centre())
	rebuilt := map[cells.Node]cells.Node{0: 0} // Node 0 is an empty square of any size.

	var rebuild func(n cells.Node, level int) cells.Node
	rebuild = func(n cells.Node, level int) cells.Node {
		if made, ok := rebuilt[n]; ok {
			return made
		}
		if level == cells.LeafLevel {
			rebuilt[n] = b.Leaf(oddCellsOfLeaf(tree.Leaf(n)))
			return rebuilt[n]
		}
		children := tree.Children(n)
		for quadrant, child := range children {
			children[quadrant] = rebuild(child, level-1)
		}
		rebuilt[n] = b.Branch(children)
		return rebuilt[n]
	}
	return b.Set(rebuild(tree.Root())).Translate(set.Centre())
}

func oddCellsOfLeaf(leaf cells.Leaf) cells.Leaf {
	odd := leaf[0]
	for _, plane := range leaf[evenPlane+1:] {
		odd |= plane &^ leaf[evenPlane]
	}
	return cells.Leaf{odd}
}
