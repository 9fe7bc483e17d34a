package rule

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"math/bits"
	"strings"

	"life/engine/rule/ruletable"
	"life/internal/scan"
)

// Parse reads a rule in any notation or by name, with an optional grid suffix.
// Its errors are of type [*Error].
func Parse(text string) (Rule, error) { return Rule{}.Replace(text) }

// Replace is like [Parse], but keeps r's grid unless the text names one.
func (r Rule) Replace(text string) (Rule, error) { return r.ReplaceUsing(text, nil) }

// A Resolver finds rules by name, wherever they are kept.
type Resolver interface {
	// Resolve reports false for a name that it does not know. An error means that
	// it knows the name, but cannot give the rule.
	Resolve(name string) (r Rule, found bool, err error)
	// Places says where it looks, for the error about a name that is in none.
	Places() []string
}

// ReplaceUsing is like [Rule.Replace], but asks names, unless that is nil, about
// text that is neither a notation nor one of [Names]. Their tables come before
// the built-in ones. It passes on their errors.
func (r Rule) ReplaceUsing(text string, names Resolver) (Rule, error) {
	body, _, hasGrid := strings.Cut(text, ":")
	parsed, refusal := parseBody(body)
	name := strings.TrimSpace(body)
	if refusal != nil && names != nil {
		resolved, found, err := names.Resolve(name)
		if err != nil {
			return Rule{}, err
		}
		if found {
			parsed, refusal = resolved, nil
		} else if refusal.Kind == Unknown && ruletable.ValidName(name) {
			refusal.Problem += fmt.Sprintf(": there is no %s.rule in %s", name, strings.Join(names.Places(), ", "))
			refusal.cause = ErrNoTable
		}
	}
	if refusal != nil && ruletable.BuiltIn(name) != nil {
		parsed, refusal = FromTable(ruletable.BuiltIn(name)), nil
	}
	if refusal != nil {
		return Rule{}, refusal
	}
	if !hasGrid {
		return parsed.WithGrid(r.grid), nil
	}
	s := newParser(text)
	s.At = len(body) + 1
	parsed.grid = s.grid()
	if fault := s.finish(); fault != nil {
		return Rule{}, fault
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
	s := newParser(text)
	var r Rule
	switch {
	case s.Done():
		s.Expected("a rule such as B3/S23")
	case s.Take("MAP"):
		r = s.mapRule()
	case s.Peek() == 'r' && len(name) > 1 && scan.IsDigit(name[1]):
		r = s.rangeRule()
	case scan.IsDigit(s.Peek()) && strings.Count(text, ",") == 4:
		r = s.evansRule()
	case s.Peek() == 'w' && len(name) > 1 && scan.IsDigit(name[1]):
		r = s.wolframRule()
	case isThreeDimensional(name):
		s.unsupported("three-dimensional rules")
	case isTriangular(name):
		s.unsupported("triangular neighbourhoods")
	default:
		r = s.nearRule()
	}
	fault := s.finish()
	if fault != nil && looksLikeName(name) {
		err := nameError(name)
		err.Offset = strings.Index(text, name)
		return Rule{}, err
	}
	return r, fault
}

// A parser has a method for each notation.
type parser struct{ scan.Scanner }

func newParser(text string) *parser {
	return &parser{scan.Scanner{Text: []byte(text), Subject: "rule"}}
}

// finish returns the first fault, or one for any text that is left.
func (s *parser) finish() *Error {
	if syntax, ok := errors.AsType[*scan.Error](s.End()); ok {
		return &Error{Offset: syntax.Offset, Problem: syntax.Problem}
	}
	fault, _ := errors.AsType[*Error](s.Err)
	return fault
}

// number reads a number that has no sign.
func (s *parser) number(what string, least, most int) int {
	if !scan.IsDigit(s.Peek()) {
		s.Expected(what)
	}
	return int(s.Number(what, int64(least), int64(most)))
}

func (s *parser) unsupported(what string) {
	s.FailWith(&Error{Kind: Unsupported, Offset: s.At, Problem: what + " are not supported"})
}

// nearRule reads the notations of range 1: birth and survival, Hensel's, and
// Generations. Parts that have no letter come as survival, birth, states.
func (s *parser) nearRule() Rule {
	const survival, birth, states = 0, 1, 2
	var (
		r      Rule
		halves [2]half
		seen   [3]bool
	)
	start, lettered := s.At, false
	for separated := true; ; {
		s.Done()
		at := s.At
		part := strings.IndexByte("sbcg", s.Peek())
		if part < 0 && !separated {
			break
		}
		if part >= 0 {
			part, lettered = min(part, states), true
			s.At++
		} else {
			for part = survival; part < states && seen[part]; {
				part++
			}
		}
		if seen[part] {
			s.Fail(at, "the rule gives %s twice", [...]string{"survival", "birth", "the number of states"}[part])
		}
		seen[part] = true
		if part == states {
			r.decay = s.number("the number of states", 2, MaxStates) - 2
		} else {
			halves[part] = s.half()
		}
		separated = s.Take("/") || s.Take("_")
	}
	if !lettered && !seen[birth] {
		s.Expected("a digit from 0 to 8 or \"/\"")
	} else if !seen[birth] && !seen[survival] {
		s.Expected("B or S")
	}

	c := Counting{Neighbourhood: Neighbourhood{Range: 1}}
	if s.Take("V") {
		c.Shape = Diamond
	} else if s.Take("H") {
		c.Shape = Hexagon
	}
	var plainBirth, plainSurvival bool
	c.Birth, plainBirth = halves[birth].counts()
	c.Survival, plainSurvival = halves[survival].counts()
	if plainBirth && plainSurvival {
		if most := c.Size(); c.check() != nil {
			s.Fail(start+bytes.IndexAny(s.Text[start:], "012345678"[most+1:]), "a cell has only %d neighbours in this neighbourhood", most)
		}
		return s.counted(r, c)
	}
	if c.Shape != Square {
		s.At--
		s.unsupported("Hensel letters with a V or H neighbourhood")
	}
	return r.withTable(henselTable(halves[birth], halves[survival]))
}

// half reads counts, each with any Hensel letters.
func (s *parser) half() (h half) {
	for scan.IsDigit(s.Peek()) {
		count := int(s.Peek() - '0')
		if count > 8 {
			s.Fail(s.At, "a cell has only 8 neighbours")
			break
		}
		s.At++
		negated := s.Take("-")
		if strings.IndexByte("omp", s.Peek()) >= 0 && bytes.ContainsAny(s.Rest(), "Hh") {
			s.unsupported("the letters o, m and p of isotropic hexagonal rules")
		}
		var letters letterSet
		for strings.IndexByte(henselAlphabet[4], s.Peek()) >= 0 {
			i := strings.IndexByte(henselAlphabet[count], s.Peek())
			if i < 0 {
				s.Fail(s.At, "%q is not a Hensel letter of the count %d", s.Text[s.At], count)
				break
			}
			letters |= 1 << i
			s.At++
		}
		if negated && letters == 0 {
			s.Fail(s.At, `expected Hensel letters after "-"`)
		}
		if negated || letters == 0 {
			letters ^= allLetters(count)
		}
		h[count] |= letters
	}
	return h
}

func (s *parser) counted(r Rule, c Counting) Rule {
	r, err := r.WithCounting(c)
	s.FailWith(err)
	return r
}

// rangeRule reads Larger than Life and HROT, which differ only in the M part
// and in how they write counts.
func (s *parser) rangeRule() Rule {
	var (
		r Rule
		c Counting
	)
	s.Need("R")
	c.Range = s.number("the range", 1, MaxRange)
	s.Need(",")
	s.Need("C")
	r.decay = max(s.number("the number of states", 0, MaxStates)-2, 0)
	s.Need(",")
	if s.Take("M") {
		c.CountsSelf = s.number("M", 0, 1) == 1
		s.Need(",")
	}
	s.Need("S")
	countsAt := s.At
	s.counts(maxCount)
	s.Need("B")
	s.counts(maxCount)
	if s.Take("N") {
		s.shape(&c.Neighbourhood)
	}
	if s.Err != nil {
		return r
	}
	// The shape comes last but limits the counts, so they are read again.
	end := s.At
	s.At = countsAt
	c.Survival = s.counts(c.Most())
	s.Need("B")
	c.Birth = s.counts(c.Most())
	s.At = end
	if c.CountsSelf {
		c.Survival = c.Survival.WithoutSelf()
	}
	return s.counted(r, c)
}

const maxCount = (2*MaxRange + 1) * (2*MaxRange + 1)

// counts reads a list of numbers and ranges, and the comma that ends it.
func (s *parser) counts(most int) Counts {
	var counts Counts
	for scan.IsDigit(s.Peek()) {
		i := Interval{Min: s.number("a count", 0, most)}
		i.Max = i.Min
		if s.Take("..") || s.Take("-") {
			i.Max = s.number("the end of the range", i.Min, most)
		}
		counts = append(counts, i)
		if !s.Done() {
			s.Need(",")
		}
	}
	if counts == nil && !s.Done() {
		s.Need(",")
	}
	return counts
}

// evansRule reads Kellie Evans's five numbers: range, birth, survival.
func (s *parser) evansRule() Rule {
	c := Counting{CountsSelf: true}
	c.Range = s.number("the range", 1, MaxRange)
	interval := func() Counts {
		s.Need(",")
		least := s.number("a count", 0, c.Most())
		s.Need(",")
		return Counts{{least, s.number("the end of the range", least, c.Most())}}
	}
	c.Birth = interval()
	c.Survival = interval().WithoutSelf()
	return s.counted(Rule{}, c)
}

// mapRule reads a table in base64. Its length tells which cells index it.
func (s *parser) mapRule() Rule {
	rest := strings.TrimSpace(string(s.Text[s.At:]))
	for _, shape := range []Shape{Square, Hexagon, Diamond} {
		mask := Neighbourhood{Shape: shape, Range: 1}.arrangement() | self
		length := base64.RawStdEncoding.EncodedLen(1 << bits.OnesCount(mask) / 8)
		if len(rest) < length || len(rest) > length+len("==/256") {
			continue
		}
		packed, err := base64.RawStdEncoding.DecodeString(rest[:length])
		if err != nil || len(packed)*8 != 1<<bits.OnesCount(mask) {
			corrupt, _ := errors.AsType[base64.CorruptInputError](err)
			s.At += int(corrupt)
			s.Expected("a base64 character")
			return Rule{}
		}
		s.At += length
		s.Take("==")
		var r Rule
		if s.Take("/") {
			r.decay = s.number("the number of states", 2, MaxStates) - 2
		}
		return r.withTable(TableOf(func(a uint) bool {
			i := extractBits(a, mask)
			return packed[i/8]<<(i%8)&0x80 != 0
		}))
	}
	s.Fail(s.At, "MAP takes 86 base64 characters (22 for H, 6 for V), not %d", len(rest))
	return Rule{}
}

// extractBits packs together the bits of a that mask selects.
func extractBits(a, mask uint) (packed uint) {
	for i := 0; mask != 0; i, mask = i+1, mask&(mask-1) {
		packed |= a >> bits.TrailingZeros(mask) & 1 << i
	}
	return packed
}
