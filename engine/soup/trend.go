package soup

import "math/bits"

// countEvery is the generations between counts, a multiple of the common periods.
const countEvery = 24

// A trend follows the counts of a soup's cells, to suggest when to look at them.
type trend struct {
	counts []int64
	// runs[lag] is how many counts in a row have gained the same over the one so far before them.
	runs []int
}

// A verdict is what the counts suggest.
type verdict uint8

const (
	changing   verdict = iota
	steady             // given more and more seldom while it lasts
	longSteady         // so long that something unusual must be there
	longRising
)

func (t *trend) add(count int64) verdict {
	const (
		longestLag = 256
		shortRun   = 2
		longRun    = 64
	)
	t.counts = append(t.counts, count)
	last := len(t.counts) - 1
	// Long periods are rare, and are looked for only in soups that last.
	if len(t.runs) <= min(1+last/8, longestLag) {
		t.runs = append(t.runs, make([]int, 2-min(len(t.runs), 1))...)
	}
	found := changing
	for lag := 1; lag < len(t.runs) && lag < last; lag++ {
		gain := count - t.counts[last-lag]
		if gain != t.counts[last-1]-t.counts[last-1-lag] {
			t.runs[lag] = 0
			continue
		}
		t.runs[lag]++
		switch run := t.runs[lag] - 2*(lag-1); {
		case found != changing || run < shortRun || gain < 0:
		case run >= longRun && gain > 0:
			found = longRising
		case run > longRun:
			found = longSteady
		case gain == 0 && bits.OnesCount(uint(run)) == 1:
			found = steady
		}
		if gain == 0 && t.runs[lag] >= 2*lag {
			break // its multiples say the same
		}
	}
	return found
}
