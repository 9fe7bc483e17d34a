package check

import (
	"context"
	"fmt"
	"math/bits"

	"life/engine/cells"
	"life/engine/rule"
)

// A sides is a set of the edges of a grid.
type sides uint8

const (
	top sides = 1 << iota
	bottom
	left
	right
	allSides = top | bottom | left | right
)

// String returns words such as "the top and left edges".
func (s sides) String() string {
	if s == allSides {
		return "the edges"
	}
	var names []string
	for i, name := range []string{"top", "bottom", "left", "right"} {
		if s&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	if len(names) == 1 {
		return "the " + names[0] + " edge"
	}
	return "the " + listWords(names, "and") + " edges"
}

// sidesBeyond returns the edges of a box that a cell lies beyond.
func sidesBeyond(p cells.Point, box cells.Rect) (s sides) {
	if p.Y < box.Min.Y {
		s |= top
	}
	if p.Y >= box.Max.Y {
		s |= bottom
	}
	if p.X < box.Min.X {
		s |= left
	}
	if p.X >= box.Max.X {
		s |= right
	}
	return s
}

// rightEdges returns the end of a sentence that says what the edges should do.
func (t Task) rightEdges() string {
	switch {
	case t.Plane:
		return "there should be no edges, since a pattern may grow past its drawing"
	case t.Grid.Topology == rule.DeadEdges:
		return "should be dead"
	case t.Grid.Topology == rule.Torus:
		return "each edge should wrap round to the opposite one"
	}
	return "the edges should join as on the grid " + t.Grid.String()
}

func edges(explanation string, step stepping) mistake {
	return mistake{diagnosis{cause: causeEdges, explanation: explanation}, step}
}

// missingEdges returns the mistakes of a program that runs on the plane, but should not.
func (t Task) missingEdges() []mistake {
	if t.Plane {
		return nil
	}
	return []mistake{
		edges("the program has no edges, so cells outside the grid come alive. It should keep to the grid.", withoutEdges),
		edges("cells outside the grid come alive, though they are not printed. The program should keep to the grid.", withHiddenMargin),
	}
}

func (t Task) edgeMistakes() []mistake {
	if !t.canLoop() {
		return t.missingEdges()
	}
	var mistakes []mistake
	for wrapping := range allSides + 1 {
		mistakes = append(mistakes, edges(t.explainWrapping(wrapping), loop{locate: wrapping.wrap}.step))
	}
	// These come later, since in one generation a hidden margin looks just like dead edges.
	mistakes = append(mistakes, t.missingEdges()...)
	return append(mistakes,
		edges("the cells of the border never change. Step them too, and take care not to read past the edges.",
			loop{border: func(alive bool) bool { return alive }}.step),
		edges("the cells of the border always die. Step them too, and take care not to read past the edges.",
			loop{border: func(bool) bool { return false }}.step),
		edges("the top row and the left column are never counted as neighbours. Look for > 0 in place of >= 0.",
			loop{locate: skipFirstRowAndColumn}.step),
		edges("the bottom row and the right column are never counted as neighbours. Look for < size - 1 in place of < size.",
			loop{locate: skipLastRowAndColumn}.step),
		edges("a neighbour past an edge is taken from the edge itself, so that cells there count twice.",
			loop{locate: clampToEdge}.step),
		edges("the end of each row runs on into the next row. Check the column as well as the index into the array.",
			loop{locate: runOnToNextRow}.step),
	)
}

func (t Task) explainWrapping(wrapping sides) string {
	if wrapping == 0 {
		return "the edges are dead and do not wrap, but " + t.rightEdges() + "."
	}
	verb := "wrap"
	if bits.OnesCount8(uint8(wrapping)) == 1 {
		verb = "wraps"
	}
	explanation := fmt.Sprintf("%s %s round, but %s.", wrapping, verb, t.rightEdges())
	if wrapping&(bottom|right) == 0 {
		explanation += " In Python, index -1 is the last row."
	}
	return explanation
}

// wrap locates a neighbour for a program in which only these sides wrap round.
func (s sides) wrap(p cells.Point, box cells.Rect) cells.Point {
	if sidesBeyond(p, box)&^s != 0 {
		return p
	}
	return locateOn(rule.Grid{Topology: rule.Torus, Cols: box.Cols(), Rows: box.Rows()}, p)
}

// nowhere is outside every board, so a neighbour there is dead.
var nowhere = cells.Point{X: -1, Y: -1}

func skipFirstRowAndColumn(p cells.Point, _ cells.Rect) cells.Point {
	if p.X == 0 || p.Y == 0 {
		return nowhere
	}
	return p
}

func skipLastRowAndColumn(p cells.Point, box cells.Rect) cells.Point {
	if p.X == box.Max.X-1 || p.Y == box.Max.Y-1 {
		return nowhere
	}
	return p
}

func clampToEdge(p cells.Point, box cells.Rect) cells.Point {
	return cells.Point{X: min(max(p.X, 0), box.Max.X-1), Y: min(max(p.Y, 0), box.Max.Y-1)}
}

func runOnToNextRow(p cells.Point, box cells.Rect) cells.Point {
	index := p.Y*box.Cols() + p.X
	if index < 0 {
		return nowhere
	}
	return cells.Point{X: index % box.Cols(), Y: index / box.Cols()}
}

var withoutEdges = stepChanged(func(c *testCase) { c.rule = c.rule.WithGrid(rule.Grid{}) })

func withHiddenMargin(ctx context.Context, c testCase) (answer, error) {
	a, err := withoutEdges(ctx, c)
	a.cells = a.cells.Clip(c.box())
	return a, err
}

// blameEdges is for a mistake at the edges that is none of the known ones. In n generations
// such a mistake spreads at most n times the rule's range into the grid. So it blames the
// edges if all the cells further in are right, and there are enough of those to tell.
func (t Task) blameEdges(trials []trial) diagnosis {
	const enoughCells = 2 * Neighbourhoods
	if t.Plane {
		return diagnosis{}
	}
	var checked int64
	for _, tr := range trials {
		inner := tr.box().Grow(-tr.generations * int64(t.Rule.Range()))
		if inner.Empty() {
			continue
		}
		if !tr.answer.cells.Clip(inner).Equal(tr.expected.Clip(inner)) {
			return diagnosis{}
		}
		checked += inner.Rows() * inner.Cols()
	}
	if checked < enoughCells {
		return diagnosis{}
	}
	return diagnosis{
		cause:       causeEdges,
		explanation: "the program is right away from the edges, but not beside them. Look at how it counts the neighbours of a cell on the border.",
	}
}
