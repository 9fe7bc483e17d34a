package soup

import "math/bits"

// countEvery is the generations between counts, a multiple of the common periods.
const countEvery = 24

// A trend follows the counts of a soup's cells, to suggest when to look at them.
//
// It compares each count with earlier ones. The lag is how many counts lie from one to
// the other, and the gain is their difference. Ash gains nothing at the lag of its
// period, and a puffer gains the same amount each time.
type trend struct {
	counts []int64
	// streaks[lag] is how many counts in a row have had the same gain at that lag as the
	// count before them. There is no lag of 0, so that element is unused.
	streaks []int
}

// A verdict is what the counts suggest.
type verdict uint8

const (
	changing   verdict = iota
	steady             // The soup may be ash.
	longSteady         // It has been steady for so long that something unusual must be there.
	longRising         // It has grown at one rate for a long time.
)

// reset forgets the counts, but keeps their memory for the next soup.
func (t *trend) reset() {
	t.counts = t.counts[:0]
	t.streaks = t.streaks[:0]
}

// add records the next count. The shortest lag that suggests anything gives the verdict.
func (t *trend) add(count int64) verdict {
	t.counts = append(t.counts, count)
	last := len(t.counts) - 1

	// Long periods are rare, so a longer lag is added only for every eighth count.
	const longestLag = 256
	for len(t.streaks) <= min(1+last/8, longestLag) {
		t.streaks = append(t.streaks, 0)
	}

	found := changing
	for lag := 1; lag < len(t.streaks) && lag < last; lag++ {
		gain := count - t.counts[last-lag]
		gainBefore := t.counts[last-1] - t.counts[last-1-lag]
		if gain != gainBefore {
			t.streaks[lag] = 0
			continue
		}
		t.streaks[lag]++
		if found == changing {
			// A longer lag needs a longer streak before it is believed.
			found = judge(t.streaks[lag]-2*(lag-1), gain)
		}
		if gain == 0 && t.streaks[lag] >= 2*lag {
			// The counts repeat at this lag, so longer lags have nothing to add.
			break
		}
	}
	return found
}

// judge returns what a streak of equal gains suggests.
func judge(streak int, gain int64) verdict {
	const (
		shortStreak = 2
		longStreak  = 64
	)
	// A proof that has failed is likely to fail again. So the verdict steady is given
	// ever more seldom, when the streak is 2, 4, 8 and so on.
	isPowerOfTwo := bits.OnesCount(uint(streak)) == 1
	switch {
	case streak < shortStreak || gain < 0:
		return changing
	case streak >= longStreak && gain > 0:
		return longRising
	case streak > longStreak:
		return longSteady
	case gain == 0 && isPowerOfTwo:
		return steady
	}
	return changing
}
