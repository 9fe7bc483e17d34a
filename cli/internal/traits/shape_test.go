package traits

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"strings"
	"testing"

	"life/engine"
	"life/engine/analysis"
	"life/engine/cells"
	"life/engine/rule"
	"life/pipe/transform"
)

// asTree returns the same cells, stored as a tree with the given centre.
func asTree(set cells.Set, centre cells.Point) cells.Set {
	if set.Empty() {
		return set
	}
	tree := set.Tree(centre)
	var b cells.TreeBuilder
	var copyOf func(n cells.Node, level int) cells.Node
	copyOf = func(n cells.Node, level int) cells.Node {
		switch {
		case n == 0:
			return 0
		case level == cells.LeafLevel:
			return b.Leaf(tree.Leaf(n))
		}
		var children cells.Quadrants
		for q, child := range tree.Children(n) {
			children[q] = copyOf(child, level-1)
		}
		return b.Branch(children)
	}
	return b.Set(copyOf(tree.Root())).Translate(centre)
}

func TestShapesAreEqualExactlyWhenCanonicalCellsAre(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	somewhere := func() cells.Point { return cells.Point{X: random.Int64N(90), Y: random.Int64N(90)} }
	rules := []rule.Rule{lopsidedLife()}
	for _, notation := range []string{"life", "B2/S34H", "W110", "345/2/4", "B3/S23:T100,120", "B3/S23:S100", "B2/S34H:P100,100"} {
		rules = append(rules, must(rule.Parse(notation))(t))
	}
	// The soups are so small that many have the same cells, some of them across rules.
	cellsByShape := map[Shape]string{}
	shapeByCells := map[string]Shape{}
	const trials = 4000
	for range trials {
		f := engine.Frame{Rule: rules[random.IntN(len(rules))]}
		f.Cells = soup(random, 1+random.Int64N(3), 1+random.Int64N(3), f.Rule.States())
		if random.IntN(4) == 0 {
			f.Cells = f.Cells.Union(soup(random, 2, 1, 2).Translate(cells.Point{X: 7}))
		}
		f.Cells = f.Cells.Orient(cells.Orientation(random.IntN(8))).PlacedAt(somewhere())
		canonical := must(new(transform.Editor).Canonical(f))(t)
		drawn := fmt.Sprint(maps.Collect(canonical.Cells.All()))
		if random.IntN(2) == 0 {
			f.Cells = asTree(f.Cells, somewhere())
		}
		shape := must(ShapeOf(f, 0))(t)
		if before, seen := cellsByShape[shape]; seen && before != drawn {
			t.Fatalf("%s and %s both have the shape %s", before, drawn, shape)
		}
		if before, seen := shapeByCells[drawn]; seen && before != shape {
			t.Fatalf("%s has the shapes %s and %s", drawn, before, shape)
		}
		cellsByShape[shape] = drawn
		shapeByCells[drawn] = shape
	}
	if n := len(cellsByShape); n < trials/10 || n > trials/2 {
		t.Errorf("%d shapes in %d trials test too little", n, trials)
	}
}

func TestLargeRowsHaveTheShapeOfTheirTree(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	far := soup(random, 9, 9, 3).Translate(cells.Point{X: 1 << 40, Y: 12345})
	f := engine.Frame{Cells: soup(random, 1100, 600, 3).Union(far), Rule: must(rule.Parse("23/3/3"))(t)}
	want := must(ShapeOf(f, 0))(t)
	tree := f
	tree.Cells = asTree(f.Cells, cells.Point{X: 5, Y: 77}).Orient(transform.Quarter)
	if got := must(ShapeOf(tree, 0))(t); got != want {
		t.Errorf("the tree has the shape %s, and the rows %s", got, want)
	}
	f.Cells = f.Cells.Minus(f.Cells.Clip(cells.Box(700, 300, 4, 4)))
	if must(ShapeOf(f, 0))(t) == want {
		t.Error("a hole makes no difference to the shape")
	}
}

// hugeTree returns 2^40 copies of a pattern.
func hugeTree(f engine.Frame) engine.Frame {
	f.Cells = asTree(f.Cells, cells.Point{})
	for step := int64(8); step < 8<<20; step *= 2 {
		f.Cells = f.Cells.Union(f.Cells.Translate(cells.Point{X: step}))
		f.Cells = f.Cells.Union(f.Cells.Translate(cells.Point{Y: step}))
	}
	return f
}

func TestEveryFrameHasAShape(t *testing.T) {
	block := builtIn(t, "block", "life")
	widest := block
	widest.Cells = block.Cells.Translate(cells.Point{X: -cells.MaxCoordinate}).
		Union(builtIn(t, "boat", "life").Cells.Translate(cells.Point{X: cells.MaxCoordinate - 3}))
	for name, c := range map[string]struct {
		frame     engine.Frame
		isPartial bool
	}{
		"empty":                {engine.Frame{}, false},
		"huge":                 {hugeTree(builtIn(t, "eater", "life")), false},
		"as wide as the plane": {widest, false},
		"huge and hexagonal":   {hugeTree(builtIn(t, "eater", "B2/S34H")), true},
	} {
		shape := must(ShapeOf(c.frame, 0))(t)
		if len(shape) > 33 || strings.HasPrefix(string(shape), partialMark) != c.isPartial {
			t.Errorf("%s: the shape is %s", name, shape)
		}
		for _, o := range analysis.Symmetries(c.frame.Rule) {
			turned := c.frame
			turned.Cells = turned.Cells.Orient(o)
			if got := must(ShapeOf(turned, 0))(t); got != shape {
				t.Errorf("%s: the shape is %s, but %s in orientation %d", name, shape, got, o)
			}
		}
		changed := c.frame
		changed.Cells = changed.Cells.Xor(block.Cells.Translate(cells.Point{X: 100, Y: 100}))
		if must(ShapeOf(changed, 0))(t) == shape {
			t.Errorf("%s: four cells make no difference to the shape", name)
		}
	}
}
