package compare

import (
	"fmt"
	"math/big"
	"strings"

	"life/engine/cells"
	"life/format"
	"life/format/draw"
)

// Describe returns the difference in words and a picture, given what the two sides are called.
func (d *Difference) Describe(titleA, titleB string) string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s and %s differ at %s\n", titleA, titleB, d.when())
	switch d.Ended {
	case 1:
		return text.String() + d.describeEnd(titleA, d.A)
	case 2:
		return text.String() + d.describeEnd(titleB, d.B)
	}

	a := d.Overlay()
	for _, aspect := range d.Aspects(a) {
		text.WriteString(aspect + "\n")
	}
	if d.sameCells {
		return text.String()
	}
	text.WriteString(d.picture(a, titleA, titleB))
	fmt.Fprintf(&text, "-- only in %s, ++ only in %s", titleA, titleB)
	if hasManyStates(a, d.B.Cells) {
		text.WriteString(", ~~ in another state")
	}
	return text.String() + "\n"
}

// when names the generation if either side has one, and otherwise the frame.
func (d *Difference) when() string {
	frame := fmt.Sprint("frame ", d.Frame)
	for side, p := range []format.Pattern{d.A, d.B} {
		if d.Ended == side+1 || !hasGeneration(p) {
			continue
		}
		if !d.generationsRise {
			return fmt.Sprintf("generation %d, in %s", p.Generation, frame)
		}
		return fmt.Sprint("generation ", p.Generation)
	}
	return frame
}

func hasGeneration(p format.Pattern) bool { return p.Format.Keeps()&format.KeepsGeneration != 0 }

func (d *Difference) describeEnd(title string, last format.Pattern) string {
	if hasGeneration(last) && d.generationsRise {
		return fmt.Sprintf("%s ends after generation %d\n", title, last.Generation)
	}
	return fmt.Sprintf("%s ends after frame %d\n", title, d.Frame-1)
}

// Overlay returns the cells of A, placed so that they can be drawn over those of B.
func (d *Difference) Overlay() cells.Set {
	switch {
	case d.sameCells:
		return d.B.Cells
	case d.comparesPosition():
		return d.placed
	}
	return bestFit(d.A.Cells, d.B.Cells)
}

// bestFit moves a so that one corner of its box is on that of b, and chooses the corner
// that leaves the fewest differences. A stray cell then shows as one difference, since
// it can push out only one side of the box in each direction.
func bestFit(a, b cells.Set) cells.Set {
	toMin := b.Bounds().Min.Sub(a.Bounds().Min)
	toMax := b.Bounds().Max.Sub(a.Bounds().Max)
	best := a.Translate(toMin)
	if toMin == toMax || b.Empty() {
		return best
	}
	fewest := best.Xor(b).Count()
	for _, offset := range []cells.Point{{X: toMax.X, Y: toMin.Y}, {X: toMin.X, Y: toMax.Y}, toMax} {
		moved := a.Translate(offset)
		if count := moved.Xor(b).Count(); count < fewest {
			best = moved
			fewest = count
		}
	}
	return best
}

// Aspects returns a line for each way in which the frames differ, given their [Difference.Overlay].
func (d *Difference) Aspects(a cells.Set) (lines []string) {
	if !d.sameGeneration() {
		lines = append(lines, fmt.Sprintf("generation: %d and %d", d.A.Generation, d.B.Generation))
	}
	if !d.sameRule() {
		lines = append(lines, d.describeRules())
	}
	if d.sameCells {
		return lines
	}
	b := d.B.Cells
	first, _ := a.FirstDifference(b)
	lines = append(lines, fmt.Sprintf("cells: %s at %s (populations %s and %s)",
		countDifferences(a, b), d.name(first), a.Population(), b.Population()))
	if sameShape(a, b) {
		lines = append(lines, fmt.Sprintf("position: the same shape starts at %s, and at %s", d.name(a.Bounds().Min), d.name(b.Bounds().Min)))
	}
	return lines
}

func (d *Difference) describeRules() string {
	a, b := d.rules()
	if a.String() == b.String() {
		return fmt.Sprintf("rule: one table called %s and another", a)
	}
	return fmt.Sprintf("rule: %s and %s", a, b)
}

// name returns a cell's row and column, as the format of B counts them.
func (d *Difference) name(p cells.Point) string {
	p = draw.Scene{Frame: d.B.Frame, Format: d.B.Format}.Coordinates(p)
	return fmt.Sprintf("row %d, column %d", p.Y, p.X)
}

func hasManyStates(a, b cells.Set) bool { return a.Planes() > 1 || b.Planes() > 1 }

// countDifferences returns words such as "9 differ, the first".
func countDifferences(a, b cells.Set) string {
	count := a.Xor(b).Population()
	if hasManyStates(a, b) {
		// Cells that both have are compared one by one, which a huge tree does not allow.
		const mostBytes = 16 << 20
		shared := a.Intersect(b)
		if shared.FlatSize() > mostBytes {
			return fmt.Sprintf("at least %d differ, the first", max(a.Xor(b).Count(), 1))
		}
		var inAnotherState int64
		for p, state := range shared.All() {
			if b.At(p) != state {
				inAnotherState++
			}
		}
		count.Add(count, big.NewInt(inAnotherState))
	}
	if count.Cmp(big.NewInt(1)) == 0 {
		return "1 differs,"
	}
	return count.String() + " differ, the first"
}

// picture draws the two sides around the first cell that differs, and says what it leaves out.
func (d *Difference) picture(a cells.Set, titleA, titleB string) string {
	const (
		cols = 32
		rows = 20
	)
	b := d.B.Cells
	all := a.Bounds().Union(b.Bounds())
	if all.Cols() <= cols && all.Rows() <= rows {
		return string(draw.Difference(a, b))
	}

	first, _ := a.FirstDifference(b)
	window := cells.Box(first.X-cols/2, first.Y-rows/2, cols, rows)
	shownA, shownB := a.Clip(window), b.Clip(window)
	var text strings.Builder
	areApart := a.Bounds().Intersect(b.Bounds()).Empty() && !a.Empty() && !b.Empty()
	if areApart {
		fmt.Fprintf(&text, "too far apart for one picture: %s starts at %s, and %s at %s\n",
			titleA, d.name(a.Bounds().Min), titleB, d.name(b.Bounds().Min))
	}
	fmt.Fprintf(&text, "the part from %s:\n", d.name(shownA.Bounds().Union(shownB.Bounds()).Min))
	text.Write(draw.Difference(shownA, shownB))
	return text.String()
}
