package rule

import (
	"math/bits"
	"strings"
)

// A lettering gives letters to the ways in which each count of live neighbours can be arranged.
// There are two: Hensel's for eight neighbours, and one for the six of a hexagon.
type lettering struct {
	name       string
	neighbours uint      // the bits of an arrangement that are neighbours
	alphabets  [9]string // by count: the letters that can follow it
	// letterOf returns the letter for the live neighbours. If their count has no letters, it may return anything.
	letterOf func(alive uint) byte
}

// conditions are the births, or the survivals, of an isotropic rule. For each count of
// neighbours, they hold the letters of the arrangements that make the cell alive next.
type conditions [9]letterSet

// A letterSet has bit i set for letter i of a count's alphabet. A count that has only
// one arrangement has no letters, and uses bit 0.
type letterSet uint16

// all returns the set of every arrangement of a count.
func (l *lettering) all(count int) letterSet { return 1<<max(len(l.alphabets[count]), 1) - 1 }

// isLetter reports whether c is a letter of any count. The count 4 has them all.
func (l *lettering) isLetter(c byte) bool { return strings.IndexByte(l.alphabets[4], c) >= 0 }

// classify returns the count and the letter of an arrangement's neighbours.
func (l *lettering) classify(arrangement uint) (count int, letter letterSet) {
	alive := arrangement & l.neighbours
	count = bits.OnesCount(alive)
	i := strings.IndexByte(l.alphabets[count], l.letterOf(alive))
	return count, 1 << max(i, 0)
}

func (l *lettering) table(birth, survival conditions) Table {
	byState := [2]conditions{birth, survival}
	return TableOf(func(arrangement uint) bool {
		count, letter := l.classify(arrangement)
		return byState[middleOf(arrangement)][count]&letter != 0
	})
}

// conditionsOfTable returns the conditions that state t. It reports false if none do.
func (l *lettering) conditionsOfTable(t Table) (birth, survival conditions, ok bool) {
	var byState [2]conditions
	for arrangement := range uint(arrangements) {
		if t.Next(arrangement) {
			count, letter := l.classify(arrangement)
			byState[middleOf(arrangement)][count] |= letter
		}
	}
	birth = byState[0]
	survival = byState[1]
	return birth, survival, l.table(birth, survival) == t
}

// conditionsOf returns the conditions that hold for every arrangement of the given counts.
func (l *lettering) conditionsOf(counts Counts) (c conditions) {
	for count := range c {
		if counts.Has(count) {
			c[count] = l.all(count)
		}
	}
	return c
}

// counts returns the counts that c states. It reports false if c has only some of a count's letters.
func (l *lettering) counts(c conditions) (Counts, bool) {
	var counts Counts
	for count, letters := range c {
		if letters != 0 {
			counts = append(counts, Interval{count, count})
		}
	}
	return counts, l.conditionsOf(counts) == c
}

// format lists each count with its letters, or with "-" and the letters that it lacks if that is shorter.
func (l *lettering) format(c conditions) string {
	var text []byte
	for count, letters := range c {
		if letters == 0 {
			continue
		}
		text = append(text, byte('0'+count))
		if letters == l.all(count) {
			continue
		}
		included := l.spell(count, letters)
		excluded := "-" + l.spell(count, ^letters)
		if len(excluded) < len(included) {
			text = append(text, excluded...)
		} else {
			text = append(text, included...)
		}
	}
	return string(text)
}

// spell returns the letters of a count that are in the set.
func (l *lettering) spell(count int, s letterSet) string {
	var text []byte
	for i, letter := range []byte(l.alphabets[count]) {
		if s>>i&1 != 0 {
			text = append(text, letter)
		}
	}
	return string(text)
}
