package rule

import (
	"cmp"
	"fmt"
	"slices"
)

// An Interval is the numbers from Min to Max, both included.
type Interval struct{ Min, Max int }

// Counts is a set of neighbour counts. In a [Rule], the intervals are in ascending
// order, and no two of them touch or overlap.
type Counts []Interval

// Has reports whether n is in the set.
func (c Counts) Has(n int) bool {
	return slices.ContainsFunc(c, func(i Interval) bool { return i.Min <= n && n <= i.Max })
}

// WithoutSelf turns survival counts that include the cell itself into counts
// of its neighbours alone. For example, 3 to 4 becomes 2 to 3.
func (c Counts) WithoutSelf() Counts {
	var neighbours Counts
	for _, interval := range c {
		if interval.Max > 0 {
			neighbours = append(neighbours, Interval{max(interval.Min-1, 0), interval.Max - 1})
		}
	}
	return neighbours
}

// upTo returns the counts that do not exceed limit, sorted and merged.
func (c Counts) upTo(limit int) Counts {
	byMin := func(a, b Interval) int { return cmp.Compare(a.Min, b.Min) }
	var merged Counts
	for _, interval := range slices.SortedFunc(slices.Values(c), byMin) {
		interval.Max = min(interval.Max, limit)
		if interval.Min > interval.Max {
			continue
		}
		last := len(merged) - 1
		touchesLast := last >= 0 && interval.Min <= merged[last].Max+1
		if touchesLast {
			merged[last].Max = max(merged[last].Max, interval.Max)
		} else {
			merged = append(merged, interval)
		}
	}
	return merged
}

// A Counting decides a cell's future by how many of its neighbours are alive.
type Counting struct {
	Neighbourhood
	Birth, Survival Counts // These never count the cell itself.
	CountsSelf      bool   // The rule is written with the cell counted, as "M1" says.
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
	if err := c.checkCounts("birth", c.Birth, c.Most()); err != nil {
		return err
	}
	return c.checkCounts("survival", c.Survival, c.Size())
}

func (c Counting) checkCounts(what string, counts Counts, most int) error {
	for _, interval := range counts {
		if interval.Min < 0 || interval.Max > most {
			return &Error{Problem: fmt.Sprintf("%s on %d to %d neighbours does not fit a neighbourhood of %d",
				what, interval.Min, interval.Max, c.Size())}
		}
	}
	return nil
}

// canonical returns c in the one form that all its spellings share, so that they print alike.
func (c Counting) canonical() Counting {
	c.Neighbourhood = c.Neighbourhood.canonical()
	c.Survival = c.Survival.upTo(c.Size())
	// Only the Larger than Life notation can count the cell itself. We use it at ranges
	// above 1, and it has room for one interval of births and one of survivals.
	fitsLargerThanLife := c.Range > 1 && len(c.Birth.upTo(c.Most())) == 1 && len(c.Survival) <= 1
	if !fitsLargerThanLife {
		c.CountsSelf = false
	}
	c.Birth = c.Birth.upTo(c.Most())
	return c
}
