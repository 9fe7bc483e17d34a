package rule

import (
	"cmp"
	"fmt"
	"math"
	"slices"
)

// A Shape is the outline of a neighbourhood.
type Shape uint8

// The shapes of neighbourhoods.
const (
	Square  Shape = iota // Moore's
	Diamond              // von Neumann's
	Circle               // closer than the range plus a half
	Hexagon              // a square of range 1 without NE and SW
)

// A Neighbourhood is the cells around a cell that a rule counts.
type Neighbourhood struct {
	Shape Shape
	Range int
}

// Row returns the first and last columns, relative to a cell, of its
// neighbourhood in the row dy below it.
func (n Neighbourhood) Row(dy int) (left, right int) {
	reach := n.Range
	switch n.Shape {
	case Square:
	case Diamond:
		reach -= max(dy, -dy)
	case Circle:
		reach = int(math.Sqrt(float64(n.Range*(n.Range+1) - dy*dy)))
	case Hexagon:
		return -reach + max(dy, 0), reach + min(dy, 0)
	}
	return -reach, reach
}

// Size returns how many neighbours a cell has, itself left out.
func (n Neighbourhood) Size() int {
	size := -1
	for dy := -n.Range; dy <= n.Range; dy++ {
		left, right := n.Row(dy)
		size += right - left + 1
	}
	return size
}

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
	if c.Range < 1 || c.Range > MaxRange {
		return &Error{Problem: fmt.Sprintf("the range must be from 1 to %d, not %d", MaxRange, c.Range)}
	}
	if c.Shape == Hexagon && c.Range > 1 {
		return &Error{Kind: Unsupported, Problem: "a hexagonal neighbourhood with a range above 1 is not supported"}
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
	if c.Range == 1 {
		c.CountsSelf = false
		if c.Shape == Circle {
			c.Shape = Square
		}
	}
	c.Survival = c.Survival.upTo(c.Size())
	if birth := c.Birth.upTo(c.Most()); len(birth) != 1 || len(c.Survival) > 1 {
		c.CountsSelf = false
	}
	c.Birth = c.Birth.upTo(c.Most())
	return c
}
