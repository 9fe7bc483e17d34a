package rle

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"sync"

	"life/engine/cells"
)

// Writing a run at a time costs a mispredicted branch for each. This file looks
// up the text for eight cells at a time instead.

// A snippet is up to seven bytes of text, with their length in the top byte. It
// can be written with one store.
type snippet uint64

const snippetText = 1<<56 - 1 // the bits that hold the text

func (s snippet) length() uint { return uint(s >> 56) }

// then returns s followed by next.
func (s snippet) then(next snippet) snippet {
	text := (next & snippetText) << (8 * s.length())
	length := next &^ snippetText
	return s + text + length
}

// itemOf returns the item for a count from 1 to 999,999.
func itemOf(count uint32, tag byte) snippet {
	if count == 1 {
		return snippet(tag) | 1<<56
	}
	// Split the count into three numbers below 100, in 16 bits each. Then split all
	// of those into tens and units at once: n×103>>10 is n/10 for such numbers.
	pairs := uint64(count/10_000) | uint64(count/100%100)<<16 | uint64(count%100)<<32
	tens := (pairs * 103 >> 10) & 0x000f_000f_000f
	digits := tens | (pairs-10*tens)<<8

	const asciiZeros = 0x3030_3030_3030
	text := digits | asciiZeros | uint64(tag)<<48
	leadingZeros := bits.TrailingZeros64(digits) / 8
	return snippet(text>>(8*leadingZeros) | uint64(7-leadingZeros)<<56)
}

// A window is eight cells, of which the first differs from the cell before it.
type window struct {
	runs      snippet // the items for the runs that both start and end in it
	lastStart uint8   // where its last run starts
	lastAlive uint8   // the state of that run
}

type snippetTable struct {
	items [len(tags)][tabledCounts]snippet // by tag and count
	// In the index of a window, bit 0 is the state of the cell before it. Each other
	// bit is set if that cell differs from its left neighbour.
	windows [256]window
}

const (
	tabledCounts = 1 << 10
	tags         = "bo$" // The index of a cell's tag is its state.
	rowEndTag    = 2
)

var snippets = sync.OnceValue(func() *snippetTable {
	var t snippetTable
	for tag := range t.items {
		for count := uint32(1); count < tabledCounts; count++ {
			t.items[tag][count] = itemOf(count, tags[tag])
		}
	}
	for i := range t.windows {
		w := &t.windows[i]
		w.lastAlive = uint8(i&1 ^ 1)
		for changes := uint8(i &^ 1); changes != 0; changes &= changes - 1 {
			next := uint8(bits.TrailingZeros8(changes))
			w.runs = w.runs.then(t.items[w.lastAlive][next-w.lastStart])
			w.lastStart = next
			w.lastAlive ^= 1
		}
	}
	return &t
})

const (
	wordsAtOnce  = 32
	bytesPerWord = 128 // more than the items of any word take
)

// A wordsText has room for the items of some words, and for the overhang of the last store.
type wordsText [wordsAtOnce*bytesPerWord + 8]byte

// put writes a snippet at an offset, and returns the offset after it.
func (t *wordsText) put(at uint, s snippet) uint {
	// The remainder changes nothing, but spares a bounds check.
	binary.LittleEndian.PutUint64(t[at%(wordsAtOnce*bytesPerWord):], uint64(s))
	return at + s.length()
}

// putItem is slower than the table, but takes any count above 0.
func (t *wordsText) putItem(at uint, count int64, tag string) uint {
	if count < 1e6 {
		return t.put(at, itemOf(uint32(count), tag[0]))
	}
	return uint(len(appendItem(t[:at], count, tag)))
}

// appendWords writes two-state cells, up to the start of their last run.
func (e *Encoder) appendWords(words []cells.Word) {
	e.text = slices.Grow(e.text, len(wordsText{}))
	text := (*wordsText)(e.text[len(e.text):cap(e.text)])
	table := snippets()
	length := uint(0)

	// The run that is open starts at this column, and has this state.
	runStart := e.at.X
	alive := e.alive

	for _, word := range words {
		if alive != 0 && word.Start != e.afterWord {
			length = text.putItem(length, e.afterWord.X-runStart, "o")
			runStart = e.afterWord.X
			alive = 0
		}

		down := word.Start.Y - e.afterWord.Y
		if down > 0 {
			runStart = e.left
		}
		if uint64(down) < tabledCounts {
			length = text.put(length, table.items[rowEndTag][down])
		} else {
			length = text.putItem(length, down, "$")
		}
		e.afterWord = word.Start.Add(cells.Point{X: 64})

		// A bit of changes is set where a cell differs from its left neighbour.
		for changes := word.Cells ^ (word.Cells<<1 | alive); changes != 0; {
			first := bits.TrailingZeros64(changes)
			windowStart := word.Start.X + int64(first)
			if count := windowStart - runStart; uint64(count) < tabledCounts {
				length = text.put(length, table.items[alive&1][count])
			} else {
				length = text.putItem(length, count, tags[alive:alive+1])
			}

			w := &table.windows[uint8(changes>>(first&63)&^1|alive)]
			length = text.put(length, w.runs)
			runStart = windowStart + int64(w.lastStart)
			alive = uint64(w.lastAlive)
			changes &= ^uint64(0xff) << (first & 63)
		}
	}
	e.text = e.text[:len(e.text)+int(length)]
	e.at.X = runStart
	e.alive = alive
}
