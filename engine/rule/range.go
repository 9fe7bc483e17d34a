package rule

import (
	"fmt"
	"strconv"
	"strings"

	"life/internal/scan"
)

// Three notations state rules that count neighbours within a range:
//
//	R5,C0,M1,S34..58,B34..45,NM   Larger than Life, with one interval for each of S and B
//	R2,C0,S6-9,12,B7-8,NN         HROT, with lists of counts and no M part
//	5,34,45,34,58                 Kellie Evans's, which is the first example again

// maxCount is the number of cells in the largest neighbourhood.
const maxCount = (2*MaxRange + 1) * (2*MaxRange + 1)

// rangeRule reads Larger than Life or HROT.
func (p *parser) rangeRule() Rule {
	var (
		r Rule
		c Counting
	)
	p.Need("R")
	c.Range = p.number("the range", 1, MaxRange)
	p.Need(",")
	p.Need("C")
	states := p.number("the number of states", 0, MaxStates)
	r.decay = max(states-2, 0) // C0, C1 and C2 all mean two states.
	p.Need(",")
	if p.Take("M") {
		c.CountsSelf = p.number("M", 0, 1) == 1
		p.Need(",")
	}

	// The shape limits the counts, but comes after them. So they are read twice: once to
	// get past them, and again when their limit is known.
	countsAt := p.At
	p.survivalAndBirth(maxCount)
	if p.Take("N") {
		p.shape(&c.Neighbourhood)
	}
	if p.Err != nil {
		return r
	}
	end := p.At
	p.At = countsAt
	c.Survival, c.Birth = p.survivalAndBirth(c.Most())
	p.At = end

	if c.CountsSelf {
		c.Survival = c.Survival.WithoutSelf()
	}
	return p.withCounting(r, c)
}

func (p *parser) survivalAndBirth(most int) (survival, birth Counts) {
	p.Need("S")
	survival = p.countList(most)
	p.Need("B")
	birth = p.countList(most)
	return survival, birth
}

// countList reads a list such as "6-9,12,", with the comma that ends it. The list may be empty.
func (p *parser) countList(most int) Counts {
	var counts Counts
	for scan.IsDigit(p.Peek()) {
		first := p.number("a count", 0, most)
		last := first
		if p.Take("..") || p.Take("-") {
			last = p.number("the end of the range", first, most)
		}
		counts = append(counts, Interval{first, last})
		p.commaOrEnd()
	}
	if counts == nil {
		p.commaOrEnd()
	}
	return counts
}

func (p *parser) commaOrEnd() {
	if !p.Done() {
		p.Need(",")
	}
}

// shape reads what follows the N of a range rule into n, whose range is set already.
func (p *parser) shape(n *Neighbourhood) {
	shape := strings.IndexByte(strings.ToLower(shapeLetters), p.Peek())
	if shape < 0 {
		p.refuseShape()
		p.Expected("one of the neighbourhoods " + strings.Join(strings.Split(shapeLetters, ""), " "))
		return
	}
	p.At++
	n.Shape = Shape(shape)
	if n.Shape != Custom {
		return
	}
	rest := string(p.Rest())
	digits := len(rest) - len(strings.TrimLeft(rest, hexDigits+"ABCDEF"))
	if digits != n.maskLength() {
		p.Fail(p.At+min(digits, n.maskLength()), "N@ takes %d hex digits at range %d, not %d", n.maskLength(), n.Range, digits)
		return
	}
	n.Mask = strings.ToLower(rest[:digits])
	p.At += digits
	p.Take("H") // An H only asks viewers to draw hexagons. It changes no cell's future.
	p.refuseShape()
}

// evansRule reads five numbers: the range, an interval of births, and an interval of survivals.
func (p *parser) evansRule() Rule {
	c := Counting{CountsSelf: true}
	c.Range = p.number("the range", 1, MaxRange)
	c.Birth = p.evansInterval(c.Most())
	c.Survival = p.evansInterval(c.Most()).WithoutSelf()
	return p.withCounting(Rule{}, c)
}

func (p *parser) evansInterval(most int) Counts {
	p.Need(",")
	first := p.number("a count", 0, most)
	p.Need(",")
	last := p.number("the end of the range", first, most)
	return Counts{{first, last}}
}

// rangeNotation prints a rule as Larger than Life if that can state it, and otherwise as HROT.
func (r Rule) rangeNotation() string {
	c := r.test.counting
	states := 0
	if r.decay > 0 {
		states = r.States()
	}
	oneIntervalEach := len(c.Birth) == 1 && len(c.Survival) == 1
	if !c.CountsSelf && !oneIntervalEach {
		return fmt.Sprintf("R%d,C%d,S%s,B%s,%s", c.Range, states, formatCounts(c.Survival), formatCounts(c.Birth), c.notation())
	}
	self := 0
	if c.CountsSelf {
		self = 1
	}
	// A live cell that counts itself never counts 0, so S0..0 says that no cell survives.
	var survival Interval
	if len(c.Survival) > 0 {
		survival = Interval{c.Survival[0].Min + self, c.Survival[0].Max + self}
	}
	return fmt.Sprintf("R%d,C%d,M%d,S%d..%d,B%d..%d,%s",
		c.Range, states, self, survival.Min, survival.Max, c.Birth[0].Min, c.Birth[0].Max, c.notation())
}

// formatCounts prints a list such as "6-9,12".
func formatCounts(counts Counts) string {
	items := make([]string, len(counts))
	for i, interval := range counts {
		items[i] = strconv.Itoa(interval.Min)
		if interval.Max > interval.Min {
			items[i] += "-" + strconv.Itoa(interval.Max)
		}
	}
	return strings.Join(items, ",")
}
