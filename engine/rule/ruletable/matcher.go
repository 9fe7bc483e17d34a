package ruletable

import (
	"math/bits"
	"slices"
)

// A matcher finds a cell's next state without a diagram, by searching the table's cases for the
// first one that matches. It is slower than a diagram, but its size is only in proportion to the
// number of cases, where a diagram's can be exponential.
//
// It tries 64 cases at a time. For each place and each state, it has a mask with a bit for each
// case that accepts that state in that place. A case matches if its bit is set in the mask of
// every cell of the neighbourhood.
type matcher struct {
	places  []int // the centre, and then the ring
	states  int
	words   int      // the length of one mask
	masks   []uint64 // by index into places, then by state, then by word
	results []uint8  // by case

	// Most cases are for one state of the centre, so most words of its masks are 0 and can be skipped.
	wordsToTry [][]int32 // by the centre's state
}

// newMatcher returns the matcher for a list of transitions.
func newMatcher(list *transitionList, byteLimit int) (*matcher, error) {
	m := &matcher{places: slices.Concat([]int{centre}, list.neighbourhood.ring), states: list.states}

	// The cases are counted first, so that a table that is too large is refused before memory is taken.
	b := &budget{byteLimit: byteLimit}
	cases := 0
	bytesPerCase := len(m.places)*m.states/8 + 1
	err := list.expandFully(b, func(*square, uint8) {
		cases++
		b.bytes += bytesPerCase
	})
	if err != nil {
		return nil, err
	}

	m.words = (cases + 63) / 64
	m.masks = make([]uint64, len(m.places)*m.states*m.words)
	m.results = make([]uint8, 0, cases)
	err = list.expandFully(&budget{byteLimit: byteLimit}, func(s *square, result uint8) { m.add(list, s, result) })
	m.findWordsToTry()
	return m, err
}

func (m *matcher) mask(placeIndex int, state uint8) []uint64 {
	return m.masks[(placeIndex*m.states+int(state))*m.words:][:m.words]
}

// add appends one case.
func (m *matcher) add(list *transitionList, s *square, result uint8) {
	number := len(m.results)
	m.results = append(m.results, result)
	for i, place := range m.places {
		for _, state := range list.variables[s[place]].states {
			m.mask(i, state)[number/64] |= 1 << (number % 64)
		}
	}
}

func (m *matcher) findWordsToTry() {
	m.wordsToTry = make([][]int32, m.states)
	for state := range m.wordsToTry {
		for word, cases := range m.mask(0, uint8(state)) {
			if cases != 0 {
				m.wordsToTry[state] = append(m.wordsToTry[state], int32(word))
			}
		}
	}
}

func (m *matcher) next(cells [9]uint8) uint8 {
	var room [len(cells)][]uint64
	masks := room[:len(m.places)]
	for i, place := range m.places {
		masks[i] = m.mask(i, cells[place])
	}
	for _, word := range m.wordsToTry[cells[centre]] {
		matching := ^uint64(0)
		for i := 0; i < len(masks) && matching != 0; i++ {
			matching &= masks[i][word]
		}
		if matching != 0 {
			return m.results[64*int(word)+bits.TrailingZeros64(matching)]
		}
	}
	return cells[centre]
}

func (m *matcher) size() int { return 8*len(m.masks) + len(m.results) }
