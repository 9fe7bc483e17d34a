package rule

import (
	"cmp"
	"fmt"
	"slices"
)

// An Interval is the numbers from Min to Max, both included.
type Interval struct{ Min, Max int }

// Counts is a set of neighbour counts. In a [Rule] its intervals ascend, with
// gaps between them.
type Counts []Interval

// Has reports whether n is in the set.
func (c Counts) Has(n int) bool {
	return slices.ContainsFunc(c, func(i Interval) bool { return i.Min <= n && n <= i.Max })
}

// WithoutSelf turns survival counts that include the cell itself into counts
// of its neighbours alone.
func (c Counts) WithoutSelf() Counts {
	var less Counts
	for _, i := range c {
		if i.Max > 0 {
			less = append(less, Interval{max(i.Min-1, 0), i.Max - 1})
		}
	}
	return less
}

// upTo returns the counts that do not exceed limit, sorted and merged.
func (c Counts) upTo(limit int) Counts {
	var merged Counts
	for _, i := range slices.SortedFunc(slices.Values(c), func(a, b Interval) int { return cmp.Compare(a.Min, b.Min) }) {
		i.Max = min(i.Max, limit)
		switch last := len(merged) - 1; {
		case i.Min > i.Max:
		case last >= 0 && i.Min <= merged[last].Max+1:
			merged[last].Max = max(merged[last].Max, i.Max)
		default:
			merged = append(merged, i)
		}
	}
	return merged
}

// A Counting is a test that depends only on how many neighbours are alive.
type Counting struct {
	Neighbourhood
	Birth, Survival Counts // never counting the cell itself
	CountsSelf      bool   // whether the rule is written with the cell counted
}

// Most returns the highest count that can be written in the rule.
func (c Counting) Most() int {
	if c.CountsSelf {
		return c.Size() + 1
	}
	return c.Size()
}

func (c Counting) check() error {
	if err := c.Neighbourhood.check(); err != nil {
		return err
	}
	for _, half := range []struct {
		name   string
		counts Counts
		most   int
	}{{"birth", c.Birth, c.Most()}, {"survival", c.Survival, c.Size()}} {
		for _, i := range half.counts {
			if i.Min < 0 || i.Max > half.most {
				return &Error{Problem: fmt.Sprintf("%s on %d to %d neighbours does not fit a neighbourhood of %d", half.name, i.Min, i.Max, c.Size())}
			}
		}
	}
	return nil
}

// canonical returns c as the first notation that can state it would.
func (c Counting) canonical() Counting {
	c.Neighbourhood = c.Neighbourhood.canonical()
	if c.Range == 1 {
		c.CountsSelf = false
	}
	c.Survival = c.Survival.upTo(c.Size())
	if birth := c.Birth.upTo(c.Most()); len(birth) != 1 || len(c.Survival) > 1 {
		c.CountsSelf = false
	}
	c.Birth = c.Birth.upTo(c.Most())
	return c
}
