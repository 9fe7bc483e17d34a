package rule

import (
	"encoding/base64"
	"errors"
	"math/bits"
	"strings"
)

// Parse reads a rule in any notation or by name, with an optional grid suffix.
// Its errors are of type [*Error].
func Parse(text string) (Rule, error) { return Rule{}.Replace(text) }

// Replace is like [Parse], but keeps r's grid unless the text names one.
func (r Rule) Replace(text string) (Rule, error) {
	body, _, hasGrid := strings.Cut(text, ":")
	parsed, err := parseBody(body)
	if err != nil {
		return Rule{}, err
	}
	if !hasGrid {
		return parsed.WithGrid(r.grid), nil
	}
	s := scanner{text: text, at: len(body) + 1}
	parsed.grid = s.grid()
	if s.err != nil {
		return Rule{}, s.err
	}
	return parsed, nil
}

func parseBody(text string) (Rule, *Error) {
	name := strings.TrimSpace(text)
	if name == "B3/S23" {
		return Rule{}, nil
	}
	if notation, ok := lookUp(name); ok {
		text, name = notation, notation
	}
	s := scanner{text: text}
	var r Rule
	switch {
	case s.done():
		s.expected("a rule such as B3/S23")
	case s.take("MAP"):
		r = s.mapRule()
	case s.peek() == 'r' && len(name) > 1 && isDigit(name[1]):
		r = s.rangeRule()
	case isDigit(s.peek()) && strings.Count(text, ",") == 4:
		r = s.evansRule()
	default:
		r = s.nearRule()
	}
	s.needEnd()
	if s.err != nil && looksLikeName(name) {
		err := nameError(name)
		err.Offset = strings.Index(text, name)
		return Rule{}, err
	}
	return r, s.err
}

// nearRule reads the notations of range 1: birth and survival, Hensel's, and
// Generations. Parts that have no letter come as survival, birth, states.
func (s *scanner) nearRule() Rule {
	const survival, birth, states = 0, 1, 2
	var (
		r      Rule
		halves [2]half
		seen   [3]bool
	)
	start, lettered := s.at, false
	for separated := true; ; {
		s.done()
		at := s.at
		part := strings.IndexByte("sbcg", s.peek())
		if part < 0 && !separated {
			break
		}
		if part >= 0 {
			part, lettered = min(part, states), true
			s.at++
		} else {
			for part = survival; part < states && seen[part]; {
				part++
			}
		}
		if seen[part] {
			s.failAt(at, "the rule gives %s twice", [...]string{"survival", "birth", "the number of states"}[part])
		}
		seen[part] = true
		if part == states {
			r.decay = s.number("the number of states", 2, MaxStates) - 2
		} else {
			halves[part] = s.half()
		}
		separated = s.take("/") || s.take("_")
	}
	if !lettered && !seen[birth] {
		s.expected("a digit from 0 to 8 or \"/\"")
	} else if !seen[birth] && !seen[survival] {
		s.expected("B or S")
	}

	c := Counting{Neighbourhood: Neighbourhood{Square, 1}}
	if s.take("V") {
		c.Shape = Diamond
	} else if s.take("H") {
		c.Shape = Hexagon
	}
	var plainBirth, plainSurvival bool
	c.Birth, plainBirth = halves[birth].counts()
	c.Survival, plainSurvival = halves[survival].counts()
	if plainBirth && plainSurvival {
		if most := c.Size(); c.check() != nil {
			s.failAt(start+strings.IndexAny(s.text[start:], "012345678"[most+1:]), "a cell has only %d neighbours in this neighbourhood", most)
		}
		return s.counted(r, c)
	}
	if c.Shape != Square {
		s.at--
		s.unsupported("Hensel letters with a V or H neighbourhood")
	}
	return r.withTable(henselTable(halves[birth], halves[survival]))
}

// half reads counts, each with any Hensel letters.
func (s *scanner) half() (h half) {
	for isDigit(s.peek()) {
		count := int(s.peek() - '0')
		if count > 8 {
			s.failAt(s.at, "a cell has only 8 neighbours")
			break
		}
		s.at++
		negated := s.take("-")
		var letters letterSet
		for strings.IndexByte(henselAlphabet[4], s.peek()) >= 0 {
			i := strings.IndexByte(henselAlphabet[count], s.peek())
			if i < 0 {
				s.failAt(s.at, "%q is not a Hensel letter of the count %d", s.text[s.at], count)
				break
			}
			letters |= 1 << i
			s.at++
		}
		if negated && letters == 0 {
			s.failAt(s.at, `expected Hensel letters after "-"`)
		}
		if negated || letters == 0 {
			letters ^= allLetters(count)
		}
		h[count] |= letters
	}
	return h
}

func (s *scanner) counted(r Rule, c Counting) Rule {
	r, err := r.WithCounting(c)
	if s.err == nil {
		s.err, _ = errors.AsType[*Error](err)
	}
	return r
}

// rangeRule reads Larger than Life and HROT, which differ only in the M part
// and in how they write counts.
func (s *scanner) rangeRule() Rule {
	var (
		r Rule
		c Counting
	)
	s.need("R")
	c.Range = s.number("the range", 1, MaxRange)
	s.need(",")
	s.need("C")
	r.decay = max(s.number("the number of states", 0, MaxStates)-2, 0)
	s.need(",")
	if s.take("M") {
		c.CountsSelf = s.number("M", 0, 1) == 1
		s.need(",")
	}
	s.need("S")
	countsAt := s.at
	s.counts(maxCount)
	s.need("B")
	s.counts(maxCount)
	if s.take("N") {
		shape := strings.IndexByte(strings.ToLower(shapeLetters), s.peek())
		switch {
		case shape >= 0:
			c.Shape = Shape(shape)
			s.at++
		case strings.IndexByte("+x*#23abdghlw@", s.peek()) >= 0:
			s.unsupported("neighbourhoods other than NM, NN and NC")
		default:
			s.expected("M, N or C")
		}
	}
	if s.err != nil {
		return r
	}
	// The shape comes last but limits the counts, so they are read again.
	end := s.at
	s.at = countsAt
	c.Survival = s.counts(c.Most())
	s.need("B")
	c.Birth = s.counts(c.Most())
	s.at = end
	if c.CountsSelf {
		c.Survival = c.Survival.WithoutSelf()
	}
	return s.counted(r, c)
}

const maxCount = (2*MaxRange + 1) * (2*MaxRange + 1)

// counts reads a list of numbers and ranges, and the comma that ends it.
func (s *scanner) counts(most int) Counts {
	var counts Counts
	for isDigit(s.peek()) {
		i := Interval{Min: s.number("a count", 0, most)}
		i.Max = i.Min
		if s.take("..") || s.take("-") {
			i.Max = s.number("the end of the range", i.Min, most)
		}
		counts = append(counts, i)
		if !s.done() {
			s.need(",")
		}
	}
	if counts == nil && !s.done() {
		s.need(",")
	}
	return counts
}

// evansRule reads Kellie Evans's five numbers: range, birth, survival.
func (s *scanner) evansRule() Rule {
	c := Counting{CountsSelf: true}
	c.Range = s.number("the range", 1, MaxRange)
	interval := func() Counts {
		s.need(",")
		least := s.number("a count", 0, c.Most())
		s.need(",")
		return Counts{{least, s.number("the end of the range", least, c.Most())}}
	}
	c.Birth = interval()
	c.Survival = interval().WithoutSelf()
	return s.counted(Rule{}, c)
}

// mapRule reads a table in base64. Its length tells which cells index it.
func (s *scanner) mapRule() Rule {
	rest := strings.TrimSpace(s.text[s.at:])
	for _, shape := range []Shape{Square, Hexagon, Diamond} {
		mask := neighbourMasks[shape] | self
		length := base64.RawStdEncoding.EncodedLen(1 << bits.OnesCount(mask) / 8)
		if len(rest) < length || len(rest) > length+len("==/256") {
			continue
		}
		packed, err := base64.RawStdEncoding.DecodeString(rest[:length])
		if err != nil || len(packed)*8 != 1<<bits.OnesCount(mask) {
			corrupt, _ := errors.AsType[base64.CorruptInputError](err)
			s.at += int(corrupt)
			s.expected("a base64 character")
			return Rule{}
		}
		s.at += length
		s.take("==")
		var r Rule
		if s.take("/") {
			r.decay = s.number("the number of states", 2, MaxStates) - 2
		}
		return r.withTable(TableOf(func(a uint) bool {
			i := extractBits(a, mask)
			return packed[i/8]<<(i%8)&0x80 != 0
		}))
	}
	s.failAt(s.at, "MAP takes 86 base64 characters (22 for H, 6 for V), not %d", len(rest))
	return Rule{}
}

// extractBits packs together the bits of a that mask selects.
func extractBits(a, mask uint) (packed uint) {
	for i := 0; mask != 0; i, mask = i+1, mask&(mask-1) {
		packed |= a >> bits.TrailingZeros(mask) & 1 << i
	}
	return packed
}
