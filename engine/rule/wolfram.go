package rule

import "strconv"

// A one-dimensional rule draws its history on the plane, a row a generation:
// live cells stay, and a dead cell is born as the three above it say. Those are
// the top bits of an arrangement, and choose a bit of the rule's number.
const rowAboveShift = 6

// wolframRule reads W and a number.
func (s *parser) wolframRule() Rule {
	s.Need("W")
	at := s.At
	number := s.number("a one-dimensional rule's number", 0, 254)
	if number%2 == 1 {
		s.Fail(at, "a one-dimensional rule's number must be even, or every empty cell would be born")
	}
	r := Rule{}.withTable(TableOf(func(a uint) bool { return a&self != 0 || number>>(a>>rowAboveShift)&1 == 1 }))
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
