package kernel

import "life/engine/rule"

// A direction is one along which running totals are kept, in a ring of rows.
type direction int

const (
	alongRow direction = iota
	downRight
	downLeft
	down
	directions // how many there are
)

// step returns the offset from a cell to the next in a direction.
func (d direction) step() (dx, dy int) {
	return [...]int{1, 1, -1, 0}[d], [...]int{0, 1, 1, 1}[d]
}

// A total is the entry of a ring at some offset from a cell.
type total struct {
	ring   direction
	dx, dy int
}

// A term is a difference of two totals, which counts a straight line of cells.
type term struct{ plus, minus total }

// line returns the term that counts n cells in direction d, starting at the offset (dx, dy).
func line(d direction, dx, dy, n int) term {
	x, y := d.step()
	last := total{d, dx + (n-1)*x, dy + (n-1)*y}
	beforeFirst := total{d, dx - x, dy - y}
	return term{plus: last, minus: beforeFirst}
}

func (t term) negated() term { return term{t.minus, t.plus} }

// A formula counts a neighbourhood as a sum of terms.
type formula struct {
	terms  []term
	slides bool // the terms give the change from the count of the cell above
	self   int  // how many times the cell itself is counted
}

// formulaFor returns a formula with few terms. A shape with straight edges slides: it adds
// its new lower edges and subtracts its old upper ones. A shape made of lines adds those up.
// Only the other shapes need more terms as the range grows.
func formulaFor(n rule.Neighbourhood) formula {
	r := n.Range
	side := 2*r + 1
	row := line(alongRow, -r, 0, side)
	column := line(down, 0, -r, side)
	falling := line(downRight, -r, -r, side)
	rising := line(downLeft, r, -r, side)
	sliding := func(terms ...term) formula { return formula{terms: terms, slides: true, self: 1} }
	crossing := func(terms ...term) formula { return formula{terms: terms, self: len(terms)} }
	switch n.Shape {
	case rule.Square:
		return sliding(line(alongRow, -r, r, side), line(alongRow, -r, -r-1, side).negated())
	case rule.Diamond:
		return sliding(line(downRight, -r, 0, r+1), line(downLeft, r, 0, r),
			line(downRight, 0, -r-1, r+1).negated(), line(downLeft, -1, -r, r).negated())
	case rule.Hexagon:
		return sliding(line(downRight, -r, 0, r), line(alongRow, 0, r, r+1),
			line(alongRow, -r, -r-1, r+1).negated(), line(downRight, 1, -r, r).negated())
	case rule.Cross:
		return crossing(row, column)
	case rule.Saltire:
		return crossing(falling, rising)
	case rule.Star:
		return crossing(row, column, falling, rising)
	case rule.Asterisk:
		return crossing(row, column, falling)
	case rule.Tripod:
		return formula{terms: []term{line(alongRow, -r, 0, r), line(down, 0, -r, r), line(downRight, 1, 1, r)}}
	case rule.Hash:
		return hashFormula(r)
	case rule.Circle, rule.Euclidean:
		return rowByRow(n)
	case rule.OddSquares, rule.EvenSquares:
		return stretches(n, downRight)
	default:
		return fewestStretches(n)
	}
}

// hashFormula counts the shape of a #. Its columns leave out the cells that its rows count.
func hashFormula(r int) (f formula) {
	for _, beside := range [...]int{-1, 1} {
		f.terms = append(f.terms,
			line(alongRow, -r, beside, 2*r+1),
			line(down, beside, -r, r-1),
			line(down, beside, 0, 1),
			line(down, beside, 2, r-1),
		)
	}
	return f
}

// rowByRow counts a shape whose rows have no gaps, with a term for each row.
func rowByRow(n rule.Neighbourhood) formula {
	f := formula{self: 1}
	for dy := -n.Range; dy <= n.Range; dy++ {
		left, right := n.Row(dy)
		f.terms = append(f.terms, line(alongRow, left, dy, right-left+1))
	}
	return f
}

// fewestStretches tries [stretches] in each direction, and returns the shortest formula.
func fewestStretches(n rule.Neighbourhood) formula {
	best := stretches(n, alongRow)
	for d := alongRow + 1; d < directions; d++ {
		if f := stretches(n, d); len(f.terms) < len(best.terms) {
			best = f
		}
	}
	return best
}

// stretches counts any neighbourhood, and the cell itself, by a term for each
// unbroken line of them in one direction.
func stretches(n rule.Neighbourhood, d direction) formula {
	has := func(dx, dy int) bool { return dx == 0 && dy == 0 || n.Has(dx, dy) }
	x, y := d.step()
	f := formula{self: 1}
	for dy := -n.Range; dy <= n.Range; dy++ {
		for dx := -n.Range; dx <= n.Range; dx++ {
			startsLine := has(dx, dy) && !has(dx-x, dy-y)
			if !startsLine {
				continue
			}
			length := 1
			for has(dx+length*x, dy+length*y) {
				length++
			}
			f.terms = append(f.terms, line(d, dx, dy, length))
		}
	}
	return f
}
