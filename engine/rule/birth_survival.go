package rule

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"

	"life/internal/scan"
)

// The parts of a rule such as B2/S34/C5. Parts that have no letter come in this order.
const (
	survivalPart = iota
	birthPart
	statesPart
)

var partNames = [...]string{survivalPart: "survival", birthPart: "birth", statesPart: "the number of states"}

// ruleParts is what a rule in birth and survival notation says, apart from its suffix.
type ruleParts struct {
	birth, survival conditions
	decay           int
}

// birthSurvivalRule reads the commonest notations of range 1: birth and survival as in
// B3/S23 or 23/3, Hensel's as in B2-a/S12, hexagonal as in B2o/S2m34H, and Generations as in 345/2/4.
func (p *parser) birthSurvivalRule() Rule {
	start := p.At
	letters := &hensel
	if hasHexagonalLetters(p.Text) {
		letters = &hexagonal
	}
	parts := p.ruleParts(letters)
	r := Rule{decay: parts.decay}

	neighbourhood := Neighbourhood{Shape: Square, Range: 1}
	if p.Take("V") {
		neighbourhood.Shape = Diamond
	} else if p.Take("H") {
		neighbourhood.Shape = Hexagon
	}

	birth, birthIsCounts := letters.counts(parts.birth)
	survival, survivalIsCounts := letters.counts(parts.survival)
	c := Counting{Neighbourhood: neighbourhood, Birth: birth, Survival: survival}
	switch {
	case letters == &hexagonal && neighbourhood.Shape != Hexagon:
		p.Expected(`the suffix "H"`)
	case c.check() != nil:
		tooHigh := "012345678"[c.Size()+1:]
		p.Fail(start+bytes.IndexAny(p.Text[start:], tooHigh), "a cell has only %d neighbours in this neighbourhood", c.Size())
	case birthIsCounts && survivalIsCounts:
		return p.withCounting(r, c)
	case letters == &hensel && neighbourhood.Shape != Square:
		p.At-- // The error points at the suffix.
		problem := "Hensel letters with a V or H neighbourhood are not supported"
		p.FailWith(&Error{Kind: Unsupported, Offset: p.At, Problem: problem, Hint: hexagonalHint})
	}
	return r.withTable(letters.table(parts.birth, parts.survival))
}

// ruleParts reads the parts of a rule. Each starts with its letter, or follows a separator.
func (p *parser) ruleParts(l *lettering) (parts ruleParts) {
	var seen [len(partNames)]bool
	anyHasLetter := false
	for afterSeparator := true; ; afterSeparator = p.Take("/") || p.Take("_") {
		p.Done() // This skips blanks, so that an error points at the part itself.
		partAt := p.At
		part, hasLetter := p.partLetter()
		if !hasLetter && !afterSeparator {
			break
		}
		if hasLetter {
			anyHasLetter = true
		} else {
			part = firstUnseenPart(seen)
		}
		if seen[part] {
			p.Fail(partAt, "the rule gives %s twice", partNames[part])
		}
		seen[part] = true
		switch part {
		case survivalPart:
			parts.survival = p.conditions(l)
		case birthPart:
			parts.birth = p.conditions(l)
		default:
			parts.decay = p.decay()
		}
	}
	if !anyHasLetter && !seen[birthPart] {
		p.Expected(`a digit from 0 to 8 or "/"`)
	} else if !seen[birthPart] && !seen[survivalPart] {
		p.Expected("B or S")
	}
	return parts
}

// partLetter reads the letter that names a part, if one comes next.
func (p *parser) partLetter() (part int, found bool) {
	switch {
	case p.Take("S"):
		return survivalPart, true
	case p.Take("B"):
		return birthPart, true
	case p.Take("C") || p.Take("G"):
		return statesPart, true
	}
	return 0, false
}

func firstUnseenPart(seen [len(partNames)]bool) int {
	switch {
	case !seen[survivalPart]:
		return survivalPart
	case !seen[birthPart]:
		return birthPart
	}
	return statesPart
}

// conditions reads counts, each of which may have letters, as in 2-i34q.
func (p *parser) conditions(l *lettering) (c conditions) {
	for scan.IsDigit(p.Peek()) {
		count := int(p.Peek() - '0')
		if count > 8 {
			p.Fail(p.At, "a cell has only 8 neighbours")
			break
		}
		p.At++
		c[count] |= p.letters(l, count)
	}
	return c
}

// letters reads the letters after a count, and returns the arrangements that they choose.
// A count with no letters chooses all its arrangements.
func (p *parser) letters(l *lettering, count int) (letters letterSet) {
	excluded := p.Take("-")
	for hensel.isLetter(p.Peek()) || hexagonal.isLetter(p.Peek()) {
		i := strings.IndexByte(l.alphabets[count], p.Peek())
		if i < 0 {
			p.refuseLetter(l, count)
			break
		}
		letters |= 1 << i
		p.At++
	}
	if excluded && letters == 0 {
		p.Fail(p.At, `expected %s letters after "-"`, l.name)
	}
	if excluded || letters == 0 {
		return l.all(count) &^ letters
	}
	return letters
}

const hexagonalHint = "in a hexagonal rule, the counts 2, 3 and 4 can have the letters o, m and p"

func (p *parser) refuseLetter(l *lettering, count int) {
	fault := &Error{Offset: p.At, Problem: fmt.Sprintf("%q is not a %s letter of the count %d", p.Text[p.At], l.name, count)}
	if l == &hexagonal {
		fault.Hint = hexagonalHint
	} else if hexagonal.isLetter(p.Peek()) {
		fault.Hint = "o, m and p belong to hexagonal rules, which end in H, as B2o/S2m34H does"
	}
	p.FailWith(fault)
}

// birthSurvivalNotation prints a rule of range 1. It reports false if the rule is not
// isotropic, since this notation cannot state such a rule.
func (r Rule) birthSurvivalNotation() (string, bool) {
	t := r.actualTest()
	c := t.counting
	if c != nil && c.Shape > Hexagon {
		// No suffix names this shape, but the rule may also be counts in a shape that has one.
		c = t.table.counting()
	}
	if c != nil {
		suffix := [...]string{Diamond: "V", Hexagon: "H"}[c.Shape]
		return ruleParts{hensel.conditionsOf(c.Birth), hensel.conditionsOf(c.Survival), r.decay}.String() + suffix, true
	}
	birth, survival, isotropic := hensel.conditionsOfTable(t.table)
	return ruleParts{birth, survival, r.decay}.String(), isotropic
}

// String prints the parts as Golly does: B3/S23 with two states, and 345/2/4 with more.
func (parts ruleParts) String() string {
	birth := hensel.format(parts.birth)
	survival := hensel.format(parts.survival)
	if parts.decay > 0 {
		return survival + "/" + birth + "/" + strconv.Itoa(parts.decay+2)
	}
	return "B" + birth + "/S" + survival
}
