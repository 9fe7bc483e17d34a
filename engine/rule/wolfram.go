package rule

import "strconv"

// A one-dimensional rule draws its history on the plane, one row for each generation.
// Live cells stay alive. The three cells above a dead cell are read as a number from
// 0 to 7, and that bit of the rule's number says whether the cell is born.

// rowAboveShift is the position of those three cells in an arrangement.
const rowAboveShift = 6

// wolframRule reads a rule such as W110.
func (p *parser) wolframRule() Rule {
	p.Need("W")
	numberAt := p.At
	number := p.number("a one-dimensional rule's number", 0, 254)
	if number%2 == 1 {
		p.Fail(numberAt, "a one-dimensional rule's number must be even, or every empty cell would be born")
	}
	r := Rule{}.withTable(TableOf(func(arrangement uint) bool {
		above := arrangement >> rowAboveShift
		return middleOf(arrangement) == 1 || number>>above&1 == 1
	}))
	r.test.wolfram = true
	return r
}

func wolframNotation(t Table) string {
	number := 0
	for above := range uint(8) {
		if t.Next(above << rowAboveShift) {
			number |= 1 << above
		}
	}
	return "W" + strconv.Itoa(number)
}
